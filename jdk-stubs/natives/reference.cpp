// The natives of java.lang.ref.Reference, and the list through which the collector hands it the cleared ones.
#include "jdk-stubs/support/builtin.h"
#include "jdk-stubs/support/entry.h"
#include "runtime/memory/heap.h"

namespace kiln::jdk {
namespace {

bool refers_to(Object& reference, Object* object) {
  return reference.reference(library_layout.reference_referent) == object;
}
void clear_referent(Object& reference) { gc::store_field(reference, library_layout.reference_referent, nullptr); }

constexpr Builtin kBuiltins[] = {builtin<refers_to>("refersTo0"), builtin<clear_referent>("clear0")};
const BuiltinTable kTable("java/lang/ref/Reference", kBuiltins);

}  // namespace

KILN_ENTRY(JVM_ReferenceRefersTo, refers_to)
KILN_ENTRY(JVM_PhantomReferenceRefersTo, refers_to)
KILN_ENTRY(JVM_ReferenceClear, clear_referent)
KILN_ENTRY(JVM_GetAndClearReferencePendingList, take_pending_references)
KILN_ENTRY(JVM_HasReferencePendingList, has_pending_references)
KILN_ENTRY(JVM_WaitForReferencePendingList, await_pending_references)

}  // namespace kiln::jdk
