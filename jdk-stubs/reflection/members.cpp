#include "jdk-stubs/reflection/members.h"

#include "classfile/descriptor.h"
#include "jdk-stubs/invoke/shortcuts/shortcuts.h"
#include "jdk-stubs/reflection/attributes.h"
#include "jdk-stubs/reflection/method_order.h"
#include "jdk-stubs/support/entry.h"
#include "runtime/loading/class_loading.h"
#include "runtime/loading/initialization.h"
#include "runtime/loading/resolution.h"

namespace kiln::jdk {
namespace {

// Field, Method and Constructor each declare these for themselves.
struct MemberLayout {
  constexpr explicit MemberLayout(const char* class_name) : klass(class_name) {}

  KnownClass klass;
  KnownField<Object*> holder{klass, "clazz"};
  KnownField<int32_t> slot{klass, "slot"};
  KnownField<int32_t> modifiers{klass, "modifiers"};
  KnownField<Object*> signature{klass, "signature"};
  KnownField<Array*> annotations{klass, "annotations"};
};

struct ExecutableLayout : MemberLayout {
  using MemberLayout::MemberLayout;

  KnownField<Array*> parameter_types{klass, "parameterTypes"};
  KnownField<Array*> exception_types{klass, "exceptionTypes"};
  KnownField<Array*> parameter_annotations{klass, "parameterAnnotations"};
};

constinit MemberLayout kField("java/lang/reflect/Field");
constinit KnownField<Object*> kFieldName(kField.klass, "name");
constinit KnownField<Object*> kFieldType(kField.klass, "type");
constinit KnownField<bool> kFieldTrustedFinal(kField.klass, "trustedFinal");

constinit ExecutableLayout kConstructor("java/lang/reflect/Constructor");
constinit ExecutableLayout kMethod("java/lang/reflect/Method");
constinit KnownField<Object*> kMethodName(kMethod.klass, "name");
constinit KnownField<Object*> kMethodReturnType(kMethod.klass, "returnType");
constinit KnownField<Array*> kMethodAnnotationDefault(kMethod.klass, "annotationDefault");

constinit KnownClass kParameter("java/lang/reflect/Parameter");
constinit KnownConstructor kNewParameter(kParameter, "(Ljava/lang/String;ILjava/lang/reflect/Executable;I)V");

constinit KnownClass kComponent("java/lang/reflect/RecordComponent");
constinit KnownField<Object*> kComponentHolder(kComponent, "clazz");
constinit KnownField<Object*> kComponentName(kComponent, "name");
constinit KnownField<Object*> kComponentType(kComponent, "type");
constinit KnownField<Object*> kComponentAccessor(kComponent, "accessor");
constinit KnownField<Object*> kComponentSignature(kComponent, "signature");
constinit KnownField<Array*> kComponentAnnotations(kComponent, "annotations");
constinit KnownField<Array*> kComponentTypeAnnotations(kComponent, "typeAnnotations");

ExecutableLayout& layout_of(const Object& executable) {
  return kMethod.klass.is_instance(&executable) ? kMethod : kConstructor;
}

template <typename Member>
Result<Object*> new_member(Thread& thread, MemberLayout& layout, Member& member, std::span<Member> siblings) {
  const classfile::Reflected& attributes = attributes_of(member.info);
  Object* object = KILN_TRY(layout.klass.allocate(thread));
  layout.holder.set(*object, member.holder->mirror);
  layout.slot.set(*object, static_cast<int32_t>(&member - siblings.data()));
  layout.modifiers.set(*object, modifiers_of(member));
  layout.signature.set(*object, KILN_TRY(name_or_null(thread, attributes.signature)));
  layout.annotations.set(*object, KILN_TRY(bytes_or_null(thread, attributes.annotations)));
  return object;
}

Result<Array*> exception_types(Thread& thread, Method& method) {
  const std::span<const PoolIndex> exceptions = attributes_of(method.info).exceptions;
  return new_array_from(thread, kClassClass, exceptions, [&](PoolIndex index) -> Result<Object*> {
    return KILN_TRY(resolve_class(thread, *method.holder, index))->mirror;
  });
}

Result<Array*> declared_fields(Thread& thread, Class& klass, bool public_only) {
  if (klass.file != nullptr) KILN_TRY(link_class(thread, klass));
  std::vector<Field*> fields;
  for (Field& field : klass.fields) {
    if (field.info != nullptr && (field.access.is_public() || !public_only)) fields.push_back(&field);
  }
  return new_array_from(thread, kField.klass, fields, [&](Field* field) { return reflect_field(thread, *field); });
}

template <bool kConstructors>
Result<Array*> declared_executables(Thread& thread, Class& klass, bool public_only) {
  if (klass.file != nullptr) KILN_TRY(link_class(thread, klass));
  std::vector<Method*> methods = methods_in_reflected_order(klass);
  std::erase_if(methods, [&](const Method* method) {
    return method->name == "<clinit>" || (klass.is_hidden && method->name == kAdapterName) ||
           is_constructor(*method) != kConstructors || (public_only && !method->access.is_public());
  });
  return new_array_from(thread, (kConstructors ? kConstructor : kMethod).klass, methods,
                        [&](Method* method) { return reflect_method(thread, *method); });
}

Result<Array*> method_parameters(Thread& thread, Object& executable) {
  const auto& parameters = attributes_of(method_of_reflected(executable).info).parameters;
  if (!parameters) return nullptr;
  int32_t index = 0;
  return new_array_from(thread, kParameter, *parameters, [&](const auto& parameter) -> Result<Object*> {
    const auto& [name, access] = parameter;
    return kNewParameter(thread, KILN_TRY(name_or_null(thread, name)), access.bits, &executable, index++);
  });
}

Result<Object*> reflect_component(Thread& thread, Class& record, const classfile::RecordComponent& component) {
  const classfile::Reflected& attributes = attributes_of(&component);
  Object* object = KILN_TRY(kComponent.allocate(thread));
  kComponentHolder.set(*object, record.mirror);
  kComponentName.set(*object, KILN_TRY(name_or_null(thread, component.name)));
  kComponentType.set(*object, KILN_TRY(class_of_descriptor(thread, record, component.descriptor.view()))->mirror);
  if (Method* accessor = record.declared_method(component.name, HeldSymbol(concat("()", component.descriptor)))) {
    kComponentAccessor.set(*object, KILN_TRY(reflect_method(thread, *accessor)));
  }
  kComponentSignature.set(*object, KILN_TRY(name_or_null(thread, attributes.signature)));
  kComponentAnnotations.set(*object, KILN_TRY(bytes_or_null(thread, attributes.annotations)));
  kComponentTypeAnnotations.set(*object, KILN_TRY(bytes_or_null(thread, attributes.type_annotations)));
  return object;
}

Result<Array*> record_components(Thread& thread, Class& klass) {
  if (klass.file == nullptr || !klass.file->record_components) return nullptr;
  KILN_TRY(link_class(thread, klass));
  return new_array_from(
      thread, kComponent, *klass.file->record_components,
      [&](const classfile::RecordComponent& component) { return reflect_component(thread, klass, component); });
}

Result<Array*> method_type_annotations(Thread& thread, Object& executable) {
  return bytes_or_null(thread, attributes_of(method_of_reflected(executable).info).type_annotations);
}

Result<Array*> field_type_annotations(Thread& thread, Object& field) {
  return bytes_or_null(thread, attributes_of(field_of_reflected(field).info).type_annotations);
}

}  // namespace

Result<MethodTypes> resolve_method_types(Thread& thread, Class& from, Symbol descriptor) {
  MethodTypes types;
  std::string_view rest = descriptor.view().substr(1);
  while (rest.front() != ')') {
    types.parameters.push_back(KILN_TRY(class_of_descriptor(thread, from, take_field_descriptor(rest))));
  }
  types.result = KILN_TRY(class_of_descriptor(thread, from, rest.substr(1)));
  return types;
}

Result<Object*> reflect_method(Thread& thread, Method& method) {
  const bool is_initializer = method.name.view().starts_with('<');
  ExecutableLayout& layout = is_initializer ? kConstructor : kMethod;
  const classfile::Reflected& attributes = attributes_of(method.info);
  const MethodTypes types = KILN_TRY(resolve_method_types(thread, *method.holder, method.descriptor));

  Object* object = KILN_TRY(new_member(thread, layout, method, method.holder->methods));
  layout.parameter_types.set(*object, KILN_TRY(new_class_array(thread, types.parameters)));
  layout.exception_types.set(*object, KILN_TRY(exception_types(thread, method)));
  layout.parameter_annotations.set(*object, KILN_TRY(bytes_or_null(thread, attributes.parameter_annotations)));
  if (is_initializer) return object;

  kMethodName.set(*object, KILN_TRY(name_or_null(thread, method.name)));
  kMethodReturnType.set(*object, types.result->mirror);
  kMethodAnnotationDefault.set(*object, KILN_TRY(bytes_or_null(thread, attributes.annotation_default)));
  return object;
}

Result<Object*> reflect_field(Thread& thread, Field& field) {
  Object* object = KILN_TRY(new_member(thread, kField, field, field.holder->fields));
  kFieldName.set(*object, KILN_TRY(name_or_null(thread, field.name)));
  kFieldType.set(*object, KILN_TRY(class_of_descriptor(thread, *field.holder, field.descriptor.view()))->mirror);
  kFieldTrustedFinal.set(*object, is_unmodifiable(field));
  return object;
}

Method& method_of_reflected(Object& executable) {
  ExecutableLayout& layout = layout_of(executable);
  return class_of_mirror(*layout.holder.get(executable)).methods[layout.slot.get(executable)];
}

Field& field_of_reflected(Object& field) {
  return class_of_mirror(*kField.holder.get(field)).fields[kField.slot.get(field)];
}

bool is_reflected_field(const Object& member) { return kField.klass.is_instance(&member); }

Array& reflected_parameter_types(Object& executable) { return *layout_of(executable).parameter_types.get(executable); }

bool is_unmodifiable(const Field& field) {
  return field.access.is_final() && (field.access.is_static() || field.holder->is_hidden || is_record(*field.holder));
}

bool is_record(Class& klass) {
  return klass.file != nullptr && klass.file->record_components && klass.access.is_final() &&
         klass.super->name == "java/lang/Record";
}

KILN_ENTRY(JVM_GetClassDeclaredFields, declared_fields)
KILN_ENTRY(JVM_GetClassDeclaredMethods, declared_executables<false>)
KILN_ENTRY(JVM_GetClassDeclaredConstructors, declared_executables<true>)
KILN_ENTRY(JVM_GetMethodParameters, method_parameters)
KILN_ENTRY(JVM_GetMethodTypeAnnotations, method_type_annotations)
KILN_ENTRY(JVM_GetFieldTypeAnnotations, field_type_annotations)
KILN_ENTRY(JVM_GetRecordComponents, record_components)
KILN_ENTRY(JVM_IsRecord, is_record)

}  // namespace kiln::jdk
