// A class's initialiser may read system properties, and a program may set those before it first uses the class. So the
// image cannot hold such a class initialised, and yet initialising it in each run can be dear: the locale data is one.
//
// It is saved dormant: uninitialised, but with its static fields filled, and with a list of the properties that it read
// and their values. Its first use looks the properties up. If all are as they were, the class is initialised at once.
// Otherwise its fields are cleared and its initialiser runs, as it would have without an image.
//
// Invariant: each property that the library reads during the rehearsals is read again in any run that needs it. If
// there is a reader for which that is not known, no image is built.
#pragma once

#include <string>

#include "runtime/threads/thread.h"

namespace kiln::jdk {

// While the image is built: the innermost Java frames of `thread` have read this property. A null value means absent.
void note_property_read(Thread& thread, Object& name, Object* value);

// The last step before saving. Returns a line for each read that breaks the invariant.
std::string make_readers_dormant();

// Library::wake().
bool wake_dormant_class(Thread& thread, Class& dormant);

}  // namespace kiln::jdk
