#include "runtime/loading/violations.h"

#include "base/text.h"
#include "classfile/descriptor.h"
#include "runtime/loading/wording.h"

namespace kiln {

namespace {

std::string both_origins(const Class& first, const Class& second) {
  return concat(" (", describe_origin_and_parent(first), "; ", describe_origin_and_parent(second), ")");
}

std::string loader_of(const Class& klass) { return concat("the class loader ", klass.loader->description); }

std::string in_signature(std::string_view type, const Class& first, const Class& second) {
  return concat(" have different Class objects for the type ", type, " used in the signature",
                both_origins(first, second));
}

}  // namespace

std::string describe_violation(const MemberReference& reference, const Field& field, Symbol type) {
  const Class& from = *reference.from;
  const std::string type_name = dotted(type.view());
  return concat("loader constraint violation: when resolving field \"", field.name, "\" of type ", type_name, ", ",
                loader_of(from), " of the current class, ", from.java_name(), ", and ", loader_of(*field.holder),
                " for the field's defining ", kind_of(*field.holder), ", ", field.holder->java_name(),
                ", have different Class objects for type ", type_name, both_origins(from, *field.holder));
}

std::string describe_violation(const MemberReference& reference, const Method& method, Symbol type) {
  const Class& from = *reference.from;
  const Class& owner = *reference.owner;
  return concat("loader constraint violation: when resolving ", owner.is_interface() ? "interface " : "", "method '",
                source_signature(owner.name.view(), method.name.view(), method.descriptor.view()), "' ",
                loader_of(from), " of the current class, ", from.name, ", and ", loader_of(*method.holder),
                " for the method's defining class, ", method.holder->name, ",",
                in_signature(type.view(), from, *method.holder));
}

std::string describe_violation(const Class& klass, const Method& inherited, const Method& selected, Symbol type) {
  const Class& own = *selected.holder;
  const Class& other = *inherited.holder;
  if (!other.is_interface()) {
    return concat("loader constraint violation for class ", klass.java_name(), ": when selecting overriding method '",
                  selected.signature(), "' ", loader_of(own), " of the selected method's type ", own.java_name(),
                  ", and ", loader_of(other), " for its super type ", other.java_name(),
                  in_signature(dotted(type.view()), own, other));
  }
  return concat("loader constraint violation in interface itable initialization for class ", klass.java_name(),
                ": when selecting method '", inherited.signature(), "' ", loader_of(other), " for super interface ",
                other.java_name(), ", and ", loader_of(own), " of the selected method's ", kind_of(own), ", ",
                own.java_name(), in_signature(dotted(type.view()), other, own));
}

}  // namespace kiln
