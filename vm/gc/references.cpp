#include "gc/references.h"

#include "base/check.h"
#include "gc/barrier.h"
#include "gc/edges.h"
#include "gc/roots.h"

namespace kiln::gc {
namespace {

InstanceKind kind_of(const Object& reference) { return reference.klass().instance_kind; }

// A FinalReference keeps its referent for the finalizer to use. The library's sign that it has fired is `next`.
bool has_fired(Object& final_reference) { return final_reference.reference(library_layout.reference_next) != nullptr; }

bool has_unmarked_referent(Object& reference, const Marking& marking) {
  const Object* referent = expand(referent_of(reference));
  return referent != nullptr && !marking.is_marked(referent);
}

// Clears the references of every kind up to `weakest`, and keeps the other kinds for a later step.
void clear_up_to(InstanceKind weakest, Marking& marking, Host& host) {
  std::erase_if(marking.discovered, [&](Object* reference) {
    if (!has_unmarked_referent(*reference, marking)) return true;
    if (kind_of(*reference) > weakest) return false;
    std::atomic_ref(referent_of(*reference)).store(Compressed::Null, std::memory_order_relaxed);  // see read_slot()
    host.enqueue(*reference);
    return true;
  });
}

// All are chosen before any is marked: objects that die together are finalized together, even if one reaches another.
// False if there were none.
bool resurrect_finalizable(Marking& marking, Host& host) {
  std::vector<Object*> finalizable;
  for (Object* reference : marking.discovered) {
    if (kind_of(*reference) != InstanceKind::FinalReference || has_fired(*reference)) continue;
    if (!has_unmarked_referent(*reference, marking)) continue;
    store_field(*reference, library_layout.reference_next, reference);
    host.enqueue(*reference);
    finalizable.push_back(expand(referent_of(*reference)));
  }
  marking.mark_all_from(finalizable);
  return !finalizable.empty();
}

}  // namespace

bool holds_strongly(Object& reference, Referents policy) {
  if (policy == Referents::KeepAll) return true;
  if (kind_of(reference) == InstanceKind::SoftReference) return policy == Referents::KeepSoft;
  return kind_of(reference) == InstanceKind::FinalReference && has_fired(reference);
}

void process_references(Marking& marking, Host& host) {
  static_assert(InstanceKind::SoftReference < InstanceKind::WeakReference &&
                InstanceKind::WeakReference < InstanceKind::FinalReference &&
                InstanceKind::FinalReference < InstanceKind::PhantomReference);
  do {
    clear_up_to(InstanceKind::WeakReference, marking, host);
  } while (resurrect_finalizable(marking, host));
  // A FinalReference that fired after it was discovered has had its referent marked, so none is cleared here.
  clear_up_to(InstanceKind::PhantomReference, marking, host);
  KILN_CHECK(marking.discovered.empty());
  prune_weak_tables([&](const Object* object) { return marking.is_marked(object); });
}

}  // namespace kiln::gc
