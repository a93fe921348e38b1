#include "runtime/loading/constraints.h"

#include <vector>

#include "classfile/descriptor.h"
#include "runtime/errors.h"
#include "runtime/loading/namespaces.h"
#include "runtime/loading/wording.h"

namespace kiln {

namespace {

// The class that `name` means or must mean to the loader; null if that is still open.
Class* binding_of(Loader& loader, Symbol name) {
  if (Class* known = loader.names->classes.find(name)) return known;
  const auto constraint = loader.names->constraints.find(name);
  return constraint == loader.names->constraints.end() ? nullptr : constraint->second.required;
}

Constraint& constraint_on(Loader& loader, Symbol name) {
  Constraint& constraint = loader.names->constraints[name];
  if (!constraint.name) constraint.name = HeldSymbol(name.view());
  return constraint;
}

void require_of_peers(Loader& first, Class& klass) {
  for (std::vector<Loader*> pending{&first}; !pending.empty();) {
    Constraint& constraint = constraint_on(*pending.back(), klass.name);
    pending.pop_back();
    constraint.required = &klass;
    pending.insert(pending.end(), constraint.peers.begin(), constraint.peers.end());
    constraint.peers.clear();
  }
}

bool constrain(Loader& first, Loader& second, Symbol name) {
  Class* first_class = binding_of(first, name);
  Class* second_class = binding_of(second, name);
  if (first_class != nullptr && second_class != nullptr) return first_class == second_class;
  if (first_class != nullptr) {
    require_of_peers(second, *first_class);
  } else if (second_class != nullptr) {
    require_of_peers(first, *second_class);
  } else {
    constraint_on(first, name).peers.insert(&second);
    constraint_on(second, name).peers.insert(&first);
  }
  return true;
}

bool is_agreed(Loader& first, Loader& second, Symbol name) {
  const Class* klass = binding_of(first, name);
  if (klass != nullptr) return klass == binding_of(second, name);
  const auto constraint = first.names->constraints.find(name);
  return constraint != first.names->constraints.end() && constraint->second.peers.contains(&second);
}

// Only the JDK may define classes under java/, so such names mean the same to all loaders, and are left out.
std::vector<HeldSymbol> class_names_in(std::string_view descriptor) {
  std::vector<HeldSymbol> names;
  const auto add = [&](std::string_view type) {
    type.remove_prefix(type.find_first_not_of('['));
    if (type.starts_with('L') && !type.starts_with("Ljava/")) names.emplace_back(type.substr(1, type.size() - 2));
  };
  add(descriptor.starts_with('(') ? for_each_parameter(descriptor, add) : descriptor);
  return names;
}

// The first class name in the descriptor that fails the test.
Symbol first_to_fail(Loader& first, Loader& second, std::string_view descriptor,
                     bool (*test)(Loader&, Loader&, Symbol)) {
  if (&first == &second) return {};
  for (const HeldSymbol& name : class_names_in(descriptor)) {
    const std::lock_guard guard(loading_lock);
    if (!test(first, second, name)) return Symbol::intern(name.view(), first.arena);
  }
  return {};
}

}  // namespace

Symbol constrain_descriptor(Loader& first, Loader& second, std::string_view descriptor) {
  return first_to_fail(first, second, descriptor, constrain);
}

bool is_descriptor_agreed(Loader& first, Loader& second, std::string_view descriptor) {
  return !first_to_fail(first, second, descriptor, is_agreed);
}

Result<Class*> bind_class(Thread& thread, Loader& loader, Class& klass) {
  std::unique_lock guard(loading_lock);
  if (Class* earlier = loader.names->classes.find(klass.name)) return earlier;
  if (const Class* required = binding_of(loader, klass.name); required != nullptr && required != &klass) {
    guard.unlock();
    return raise(thread, Error::LinkageError, "loader constraint violation: loader ", loader.description,
                 " wants to load ", kind_of(klass), " ", klass.java_name(), ". A different ", kind_of(*required),
                 " with the same name was previously loaded by ", required->loader->description, ". (",
                 describe_origin_and_parent(*required), ")");
  }
  loader.names->classes.add(klass);
  if (loader.names->constraints.contains(klass.name)) {
    require_of_peers(loader, klass);
    loader.names->constraints.erase(klass.name);
  }
  return &klass;
}

}  // namespace kiln
