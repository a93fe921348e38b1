// What a java.lang.String holds: Latin-1 bytes if all its characters fit them, and UTF-16 otherwise (JEP 254).
// So equal strings have equal content.
#pragma once

#include <string>
#include <string_view>

#include "base/result.h"
#include "model/object.h"

namespace kiln {
class Thread;
}

namespace kiln::jdk {

struct StringContent {
  bool operator==(const StringContent&) const = default;

  std::string_view bytes;
  bool is_utf16 = false;
};

StringContent content_of(Object& string);
// The content for UTF-8 or modified UTF-8. It points into `text` or `buffer`.
StringContent decode(std::string_view text, std::string& buffer);
Result<Object*> new_string(Thread& thread, StringContent content);

}  // namespace kiln::jdk
