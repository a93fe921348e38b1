#include "gc/mark_sweep/prefault.h"

#include <pthread.h>
#include <sys/mman.h>

#include <condition_variable>
#include <mutex>
#include <tuple>
#include <utility>

#include "base/service_thread.h"

namespace kiln::gc {
namespace {

struct Requests {
  std::mutex mutex;
  std::condition_variable arrived;
  AddressRange wanted;
  std::once_flag started;
};
Requests& requests = *new Requests;

// Populating changes no byte, so it is safe even if the program gets there first. Older kernels refuse it, harmlessly.
void serve() {
  // It must not take the core from the background marker, which a pause would then have to wait for.
  const sched_param priority{};
  pthread_setschedparam(pthread_self(), SCHED_IDLE, &priority);
  for (;;) {
    std::unique_lock lock(requests.mutex);
    requests.arrived.wait(lock, [] { return requests.wanted.size() != 0; });
    const AddressRange range = std::exchange(requests.wanted, {});
    lock.unlock();
    madvise(pointer_to<void>(range.begin), range.size(), MADV_POPULATE_WRITE);
  }
}

}  // namespace

void prefault(AddressRange range) {
  std::call_once(requests.started, [] { std::ignore = start_service_thread("Kiln prefault", serve); });
  const std::lock_guard guard(requests.mutex);
  requests.wanted = range;
  requests.arrived.notify_one();
}

}  // namespace kiln::gc
