#include "runtime/loading/member_lookup.h"

#include <algorithm>

#include "runtime/loading/class_details.h"
#include "runtime/loading/method_selection.h"

namespace kiln {

namespace {

bool may_declare_polymorphic_methods(const Class& klass) {
  return klass.name == "java/lang/invoke/MethodHandle" || klass.name == "java/lang/invoke/VarHandle";
}

// A signature-polymorphic method answers to any descriptor (JVMS 2.9.3).
Method* find_polymorphic(const Class& klass, Symbol name) {
  if (!may_declare_polymorphic_methods(klass)) return nullptr;
  const auto found = std::ranges::find(klass.methods, name, &Method::name);
  return found != klass.methods.end() && is_signature_polymorphic(*found) ? &*found : nullptr;
}

Method* lookup_in_superclasses(const Class& klass, Symbol name, Symbol descriptor) {
  for (const Class* ancestor = &klass; ancestor != nullptr; ancestor = ancestor->super) {
    Method* method = ancestor->declared_method(name, descriptor);
    if (method == nullptr) method = find_polymorphic(*ancestor, name);
    if (method == nullptr) continue;
    // An interface has only the public instance methods of Object.
    const bool is_from_object = klass.is_interface() && ancestor != &klass;
    return !is_from_object || (method->access.is_public() && !method->is_static()) ? method : nullptr;
  }
  return nullptr;
}

}  // namespace

// The search enters an interface only if the field is to be found there, so it never has to turn back.
Field* lookup_field(Class& klass, Symbol name, Symbol descriptor) {
  const auto declares = [&](const Class* type) { return type->declared_field(name, descriptor) != nullptr; };
  const auto inherits = [&](const Class* type) { return std::ranges::any_of(type->details->all_interfaces, declares); };
  for (const Class* type = &klass; type != nullptr;) {
    if (Field* field = type->declared_field(name, descriptor)) return field;
    const auto interface = std::ranges::find_if(type->interfaces, inherits);
    type = interface != type->interfaces.end() ? *interface : type->super;
  }
  return nullptr;
}

Method* lookup_method(Class& klass, Symbol name, Symbol descriptor) {
  Method* method = lookup_in_superclasses(klass, name, descriptor);
  return method != nullptr ? method : lookup_in_superinterfaces(klass, name, descriptor);
}

bool is_signature_polymorphic(const Method& method) {
  return method.is_native() && method.access.has(AccessFlags::kVarargs) &&
         may_declare_polymorphic_methods(*method.holder) &&
         method.descriptor.view().starts_with("([Ljava/lang/Object;)");
}

}  // namespace kiln
