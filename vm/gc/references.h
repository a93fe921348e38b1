// The rules of java.lang.ref (and JLS 12.6), for any collector.
//
// Marking does not follow a referent; it notes the Reference instead. Once everything strongly reachable is marked,
// the unmarked referents are dealt with from the strongest kind to the weakest:
//   1. soft and weak references are cleared;
//   2. objects that await finalization are marked after all, with all that they reach;
//   3. phantom references are cleared, and the VM's weak tables drop their dead entries.
#pragma once

#include <vector>

#include "gc/collector.h"
#include "model/object.h"

namespace kiln::gc {

// Which referents a marking follows after all.
enum class Referents { KeepAll, KeepSoft, KeepNone };

// Whether marking must treat the referent like any other field.
bool holds_strongly(Object& reference, Referents policy);

// A marking that has reached everything strongly reachable.
class Marking {
 public:
  virtual ~Marking() = default;
  virtual bool is_marked(const Object* object) const = 0;
  virtual void mark_all_from(const std::vector<Object*>& objects) = 0;

  std::vector<Object*> discovered;  // marked References whose referents were unmarked when it saw them; with repeats
};

// With the world stopped. Leaves marking.discovered empty.
void process_references(Marking& marking, Host& host);

}  // namespace kiln::gc
