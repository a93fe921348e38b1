// Warming the library up for the image: the Java programs in this folder run, and more classes are loaded.

#include <fstream>

#include "base/text.h"
#include "jdk-stubs/image/library_image.h"
#include "jdk-stubs/support/known.h"
#include "jdk-stubs/support/mirrors.h"
#include "runtime/execution/java_call.h"
#include "runtime/loading/class_loading.h"
#include "runtime/loading/initialization.h"

namespace kiln::jdk {

namespace {

#include "rehearsals/class_files.inc"

constinit KnownClass kSecureLoader("java/security/SecureClassLoader");
constinit KnownConstructor kNewLoader(kSecureLoader, "()V");

// Each program gets a loader of its own, and is unloaded with it.
Result<void> run(Thread& thread, Bytes class_file) {
  Loader& loader = loader_of(KILN_TRY(kNewLoader(thread)));
  Class& program = *KILN_TRY(define_class(thread, loader, {.bytes = class_file, .source = "Kiln"}));
  KILN_TRY(initialize_class(thread, program));
  return call(thread, *program.declared_method(Symbol::intern("rehearse"), Symbol::intern("()V")));
}

}  // namespace

Result<void> rehearse(Thread& thread) {
  for (const Bytes program : {Bytes(kLanguageRehearsal), Bytes(kLibraryRehearsal), Bytes(kSystemRehearsal)})
    KILN_TRY(run(thread, program));
  return {};
}

// The JDK lists the classes that typical programs load. They are not linked: a linked subclass would keep the compiler
// from assuming that its superclass's methods are not overridden, whether or not the program uses it.
Result<void> preload_classes(Thread& thread) {
  std::ifstream list(concat(boot_options().java_home, "/lib/classlist"));
  for (std::string line; std::getline(list, line);) {
    if (!line.starts_with('#') && !line.starts_with('@'))
      KILN_TRY(find_class(thread, bootstrap_loader(), Symbol::intern(line)));
  }
  return {};
}

}  // namespace kiln::jdk
