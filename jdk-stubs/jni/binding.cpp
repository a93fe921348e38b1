#include "jdk-stubs/jni/binding.h"

#include <dlfcn.h>

#include <cctype>
#include <mutex>

#include "jdk-stubs/support/builtin.h"
#include "jdk-stubs/support/string_content.h"
#include "jdk-stubs/support/strings.h"

namespace kiln::jdk {
namespace {

constinit KnownMethod<void*> kFindNative(kClassLoaderClass, "findNative",
                                         "(Ljava/lang/ClassLoader;Ljava/lang/String;)J");

KILN_SAVED uint32_t last_index = 0;
constinit std::mutex index_mutex;

void* java_library = nullptr;

// Parts of the JDK whose natives Kiln does not run (docs/compatibility.md).
struct Unsupported {
  std::string_view package, feature;
};

constexpr Unsupported kUnsupported[] = {
    {"jdk/jfr/", "Flight Recorder"},
    {"jdk/vm/ci/", "JVMCI"},
    {"sun/instrument/", "Java agents"},
    {"jdk/internal/invoke/", "calls through the foreign linker"},
    {"jdk/internal/foreign/", "calls through the foreign linker"},
    {"sun/awt/X11/", "windows on a screen"},
};

// The escapes of the JNI specification's "Resolving Native Method Names".
std::string mangle(std::string_view name) {
  std::string buffer;
  const StringContent content = decode(name, buffer);
  std::string mangled;
  for (size_t index = 0; index < content.bytes.size(); ++index) {
    int unit = static_cast<uint8_t>(content.bytes[index]);
    if (content.is_utf16) unit |= static_cast<uint8_t>(content.bytes[++index]) << 8;
    const size_t special = unit < 0x80 ? std::string_view("/_;[").find(static_cast<char>(unit)) : std::string::npos;
    if (special != std::string::npos) {
      mangled += special == 0 ? "_" : concat('_', special);
    } else if (unit < 0x80 && std::isalnum(unit) != 0) {
      mangled += static_cast<char>(unit);
    } else {
      mangled += format("_0%04x", unit);
    }
  }
  return mangled;
}

Result<void*> find_by_name(Thread& thread, const Method& method) {
  const std::string_view descriptor = method.descriptor.view();
  const std::string short_name = concat("Java_", mangle(method.holder->name.view()), '_', mangle(method.name.view()));
  const std::string long_name = concat(short_name, "__", mangle(descriptor.substr(1, descriptor.rfind(')') - 1)));
  const Loader& loader = *method.holder->loader;
  for (const std::string& name : {short_name, long_name}) {
    void* function = loader.is_bootstrap() ? java_library_function(name.c_str()) : nullptr;
    if (function == nullptr)
      function = KILN_TRY(kFindNative(thread, loader.object, KILN_TRY(new_string(thread, name))));
    if (function != nullptr) return function;
  }
  return raise(thread, Error::UnsatisfiedLinkError, '\'', method.signature(), '\'');
}

bool assign_index(Method& method) {
  const std::lock_guard lock(index_mutex);
  if (method.native_index == 0 && last_index + 1 < kMostJniMethods) method.native_index = ++last_index;
  return method.native_index != 0;
}

}  // namespace

Result<void, std::string> open_java_library(const std::string& java_home) {
  java_library = dlopen(concat(java_home, "/lib/libjava.so").c_str(), RTLD_LAZY);
  if (java_library == nullptr) return std::string(dlerror());
  return {};
}

void* java_library_function(const char* name) { return dlsym(java_library, name); }

Result<NativeFunction> bind_native_method(Thread& thread, Method& method) {
  if (const NativeFunction builtin = BuiltinTable::find(method)) return builtin;
  for (const auto& [package, feature] : kUnsupported) {
    if (method.holder->loader->is_jdk && method.holder->name.view().starts_with(package)) {
      return raise(thread, Error::UnsatisfiedLinkError, "Kiln does not support ", feature, ": ", method.short_name());
    }
  }
  return KILN_TRY(jni_function_of(thread, method))->caller;
}

Result<void> set_jni_function(Thread& thread, Method& method, void* function) {
  if (!assign_index(method)) {
    return raise(thread, Error::UnsatisfiedLinkError, "Kiln binds at most ", kMostJniMethods - 1, " JNI methods");
  }
  std::atomic<JniFunction*>& bound = bound_functions[method.native_index];
  if (JniFunction* known = bound; known != nullptr && function != nullptr) {
    known->address = function;
  } else {
    bound = function == nullptr ? nullptr : new JniFunction(method, function);
  }
  return {};
}

Result<const JniFunction*> jni_function_of(Thread& thread, Method& method) {
  for (;;) {
    if (const JniFunction* known = bound_functions[method.native_index]) return known;
    KILN_TRY(set_jni_function(thread, method, KILN_TRY(find_by_name(thread, method))));
  }
}

}  // namespace kiln::jdk
