// What the VM learns about a class of the JDK from its name and its annotations, as the class is defined.
#include <algorithm>

#include "classfile/parser.h"
#include "jdk-stubs/intrinsics.h"
#include "jdk-stubs/library/class_library.h"
#include "jdk-stubs/support/builtin.h"
#include "model/library_layout.h"
#include "model/loader.h"

namespace kiln::jdk {
namespace {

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
  std::span<const InjectedField> injected;
  std::array<PublishedOffset, 3> published{};
};

constexpr SpecialClass kSpecialClasses[] = {
    {.name = "Class",
     .kind = InstanceKind::Mirror,
     .injected = kInClass,
     .published = {{{"vmClass", &LibraryLayout::mirror_class}, {"vmKeepAlive", &LibraryLayout::mirror_keep_alive}}}},
    {.name = "ClassLoader", .injected = kInClassLoader},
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

// In these classes a builtin stands in for a method even if that has bytecode.
constexpr std::string_view kClassesWithStandIns[] = {"java/lang/Math",
                                                     "java/lang/Object",
                                                     "java/lang/StringUTF16",
                                                     "java/lang/StringCoding",
                                                     "sun/nio/cs/ISO_8859_1$Encoder",
                                                     "java/util/zip/CRC32C",
                                                     "com/sun/crypto/provider/AESCrypt",
                                                     "sun/security/provider/MD5",
                                                     "sun/security/provider/SHA",
                                                     "sun/security/provider/SHA2",
                                                     "sun/security/provider/SHA5"};

void replace_bytecode(Class& klass) {
  if (std::ranges::count(kClassesWithStandIns, klass.name.view()) == 0) return;
  for (Method& method : klass.methods) {
    if (BuiltinTable::find(method) != nullptr) method.access.bits |= AccessFlags::kNative;
  }
}

const SpecialClass* special_class(Symbol name) {
  constexpr std::string_view kPrefix = "java/lang/";
  if (!name.view().starts_with(kPrefix)) return nullptr;
  const auto* found = std::ranges::find(kSpecialClasses, name.view().substr(kPrefix.size()), &SpecialClass::name);
  return found == std::end(kSpecialClasses) ? nullptr : found;
}

bool is_annotated(const auto& member, std::string_view type) {
  const classfile::Reflected* reflected = member.info->reflected;
  return reflected != nullptr && classfile::has_annotation(member.holder->pool(), reflected->annotations, type);
}

void recognize_method(Method& method) {
  method.intrinsic = intrinsic_of(method);
  if (method.info->reflected == nullptr || method.info->reflected->annotations.empty()) return;
  method.is_hidden |= is_annotated(method, "Ljdk/internal/vm/annotation/Hidden;");
  method.is_caller_sensitive = is_annotated(method, "Ljdk/internal/reflect/CallerSensitive;");
  method.is_lambda_form = is_annotated(method, "Ljava/lang/invoke/LambdaForm$Compiled;");
  method.force_inline |= is_annotated(method, "Ljdk/internal/vm/annotation/ForceInline;");
  method.dont_inline |= is_annotated(method, "Ljdk/internal/vm/annotation/DontInline;");
  method.may_use_reserved_stack = is_annotated(method, "Ljdk/internal/vm/annotation/ReservedStackAccess;");
}

// The library itself never changes the final instance fields of these classes, and shuts reflection out of them.
bool has_trusted_finals(const Class& klass) {
  const std::string_view package = klass.package->name.view();
  if (package == "java/lang/invoke") return klass.name != "java/lang/invoke/CallSite";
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
  field.is_stable = is_annotated(field, "Ljdk/internal/vm/annotation/Stable;");
}

}  // namespace

std::span<const InjectedField> fields_to_inject(Symbol bootstrap_class) {
  const SpecialClass* special = special_class(bootstrap_class);
  return special == nullptr ? std::span<const InjectedField>() : special->injected;
}

void recognize_class(Class& klass) {
  for (Method& method : klass.methods) recognize_method(method);
  replace_bytecode(klass);
  const bool trusts_finals = has_trusted_finals(klass);
  for (Field& field : klass.fields) recognize_field(field, trusts_finals);

  const SpecialClass* special = klass.loader->is_bootstrap() ? special_class(klass.name) : nullptr;
  if (special == nullptr) return;
  klass.instance_kind = special->kind;
  for (const auto& [field, offset] : special->published) {
    if (offset != nullptr) library_layout.*offset = known_field(klass, field).offset;
  }
}

}  // namespace kiln::jdk
