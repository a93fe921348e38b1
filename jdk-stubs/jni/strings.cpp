// JNI's functions for strings. Native code always gets a copy.
#include "jdk-stubs/support/strings.h"

#include <cstdlib>

#include "jdk-stubs/jni/tables.h"
#include "jdk-stubs/support/entry.h"

namespace kiln::jdk {
namespace {

Result<Object*> from_utf16(Thread& thread, const char16_t* units, int32_t length) {
  if (length < 0) return raise(thread, Error::NegativeArraySizeException, length);
  return new_string(thread, std::u16string_view(units, length));
}

Result<Object*> from_utf8(Thread& thread, const char* text) {
  if (text == nullptr) return nullptr;
  return new_string(thread, text);
}

size_t utf8_length(Object& string) { return to_modified_utf8(string).size(); }

// With a zero at the end.
template <typename Unit>
Unit* duplicate(const std::basic_string<Unit>& text, jboolean* is_copy) {
  auto* copy = static_cast<Unit*>(std::calloc(text.size() + 1, sizeof(Unit)));
  if (copy != nullptr) text.copy(copy, text.size());
  if (is_copy != nullptr) *is_copy = JNI_TRUE;
  return copy;
}

char16_t* copy_utf16(Object& string, jboolean* is_copy) { return duplicate(to_utf16(string), is_copy); }
char* copy_utf8(Object& string, jboolean* is_copy) { return duplicate(to_modified_utf8(string), is_copy); }

template <typename Unit>
void release_copy(JNIEnv* /*env*/, jstring /*string*/, const Unit* copy) {
  std::free(const_cast<Unit*>(copy));
}

Result<std::u16string> region_of(Thread& thread, Object& string, int32_t start, int32_t count) {
  if (start < 0 || count < 0 || static_cast<size_t>(start) + count > string_length(string)) {
    return raise(thread, Error::StringIndexOutOfBoundsException);
  }
  return to_utf16(string, start, count);
}

Result<void> get_utf16_region(Thread& thread, Object& string, int32_t start, int32_t count, char16_t* buffer) {
  KILN_TRY(region_of(thread, string, start, count)).copy(buffer, count);
  return {};
}

Result<void> get_utf8_region(Thread& thread, Object& string, int32_t start, int32_t count, char* buffer) {
  const std::string text = to_modified_utf8(KILN_TRY(region_of(thread, string, start, count)));
  if (buffer != nullptr) std::copy_n(text.c_str(), text.size() + 1, buffer);
  return {};
}

}  // namespace

void add_string_functions(JNINativeInterface_& table) {
  table.NewString = Entry<from_utf16>();
  table.NewStringUTF = Entry<from_utf8>();
  table.GetStringLength = Entry<string_length>();
  table.GetStringUTFLength = Entry<utf8_length>();
  table.GetStringChars = table.GetStringCritical = Entry<copy_utf16>();
  table.GetStringUTFChars = Entry<copy_utf8>();
  table.ReleaseStringChars = table.ReleaseStringCritical = release_copy;
  table.ReleaseStringUTFChars = release_copy;
  table.GetStringRegion = Entry<get_utf16_region>();
  table.GetStringUTFRegion = Entry<get_utf8_region>();
}

}  // namespace kiln::jdk
