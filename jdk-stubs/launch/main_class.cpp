#include "jdk-stubs/launch/main_class.h"

#include "jdk-stubs/support/mirrors.h"
#include "jdk-stubs/support/values.h"
#include "runtime/execution/java_call.h"
#include "runtime/execution/typed_access.h"
#include "runtime/loading/initialization.h"
#include "runtime/loading/member_lookup.h"

namespace kiln::jdk {
namespace {

constexpr bool kReportOnStderr = true;

constinit KnownMethod<Object*> kCheckAndLoadMain(kLauncherHelperClass, "checkAndLoadMain",
                                                 "(ZILjava/lang/String;)Ljava/lang/Class;");
constinit KnownMethod<Object*> kMakePlatformString(kLauncherHelperClass, "makePlatformString",
                                                   "(Z[B)Ljava/lang/String;");
constinit KnownMethod<Object*> kGetSystemClassLoader(kClassLoaderClass, "getSystemClassLoader",
                                                     "()Ljava/lang/ClassLoader;");
constinit KnownMethod<Object*> kLoadClass(kClassLoaderClass, "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;");

}  // namespace

Result<Class*> load_main_class(Thread& thread, LaunchMode mode, std::string_view name) {
  Object* text = KILN_TRY(new_platform_string(thread, name));
  return &class_of_mirror(*KILN_TRY(kCheckAndLoadMain(thread, kReportOnStderr, mode, text)));
}

Result<void> run_main(Thread& thread, Class& main_class, std::span<const std::string> arguments) {
  Array* strings = KILN_TRY(kStringClass.new_array(thread, arguments.size()));
  for (size_t index = 0; index != arguments.size(); ++index) {
    write_element(*strings, index, to_slot(KILN_TRY(new_platform_string(thread, arguments[index]))));
  }
  KILN_TRY(initialize_class(thread, main_class));
  Method* main = lookup_method(main_class, Symbol::intern("main"), Symbol::intern("([Ljava/lang/String;)V"));
  return call(thread, *main, strings);
}

Result<Class*> load_application_class(Thread& thread, std::string_view name) {
  Object* loader = KILN_TRY(kGetSystemClassLoader(thread));
  Object* text = KILN_TRY(new_platform_string(thread, name));
  return &class_of_mirror(*KILN_TRY(kLoadClass(thread, loader, text)));
}

Result<Object*> new_platform_string(Thread& thread, std::string_view text) {
  Array* bytes = KILN_TRY(new_byte_array(thread, {reinterpret_cast<const uint8_t*>(text.data()), text.size()}));
  return kMakePlatformString(thread, kReportOnStderr, bytes);
}

}  // namespace kiln::jdk
