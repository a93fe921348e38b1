// Resolution happens once (JVMS 5.4.3). Threads may race to resolve an entry or a call site, but the first outcome
// stands, whether it is a value or a LinkageError, and all of them see that one.
#pragma once

#include "base/function_ref.h"
#include "base/result.h"
#include "model/class.h"
#include "model/method.h"

namespace kiln {

class Thread;

// A place in `from` that is resolved once.
struct Resolvable {
  Class& from;
  PoolIndex entry;
  uintptr_t key;  // the entry's index, or the address of a call site
  FunctionRef<bool()> has_value;
};

// Runs `resolve` unless the place has an outcome, and then `publish` unless another thread has given it one meanwhile.
// `publish` runs under the loading lock; it returns false if the value is null, which has_value() cannot show.
Result<void> resolve_once(Thread& thread, const Resolvable& place, FunctionRef<Result<void>()> resolve,
                          FunctionRef<bool()> publish);

// Whether the entry has failed, or is a dynamic constant whose value is null. Needs the loading lock.
bool has_other_outcome(const Class& from, uintptr_t key);

}  // namespace kiln
