// The natives of Object, and of String.intern().
#include "jdk-stubs/support/builtin.h"
#include "jdk-stubs/support/entry.h"
#include "jdk-stubs/support/strings.h"
#include "jdk-stubs/support/time.h"
#include "runtime/memory/allocation.h"
#include "runtime/threads/monitor.h"
#include "runtime/threads/waiting.h"

namespace kiln::jdk {
namespace {

Class* class_of(Object& object) { return &object.klass(); }
int32_t hash_of(Object* object) { return object == nullptr ? 0 : object->identity_hash(); }

template <bool kAll>
Result<void> notify(Thread& thread, Object& object) {
  return monitor_notify(thread, object, kAll);
}

Result<void> wait(Thread& thread, Object& object, int64_t millis) {
  if (millis < 0) return raise(thread, Error::IllegalArgumentException, "timeout value is negative");
  return monitor_wait(thread, object, millis == 0 ? Deadline() : deadline_in_millis(millis));
}

Object* intern_string(Object& string) { return intern(string); }

constexpr Builtin kObjectBuiltins[] = {
    builtin<class_of>("getClass"),       builtin<hash_of>("hashCode"),       builtin<clone_object>("clone"),
    builtin<notify<false>>("notify"),    builtin<notify<true>>("notifyAll"), builtin<wait>("wait", "(J)V"),
    builtin<make_finalizable>("<init>"),
};
constexpr Builtin kSystemBuiltins[] = {builtin<hash_of>("identityHashCode")};
constexpr Builtin kStringBuiltins[] = {builtin<intern_string>("intern")};

const BuiltinTable kObjectTable("java/lang/Object", kObjectBuiltins);
const BuiltinTable kSystemTable("java/lang/System", kSystemBuiltins);
const BuiltinTable kStringTable("java/lang/String", kStringBuiltins);

}  // namespace

KILN_ENTRY(JVM_IHashCode, hash_of)
KILN_ENTRY(JVM_InternString, intern_string)

}  // namespace kiln::jdk
