#include "diagnostics/focus.h"

#include <fnmatch.h>

#include <algorithm>

#include "base/split.h"
#include "classfile/descriptor.h"
#include "model/loader.h"

namespace kiln::diagnostics {
namespace {

bool matches(std::string_view pattern, const std::string& name) {
  return fnmatch(std::string(pattern).c_str(), name.c_str(), 0) == 0;
}

// With no method, only the class's part of a pattern counts.
bool is_selected(Symbol class_name, Symbol method_name, bool is_application) {
  for (const std::string& list : flags.LogOnly) {
    for (const std::string_view pattern : split(list, ',')) {
      if (pattern == "app" && is_application) return true;
      const size_t colons = pattern.find("::");
      if (!matches(dotted(pattern.substr(0, colons)), dotted(class_name.view()))) continue;
      if (!method_name || colons == std::string_view::npos) return true;
      if (matches(pattern.substr(colons + 2), method_name.c_str())) return true;
    }
  }
  return false;
}

}  // namespace

// The application loader also defines some of the JDK's modules, such as its compiler.
bool is_application(const Class& klass) {
  if (klass.loader->is_jdk) return false;
  return klass.package == nullptr || !klass.package->module->location.view().starts_with("jrt:");
}

bool in_focus(const Method& method) {
  return !is_narrowed() || is_selected(method.holder->name, method.name, is_application(*method.holder));
}

bool in_focus(const Class& klass) { return !is_narrowed() || is_selected(klass.name, {}, is_application(klass)); }

bool in_focus(Symbol class_name, Symbol method_name) {
  constexpr std::string_view kJdkPrefixes[] = {"java/", "javax/", "jdk/", "sun/", "com/sun/"};
  const auto is_prefix = [&](std::string_view prefix) { return class_name.view().starts_with(prefix); };
  return !is_narrowed() || is_selected(class_name, method_name, std::ranges::none_of(kJdkPrefixes, is_prefix));
}

}  // namespace kiln::diagnostics
