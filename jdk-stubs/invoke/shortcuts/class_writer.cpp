#include "jdk-stubs/invoke/shortcuts/class_writer.h"

#include <algorithm>

#include "base/text.h"
#include "classfile/descriptor.h"
#include "classfile/limits.h"

namespace kiln::jdk {
namespace {

using classfile::Tag;

constexpr uint16_t kMajorVersion = 59;
constexpr char kSameFrameExtended = static_cast<char>(251);

std::string u2(size_t value) { return {static_cast<char>(value >> 8), static_cast<char>(value)}; }
std::string u4(size_t value) { return u2(value >> 16) + u2(value); }

std::string attribute(uint16_t name, const std::string& contents) {
  return concat(u2(name), u4(contents.size()), contents);
}

int slots_in(std::string_view types) {
  int slots = 0;
  for (const char letter : types) slots += letter == 'J' || letter == 'D' ? 2 : 1;
  return slots;
}

// The member for `type` of a family of instructions that starts with the one for int.
Opcode typed(Opcode for_int, BasicType type) {
  const size_t place = std::string_view("IJFDLV").find(static_cast<char>(type));
  return place == std::string_view::npos ? for_int : static_cast<Opcode>(static_cast<size_t>(for_int) + place);
}

}  // namespace

uint16_t ClassWriter::entry(Tag tag, std::string_view contents) {
  const auto [place, is_new] = entries_.try_emplace(concat(static_cast<char>(tag), contents), pool_.count);
  if (is_new) {
    pool_.bytes += place->first;
    pool_.count += tag == Tag::Long ? 2 : 1;
  }
  return place->second;
}

uint16_t ClassWriter::utf8(std::string_view text) { return entry(Tag::Utf8, u2(text.size()).append(text)); }
uint16_t ClassWriter::named(Tag tag, std::string_view text) { return entry(tag, u2(utf8(text))); }

uint16_t ClassWriter::member(Tag tag, std::string_view owner, std::string_view member_name,
                             std::string_view descriptor) {
  const uint16_t name_and_type = entry(Tag::NameAndType, u2(utf8(member_name)) + u2(utf8(descriptor)));
  return entry(tag, u2(named(Tag::Class, owner)) + u2(name_and_type));
}

void ClassWriter::add_interface(std::string_view interface) {
  interfaces_.bytes += u2(named(Tag::Class, interface));
  ++interfaces_.count;
}

void ClassWriter::add_field(uint16_t access, std::string_view field_name, std::string_view descriptor) {
  fields_.bytes += concat(u2(access), u2(utf8(field_name)), u2(utf8(descriptor)), u2(0));
  ++fields_.count;
}

std::string ClassWriter::finish() {
  const auto counted = [](const Table& table) { return u2(table.count) + table.bytes; };
  const std::string header = concat(u2(AccessFlags::kSuper | AccessFlags::kFinal | AccessFlags::kSynthetic),
                                    u2(named(Tag::Class, name)), u2(named(Tag::Class, "java/lang/Object")));
  return concat(u4(classfile::kMagic), u4(kMajorVersion), counted(pool_), header, counted(interfaces_),
                counted(fields_), counted(methods_), u2(0));
}

MethodWriter::MethodWriter(ClassWriter& owner, uint16_t access, std::string_view name, std::string_view descriptor)
    : owner_(owner),
      header_(concat(u2(access), u2(owner.utf8(name)), u2(owner.utf8(descriptor)))),
      max_locals_(shape_of(descriptor).parameter_slots + (AccessFlags{access}.is_static() ? 0 : 1)) {}

MethodWriter::~MethodWriter() {
  std::string body =
      concat(u2(max_stack_), u2(max_locals_), u4(code_.size()), code_, u2(0), u2(frames_.count == 0 ? 0 : 1));
  if (frames_.count != 0) body += attribute(owner_.utf8("StackMapTable"), u2(frames_.count) + frames_.bytes);
  owner_.methods_.bytes += concat(header_, u2(1), attribute(owner_.utf8("Code"), body));
  ++owner_.methods_.count;
}

void MethodWriter::change_depth(int slots) {
  depth_ += slots;
  max_stack_ = std::max(max_stack_, depth_);
}

void MethodWriter::emit(Opcode opcode) {
  code_ += static_cast<char>(opcode);
  if (info(opcode).effect != "?") change_depth(slots_in(info(opcode).pushed()) - slots_in(info(opcode).popped()));
}

void MethodWriter::emit_with_index(Opcode opcode, uint16_t index, int stack_change) {
  emit(opcode);
  code_ += u2(index);
  change_depth(stack_change);
}

void MethodWriter::emit(Opcode opcode, std::string_view class_name) {
  emit_with_index(opcode, owner_.named(Tag::Class, class_name));
}

void MethodWriter::load(BasicType type, int slot) {
  emit(typed(Opcode::iload, type));
  code_ += static_cast<char>(slot);
}

void MethodWriter::store(BasicType type, int slot) {
  emit(typed(Opcode::istore, type));
  code_ += static_cast<char>(slot);
  max_locals_ = std::max(max_locals_, slot + slot_count(type));
}

void MethodWriter::push_int(int16_t value) { emit_with_index(Opcode::sipush, value); }

void MethodWriter::push_long(int64_t value) {
  emit_with_index(Opcode::ldc2_w, owner_.entry(Tag::Long, u4(value >> 32) + u4(value)), 2);
}

void MethodWriter::push_string(std::string_view text) {
  emit_with_index(Opcode::ldc_w, owner_.named(Tag::String, text), 1);
}

void MethodWriter::push_class(std::string_view class_name) {
  emit_with_index(Opcode::ldc_w, owner_.named(Tag::Class, class_name), 1);
}

void MethodWriter::access(Opcode opcode, std::string_view owner, std::string_view name, std::string_view descriptor) {
  const int slots = slot_count(basic_type_of(descriptor.front()));
  emit_with_index(opcode, owner_.member(Tag::Fieldref, owner, name, descriptor),
                  (opcode == Opcode::getfield ? slots : -slots) - 1);
}

void MethodWriter::invoke(Opcode opcode, std::string_view owner, std::string_view name, std::string_view descriptor,
                          bool in_interface) {
  const MethodShape shape = shape_of(descriptor);
  const int arguments = shape.parameter_slots + (opcode == Opcode::invokestatic ? 0 : 1);
  const uint16_t index =
      owner_.member(in_interface ? Tag::InterfaceMethodref : Tag::Methodref, owner, name, descriptor);
  emit_with_index(opcode, index, slot_count(shape.result) - arguments);
  if (opcode == Opcode::invokeinterface) code_ += u2(arguments << 8);
}

void MethodWriter::return_value(BasicType type) { emit(typed(Opcode::ireturn, type)); }

void MethodWriter::jump(Opcode opcode, Label& label) {
  label.push_back(code_.size());
  emit_with_index(opcode, 0);
}

void MethodWriter::bind(const Label& label) {
  for (const size_t jump : label) code_.replace(jump + 1, 2, u2(code_.size() - jump));
  frames_.bytes += kSameFrameExtended + u2(code_.size() - last_frame_ - 1);
  ++frames_.count;
  last_frame_ = static_cast<int>(code_.size());
  depth_ = 0;
}

}  // namespace kiln::jdk
