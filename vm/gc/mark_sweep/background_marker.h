// The thread that marks while the program runs. It is no Java thread and has no safepoints: it owns the Marker through
// a lock, and gives that up within microseconds when a pause asks.
#pragma once

#include <pthread.h>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <optional>

#include "gc/mark_sweep/marker.h"

namespace kiln::gc {

class BackgroundMarker {
 public:
  explicit BackgroundMarker(Marker& marker) : marker_(marker) {}
  ~BackgroundMarker();

  // Has the thread stand down at once, and leave its core to threads that must reach a safepoint. suspend() follows.
  void interrupt() { is_suspended_ = true; }
  // Between these two, the caller owns the marker.
  void suspend();
  void resume();
  // Has the thread drain whatever work the marker has. This is apart from resume(), as it may cost the caller its core.
  // The thread starts on first need; if the system refuses it, the pauses do all the marking.
  void wake();

  bool is_idle() const { return is_idle_.load(std::memory_order_relaxed); }

 private:
  void start();
  void run();

  Marker& marker_;
  std::optional<pthread_t> thread_;
  std::once_flag started_;
  std::mutex mutex_;
  std::condition_variable resumed_;
  std::atomic<bool> is_suspended_ = false;
  std::atomic<bool> is_idle_ = true;
  bool is_ending_ = false;
};

}  // namespace kiln::gc
