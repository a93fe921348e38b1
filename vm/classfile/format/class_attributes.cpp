#include "classfile/format/class_attributes.h"

#include "classfile/format/attributes.h"
#include "classfile/format/modifiers.h"
#include "classfile/version.h"

namespace kiln::classfile {
namespace {

InnerClass read_inner_class(ClassReader& reader) {
  const InnerClass entry{reader.entry(Tag::Class, "inner class"), reader.optional_entry(Tag::Class, "outer class"),
                         reader.optional_utf8("name of an inner class"), reader.class_modifiers(kInnerClassBits)};
  reader.require_not_array(entry.outer, "outer class");
  reader.require(entry.inner != entry.outer, "Class is both outer and inner class");
  return entry;
}

void read_inner_classes(ClassReader& reader) {
  reader.file.inner_classes = reader.table(8, [&] { return read_inner_class(reader); });
  if (reader.version() < kJava5) reader.take(reader.rest().size());  // old compilers misstated the length
  if (!reader.strict() || reader.version() < kJava5) return;
  const auto key = [](const InnerClass& entry) {
    const uint64_t details = entry.simple_name.id() ^ uint32_t { entry.access.bits } << 16;
    return details << 32 | ConstantPool::at(entry.inner) << 16 | ConstantPool::at(entry.outer);
  };
  reader.require(find_duplicate(reader.file.inner_classes, key) == nullptr,
                 "Duplicate entry in InnerClasses attribute");
}

PoolIndex read_bootstrap_argument(ClassReader& reader) {
  const PoolIndex index = reader.pool_index();
  const Tag tag = reader.file.pool.tag(index);
  const bool loadable =
      (tag >= Tag::Integer && tag <= Tag::String) || (tag >= Tag::MethodHandle && tag <= Tag::Dynamic);
  reader.require(loadable, "Invalid constant pool index ", ConstantPool::at(index), " for bootstrap argument");
  return index;
}

BootstrapMethod read_bootstrap_method(ClassReader& reader) {
  return {reader.entry(Tag::MethodHandle, "bootstrap method"),
          reader.table(2, [&] { return read_bootstrap_argument(reader); })};
}

RecordComponent read_record_component(ClassReader& reader) {
  RecordComponent component{reader.utf8("name of a record component"), reader.utf8("type of a record component")};
  if (reader.strict()) reader.check_field_spelling({component.name, component.descriptor});
  AccessFlags no_access;
  component.reflected = read_attributes(reader, kInRecordComponent, no_access, [](Attribute /*none*/) {});
  return component;
}

void read_class_attribute(ClassReader& reader, Attribute attribute) {
  ClassFile& file = reader.file;
  switch (attribute) {
    case Attribute::SourceFile:
      file.source_file = reader.utf8("source file");
      break;
    case Attribute::InnerClasses:
      read_inner_classes(reader);
      break;
    case Attribute::EnclosingMethod:
      file.enclosing_class = reader.entry(Tag::Class, "enclosing class");
      file.enclosing_method = reader.optional_entry(Tag::NameAndType, "enclosing method");
      break;
    case Attribute::BootstrapMethods:
      file.bootstrap_methods = reader.table(4, [&] { return read_bootstrap_method(reader); });
      break;
    case Attribute::NestHost:
      file.nest_host = reader.entry(Tag::Class, "nest host");
      break;
    case Attribute::NestMembers:
      file.nest_members = reader.classes("nest member");
      break;
    case Attribute::Record:
      file.record_components = reader.table(6, [&] { return read_record_component(reader); });
      break;
    case Attribute::PermittedSubclasses:
      reader.require(!file.access.is_final(), "PermittedSubclasses attribute in a final class");
      file.permitted_subclasses = reader.classes("permitted subclass");
      break;
    default:
      break;
  }
}

}  // namespace

void read_class_attributes(ClassReader& reader) {
  ClassFile& file = reader.file;
  bool hosts_a_nest = false;
  file.reflected = read_attributes(reader, kInClass, file.access, [&](Attribute attribute) {
    hosts_a_nest |= attribute == Attribute::NestMembers;
    read_class_attribute(reader, attribute);
  });
  reader.require(!hosts_a_nest || file.nest_host == PoolIndex::None, "Conflicting NestHost and NestMembers attributes");
}

}  // namespace kiln::classfile
