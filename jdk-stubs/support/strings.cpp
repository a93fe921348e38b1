#include "jdk-stubs/support/strings.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "jdk-stubs/support/known.h"
#include "jdk-stubs/support/string_content.h"
#include "jdk-stubs/support/values.h"
#include "runtime/memory/allocation.h"

namespace kiln::jdk {
namespace {

constinit KnownField<Array*> kValue(kStringClass, "value");
constinit KnownField<bool> kIsUtf16(kStringClass, "coder");

constexpr char32_t kHighSurrogates = 0xd800;
constexpr char32_t kLowSurrogates = 0xdc00;
constexpr char32_t kSupplementary = 0x10000;
constexpr int kSurrogateBits = 10;

bool is_surrogate(char32_t unit, char32_t kind) { return unit >> kSurrogateBits == kind >> kSurrogateBits; }

// Removes one character from the front of `text`.
char32_t take_character(std::string_view& text) {
  const auto lead = static_cast<uint8_t>(text.front());
  const size_t size = std::countl_one(lead);
  text.remove_prefix(1);
  if (size < 2 || size > 4 || size - 1 > text.size()) return lead;
  char32_t character = lead & (0x7f >> size);
  for (const char next : text.substr(0, size - 1)) {
    if ((next & 0xc0) != 0x80) return lead;
    character = character << 6 | (next & 0x3f);
  }
  text.remove_prefix(size - 1);
  return character;
}

void append_utf8(std::string& text, char32_t character) {
  const int followers = character < 0x80 ? 0 : character < 0x800 ? 1 : character < kSupplementary ? 2 : 3;
  text += static_cast<char>((followers == 0 ? 0 : 0xff80 >> followers) | character >> (6 * followers));
  for (int left = followers - 1; left >= 0; --left) text += static_cast<char>(0x80 | (character >> (6 * left) & 0x3f));
}

StringContent compact(std::u16string_view text, std::string& buffer) {
  const bool is_utf16 = std::ranges::any_of(text, [](char16_t unit) { return unit > 0xff; });
  if (is_utf16) {
    buffer.assign(reinterpret_cast<const char*>(text.data()), text.size() * sizeof(char16_t));
  } else {
    buffer.assign(text.begin(), text.end());
  }
  return {buffer, is_utf16};
}

}  // namespace

bool is_plain(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) { return static_cast<int8_t>(byte) > 0; });
}

StringContent content_of(Object& string) {
  const std::span<char> bytes = kValue.get(string)->elements<char>();
  return {{bytes.data(), bytes.size()}, kIsUtf16.get(string)};
}

StringContent decode(std::string_view text, std::string& buffer) {
  if (is_plain(text)) return {text};
  std::u16string units;
  while (!text.empty()) {
    const char32_t character = take_character(text);
    if (character < kSupplementary) {
      units += static_cast<char16_t>(character);
    } else {
      units += static_cast<char16_t>(kHighSurrogates + ((character - kSupplementary) >> kSurrogateBits));
      units += static_cast<char16_t>(kLowSurrogates + character % (1 << kSurrogateBits));
    }
  }
  return compact(units, buffer);
}

Result<Object*> new_string(Thread& thread, StringContent content) {
  const Bytes bytes(reinterpret_cast<const uint8_t*>(content.bytes.data()), content.bytes.size());
  Array* value = KILN_TRY(new_byte_array(thread, bytes));
  Object* string = KILN_TRY(new_instance(thread, kStringClass.loaded()));
  kValue.set(*string, value);
  kIsUtf16.set(*string, content.is_utf16);
  return string;
}

Result<Object*> new_string(Thread& thread, std::string_view text) {
  std::string buffer;
  return new_string(thread, decode(text, buffer));
}

Result<Object*> new_string(Thread& thread, std::u16string_view text) {
  std::string buffer;
  return new_string(thread, compact(text, buffer));
}

Result<Array*> new_string_array(Thread& thread, std::span<const std::string> texts) {
  return new_array_from(thread, kStringClass, texts, [&](const std::string& text) { return new_string(thread, text); });
}

size_t string_length(Object& string) {
  const StringContent content = content_of(string);
  return content.bytes.size() / (content.is_utf16 ? sizeof(char16_t) : 1);
}

std::u16string to_utf16(Object& string, size_t start, size_t count) {
  Array& value = *kValue.get(string);
  count = std::min(count, string_length(string) - start);
  if (kIsUtf16.get(string)) return {value.elements<char16_t>().data() + start, count};
  const std::span<uint8_t> bytes = value.elements<uint8_t>().subspan(start, count);
  return {bytes.begin(), bytes.end()};
}

std::string to_utf8(Object& string) {
  const std::u16string units = to_utf16(string);
  std::string text;
  for (size_t index = 0; index < units.size(); ++index) {
    char32_t character = units[index];
    if (is_surrogate(character, kHighSurrogates) && is_surrogate(units[index + 1], kLowSurrogates)) {
      character = kSupplementary + ((character - kHighSurrogates) << kSurrogateBits) + units[++index] - kLowSurrogates;
    }
    append_utf8(text, character);
  }
  return text;
}

std::string to_modified_utf8(Object& string) {
  const StringContent content = content_of(string);
  if (!content.is_utf16 && is_plain(content.bytes)) return std::string(content.bytes);
  return to_modified_utf8(to_utf16(string));
}

std::string to_modified_utf8(std::u16string_view text) {
  std::string encoded;
  for (const char16_t unit : text) {
    if (unit == 0) {
      encoded += "\xc0\x80";
    } else {
      append_utf8(encoded, unit);
    }
  }
  return encoded;
}

std::string to_internal_name(Object& binary_name) {
  std::string name = to_modified_utf8(binary_name);
  std::ranges::replace(name, '.', '/');
  return name;
}

}  // namespace kiln::jdk
