// What happened when: to compiled code, and to the heap.
#include "base/events.h"
#include "classfile/printer.h"
#include "diagnostics/explorer/listeners.h"
#include "diagnostics/explorer/recording.h"
#include "gc/events.h"
#include "runtime/code/events.h"
#include "runtime/memory/heap.h"

namespace kiln::explorer {
namespace {

void record_code_cache() {
  record(List::CodeCache, Json::object({{"time", uptime()}, {"used", code_cache_usage().used}}));
}

// Code that failed has no size.
void record_compilation(const CompileRequest& request, std::string_view reason, Json bytes, Duration duration) {
  record(List::Compilations, Json::object({{"time", uptime()},
                                           {"id", request.id},
                                           {"name", request.method->short_name()},
                                           {"level", static_cast<int>(request.level)},
                                           {"osr", request.osr_bci},
                                           {"isOwn", is_own(*request.method)},
                                           {"reason", reason},
                                           {"bytes", std::move(bytes)},
                                           {"duration", duration}}));
}

void record_code_event(std::string_view kind, const CompileRequest& request, std::string_view reason) {
  record(List::CodeEvents, Json::object({{"time", uptime()},
                                         {"kind", kind},
                                         {"id", request.id},
                                         {"name", request.method->short_name()},
                                         {"isOwn", is_own(*request.method)},
                                         {"reason", reason}}));
}

Json rebuilt_frame(const FrameDeoptimized::Rebuilt& frame) {
  const Method& method = *frame.method;
  const classfile::Instruction instruction(method.code().bytecode, frame.bci);
  return Json::object({{"method", method.signature()},
                       {"source", source_name(*method.holder)},
                       {"line", method.code().line_at(frame.bci)},
                       {"bci", frame.bci},
                       {"instruction", classfile::to_text(method.holder->pool(), instruction)},
                       {"locals", frame.locals},
                       {"stack", frame.stack},
                       {"locks", frame.locks}});
}

void record_deoptimization(const FrameDeoptimized& event) {
  if (pass_over_if_full(List::Deoptimizations)) return;
  record(List::Deoptimizations, Json::object({{"time", uptime()},
                                              {"id", event.request.id},
                                              {"name", event.request.method->short_name()},
                                              {"isOwn", is_own(*event.request.method)},
                                              {"trap", event.trap == TrapReason::None ? Json() : name_of(event.trap)},
                                              {"reason", event.reason},
                                              {"frames", Json::array(event.frames, rebuilt_frame)},
                                              {"objects", event.objects_rebuilt}}));
}

void record_collection(uint64_t id, bool is_pause, std::string_view kind, std::string_view cause, Duration duration) {
  record(List::Collections, Json::object({{"time", uptime() - duration},
                                          {"id", id},
                                          {"isPause", is_pause},
                                          {"kind", kind},
                                          {"cause", cause},
                                          {"duration", duration}}));
}

void record_heap(Duration time, size_t used, size_t committed) {
  record(List::Heap, Json::object({{"time", time}, {"used", used}, {"committed", committed}}));
}

void record_pause(const gc::PauseEnded& event) {
  record_collection(event.id, true, event.kind, event.cause, event.duration);
  record_heap(uptime() - event.duration, event.used_before, event.committed);
  record_heap(uptime(), event.used_after, event.committed);
}

}  // namespace

void sample_heap() {
  const HeapUsage heap = heap_usage();
  record_heap(uptime(), heap.used, heap.committed);
}

void record_timeline() {
  listen<CodeInstalled>([](const CodeInstalled& event) {
    record_compilation(event.request, event.reason, event.machine_code.size(), event.compile_time);
    record_code_cache();
  });
  listen<CompilationFailed>([](const auto& event) { record_compilation(event.request, event.reason, {}, {}); });
  listen<CodeDiscarded>([](const CodeDiscarded& event) {
    record_code_event(event.cause == CodeDiscarded::Cause::Evicted ? "evicted" : "discarded", event.request,
                      event.reason);
  });
  listen<CodeFreed>([](const CodeFreed& /*event*/) { record_code_cache(); });
  listen<OsrEntered>([](const OsrEntered& event) { record_code_event("osr", event.request, ""); });
  listen<FrameDeoptimized>(record_deoptimization);

  listen<gc::CollectorChosen>([](const gc::CollectorChosen& event) {
    record(List::Collectors, Json::object({{"name", event.name}, {"limit", event.heap_limit}}));
  });
  listen<gc::PauseEnded>(record_pause);
  listen<gc::ConcurrentPhase>([](const gc::ConcurrentPhase& event) {
    if (event.duration) record_collection(event.id, false, event.name, "", *event.duration);
  });
}

}  // namespace kiln::explorer
