// The parameter and result types that builtins (builtin.h) and entry points (entry.h) may declare.
//
//   Object*, Array*   a reference, perhaps null
//   Class*            the class of a mirror, perhaps null; as a result, its mirror
//   Loader&           the Loader of a ClassLoader; null is the bootstrap loader
//   Object&, Array&, Class&   null raises NullPointerException, and the function is not called
//   numbers, bool, enums and other pointers   as they are; so a jmethodID is a Method* and a jfieldID a Field*
//
// The result may also be void, Thrown, or a Result of one of the above. A first parameter Thread& is optional.
#pragma once

#include <array>
#include <type_traits>
#include <utility>

#include "jdk-stubs/support/mirrors.h"
#include "runtime/errors.h"

namespace kiln::jdk::marshal {

template <typename T>
using Pointee = std::remove_cv_t<std::remove_pointer_t<std::remove_reference_t<T>>>;

template <typename T>
constexpr bool kIsJavaReference = std::is_same_v<Pointee<T>, Object> || std::is_same_v<Pointee<T>, Array> ||
                                  std::is_same_v<Pointee<T>, Class> || std::is_same_v<Pointee<T>, Loader>;

template <typename T>
constexpr bool kRejectsNull = std::is_reference_v<T> && !std::is_same_v<T, Loader&>;

template <typename T>
T parameter(Slot value) {
  if constexpr (std::is_same_v<T, Loader&>) {
    return loader_of(from_slot<Object*>(value));
  } else if constexpr (std::is_reference_v<T>) {
    return *parameter<Pointee<T>*>(value);
  } else if constexpr (std::is_same_v<Pointee<T>, Class>) {
    return value == 0 ? nullptr : &class_of_mirror(*from_slot<Object*>(value));
  } else {
    return from_slot<T>(value);
  }
}

// What a result type yields when it succeeds.
template <typename T>
struct Success {
  using Type = T;
};
template <typename T>
struct Success<Result<T>> {
  using Type = T;
};

template <typename Call>
Result<Slot> result(const Call& call) {
  using Return = decltype(call());
  if constexpr (std::is_void_v<Return>) {
    call();
    return Slot{0};
  } else if constexpr (std::is_same_v<Return, Thrown>) {
    return call();
  } else if constexpr (std::is_same_v<Return, Result<void>>) {
    KILN_TRY(call());
    return Slot{0};
  } else if constexpr (std::is_class_v<Return>) {
    return java_value(KILN_TRY(call()));
  } else {
    return java_value(call());
  }
}

template <bool kTakesThread, typename Return, typename... Parameters>
struct Signature {
  static constexpr size_t kCount = sizeof...(Parameters);
  static constexpr std::array<bool, kCount> kIsReference{kIsJavaReference<Parameters>...};
  static constexpr std::array<bool, kCount> kIsWide{(!kIsJavaReference<Parameters> && sizeof(Parameters) == 8)...};
  static constexpr bool kReturnsReference = kIsJavaReference<typename Success<Return>::Type>;

  // `value_at` maps the index of a parameter to its Java value.
  template <auto kFunction>
  static Result<Slot> apply(Thread& thread, const auto& value_at) {
    return apply_each<kFunction>(thread, value_at, std::index_sequence_for<Parameters...>{});
  }

 private:
  template <auto kFunction, size_t... kIndex>
  static Result<Slot> apply_each(Thread& thread, [[maybe_unused]] const auto& value_at,
                                 std::index_sequence<kIndex...> /*indices*/) {
    if (((kRejectsNull<Parameters> && value_at(kIndex) == 0) || ...)) return raise(thread, Error::NullPointerException);
    return result([&] {
      if constexpr (kTakesThread) {
        return kFunction(thread, parameter<Parameters>(value_at(kIndex))...);
      } else {
        return kFunction(parameter<Parameters>(value_at(kIndex))...);
      }
    });
  }
};

template <typename Return, typename... Parameters>
Signature<true, Return, Parameters...> signature_of(Return (*)(Thread&, Parameters...));
template <typename Return, typename... Parameters>
Signature<false, Return, Parameters...> signature_of(Return (*)(Parameters...));

template <auto kFunction>
using SignatureOf = decltype(signature_of(kFunction));

}  // namespace kiln::jdk::marshal
