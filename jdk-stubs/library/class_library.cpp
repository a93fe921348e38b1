#include "jdk-stubs/library/class_library.h"

#include "jdk-stubs/image/dormant_classes.h"
#include "jdk-stubs/jni/binding.h"
#include "jdk-stubs/loading/loaders.h"
#include "jdk-stubs/support/boxes.h"
#include "jdk-stubs/support/known.h"
#include "jdk-stubs/support/strings.h"
#include "jdk-stubs/support/threads.h"

namespace kiln::jdk {
namespace {

// Its initialiser starts the finalizer thread, so a program without finalizers has none.
constinit KnownClass kFinalizerClass("java/lang/ref/Finalizer");
constinit KnownMethod<void> kRegisterFinalizer(kFinalizerClass, "register", "(Ljava/lang/Object;)V");

class OpenJdk17 final : public Library {
 public:
  std::span<const InjectedField> injected_fields(Symbol bootstrap_class) override {
    return fields_to_inject(bootstrap_class);
  }
  void recognize(Class& klass) override { recognize_class(klass); }
  Result<void> create_mirror(Thread& thread, Class& klass, Object* protection_domain, Object* class_data) override {
    return make_mirror(thread, klass, protection_domain, class_data);
  }
  Result<Class*> load_class(Thread& thread, Loader& loader, Symbol name) override {
    return load_through_loader(thread, loader, name);
  }
  bool wake(Thread& thread, Class& dormant) override { return wake_dormant_class(thread, dormant); }
  Result<Object*> intern(Thread& thread, std::string_view text) override { return jdk::intern(thread, text); }
  Result<Object*> new_throwable(Thread& thread, Class& type, std::optional<std::string_view> message,
                                Object* cause) override {
    return make_throwable(thread, type, message, cause);
  }
  std::optional<std::string> message_of(Object& throwable) override { return throwable_message(throwable); }
  Object* cause_of(Object& throwable) override { return throwable_cause(throwable); }
  Object* out_of_memory_error(Thread& thread, std::string_view message) override {
    return take_out_of_memory_error(thread, message);
  }
  Result<Object*> new_stack_overflow_error(Thread& thread) override { return make_stack_overflow_error(thread); }
  Result<Object*> record_of_failed_initializer(Thread& thread, Object& thrown) override {
    return describe_failed_initializer(thread, thrown);
  }
  Result<NativeFunction> bind_native(Thread& thread, Method& method) override {
    return bind_native_method(thread, method);
  }

  bool may_linger_in(const Method& method) override {
    // clang-format off
    constexpr std::string_view kNames[] = {
        "invoke0", "newInstance0", "callStackWalk",                                 // call the program's methods
        "forName0", "ensureClassInitialized0",                                      // run its initialisers
        "defineClass0", "defineClass1", "defineClass2",                             // ask its loaders for supertypes
        "getDeclaredFields0", "getDeclaredMethods0", "getDeclaredConstructors0"};   // and for the types of members
    // clang-format on
    return method.holder->loader->is_bootstrap() && std::ranges::count(kNames, method.name.view()) != 0;
  }
  Result<void> register_finalizer(Thread& thread, Object& object) override {
    if (!KILN_TRY(kFinalizerClass.load(thread))->is_initialized()) KILN_TRY(initialize_apart(thread, kFinalizerClass));
    return kRegisterFinalizer(thread, &object);
  }
  void publish_activity(Thread& thread, ThreadActivity activity) override { publish_thread_status(thread, activity); }
  bool is_interrupted(Thread& thread, bool clear) override { return take_interrupt_status(thread, clear); }
  Object* cached_box(const Class& box, Slot value) override { return jdk::cached_box(box, value); }
};

}  // namespace

Library& class_library() {
  static auto* const kLibrary = new OpenJdk17;
  return *kLibrary;
}

}  // namespace kiln::jdk
