// Who is calling: for caller-sensitive methods, the security manager and serialization.
// Reflection and method handles call on behalf of their own callers, so their frames do not count.
#include "jdk-stubs/support/builtin.h"
#include "jdk-stubs/support/entry.h"
#include "runtime/execution/java_frames.h"

namespace kiln::jdk {
namespace {

constinit KnownClass kReflectedMethod("java/lang/reflect/Method");
constinit KnownClass kMethodAccessor("jdk/internal/reflect/MethodAccessorImpl");
constinit KnownClass kConstructorAccessor("jdk/internal/reflect/ConstructorAccessorImpl");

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

constexpr Builtin kReflectionBuiltins[] = {builtin<caller_class>("getCallerClass")};
const BuiltinTable kReflectionTable("jdk/internal/reflect/Reflection", kReflectionBuiltins);

}  // namespace

KILN_ENTRY(JVM_GetCallerClass, caller_class)
KILN_ENTRY(JVM_GetClassContext, class_context)
KILN_ENTRY(JVM_LatestUserDefinedLoader, latest_user_defined_loader)

}  // namespace kiln::jdk
