// JNI's functions for classes, fields and methods. A jfieldID is a Field*, and a jmethodID a Method*.
#include "jdk-stubs/reflection/members.h"

#include "classfile/descriptor.h"
#include "classfile/format/spelling.h"
#include "classfile/version.h"
#include "jdk-stubs/jni/binding.h"
#include "jdk-stubs/jni/tables.h"
#include "jdk-stubs/support/entry.h"
#include "runtime/execution/java_frames.h"
#include "runtime/execution/typed_access.h"
#include "runtime/loading/class_loading.h"
#include "runtime/loading/initialization.h"
#include "runtime/loading/member_lookup.h"

namespace kiln::jdk {
namespace {

constinit KnownClass kNativeLibraries("jdk/internal/loader/NativeLibraries");
constinit KnownMethod<Object*> kLoadingClass(kNativeLibraries, "getFromClass", "()Ljava/lang/Class;");
constinit KnownMethod<Object*> kSystemLoader(kClassLoaderClass, "getSystemClassLoader", "()Ljava/lang/ClassLoader;");

// The loader of the native method that runs. In JNI_OnLoad, that of the class that loads the library.
Result<Loader*> calling_loader(Thread& thread) {
  Class* caller = nullptr;
  walk_java_frames(thread, [&](const JavaFrame& frame) {
    caller = frame.method->holder;
    return false;
  });
  if (caller == nullptr) return &loader_of(KILN_TRY(kSystemLoader(thread)));
  if (caller == kNativeLibraries.if_loaded()) caller = &class_of_mirror(*KILN_TRY(kLoadingClass(thread)));
  return caller->loader;
}

Result<Class*> find_named_class(Thread& thread, const char* name) {
  if (name == nullptr) return raise(thread, Error::NoClassDefFoundError, "No class name given");
  Loader* loader = KILN_TRY(calling_loader(thread));
  std::string_view text = name;
  if (text.starts_with('L') && text.ends_with(';')) text = text.substr(1, text.size() - 2);
  Class* klass = KILN_TRY(require_class(thread, *loader, HeldSymbol(text)));
  KILN_TRY(initialize_class(thread, *klass));
  return klass;
}

Result<Class*> define(Thread& thread, const char* name, Loader& loader, const uint8_t* bytes, int32_t length) {
  return define_class(thread, loader,
                      {.bytes = {bytes, static_cast<size_t>(std::max(length, 0))},
                       .expected_name = name == nullptr ? HeldSymbol() : HeldSymbol(name)});
}

bool is_assignable(Class& from, Class& to) { return from.is_subtype_of(to); }
bool is_instance_of(Object* object, Class& klass) { return object == nullptr || is_instance(object, klass); }
Class* class_of(Object& object) { return &object.klass(); }
Object* module_of(Class& klass) { return kMirrorModule.get(*klass.mirror); }

template <bool kStatic>
Result<Method*> method_id(Thread& thread, Class& klass, const char* text, const char* descriptor) {
  KILN_TRY(initialize_class(thread, klass));
  const HeldSymbol name(text == nullptr ? "<init>" : text);
  Method* method = klass.is_primitive() ? nullptr : lookup_method(klass, name, HeldSymbol(descriptor));
  if (method == nullptr || (name.view().starts_with('<') && method->holder != &klass) ||
      method->is_static() != kStatic) {
    return raise(thread, Error::NoSuchMethodError, kStatic ? "static L" : "L", klass.name, ";.", name, descriptor);
  }
  return method;
}

template <bool kStatic>
Result<Field*> field_id(Thread& thread, Class& klass, const char* name, const char* descriptor) {
  KILN_TRY(initialize_class(thread, klass));
  Field* field = lookup_field(klass, HeldSymbol(name), HeldSymbol(descriptor));
  if (field != nullptr && field->access.is_static() == kStatic) return field;
  return raise(thread, Error::NoSuchFieldError, kStatic ? name : concat(klass.java_name(), '.', name, ' ', descriptor));
}

// For a static field, `subject` is its class.
template <typename T>
T get_field(Object& subject, Field* field) {
  return from_slot<T>(read_field(&subject, *field));
}

template <typename T>
void set_field(Object& subject, Field* field, T value) {
  write_field(&subject, *field, to_slot(value));
}

Result<Method*> from_reflected_method(Thread& thread, Object& reflected) {
  Method& method = method_of_reflected(reflected);
  KILN_TRY(initialize_class(thread, *method.holder));
  return &method;
}

Result<Field*> from_reflected_field(Thread& thread, Object& reflected) {
  Field& field = field_of_reflected(reflected);
  KILN_TRY(initialize_class(thread, *field.holder));
  return &field;
}

Result<Object*> to_reflected_method(Thread& thread, Class* /*klass*/, Method* method) {
  return reflect_method(thread, *method);
}

Result<Object*> to_reflected_field(Thread& thread, Class* /*klass*/, Field* field) {
  return reflect_field(thread, *field);
}

Result<void> register_native(Thread& thread, Class& klass, const JNINativeMethod& native) {
  Method* method = lookup_method(klass, HeldSymbol(native.name), HeldSymbol(native.signature));
  if (method == nullptr) {
    const std::string wanted = classfile::Spelling(classfile::kJava17).is_method_descriptor(native.signature)
                                   ? source_signature(klass.name.view(), native.name, native.signature)
                                   : concat(klass.java_name(), '.', native.name, native.signature);
    return raise(thread, Error::NoSuchMethodError, "Method '", wanted, "' name or signature does not match");
  }
  if (!method->is_native()) {
    return raise(thread, Error::NoSuchMethodError, "Method '", method->signature(), "' is not declared as native");
  }
  return set_jni_function(thread, *method, native.fnPtr);
}

jint register_natives(Thread& thread, Class& klass, const JNINativeMethod* natives, int32_t count) {
  for (const JNINativeMethod& native : std::span(natives, std::max(count, 0))) {
    if (!register_native(thread, klass, native).ok()) return JNI_ERR;
  }
  return JNI_OK;
}

Result<void> unregister_natives(Thread& thread, Class& klass) {
  for (Method& method : klass.methods) {
    if (method.native_index != 0) KILN_TRY(set_jni_function(thread, method, nullptr));
  }
  return {};
}

}  // namespace

void add_member_functions(JNINativeInterface_& table) {
  table.DefineClass = Entry<define>();
  table.FindClass = Entry<find_named_class>();
  table.GetSuperclass = Entry<superclass_of>();
  table.IsAssignableFrom = Entry<is_assignable>();
  table.IsInstanceOf = Entry<is_instance_of>();
  table.GetObjectClass = Entry<class_of>();
  table.GetModule = Entry<module_of>();
  table.GetMethodID = Entry<method_id<false>>();
  table.GetStaticMethodID = Entry<method_id<true>>();
  table.GetFieldID = Entry<field_id<false>>();
  table.GetStaticFieldID = Entry<field_id<true>>();
  table.FromReflectedMethod = Entry<from_reflected_method>();
  table.FromReflectedField = Entry<from_reflected_field>();
  table.ToReflectedMethod = Entry<to_reflected_method>();
  table.ToReflectedField = Entry<to_reflected_field>();
  table.RegisterNatives = Entry<register_natives>();
  table.UnregisterNatives = Entry<unregister_natives>();

#define KILN_ADD_ACCESSORS(Type, Value)                     \
  table.Get##Type##Field = Entry<get_field<Value>>();       \
  table.Set##Type##Field = Entry<set_field<Value>>();       \
  table.GetStatic##Type##Field = Entry<get_field<Value>>(); \
  table.SetStatic##Type##Field = Entry<set_field<Value>>();
#define KILN_ADD_PRIMITIVE_ACCESSORS(Type) KILN_ADD_ACCESSORS(Type, Slot)
  KILN_JNI_PRIMITIVES(KILN_ADD_PRIMITIVE_ACCESSORS)
  KILN_ADD_ACCESSORS(Object, Object*)
}

}  // namespace kiln::jdk
