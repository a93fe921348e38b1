#include "image/ahead_of_time.h"

#include <unordered_set>
#include <vector>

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

}  // namespace

void compile_ahead_of_time(Thread& thread) {
  std::vector<Method*> prepared;
  for_each_class([&](Class& klass) {
    for (Method& method : klass.methods) {
      if (method.quick_code != nullptr) prepared.push_back(&method);
    }
  });

  std::vector<Method*> worthwhile;
  for (Method* method : prepared) {
    const CodeGuard guard(code_mutex());
    if (event_count(guard, *method) >= kEventsWorthCompiling && method->name != "<clinit>" &&
        !method->holder->is_unloadable) {
      worthwhile.push_back(method);
    }
    interpreter::restore_initialization_checks(*method);
    start_counting(*method);
  }
  if (!flags.UseCompiler) return;
  thread.block([&] {
    for (Method* method : worthwhile) compile_now({.method = method, .level = Level::Profiled}, "ahead of time");
  });
  keep_objects_of_code(thread);
}

}  // namespace kiln::image
