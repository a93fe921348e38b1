#include "runtime/code/compile_queue.h"

#include <pthread.h>

#include <algorithm>
#include <condition_variable>

#include "base/flags.h"
#include "runtime/code/tiering.h"
#include "runtime/loading/class_loading.h"
#include "runtime/threads/safepoint.h"

namespace kiln {

namespace {

using std::chrono_literals::operator""ms;

constexpr Duration kStaleAfter = 50ms;

struct Task {
  // Measures the rate of events since the last look.
  void observe(const CodeGuard& guard, Duration now) {
    const int64_t events = event_count(guard, *request.method);
    if (now - observed_at < 1ms) return;
    rate = static_cast<double>(events - observed_events) / static_cast<double>((now - observed_at).count());
    if (events != observed_events) active_at = now;
    observed_events = events;
    observed_at = now;
  }

  // Level 3 is quick to compile and gains most over the interpreter, so it counts as if it were busier.
  double urgency() const { return request.level == Level::Optimized ? rate : 8 * rate; }

  CompileRequest request;
  std::string reason;
  int64_t observed_events;
  Duration observed_at, active_at;
  double rate = 1;  // events per nanosecond; high until measured, since the method has only just run
};

// All but the last three are guarded by the code mutex.
struct Queue {
  std::vector<Task> waiting;
  std::vector<Object*> objects_read;  // by the compilation under way
  bool is_compiling = false;
  bool has_thread = false;
  int last_id = 0;
  Duration total_time{};
  std::condition_variable not_empty;
  BlockingMutex one_at_a_time;
  BlockingMutex turnstile;  // held by a thread that waits to pause the compiler, so that it gets its turn
};
Queue& queue = *new Queue;
Compiler* the_compiler = nullptr;

bool is_in_background() { return flags.BackgroundCompilation && flags.UseInterpreter; }

void drop_stale_and_sort(const CodeGuard& guard) {
  const Duration now = uptime();
  for (Task& task : queue.waiting) task.observe(guard, now);
  std::erase_if(queue.waiting, [&](const Task& task) {
    const bool is_stale = now - task.active_at > kStaleAfter;
    if (is_stale) request_was_dropped(guard, *task.request.method);
    return is_stale;
  });
  if (queue.waiting.empty()) return;
  const auto busiest = std::ranges::max_element(queue.waiting, {}, &Task::urgency);
  std::rotate(queue.waiting.begin(), busiest, busiest + 1);
}

std::optional<Task> take_task() {
  std::optional<Task> task;
  // A collection that finds no compilation under way may unload classes, so none may begin during one.
  between_safepoints([&] {
    const CodeGuard guard(code_mutex());
    if (is_in_background()) drop_stale_and_sort(guard);
    if (queue.waiting.empty()) return;
    task = std::move(queue.waiting.front());
    queue.waiting.erase(queue.waiting.begin());
    task->request.id = ++queue.last_id;
    queue.is_compiling = true;
  });
  return task;
}

void compile_all() {
  for (;;) {
    static_cast<void>(std::lock_guard(queue.turnstile));
    const std::lock_guard turn(queue.one_at_a_time);
    const std::optional<Task> task = take_task();
    if (!task) return;
    compile_now(task->request, task->reason);
  }
}

void* compile_in_background(void* /*unused*/) {
  pthread_setname_np(pthread_self(), "Kiln compiler");
  for (;;) {
    compile_all();
    std::unique_lock lock(code_mutex());
    queue.not_empty.wait(lock, [] { return !queue.waiting.empty(); });
  }
}

}  // namespace

void use_compiler(std::unique_ptr<Compiler> compiler) { the_compiler = compiler.release(); }

void enqueue(const CodeGuard& guard, const CompileRequest& request, std::string reason) {
  const Duration now = uptime();
  queue.waiting.push_back({request, std::move(reason), event_count(guard, *request.method), now, now});
  if (!is_in_background()) return;
  // If the system refuses the thread, the next request tries again.
  pthread_t thread{};
  if (!queue.has_thread) queue.has_thread = pthread_create(&thread, nullptr, compile_in_background, nullptr) == 0;
  queue.not_empty.notify_one();
}

void compile_now(const CompileRequest& request, std::string_view reason) {
  const Duration start = uptime();
  Result<CompiledCode, Declined> result = the_compiler->compile(request);
  const Duration time = uptime() - start;
  if (result.ok()) install(request, result.value(), reason, time);

  const CodeGuard guard(code_mutex());
  if (!result.ok()) compilation_failed(guard, {request, CompilationFailed::Cause::Declined, result.failure().reason});
  queue.total_time += time;
  queue.objects_read.clear();
  queue.is_compiling = false;
}

void serve_queue(Thread& thread) {
  if (!is_in_background()) thread.block([] { compile_all(); });
}

void with_compiler_paused(FunctionRef<void()> action) {
  const std::lock_guard first_in_line(queue.turnstile);
  const std::lock_guard turn(queue.one_at_a_time);
  action();
}

Object* read_for_compiler(const Compressed& slot) {
  // A collection sees the list either before the read, while the slot still keeps the object alive, or after the push.
  const CodeGuard guard(code_mutex());
  return queue.objects_read.emplace_back(expand(slot));
}

void visit_compiler_roots(gc::RootVisitor& visitor) {
  {
    const CodeGuard guard(code_mutex());
    for (const Task& task : queue.waiting) visitor.visit(task.request.method->holder->mirror);
    for (Object* object : queue.objects_read) visitor.visit(object);
    if (!queue.is_compiling || gc::is_young_collection()) return;
  }
  for_each_unloadable_class([&](Class& klass) { visitor.visit(klass.mirror); });
}

Duration total_compile_time() {
  const CodeGuard guard(code_mutex());
  return queue.total_time;
}

}  // namespace kiln
