#include "runtime/loading/field_layout.h"

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

#include "model/class_memory.h"
#include "model/library_layout.h"
#include "runtime/loading/class_details.h"

namespace kiln {

namespace {

constexpr uint32_t kLargestField = 8;

bool is_reference(const Field& field) { return field.type == BasicType::Reference; }

// References come first, so that the static ones form one run. Returns their number.
size_t place_fields(Class& klass, bool statics, FieldPacker& packer) {
  size_t references = 0;
  for (Field& field : klass.fields) {
    if (field.access.is_static() != statics || !is_reference(field)) continue;
    field.offset = packer.place(sizeof(Compressed));
    ++references;
  }
  for (Field& field : klass.fields) {
    if (field.access.is_static() == statics && !is_reference(field)) field.offset = packer.place(byte_size(field.type));
  }
  return references;
}

void lay_out_statics(Class& klass) {
  FieldPacker packer;
  const size_t references = place_fields(klass, true, packer);
  void* storage = arena_for(ClassPart::Type, klass).allocate(packer.end(), kLargestField);
  klass.static_references = {static_cast<Compressed*>(storage), references};
  for (Field& field : klass.fields) {
    if (field.access.is_static()) field.offset += address_of(storage);
  }
}

bool has_referent(const Class& klass) {
  return klass.instance_kind >= InstanceKind::SoftReference && klass.instance_kind <= InstanceKind::PhantomReference;
}

}  // namespace

uint32_t FieldPacker::place(uint32_t size) {
  if (size == kLargestField) return std::exchange(end_, end_ + size);
  uint32_t& gap = gaps_[std::countr_zero(size)];
  if (gap != 0) return std::exchange(gap, 0);
  const uint32_t offset = place(2 * size);
  gap = offset + size;
  return offset;
}

void lay_out_fields(Class& klass) {
  FieldPacker& packer = klass.details->instance_fields;
  packer = klass.super == nullptr ? FieldPacker(sizeof(Object)) : klass.super->details->instance_fields;
  place_fields(klass, false, packer);
  klass.instance_size = packer.end();
  lay_out_statics(klass);
}

void list_reference_offsets(Class& klass) {
  if (klass.super == nullptr) return;
  const std::span<const uint32_t> inherited = klass.super->reference_offsets;
  std::vector<uint32_t> offsets(inherited.begin(), inherited.end());
  for (const Field& field : klass.fields) {
    if (is_reference(field) && !field.access.is_static()) offsets.push_back(field.offset);
  }
  if (has_referent(klass)) std::erase(offsets, library_layout.reference_referent);
  klass.reference_offsets =
      std::ranges::equal(offsets, inherited) ? inherited : arena_for(ClassPart::Type, klass).copy(offsets);
}

}  // namespace kiln
