// The heap as the rest of the VM sees it, whichever collector runs.
#pragma once

#include <cstddef>
#include <vector>

#include "base/function_ref.h"
#include "model/object.h"

namespace kiln {

class Thread;

namespace gc {
class Collector;
}

// Chooses the collector and sizes the heap, from the flags. Called once, before any thread is attached.
void create_heap();
gc::Collector& collector();

// A thread joins before it first allocates and leaves when it ends. No collection is under way during either.
void join_heap(Thread& thread);
void leave_heap(Thread& thread);

// System.gc(). The caller's C++ frames must hold no object that is not also reachable otherwise.
void collect_on_request(Thread& thread);

struct HeapUsage {
  size_t used, committed, limit;
};
HeapUsage heap_usage();

// For the start-up image, with the world stopped: collects, wipes what is free, and returns the page-aligned ranges of
// the heap and its tables that must be saved, in rising order. create_heap() goes on with them once they are mapped.
std::vector<AddressRange> seal_heap();

// Stops the world and shows each object that Java code can reach. For diagnostics: it is slow.
void for_each_object(FunctionRef<void(Object&)> visit);

// References that the collector has cleared, linked through their `discovered` field, for the library's handler thread.
Object* take_pending_references();
bool has_pending_references();
void await_pending_references(Thread& thread);

}  // namespace kiln
