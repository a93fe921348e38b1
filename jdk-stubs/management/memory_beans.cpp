// The memory, memory-pool and collector beans. The heap is one pool, as no object ever moves to another space.
// A bean is known by its name, so the VM keeps none of them.
#include <algorithm>

#include "base/arena.h"
#include "base/events.h"
#include "gc/events.h"
#include "jdk-stubs/support/builtin.h"
#include "jdk-stubs/support/strings.h"
#include "jdk-stubs/support/values.h"
#include "runtime/code/events.h"
#include "runtime/memory/heap.h"
#include "runtime/threads/thread.h"

namespace kiln::jdk {
namespace {

constinit KnownClass kUsage("java/lang/management/MemoryUsage");
constinit KnownConstructor kNewUsage(kUsage, "(JJJJ)V");

constinit KnownClass kPoolBean("java/lang/management/MemoryPoolMXBean");
constinit KnownClass kPool("sun/management/MemoryPoolImpl");
constinit KnownConstructor kNewPool(kPool, "(Ljava/lang/String;ZJJ)V");
constinit KnownField<Object*> kPoolName(kPool, "name");

constinit KnownClass kManagerBean("java/lang/management/MemoryManagerMXBean");
constinit KnownClass kManager("sun/management/MemoryManagerImpl");
constinit KnownConstructor kNewManager(kManager, "(Ljava/lang/String;)V");
constinit KnownField<Object*> kManagerName(kManager, "name");

constinit KnownClass kCollector("sun/management/GarbageCollectorImpl");
constinit KnownConstructor kNewCollector(kCollector, "(Ljava/lang/String;)V");
constinit KnownClass kExtendedCollector("com/sun/management/internal/GarbageCollectorExtImpl");
constinit KnownConstructor kNewExtendedCollector(kExtendedCollector, "(Ljava/lang/String;)V");

constexpr int64_t kUndefined = -1;

struct Usage {
  int64_t used = 0;
  int64_t committed = 0;
  int64_t limit = kUndefined;
};

Usage usage_of(size_t used, size_t committed, int64_t limit) {
  return {static_cast<int64_t>(used), static_cast<int64_t>(std::max(used, committed)), limit};
}

Usage heap() {
  const HeapUsage usage = heap_usage();
  return usage_of(std::min(usage.used, usage.limit), std::min(usage.committed, usage.limit),
                  static_cast<int64_t>(usage.limit));
}

Usage metadata() { return usage_of(metadata_in_use(), 0, kUndefined); }
Usage code() { return usage_of(code_cache_usage().used, 0, kUndefined); }

struct Pool {
  void note(size_t used) { peak = std::max(peak.load(), static_cast<int64_t>(used)); }

  std::string_view name;
  Usage (*usage)();
  std::atomic<int64_t> peak = 0;  // of the samples taken so far; the heap is sampled before each collection
};

constinit Pool pools[] = {{"Heap", heap}, {"Metaspace", metadata}, {"CodeCache", code}};
constinit Pool& heap_pool = pools[0];

struct Manager {
  std::string_view name;
  Pool& pool;
  std::atomic<int64_t> collections = 0;
  std::atomic<int64_t> paused_nanoseconds = 0;
};

constinit Manager managers[] = {{"Young Collector", heap_pool},
                                {"Full Collector", heap_pool},
                                {"Metaspace Manager", pools[1]},
                                {"CodeCacheManager", pools[2]}};
std::atomic<size_t> used_after_collection = 0;

void count_pause(const gc::PauseEnded& pause) {
  Manager& manager = managers[pause.kind == "Young" ? 0 : 1];
  if (pause.kind != "Initial Mark") ++manager.collections;  // a concurrent cycle counts when it ends
  manager.paused_nanoseconds += pause.duration.count();
  heap_pool.note(pause.used_before);
  used_after_collection = pause.used_after;
}
const bool kCountsPauses = (listen<gc::PauseEnded>(count_pause), true);

Pool& pool_of(Object& bean) { return *std::ranges::find(pools, to_utf8(*kPoolName.get(bean)), &Pool::name); }

Manager& manager_of(Object& bean) {
  return *std::ranges::find(managers, to_utf8(*kManagerName.get(bean)), &Manager::name);
}

Result<Object*> new_bean(Thread& thread, Pool& pool) {
  return kNewPool(thread, KILN_TRY(new_string(thread, pool.name)), &pool == &heap_pool, kUndefined, kUndefined);
}

Result<Object*> new_bean(Thread& thread, Manager& manager) {
  Object* name = KILN_TRY(new_string(thread, manager.name));
  if (&manager.pool != &heap_pool) return kNewManager(thread, name);
  if (kExtendedCollector.load(thread).ok()) return kNewExtendedCollector(thread, name);
  thread.take_exception();  // the module jdk.management is optional
  return kNewCollector(thread, name);
}

template <typename Row>
Result<Array*> new_beans(Thread& thread, KnownClass& type, std::span<Row> rows) {
  return new_array_from(thread, type, rows, [&](Row& row) { return new_bean(thread, row); });
}

Result<Array*> all_pools(Thread& thread) { return new_beans<Pool>(thread, kPoolBean, pools); }
Result<Array*> all_managers(Thread& thread) { return new_beans<Manager>(thread, kManagerBean, managers); }

Result<Array*> managed_pools(Thread& thread, Object& bean) {
  return new_beans<Pool>(thread, kPoolBean, {&manager_of(bean).pool, 1});
}

Result<Array*> pool_managers(Thread& thread, Object& bean) {
  const auto found = std::ranges::equal_range(managers, &pool_of(bean), {}, [](Manager& row) { return &row.pool; });
  return new_beans<Manager>(thread, kManagerBean, found);
}

Result<Object*> new_usage(Thread& thread, Usage usage) {
  return kNewUsage(thread, int64_t{0}, usage.used, std::max(usage.used, usage.committed), usage.limit);
}

Result<Object*> total_usage(Thread& thread, Object& /*bean*/, bool of_heap) {
  return new_usage(thread, of_heap ? heap() : Usage{metadata().used + code().used});
}

Result<Object*> pool_usage(Thread& thread, Object& bean) { return new_usage(thread, pool_of(bean).usage()); }

Result<Object*> peak_usage(Thread& thread, Object& bean) {
  Pool& pool = pool_of(bean);
  Usage usage = pool.usage();
  pool.note(usage.used);
  usage.used = pool.peak;
  return new_usage(thread, usage);
}

void reset_peak(Object& bean) { pool_of(bean).peak = 0; }

Result<Object*> collection_usage(Thread& thread, Object& bean) {
  if (&pool_of(bean) != &heap_pool) return nullptr;
  Usage usage = heap();
  usage.used = static_cast<int64_t>(used_after_collection.load());
  return new_usage(thread, usage);
}

int64_t collection_count(Object& bean) { return manager_of(bean).collections; }
int64_t collection_time(Object& bean) { return manager_of(bean).paused_nanoseconds / 1'000'000; }

constexpr Builtin kMemoryBuiltins[] = {builtin<all_pools>("getMemoryPools0"),
                                       builtin<all_managers>("getMemoryManagers0"),
                                       builtin<total_usage>("getMemoryUsage0")};
const BuiltinTable kMemoryTable("sun/management/MemoryImpl", kMemoryBuiltins);

constexpr Builtin kPoolBuiltins[] = {
    builtin<pool_usage>("getUsage0"), builtin<peak_usage>("getPeakUsage0"), builtin<reset_peak>("resetPeakUsage0"),
    builtin<collection_usage>("getCollectionUsage0"), builtin<pool_managers>("getMemoryManagers0")};
const BuiltinTable kPoolTable("sun/management/MemoryPoolImpl", kPoolBuiltins);

constexpr Builtin kManagerBuiltins[] = {builtin<managed_pools>("getMemoryPools0")};
const BuiltinTable kManagerTable("sun/management/MemoryManagerImpl", kManagerBuiltins);

constexpr Builtin kCollectorBuiltins[] = {builtin<collection_count>("getCollectionCount"),
                                          builtin<collection_time>("getCollectionTime")};
const BuiltinTable kCollectorTable("sun/management/GarbageCollectorImpl", kCollectorBuiltins);

}  // namespace
}  // namespace kiln::jdk
