#include "runtime/loading/definition.h"

#include <algorithm>

#include "base/flags.h"
#include "classfile/descriptor.h"
#include "classfile/parser.h"
#include "model/class_memory.h"
#include "runtime/errors.h"
#include "runtime/library.h"
#include "runtime/loading/boot_source.h"
#include "runtime/loading/class_details.h"
#include "runtime/loading/constraints.h"
#include "runtime/loading/dispatch_tables.h"
#include "runtime/loading/members.h"
#include "runtime/loading/modules.h"
#include "runtime/loading/namespaces.h"
#include "runtime/loading/stages.h"
#include "runtime/loading/supertypes.h"
#include "runtime/loading/type_tables.h"
#include "runtime/loading/unloading.h"
#include "runtime/loading/wording.h"
#include "runtime/memory/allocation.h"

namespace kiln {

namespace {

// A definition that fails leaves its metadata in the loader's arena. Once a loader has wasted so much, as a program
// does that keeps probing for a class whose superclass is missing, its definitions are first tried in scratch memory.
constexpr size_t kRefusedBytesBeforeTrials = 256 * kKB;

// The JDK's own classes are those in its image, and those that it generates for the bootstrap loader.
bool is_trusted(const Loader& loader, const ClassDefinition& definition) {
  if (definition.is_generated) return true;
  const bool is_in_image = loader.is_built_in && definition.source.starts_with("jrt:/");
  const bool is_of_jdk = is_in_image || (loader.is_bootstrap() && !definition.is_from_boot_path);
  return !(is_of_jdk ? flags.BytecodeVerificationLocal : flags.BytecodeVerificationRemote);
}

bool is_unloaded_alone(const ClassDefinition& definition) {
  return flags.ClassUnloading && definition.is_hidden && !definition.is_strong;
}

Thrown raise_duplicate(Thread& thread, const Loader& loader, AccessFlags access, const Class& bound) {
  return raise(thread, Error::LinkageError, "loader ", loader.description, " attempted duplicate ", kind_of(access),
               " definition for ", bound.java_name(), ". (", describe_origin_and_parent(bound), ")");
}

// One class on its way from bytes to a Class that no other thread knows yet.
class Derivation {
 public:
  Derivation(Thread& thread, Loader& loader, const ClassDefinition& definition)
      : Derivation(thread, loader, definition, is_unloaded_alone(definition) ? create_class_arena() : loader.arena) {}
  Derivation(Thread& thread, Loader& loader, const ClassDefinition& definition, Arena& arena)
      : thread_(thread), loader_(loader), definition_(definition), arena_(arena) {}

  // Makes the checks, and nothing outside the arena points into it afterwards.
  Result<void> try_out() {
    if (!check_format().ok()) return fail_stage(thread_, Stage::Format, definition_.expected_name);
    if (!check_metadata().ok()) return fail_stage(thread_, Stage::Metadata, name_);
    const Class* bound = definition_.is_hidden ? nullptr : find_loaded_class(loader_, name_);
    return bound == nullptr ? Result<void>() : raise_duplicate(thread_, loader_, file_->access, *bound);
  }

  Result<Class*> run() {
    Result<Class*> result = derive();
    if (!result.ok() && has_own_arena()) abandon_arena();
    return result;
  }

 private:
  bool has_own_arena() const { return &arena_ != &loader_.arena; }

  // Once the class has a mirror, the collector must say when the arena is free.
  void abandon_arena() { mirror_ == nullptr ? free_class_arena(arena_) : register_class(*class_); }

  Result<Class*> derive() {
    if (!check_format().ok()) return fail_stage(thread_, Stage::Format, definition_.expected_name);
    if (!check_metadata().ok()) return fail_stage(thread_, Stage::Metadata, name_);
    pass_stage(Stage::Format, *class_, is_trusted_);
    pass_stage(Stage::Metadata, *class_, false);
    lay_out_fields(*class_);
    if (loader_.is_jdk) library->recognize(*class_);
    list_reference_offsets(*class_);
    KILN_TRY(library->create_mirror(thread_, *class_, definition_.protection_domain, definition_.class_data));
    mirror_ = class_->mirror;
    KILN_TRY(join_nest());
    return class_;
  }

  Result<void> check_format() {
    const Symbol expected = definition_.expected_name;
    if (definition_.bytes.size() > kMaxClassFileBytes) {
      return raise(thread_, Error::ClassFormatError, "Class file ", expected, " is larger than Kiln's limit of ",
                   kMaxClassFileBytes / kMB, " MB");
    }
    auto parsed = classfile::parse(definition_.bytes, arena_, {expected.view(), is_trusted_, is_preview_enabled()});
    if (!parsed.ok()) return raise_class_error(thread_, parsed.failure());
    file_ = parsed.value();
    name_ = definition_.is_hidden && expected ? expected : file_->name();
    if (expected && expected != name_) {
      return raise(thread_, Error::NoClassDefFoundError, expected, " (wrong name: ", name_, ")");
    }
    return {};
  }

  Result<void> check_package() {
    if (loader_.is_jdk || !name_.view().starts_with("java/")) return {};
    return raise(thread_, Error::SecurityException, "Class loader (instance of): ", loader_.description,
                 " tried to load prohibited package name: ", dotted(package_name_of(name_.view())));
  }

  Result<void> check_metadata() {
    const Supertypes supertypes =
        KILN_TRY(load_supertypes(thread_, {loader_, *file_, name_, definition_.is_hidden}, arena_));
    KILN_TRY(check_package());
    create_class(supertypes);
    KILN_TRY(check_inheritance(thread_, *class_));
    build_display(*class_);
    build_interface_table(*class_);
    create_members(*class_);
    if (const Method* final_method = build_vtable(*class_))
      return raise_final_override(thread_, *class_, *final_method);
    return {};
  }

  void create_class(const Supertypes& supertypes) {
    const bool is_unloadable = has_own_arena() || (flags.ClassUnloading && !loader_.is_built_in);
    Class& klass = allocate_class(arena_, is_unloadable, vtable_capacity(supertypes.super));
    klass.file = file_;
    klass.name = definition_.is_hidden ? hidden_name(klass) : name_;
    klass.access = file_->access;
    klass.is_hidden = definition_.is_hidden;
    klass.loader = &loader_;
    klass.package = &package_for(loader_, name_);
    klass.super = supertypes.super;
    klass.interfaces = supertypes.interfaces;
    if (klass.super != nullptr) klass.instance_kind = klass.super->instance_kind;
    klass.details->is_trusted = is_trusted_;
    klass.details->is_generated = definition_.is_generated;
    klass.resolved_entries =
        arena_for(ClassPart::Names, klass).make_array<std::atomic<void*>>(file_->pool.size()).data();
    // This entry is the only way in which a hidden class can name itself.
    klass.resolved_entries[classfile::ConstantPool::at(file_->this_class)] = &klass;
    class_ = &klass;
  }

  size_t vtable_capacity(const Class* super) const {
    const size_t inherited = super == nullptr ? 0 : super->vtable_length;
    if (file_->access.is_final() || file_->access.is_interface()) return inherited;
    return inherited + std::ranges::count_if(file_->methods, [](const classfile::MethodInfo& method) {
             return !method.access.is_static() && !method.access.is_private();
           });
  }

  // The address makes the name unique among the classes that exist.
  Symbol hidden_name(const Class& klass) const {
    return Symbol::intern(concat(name_, Class::kHiddenSuffixMark, format("0x%016zx", address_of(&klass))), arena_);
  }

  Result<void> join_nest() {
    Class* host = definition_.nest_host;
    if (host == nullptr) return {};
    class_->details->nest_host = host;
    return host->is_unloadable ? keep_alive(thread_, *class_, host->mirror) : Result<void>();
  }

  Thread& thread_;
  Loader& loader_;
  const ClassDefinition& definition_;
  Arena& arena_;
  const bool is_trusted_ = is_trusted(loader_, definition_);
  const classfile::ClassFile* file_ = nullptr;
  Symbol name_;
  Class* class_ = nullptr;
  Object* volatile mirror_ = nullptr;  // on the stack, where the collector sees it
};

// Returns the class that the name means now.
Result<Class*> publish(Thread& thread, Class& klass, const ClassDefinition& definition) {
  Class* bound = klass.is_hidden ? &klass : KILN_TRY(bind_class(thread, *klass.loader, klass));
  if (bound != &klass) return bound;
  register_class(klass);
  if (klass.loader->is_bootstrap() && !klass.is_hidden) note_system_package(*klass.package, definition.source);
  emit([&] { return ClassLoaded{klass, definition.source, definition.bytes.size()}; });
  return &klass;
}

Result<Class*> define_anew(Thread& thread, Loader& loader, const ClassDefinition& definition) {
  if (loader.names->refused_bytes > kRefusedBytesBeforeTrials) {
    Arena& scratch = create_class_arena();
    const Result<void> trial = Derivation(thread, loader, definition, scratch).try_out();
    free_class_arena(scratch);
    KILN_TRY(trial);
  }
  Class* klass = KILN_TRY(Derivation(thread, loader, definition).run());
  Class* bound = KILN_TRY(publish(thread, *klass, definition));
  if (bound == klass) return klass;
  return raise_duplicate(thread, loader, klass->access, *bound);
}

}  // namespace

Result<Class*> define_or_adopt_class(Thread& thread, Loader& loader, const ClassDefinition& definition) {
  return publish(thread, *KILN_TRY(Derivation(thread, loader, definition).run()), definition);
}

Result<Class*> define_class(Thread& thread, Loader& loader, const ClassDefinition& definition) {
  KILN_TRY(make_room_for_class(thread));
  std::optional<LoaderLock> lock;
  if (!definition.is_hidden) lock.emplace(thread, loader);
  Result<Class*> defined = define_anew(thread, loader, definition);
  if (!defined.ok()) loader.names->refused_bytes += definition.bytes.size();
  return defined;
}

}  // namespace kiln
