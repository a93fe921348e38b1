#include "jdk-stubs/launch/thread_dump.h"

#include <ranges>
#include <vector>

#include "base/text.h"
#include "jdk-stubs/management/deadlocks.h"
#include "jdk-stubs/support/threads.h"
#include "model/class.h"
#include "model/loader.h"
#include "runtime/execution/java_frames.h"
#include "runtime/memory/heap.h"
#include "runtime/threads/safepoint.h"
#include "runtime/threads/thread_list.h"

namespace kiln::jdk {
namespace {

struct ActivityText {
  const char* status;    // ends the thread's first line
  const char* state;     // of java.lang.Thread.State
  const char* relation;  // to the awaited object
};

// In the order of ThreadActivity.
constexpr ActivityText kActivities[] = {
    {"runnable", "RUNNABLE", ""},
    {"waiting on condition", "TIMED_WAITING (sleeping)", ""},
    {"waiting for monitor entry", "BLOCKED (on object monitor)", "waiting to lock"},
    {"in Object.wait()", "WAITING (on object monitor)", "waiting on"},
    {"in Object.wait()", "TIMED_WAITING (on object monitor)", "waiting on"},
    {"waiting on condition", "WAITING (parking)", "parking to wait for "},
    {"waiting on condition", "TIMED_WAITING (parking)", "parking to wait for "},
    {"ended", "TERMINATED", ""},
};

const ActivityText& activity_of(const Thread& thread) { return kActivities[static_cast<int>(thread.activity)]; }

std::string quoted_name(Thread& thread) { return concat('"', describe_thread(*thread.java_thread).name, '"'); }

std::string describe_lock(std::string_view relation, const Object& lock) {
  return concat("\t- ", relation, format(" <0x%016lx> (a ", address_of(&lock)), lock.klass().java_name(), ")\n");
}

std::string describe_place(const Method& method, Bci bci) {
  const Module& module = *method.holder->package->module;
  const std::string prefix =
      module.is_named() ? concat(module.name, module.version ? "@" : "", module.version, '/') : "";
  if (method.is_native()) return prefix + "Native Method";
  const Symbol file = method.holder->file->source_file;
  if (!file) return prefix + "Unknown Source";
  const int line = method.code().line_at(bci);
  return concat(prefix, file, line < 0 ? "" : concat(':', line));
}

std::string describe_stack(Thread& thread) {
  std::string text;
  const Object* awaited = awaited_by(thread).lock;
  walk_java_frames(thread, [&](const JavaFrame& frame) {
    const Method& method = *frame.method;
    const bool is_top = text.empty();
    text +=
        concat("\tat ", method.holder->java_name(), '.', method.name, '(', describe_place(method, frame.bci), ")\n");
    if (is_top && awaited != nullptr) text += describe_lock(activity_of(thread).relation, *awaited);
    std::vector<const Object*> locks;
    frame.for_each_lock([&](const Object& lock) { locks.push_back(&lock); });
    for (const Object* lock : std::views::reverse(locks)) text += describe_lock("locked", *lock);
    return true;
  });
  return text;
}

std::string describe(Thread& thread) {
  const ThreadFacts facts = describe_thread(*thread.java_thread);
  return concat('\n', quoted_name(thread), " #", facts.id, facts.is_daemon ? " daemon" : "", " prio=", facts.priority,
                format(" tid=0x%016lx ", address_of(&thread)), activity_of(thread).status,
                "\n   java.lang.Thread.State: ", activity_of(thread).state, '\n', describe_stack(thread));
}

std::string describe_deadlock(const std::vector<Thread*>& cycle) {
  std::string text = "\nFound one Java-level deadlock:\n=============================\n";
  for (size_t index = 0; index != cycle.size(); ++index) {
    Thread& thread = *cycle[index];
    const Object& lock = *awaited_by(thread).lock;
    const char* need = thread.awaited_lock == &lock ? "waiting to lock monitor" : "waiting for ownable synchronizer";
    text +=
        concat(quoted_name(thread), ":\n  ", need, format(" 0x%016lx (a ", address_of(&lock)), lock.klass().java_name(),
               "),\n  which is held by ", quoted_name(*cycle[(index + 1) % cycle.size()]), "\n\n");
  }
  text += "Java stack information for the threads listed above:\n===================================================\n";
  for (Thread* thread : cycle) text += concat(quoted_name(*thread), ":\n", describe_stack(*thread));
  return text;
}

}  // namespace

std::string dump_threads() {
  std::string text = "Full thread dump Kiln:\n";
  ThreadList::settle_deferred();
  with_world_stopped([&] {
    ThreadList::for_each([&](Thread& thread) {
      if (thread.java_thread != nullptr) text += describe(thread);
    });
    const std::vector<std::vector<Thread*>> deadlocks = find_deadlocks(true);
    for (const std::vector<Thread*>& cycle : deadlocks) text += describe_deadlock(cycle);
    if (!deadlocks.empty())
      text += concat("\nFound ", deadlocks.size(), deadlocks.size() == 1 ? " deadlock.\n" : " deadlocks.\n");
  });
  const HeapUsage heap = heap_usage();
  return concat(text, "\nHeap\n total ", heap.committed / kKB, "K, used ", heap.used / kKB, "K, limit ",
                heap.limit / kKB, "K\n");
}

}  // namespace kiln::jdk
