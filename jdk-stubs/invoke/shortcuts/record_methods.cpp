// The short cut for ObjectMethods.bootstrap: a record's equals(), hashCode() and toString().
#include <algorithm>

#include "base/split.h"
#include "base/text.h"
#include "jdk-stubs/invoke/handle_constants.h"
#include "jdk-stubs/invoke/shortcuts/class_writer.h"
#include "jdk-stubs/invoke/shortcuts/shortcuts.h"
#include "jdk-stubs/support/boxes.h"
#include "jdk-stubs/support/known.h"
#include "jdk-stubs/support/strings.h"

namespace kiln::jdk {
namespace {

using classfile::Tag;
using Components = std::span<const Field* const>;

constinit KnownMethod<Object*> kSimpleName(kClassClass, "getSimpleName", "()Ljava/lang/String;");

constexpr size_t kFirstGetter = 2;  // after the class and the names
constexpr size_t kMostComponents = 200;
constexpr std::string_view kObjects = "java/util/Objects";
constexpr std::string_view kBuilder = "java/lang/StringBuilder";

void get_component(MethodWriter& code, const Field& field) {
  code.access(Opcode::getfield, field.holder->name.view(), field.name.view(), field.descriptor.view());
}

// Calls the static method of this name in java.util.Objects, or in the class that boxes the component.
void call_for(MethodWriter& code, const Field& field, std::string_view name, int operands, std::string_view result) {
  const bool is_reference = field.type == BasicType::Reference;
  const std::string_view type = is_reference ? "Ljava/lang/Object;" : field.descriptor.view();
  code.invoke(Opcode::invokestatic, is_reference ? kObjects : box_class_name(field.type), name,
              concat('(', type, operands == 2 ? type : "", ')', result));
}

void jump_if_different(MethodWriter& code, const Field& field, MethodWriter::Label& label) {
  switch (field.type) {
    case BasicType::Reference:
      call_for(code, field, "equals", 2, "Z");
      return code.jump(Opcode::ifeq, label);
    case BasicType::Float:
    case BasicType::Double:
      call_for(code, field, "compare", 2, "I");
      return code.jump(Opcode::ifne, label);
    case BasicType::Long:
      code.emit(Opcode::lcmp);
      return code.jump(Opcode::ifne, label);
    default:
      return code.jump(Opcode::if_icmpne, label);
  }
}

// The library compares the last component first.
void write_equals(MethodWriter& code, const Class& record, Components components) {
  MethodWriter::Label equal;
  MethodWriter::Label different;
  code.load(BasicType::Reference, 0);
  code.load(BasicType::Reference, 1);
  code.jump(Opcode::if_acmpeq, equal);
  code.load(BasicType::Reference, 1);
  code.emit(Opcode:: instanceof, record.name.view());
  code.jump(Opcode::ifeq, different);
  std::for_each(components.rbegin(), components.rend(), [&](const Field* field) {
    code.load(BasicType::Reference, 0);
    get_component(code, *field);
    code.load(BasicType::Reference, 1);
    code.emit(Opcode::checkcast, record.name.view());
    get_component(code, *field);
    jump_if_different(code, *field, different);
  });
  code.bind(equal);
  code.push_int(1);
  code.return_value(BasicType::Boolean);
  code.bind(different);
  code.push_int(0);
  code.return_value(BasicType::Boolean);
}

void write_hash_code(MethodWriter& code, Components components) {
  code.push_int(0);
  for (const Field* field : components) {
    code.push_int(31);
    code.emit(Opcode::imul);
    code.load(BasicType::Reference, 0);
    get_component(code, *field);
    call_for(code, *field, "hashCode", 1, "I");
    code.emit(Opcode::iadd);
  }
  code.return_value(BasicType::Int);
}

void write_to_string(MethodWriter& code, std::string_view simple_name, Components components) {
  const auto append = [&] {
    code.invoke(Opcode::invokevirtual, kBuilder, "append", "(Ljava/lang/String;)Ljava/lang/StringBuilder;");
  };
  code.emit(Opcode::new_, kBuilder);
  code.emit(Opcode::dup);
  code.push_string(concat(simple_name, '['));
  code.invoke(Opcode::invokespecial, kBuilder, "<init>", "(Ljava/lang/String;)V");
  std::string_view separator;
  for (const Field* field : components) {
    code.push_string(concat(std::exchange(separator, ", "), field->name, '='));
    append();
    code.load(BasicType::Reference, 0);
    get_component(code, *field);
    call_for(code, *field, "toString", 1, "Ljava/lang/String;");
    append();
  }
  code.push_string("]");
  append();
  code.invoke(Opcode::invokevirtual, kBuilder, "toString", "()Ljava/lang/String;");
  code.return_value(BasicType::Reference);
}

// The fields that the site names, if they are the caller's own and stand under their own names.
Result<std::optional<std::vector<const Field*>>> find_components(Thread& thread, const DynamicSite& site) {
  std::vector<const Field*> components;
  std::vector<std::string> names;
  for (size_t position = kFirstGetter; position != site.arguments.size(); ++position) {
    if (!site.has_argument(position, Tag::MethodHandle)) return std::nullopt;
    const HandleTarget getter = KILN_TRY(resolve_handle_target(thread, site.from, site.arguments[position]));
    if (getter.kind != classfile::HandleKind::GetField || getter.owner != &site.from ||
        getter.field->holder != &site.from || getter.field->access.is_static()) {
      return std::nullopt;
    }
    const std::string_view type = getter.descriptor.view();
    KILN_TRY(resolve_accessible_types(thread, site.from, HeldSymbol(concat("()", type))));
    components.push_back(getter.field);
    names.emplace_back(getter.name.view());
  }
  if (components.size() > kMostComponents || site.text_argument(1) != join(names, ";")) return std::nullopt;
  return components;
}

}  // namespace

Result<Adapter> link_record_method(Thread& thread, const DynamicSite& site) {
  Class& record = site.from;
  if (!site.has_argument(0, Tag::Class) || site.text_argument(0) != record.name || !site.has_argument(1, Tag::String)) {
    return Adapter();
  }
  const auto components = KILN_TRY(find_components(thread, site));
  if (!components) return Adapter();
  const auto is_site = [&](std::string_view name, std::string_view descriptor_tail) {
    return site.name == name && site.descriptor == concat("(L", record.name, ';', descriptor_tail);
  };

  ClassWriter writer(concat(record.name, "$$Record"));
  {
    MethodWriter code(writer, kAdapterAccess, kAdapterName, site.descriptor.view());
    if (is_site("equals", "Ljava/lang/Object;)Z")) {
      write_equals(code, record, *components);
    } else if (is_site("hashCode", ")I")) {
      write_hash_code(code, *components);
    } else if (is_site("toString", ")Ljava/lang/String;")) {
      const std::string simple_name = to_modified_utf8(*KILN_TRY(kSimpleName(thread, &record)));
      // The library makes a format string of the names.
      if (concat(simple_name, site.text_argument(1)).find('%') != std::string::npos) return Adapter();
      write_to_string(code, simple_name, *components);
    } else {
      return Adapter();
    }
  }
  return define_adapter(thread, site, record, writer);
}

}  // namespace kiln::jdk
