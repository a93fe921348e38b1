// How the rest of the VM shows its references to the collector. Objects never move, so a root is only read.
#pragma once

#include <span>

#include "base/function_ref.h"
#include "model/object.h"

namespace kiln::gc {

class RootVisitor {
 public:
  virtual ~RootVisitor() = default;
  virtual void visit(Object* object) = 0;  // may be null
  // Words of a C++ frame: any of them may point at an object, or into one.
  virtual void visit_ambiguous(std::span<const uintptr_t> words) = 0;
};

using IsLive = FunctionRef<bool(const Object*)>;

// Both kinds register before the first collection, and are called with the world stopped.
void add_root_source(const char* name, void (*visit_roots)(RootVisitor&));
// A weak table keeps nothing alive: after marking, it drops the entries whose objects are dead.
void add_weak_table(const char* name, void (*drop_dead)(IsLive));

// True while a young collection calls them. Then whatever has lived through an earlier collection is live, and need not
// be shown: a table that can be large should look only at its new entries, as these collections are frequent.
bool is_young_collection();

// For the collectors.
void set_young_collection(bool is_young);
void for_each_root_source(FunctionRef<void(const char* name, void (*visit_roots)(RootVisitor&))> action);
void visit_roots(RootVisitor& visitor);
void prune_weak_tables(IsLive is_live);

}  // namespace kiln::gc
