#include "diagnostics/compilation_log.h"

#include <array>
#include <atomic>
#include <map>
#include <mutex>
#include <utility>

#include "base/text.h"
#include "c1/events.h"
#include "diagnostics/focus.h"
#include "diagnostics/log_output.h"
#include "model/class.h"

namespace kiln::diagnostics {
namespace {

int number_of(Level level) { return static_cast<int>(level); }

// Milliseconds, id, five attributes (OSR, synchronized, has handlers, blocking, native), level and method.
void print_row(const CompileRequest& request, bool blocking, std::string_view remark) {
  const Method& method = *request.method;
  const std::string attributes = {request.osr_bci ? '%' : ' ', method.access.is_synchronized() ? 's' : ' ',
                                  method.code().handlers.empty() ? ' ' : '!', blocking ? 'b' : ' ', ' '};
  const int64_t now = in_milliseconds(shown(uptime()));
  print_output(concat(format("%ld %4d ", now, request.id), attributes, ' ',
                      flags.TieredCompilation ? concat(number_of(request.level), ' ') : "", "      ", describe(request),
                      "   ", remark));
}

// Decisions wait for the row of their compilation, which the same thread prints when the outcome is known.
thread_local std::string pending_decisions;

void note_decision(const c1::InliningDecided& event) {
  constexpr int kIndent = 30;
  const Method& callee = event.callee;
  const std::string size = callee.info->code == nullptr ? "0" : concat(callee.code().bytecode.size());
  pending_decisions +=
      concat('\n', std::string(kIndent + 2 * event.depth, ' '), "@ ", event.bci, "   ", callee.short_name(), " (", size,
             " bytes)   ", event.is_inlined ? "" : "failed to inline: ", event.reason);
}

void print_outcome(const CompileRequest& request, bool blocking, const std::string& remark) {
  print_row(request, blocking, remark + std::exchange(pending_decisions, {}));
}

void print_compilations() {
  listen_in_focus<CodeInstalled>(
      [](const CodeInstalled& event) { print_outcome(event.request, event.blocking, concat('(', event.reason, ')')); });
  listen_in_focus<CompilationFailed>([](const CompilationFailed& event) {
    print_outcome(event.request, false, concat("COMPILE SKIPPED: ", event.reason));
  });
  listen_in_focus<CodeDiscarded>(
      [](const CodeDiscarded& event) { print_row(event.request, false, concat("made not entrant: ", event.reason)); });
}

void print_request(const CompilationRequested& event) {
  const CompileRequest& request = event.request;
  print_output(concat(format("%f: ", in_seconds(shown(uptime()))), "[compile level=", number_of(request.level), " [",
                      request.method->holder->java_name(), '.', request.method->name, request.method->descriptor, "] @",
                      request.osr_bci.value_or(-1), ' ', event.reason, ']'));
}

struct LevelTotals {
  std::atomic<int64_t> methods, bytecodes, code_bytes, nanoseconds;
};

std::array<LevelTotals, static_cast<int>(Level::Optimized) + 1> totals_by_level;

void add_to_totals(const CodeInstalled& event) {
  LevelTotals& totals = totals_by_level[number_of(event.request.level)];
  ++totals.methods;
  totals.bytecodes += std::ssize(event.request.method->code().bytecode);
  totals.code_bytes += std::ssize(event.machine_code);
  totals.nanoseconds += event.compile_time.count();
}

std::mutex pass_times_mutex;
std::map<std::string_view, Duration> pass_times;

void add_to_passes(const c1::PassFinished& event) {
  const std::scoped_lock lock(pass_times_mutex);
  pass_times[event.name] += event.duration;
}

void print_compiler_times() {
  print_output("Accumulated compiler times (bytecodes are those of the compiled methods, without what was inlined)");
  for (const Level level : {Level::Quick, Level::Profiled, Level::Optimized}) {
    const LevelTotals& totals = totals_by_level[number_of(level)];
    const double seconds = in_seconds(Duration(totals.nanoseconds));
    const double speed = seconds > 0 ? static_cast<double>(totals.bytecodes) / seconds : 0;
    print_output(format("  Tier%d {speed: %.0f bytes/s; %.3f s, %ld bytes, %ld methods; code size: %ld bytes}",
                        number_of(level), speed, seconds, totals.bytecodes.load(), totals.methods.load(),
                        totals.code_bytes.load()));
  }
  print_output(format("  Total compilation time: %.3f s", in_seconds(total_compile_time())));
  const std::scoped_lock lock(pass_times_mutex);
  for (const auto& [name, time] : pass_times) {
    print_output(format("    %-28s %7.3f s", std::string(name).c_str(), in_seconds(time)));
  }
}

void print_code_cache() {
  const CodeCacheUsage usage = code_cache_usage();
  const size_t size = usage.bounds.size();
  print_output(
      format("CodeCache: size=%zuKb used=%zuKb max_used=%zuKb free=%zuKb\n"
             " bounds [0x%016lx, 0x%016lx]\n"
             " total_blobs=%zu nmethods=%zu adapters=0\n"
             " compilation: %s\n"
             " full_count=%zu, evicted=%zu",
             size / kKB, usage.used / kKB, usage.most_used / kKB, (size - usage.used) / kKB, usage.bounds.begin,
             usage.bounds.end, usage.methods, usage.methods,
             flags.UseCompiler ? "enabled" : "disabled (interpreter mode)", usage.times_full, usage.evictions));
}

}  // namespace

void start_compilation_logs() {
  if (flags.PrintCompilation || flags.PrintInlining) print_compilations();
  if (flags.PrintInlining) listen_in_focus<c1::InliningDecided>(note_decision);
  if (flags.PrintTieredEvents) listen_in_focus<CompilationRequested>(print_request);
  if (flags.CITime) {
    listen_in_focus<CodeInstalled>(add_to_totals);
    listen_in_focus<c1::PassFinished>(add_to_passes);
  }
  if (flags.TraceDeoptimization) {
    listen_in_focus<FrameDeoptimized>([](const FrameDeoptimized& event) { print_output(describe(event)); });
  }
}

void finish_compilation_logs() {
  if (flags.CITime) print_compiler_times();
  if (flags.PrintCodeCache) print_code_cache();
}

std::string describe(const CompileRequest& request) {
  return concat(request.method->short_name(), request.osr_bci ? concat(" @ ", *request.osr_bci) : "", " (",
                request.method->code().bytecode.size(), " bytes)");
}

std::string identify(const CompileRequest& request) {
  return concat('#', request.id, " level ", number_of(request.level), ' ', describe(request));
}

std::string describe(const FrameDeoptimized& event) {
  const bool trapped = event.trap != TrapReason::None;
  std::string text = concat("Deoptimizing ", identify(event.request), ": ");
  text += trapped ? concat(name_of(event.trap), ", ", meaning_of(event.trap)) : std::string(event.reason);
  for (const FrameDeoptimized::Rebuilt& frame : event.frames) {
    const int line = frame.method->code().line_at(frame.bci);
    text += concat("\n  rebuilt ", frame.method->short_name(), " @ ", frame.bci,
                   line < 0 ? "" : concat(" (line ", line, ')'), " locals=", frame.locals, " stack=", frame.stack,
                   " locks=", frame.locks);
  }
  if (event.objects_rebuilt != 0) text += concat("\n  rebuilt objects=", event.objects_rebuilt);
  return text;
}

}  // namespace kiln::diagnostics
