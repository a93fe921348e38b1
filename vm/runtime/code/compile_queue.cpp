#include "runtime/code/compile_queue.h"

#include <condition_variable>

#include "base/flags.h"
#include "base/service_thread.h"
#include "runtime/code/tiering.h"
#include "runtime/code/waiting_list.h"
#include "runtime/loading/class_loading.h"
#include "runtime/threads/safepoint.h"
#include "runtime/threads/solitude.h"

namespace kiln {

namespace {

using Task = WaitingList::Task;

// All but the last three are guarded by the code mutex.
struct Queue {
  WaitingList waiting;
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

std::optional<Task> take_task() {
  std::optional<Task> task;
  // A collection that finds no compilation under way may unload classes, so none may begin during one.
  between_safepoints([&] {
    const CodeGuard guard(code_mutex());
    if (is_in_background()) {
      queue.waiting.reorder(
          uptime(), [&](const Method& method) { return event_count(guard, method); },
          [&](Method& method) { request_was_dropped(guard, method); });
    }
    task = queue.waiting.take_first();
    if (!task) return;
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

void compile_in_background() {
  for (;;) {
    compile_all();
    offer_solitude();
    std::unique_lock lock(code_mutex());
    queue.not_empty.wait(lock, [] { return !queue.waiting.is_empty(); });
  }
}

}  // namespace

void use_compiler(std::unique_ptr<Compiler> compiler) { the_compiler = compiler.release(); }

void enqueue(const CodeGuard& guard, const CompileRequest& request, std::string reason) {
  queue.waiting.add({request, std::move(reason)}, event_count(guard, *request.method), uptime());
  if (!is_in_background()) return;
  // If the system refuses the thread, the next request tries again.
  if (!queue.has_thread) queue.has_thread = !start_service_thread("Kiln compiler", compile_in_background);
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
    queue.waiting.for_each_method([&](const Method& method) { visitor.visit(method.holder->mirror); });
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
