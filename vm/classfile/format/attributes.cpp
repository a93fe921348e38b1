#include "classfile/format/attributes.h"

#include <array>
#include <bitset>

#include "classfile/version.h"

namespace kiln::classfile {
namespace {

struct AttributeInfo {
  Attribute attribute;
  std::string_view name;
  int first_version;
  int places;
  bool unique;
};

constexpr std::array kAttributes{
#define KILN_DESCRIBE_ATTRIBUTE(name, version, places, unique) \
  AttributeInfo{Attribute::name, #name, version, places, unique},
    KILN_ATTRIBUTES(KILN_DESCRIBE_ATTRIBUTE)
#undef KILN_DESCRIBE_ATTRIBUTE
};

const AttributeInfo* find_attribute(std::string_view name, AttributePlace place, int version) {
  const auto* found = std::ranges::find(kAttributes, name, &AttributeInfo::name);
  return found != kAttributes.end() && (found->places & place) != 0 && version >= found->first_version ? found
                                                                                                       : nullptr;
}

// A bad name here is no fault of the class: it becomes the empty name, which reflection refuses when it is asked.
std::span<const Reflected::Parameter> read_parameters(ClassReader& reader) {
  const ConstantPool& pool = reader.file.pool;
  const std::span parameters = reader.arena.make_array<Reflected::Parameter>(reader.u1());
  for (Reflected::Parameter& parameter : parameters) {
    if (const PoolIndex name = reader.pool_index(); name != PoolIndex::None) {
      parameter.name = pool.tag(name) == Tag::Utf8 ? pool.utf8(name) : Symbol::intern("");
    }
    parameter.access = {reader.u2()};
  }
  return parameters;
}

// Tells whether the attribute is one that has the same meaning wherever it stands, and so has been read.
bool read_common(ClassReader& reader, Attribute attribute, AccessFlags& access, Reflected*& gathered) {
  const auto reflected = [&] { return gathered != nullptr ? gathered : gathered = reader.arena.make<Reflected>(); };
  const auto copy_body = [&] { return reader.arena.copy(reader.take(reader.rest().size())); };
  switch (attribute) {
    case Attribute::Signature:
      reflected()->signature = reader.utf8("generic signature");
      return true;
    case Attribute::Exceptions:
      reflected()->exceptions = reader.classes("declared exception");
      return true;
    case Attribute::MethodParameters:
      reflected()->parameters = read_parameters(reader);
      return true;
    case Attribute::RuntimeVisibleAnnotations:
      reflected()->annotations = copy_body();
      return true;
    case Attribute::RuntimeVisibleTypeAnnotations:
      reflected()->type_annotations = copy_body();
      return true;
    case Attribute::RuntimeVisibleParameterAnnotations:
      reflected()->parameter_annotations = copy_body();
      return true;
    case Attribute::AnnotationDefault:
      reflected()->annotation_default = copy_body();
      return true;
    case Attribute::RuntimeInvisibleAnnotations:
    case Attribute::RuntimeInvisibleTypeAnnotations:
    case Attribute::RuntimeInvisibleParameterAnnotations:
    case Attribute::SourceDebugExtension:
      reader.take(reader.rest().size());
      return true;
    case Attribute::Synthetic:
      access.bits |= AccessFlags::kSynthetic;
      return true;
    default:
      return attribute == Attribute::Deprecated;
  }
}

}  // namespace

const Reflected* read_attributes(ClassReader& reader, AttributePlace place, AccessFlags& access,
                                 FunctionRef<void(Attribute)> read_own) {
  Reflected* reflected = nullptr;
  std::bitset<kAttributes.size()> seen;
  for (size_t count = reader.count(6); count > 0 && !reader.failed(); --count) {
    const AttributeInfo* known = find_attribute(reader.utf8("attribute name").view(), place, reader.version());
    const uint32_t length = reader.u4();
    if (known == nullptr) {
      reader.take(length);
      continue;
    }
    auto was_seen = seen[static_cast<size_t>(known->attribute)];
    reader.require(!known->unique || !was_seen, "Multiple '", known->name, "' attributes");
    was_seen = true;
    reader.read_body(known->name, length, [&] {
      if (!read_common(reader, known->attribute, access, reflected)) read_own(known->attribute);
    });
  }
  return reflected;
}

}  // namespace kiln::classfile
