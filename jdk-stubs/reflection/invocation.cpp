// Method.invoke() and Constructor.newInstance(). The library has checked access by now. It comes here for the first
// few calls of each member, and then generates a class that makes the call in bytecode.
#include "jdk-stubs/reflection/conversions.h"
#include "jdk-stubs/reflection/members.h"
#include "jdk-stubs/support/boxes.h"
#include "jdk-stubs/support/builtin.h"
#include "jdk-stubs/support/entry.h"
#include "jdk-stubs/support/values.h"
#include "runtime/execution/java_call.h"
#include "runtime/loading/initialization.h"
#include "runtime/loading/member_lookup.h"

namespace kiln::jdk {
namespace {

constinit KnownClass kInvocationTarget("java/lang/reflect/InvocationTargetException");
constinit KnownConstructor kNewInvocationTarget(kInvocationTarget, "(Ljava/lang/Throwable;)V");

Thrown wrap_pending_exception(Thread& thread) {
  Result<Object*> wrapper = kNewInvocationTarget(thread, thread.take_exception());
  return wrapper.ok() ? raise_object(thread, wrapper.value()) : Thrown();
}

// Calls `target` with the arguments converted to the parameter types of `executable`.
Result<Slot> call_converted(Thread& thread, Object& executable, Method& target, Object* receiver, Array* arguments) {
  Array& types = reflected_parameter_types(executable);
  if ((arguments == nullptr ? 0 : arguments->length) != types.length) {
    return raise(thread, Error::IllegalArgumentException, "wrong number of arguments");
  }
  // On the stack, where the collector sees them; and sized to fit, as it also sees what is left unwritten.
  auto* values = static_cast<Slot*>(__builtin_alloca((types.length + 1) * sizeof(Slot)));
  size_t count = 0;
  if (!target.is_static()) values[count++] = to_slot(receiver);
  for (int32_t index = 0; index != types.length; ++index) {
    const Class& type = class_of_mirror(*types.reference_at(index));
    values[count++] = KILN_TRY(convert_argument(thread, arguments->reference_at(index), type));
  }
  Result<Slot> result = call_java(thread, target, {values, count});
  if (!result.ok()) return wrap_pending_exception(thread);
  return result;
}

Result<Method*> select_target(Thread& thread, Method& method, Object* receiver) {
  if (method.is_static()) return &method;
  if (receiver == nullptr) return raise(thread, Error::NullPointerException);
  if (!is_instance(receiver, *method.holder)) {
    return raise(thread, Error::IllegalArgumentException, "object is not an instance of declaring class");
  }
  if (method.table_index < 0) return &method;
  Method* selected = select_method(receiver->klass(), method);
  if (!selected->is_abstract()) return selected;
  static_cast<void>(raise_selection_error(thread, *selected, receiver));
  return wrap_pending_exception(thread);
}

Result<Object*> invoke_method(Thread& thread, Object& reflected, Object* receiver, Array* arguments) {
  Method& method = method_of_reflected(reflected);
  KILN_TRY(initialize_class(thread, *method.holder));
  Method& target = *KILN_TRY(select_target(thread, method, receiver));
  const Slot result = KILN_TRY(call_converted(thread, reflected, target, receiver, arguments));
  return box(thread, method.result, result);
}

Result<Object*> construct(Thread& thread, Object& reflected, Array* arguments) {
  Method& constructor = method_of_reflected(reflected);
  Class& klass = *constructor.holder;
  KILN_TRY(initialize_class(thread, klass));
  Object* instance = KILN_TRY(allocate_instance(thread, klass));
  KILN_TRY(call_converted(thread, reflected, constructor, instance, arguments));
  return instance;
}

constexpr Builtin kMethodBuiltins[] = {builtin<invoke_method>("invoke0")};
const BuiltinTable kMethodTable("jdk/internal/reflect/NativeMethodAccessorImpl", kMethodBuiltins);

constexpr Builtin kConstructorBuiltins[] = {builtin<construct>("newInstance0")};
const BuiltinTable kConstructorTable("jdk/internal/reflect/NativeConstructorAccessorImpl", kConstructorBuiltins);

}  // namespace

KILN_ENTRY(JVM_InvokeMethod, invoke_method)
KILN_ENTRY(JVM_NewInstanceFromConstructor, construct)

}  // namespace kiln::jdk
