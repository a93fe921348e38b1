// The rules that choose among inherited methods (JVMS 5.4.3.3, 5.4.6). The dispatch tables remember their results.
#pragma once

#include <span>
#include <vector>

#include "base/result.h"
#include "model/class.h"
#include "model/method.h"

namespace kiln {

using Methods = std::vector<Method*>;

// The methods with this name and descriptor that the class's superinterfaces offer it, in the order of all_interfaces.
Methods interface_methods(const Class& klass, Symbol name, Symbol descriptor);

// Of those methods, the ones that no other overrides.
Methods maximally_specific(std::span<Method* const> offered);

// The maximally specific one that is not abstract; null if there are none or several.
Method* sole_default_method(std::span<Method* const> offered);

// What a call of any of the offered methods selects in `receiver`, if anything. It may be abstract, or not public.
Method* select_for_interface(const Class& receiver, std::span<Method* const> offered);

// The message for a class that inherits several default methods like `declared`; empty if it does not.
std::string describe_conflict(const Class& klass, const Method& declared);

}  // namespace kiln
