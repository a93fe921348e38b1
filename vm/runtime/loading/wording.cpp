#include "runtime/loading/wording.h"

#include "base/text.h"
#include "model/method.h"
#include "runtime/loading/access.h"

namespace kiln {

namespace {

// The JDK's own modules go without their version.
bool shows_version(const Module& module) {
  const bool is_of_jdk = module.loader->is_jdk && module.location.view().starts_with("jrt:/");
  return module.version && !is_of_jdk;
}

std::string describe_home(const Class& klass) {
  const Module& module = *klass.package->module;
  const std::string version = shows_version(module) ? concat("@", module.version) : "";
  const std::string name = module.is_named() ? concat("module ", module.name, version) : "unnamed module";
  return concat("in ", name, " of loader ", klass.loader->description);
}

}  // namespace

std::string_view kind_of(AccessFlags access) {
  if (access.is_interface()) return "interface";
  return access.is_abstract() ? "abstract class" : "class";
}

std::string describe_without_holder(const Method& method) {
  std::string text = method.signature();
  const std::string holder = method.holder->java_name() + '.';
  return concat(method.is_abstract() ? "abstract " : "", text.erase(text.find(' ' + holder) + 1, holder.size()));
}

std::string describe_module(const Module& module) {
  if (module.is_named()) return concat("module ", module.name);
  return format("unnamed module @0x%x", module.object == nullptr ? 0 : module.object->identity_hash());
}

std::string describe_origin(const Class& klass) { return concat(klass.java_name(), " is ", describe_home(klass)); }

std::string describe_origin_and_parent(const Class& klass) {
  const Symbol parent = klass.loader->parent_description;
  return concat(describe_origin(klass), parent ? ", parent loader " : "", parent);
}

std::string describe_origins(const Class& first, const Class& second) {
  if (first.package->module != second.package->module)
    return concat(describe_origin(first), "; ", describe_origin(second));
  return concat(first.java_name(), " and ", second.java_name(), " are ", describe_home(first));
}

}  // namespace kiln
