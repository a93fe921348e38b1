#include "classfile/format/constant_pool.h"

#include "base/symbol_batch.h"
#include "classfile/version.h"

namespace kiln::classfile {
namespace {

int first_version_with(Tag tag) {
  if (tag == Tag::Dynamic) return kJava11;
  if (tag == Tag::Module || tag == Tag::Package) return kJava9;
  return tag >= Tag::MethodHandle ? kJava7 : kJava1;
}

std::string_view read_utf8(ClassReader& reader) {
  const Bytes bytes = reader.take(reader.u2());
  const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  if (reader.strict()) reader.require(reader.spelling().is_utf8(text), "Illegal UTF8 string in constant pool");
  return text;
}

// The word of an entry other than Utf8, as ConstantPool describes it.
uint32_t read_word(ClassReader& reader, Tag tag) {
  switch (tag) {
    case Tag::Class:
    case Tag::String:
    case Tag::MethodType:
    case Tag::Module:
    case Tag::Package:
      return reader.u2();
    case Tag::MethodHandle: {
      const uint32_t kind = reader.u1();
      return kind << 16 | reader.u2();
    }
    case Tag::Integer:
    case Tag::Float:
    case Tag::Long:
    case Tag::Double:
    case Tag::Fieldref:
    case Tag::Methodref:
    case Tag::InterfaceMethodref:
    case Tag::NameAndType:
    case Tag::Dynamic:
    case Tag::InvokeDynamic:
      return reader.u4();
    default:
      reader.require(false, "Unknown constant tag ", static_cast<int>(tag));
      return 0;
  }
}

void fill_in_symbols(std::span<const std::string_view> texts, std::span<const Tag> tags, std::span<uint32_t> words,
                     Arena& arena) {
  std::vector<Symbol> symbols(texts.size());
  intern_all(texts, symbols, arena);
  auto next = symbols.begin();
  for (size_t index = 0; index < tags.size(); ++index) {
    if (tags[index] == Tag::Utf8) words[index] = next++->id();
  }
}

ConstantPool read_entries(ClassReader& reader) {
  const size_t size = reader.count(1);
  reader.require(size >= 1, "Illegal constant pool size 0");
  const std::span tags = reader.arena.make_array<Tag>(size);
  const std::span words = reader.arena.make_array<uint32_t>(size);
  std::vector<std::string_view> texts;
  texts.reserve(size);
  for (size_t index = 1; index < size && !reader.failed(); ++index) {
    const Tag tag = tags[index] = Tag{reader.u1()};
    if (tag == Tag::Utf8) {
      texts.push_back(read_utf8(reader));
      continue;
    }
    words[index] = read_word(reader, tag);
    reader.require(reader.version() >= first_version_with(tag), "Class file version does not support constant tag ",
                   static_cast<int>(tag));
    if ((tag == Tag::Long || tag == Tag::Double) &&
        reader.require(++index < size, "Last constant lacks its second slot")) {
      words[index] = reader.u4();
    }
  }
  if (!reader.failed()) fill_in_symbols(texts, tags, words, reader.arena);
  return {tags, words};
}

void for_each_entry(ClassReader& reader, const auto& visit) {
  const ConstantPool& pool = reader.file.pool;
  for (size_t index = 1; index < pool.size() && !reader.failed(); ++index) {
    visit(static_cast<PoolIndex>(index), pool.tags[index]);
  }
}

bool suits_handle(HandleKind kind, Tag member, int version) {
  if (kind >= HandleKind::GetField && kind <= HandleKind::PutStatic) return member == Tag::Fieldref;
  if (kind == HandleKind::InvokeInterface) return member == Tag::InterfaceMethodref;
  if (kind == HandleKind::InvokeVirtual || kind == HandleKind::NewInvokeSpecial) return member == Tag::Methodref;
  return (kind == HandleKind::InvokeStatic || kind == HandleKind::InvokeSpecial) &&
         (member == Tag::Methodref || (member == Tag::InterfaceMethodref && version >= kJava8));
}

bool has_valid_links(const ClassFile& file, PoolIndex index, Tag tag) {
  const ConstantPool& pool = file.pool;
  switch (tag) {
    case Tag::Class:
    case Tag::String:
    case Tag::MethodType:
      return pool.tag(pool.second(index)) == Tag::Utf8;
    case Tag::NameAndType:
      return pool.tag(pool.first(index)) == Tag::Utf8 && pool.tag(pool.second(index)) == Tag::Utf8;
    case Tag::Fieldref:
    case Tag::Methodref:
    case Tag::InterfaceMethodref:
      return pool.tag(pool.first(index)) == Tag::Class && pool.tag(pool.second(index)) == Tag::NameAndType;
    case Tag::Dynamic:
    case Tag::InvokeDynamic:
      return pool.tag(pool.second(index)) == Tag::NameAndType;
    case Tag::MethodHandle:
      return suits_handle(pool.handle_kind(index), pool.tag(pool.handle_member(index)), file.major_version);
    default:
      return true;
  }
}

bool is_method(NameAndType member) { return member.descriptor.view().starts_with('('); }

void check_member_reference(ClassReader& reader, NameAndType member, Tag tag) {
  const bool wants_method = tag != Tag::Fieldref && tag != Tag::Dynamic;
  reader.require(is_method(member) == wants_method, wants_method ? "Method \"" : "Field \"", member.name,
                 "\" has illegal signature \"", member.descriptor, '"');
  reader.require(tag != Tag::Methodref || member.name != "<clinit>", "Reference to the method <clinit>");
}

void check_handle_name(ClassReader& reader, HandleKind kind, Symbol name) {
  if (kind < HandleKind::InvokeVirtual || kind == HandleKind::InvokeInterface) return;
  reader.require((name == "<init>") == (kind == HandleKind::NewInvokeSpecial), "Method handle of kind ",
                 static_cast<int>(kind), " for the method ", name);
}

void check_spelling(ClassReader& reader, PoolIndex index, Tag tag) {
  const ConstantPool& pool = reader.file.pool;
  switch (tag) {
    case Tag::Class:
      reader.require(reader.spelling().is_class_name(pool.text(index).view()), "Illegal class name \"",
                     pool.text(index), '"');
      break;
    case Tag::MethodType:
      reader.require(reader.spelling().is_method_descriptor(pool.text(index).view()), "Illegal method type \"",
                     pool.text(index), '"');
      break;
    case Tag::NameAndType:
      if (const NameAndType member = pool.name_and_type(index); is_method(member)) {
        reader.check_method_spelling(member);
      } else {
        reader.check_field_spelling(member);
      }
      break;
    case Tag::Fieldref:
    case Tag::Methodref:
    case Tag::InterfaceMethodref:
    case Tag::Dynamic:
    case Tag::InvokeDynamic:
      check_member_reference(reader, pool.member(index), tag);
      break;
    case Tag::MethodHandle:
      check_handle_name(reader, pool.handle_kind(index), pool.member(pool.handle_member(index)).name);
      break;
    default:
      break;
  }
}

}  // namespace

void read_constant_pool(ClassReader& reader) {
  reader.file.pool = read_entries(reader);
  for_each_entry(reader, [&](PoolIndex index, Tag tag) {
    reader.require(has_valid_links(reader.file, index, tag), "Constant ", ConstantPool::at(index),
                   " refers to the wrong kind of constant");
  });
  if (reader.strict()) for_each_entry(reader, [&](PoolIndex index, Tag tag) { check_spelling(reader, index, tag); });
  if (reader.failed()) reader.file.pool = {};  // so that nothing follows its links
}

void refuse_module_entries(ClassReader& reader) {
  for_each_entry(reader, [&](PoolIndex /*index*/, Tag tag) {
    reader.require(tag != Tag::Module && tag != Tag::Package, "Constant tag ", static_cast<int>(tag),
                   " outside a module descriptor");
  });
}

void check_bootstrap_indices(ClassReader& reader) {
  const ClassFile& file = reader.file;
  for_each_entry(reader, [&](PoolIndex index, Tag tag) {
    if (tag != Tag::Dynamic && tag != Tag::InvokeDynamic) return;
    reader.require(file.pool.bootstrap_index(index) < file.bootstrap_methods.size(), "Constant ",
                   ConstantPool::at(index), " has no entry in the BootstrapMethods attribute");
  });
}

}  // namespace kiln::classfile
