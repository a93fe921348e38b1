// The places from which the bootstrap loader reads class files. Other loaders read theirs in Java.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace kiln {

// Of a file that is larger than kMaxClassFileBytes, only one byte more is read.
using FileContents = std::optional<std::vector<uint8_t>>;

// `path` is relative, such as "java/lang/Object.class". Each of these may be called by any thread.
FileContents read_from_image(const std::string& java_home, const char* module, const std::string& path);
// `container` is a folder or a jar. One that is missing or damaged holds nothing.
FileContents read_from_container(const std::string& container, const std::string& path);

}  // namespace kiln
