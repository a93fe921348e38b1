#include "model/class_memory.h"

#include <mutex>

namespace kiln {

namespace {

KILN_SAVED SpinLock lock;
KILN_SAVED Arena* shared = nullptr;

}  // namespace

Arena& arena_for_busy_parts(Arena& own, bool is_unloadable) {
  if (is_unloadable) return own;
  const std::lock_guard guard(lock);
  if (shared == nullptr) shared = permanent_arena().make<Arena>(Arena::Kind::Metadata);
  return *shared;
}

}  // namespace kiln
