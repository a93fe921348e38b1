// Warming the library up for the image: the Java programs in this folder run, and more classes are loaded.

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fstream>

#include "base/text.h"
#include "jdk-stubs/image/dormant_classes.h"
#include "jdk-stubs/image/library_image.h"
#include "jdk-stubs/launch/main_class.h"
#include "jdk-stubs/support/builtin.h"
#include "jdk-stubs/support/known.h"
#include "jdk-stubs/support/mirrors.h"
#include "jdk-stubs/support/strings.h"
#include "runtime/execution/java_call.h"
#include "runtime/loading/class_loading.h"
#include "runtime/loading/initialization.h"

namespace kiln::jdk {

namespace {

#include "rehearsals/class_files.inc"

constinit KnownClass kSecureLoader("java/security/SecureClassLoader");
constinit KnownConstructor kNewLoader(kSecureLoader, "()V");

constinit KnownStatic<Object*> kSystemLoader(kClassLoaderClass, "scl");
constinit KnownClass kBuiltinLoader("jdk/internal/loader/BuiltinClassLoader");
constinit KnownConstructor kNewBuiltinLoader(
    kBuiltinLoader, "(Ljava/lang/String;Ljdk/internal/loader/BuiltinClassLoader;Ljdk/internal/loader/URLClassPath;)V");

constinit KnownMethod<Object*> kGetPermissions(kSecureLoader, "getPermissions",
                                               "(Ljava/security/CodeSource;)Ljava/security/PermissionCollection;");

// Each program gets a loader of its own, and is unloaded with it.
Result<void> run(Thread& thread, Bytes class_file) {
  Loader& loader = loader_of(KILN_TRY(kNewLoader(thread)));
  Class& program = *KILN_TRY(define_class(thread, loader, {.bytes = class_file, .source = "Kiln"}));
  for (Method& method : program.methods) {
    if (method.name == "noteRead") method.native_function = call_builtin<note_property_read>;
  }
  KILN_TRY(initialize_class(thread, program));
  return call(thread, *program.declared_method(Symbol::intern("rehearse"), Symbol::intern("()V")));
}

// A loader of the application loader's kind stands in for that, so that the class can be unloaded.
Result<void> launch_from(Thread& thread, const std::string& folder) {
  Object* application_loader = kSystemLoader.get();
  Object* path = KILN_TRY(new_class_path(thread, KILN_TRY(new_string(thread, folder))));
  kSystemLoader.set(KILN_TRY(kNewBuiltinLoader(thread, static_cast<Object*>(nullptr), application_loader, path)));
  Class* main_class = KILN_TRY(load_main_class(thread, LaunchMode::Class, "LaunchRehearsal"));
  kSystemLoader.set(application_loader);
  KILN_TRY(kGetPermissions(thread, application_loader, static_cast<Object*>(nullptr)));  // in which the two differ
  return run_main(thread, *main_class, std::array<std::string, 1>{"argument"});
}

std::vector<Symbol> mentioned_classes() {
  std::vector<Symbol> names;
  for_each_class([&](Class& klass) {
    if (klass.file == nullptr || klass.is_hidden || !klass.loader->is_bootstrap()) return;
    for (size_t index = 0; index < klass.pool().size(); ++index) {
      const auto entry = static_cast<PoolIndex>(index);
      if (klass.pool().tag(entry) == classfile::Tag::Class) names.push_back(klass.pool().text(entry));
    }
  });
  return names;
}

}  // namespace

// With no temporary folder, the image is only a little slower.
Result<void> rehearse_launch(Thread& thread) {
  std::string folder = "/tmp/kiln-rehearsal-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) return {};
  const std::string file = folder + "/LaunchRehearsal.class";
  const auto* bytes = reinterpret_cast<const char*>(kLaunchRehearsal);
  const bool is_written = std::ofstream(file).write(bytes, sizeof kLaunchRehearsal).flush().good();
  Result<void> result = is_written ? launch_from(thread, folder) : Result<void>();
  std::remove(file.c_str());
  std::remove(folder.c_str());
  return result;
}

Result<void> rehearse(Thread& thread) {
  for (const Bytes program :
       {Bytes(kPropertyWatcher), Bytes(kLanguageRehearsal), Bytes(kLibraryRehearsal), Bytes(kSystemRehearsal)})
    KILN_TRY(run(thread, program));
  // javac is the main module, or the launcher has added all modules, as it does for a source file.
  const auto is_compiler = [](const auto& property) {
    return property.second == "jdk.compiler" || property.second == "ALL-DEFAULT";
  };
  return std::ranges::any_of(boot_options().properties, is_compiler) ? run(thread, kCompilerRehearsal) : Result<void>();
}

// A program strays a little from the rehearsal, so the classes that the rehearsed ones mention are loaded too, and so
// are those in the JDK's list of typical ones. They are not linked: a linked subclass would keep the compiler from
// assuming that its superclass's methods are not overridden, whether or not the program uses it.
Result<void> preload_classes(Thread& thread) {
  for (const Symbol name : mentioned_classes()) KILN_TRY(find_class(thread, bootstrap_loader(), name));
  std::ifstream list(concat(boot_options().java_home, "/lib/classlist"));
  for (std::string line; std::getline(list, line);) {
    if (!line.starts_with('#') && !line.starts_with('@'))
      KILN_TRY(find_class(thread, bootstrap_loader(), Symbol::intern(line)));
  }
  return {};
}

}  // namespace kiln::jdk
