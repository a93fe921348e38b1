#include "runtime/loading/members.h"

#include <algorithm>

#include "classfile/descriptor.h"
#include "classfile/instruction.h"
#include "model/class_memory.h"
#include "model/loader.h"
#include "runtime/execution/preparation.h"
#include "runtime/library.h"
#include "runtime/loading/class_details.h"

namespace kiln {

namespace {

void fill_in(Method& method, Class& holder, const classfile::MethodInfo& info) {
  const MethodShape shape = shape_of(info.descriptor.view());
  method.holder = &holder;
  method.info = &info;
  method.name = info.name;
  method.descriptor = info.descriptor;
  method.access = info.access;
  method.argument_slots = shape.parameter_slots + (info.access.is_static() ? 0 : 1);
  method.result = shape.result;
  method.is_hidden = holder.is_hidden;
  initialize_entries(method);
}

// Reflection may write a final instance field, unless its class is hidden or a record.
bool protects_final_fields(const Class& klass) {
  return klass.is_hidden || (klass.file->record_components && klass.super->name == "java/lang/Record");
}

Field make_field(Class& holder, const classfile::FieldInfo& info) {
  return {.holder = &holder,
          .name = info.name,
          .descriptor = info.descriptor,
          .access = info.access,
          .type = basic_type_of(info.descriptor.view().front()),
          .is_trusted_final = info.access.is_final() && (info.access.is_static() || protects_final_fields(holder))};
}

void create_fields(Class& klass) {
  std::span<const InjectedField> injected;
  if (klass.loader->is_bootstrap()) injected = library->injected_fields(klass.name);
  klass.fields = arena_for(ClassPart::Names, klass).make_array<Field>(klass.file->fields.size() + injected.size());
  auto field = klass.fields.begin();
  for (const classfile::FieldInfo& info : klass.file->fields) {
    *field = make_field(klass, info);
    field++->info = &info;
  }
  for (const auto& [name, descriptor] : injected) {
    *field++ = make_field(klass, {.access = {AccessFlags::kPrivate | AccessFlags::kSynthetic},
                                  .name = Symbol::intern(name),
                                  .descriptor = Symbol::intern(descriptor)});
  }
}

// An empty finalize() needs no call, so it spares the instances their registration.
bool needs_finalization(const Class& klass) {
  static const Symbol name = Symbol::intern("finalize");
  static const Symbol descriptor = Symbol::intern("()V");
  const Method* own = klass.declared_method(name, descriptor);
  if (own == nullptr || own->is_static()) return klass.super != nullptr && klass.super->has_finalizer;
  return own->info->code == nullptr || Opcode{own->code().bytecode.front()} != Opcode::return_;
}

Method* find_initializer(const Class& klass) {
  static const Symbol name = Symbol::intern("<clinit>");
  static const Symbol descriptor = Symbol::intern("()V");
  Method* initializer = klass.declared_method(name, descriptor);
  return initializer != nullptr && initializer->is_static() ? initializer : nullptr;
}

}  // namespace

void create_members(Class& klass) {
  create_fields(klass);
  klass.methods = arena_for(ClassPart::Methods, klass).make_array<Method>(klass.file->methods.size());
  for (size_t index = 0; index != klass.methods.size(); ++index) {
    fill_in(klass.methods[index], klass, klass.file->methods[index]);
  }
  klass.field_index.build(arena_for(ClassPart::Names, klass), klass.fields);
  klass.method_index.build(arena_for(ClassPart::Names, klass), klass.methods);
  klass.has_finalizer = needs_finalization(klass);
  klass.details->initializer = find_initializer(klass);
}

void distrust_rewritten_finals(Class& klass) {
  if (klass.file->major_version >= kStrictFinalFieldsVersion) return;
  if (std::ranges::none_of(klass.fields, &Field::is_trusted_final)) return;
  for (const Method& method : klass.methods) {
    if (method.info->code == nullptr) continue;
    classfile::for_each_instruction(method.code().bytecode, [&](const classfile::Instruction& instruction) {
      const Opcode opcode = instruction.opcode();
      if (opcode != Opcode::putstatic && opcode != Opcode::putfield) return;
      if (method.name == (opcode == Opcode::putstatic ? "<clinit>" : "<init>")) return;
      const auto [name, descriptor] = klass.pool().member(instruction.pool_index());
      if (Field* field = klass.declared_field(name, descriptor)) field->is_trusted_final = false;
    });
  }
}

Method& create_method(Arena& arena, Class& holder, const classfile::MethodInfo& info) {
  auto* method = arena.make<Method>();
  fill_in(*method, holder, *arena.make<classfile::MethodInfo>(info));
  return *method;
}

}  // namespace kiln
