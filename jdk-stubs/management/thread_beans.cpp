// The thread bean: counts, CPU time, snapshots and deadlocks. The library names a thread by Thread.getId().
#include <algorithm>
#include <ctime>

#include "jdk-stubs/management/deadlocks.h"
#include "jdk-stubs/support/backtrace.h"
#include "jdk-stubs/support/builtin.h"
#include "jdk-stubs/support/references.h"
#include "jdk-stubs/support/threads.h"
#include "jdk-stubs/support/values.h"
#include "runtime/execution/java_frames.h"
#include "runtime/memory/heap.h"
#include "runtime/threads/safepoint.h"
#include "runtime/threads/thread_list.h"

namespace kiln::jdk {
namespace {

constinit KnownClass kThreadInfo("java/lang/management/ThreadInfo");
constinit KnownConstructor kNewThreadInfo(kThreadInfo,
                                          "(Ljava/lang/Thread;ILjava/lang/Object;Ljava/lang/Thread;JJJJ"
                                          "[Ljava/lang/StackTraceElement;[Ljava/lang/Object;[I[Ljava/lang/Object;)V");

constexpr int64_t kUnknown = -1;
constexpr int64_t kCurrentThread = 0;

void for_each_java_thread(FunctionRef<void(Thread&)> visit) {
  ThreadList::for_each([&](Thread& thread) {
    if (thread.java_thread != nullptr && thread.activity != ThreadActivity::Ended) visit(thread);
  });
}

// Calls `visit` with each live thread whose id is in `ids`, once for each place where it stands there.
void for_each_listed(Array& ids, FunctionRef<void(Thread&, size_t index)> visit) {
  std::unordered_multimap<int64_t, size_t> places;
  for (const int64_t id : ids.elements<int64_t>()) places.emplace(id, places.size());
  for_each_java_thread([&](Thread& thread) {
    const auto [first, last] = places.equal_range(describe_thread(*thread.java_thread).id);
    std::for_each(first, last, [&](const auto& place) { visit(thread, place.second); });
  });
}

template <bool kDaemonsOnly>
int32_t live_count() {
  int32_t count = 0;
  for_each_java_thread([&](Thread& thread) { count += thread.is_daemon || !kDaemonsOnly ? 1 : 0; });
  return count;
}

int64_t started_count() { return static_cast<int64_t>(ThreadList::counts().started); }
int32_t peak_count() { return static_cast<int32_t>(ThreadList::counts().peak); }

// The low two bits of a thread's CPU clock choose what Linux counts.
enum class CpuTime : clockid_t { User = 1, Total = 2 };

int64_t cpu_nanoseconds(Thread& thread, CpuTime counted) {
  clockid_t clock = 0;
  timespec time{};
  if (pthread_getcpuclockid(thread.os_thread, &clock) != 0) return kUnknown;
  if (clock_gettime((clock & ~3) | static_cast<clockid_t>(counted), &time) != 0) return kUnknown;
  return time.tv_sec * 1'000'000'000 + time.tv_nsec;
}

template <CpuTime kCounted>
int64_t cpu_time(Thread& current, int64_t id) {
  if (id == kCurrentThread) return cpu_nanoseconds(current, kCounted);
  int64_t time = kUnknown;
  for_each_java_thread([&](Thread& thread) {
    if (describe_thread(*thread.java_thread).id == id) time = cpu_nanoseconds(thread, kCounted);
  });
  return time;
}

template <CpuTime kCounted>
void cpu_times(Array& ids, Array& times) {
  for_each_listed(
      ids, [&](Thread& thread, size_t index) { times.elements<int64_t>()[index] = cpu_nanoseconds(thread, kCounted); });
}

// The system always counts. This only says whether the library may report it.
std::atomic<bool> reports_cpu_time = true;
bool is_cpu_time_enabled() { return reports_cpu_time; }
void enable_cpu_time(bool enabled) { reports_cpu_time = enabled; }

struct SnapshotOptions {
  int32_t max_depth = 0;  // negative for all frames
  bool with_monitors = false;
  bool with_synchronizers = false;
};

// What a ThreadInfo tells. It is noted with the world stopped, when nothing can be allocated.
struct Snapshot {
  size_t index = 0;  // in the result
  Object* java_thread = nullptr;
  int32_t status = 0;
  Awaited awaited;
  uint64_t times_blocked = 0;
  uint64_t times_waited = 0;
  std::vector<TracedFrame> frames;
  std::vector<Object*> monitors;
  std::vector<int32_t> monitor_depths;
  std::vector<Object*> synchronizers;
};

// The objects and classes that the snapshot mentions stay alive as locals of `observer`.
Snapshot take_snapshot(Thread& observer, Thread& thread, size_t index, const SnapshotOptions& options) {
  Snapshot snapshot{index,
                    thread.java_thread,
                    describe_thread(*thread.java_thread).status,
                    awaited_by(thread),
                    thread.times_blocked,
                    thread.times_waited};
  for (Object* object : {snapshot.java_thread, snapshot.awaited.lock, snapshot.awaited.owner})
    new_local(observer, object);
  walk_java_frames(thread, [&](const JavaFrame& frame) {
    if (std::cmp_equal(snapshot.frames.size(), options.max_depth)) return false;
    frame.for_each_lock([&](Object& lock) {
      if (!options.with_monitors || &lock == thread.awaited_lock) return;
      new_local(observer, &lock);
      snapshot.monitors.push_back(&lock);
      snapshot.monitor_depths.push_back(static_cast<int32_t>(snapshot.frames.size()));
    });
    new_local(observer, frame.method->holder->mirror);
    snapshot.frames.push_back({frame.method, frame.bci});
    return true;
  });
  return snapshot;
}

// No thread lists the synchronizers that it owns, so the heap is searched for them.
void find_synchronizers(Thread& observer, std::vector<Snapshot>& snapshots) {
  for_each_object([&](Object& object) {
    const Object* owner = synchronizer_owner(&object);
    if (owner == nullptr) return;
    for (Snapshot& snapshot : snapshots) {
      if (snapshot.java_thread != owner) continue;
      new_local(observer, &object);
      snapshot.synchronizers.push_back(&object);
    }
  });
}

Result<Object*> new_thread_info(Thread& thread, const Snapshot& snapshot) {
  Array* trace = KILN_TRY(new_stack_trace(thread, snapshot.frames));
  Array* monitors = KILN_TRY(new_object_array(thread, *library_layout.object_class, snapshot.monitors));
  Array* depths = KILN_TRY(new_primitive_array(thread, BasicType::Int, snapshot.monitor_depths.size()));
  std::ranges::copy(snapshot.monitor_depths, depths->elements<int32_t>().begin());
  Array* synchronizers = KILN_TRY(new_object_array(thread, *library_layout.object_class, snapshot.synchronizers));
  return kNewThreadInfo(thread, snapshot.java_thread, snapshot.status, snapshot.awaited.lock, snapshot.awaited.owner,
                        snapshot.times_blocked, kUnknown, snapshot.times_waited, kUnknown, trace, monitors, depths,
                        synchronizers);
}

// Describes the threads in `ids`, or all if that is null. The place of a thread that is not alive stays null.
Result<Array*> describe_threads(Thread& thread, Array* ids, Array* infos, const SnapshotOptions& options) {
  const LocalFrame locals(thread);
  std::vector<Snapshot> snapshots;
  with_world_stopped([&] {
    const auto take = [&](Thread& target, size_t index) {
      snapshots.push_back(take_snapshot(thread, target, index, options));
    };
    if (ids != nullptr) {
      for_each_listed(*ids, take);
    } else {
      for_each_java_thread([&](Thread& target) { take(target, snapshots.size()); });
    }
    if (options.with_synchronizers) find_synchronizers(thread, snapshots);
  });
  if (infos == nullptr)
    infos = KILN_TRY(kThreadInfo.new_array(thread, ids != nullptr ? ids->length : snapshots.size()));
  for (const Snapshot& snapshot : snapshots) {
    gc::store_element(*infos, snapshot.index, KILN_TRY(new_thread_info(thread, snapshot)));
  }
  return infos;
}

Result<Array*> fill_infos(Thread& thread, Array& ids, int32_t max_depth, Array& infos) {
  return describe_threads(thread, &ids, &infos, {max_depth});
}

Result<Array*> dump(Thread& thread, Array* ids, bool with_monitors, bool with_synchronizers, int32_t max_depth) {
  return describe_threads(thread, ids, nullptr, {max_depth, with_monitors, with_synchronizers});
}

template <bool kWithSynchronizers>
Result<Array*> deadlocked_threads(Thread& thread) {
  const LocalFrame locals(thread);
  std::vector<Object*> found;
  with_world_stopped([&] {
    for (const std::vector<Thread*>& cycle : find_deadlocks(kWithSynchronizers)) {
      for (const Thread* member : cycle) found.push_back(object_of(new_local(thread, member->java_thread)));
    }
  });
  if (found.empty()) return nullptr;
  return new_object_array(thread, kThreadClass.loaded(), found);
}

constexpr Builtin kCountBuiltins[] = {
    builtin<live_count<false>>("getLiveThreadCount"),       builtin<live_count<true>>("getDaemonThreadCount"),
    builtin<started_count>("getTotalThreadCount"),          builtin<peak_count>("getPeakThreadCount"),
    builtin<is_cpu_time_enabled>("isThreadCpuTimeEnabled"),
};
const BuiltinTable kCountTable("sun/management/VMManagementImpl", kCountBuiltins);

constexpr Builtin kBuiltins[] = {
    builtin<enable_cpu_time>("setThreadCpuTimeEnabled0"),
    builtin<cpu_time<CpuTime::Total>>("getThreadTotalCpuTime0"),
    builtin<cpu_times<CpuTime::Total>>("getThreadTotalCpuTime1"),
    builtin<cpu_time<CpuTime::User>>("getThreadUserCpuTime0"),
    builtin<cpu_times<CpuTime::User>>("getThreadUserCpuTime1"),
    builtin<ThreadList::reset_peak>("resetPeakThreadCount0"),
    builtin<fill_infos>("getThreadInfo1"),
    builtin<dump>("dumpThreads0"),
    builtin<deadlocked_threads<false>>("findMonitorDeadlockedThreads0"),
    builtin<deadlocked_threads<true>>("findDeadlockedThreads0"),
};
const BuiltinTable kTable("sun/management/ThreadImpl", kBuiltins);

}  // namespace
}  // namespace kiln::jdk
