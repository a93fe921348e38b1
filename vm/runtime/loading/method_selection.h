// The rules that choose among inherited methods (JVMS 5.4.3.3, 5.4.6). The dispatch tables remember their results.
#pragma once

#include <vector>

#include "base/result.h"
#include "model/class.h"
#include "model/method.h"

namespace kiln {

// The methods of the class's superinterfaces with this name and descriptor that no other of them overrides.
std::vector<Method*> maximally_specific_methods(const Class& klass, Symbol name, Symbol descriptor);

// The one among them that is not abstract; null if there are none or several.
Method* sole_default_method(const Class& klass, Symbol name, Symbol descriptor);

// What a call of an interface's method selects in `receiver`, if anything. It may be abstract, or not public.
Method* select_for_interface(const Class& receiver, Symbol name, Symbol descriptor);

// The message for a class that inherits several default methods like `declared`; empty if it does not.
std::string describe_conflict(const Class& klass, const Method& declared);

}  // namespace kiln
