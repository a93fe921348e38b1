#include "image/ahead_of_time.h"

#include <algorithm>
#include <unordered_set>

#include "base/check.h"
#include "base/flags.h"
#include "interpreter/quickening.h"
#include "model/library_layout.h"
#include "runtime/code/code_cache.h"
#include "runtime/code/compile_queue.h"
#include "runtime/code/tiering.h"
#include "runtime/loading/class_loading.h"
#include "runtime/memory/allocation.h"

namespace kiln::image {

namespace {

// Calls plus loop iterations. Code that runs only once or twice is cheaper to interpret than to page in.
constexpr int64_t kEventsWorthCompiling = 4;

// Code in the image holds its objects for good.
void keep_objects_of_code(Thread& thread) {
  std::unordered_set<Object*> objects;
  {
    const CodeGuard guard(code_mutex());
    code_cache().for_each_method(
        [&](const CompiledMethod& code) { objects.insert(code.objects.begin(), code.objects.end()); });
  }
  // An allocation on the way may collect, so all are roots first.
  static const auto& roots = *new std::unordered_set<Object*>(objects);
  gc::add_root_source("objects of code", [](gc::RootVisitor& visitor) {
    for (Object* object : roots) visitor.visit(object);
  });
  for (Object* object : objects) KILN_CHECK(keep_alive(thread, *library_layout.object_class, object).ok());
}

// A method gets its history at its first call, from an arena that grows upwards.
std::vector<Method*> methods_with_events(int64_t least) {
  std::vector<Method*> found;
  for_each_class([&](Class& klass) {
    for (Method& method : klass.methods) {
      if (method.quick_code != nullptr) found.push_back(&method);
    }
  });
  const CodeGuard guard(code_mutex());
  std::erase_if(found, [&](const Method* method) { return event_count(guard, *method) < least; });
  std::ranges::sort(found, {}, &Method::history);
  return found;
}

// Classes may have become uninitialised since the methods ran.
void start_afresh() {
  const std::vector<Method*> prepared = methods_with_events(0);
  for (Method* method : prepared) interpreter::restore_initialization_checks(*method);
  const CodeGuard guard(code_mutex());
  for (Method* method : prepared) start_counting(*method);
}

// An initialiser runs once, and needs no profile. Most have had their one run.
void compile(Method& method) {
  const bool is_initializer = method.name == "<clinit>";
  if (method.history->code != nullptr || method.holder->is_unloadable) return;
  if (is_initializer && method.holder->is_initialized()) return;
  compile_now({.method = &method, .level = is_initializer ? Level::Quick : Level::Profiled}, "ahead of time");
}

}  // namespace

std::vector<Method*> methods_run_by(FunctionRef<void()> action) {
  start_afresh();
  action();
  std::vector<Method*> methods = methods_with_events(1);
  std::erase_if(methods, [](const Method* method) { return method->holder->is_unloadable; });
  return methods;
}

void compile_ahead_of_time(Thread& thread, std::span<Method* const> at_start) {
  const std::vector<Method*> frequent = methods_with_events(kEventsWorthCompiling);
  start_afresh();
  if (!flags.UseCompiler) return;
  thread.block([&] {
    for (Method* method : at_start) compile(*method);
    for (Method* method : frequent) compile(*method);
  });
  keep_objects_of_code(thread);
}

}  // namespace kiln::image
