// The order in which reflection lists methods and constructors. No specification fixes it, but programs print such
// lists and take the first constructor, so Kiln comes as close to `java` as it can.
//
// `java` sorts a class's methods by the addresses of their interned names, with a quicksort that is not stable. So
// names that it knows from the start come first, the others follow about as it met them, and overloads are shuffled.
#pragma once

#include <vector>

#include "model/class.h"

namespace kiln::jdk {

std::vector<Method*> methods_in_reflected_order(Class& klass);

}  // namespace kiln::jdk
