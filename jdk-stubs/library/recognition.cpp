// What the VM learns about a class of the JDK from its name and its annotations, as the class is defined.
#include <algorithm>

#include "jdk-stubs/intrinsics.h"
#include "jdk-stubs/library/class_library.h"
#include "jdk-stubs/support/builtin.h"
#include "model/library_layout.h"
#include "model/loader.h"

namespace kiln::jdk {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kReference = "Ljava/lang/Object;";
constexpr std::string_view kPointer = "J";

constexpr InjectedField kInClass[] = {
    {"vmClass", kPointer}, {"vmKeepAlive", kReference}, {"vmProtectionDomain", kReference}, {"vmSigners", kReference}};
constexpr InjectedField kInClassLoader[] = {{"vmLoader", kPointer}};
constexpr InjectedField kInModule[] = {{"vmModule", kPointer}};
constexpr InjectedField kInMemberName[] = {{"vmTarget", kPointer}};

struct PublishedOffset {
  std::string_view field;
  uint32_t LibraryLayout::*offset;
};

struct SpecialClass {
  std::string_view name;  // after "java/lang/"
  InstanceKind kind = InstanceKind::Plain;
  bool builtins_replace_bytecode = false;
  std::span<const InjectedField> injected;
  std::array<PublishedOffset, 3> published{};
};

constexpr SpecialClass kSpecialClasses[] = {
    {.name = "Class",
     .kind = InstanceKind::Mirror,
     .injected = kInClass,
     .published = {{{"vmClass", &LibraryLayout::mirror_class}, {"vmKeepAlive", &LibraryLayout::mirror_keep_alive}}}},
    {.name = "ClassLoader", .injected = kInClassLoader},
    {.name = "Math", .builtins_replace_bytecode = true},
    {.name = "Module", .injected = kInModule},
    {.name = "ref/Reference",
     .published = {{{"referent", &LibraryLayout::reference_referent},
                    {"next", &LibraryLayout::reference_next},
                    {"discovered", &LibraryLayout::reference_discovered}}}},
    {.name = "ref/SoftReference", .kind = InstanceKind::SoftReference},
    {.name = "ref/WeakReference", .kind = InstanceKind::WeakReference},
    {.name = "ref/FinalReference", .kind = InstanceKind::FinalReference},
    {.name = "ref/PhantomReference", .kind = InstanceKind::PhantomReference},
    {.name = "invoke/MethodHandle", .published = {{{"form", &LibraryLayout::handle_form}}}},
    {.name = "invoke/LambdaForm", .published = {{{"vmentry", &LibraryLayout::form_entry}}}},
    {.name = "invoke/MemberName",
     .injected = kInMemberName,
     .published = {{{"vmTarget", &LibraryLayout::member_target}}}},
    {.name = "invoke/CallSite", .published = {{{"target", &LibraryLayout::call_site_target}}}},
};

const SpecialClass* special_class(Symbol name) {
  constexpr std::string_view kPrefix = "java/lang/";
  if (!name.view().starts_with(kPrefix)) return nullptr;
  const auto* found = std::ranges::find(kSpecialClasses, name.view().substr(kPrefix.size()), &SpecialClass::name);
  return found == std::end(kSpecialClasses) ? nullptr : found;
}

// Reads a RuntimeVisibleAnnotations attribute (JVMS 4.7.16). One that ends too soon reads as zeros from there on.
class AnnotationReader {
 public:
  explicit AnnotationReader(Bytes bytes) : bytes_(bytes) {}

  void for_each_type(const classfile::ConstantPool& pool, const auto& visit) {
    for (int count = u2(); count > 0 && !bytes_.empty(); --count) {
      const PoolIndex type = annotation();
      if (pool.tag(type) == classfile::Tag::Utf8) visit(pool.utf8(type));
    }
  }

 private:
  int u1() {
    if (bytes_.empty()) return 0;
    return std::exchange(bytes_, bytes_.subspan(1)).front();
  }
  int u2() {
    const int high = u1();
    return high << 8 | u1();
  }

  PoolIndex annotation() {
    const auto type = static_cast<PoolIndex>(u2());
    for (int pairs = u2(); pairs > 0; --pairs) {
      u2();
      skip_value();
    }
    return type;
  }

  void skip_value() {
    const int tag = u1();
    if (tag == '@') {
      annotation();
    } else if (tag == '[') {
      for (int count = u2(); count > 0; --count) skip_value();
    } else {
      u2();
      if (tag == 'e') u2();
    }
  }

  Bytes bytes_;
};

void for_each_annotation(const Class& klass, const classfile::Reflected* reflected, const auto& visit) {
  if (reflected != nullptr) AnnotationReader(reflected->annotations).for_each_type(klass.pool(), visit);
}

void recognize_method(Method& method) {
  method.intrinsic = intrinsic_of(method);
  for_each_annotation(*method.holder, method.info->reflected, [&](Symbol type) {
    method.is_hidden |= type == "Ljdk/internal/vm/annotation/Hidden;";
    method.is_caller_sensitive |= type == "Ljdk/internal/reflect/CallerSensitive;";
    method.is_lambda_form |= type == "Ljava/lang/invoke/LambdaForm$Compiled;";
    method.force_inline |= type == "Ljdk/internal/vm/annotation/ForceInline;";
    method.dont_inline |= type == "Ljdk/internal/vm/annotation/DontInline;";
    method.may_use_reserved_stack |= type == "Ljdk/internal/vm/annotation/ReservedStackAccess;";
  });
}

// The library itself never changes the final instance fields of these classes, and shuts reflection out of them.
bool has_trusted_finals(const Class& klass) {
  const std::string_view package = klass.package->name.view();
  if (package == "java/lang/invoke") return klass.name != "java/lang/invoke/CallSite"sv;
  if (package == "java/util/concurrent/atomic")
    return klass.name.view().ends_with("FieldUpdaterImpl") || klass.name.view().ends_with("$CASUpdater");
  return package == "java/lang" || package == "sun/invoke";
}

// System.in, out and err are final, but have setters.
bool is_standard_stream(const Field& field) {
  return field.holder->name == "java/lang/System" && (field.name == "in" || field.name == "out" || field.name == "err");
}

void recognize_field(Field& field, bool trusts_finals) {
  if (field.info == nullptr) return;
  if (field.access.is_final()) {
    field.is_trusted_final =
        field.access.is_static() ? !is_standard_stream(field) : field.is_trusted_final || trusts_finals;
  }
  for_each_annotation(*field.holder, field.info->reflected,
                      [&](Symbol type) { field.is_stable |= type == "Ljdk/internal/vm/annotation/Stable;"; });
}

}  // namespace

std::span<const InjectedField> fields_to_inject(Symbol bootstrap_class) {
  const SpecialClass* special = special_class(bootstrap_class);
  return special == nullptr ? std::span<const InjectedField>() : special->injected;
}

void recognize_class(Class& klass) {
  for (Method& method : klass.methods) recognize_method(method);
  const bool trusts_finals = has_trusted_finals(klass);
  for (Field& field : klass.fields) recognize_field(field, trusts_finals);

  const SpecialClass* special = klass.loader->is_bootstrap() ? special_class(klass.name) : nullptr;
  if (special == nullptr) return;
  klass.instance_kind = special->kind;
  for (Method& method : klass.methods) {
    if (special->builtins_replace_bytecode && BuiltinTable::find(method) != nullptr)
      method.access.bits |= AccessFlags::kNative;
  }
  for (const auto& [field, offset] : special->published) {
    if (offset != nullptr) library_layout.*offset = known_field(klass, field).offset;
  }
}

}  // namespace kiln::jdk
