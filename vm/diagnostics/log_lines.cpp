#include "diagnostics/log_lines.h"

#include "base/text.h"
#include "classfile/descriptor.h"
#include "classfile/events.h"
#include "classfile/printer.h"
#include "diagnostics/compilation_log.h"
#include "diagnostics/focus.h"
#include "gc/events.h"
#include "runtime/library.h"
#include "runtime/loading/events.h"

namespace kiln::diagnostics {
namespace {

// Loading.

std::string class_loaded(const ClassLoaded& event) {
  return concat(event.klass.java_name(), " source: ", event.source);
}

std::string class_loaded_by(const ClassLoaded& event) {
  return concat(event.klass.java_name(), " loader: ", event.klass.loader->description, " bytes: ", event.file_size);
}

std::string class_unloaded(const ClassUnloaded& event) {
  return concat("unloading class ", event.klass.java_name(), format(" 0x%016lx", address_of(&event.klass)));
}

std::string class_requested(const ClassRequested& event) {
  return concat(event.loader.description, " is asked for ", dotted(event.name.view()));
}

std::string request_answered(const ClassRequestAnswered& event) {
  if (event.klass == nullptr) return concat(event.loader.description, " does not have ", dotted(event.name.view()));
  const Loader& definer = *event.klass->loader;
  if (&definer == &event.loader) return concat(definer.description, " has defined ", dotted(event.name.view()));
  return concat(event.loader.description, " has got ", dotted(event.name.view()), " from ", definer.description);
}

std::string initialization_started(const InitializationStarted& event) {
  return concat("Initializing '", event.klass.name, event.has_initializer ? "'" : "' (no method)");
}

std::string initialization_ended(const InitializationEnded& event) {
  return concat(event.succeeded ? "Initialized '" : "Failed to initialize '", event.klass.name, "'");
}

std::string reference_resolved(const ReferenceResolved& event) {
  return concat(event.from.java_name(), ' ', event.target.java_name(), event.member ? "." : "", event.member, " #",
                static_cast<int>(event.entry));
}

// Verification.

std::string stage_text(Stage stage) { return concat("stage ", static_cast<int>(stage), " (", name_of(stage), ')'); }

template <bool kTrusted>
std::string stage_passed(const StagePassed& event) {
  if (event.was_trusted != kTrusted) return "";
  return concat(event.klass.java_name(), kTrusted ? " is trusted in " : " passed ", stage_text(event.stage));
}

std::string stage_failed(const StageFailed& event) {
  const std::string place = event.entry == PoolIndex::None ? "" : concat(" at #", static_cast<int>(event.entry));
  return concat(event.class_name ? dotted(event.class_name.view()) : "a class", " failed ", stage_text(event.stage),
                place, ": ", event.error.klass().java_name(), ": ", library->message_of(event.error).value_or(""));
}

std::string verifier_step(const classfile::VerifierStep& event) {
  if (!in_focus(event.file.name(), event.method.name)) return "";
  const Bci bci = event.instruction.bci();
  const std::string heading =
      concat("Verifying ", dotted(event.file.name().view()), '.', event.method.name, event.method.descriptor, '\n');
  return concat(bci == 0 ? heading : "", format("%5d  %-44s", bci, to_text(event.file.pool, event.instruction).c_str()),
                " locals ", to_text(event.frame.locals), " stack ", to_text(event.frame.stack));
}

// Collection.

std::string time_text(Duration time) { return format("%.3fms", 1000 * in_seconds(shown(time))); }

std::string collector_chosen(const gc::CollectorChosen& event) { return concat("Using ", event.name); }

std::string heap_limit(const gc::CollectorChosen& event) {
  return concat("Heap Max Capacity: ", event.heap_limit / kMB, 'M');
}

std::string pause_ended(const gc::PauseEnded& event) {
  return concat("GC(", event.id, ") Pause ", event.kind, event.cause.empty() ? " " : concat(" (", event.cause, ") "),
                event.used_before / kMB, "M->", event.used_after / kMB, "M(", event.committed / kMB, "M) ",
                time_text(event.duration));
}

std::string heap_after_pause(const gc::PauseEnded& event) {
  return concat("GC(", event.id, ") Heap: ", event.used_before / kKB, "K->", event.used_after / kKB, "K(",
                event.committed / kKB, "K)");
}

std::string concurrent_phase(const gc::ConcurrentPhase& event) {
  return concat("GC(", event.id, ") Concurrent ", event.name, event.duration ? " " + time_text(*event.duration) : "");
}

// Compiled code.

std::string compilation_requested(const CompilationRequested& event) {
  return concat(describe(event.request), " is wanted at level ", static_cast<int>(event.request.level), ": ",
                event.reason);
}

std::string loop_entered(const OsrEntered& event) { return concat("entering ", identify(event.request)); }

std::string frame_deoptimized(const FrameDeoptimized& event) { return describe(event); }

std::string code_installed(const CodeInstalled& event) {
  return concat("installed ", identify(event.request), ": ", event.machine_code.size(), " bytes at ",
                format("%p", event.machine_code.data()), " after ", time_text(event.compile_time));
}

template <bool kEvicted>
std::string code_discarded(const CodeDiscarded& event) {
  if ((event.cause == CodeDiscarded::Cause::Evicted) != kEvicted) return "";
  return concat(kEvicted ? "evicted " : "discarded ", identify(event.request), ": ", event.reason);
}

std::string cache_full(const CompilationFailed& event) {
  if (event.cause != CompilationFailed::Cause::CacheFull) return "";
  return concat("no room for ", identify(event.request), ": ", event.reason);
}

// The method may be gone by now, so there is no telling whether it was in focus.
std::string code_freed(const CodeFreed& event) {
  return is_narrowed() ? "" : concat("freed #", event.id, ": ", event.bytes, " bytes");
}

template <typename Event>
Event event_of(std::string (*)(const Event&));

// A description that is empty writes no line.
template <auto kDescribe>
void from(const Topic& topic, const std::vector<LogOutput*>& outputs) {
  using Event = decltype(event_of(kDescribe));
  listen_in_focus<Event>([&topic, outputs](const Event& event) {
    const std::string text = kDescribe(event);
    if (text.empty()) return;
    for (const LogOutput* output : outputs) output->write(topic, text);
  });
}

using enum LogLevel;

// clang-format off
constexpr LogLine kLogLines[] = {
    {{"class,load", Info}, from<class_loaded>, "a class is defined, and from where"},
    {{"class,load", Debug}, from<class_loaded_by>, "its defining loader"},
    {{"class,unload", Info}, from<class_unloaded>, "a class is unloaded"},
    {{"class,loader", Info}, from<class_requested>, "the VM asks a loader for a class"},
    {{"class,loader", Info}, from<request_answered>, "the loader defines it, delegates or refuses"},
    {{"class,init", Info}, from<initialization_started>, "initialisation starts"},
    {{"class,init", Debug}, from<initialization_ended>, "it ends"},
    {{"class,resolve", Debug}, from<reference_resolved>, "a symbolic reference passes stage 4"},
    {{"verification", Info}, from<stage_passed<false>>, "a class passes one of stages 1 to 3"},
    {{"verification", Info}, from<stage_failed>, "a stage fails, and why"},
    {{"verification", Debug}, from<stage_passed<true>>, "a stage's checks are left out for a trusted class"},
    {{"verification", Debug}, from<verifier_step>, "the types in the frame before each instruction"},
    {{"gc", Info}, from<collector_chosen>, "the collector's name"},
    {{"gc", Info}, from<pause_ended>, "a pause, with its cause and effect"},
    {{"gc", Info}, from<concurrent_phase>, "a concurrent phase starts or ends"},
    {{"gc,init", Info}, from<heap_limit>, "the heap's limit"},
    {{"gc,heap", Info}, from<heap_after_pause>, "a pause's effect, in KB"},
    {{"jit,compilation", Debug}, from<compilation_requested>, "a counter reaches its threshold"},
    {{"jit,osr", Info}, from<loop_entered>, "a running loop moves into compiled code"},
    {{"deoptimization", Info}, from<frame_deoptimized>, "a compiled frame goes back to the interpreter, and why"},
    {{"codecache", Info}, from<code_discarded<true>>, "code is evicted"},
    {{"codecache", Info}, from<cache_full>, "new code finds no room"},
    {{"codecache", Debug}, from<code_installed>, "code is installed"},
    {{"codecache", Debug}, from<code_discarded<false>>, "code is discarded for another reason"},
    {{"codecache", Debug}, from<code_freed>, "its space is free again"},
};
// clang-format on

}  // namespace

std::span<const LogLine> all_log_lines() { return kLogLines; }

}  // namespace kiln::diagnostics
