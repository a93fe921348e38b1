#include "runtime/execution/mapping_faults.h"

#include <sys/mman.h>

#include <algorithm>
#include <limits>
#include <mutex>

#include "base/spin_lock.h"
#include "runtime/errors.h"
#include "runtime/threads/thread.h"

namespace kiln {
namespace {

struct StandIn {
  void put_back() {
    if (original != MAP_FAILED && page != nullptr)
      mremap(original, kPageSize, kPageSize, MREMAP_MAYMOVE | MREMAP_FIXED, page);
    *this = {};
  }

  void* page = nullptr;
  void* original = nullptr;  // where the file's page waits. Before Linux 5.13 it cannot, and the zeros stay.
};

// A long copy faults page after page, so the oldest stand-in makes room. One instruction touches four pages at most.
constinit std::array<StandIn, 16> stand_ins{};
size_t stand_ins_made = 0;
constinit SpinLock stand_ins_lock;
constinit thread_local bool has_faulted = false;

bool cover_with_zeros(void* page) {
  const std::lock_guard guard(stand_ins_lock);
  if (std::ranges::count(stand_ins, page, &StandIn::page) != 0) return true;  // another thread was first
  StandIn& stand_in = stand_ins[stand_ins_made++ % stand_ins.size()];
  stand_in.put_back();
  stand_in = {page, mremap(page, kPageSize, kPageSize, MREMAP_MAYMOVE | MREMAP_DONTUNMAP, nullptr)};
  return mmap(page, kPageSize, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) == page;
}

}  // namespace

bool survive_mapping_fault(uintptr_t address) {
  Thread* thread = Thread::current();
  const bool is_vm_memory = address < kHeapArea.end;  // such as the start-up image
  if (thread == nullptr || thread->state != Thread::State::Running || is_vm_memory) return false;
  has_faulted = true;
  thread->poll_limit = std::numeric_limits<uintptr_t>::max();
  return cover_with_zeros(pointer_to<void>(align_down(address, kPageSize)));
}

bool has_mapping_fault() { return has_faulted; }

Thrown raise_mapping_fault(Thread& thread) {
  has_faulted = false;
  {
    const std::lock_guard guard(stand_ins_lock);
    std::ranges::for_each(stand_ins, &StandIn::put_back);
  }
  return raise(thread, Error::InternalError, "a fault occurred in an unsafe memory access operation");
}

}  // namespace kiln
