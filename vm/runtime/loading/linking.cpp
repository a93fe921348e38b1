// Linking (JVMS 5.4): stage 3 verifies a class's bytecode, and the class becomes a fact that others must reckon with.
//
// Verification may run loaders, so no lock is held during it, and racing threads may each verify the class. A class
// that fails stays Loaded, and fails again at the next attempt.
#include <mutex>
#include <vector>

#include "classfile/verifier.h"
#include "runtime/code/assumption.h"
#include "runtime/errors.h"
#include "runtime/loading/class_details.h"
#include "runtime/loading/class_loading.h"
#include "runtime/loading/constraints.h"
#include "runtime/loading/dispatch_tables.h"
#include "runtime/loading/initialization.h"
#include "runtime/loading/member_lookup.h"
#include "runtime/loading/members.h"
#include "runtime/loading/stages.h"
#include "runtime/loading/violations.h"
#include "runtime/threads/safepoint.h"

namespace kiln {

namespace {

// Held until the code that a new class invalidates is gone, so that no thread makes an instance earlier.
BlockingMutex hierarchy_lock;

class LoadingHierarchy final : public classfile::Hierarchy {
 public:
  LoadingHierarchy(Thread& thread, Class& klass) : thread_(thread), class_(klass) {}

  Result<bool> is_interface(Symbol name) override { return KILN_TRY(load(name))->is_interface(); }

  Result<Symbol> superclass(Symbol name) override {
    const Class* super = KILN_TRY(load(name))->super;
    return super == nullptr ? Symbol() : super->name;
  }

  Result<bool> is_protected_elsewhere(Symbol name, classfile::NameAndType member) override {
    Class& owner = *KILN_TRY(load(name));
    if (member.descriptor.view().starts_with('('))
      return is_protected(lookup_method(owner, member.name, member.descriptor));
    return is_protected(lookup_field(owner, member.name, member.descriptor));
  }

 private:
  Result<Class*> load(Symbol name) {
    return name == class_.file->name() ? &class_ : require_class(thread_, *class_.loader, name);
  }

  bool is_protected(const auto* member) const {
    return member != nullptr && member->access.is_protected() && member->holder->package != class_.package;
  }

  Thread& thread_;
  Class& class_;
};

Result<void> verify(Thread& thread, Class& klass) {
  if (!klass.details->is_trusted) {
    LoadingHierarchy hierarchy(thread, klass);
    if (auto verified = classfile::verify_bytecode(*klass.file, hierarchy); !verified.ok()) {
      static_cast<void>(raise_class_error(thread, verified.failure()));
      return fail_stage(thread, Stage::Bytecode, klass.name);
    }
  }
  pass_stage(Stage::Bytecode, klass, klass.details->is_trusted);
  return {};
}

// An override must mean the same classes by its descriptor as the method that it overrides. Empty if all do.
std::string constrain_overrides(Class& klass) {
  std::string violation;
  if (klass.loader->is_bootstrap()) return violation;
  for_each_override(klass, [&](const Method& inherited, const Method& selected) {
    if (!violation.empty()) return;
    const Symbol type =
        constrain_descriptor(*selected.holder->loader, *inherited.holder->loader, inherited.descriptor.view());
    if (type) violation = describe_violation(klass, inherited, selected, type);
  });
  return violation;
}

bool can_have_instances(const Class& klass) { return !klass.access.is_abstract() && !klass.is_interface(); }

// Marks the methods that the class overrides, and has the code discarded that assumed they were not.
void announce_overrides(Class& klass) {
  std::vector<const void*> changed;
  for_each_override(klass, [&](Method& inherited, const Method& /*selected*/) {
    if (!inherited.is_overridden && !inherited.is_overridden.exchange(true)) changed.push_back(&inherited);
  });
  recheck_assumptions(changed);
}

void count_as_implementor(Class& klass) {
  for (Class* interface : klass.details->all_interfaces) {
    if (interface->sole_implementor == interface) continue;
    interface->sole_implementor = interface->sole_implementor == nullptr ? &klass : interface;
  }
}

// Returns the message of a broken loader constraint, if there is one.
std::string enter_hierarchy(Class& klass) {
  const std::lock_guard guard(hierarchy_lock);
  if (klass.state != ClassState::Loaded) return {};
  distrust_rewritten_finals(klass);
  if (can_have_instances(klass)) fill_interface_tables(klass);
  if (std::string violation = constrain_overrides(klass); !violation.empty()) return violation;
  if (can_have_instances(klass)) count_as_implementor(klass);
  announce_overrides(klass);
  klass.state = ClassState::Linked;
  return {};
}

}  // namespace

Result<void> link_class(Thread& thread, Class& klass) {
  if (klass.state.load(std::memory_order_acquire) != ClassState::Loaded) return {};
  KILN_TRY(thread.check_stack());
  if (klass.super != nullptr) KILN_TRY(link_class(thread, *klass.super));
  for (Class* interface : klass.interfaces) KILN_TRY(link_class(thread, *interface));
  KILN_TRY(verify(thread, klass));
  if (const std::string violation = enter_hierarchy(klass); !violation.empty()) {
    return raise(thread, Error::LinkageError, violation);
  }
  return {};
}

}  // namespace kiln
