// What text may stand in a class file: modified UTF-8 (JVMS 4.4.7), names (4.2) and descriptors (4.3).
#pragma once

#include <string_view>

namespace kiln::classfile {

class Spelling {
 public:
  explicit Spelling(int version) : version_(version) {}

  bool is_utf8(std::string_view text) const;
  bool is_field_name(std::string_view text) const;
  bool is_method_name(std::string_view text) const;
  bool is_class_name(std::string_view text) const;  // of an array class too
  bool is_field_descriptor(std::string_view text) const;
  bool is_method_descriptor(std::string_view text) const;

 private:
  bool is_binary_name(std::string_view text) const;
  bool skip_field_descriptor(std::string_view& text) const;

  int version_;
};

}  // namespace kiln::classfile
