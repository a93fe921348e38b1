// Writes the small final classes that the short cuts define (JVMS 4.1). The verifier checks them like any other.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "classfile/basic_type.h"
#include "classfile/bytecodes.h"
#include "classfile/class_file.h"

namespace kiln::jdk {

class ClassWriter {
 public:
  explicit ClassWriter(std::string class_name) : name(std::move(class_name)) {}

  void add_interface(std::string_view interface);
  void add_field(uint16_t access, std::string_view field_name, std::string_view descriptor);
  std::string finish();

  const std::string name;

 private:
  friend class MethodWriter;

  // Items that are written after their count.
  struct Table {
    std::string bytes;
    uint16_t count = 0;
  };

  uint16_t entry(classfile::Tag tag, std::string_view contents);
  uint16_t utf8(std::string_view text);
  uint16_t named(classfile::Tag tag, std::string_view text);
  uint16_t member(classfile::Tag tag, std::string_view owner, std::string_view member_name,
                  std::string_view descriptor);

  Table pool_{.count = 1};
  Table interfaces_, fields_, methods_;
  std::unordered_map<std::string, uint16_t> entries_;
};

// Adds a method to a class when it goes out of scope. It keeps count of the stack and the locals.
class MethodWriter {
 public:
  // Where jumps lead: forwards, to a place where the stack is empty and the locals are as on entry.
  using Label = std::vector<size_t>;

  MethodWriter(ClassWriter& owner, uint16_t access, std::string_view name, std::string_view descriptor);
  MethodWriter(const MethodWriter&) = delete;
  MethodWriter& operator=(const MethodWriter&) = delete;
  ~MethodWriter();

  void emit(Opcode opcode);
  void emit(Opcode opcode, std::string_view class_name);
  void load(BasicType type, int slot);
  void store(BasicType type, int slot);
  void push_int(int16_t value);
  void push_long(int64_t value);
  void push_string(std::string_view text);
  void push_class(std::string_view class_name);
  void access(Opcode opcode, std::string_view owner, std::string_view name, std::string_view descriptor);
  void invoke(Opcode opcode, std::string_view owner, std::string_view name, std::string_view descriptor,
              bool in_interface = false);
  void return_value(BasicType type);
  void jump(Opcode opcode, Label& label);
  void bind(const Label& label);

 private:
  void emit_with_index(Opcode opcode, uint16_t index, int stack_change = 0);
  void change_depth(int slots);

  ClassWriter& owner_;
  std::string header_;
  std::string code_;
  ClassWriter::Table frames_;
  int last_frame_ = -1;
  int depth_ = 0;
  int max_stack_ = 0;
  int max_locals_ = 0;
};

}  // namespace kiln::jdk
