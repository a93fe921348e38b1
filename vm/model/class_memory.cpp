#include "model/class_memory.h"

#include <mutex>

namespace kiln {

namespace {

KILN_SAVED SpinLock lock;
KILN_SAVED std::array<Arena*, static_cast<size_t>(ClassPart::Profile) + 1> shared_arenas{};

}  // namespace

Arena& arena_for(ClassPart part, Arena& own, bool is_unloadable) {
  if (is_unloadable) return own;
  const std::lock_guard guard(lock);
  Arena*& shared = shared_arenas[static_cast<size_t>(part)];
  if (shared == nullptr) shared = permanent_arena().make<Arena>(Arena::Kind::Metadata);
  return *shared;
}

}  // namespace kiln
