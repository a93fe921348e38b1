#pragma once

#include <atomic>
#include <memory_resource>
#include <span>
#include <unordered_map>

#include "model/class.h"
#include "runtime/loading/field_layout.h"

namespace kiln {

class Thread;

// What only loading, linking and initialisation need to know about a class.
struct ClassDetails {
  // Every superinterface once, each after its own superinterfaces. An interface is the last in its own list.
  std::span<Class*> all_interfaces;
  uint16_t hierarchy_depth = 0;         // the longest chain of supertypes, through interfaces too
  uint16_t interface_method_count = 0;  // of an interface: how many of its methods have a table_index
  bool declares_default_methods = false;
  bool is_trusted = false;    // its bytecode is not verified
  bool is_generated = false;  // by the library's reflection: no access to anything is denied to it
  bool is_dormant = false;    // its static fields are as an initialiser left them in the start-up image
  FieldPacker instance_fields;

  std::atomic<Class*> nest_host = nullptr;  // once it has been validated

  Method* initializer = nullptr;
  bool are_constants_set = false;  // a class that the start-up image holds uninitialised may have had them set
  std::atomic<Thread*> initializing_thread = nullptr;
  Object* initialization_failure = nullptr;

  // Outcomes of resolution that resolved_entries cannot hold, by pool index or by the address of a call site: the
  // error, or null for a dynamic constant whose value is null. Made at first need; guarded by the loading lock.
  std::pmr::unordered_map<uintptr_t, Object*>* outcomes = nullptr;
};

}  // namespace kiln
