// Handles for the library's classes, fields and methods that C++ knows by name. Declare each where it is used:
//
//   constinit KnownClass kThread("java/lang/Thread");
//   constinit KnownField<bool> kDaemon(kThread, "daemon");
//   constinit KnownMethod<void> kRun(kThread, "run", "()V");
//
// A handle resolves at its first use, through the bootstrap loader. If the JDK lacks the member, it is not a JDK that
// Kiln understands, and the process ends with a message that names what is missing.
#pragma once

#include <array>
#include <atomic>
#include <span>
#include <type_traits>

#include "base/result.h"
#include "gc/barrier.h"
#include "model/class.h"
#include "model/method.h"

namespace kiln::jdk {

class KnownClass {
 public:
  constexpr explicit KnownClass(const char* name) : name_(name) {}

  const char* name() const { return name_; }
  Result<Class*> load(Thread& thread);
  Result<Class*> initialize(Thread& thread);
  Class* if_loaded();
  Class& loaded();  // for a class that must be loaded by now, as it is when an instance exists

  bool is_instance(const Object* object);
  // Initialises the class, and runs no constructor.
  Result<Object*> allocate(Thread& thread);
  Result<Array*> new_array(Thread& thread, size_t length);

 private:
  const char* name_;
  std::atomic<Class*> class_ = nullptr;
};

// The untyped part of KnownField and KnownStatic. The class must be loaded.
class KnownOffset {
 public:
  constexpr KnownOffset(KnownClass& holder, const char* name) : holder_(holder), name_(name) {}

  uint32_t offset() {
    const uint32_t known = offset_.load(std::memory_order_relaxed);
    return known != 0 ? known : resolve();
  }

 protected:
  Class& holder() { return holder_.loaded(); }

  template <typename T>
  static T read(uintptr_t address) {
    if constexpr (std::is_convertible_v<T, Object*>) {
      return static_cast<T>(expand(read<Compressed>(address)));
    } else {
      return std::atomic_ref(*pointer_to<T>(address)).load(std::memory_order_acquire);
    }
  }

  template <typename T>
  static void write(Object& owner, uintptr_t address, T value) {
    if constexpr (std::is_convertible_v<T, Object*>) {
      gc::store_reference(owner, *pointer_to<Compressed>(address), value);
    } else {
      std::atomic_ref(*pointer_to<T>(address)).store(value, std::memory_order_release);
    }
  }

 private:
  uint32_t resolve();

  KnownClass& holder_;
  const char* name_;
  std::atomic<uint32_t> offset_ = 0;
};

// T is Object* or Array* for a reference, a number or bool for a primitive, and any other pointer for a long that
// holds one.
template <typename T>
class KnownField : public KnownOffset {
 public:
  using KnownOffset::KnownOffset;

  T get(const Object& object) { return read<T>(address_of(&object) + offset()); }
  void set(Object& object, T value) { write(object, address_of(&object) + offset(), value); }
};

template <typename T>
class KnownStatic : public KnownOffset {
 public:
  using KnownOffset::KnownOffset;

  T get() { return read<T>(offset()); }
  void set(T value) { write(*holder().mirror, offset(), value); }
};

// A value on its way into Java. A Class* goes as its mirror.
template <typename T>
Slot java_value(T value) {
  if constexpr (std::is_same_v<T, Class*>) {
    return to_slot(value == nullptr ? nullptr : value->mirror);
  } else {
    return to_slot(value);
  }
}

// The untyped part of KnownMethod and KnownConstructor.
class KnownCall {
 public:
  constexpr KnownCall(KnownClass& holder, const char* name, const char* descriptor)
      : holder_(holder), name_(name), descriptor_(descriptor) {}

  Result<Method*> method(Thread& thread);  // initialises the class

 protected:
  Result<Slot> call(Thread& thread, std::span<const Slot> values);
  Result<Object*> construct(Thread& thread, std::span<Slot> values);

 private:
  KnownClass& holder_;
  const char* name_;
  const char* descriptor_;
  std::atomic<Method*> method_ = nullptr;
};

// Calls a static method, or an instance method as invokevirtual does: kRun(thread, receiver, arguments...).
template <typename Return>
class KnownMethod : public KnownCall {
 public:
  using KnownCall::KnownCall;

  template <typename... Values>
  Result<Return> operator()(Thread& thread, Values... values) {
    [[maybe_unused]] const Slot result =
        KILN_TRY(call(thread, std::array<Slot, sizeof...(values)>{java_value(values)...}));
    if constexpr (std::is_void_v<Return>) {
      return {};
    } else {
      return from_slot<Return>(result);
    }
  }
};

// Allocates an instance and constructs it.
class KnownConstructor : public KnownCall {
 public:
  constexpr KnownConstructor(KnownClass& holder, const char* descriptor) : KnownCall(holder, "<init>", descriptor) {}

  template <typename... Values>
  Result<Object*> operator()(Thread& thread, Values... values) {
    std::array<Slot, 1 + sizeof...(values)> slots{0, java_value(values)...};
    return construct(thread, slots);
  }
};

// The field of this name that a class of the library declares, injected ones included.
Field& known_field(Class& holder, std::string_view name);

inline constinit KnownClass kObjectClass("java/lang/Object");
inline constinit KnownClass kClassClass("java/lang/Class");
inline constinit KnownClass kStringClass("java/lang/String");
inline constinit KnownClass kSystemClass("java/lang/System");
inline constinit KnownClass kThreadClass("java/lang/Thread");
inline constinit KnownClass kThrowableClass("java/lang/Throwable");
inline constinit KnownClass kClassLoaderClass("java/lang/ClassLoader");
inline constinit KnownClass kModuleClass("java/lang/Module");
inline constinit KnownClass kMemberNameClass("java/lang/invoke/MemberName");

}  // namespace kiln::jdk
