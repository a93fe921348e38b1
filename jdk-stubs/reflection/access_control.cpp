// The natives of java.security.AccessController: whose privileges the running code has.
#include "jdk-stubs/support/builtin.h"
#include "jdk-stubs/support/entry.h"
#include "jdk-stubs/support/values.h"
#include "runtime/execution/java_frames.h"

namespace kiln::jdk {
namespace {

constinit KnownClass kAccessController("java/security/AccessController");
constinit KnownClass kProtectionDomain("java/security/ProtectionDomain");
constinit KnownClass kContext("java/security/AccessControlContext");
constinit KnownField<Array*> kContextDomains(kContext, "context");
constinit KnownField<Object*> kContextPrivileged(kContext, "privilegedContext");
constinit KnownField<bool> kContextIsPrivileged(kContext, "isPrivileged");
constinit KnownField<bool> kContextIsAuthorized(kContext, "isAuthorized");
constinit KnownField<Object*> kInheritedContext(kThreadClass, "inheritedAccessControlContext");

// The protection domains on the stack, down to the newest doPrivileged(). Each of those runs its action through
// executePrivileged(action, context, caller), and the last two arguments say whose privileges are meant.
struct StackDomains {
  static constexpr int kContextLocal = 1;
  static constexpr int kCallerLocal = 2;

  bool add(const JavaFrame& frame) {
    Object* mirror = frame.method->holder->mirror;
    if (frame.method->holder == kAccessController.if_loaded() && frame.method->name == "executePrivileged") {
      is_privileged = true;
      privileged_context = frame.reference_local(kContextLocal);
      mirror = frame.reference_local(kCallerLocal);
    }
    Object* domain = mirror == nullptr ? nullptr : kMirrorProtectionDomain.get(*mirror);
    if (domain != nullptr && (domains.empty() || domains.back() != domain)) domains.push_back(domain);
    return !is_privileged;
  }

  std::vector<Object*> domains;  // the frames keep them alive
  bool is_privileged = false;
  Object* privileged_context = nullptr;
};

// Null means that only the JDK's own code is involved, with all its privileges.
Result<Object*> stack_context(Thread& thread) {
  StackDomains stack;
  walk_java_frames(thread, [&](const JavaFrame& frame) { return stack.add(frame); });
  if (stack.domains.empty() && stack.is_privileged && stack.privileged_context == nullptr) return nullptr;

  Object* context = KILN_TRY(kContext.allocate(thread));
  if (!stack.domains.empty()) {
    kContextDomains.set(*context, KILN_TRY(new_object_array(thread, kProtectionDomain.loaded(), stack.domains)));
  }
  kContextPrivileged.set(*context, stack.privileged_context);
  kContextIsPrivileged.set(*context, stack.is_privileged);
  kContextIsAuthorized.set(*context, true);
  return context;
}

Object* inherited_context(Thread& thread) { return kInheritedContext.get(*thread.java_thread); }

// Passing a value to ensureMaterializedForStackWalk() is what keeps it in a compiled frame for StackDomains.
constexpr Builtin kBuiltins[] = {builtin<stack_context>("getStackControlContext"),
                                 builtin<inherited_context>("getInheritedAccessControlContext"),
                                 builtin<do_nothing>("ensureMaterializedForStackWalk")};
const BuiltinTable kTable("java/security/AccessController", kBuiltins);

}  // namespace

KILN_ENTRY(JVM_GetStackAccessControlContext, stack_context)
KILN_ENTRY(JVM_GetInheritedAccessControlContext, inherited_context)

}  // namespace kiln::jdk
