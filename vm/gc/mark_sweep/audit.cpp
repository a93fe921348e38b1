#include "gc/mark_sweep/audit.h"

#include "base/check.h"
#include "base/text.h"
#include "gc/heap_walk.h"
#include "gc/remembered_set.h"
#include "model/class.h"

namespace kiln::gc {
namespace {

[[noreturn]] void fail(const Sighting& sighting, const char* fault) {
  const Object* holder = sighting.holder;
  const std::string held_by =
      holder == nullptr ? "a root" : format("the %s at %#zx", holder->klass().name.c_str(), address_of(holder));
  fatal(format("heap verification failed: %#zx %s. It is held by %s, reached from %s", address_of(&sighting.object),
               fault, held_by.c_str(), sighting.root_source));
}

}  // namespace

void audit_heap(const Space& space) {
  const auto object_at = [&](uintptr_t address) { return space.object_at(address); };
  walk_heap(object_at, [&](const Sighting& sighting) {
    Object* object = &sighting.object;
    if (!kObjectArea.contains(address_of(object))) fail(sighting, "lies outside the heap");
    if (object_at(address_of(object)) != object) fail(sighting, "is reachable, but was not marked");
    if (object->colour == kYoung) fail(sighting, "is old, but the write barrier takes it for young");
  });
}

}  // namespace kiln::gc
