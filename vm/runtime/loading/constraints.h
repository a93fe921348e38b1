// Loader constraints (JVMS 5.3.4). When classes of two loaders pass values to each other, each name in the descriptor
// must mean the same class to both. Checking that would load classes early, so the VM notes it and checks it when
// either loader learns the name.
//
// Loaders that must agree on a name are joined as peers. As soon as one of them knows the class, it is required of all
// that can be reached from there. So among peers, either all know their class or none does.
#pragma once

#include <string_view>

#include "base/result.h"
#include "model/class.h"
#include "model/loader.h"

namespace kiln {

class Thread;

// Makes two loaders agree on each class in a field or method descriptor. Returns the name on which they cannot, if any.
Symbol constrain_descriptor(Loader& first, Loader& second, std::string_view descriptor);

// Whether the loaders are already bound to agree on all of them.
bool is_descriptor_agreed(Loader& first, Loader& second, std::string_view descriptor);

// Enters a class in the namespace of a loader that defines or initiates it, and requires it of the loader's peers.
// Returns what the name means to the loader from now on: another class, if the name was taken. Raises LinkageError if a
// constraint requires another.
Result<Class*> bind_class(Thread& thread, Loader& loader, Class& klass);

}  // namespace kiln
