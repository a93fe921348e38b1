// Who is calling: for caller-sensitive methods, the security manager, serialization and access control.
// Reflection and method handles call on behalf of their own callers, so their frames do not count.
#include "jdk-stubs/support/builtin.h"
#include "jdk-stubs/support/entry.h"
#include "jdk-stubs/support/values.h"
#include "runtime/execution/java_frames.h"

namespace kiln::jdk {
namespace {

constinit KnownClass kReflectedMethod("java/lang/reflect/Method");
constinit KnownClass kMethodAccessor("jdk/internal/reflect/MethodAccessorImpl");
constinit KnownClass kConstructorAccessor("jdk/internal/reflect/ConstructorAccessorImpl");

constinit KnownClass kAccessController("java/security/AccessController");
constinit KnownClass kProtectionDomain("java/security/ProtectionDomain");
constinit KnownClass kContext("java/security/AccessControlContext");
constinit KnownField<Array*> kContextDomains(kContext, "context");
constinit KnownField<Object*> kContextPrivileged(kContext, "privilegedContext");
constinit KnownField<bool> kContextIsPrivileged(kContext, "isPrivileged");
constinit KnownField<bool> kContextIsAuthorized(kContext, "isAuthorized");
constinit KnownField<Object*> kInheritedContext(kThreadClass, "inheritedAccessControlContext");

bool is_declared_under(const Method& method, KnownClass& base) {
  const Class* loaded = base.if_loaded();
  return loaded != nullptr && method.holder->is_subtype_of(*loaded);
}

bool only_forwards(const Method& method) {
  return method.is_lambda_form || is_declared_under(method, kMethodAccessor) ||
         (is_declared_under(method, kReflectedMethod) && method.name == "invoke");
}

// Frame 0 is Reflection.getCallerClass() itself, and frame 1 the method that wants to know its caller.
Result<Class*> caller_class(Thread& thread) {
  int depth = 0;
  bool may_ask = true;
  Class* caller = nullptr;
  walk_java_frames(thread, [&](const JavaFrame& frame) {
    if (depth == 1) may_ask = frame.method->is_caller_sensitive;
    if (depth++ > 1 && !only_forwards(*frame.method)) caller = frame.method->holder;
    return may_ask && caller == nullptr;
  });
  if (!may_ask) return raise(thread, Error::InternalError, "CallerSensitive annotation expected at frame 1");
  return caller;
}

Result<Array*> class_context(Thread& thread) {
  std::vector<Class*> classes;
  walk_java_frames(thread, [&](const JavaFrame& frame) {
    if (!frame.method->is_native() && !only_forwards(*frame.method)) classes.push_back(frame.method->holder);
    return true;
  });
  return new_class_array(thread, classes);
}

Object* latest_user_defined_loader(Thread& thread) {
  Object* loader = nullptr;
  walk_java_frames(thread, [&](const JavaFrame& frame) {
    const Method& method = *frame.method;
    const bool is_accessor =
        is_declared_under(method, kMethodAccessor) || is_declared_under(method, kConstructorAccessor);
    if (!is_accessor && !method.holder->loader->is_jdk) loader = method.holder->loader->object;
    return loader == nullptr;
  });
  return loader;
}

// The protection domains on the stack, down to the newest doPrivileged(). Each of those runs its action through
// executePrivileged(action, context, caller), and the last two arguments say whose privileges are meant.
struct StackDomains {
  static constexpr int kContextLocal = 1;
  static constexpr int kCallerLocal = 2;

  bool add(const JavaFrame& frame) {
    Object* mirror = frame.method->holder->mirror;
    if (is_declared_under(*frame.method, kAccessController) && frame.method->name == "executePrivileged") {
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

constexpr Builtin kReflectionBuiltins[] = {builtin<caller_class>("getCallerClass")};
const BuiltinTable kReflectionTable("jdk/internal/reflect/Reflection", kReflectionBuiltins);

// Passing a value to ensureMaterializedForStackWalk() is what keeps it in a compiled frame for StackDomains.
constexpr Builtin kAccessBuiltins[] = {builtin<stack_context>("getStackAccessControlContext"),
                                       builtin<inherited_context>("getInheritedAccessControlContext"),
                                       builtin<do_nothing>("ensureMaterializedForStackWalk")};
const BuiltinTable kAccessTable("java/security/AccessController", kAccessBuiltins);

}  // namespace

KILN_ENTRY(JVM_GetCallerClass, caller_class)
KILN_ENTRY(JVM_GetClassContext, class_context)
KILN_ENTRY(JVM_LatestUserDefinedLoader, latest_user_defined_loader)
KILN_ENTRY(JVM_GetStackAccessControlContext, stack_context)
KILN_ENTRY(JVM_GetInheritedAccessControlContext, inherited_context)

}  // namespace kiln::jdk
