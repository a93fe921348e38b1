// What the VM needs from the class library. jdk-stubs implements both interfaces, and alone knows the JDK's insides.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "base/result.h"
#include "model/class.h"
#include "model/method.h"

namespace kiln {

class Thread;
struct Loader;
enum class ThreadActivity : uint8_t;

// A field that the VM adds to a class of the library. Reflection does not see it.
struct InjectedField {
  std::string_view name, descriptor;
};

class Library {
 public:
  virtual ~Library() = default;

  // Defining a class, in this order.
  virtual std::span<const InjectedField> injected_fields(Symbol bootstrap_class) = 0;
  // For the JDK's own classes, once the members exist and before the instance layout is final: notes intrinsics and
  // annotations, and sets the instance_kind of Class and of the four kinds of Reference. Subclasses inherit the kind.
  virtual void recognize(Class& klass) = 0;
  // Sets klass.mirror, and ties the class to its loader's object. Until java.lang.Class is loaded it only takes note.
  virtual Result<void> create_mirror(Thread& thread, Class& klass, Object* protection_domain, Object* class_data) = 0;

  // Calls loadClass() on a loader other than the bootstrap loader. May return null, or a class of another name.
  virtual Result<Class*> load_class(Thread& thread, Loader& loader, Symbol name) = 0;

  // In place of initialising a dormant class. False, with its fields cleared, if they do not suit this run.
  virtual bool wake(Thread& thread, Class& dormant) = 0;

  virtual Result<Object*> intern(Thread& thread, std::string_view modified_utf8) = 0;
  virtual Result<Object*> new_throwable(Thread& thread, Class& type, std::optional<std::string_view> message,
                                        Object* cause) = 0;
  virtual std::optional<std::string> message_of(Object& throwable) = 0;
  virtual Object* cause_of(Object& throwable) = 0;
  // Needs no free memory: the error was made in advance.
  virtual Object* out_of_memory_error(Thread& thread, std::string_view message) = 0;
  // Runs no Java code.
  virtual Result<Object*> new_stack_overflow_error(Thread& thread) = 0;
  // The cause of the NoClassDefFoundError that later users of a class get, after its initialiser threw `thrown`.
  virtual Result<Object*> record_of_failed_initializer(Thread& thread, Object& thrown) = 0;

  virtual Result<NativeFunction> bind_native(Thread& thread, Method& method) = 0;
  // Whether a native method is one that runs the program's code as a rule, for any time (execution/stack_roots.h).
  virtual bool may_linger_in(const Method& method) = 0;
  virtual Result<void> register_finalizer(Thread& thread, Object& object) = 0;

  // What valueOf() of a box class takes from its cache for this value; null if it makes a new object.
  virtual Object* cached_box(const Class& box, Slot value) = 0;

  // The state that java.lang.Thread keeps in its own fields.
  virtual void publish_activity(Thread& thread, ThreadActivity activity) = 0;
  virtual bool is_interrupted(Thread& thread, bool clear) = 0;
};

// The part of resolution that is written in Java, in java.lang.invoke (JVMS 5.4.3.5, 5.4.3.6). The runtime remembers
// each result or failure, and keeps the returned objects alive.
class DynamicLinker {
 public:
  struct Adapter {
    Method* method = nullptr;
    Object* appendix = nullptr;
    Object* owner = nullptr;  // keeps the class of `method` from being unloaded
  };

  virtual ~DynamicLinker() = default;

  virtual Result<Object*> method_type(Thread& thread, Class& from, Symbol descriptor) = 0;
  virtual Result<Object*> method_handle(Thread& thread, Class& from, PoolIndex index) = 0;
  virtual Result<Object*> dynamic_constant(Thread& thread, Class& from, PoolIndex index) = 0;  // primitives are boxed
  virtual Slot unbox(Object& box) = 0;
  virtual Result<Adapter> link_dynamic_call(Thread& thread, Class& from, PoolIndex index) = 0;
  // `declared` is MethodHandle.invoke, or another signature-polymorphic method that is no HandleLinker.
  virtual Result<Adapter> link_polymorphic_call(Thread& thread, Class& from, Method& declared, Symbol descriptor) = 0;
};

// Set once, before the first class is loaded.
inline Library* library = nullptr;
inline DynamicLinker* dynamic_linker = nullptr;

}  // namespace kiln
