#include "runtime/loading/class_loading.h"

#include <optional>

#include "base/events.h"
#include "classfile/limits.h"
#include "runtime/errors.h"
#include "runtime/library.h"
#include "runtime/loading/boot_source.h"
#include "runtime/loading/constraints.h"
#include "runtime/loading/definition.h"
#include "runtime/loading/events.h"
#include "runtime/loading/namespaces.h"
#include "runtime/loading/supertypes.h"

namespace kiln {

namespace {

struct ArrayName {
  size_t dimensions;
  Class* primitive;  // the element, unless it has a name
  HeldSymbol element;
};

// Names come from programs too, so they may be malformed.
std::optional<ArrayName> parse_array_name(std::string_view name) {
  const size_t dimensions = name.find_first_not_of('[');
  if (dimensions > classfile::kMaxArrayDimensions) return std::nullopt;
  const std::string_view element = name.substr(dimensions);
  if (element.size() == 1 && element.find_first_of("ZBCSIJFD") == 0) {
    return ArrayName{dimensions, &primitive_class(basic_type_of(element[0]))};
  }
  if (element.size() < 3 || element[0] != 'L' || element[1] == '[' || element.back() != ';') return std::nullopt;
  return ArrayName{dimensions, nullptr, HeldSymbol(element.substr(1, element.size() - 2))};
}

Result<Class*> find_array_class(Thread& thread, Loader& loader, Symbol name) {
  const std::optional<ArrayName> array = parse_array_name(name.view());
  if (!array) return nullptr;
  Class* klass = array->element ? KILN_TRY(find_class(thread, loader, array->element)) : array->primitive;
  for (size_t count = 0; klass != nullptr && count != array->dimensions; ++count) {
    klass = KILN_TRY(array_class_of(thread, *klass));
  }
  return klass;
}

Class* find_loaded_array_class(Loader& loader, Symbol name) {
  const std::optional<ArrayName> array = parse_array_name(name.view());
  if (!array) return nullptr;
  Class* klass = array->element ? find_loaded_class(loader, array->element) : array->primitive;
  for (size_t count = 0; klass != nullptr && count != array->dimensions; ++count) klass = klass->array_class;
  return klass;
}

Result<Class*> load_boot_class(Thread& thread, Symbol name) {
  const std::optional<BootClassFile> file = read_boot_class(name);
  if (!file) return nullptr;
  return define_or_adopt_class(
      thread, bootstrap_loader(),
      {.bytes = file->bytes, .expected_name = name, .source = file->source, .is_from_boot_path = true});
}

// The platform and application loaders pass a name in a module of the bootstrap loader straight to it. Doing so here
// spares each use of a library class a run through their Java code.
Result<Class*> ask_loader(Thread& thread, Loader& loader, Symbol name) {
  if (loader.is_built_in && boot_module_of(name) != nullptr) {
    if (Class* klass = KILN_TRY(find_class(thread, bootstrap_loader(), name))) return klass;
  }
  return library->load_class(thread, loader, name);
}

Result<Class*> load_class(Thread& thread, Loader& loader, Symbol name) {
  if (loader.is_bootstrap()) return load_boot_class(thread, name);
  const LoaderLock lock(thread, loader);
  if (Class* loaded_meanwhile = find_loaded_class(loader, name)) return loaded_meanwhile;
  Class* klass = KILN_TRY(ask_loader(thread, loader, name));
  if (klass == nullptr || klass->name != name || klass->is_hidden) return nullptr;
  return bind_class(thread, loader, *klass);
}

}  // namespace

Class* find_loaded_class(Loader& loader, Symbol name) {
  if (name.view().starts_with('[')) return find_loaded_array_class(loader, name);
  return loader.names->classes.find(name);
}

Result<Class*> find_class(Thread& thread, Loader& loader, Symbol name) {
  if (name.view().starts_with('[')) return find_array_class(thread, loader, name);
  if (Class* known = find_loaded_class(loader, name)) return known;
  KILN_TRY(thread.check_stack());
  KILN_TRY(check_circularity(thread, loader, name));
  emit([&] { return ClassRequested{loader, name}; });
  Result<Class*> loaded = load_class(thread, loader, name);
  emit([&] { return ClassRequestAnswered{loader, name, loaded.value()}; });
  return loaded;
}

Result<Class*> require_class(Thread& thread, Loader& loader, Symbol name) {
  Result<Class*> found = find_class(thread, loader, name);
  if (found.ok() ? found.value() != nullptr : !is_a(*thread.pending_exception, Error::ClassNotFoundException))
    return found;
  return raise_with_cause(thread, Error::NoClassDefFoundError, name.view(), thread.take_exception());
}

Result<Class*> class_of_descriptor(Thread& thread, Class& from, std::string_view descriptor) {
  if (descriptor.size() == 1) return &primitive_class(basic_type_of(descriptor[0]));
  const std::string_view name = descriptor[0] == 'L' ? descriptor.substr(1, descriptor.size() - 2) : descriptor;
  return require_class(thread, *from.loader, HeldSymbol(name));
}

}  // namespace kiln
