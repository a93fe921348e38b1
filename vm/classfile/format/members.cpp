#include "classfile/format/members.h"

#include "classfile/descriptor.h"
#include "classfile/format/attributes.h"
#include "classfile/format/code_attribute.h"
#include "classfile/format/modifiers.h"
#include "classfile/limits.h"
#include "classfile/version.h"

namespace kiln::classfile {
namespace {

template <typename Member>
Member read_declaration(ClassReader& reader, uint16_t known_bits) {
  Member member;
  member.access = {static_cast<uint16_t>(reader.u2() & known_bits)};
  member.name = reader.utf8("member name");
  member.descriptor = reader.utf8("member descriptor");
  return member;
}

void require_modifiers(ClassReader& reader, bool legal, const char* kind, const auto& member) {
  if (!legal) reader.require(false, kind, member.name, format(" has illegal modifiers 0x%X", member.access.bits));
}

PoolIndex read_constant_value(ClassReader& reader, const FieldInfo& field) {
  const BasicType type = basic_type_of(*field.descriptor.c_str());
  const bool is_string = field.descriptor == "Ljava/lang/String;";
  reader.require(type != BasicType::Reference || is_string, "Field ", field.name, " cannot have a constant value");
  Tag tag = is_string ? Tag::String : Tag::Integer;
  if (type == BasicType::Long) tag = Tag::Long;
  if (type == BasicType::Float) tag = Tag::Float;
  if (type == BasicType::Double) tag = Tag::Double;
  return reader.entry(tag, "constant value of a field");
}

FieldInfo read_field(ClassReader& reader) {
  auto field = read_declaration<FieldInfo>(reader, kFieldBits);
  if (reader.strict()) {
    require_modifiers(reader, are_field_modifiers(field.access, reader.file), "Field ", field);
    reader.check_field_spelling({field.name, field.descriptor});
  }
  field.reflected =
      read_attributes(reader, field.access.is_static() ? kInStaticField : kInInstanceField, field.access,
                      [&](Attribute /*only*/) { field.constant_value = read_constant_value(reader, field); });
  return field;
}

// The modifiers of a class initialiser mean nothing, and before Java 7 it did not even have to say that it is static.
AccessFlags initializer_modifiers(AccessFlags written, int version) {
  if (version < kJava7) return {AccessFlags::kStatic};
  return {static_cast<uint16_t>(written.bits & AccessFlags::kStatic)};
}

void check_argument_slots(ClassReader& reader, const MethodInfo& method) {
  const int slots = shape_of(method.descriptor.view()).parameter_slots + (method.access.is_static() ? 0 : 1);
  reader.require(slots <= kMaxArgumentSlots, "Too many arguments in the signature of method ", method.name);
  reader.require(method.code == nullptr || slots <= method.code->max_locals, "Arguments of method ", method.name,
                 " can't fit into locals");
}

MethodInfo read_method(ClassReader& reader) {
  auto method = read_declaration<MethodInfo>(reader, kMethodBits);
  if (method.name == "<clinit>") method.access = initializer_modifiers(method.access, reader.version());
  if (reader.strict()) {
    reader.check_method_spelling({method.name, method.descriptor});
    require_modifiers(reader, are_method_modifiers(method.access, method.name, reader.file), "Method ", method);
  }
  method.reflected =
      read_attributes(reader, kInMethod, method.access, [&](Attribute /*only*/) { method.code = read_code(reader); });
  if (method.access.is_native() || method.access.is_abstract()) {
    reader.require(method.code == nullptr, "Code attribute in native or abstract method ", method.name);
  } else {
    reader.require(method.code != nullptr, "Absent Code attribute in method ", method.name);
  }
  if (reader.strict()) check_argument_slots(reader, method);
  return method;
}

template <typename Member>
void refuse_duplicates(ClassReader& reader, std::span<const Member> members, const char* kind) {
  const auto key = [](const Member& member) { return uint64_t{member.name.id()} << 32 | member.descriptor.id(); };
  if (const Member* twice = find_duplicate(members, key)) {
    reader.require(false, "Duplicate ", kind, " name \"", twice->name, "\" with signature \"", twice->descriptor, '"');
  }
}

}  // namespace

void read_members(ClassReader& reader) {
  ClassFile& file = reader.file;
  file.fields = reader.table(8, [&] { return read_field(reader); });
  file.methods = reader.table(8, [&] { return read_method(reader); });
  if (!reader.strict()) return;
  refuse_duplicates(reader, file.fields, "field");
  refuse_duplicates(reader, file.methods, "method");
}

}  // namespace kiln::classfile
