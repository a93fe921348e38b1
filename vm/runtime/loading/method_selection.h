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

// The sole default method, or else any that is offered; null if none is.
Method* lookup_in_superinterfaces(const Class& klass, Symbol name, Symbol descriptor);

// What a call of any of the offered methods selects in `receiver`, if anything. It may be abstract, or not public.
Method* select_for_interface(const Class& receiver, std::span<Method* const> offered);

// The message for a class that inherits several default methods like `declared`; empty if it does not.
std::string describe_conflict(const Class& klass, const Method& declared);

}  // namespace kiln
