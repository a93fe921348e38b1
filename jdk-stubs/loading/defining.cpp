// ClassLoader.defineClass(), and the defineClass() and defineHiddenClass() of MethodHandles.Lookup.
#include "jdk-stubs/support/entry.h"
#include "runtime/loading/access.h"
#include "runtime/loading/class_loading.h"
#include "runtime/loading/initialization.h"

namespace kiln::jdk {

namespace {

// From java.lang.invoke.MethodHandleNatives.Constants.
enum LookupFlag : int32_t { kNestmate = 1, kHidden = 2, kStrong = 4 };

HeldSymbol optional_symbol(const char* text) { return text == nullptr ? HeldSymbol() : HeldSymbol(text); }

// Reflection defines each accessor that it generates in a loader of this class.
bool is_reflection_loader(const Loader& loader) {
  if (loader.is_bootstrap()) return false;
  const Class& type = loader.object->klass();
  return type.loader->is_bootstrap() && type.name == "jdk/internal/reflect/DelegatingClassLoader";
}

Result<Class*> define_with_source(Thread& thread, const char* name, Loader& loader, const uint8_t* bytes,
                                  int32_t length, Object* protection_domain, const char* source) {
  return define_class(thread, loader,
                      {.bytes = {bytes, static_cast<size_t>(length)},
                       .expected_name = optional_symbol(name),
                       .source = source == nullptr ? "__JVM_DefineClass__" : source,
                       .protection_domain = protection_domain,
                       .is_generated = is_reflection_loader(loader)});
}

Result<Class*> define_for_lookup(Thread& thread, Class& lookup, const char* name, const uint8_t* bytes, int32_t length,
                                 Object* protection_domain, bool initialize, int32_t options, Object* class_data) {
  const std::string source = lookup.java_name();
  Class* nest_host = (options & kNestmate) != 0 ? KILN_TRY(nest_host_of(thread, lookup)) : nullptr;
  Class* klass = KILN_TRY(define_class(thread, *lookup.loader,
                                       {.bytes = {bytes, static_cast<size_t>(length)},
                                        .expected_name = optional_symbol(name),
                                        .source = source,
                                        .protection_domain = protection_domain,
                                        .class_data = class_data,
                                        .is_hidden = (options & kHidden) != 0,
                                        .is_strong = (options & kStrong) != 0,
                                        .nest_host = nest_host}));
  new_local(thread, klass->mirror);
  if (klass->package != lookup.package) {
    return raise(thread, Error::IllegalArgumentException, "Lookup class and defined class are in different packages");
  }
  KILN_TRY(initialize ? initialize_class(thread, *klass) : link_class(thread, *klass));
  return klass;
}

}  // namespace

KILN_ENTRY(JVM_DefineClassWithSource, define_with_source)
KILN_ENTRY(JVM_LookupDefineClass, define_for_lookup)

}  // namespace kiln::jdk
