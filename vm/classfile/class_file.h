// A parsed class file (JVMS 4): plain data in the arena of the loader that defines it. It never changes; what the VM
// learns while it runs is kept in vm/model.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <span>

#include "base/symbol.h"

namespace kiln {

using Bci = int32_t;  // bytecode index: the offset of an instruction in its method
using Bytes = std::span<const uint8_t>;

enum class PoolIndex : uint16_t { None = 0 };

struct AccessFlags {
  enum Bit : uint16_t {
    kPublic = 0x0001,
    kPrivate = 0x0002,
    kProtected = 0x0004,
    kStatic = 0x0008,
    kFinal = 0x0010,
    kSuper = 0x0020,
    kSynchronized = 0x0020,
    kVolatile = 0x0040,
    kBridge = 0x0040,
    kTransient = 0x0080,
    kVarargs = 0x0080,
    kNative = 0x0100,
    kInterface = 0x0200,
    kAbstract = 0x0400,
    kStrict = 0x0800,
    kSynthetic = 0x1000,
    kAnnotation = 0x2000,
    kEnum = 0x4000,
    kModule = 0x8000,
  };

  bool has(Bit bit) const { return (bits & bit) != 0; }
  bool is_public() const { return has(kPublic); }
  bool is_private() const { return has(kPrivate); }
  bool is_protected() const { return has(kProtected); }
  bool is_static() const { return has(kStatic); }
  bool is_final() const { return has(kFinal); }
  bool is_synchronized() const { return has(kSynchronized); }
  bool is_volatile() const { return has(kVolatile); }
  bool is_native() const { return has(kNative); }
  bool is_interface() const { return has(kInterface); }
  bool is_abstract() const { return has(kAbstract); }

  uint16_t bits = 0;
};

namespace classfile {

enum class Tag : uint8_t {
  Unusable = 0,  // index 0, and the index after a long or double
  Utf8 = 1,
  Integer = 3,
  Float = 4,
  Long = 5,
  Double = 6,
  Class = 7,
  String = 8,
  Fieldref = 9,
  Methodref = 10,
  InterfaceMethodref = 11,
  NameAndType = 12,
  MethodHandle = 15,
  MethodType = 16,
  Dynamic = 17,
  InvokeDynamic = 18,
  Module = 19,
  Package = 20,
};

// What a method handle does with its member (JVMS 5.4.3.5).
enum class HandleKind : uint8_t {
  GetField = 1,
  GetStatic,
  PutField,
  PutStatic,
  InvokeVirtual,
  InvokeStatic,
  InvokeSpecial,
  NewInvokeSpecial,
  InvokeInterface,
};

struct NameAndType {
  Symbol name;
  Symbol descriptor;
};

// Each entry is a tag and one word. The word is a symbol's id, a number, or the entry's two 16-bit items, with the
// first in the high half. A long or double has its high word at its own index and its low word at the next.
// Accessors trust that the index has the right tag.
struct ConstantPool {
  size_t size() const { return tags.size(); }
  Tag tag(PoolIndex index) const { return at(index) < size() ? tags[at(index)] : Tag::Unusable; }

  Symbol utf8(PoolIndex index) const { return Symbol::from_id(words[at(index)]); }
  // The text of a Class, String or MethodType entry.
  Symbol text(PoolIndex index) const { return utf8(second(index)); }
  // The bits of an Integer or Float entry; and of a Long or Double entry.
  uint32_t bits32(PoolIndex index) const { return words[at(index)]; }
  uint64_t bits64(PoolIndex index) const { return uint64_t{words[at(index)]} << 32 | words[at(index) + 1]; }

  // Of a Fieldref, Methodref or InterfaceMethodref. member() also reads Dynamic and InvokeDynamic entries.
  PoolIndex member_class(PoolIndex index) const { return first(index); }
  NameAndType member(PoolIndex index) const { return name_and_type(second(index)); }
  NameAndType name_and_type(PoolIndex index) const { return {utf8(first(index)), utf8(second(index))}; }

  HandleKind handle_kind(PoolIndex index) const { return static_cast<HandleKind>(first(index)); }
  PoolIndex handle_member(PoolIndex index) const { return second(index); }
  uint16_t bootstrap_index(PoolIndex index) const { return static_cast<uint16_t>(first(index)); }

  PoolIndex first(PoolIndex index) const { return static_cast<PoolIndex>(words[at(index)] >> 16); }
  PoolIndex second(PoolIndex index) const { return static_cast<PoolIndex>(words[at(index)] & 0xffff); }
  static size_t at(PoolIndex index) { return static_cast<size_t>(index); }

  std::span<const Tag> tags;
  std::span<const uint32_t> words;
};

// Attributes that only reflection reads. Annotations stay as bytes, which the library parses; absent ones are empty.
struct Reflected {
  struct Parameter {
    Symbol name;
    AccessFlags access;
  };

  Symbol signature;
  Bytes annotations;
  Bytes type_annotations;
  Bytes parameter_annotations;
  Bytes annotation_default;
  std::span<const PoolIndex> exceptions;
  std::optional<std::span<const Parameter>> parameters;
};

struct Handler {
  bool covers(Bci bci) const { return start <= bci && bci < end; }

  uint16_t start, end, target;
  PoolIndex catch_type;  // None catches everything
};

struct LineNumber {
  uint16_t start, line;
};

struct LocalVariable {
  uint16_t start, length, slot;
  Symbol name, descriptor;
};

struct Code {
  int line_at(Bci bci) const;  // -1 if unknown

  uint16_t max_stack = 0;
  uint16_t max_locals = 0;
  Bytes bytecode;
  std::span<const Handler> handlers;
  std::span<const LineNumber> lines;
  std::span<const LocalVariable> local_variables;
  Bytes stack_map_table;
};

struct FieldInfo {
  AccessFlags access;
  PoolIndex constant_value = PoolIndex::None;
  Symbol name, descriptor;
  const Reflected* reflected = nullptr;  // null if there is nothing to tell
};

struct MethodInfo {
  AccessFlags access;
  Symbol name, descriptor;
  const Code* code = nullptr;  // null if abstract or native
  const Reflected* reflected = nullptr;
};

struct InnerClass {
  PoolIndex inner, outer;
  Symbol simple_name;
  AccessFlags access;
};

struct BootstrapMethod {
  PoolIndex handle;
  std::span<const PoolIndex> arguments;
};

struct RecordComponent {
  Symbol name, descriptor;
  const Reflected* reflected = nullptr;
};

struct ClassFile {
  Symbol name() const { return pool.text(this_class); }

  uint16_t major_version = 0;
  uint16_t minor_version = 0;
  AccessFlags access;
  ConstantPool pool;
  PoolIndex this_class = PoolIndex::None;
  PoolIndex super_class = PoolIndex::None;
  std::span<const PoolIndex> interfaces;
  std::span<const FieldInfo> fields;
  std::span<const MethodInfo> methods;

  Symbol source_file;
  std::span<const InnerClass> inner_classes;
  PoolIndex enclosing_class = PoolIndex::None;
  PoolIndex enclosing_method = PoolIndex::None;  // a NameAndType
  std::span<const BootstrapMethod> bootstrap_methods;
  PoolIndex nest_host = PoolIndex::None;
  std::span<const PoolIndex> nest_members;
  std::optional<std::span<const PoolIndex>> permitted_subclasses;
  std::optional<std::span<const RecordComponent>> record_components;
  const Reflected* reflected = nullptr;
};

}  // namespace classfile
}  // namespace kiln
