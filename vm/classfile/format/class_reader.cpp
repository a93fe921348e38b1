#include "classfile/format/class_reader.h"

#include "classfile/format/modifiers.h"
#include "classfile/version.h"

namespace kiln::classfile {

void ClassReader::fail(ClassError::Kind kind, std::string message) {
  if (fault_) return;
  if (overran() && attribute_.empty()) {
    fault_ = {ClassError::Kind::ClassFormat, "Truncated class file"};
  } else {
    fault_ = {kind, std::move(message)};
  }
  take(rest().size());
}

void ClassReader::refuse(std::initializer_list<TextPiece> reason) {
  if (fault_) return;
  // After an overrun the checks see only zeros, and their complaints would mislead.
  const std::string cause = overran() ? concat("Wrong ", attribute_, " attribute length") : join(reason);
  fail(ClassError::Kind::ClassFormat, concat(cause, " in class file ", class_name(), " (stage 1, format: before byte ",
                                             rest().data() - whole_.data(), ')'));
}

Checked<const ClassFile*> ClassReader::finish() {
  require(!overran() && rest().empty(), "Extra bytes at the end");
  if (fault_) return std::move(*fault_);
  return &file;
}

std::string_view ClassReader::class_name() const {
  if (!options.expected_name.empty()) return options.expected_name;
  return file.this_class == PoolIndex::None ? "<Unknown>" : file.name().view();
}

PoolIndex ClassReader::checked(PoolIndex index, Tag tag, const char* role) {
  const bool fits =
      require(file.pool.tag(index) == tag, "Invalid constant pool index ", ConstantPool::at(index), " for ", role);
  return fits ? index : PoolIndex::None;
}

PoolIndex ClassReader::optional_entry(Tag tag, const char* role) {
  const PoolIndex index = pool_index();
  return index == PoolIndex::None ? index : checked(index, tag, role);
}

std::span<const PoolIndex> ClassReader::classes(const char* role) {
  return table(2, [&] { return entry(Tag::Class, role); });
}

void ClassReader::require_not_array(PoolIndex class_index, const char* role) {
  if (class_index == PoolIndex::None) return;
  const Symbol name = file.pool.text(class_index);
  require(!name.view().starts_with('['), "Array type ", name, " as ", role);
}

AccessFlags ClassReader::class_modifiers(uint16_t known_bits) {
  const AccessFlags written{u2()};
  if (written.has(AccessFlags::kModule) && version() >= kJava9) {
    fail(ClassError::Kind::NoClassDefFound,
         concat(class_name(), " is not a class because access_flag ACC_MODULE is set"));
  }
  AccessFlags access{static_cast<uint16_t>(written.bits & known_bits)};
  if (access.is_interface() && version() < kJava6) access.bits |= AccessFlags::kAbstract;
  if (strict() && !are_class_modifiers(access, file))
    require(false, format("Illegal class modifiers 0x%X", access.bits));
  return access;
}

void ClassReader::check_field_spelling(NameAndType field) {
  require(spelling().is_field_name(field.name.view()), "Illegal field name \"", field.name, '"');
  require(spelling().is_field_descriptor(field.descriptor.view()), "Field \"", field.name,
          "\" has illegal signature \"", field.descriptor, '"');
}

void ClassReader::check_method_spelling(NameAndType method) {
  const auto [name, descriptor] = method;
  require(spelling().is_method_name(name.view()), "Illegal method name \"", name, '"');
  const bool suits_name = name == "<clinit>" && version() >= kJava7
                              ? descriptor == "()V"
                              : !name.view().starts_with('<') || descriptor.view().ends_with('V');
  require(spelling().is_method_descriptor(descriptor.view()) && suits_name, "Method \"", name,
          "\" has illegal signature \"", descriptor, '"');
}

}  // namespace kiln::classfile
