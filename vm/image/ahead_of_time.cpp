#include "image/ahead_of_time.h"

#include <vector>

#include "base/flags.h"
#include "interpreter/quickening.h"
#include "runtime/code/compile_queue.h"
#include "runtime/code/tiering.h"
#include "runtime/loading/class_loading.h"

namespace kiln::image {

namespace {

// Calls plus loop iterations. Code that runs only once or twice is cheaper to interpret than to page in.
constexpr int64_t kEventsWorthCompiling = 4;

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
}

}  // namespace kiln::image
