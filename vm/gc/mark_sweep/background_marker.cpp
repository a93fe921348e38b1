#include "gc/mark_sweep/background_marker.h"

#include "base/spin_lock.h"

namespace kiln::gc {
namespace {

constexpr size_t kWorkBetweenChecks = 512;
constexpr int kSpinsBeforeSleep = 1000;

}  // namespace

BackgroundMarker::~BackgroundMarker() {
  if (!thread_) return;
  suspend();
  is_ending_ = true;
  mutex_.unlock();
  resumed_.notify_one();
  pthread_join(*thread_, nullptr);
}

void BackgroundMarker::suspend() {
  interrupt();
  // The thread lets go sooner than a sleeper would wake.
  for (int spin = 0; spin < kSpinsBeforeSleep; ++spin) {
    if (mutex_.try_lock()) return;
    pause_cpu();
  }
  mutex_.lock();
}

void BackgroundMarker::resume() {
  is_idle_ = !marker_.has_work();
  is_suspended_ = false;
  mutex_.unlock();
}

void BackgroundMarker::wake() {
  if (is_idle_) return;
  std::call_once(started_, [&] { start(); });
  resumed_.notify_one();
}

void BackgroundMarker::start() {
  const auto body = [](void* self) -> void* {
    pthread_setname_np(pthread_self(), "Kiln marker");
    const sched_param priority{};
    pthread_setschedparam(pthread_self(), SCHED_BATCH, &priority);  // a fair share, but it preempts no one on waking
    static_cast<BackgroundMarker*>(self)->run();
    return nullptr;
  };
  if (pthread_t thread{}; pthread_create(&thread, nullptr, body, this) == 0) thread_ = thread;
}

void BackgroundMarker::run() {
  std::unique_lock lock(mutex_);
  while (true) {
    resumed_.wait(lock, [&] { return is_ending_ || (!is_suspended_ && !is_idle_); });
    if (is_ending_) return;
    if (marker_.drain(kWorkBetweenChecks)) is_idle_ = true;
  }
}

}  // namespace kiln::gc
