#include "runtime/code/dependencies.h"

#include <algorithm>
#include <set>

#include "base/arena.h"
#include "base/text.h"
#include "model/library_layout.h"
#include "runtime/code/code_cache.h"
#include "runtime/execution/frame.h"
#include "runtime/threads/safepoint.h"

namespace kiln {

namespace {

// Pairs of a subject and code that assumes something about it.
using Dependents = std::pmr::set<std::pair<const void*, CompiledMethod*>>;
KILN_SAVED Dependents* all_dependents = nullptr;

Dependents& dependents() {
  if (all_dependents == nullptr) all_dependents = permanent_arena().make<Dependents>(code_cache().memory());
  return *all_dependents;
}

std::string describe_failure(const Assumption& broken) {
  if (broken.kind == Assumption::Kind::CallSiteTarget) return "a call site has a new target";
  return concat(static_cast<const Method*>(broken.subject)->short_name(), " is now overridden");
}

void for_each_broken(std::span<const void* const> subjects,
                     FunctionRef<void(CompiledMethod&, const Assumption&)> visit) {
  for (const void* subject : subjects) {
    for (auto entry = dependents().lower_bound({subject, nullptr});
         entry != dependents().end() && entry->first == subject; ++entry) {
      CompiledMethod& code = *entry->second;
      for (const Assumption& assumption : code.assumptions) {
        if (assumption.subject == subject && code.state != CompiledMethod::State::Invalid && !assumption.holds()) {
          visit(code, assumption);
        }
      }
    }
  }
}

}  // namespace

bool Assumption::holds() const {
  if (kind == Kind::NotOverridden) return !static_cast<const Method*>(subject)->is_overridden;
  return pointer_to<Object>(address_of(subject))->reference(library_layout.call_site_target) == expected;
}

void add_dependencies(const CodeGuard& /*guard*/, CompiledMethod& code) {
  for (const Assumption& assumption : code.assumptions) dependents().emplace(assumption.subject, &code);
}

void remove_dependencies(const CodeGuard& /*guard*/, CompiledMethod& code) {
  for (const Assumption& assumption : code.assumptions) dependents().erase({assumption.subject, &code});
}

void recheck_assumptions(std::span<const void* const> subjects) {
  // Code that is installed after this look has checked the changed facts itself.
  bool any_broken = false;
  {
    const CodeGuard guard(code_mutex());
    for_each_broken(subjects, [&](CompiledMethod&, const Assumption&) { any_broken = true; });
  }
  if (!any_broken) return;

  with_world_stopped([&] {
    const CodeGuard guard(code_mutex());
    for_each_broken(subjects, [&](CompiledMethod& code, const Assumption& broken) {
      discard(guard, code, CodeDiscarded::Cause::AssumptionBroken, describe_failure(broken));
      code.state = CompiledMethod::State::Invalid;
      code.why_frames_leave = "an assumption no longer holds";
    });
    for_each_compiled_frame([](const Frame& frame) {
      if (frame.code().state == CompiledMethod::State::Invalid) frame.deoptimize_on_return();
    });
  });
}

}  // namespace kiln
