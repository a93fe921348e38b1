#include "jdk-stubs/invoke/member_name.h"

#include "jdk-stubs/invoke/handle_constants.h"
#include "jdk-stubs/support/boxes.h"
#include "jdk-stubs/support/builtin.h"
#include "jdk-stubs/support/strings.h"
#include "jdk-stubs/support/values.h"
#include "runtime/threads/thread.h"

namespace kiln::jdk {
namespace {

using classfile::HandleKind;

constinit KnownField<Object*> kMemberClass(kMemberNameClass, "clazz");
constinit KnownField<Object*> kMemberName(kMemberNameClass, "name");
constinit KnownField<Object*> kMemberType(kMemberNameClass, "type");
constinit KnownField<int32_t> kMemberFlags(kMemberNameClass, "flags");
constinit KnownField<const Field*> kMemberField(kMemberNameClass, "vmTarget");

constinit KnownClass kMethodType("java/lang/invoke/MethodType");
constinit KnownField<Object*> kResultType(kMethodType, "rtype");
constinit KnownField<Array*> kParameterTypes(kMethodType, "ptypes");

// The bits of MemberName.flags above the modifiers.
constexpr int32_t kIsMethod = 0x10000;
constexpr int32_t kIsConstructor = 0x20000;
constexpr int32_t kIsField = 0x40000;
constexpr int32_t kCallerSensitive = 0x100000;
constexpr int32_t kTrustedFinal = 0x200000;
constexpr int kKindShift = 24;

// The lookup mode of MethodHandles.publicLookup(), which stands for no class, and so adds no loader constraints.
constexpr int32_t kUnconditional = 0x20;

int32_t kind_flags(HandleKind kind) { return static_cast<int32_t>(kind) << kKindShift; }
HandleKind kind_of(Object& member) { return static_cast<HandleKind>(kMemberFlags.get(member) >> kKindShift & 0xf); }
bool is_field(Object& member) { return (kMemberFlags.get(member) & kIsField) != 0; }

// `owner` is the class through which the method was named.
void bind_method(Object& member, Method& method, Class& owner, bool is_dispatched) {
  HandleKind kind = method.is_static() ? HandleKind::InvokeStatic : HandleKind::InvokeSpecial;
  Class* klass = method.holder;
  if (is_dispatched) {
    // To the library, a method that a class inherits from an interface is a virtual method of that class.
    if (klass->is_interface() && !owner.is_interface()) klass = &owner;
    kind = klass->is_interface() ? HandleKind::InvokeInterface : HandleKind::InvokeVirtual;
  }
  kMemberClass.set(member, klass->mirror);
  kMemberFlags.set(member, modifiers_of(method) | kind_flags(kind) |
                               (is_constructor(method) ? kIsConstructor : kIsMethod) |
                               (method.is_caller_sensitive ? kCallerSensitive : 0));
  kMemberTarget.set(member, &method);
}

void bind_field(Object& member, const Field& field, bool is_setter) {
  const HandleKind kind = field.access.is_static() ? (is_setter ? HandleKind::PutStatic : HandleKind::GetStatic)
                                                   : (is_setter ? HandleKind::PutField : HandleKind::GetField);
  kMemberClass.set(member, field.holder->mirror);
  kMemberFlags.set(member,
                   modifiers_of(field) | kind_flags(kind) | kIsField | (is_unmodifiable(field) ? kTrustedFinal : 0));
  kMemberField.set(member, &field);
}

void append_descriptor(std::string& text, Object& mirror) {
  const Class& type = class_of_mirror(mirror);
  if (type.is_primitive()) {
    text += static_cast<char>(type.type);
  } else if (type.is_array()) {
    text += type.name.view();
  } else {
    text.append("L").append(type.name.view()).append(";");
  }
}

// The type of an unresolved MemberName is a Class or a MethodType.
HeldSymbol descriptor_of(Object& type) {
  std::string text;
  if (kMethodType.is_instance(&type)) {
    text += '(';
    for (const Compressed parameter : kParameterTypes.get(type)->elements<Compressed>()) {
      append_descriptor(text, *expand(parameter));
    }
    text += ')';
    append_descriptor(text, *kResultType.get(type));
  } else {
    append_descriptor(text, type);
  }
  return HeldSymbol(text);
}

// Returns false where there is no member to raise a linkage error about.
Result<bool> try_resolve(Thread& thread, Object& member, Class* caller, int32_t lookup_mode, bool is_speculative) {
  Class* owner = &class_of_mirror(*kMemberClass.get(member));
  if (owner->is_array()) owner = library_layout.object_class;
  const HeldSymbol name = Symbol::find(to_modified_utf8(*kMemberName.get(member)));
  if (owner->is_primitive() || !name || name == "<clinit>") return false;
  const HeldSymbol descriptor = descriptor_of(*kMemberType.get(member));
  const HandleKind kind = kind_of(member);

  if (is_field(member)) {  // the library checks access to fields by itself
    const Field* field = KILN_TRY(resolve_field(thread, {nullptr, owner, name, descriptor}));
    bind_field(member, *field, kind == HandleKind::PutField || kind == HandleKind::PutStatic);
    return true;
  }
  // The library often probes for code that it may have generated in advance. A miss should not cost an exception.
  const Method* found = lookup_method(*owner, name, descriptor);
  if (is_speculative && found == nullptr) return false;
  if ((lookup_mode & kUnconditional) != 0 && found != nullptr && found->access.is_public()) caller = nullptr;
  const ResolvedCall call = KILN_TRY(resolve_handle_call(thread, {caller, owner, name, descriptor}, kind));
  // The library links calls of MethodHandle.invoke() and the like by itself.
  if (call.target->linker == HandleLinker::None && is_signature_polymorphic(*call.target)) return false;
  bind_method(member, *call.target, *owner, call.dispatch == Dispatch::Virtual || call.dispatch == Dispatch::Interface);
  return true;
}

Result<Object*> resolve(Thread& thread, Object& member, Class* caller, int32_t lookup_mode, bool is_speculative) {
  if (kMemberTarget.get(member) != nullptr) return &member;
  if (kMemberClass.get(member) == nullptr || kMemberName.get(member) == nullptr || kMemberType.get(member) == nullptr) {
    return raise(thread, Error::IllegalArgumentException, "nothing to resolve");
  }
  Result<bool> resolved = try_resolve(thread, member, caller, lookup_mode, is_speculative);
  if (resolved.ok() && resolved.value()) return &member;
  if (!resolved.ok() && !(is_speculative && is_a(*thread.pending_exception, Error::LinkageError))) return Thrown();
  if (is_speculative) {
    thread.take_exception();
    return nullptr;
  }
  return is_field(member) ? raise(thread, Error::NoSuchFieldError, "field resolution failed")
                          : raise(thread, Error::NoSuchMethodError, "method resolution failed");
}

// From a Field, Method or Constructor. The library notices when the member is left unbound.
void init(Object& member, Object& reflected) {
  if (is_reflected_field(reflected)) {
    bind_field(member, field_of_reflected(reflected), false);
  } else if (Method& method = method_of_reflected(reflected); !is_signature_polymorphic(method)) {
    bind_member_name(member, method);
  }
}

// Only the MemberNames of stack frames lack a name and type.
Result<void> expand_names(Thread& thread, Object& member) {
  const Method* method = kMemberTarget.get(member);
  if (method == nullptr) return raise(thread, Error::InternalError, "nothing to expand");
  if (kMemberName.get(member) == nullptr) kMemberName.set(member, KILN_TRY(intern(thread, method->name.view())));
  if (kMemberType.get(member) == nullptr)
    kMemberType.set(member, KILN_TRY(new_string(thread, method->descriptor.view())));
  return {};
}

int64_t field_offset(Object& member) { return unsafe_offset(*kMemberField.get(member)); }
Object* static_field_base(Object& member) { return kMemberField.get(member)->holder->mirror; }

// For the library's assertions: the index, and the class of a field or the MemberName of a method.
Result<Array*> describe(Thread& thread, Object& member) {
  int64_t index = -1;
  if (is_field(member)) {
    index = kMemberField.get(member)->offset;
  } else if (kind_of(member) == HandleKind::InvokeVirtual || kind_of(member) == HandleKind::InvokeInterface) {
    index = kMemberTarget.get(member)->table_index;
  }
  const std::array parts{KILN_TRY(box(thread, BasicType::Long, index)),
                         is_field(member) ? kMemberClass.get(member) : &member};
  return new_object_array(thread, *library_layout.object_class, parts);
}

constexpr Builtin kBuiltins[] = {
    builtin<init>("init"),
    builtin<expand_names>("expand"),
    builtin<resolve>("resolve"),
    builtin<field_offset>("objectFieldOffset"),
    builtin<field_offset>("staticFieldOffset"),
    builtin<static_field_base>("staticFieldBase"),
    builtin<describe>("getMemberVMInfo"),
};
const BuiltinTable kTable("java/lang/invoke/MethodHandleNatives", kBuiltins);

}  // namespace

void bind_member_name(Object& member, Method& method) {
  const bool is_final = method.access.is_final() || method.holder->access.is_final();
  bind_method(member, method, *method.holder, method.table_index >= 0 && !is_final);
}

}  // namespace kiln::jdk
