// Which classes have their assertions enabled, by -ea, -da and their kin (JLS 14.10).
#include "jdk-stubs/boot.h"
#include "jdk-stubs/support/entry.h"
#include "jdk-stubs/support/strings.h"
#include "jdk-stubs/support/values.h"

namespace kiln::jdk {
namespace {

constinit KnownClass kDirectives("java/lang/AssertionStatusDirectives");
constinit KnownField<Array*> kClasses(kDirectives, "classes");
constinit KnownField<Array*> kClassEnabled(kDirectives, "classEnabled");
constinit KnownField<Array*> kPackages(kDirectives, "packages");
constinit KnownField<Array*> kPackageEnabled(kDirectives, "packageEnabled");
constinit KnownField<bool> kEnabledByDefault(kDirectives, "deflt");

// How closely a rule fits a class: its own name best, then the innermost package; 0 if it does not apply.
size_t fit_of(const AssertionRule& rule, const std::string& class_name) {
  if (!rule.is_package) return rule.name == class_name ? SIZE_MAX : 0;
  const bool applies =
      rule.name.empty() ? class_name.find('.') == std::string::npos : class_name.starts_with(rule.name + '.');
  return applies ? rule.name.size() + 1 : 0;
}

bool wants_assertions(Class& klass) {
  if (klass.file == nullptr) return false;
  const BootOptions& options = boot_options();
  bool enabled = klass.loader->is_bootstrap() ? options.system_assertions : options.user_assertions;
  size_t best = 1;
  for (const AssertionRule& rule : options.assertion_rules) {
    const size_t fit = fit_of(rule, klass.java_name());
    if (fit >= best) std::tie(best, enabled) = std::pair(fit, rule.enabled);
  }
  return enabled;
}

Result<void> list_rules(Thread& thread, Object& directives, bool of_packages) {
  std::vector<std::string> names;
  std::vector<bool> settings;
  for (const AssertionRule& rule : boot_options().assertion_rules) {
    if (rule.is_package != of_packages) continue;
    names.push_back(rule.name);
    settings.push_back(rule.enabled);
  }
  Array* enabled = KILN_TRY(new_primitive_array(thread, BasicType::Boolean, settings.size()));
  std::ranges::copy(settings, enabled->elements<bool>().begin());
  (of_packages ? kPackageEnabled : kClassEnabled).set(directives, enabled);
  (of_packages ? kPackages : kClasses).set(directives, KILN_TRY(new_string_array(thread, names)));
  return {};
}

Result<Object*> assertion_directives(Thread& thread) {
  Object* directives = KILN_TRY(kDirectives.allocate(thread));
  for (const bool of_packages : {false, true}) KILN_TRY(list_rules(thread, *directives, of_packages));
  kEnabledByDefault.set(*directives, boot_options().user_assertions);
  return directives;
}

}  // namespace

KILN_STATIC_ENTRY(JVM_DesiredAssertionStatus, wants_assertions)
KILN_STATIC_ENTRY(JVM_AssertionStatusDirectives, assertion_directives)

}  // namespace kiln::jdk
