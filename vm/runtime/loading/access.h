// Who may use what (JVMS 5.4.4).
#pragma once

#include <string>

#include "base/result.h"
#include "model/class.h"

namespace kiln {

class Thread;

bool can_access_class(Class& from, Class& target);

// The validated host of the class's nest; the class itself if its claim does not hold.
Result<Class*> nest_host_of(Thread& thread, Class& klass);

// "p.A and p.B are in unnamed module of loader 'app'", as messages about two classes end.
std::string describe_origins(const Class& first, const Class& second);

}  // namespace kiln
