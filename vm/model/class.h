// A class, interface, array class or primitive type while the program runs. It lives in its loader's arena,
// unless it is a hidden class that can be unloaded alone.
// vm/runtime/loading fills it in; generated code and the collector read it.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <span>
#include <string>

#include "classfile/basic_type.h"
#include "classfile/class_file.h"
#include "model/member_index.h"
#include "model/object.h"

namespace kiln {

struct Loader;
struct Method;
struct Package;
struct ClassDetails;

// States only advance, in this order. Initializing ends in either Failed or Initialized (JVMS 5.5).
enum class ClassState : uint8_t { Loaded, Linked, Initializing, Failed, Initialized };

// How the collector finds the references in an instance.
enum class InstanceKind : uint8_t {
  Plain,   // at reference_offsets
  Mirror,  // a java.lang.Class: also the static fields of the class that it stands for
  SoftReference,
  WeakReference,
  FinalReference,
  PhantomReference,
  ReferenceArray,
  PrimitiveArray,
};

// The quickest way to test whether some class is a subtype of this one.
enum class SubtypeTest : uint8_t {
  Display,    // its display holds this class at this class's depth
  Interface,  // its interface table holds this interface
  Search,     // very deep classes, and arrays of those or of interfaces: is_subtype_of()
};

struct Field {
  // Static fields lie in metadata, below 2 GB, so their offset from null is their address.
  uintptr_t static_address() const { return offset; }

  Class* holder = nullptr;
  const classfile::FieldInfo* info = nullptr;  // null for a field that the VM injected
  Symbol name, descriptor;
  uint32_t offset = 0;
  AccessFlags access;
  BasicType type = BasicType::Void;
  bool is_stable = false;         // once it is not zero it never changes, and neither do the elements of its array
  bool is_trusted_final = false;  // final, and not even reflection changes it
};

// One bucket of an interface table, an open hash table that serves both type tests and calls. The search for interface
// I starts at bucket (I.interface_hash & interface_mask) and goes up; it never wraps, and ends at an empty bucket.
struct InterfaceEntry {
  Class* interface = nullptr;
  Method** methods = nullptr;  // the selected methods, by the table_index of the interface's own
};

struct Class {
  static constexpr int kDisplaySize = 8;
  static constexpr char kHiddenSuffixMark = '+';  // a hidden class is named "p/C+0x...", and prints as "p.C/0x..."

  bool is_array() const { return component != nullptr; }
  bool is_primitive() const { return type != BasicType::Reference; }
  bool is_interface() const { return access.is_interface(); }
  bool is_initialized() const { return state.load(std::memory_order_acquire) == ClassState::Initialized; }
  const classfile::ConstantPool& pool() const { return file->pool; }

  bool is_subtype_of(const Class& other) const;
  const InterfaceEntry* find_interface(const Class& interface) const;
  Method* declared_method(Symbol method_name, Symbol descriptor) const;
  Field* declared_field(Symbol field_name, Symbol descriptor) const;
  const Class& element() const;   // the innermost component of an array class; any other class itself
  std::string java_name() const;  // what Class.getName() returns

  // The virtual methods, by table_index, follow the class in memory.
  Method** vtable() { return reinterpret_cast<Method**>(this + 1); }

  // What the resolved pool entry stands for, or null: a Class, a Field, a Method, or the Object of a constant.
  // A dynamic constant of primitive type is held boxed.
  template <typename T>
  T* resolved(PoolIndex index) const {
    return static_cast<T*>(resolved_entries[static_cast<size_t>(index)].load(std::memory_order_acquire));
  }

  // For allocation and marking.
  uint32_t instance_size = 0;  // a multiple of 8; 0 for an array class
  InstanceKind instance_kind = InstanceKind::Plain;
  uint8_t element_shift = 0;  // log2 of the size of an array's element
  bool has_finalizer = false;
  bool is_unloadable = false;                   // then each instance keeps the mirror alive
  std::span<const uint32_t> reference_offsets;  // inherited ones too; not the referent of a java.lang.ref.Reference
  Object* mirror = nullptr;                     // the java.lang.Class
  std::span<Compressed> static_references;      // for the write barrier, these are fields of the mirror

  // For type tests and calls. The display lists the supertypes whose test is Display, each at its own depth, this class
  // too. The supertypes of an array class follow its component's: String[] has Object, Object[] and String[].
  std::array<Class*, kDisplaySize> display{};
  InterfaceEntry* interface_table = nullptr;  // all superinterfaces, and an interface itself; filled from Loaded on
  uint32_t interface_mask = 0;                // mask and hash count bytes: both are multiples of sizeof(InterfaceEntry)
  uint32_t interface_hash = 0;
  uint32_t vtable_length = 0;
  uint16_t depth = 0;
  SubtypeTest subtype_test = SubtypeTest::Display;
  std::atomic<ClassState> state = ClassState::Loaded;
  Class* component = nullptr;
  std::atomic<Class*> array_class = nullptr;  // once it has been made
  std::atomic<void*>* resolved_entries = nullptr;

  Symbol name;  // "java/lang/String", "[I", "int"
  AccessFlags access;
  AccessFlags modifiers;  // as the source declared them, which for a nested class is not `access`; set with the mirror
  BasicType type = BasicType::Reference;
  bool is_hidden = false;
  const classfile::ClassFile* file = nullptr;  // null for arrays and primitive types
  Loader* loader = nullptr;                    // the defining loader; never null
  Arena* arena = nullptr;                      // for all metadata that should live exactly as long as this class
  Package* package = nullptr;  // never null: an array class has its element's, a primitive type java/lang
  Class* super = nullptr;      // Object for an interface or array class
  std::span<Class*> interfaces;
  std::span<Field> fields;    // in the order of the file, then injected ones
  std::span<Method> methods;  // in the order of the file
  MemberIndex field_index, method_index;
  ClassDetails* details = nullptr;  // what only loading, linking and initialisation need

  // A hint for the compiler. Of an interface, among the linked classes that are not abstract: null if none implements
  // it, and the interface itself if several do.
  std::atomic<Class*> sole_implementor = nullptr;
};

inline bool is_instance(const Object* object, const Class& type) {
  return object != nullptr && object->klass().is_subtype_of(type);
}

inline size_t size_of(const Object& object) {
  const Class& klass = object.klass();
  if (klass.instance_size != 0) return klass.instance_size;
  return Array::size_for(static_cast<const Array&>(object).length, size_t{1} << klass.element_shift);
}

}  // namespace kiln
