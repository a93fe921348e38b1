#include "runtime/loading/supertypes.h"

#include <algorithm>

#include "classfile/descriptor.h"
#include "model/method.h"
#include "runtime/errors.h"
#include "runtime/loading/access.h"
#include "runtime/loading/class_details.h"
#include "runtime/loading/class_loading.h"
#include "runtime/loading/wording.h"
#include "runtime/threads/thread.h"

namespace kiln {

namespace {

// Marks a class while this thread loads its supertypes. If it meets the mark again, the class is its own ancestor.
class AwaitingSupertypes {
 public:
  AwaitingSupertypes(const Loader& loader, Symbol name) : loader_(loader), name_(name) { innermost = this; }
  AwaitingSupertypes(const AwaitingSupertypes&) = delete;
  AwaitingSupertypes& operator=(const AwaitingSupertypes&) = delete;
  ~AwaitingSupertypes() { innermost = outer_; }

  static bool includes(const Loader& loader, Symbol name) {
    const AwaitingSupertypes* mark = innermost;
    while (mark != nullptr && (&mark->loader_ != &loader || mark->name_ != name)) mark = mark->outer_;
    return mark != nullptr;
  }

 private:
  static inline thread_local const AwaitingSupertypes* innermost = nullptr;

  const Loader& loader_;
  Symbol name_;
  const AwaitingSupertypes* outer_ = innermost;
};

template <typename... Pieces>
Thrown raise_incompatible(Thread& thread, Symbol class_name, const Pieces&... reason) {
  return raise(thread, Error::IncompatibleClassChangeError, "class ", dotted(class_name.view()), reason...);
}

bool permits(const Class& supertype, const Class& klass) {
  const auto& permitted = supertype.file->permitted_subclasses;
  if (!permitted) return true;
  if (klass.package->module != supertype.package->module) return false;
  if (!klass.access.is_public() && klass.package != supertype.package) return false;
  return std::ranges::any_of(*permitted, [&](PoolIndex entry) { return supertype.pool().text(entry) == klass.name; });
}

Result<void> check_permission(Thread& thread, const Class& klass, const Class& supertype) {
  if (permits(supertype, klass)) return {};
  const char* relation = klass.is_interface() ? "extend" : "implement";
  return raise_incompatible(thread, klass.name, " cannot ", supertype.is_interface() ? relation : "inherit from",
                            " sealed ", supertype.is_interface() ? "interface " : "class ", supertype.java_name());
}

Result<void> check_access(Thread& thread, Class& klass, Class& supertype) {
  if (can_access_class(klass, supertype)) return {};
  const char* role = supertype.is_interface() ? "superinterface" : "superclass";
  if (supertype.access.is_public()) {
    return raise(thread, Error::IllegalAccessError, role, supertype.is_interface() ? "" : " access",
                 " check failed: ", describe_module_denial(klass, supertype));
  }
  const bool is_abstract_class = supertype.access.is_abstract() && !supertype.is_interface();
  return raise(thread, Error::IllegalAccessError, "class ", klass.java_name(), " cannot access its ",
               is_abstract_class ? "abstract " : "", role, " ", supertype.java_name(), " (",
               describe_origins(klass, supertype), ")");
}

Result<void> check_supertype(Thread& thread, Class& klass, Class& supertype) {
  if (supertype.access.is_final())
    return raise_incompatible(thread, klass.name, " cannot inherit from final class ", supertype.java_name());
  KILN_TRY(check_permission(thread, klass, supertype));
  KILN_TRY(check_access(thread, klass, supertype));
  uint16_t& depth = klass.details->hierarchy_depth;
  depth = std::max<uint16_t>(depth, supertype.details->hierarchy_depth + 1);
  if (depth <= kMaxHierarchyDepth) return {};
  return raise(thread, Error::LinkageError, "class ", klass.java_name(), " has a chain of more than ",
               kMaxHierarchyDepth, " supertypes, which is Kiln's limit");
}

}  // namespace

Result<void> check_circularity(Thread& thread, const Loader& loader, Symbol name) {
  return AwaitingSupertypes::includes(loader, name) ? raise(thread, Error::ClassCircularityError, name)
                                                    : Result<void>();
}

Result<Supertypes> load_supertypes(Thread& thread, const ParsedClass& parsed, Arena& arena) {
  const auto& [loader, file, name, is_hidden] = parsed;
  if (!is_hidden) KILN_TRY(check_circularity(thread, loader, name));
  const AwaitingSupertypes mark(loader, is_hidden ? Symbol() : name);  // no supertype can name a hidden class

  Supertypes supertypes{.interfaces = arena.make_array<Class*>(file.interfaces.size())};
  for (size_t index = 0; index != file.interfaces.size(); ++index) {
    Class* interface = KILN_TRY(require_class(thread, loader, file.pool.text(file.interfaces[index])));
    if (!interface->is_interface()) {
      return raise_incompatible(thread, name, " can not implement ", interface->java_name(),
                                ", because it is not an interface (", describe_origin(*interface), ")");
    }
    supertypes.interfaces[index] = interface;
  }
  if (file.super_class == PoolIndex::None) return supertypes;
  Class* super = supertypes.super = KILN_TRY(require_class(thread, loader, file.pool.text(file.super_class)));
  if (super->is_interface())
    return raise_incompatible(thread, name, " has interface ", super->java_name(), " as super class");
  return supertypes;
}

Result<void> check_inheritance(Thread& thread, Class& klass) {
  if (klass.super != nullptr) KILN_TRY(check_supertype(thread, klass, *klass.super));
  for (Class* interface : klass.interfaces) KILN_TRY(check_supertype(thread, klass, *interface));
  return {};
}

Thrown raise_final_override(Thread& thread, const Class& klass, const Method& final_method) {
  return raise_incompatible(thread, klass.name, " overrides final method ", final_method.holder->java_name(), ".",
                            final_method.name, final_method.descriptor);
}

}  // namespace kiln
