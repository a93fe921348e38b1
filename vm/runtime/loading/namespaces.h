// What each loader knows: the classes that it has defined or initiated, its packages, and its loader constraints.
//
// One lock guards all namespaces; only a search for a class needs none. It is held only to read or change a table,
// never while a thread allocates objects or runs Java code, so the collector can take it too.
#pragma once

#include <memory_resource>
#include <mutex>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "model/class.h"
#include "model/loader.h"
#include "runtime/loading/class_table.h"

namespace kiln {

inline std::mutex loading_lock;

// Metadata that can be freed piece by piece, for tables that outlive some of their entries. Needs the loading lock.
std::pmr::memory_resource& table_memory();
inline std::pmr::polymorphic_allocator<> table_allocator() { return &table_memory(); }

template <typename Key, typename Value>
using Table = std::pmr::unordered_map<Key, Value>;

using ModuleSet = std::pmr::unordered_set<const Module*>;

// Every Module is one of these.
struct ModuleRelations : Module {
  ModuleSet reads{&table_memory()};
  bool reads_all_unnamed = false;
};

// Every Package is one of these.
struct PackageExports : Package {
  ModuleSet exported_to{&table_memory()};
  bool is_exported_to_all = false;
  bool is_exported_to_unnamed = false;
  Symbol source;  // of the first class that the bootstrap loader defined in it
};

// What a name must mean to a loader that has not loaded it yet (constraints.h).
struct Constraint {
  HeldSymbol name;  // its key: the class that brought the name may die first
  Class* required = nullptr;
  std::pmr::unordered_set<Loader*> peers{&table_memory()};  // that must agree, while no class is required yet
};

struct Namespace {
  explicit Namespace(Arena* arena) : classes(*arena), packages(arena), modules(arena) {}

  ClassTable classes;
  Table<Symbol, PackageExports> packages;
  Table<Symbol, ModuleRelations> modules;  // the unnamed one under no symbol
  Table<Symbol, Constraint> constraints{&table_memory()};
  std::atomic<size_t> refused_bytes = 0;  // of the class files that it failed to define
};

// All that exists, in the order of its making.
struct Registry {
  std::pmr::vector<Loader*> loaders{&table_memory()};
  std::pmr::vector<Class*> permanent_classes{&table_memory()};
  std::pmr::vector<Class*> unloadable_classes{&table_memory()};
  // The objects of loaders, modules and unloadable classes that no collection has seen yet.
  std::pmr::vector<Object*> new_objects{&table_memory()};
};

Registry& registry();
void register_class(Class& klass);  // takes the lock

// Makes the registry and the bootstrap loader, which is the first of its loaders.
void create_registry();

}  // namespace kiln
