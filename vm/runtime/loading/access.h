// Who may use what (JVMS 5.4.4).
#pragma once

#include <string>

#include "base/result.h"
#include "model/class.h"

namespace kiln {

class Thread;

bool can_access_class(Class& from, Class& target);
Result<void> check_class_access(Thread& thread, Class& from, Class& target);  // raises IllegalAccessError
// Why the rules of modules keep `from` from using the public class `target`.
std::string describe_module_denial(const Class& from, const Class& target);

// Whether `from` may use a member with these flags that `holder` declares, through a reference to class `owner`.
// Nests are not considered: a private member is for its holder only.
bool can_access_member(const Class& from, const Class& owner, const Class& holder, AccessFlags access);

// The validated host of the class's nest; the class itself if its claim does not hold.
Result<Class*> nest_host_of(Thread& thread, Class& klass);

// "p.A and p.B are in unnamed module of loader 'app'", as messages about two classes end.
std::string describe_origins(const Class& first, const Class& second);

}  // namespace kiln
