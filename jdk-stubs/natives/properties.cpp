// The system properties that come from the VM and its command line. The library adds those of the platform.
#include <cstdlib>

#include "base/flags.h"
#include "base/image_memory.h"
#include "jdk-stubs/boot.h"
#include "jdk-stubs/jni/binding.h"
#include "jdk-stubs/support/entry.h"
#include "jdk-stubs/support/strings.h"

namespace kiln::jdk {
namespace {

using Properties = std::vector<std::pair<std::string, std::string>>;

std::string library_path() {
  constexpr const char* kSystemFolders =
      "/usr/java/packages/lib:/usr/lib/x86_64-linux-gnu/jni:/lib/x86_64-linux-gnu:/usr/lib/x86_64-linux-gnu:"
      "/usr/lib/jni:/lib:/usr/lib";
  const char* own = std::getenv("LD_LIBRARY_PATH");
  return own == nullptr ? kSystemFolders : concat(own, ':', kSystemFolders);
}

const char* execution_mode() {
  if (!flags.UseCompiler) return "interpreted mode";
  return flags.UseInterpreter ? "mixed mode" : "compiled mode";
}

Properties all_properties() {
  const BootOptions& options = boot_options();
  Properties properties = {
      {"java.home", options.java_home},
      {"java.library.path", library_path()},
      {"sun.boot.library.path", concat(options.java_home, "/lib")},
      {"java.vm.specification.name", "Java Virtual Machine Specification"},
      {"java.vm.specification.vendor", "Oracle Corporation"},
      {"java.vm.specification.version", "17"},
      {"java.vm.name", "Kiln 64-Bit VM"},
      {"java.vm.vendor", "Kiln"},
      {"java.vm.version", KILN_VERSION},
      {"java.vm.info", concat(execution_mode(), is_image_mapped() ? ", sharing" : "")},
      {"jdk.debug", "release"},
  };
  if (flags.UseCompiler) properties.emplace_back("sun.management.compiler", "Kiln C1");
  if (!options.appended_boot_path.empty())
    properties.emplace_back("jdk.boot.class.path.append", options.appended_boot_path);
  properties.insert(properties.end(), options.properties.begin(), options.properties.end());
  return properties;
}

// Text from the command line is in the locale's encoding, which only libjava.so knows.
Result<Object*> platform_string(Thread& thread, const std::string& text) {
  if (is_plain(text)) return new_string(thread, text);
  const auto convert =
      reinterpret_cast<jstring (*)(JNIEnv*, const char*)>(java_library_function("JNU_NewStringPlatform"));
  JNIEnv* env = &native_context(thread).env;
  jstring converted = (InNative(thread), convert(env, text.c_str()));
  if (converted == nullptr) return Thrown{};
  return object_of(converted);
}

// Names and values in turn.
Result<Array*> list_properties(Thread& thread) {
  const Properties properties = all_properties();
  Array* list = KILN_TRY(kStringClass.new_array(thread, 2 * properties.size()));
  new_local(thread, list);
  size_t index = 0;
  for (const auto& [name, value] : properties) {
    gc::store_element(*list, index++, KILN_TRY(platform_string(thread, name)));
    gc::store_element(*list, index++, KILN_TRY(platform_string(thread, value)));
  }
  return list;
}

}  // namespace

KILN_ENTRY(JVM_GetProperties, list_properties)

}  // namespace kiln::jdk
