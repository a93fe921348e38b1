// Between C++ text and java.lang.String.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/result.h"
#include "base/symbol.h"
#include "model/object.h"

namespace kiln {
class Thread;
}

namespace kiln::jdk {

// Whether the text reads the same in Latin-1, UTF-8 and modified UTF-8.
bool is_plain(std::string_view text);

// `text` is UTF-8 or modified UTF-8 (JVMS 4.4.7). A byte that fits neither stands for itself.
Result<Object*> new_string(Thread& thread, std::string_view text);
Result<Object*> new_string(Thread& thread, std::u16string_view text);
Result<Array*> new_string_array(Thread& thread, std::span<const std::string> texts);

Result<Object*> intern(Thread& thread, std::string_view text);
Object* intern(Object& string);

void register_interned_strings();  // with the collector, as a weak table

size_t string_length(Object& string);
std::u16string to_utf16(Object& string, size_t start = 0, size_t count = std::u16string::npos);
std::string to_utf8(Object& string);           // for people and for the system
std::string to_modified_utf8(Object& string);  // for names, and for JNI
std::string to_modified_utf8(std::u16string_view text);
std::string to_internal_name(Object& binary_name);  // with slashes for its dots
inline HeldSymbol to_symbol(Object& string) { return HeldSymbol(to_modified_utf8(string)); }

}  // namespace kiln::jdk
