// The story of each class. Its steps go by name, as most of them happen before there is a class.
#include <mutex>
#include <unordered_set>

#include "base/text.h"
#include "classfile/descriptor.h"
#include "classfile/events.h"
#include "classfile/printer.h"
#include "diagnostics/explorer/listeners.h"
#include "diagnostics/explorer/recording.h"
#include "diagnostics/explorer/sources.h"
#include "diagnostics/focus.h"
#include "runtime/library.h"
#include "runtime/loading/events.h"

namespace kiln::explorer {
namespace {

// `actor` is a loader or a stage.
void record_step(const std::string& name, std::string_view kind, std::string_view actor = "",
                 std::string_view note = "") {
  record(List::ClassSteps,
         Json::object({{"time", uptime()}, {"name", name}, {"kind", kind}, {"actor", actor}, {"note", note}}));
}

void record_answer(const ClassRequestAnswered& event) {
  const Loader* definer = event.klass == nullptr ? nullptr : event.klass->loader;
  const std::string_view kind = definer == nullptr ? "refused" : definer == &event.loader ? "found" : "delegated";
  record_step(dotted(event.name.view()), kind, event.loader.description.view(),
              definer == nullptr ? "" : definer->description.view());
}

std::string stage_text(Stage stage) { return concat("stage ", static_cast<int>(stage), " (", name_of(stage), ')'); }

void record_failure(const StageFailed& event) {
  record_step(event.class_name ? dotted(event.class_name.view()) : "(unnamed)", "failed", stage_text(event.stage),
              concat(event.error.klass().java_name(), ": ", library->message_of(event.error).value_or("")));
}

// Steps that only the user's classes get.
void record_own_steps() {
  listen<StagePassed>([](const StagePassed& event) {
    if (!is_own(event.klass)) return;
    record_step(event.klass.java_name(), event.was_trusted ? "trusted" : "passed", stage_text(event.stage));
  });
  listen<ReferenceResolved>([](const ReferenceResolved& event) {
    if (!is_own(event.from)) return;
    record_step(event.from.java_name(), "resolved", stage_text(Stage::References),
                concat(event.target.java_name(), event.member ? "." : "", event.member));
  });
  listen<InitializationEnded>([](const InitializationEnded& event) {
    if (is_own(event.klass)) record_step(event.klass.java_name(), event.succeeded ? "initialized" : "uninitialized");
  });
}

class Definitions {
 public:
  explicit Definitions(std::string_view source_path) : sources_(source_path) {}

  void record_class(const ClassLoaded& event) {
    const Class& klass = event.klass;
    record(List::Classes, Json::object({{"time", uptime()},
                                        {"name", klass.java_name()},
                                        {"loader", klass.loader->description},
                                        {"parent", klass.loader->parent_description},
                                        {"origin", event.source},
                                        {"bytes", event.file_size},
                                        {"isOwn", is_own(klass)}}));
    if (!is_own(klass)) return;
    sample_heap();  // so that a run without collections has a chart too
    sources_.record_for(klass, event.source);
    const std::lock_guard guard(mutex_);
    own_files_.insert(klass.file);
  }

  void record_unloading(const ClassUnloaded& event) {
    record_step(event.klass.java_name(), "unloaded");
    const std::lock_guard guard(mutex_);
    own_files_.erase(event.klass.file);
  }

  void record_frame(const classfile::VerifierStep& step) {
    if (const std::lock_guard guard(mutex_); !own_files_.contains(&step.file)) return;
    if (pass_over_if_full(List::Verifications)) return;
    record(List::Verifications, Json::object({{"name", dotted(step.file.name().view())},
                                              {"method", concat(step.method.name, step.method.descriptor)},
                                              {"bci", step.instruction.bci()},
                                              {"text", classfile::to_text(step.file.pool, step.instruction)},
                                              {"locals", to_text(step.frame.locals)},
                                              {"stack", to_text(step.frame.stack)}}));
  }

 private:
  Sources sources_;
  std::mutex mutex_;
  std::unordered_set<const classfile::ClassFile*> own_files_;
};

}  // namespace

bool is_own(const Class& klass) {
  return diagnostics::is_narrowed() ? diagnostics::in_focus(klass) : diagnostics::is_application(klass);
}

bool is_own(const Method& method) { return is_own(*method.holder) && diagnostics::in_focus(method); }

void record_classes(std::string_view source_path) {
  auto* definitions = new Definitions(source_path);
  listen<ClassLoaded>(std::bind_front(&Definitions::record_class, definitions));
  listen<ClassUnloaded>(std::bind_front(&Definitions::record_unloading, definitions));
  listen<classfile::VerifierStep>(std::bind_front(&Definitions::record_frame, definitions));
  listen<ClassRequested>([](const ClassRequested& event) {
    record_step(dotted(event.name.view()), "asked", event.loader.description.view());
  });
  listen<LoaderConsulted>([](const LoaderConsulted& event) {
    record_step(std::string(event.binary_name), "consulted", event.loader.description.view());
  });
  listen<ClassRequestAnswered>(record_answer);
  listen<StageFailed>(record_failure);
  record_own_steps();
}

}  // namespace kiln::explorer
