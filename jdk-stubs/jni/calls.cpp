// JNI's calls into Java: four kinds, ten result types and three ways to pass the arguments, all through invoke().
#include <cstdarg>

#include "classfile/descriptor.h"
#include "jdk-stubs/jni/tables.h"
#include "jdk-stubs/support/entry.h"
#include "jdk-stubs/support/values.h"
#include "runtime/execution/java_call.h"
#include "runtime/execution/typed_access.h"
#include "runtime/loading/member_lookup.h"

namespace kiln::jdk {
namespace {

enum class Kind { Virtual, Nonvirtual, Static, Constructor };

Slot take_argument(const jvalue*& values, BasicType /*type*/) { return static_cast<Slot>(values++->j); }

Slot take_argument(std::decay_t<va_list> values, BasicType type) {
  if (type == BasicType::Float) return to_slot(static_cast<float>(va_arg(values, double)));
  return type == BasicType::Double ? to_slot(va_arg(values, double)) : va_arg(values, Slot);
}

// `subject` is the receiver, or the mirror of the class to instantiate.
Result<Slot> run(Thread& thread, Kind kind, Object* subject, Method& method, FunctionRef<Slot(BasicType)> next) {
  std::vector<Slot> values;
  Method* target = &method;
  if (kind != Kind::Static) {
    if (subject == nullptr) return raise(thread, Error::NullPointerException);
    if (kind == Kind::Constructor) subject = KILN_TRY(allocate_instance(thread, class_of_mirror(*subject)));
    if (kind == Kind::Virtual && method.table_index >= 0) target = select_method(subject->klass(), method);
    if (target == nullptr) return raise_missing_interface(thread, subject, method.holder);
    values.push_back(to_slot(subject));
  }
  for_each_parameter(method.descriptor.view(), [&](std::string_view descriptor) {
    const BasicType type = basic_type_of(descriptor.front());
    const Slot value = next(type);
    values.push_back(type == BasicType::Reference ? to_slot(object_of(from_slot<jobject>(value)))
                                                  : normalize(type, value));
  });
  const Slot result = KILN_TRY(call_java(thread, *target, values));
  return kind == Kind::Constructor ? to_slot(subject) : result;
}

template <typename Values>
[[gnu::noinline]] Slot invoke(Kind kind, jobject subject, jmethodID id, Values values) {
  const InVm scope;
  Method& method = *reinterpret_cast<Method*>(id);
  const auto next = [&](BasicType type) { return take_argument(values, type); };
  const Slot result = run(scope.thread, kind, object_of(subject), method, next).value_or(0);
  const bool is_reference = kind == Kind::Constructor || method.result == BasicType::Reference;
  return is_reference ? to_slot(new_local(scope.thread, from_slot<Object*>(result))) : result;
}

// The three functions of one kind and result type. `Unused` is the class that a nonvirtual call also names.
template <Kind kKind, typename Return, typename Subject, typename... Unused>
struct Calls {
  static Return convert([[maybe_unused]] Slot result) {
    if constexpr (!std::is_void_v<Return>) return from_slot<Return>(result);
  }
  static Return variadic(JNIEnv* /*env*/, Subject subject, Unused... /*klass*/, jmethodID id, ...) {
    va_list values;
    va_start(values, id);
    const Slot result = invoke(kKind, subject, id, values);
    va_end(values);
    return convert(result);
  }
  template <typename Values>
  static Return packed(JNIEnv* /*env*/, Subject subject, Unused... /*klass*/, jmethodID id, Values values) {
    return convert(invoke(kKind, subject, id, values));
  }

  static void add(auto& plain, auto& with_list, auto& with_array) {
    plain = variadic;
    with_list = packed;
    with_array = packed;
  }
};

}  // namespace

void add_call_functions(JNINativeInterface_& table) {
#define KILN_ADD_FAMILY(name, kind, ...) Calls<Kind::kind, __VA_ARGS__>::add(table.name, table.name##V, table.name##A);
#define KILN_ADD_CALLS(Type)                                                                \
  {                                                                                         \
    using Return = decltype(table.Call##Type##MethodA(nullptr, nullptr, nullptr, nullptr)); \
    KILN_ADD_FAMILY(Call##Type##Method, Virtual, Return, jobject)                           \
    KILN_ADD_FAMILY(CallNonvirtual##Type##Method, Nonvirtual, Return, jobject, jclass)      \
    KILN_ADD_FAMILY(CallStatic##Type##Method, Static, Return, jclass)                       \
  }
  KILN_JNI_PRIMITIVES(KILN_ADD_CALLS)
  KILN_ADD_CALLS(Object)
  KILN_ADD_CALLS(Void)
  KILN_ADD_FAMILY(NewObject, Constructor, jobject, jclass)
}

}  // namespace kiln::jdk
