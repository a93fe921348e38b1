#include "model/class.h"

#include "classfile/descriptor.h"
#include "model/method.h"

namespace kiln {

namespace {

bool search_supertypes(const Class& klass, const Class& other) {
  if (other.is_array()) return klass.is_array() && klass.component->is_subtype_of(*other.component);
  const Class* ancestor = &klass;
  while (ancestor != nullptr && ancestor->depth > other.depth) ancestor = ancestor->super;
  return ancestor == &other;
}

}  // namespace

bool Class::is_subtype_of(const Class& other) const {
  if (other.subtype_test == SubtypeTest::Display) return display[other.depth] == &other;
  if (other.subtype_test == SubtypeTest::Interface) return find_interface(other) != nullptr;
  return search_supertypes(*this, other);
}

const InterfaceEntry* Class::find_interface(const Class& interface) const {
  const InterfaceEntry* entry = interface_table + (interface.interface_hash & interface_mask) / sizeof(InterfaceEntry);
  for (; entry->interface != nullptr; ++entry) {
    if (entry->interface == &interface) return entry;
  }
  return nullptr;
}

Method* Class::declared_method(Symbol method_name, Symbol descriptor) const {
  return method_index.find(methods, method_name, descriptor);
}

Field* Class::declared_field(Symbol field_name, Symbol descriptor) const {
  return field_index.find(fields, field_name, descriptor);
}

const Class& Class::element() const { return is_array() ? component->element() : *this; }

std::string Class::java_name() const {
  std::string text = dotted(name.view());
  if (element().is_hidden) text[text.rfind(kHiddenSuffixMark)] = '/';
  return text;
}

}  // namespace kiln
