#include "c1/simplify/stamps.h"

#include "runtime/loading/class_loading.h"

namespace kiln::c1 {

namespace {

Class* loaded_class(const Class& from, std::string_view descriptor) {
  if (descriptor.front() == 'L') {
    const HeldSymbol name = Symbol::find(descriptor.substr(1, descriptor.size() - 2));
    return name ? find_loaded_class(*from.loader, name) : nullptr;
  }
  if (descriptor.size() == 2) return &primitive_array_class(basic_type_of(descriptor[1]));
  const Class* component = loaded_class(from, descriptor.substr(1));
  return component == nullptr ? nullptr : component->array_class.load();
}

}  // namespace

bool is_final(const Class& klass) {
  const Class& element = klass.element();
  return element.is_primitive() || element.access.is_final();
}

Stamp declared_stamp(Class& declared) { return declared.element().is_interface() ? Stamp{} : stamp_for(declared); }

Stamp declared_stamp(const Class& from, std::string_view descriptor) {
  if (basic_type_of(descriptor.front()) != BasicType::Reference || descriptor == "Ljava/lang/Object;") return {};
  Class* klass = loaded_class(from, descriptor);
  return klass == nullptr ? Stamp{} : declared_stamp(*klass);
}

Stamp both(const Stamp& first, const Stamp& second) {
  const bool second_says_more = second.klass != nullptr && !first.is_exact &&
                                (first.klass == nullptr || second.is_exact || first.klass->is_interface() ||
                                 second.klass->is_subtype_of(*first.klass));
  Stamp result = second_says_more ? second : first;
  result.is_non_null = first.is_non_null || second.is_non_null;
  return result;
}

Stamp either(const Stamp& first, const Stamp& second) {
  Stamp result{.is_non_null = first.is_non_null && second.is_non_null};
  if (first.klass == nullptr || second.klass == nullptr) return result;
  result.klass = first.klass;
  while (result.klass != nullptr && !second.klass->is_subtype_of(*result.klass)) result.klass = result.klass->super;
  result.is_exact = first.is_exact && second.is_exact && first.klass == second.klass;
  return result;
}

std::optional<bool> is_instance(const Stamp& stamp, const Class& type) {
  if (type.super == nullptr && !type.is_primitive()) return true;
  if (stamp.klass == nullptr) return std::nullopt;
  if (stamp.klass->is_subtype_of(type)) return true;
  const bool may_overlap =
      type.element().is_interface() || stamp.klass->element().is_interface() || type.is_subtype_of(*stamp.klass);
  if (stamp.is_exact || !may_overlap) return false;
  return std::nullopt;
}

}  // namespace kiln::c1
