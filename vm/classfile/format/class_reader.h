// The state that all parts of the parser share: the bytes, the ClassFile so far, and the first fault.
//
// A fault does not unwind. It is recorded, the input is emptied so that every table ends, and each read from then on
// yields zero or an empty symbol. The parts can therefore be written like the structures of JVMS 4, as long as they
// follow a pool index only through this class, or after a check that has just succeeded.
#pragma once

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "classfile/byte_reader.h"
#include "classfile/format/spelling.h"
#include "classfile/parser.h"

namespace kiln::classfile {

class ClassReader : public ByteReader {
 public:
  ClassReader(Bytes bytes, Arena& arena, const ParseOptions& options)
      : ByteReader(bytes), arena(arena), options(options), file(*arena.make<ClassFile>()), whole_(bytes) {}

  // Records a ClassFormatError unless the condition holds.
  bool require(bool condition, const auto&... reason) {
    if (!condition) [[unlikely]] {
      refuse({TextPiece(reason)...});
    }
    return condition;
  }
  void fail(ClassError::Kind kind, std::string message);
  bool failed() const { return fault_.has_value() || overran(); }
  Checked<const ClassFile*> finish();

  // Whether to make the checks that trusted classes are spared.
  bool strict() const { return !options.trusted && !failed(); }
  int version() const { return file.major_version; }
  Spelling spelling() const { return Spelling(version()); }
  std::string_view class_name() const;

  // Each of these reads a pool index that must lead to the right kind of entry. `role` is for the message.
  PoolIndex entry(Tag tag, const char* role) { return checked(pool_index(), tag, role); }
  PoolIndex optional_entry(Tag tag, const char* role);
  Symbol utf8(const char* role) { return text_at(entry(Tag::Utf8, role)); }
  Symbol optional_utf8(const char* role) { return text_at(optional_entry(Tag::Utf8, role)); }
  std::span<const PoolIndex> classes(const char* role);
  PoolIndex checked(PoolIndex index, Tag tag, const char* role);
  void require_not_array(PoolIndex class_index, const char* role);

  AccessFlags class_modifiers(uint16_t known_bits);
  void check_field_spelling(NameAndType field);
  void check_method_spelling(NameAndType method);

  // Reads a count, and then that many entries of at least `entry_size` bytes.
  template <typename ReadEntry>
  auto table(size_t entry_size, const ReadEntry& read_entry) {
    const auto entries = arena.make_array<std::invoke_result_t<ReadEntry>>(count(entry_size));
    for (auto& entry : entries) entry = read_entry();
    return entries;
  }

  // Runs `read` with the input narrowed to the body of an attribute, which it must use up.
  void read_body(std::string_view attribute, size_t length, const auto& read) {
    const Bytes body = take(length);
    if (failed()) return;
    const ByteReader outside = std::exchange(input(), ByteReader(body));
    const std::string_view outer_attribute = std::exchange(attribute_, attribute);
    read();
    require(!overran() && rest().empty(), "Wrong ", attribute, " attribute length");
    attribute_ = outer_attribute;
    if (!failed()) input() = outside;
  }

  Arena& arena;
  const ParseOptions& options;
  ClassFile& file;

 private:
  ByteReader& input() { return *this; }
  Symbol text_at(PoolIndex index) const { return index == PoolIndex::None ? Symbol() : file.pool.utf8(index); }
  [[gnu::cold]] void refuse(std::initializer_list<TextPiece> reason);

  Bytes whole_;
  std::string_view attribute_;  // the innermost one that is being read
  std::optional<ClassError> fault_;
};

// An item that has the same 64-bit key as another, or null.
template <typename Item, typename KeyOf>
const Item* find_duplicate(std::span<const Item> items, const KeyOf& key_of) {
  std::vector<uint64_t> keys(items.size());
  std::ranges::transform(items, keys.begin(), key_of);
  std::ranges::sort(keys);
  const auto twice = std::ranges::adjacent_find(keys);
  return twice == keys.end() ? nullptr : &*std::ranges::find(items, *twice, key_of);
}

}  // namespace kiln::classfile
