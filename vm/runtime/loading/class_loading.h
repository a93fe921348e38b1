// Finding and defining classes (JVMS 5.3). A class is known by its name and a loader. Its life:
//
//   requested    a loader is asked for a name                            class_loading.cpp, boot_source.h
//   defined      stage 1 parses it, stage 2 checks it against its        definition.cpp, supertypes.h,
//                supertypes, and it gets its layout and its vtable       field_layout.h, type_tables.h,
//                dispatch_tables.h
//   linked       stage 3 verifies its bytecode                           initialization.h
//   initialised  its static initialiser runs                             initialization.h
//   used         stage 4 resolves each of its references, when needed    resolution.h, member_lookup.h, access.h
//   unloaded     its loader is unreachable                               unloading.h
//
// Threads load in parallel. No lock of the VM is held while a class is parsed or a loader runs; the finished class is
// published under the lock of namespaces.h, and there the first definition of a name wins.
#pragma once

#include <string>
#include <string_view>

#include "base/function_ref.h"
#include "base/result.h"
#include "model/class.h"
#include "model/loader.h"

namespace kiln {

class Thread;

// Past these limits, a class is refused with a ClassFormatError or a LinkageError.
inline constexpr size_t kMaxClassFileBytes = 64 * kMB;
inline constexpr int kMaxHierarchyDepth = 2048;  // supertypes in one chain

// Creates the bootstrap loader, which reads the JDK's lib/modules and then the folders and jars of -Xbootclasspath/a.
void create_bootstrap_loader(const std::string& java_home, std::string_view appended_path, bool preview_enabled);
// --patch-module: the bootstrap loader looks in these folders and jars first for the classes of `module`.
void patch_module(std::string_view module, std::string_view path);
Loader& bootstrap_loader();
Loader& create_loader(Object& object);  // the caller fills in its description and kind

// Names are internal ("java/lang/String", "[I"). find_class() gives null where the bootstrap loader has no such class,
// and lets another loader's ClassNotFoundException through. require_class() turns both into NoClassDefFoundError.
Result<Class*> find_class(Thread& thread, Loader& loader, Symbol name);
Result<Class*> require_class(Thread& thread, Loader& loader, Symbol name);
// The class that `loader` has defined or initiated under this name, or null. Loads nothing.
Class* find_loaded_class(Loader& loader, Symbol name);
// The class that a field descriptor, or "V", means in class `from`.
Result<Class*> class_of_descriptor(Thread& thread, Class& from, std::string_view descriptor);

Class& primitive_class(BasicType type);
Class& primitive_array_class(BasicType element);
Result<Class*> array_class_of(Thread& thread, Class& component);
// Makes the classes of the two functions above. Object, Cloneable and Serializable must be in library_layout.
Result<void> create_primitive_classes(Thread& thread);

struct ClassDefinition {
  Bytes bytes;
  Symbol expected_name;     // may be absent; a hidden class takes its name from this
  std::string_view source;  // for the log
  Object* protection_domain = nullptr;
  Object* class_data = nullptr;
  bool is_hidden = false;
  bool is_strong = false;          // a hidden class that lives as long as its loader
  bool is_generated = false;       // by the library's reflection, which may break the rules of access and verification
  bool is_from_boot_path = false;  // the bootstrap loader has read it from a file
  Class* nest_host = nullptr;      // whose nest a hidden class joins
};

// The caller must keep the mirror of a hidden class alive while it uses the class.
Result<Class*> define_class(Thread& thread, Loader& loader, const ClassDefinition& definition);

// Every class that exists, array classes and primitive types too. `visit` must not load classes or allocate objects.
void for_each_class(FunctionRef<void(Class&)> visit);
void for_each_unloadable_class(FunctionRef<void(Class&)> visit);

}  // namespace kiln
