#include "jdk-stubs/support/saved_handles.h"

#include <cstring>
#include <mutex>
#include <vector>

#include "base/address_space.h"
#include "base/arena.h"

extern "C" char end[];  // of the executable's globals: end(3)

namespace kiln::jdk {
namespace {

struct Resolved {
  void* place;
  size_t size;
  uint64_t value = 0;
};

constinit std::mutex resolved_mutex;
auto& resolved = *new std::vector<Resolved>;
KILN_SAVED std::span<Resolved> saved;

}  // namespace

void note_resolved_handle(void* place, size_t size) {
  if (address_of(place) >= address_of(end)) return;
  const std::lock_guard guard(resolved_mutex);
  resolved.push_back({place, size});
}

void save_handles() {
  const std::lock_guard guard(resolved_mutex);
  for (Resolved& handle : resolved) std::memcpy(&handle.value, handle.place, handle.size);
  saved = permanent_arena().copy(resolved);
}

void restore_handles() {
  for (const Resolved& handle : saved) std::memcpy(handle.place, &handle.value, handle.size);
}

}  // namespace kiln::jdk
