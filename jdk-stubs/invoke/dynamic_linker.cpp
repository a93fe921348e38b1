#include "jdk-stubs/invoke/dynamic_linker.h"

#include "classfile/stack_effect.h"
#include "jdk-stubs/invoke/handle_constants.h"
#include "jdk-stubs/invoke/shortcuts/shortcuts.h"
#include "jdk-stubs/support/boxes.h"
#include "jdk-stubs/support/builtin.h"
#include "jdk-stubs/support/strings.h"
#include "jdk-stubs/support/values.h"
#include "runtime/code/assumption.h"
#include "runtime/loading/access.h"
#include "runtime/loading/class_loading.h"
#include "runtime/loading/resolution.h"
#include "runtime/threads/thread.h"

namespace kiln::jdk {
namespace {

using classfile::HandleKind;

constinit KnownClass kNatives("java/lang/invoke/MethodHandleNatives");
constinit KnownMethod<Object*> kFindMethodType(kNatives, "findMethodHandleType",
                                               "(Ljava/lang/Class;[Ljava/lang/Class;)Ljava/lang/invoke/MethodType;");
constinit KnownMethod<Object*> kLinkHandle(
    kNatives, "linkMethodHandleConstant",
    "(Ljava/lang/Class;ILjava/lang/Class;Ljava/lang/String;Ljava/lang/Object;)Ljava/lang/invoke/MethodHandle;");
constinit KnownMethod<Object*> kLinkConstant(
    kNatives, "linkDynamicConstant",
    "(Ljava/lang/Object;ILjava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;");
constinit KnownMethod<Object*> kLinkCallSite(
    kNatives, "linkCallSite",
    "(Ljava/lang/Object;ILjava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;"
    "Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/invoke/MemberName;");
constinit KnownMethod<Object*> kLinkMethod(kNatives, "linkMethod",
                                           "(Ljava/lang/Class;ILjava/lang/Class;Ljava/lang/String;Ljava/lang/Object;"
                                           "[Ljava/lang/Object;)Ljava/lang/invoke/MemberName;");

Result<Object*> resolve_method_type(Thread& thread, Class& from, Symbol descriptor) {
  const MethodTypes types = KILN_TRY(resolve_accessible_types(thread, from, descriptor));
  return kFindMethodType(thread, types.result, KILN_TRY(new_class_array(thread, types.parameters)));
}

// A MethodType for a method descriptor, and a Class for a field descriptor.
Result<Object*> resolve_type(Thread& thread, Class& from, Symbol descriptor) {
  if (descriptor.view().starts_with('(')) return resolve_method_type(thread, from, descriptor);
  Class* type = KILN_TRY(class_of_descriptor(thread, from, descriptor.view()));
  KILN_TRY(check_class_access(thread, from, *type));
  return type->mirror;
}

Result<Object*> boxed_constant(Thread& thread, Class& from, PoolIndex index) {
  return box(thread, constant_type(from.pool(), index), KILN_TRY(resolve_constant(thread, from, index)));
}

// Null for no arguments. A sole argument goes without an array, as on `java`: the library then takes a quicker path.
Result<Object*> static_arguments(Thread& thread, Class& from, std::span<const PoolIndex> indices) {
  if (indices.empty()) return nullptr;
  Array* arguments = KILN_TRY(new_array_from(thread, kObjectClass, indices,
                                             [&](PoolIndex index) { return boxed_constant(thread, from, index); }));
  Object* first = arguments->reference_at(0);
  return indices.size() == 1 && first != nullptr && !first->klass().is_array() ? first : arguments;
}

// Resolves what the bootstrap method of a Dynamic or InvokeDynamic entry needs, and hands it to `upcall`.
template <typename... More>
Result<Object*> bootstrap(Thread& thread, KnownMethod<Object*>& upcall, Class& from, PoolIndex index, More... more) {
  KILN_TRY(thread.check_stack());  // a constant may be among its own arguments
  const classfile::BootstrapMethod& specifier = from.file->bootstrap_methods[from.pool().bootstrap_index(index)];
  const auto [name, descriptor] = from.pool().member(index);
  Object* handle = KILN_TRY(boxed_constant(thread, from, specifier.handle));
  Object* type = KILN_TRY(resolve_type(thread, from, descriptor));
  Object* arguments = KILN_TRY(static_arguments(thread, from, specifier.arguments));
  return upcall(thread, &from, index, handle, KILN_TRY(intern(thread, name.view())), type, arguments, more...);
}

// The library returns the adapter's MemberName, and leaves the appendix in an array.
Adapter adapter_of(Object* member, Array& appendix) {
  return {kMemberTarget.get(*member), appendix.reference_at(0), member};
}

class LibraryLinker final : public DynamicLinker {
 public:
  Result<Object*> method_type(Thread& thread, Class& from, Symbol descriptor) override {
    return resolve_method_type(thread, from, descriptor);
  }

  Result<Object*> method_handle(Thread& thread, Class& from, PoolIndex index) override {
    const HandleTarget target = KILN_TRY(resolve_handle_target(thread, from, index));
    Object* type = KILN_TRY(resolve_type(thread, from, target.descriptor));
    return kLinkHandle(thread, &from, target.kind, target.owner, KILN_TRY(intern(thread, target.name.view())), type);
  }

  Result<Object*> dynamic_constant(Thread& thread, Class& from, PoolIndex index) override {
    return bootstrap(thread, kLinkConstant, from, index);
  }

  Slot unbox(Object& box) override { return jdk::unbox(box); }

  Result<Adapter> link_dynamic_call(Thread& thread, Class& from, PoolIndex index) override {
    if (const Adapter shortcut = KILN_TRY(try_shortcut(thread, from, index)); shortcut.method != nullptr)
      return shortcut;
    Array* appendix = KILN_TRY(kObjectClass.new_array(thread, 1));
    return adapter_of(KILN_TRY(bootstrap(thread, kLinkCallSite, from, index, appendix)), *appendix);
  }

  Result<Adapter> link_polymorphic_call(Thread& thread, Class& from, Method& declared, Symbol descriptor) override {
    Object* type = KILN_TRY(resolve_method_type(thread, from, descriptor));
    Object* name = KILN_TRY(intern(thread, declared.name.view()));
    Array* appendix = KILN_TRY(kObjectClass.new_array(thread, 1));
    Object* member =
        KILN_TRY(kLinkMethod(thread, &from, HandleKind::InvokeVirtual, declared.holder, name, type, appendix));
    return adapter_of(member, *appendix);
  }
};

constinit KnownClass kCallSite("java/lang/invoke/CallSite");
constinit KnownField<Object*> kCallSiteTarget(kCallSite, "target");

// Compiled code may have inlined the old target.
void set_call_site_target(Object& site, Object* target) {
  kCallSiteTarget.set(site, target);
  std::atomic_thread_fence(std::memory_order_seq_cst);
  recheck_assumptions(std::array<const void*, 1>{&site});
}

// With assertions on, the library asks for the VM's constants one by one to compare them. Kiln offers none.
int32_t named_constant() { return 0; }

constexpr Builtin kBuiltins[] = {
    builtin<set_call_site_target>("setCallSiteTargetNormal"),
    builtin<set_call_site_target>("setCallSiteTargetVolatile"),
    builtin<do_nothing>("clearCallSiteContext"),
    builtin<named_constant>("getNamedCon"),
    builtin<do_nothing>("registerNatives"),
};
const BuiltinTable kTable("java/lang/invoke/MethodHandleNatives", kBuiltins);

// The declarations of invoke() and invokeExact() run only if reflection or JNI calls them.
Result<Slot> refuse_reflective_call(Thread& thread, Method& method, Arguments /*arguments*/) {
  return raise(thread, Error::UnsupportedOperationException, "MethodHandle.", method.name,
               " cannot be invoked reflectively");
}

constexpr Builtin kHandleBuiltins[] = {{"invoke", {}, refuse_reflective_call},
                                       {"invokeExact", {}, refuse_reflective_call}};
const BuiltinTable kHandleTable("java/lang/invoke/MethodHandle", kHandleBuiltins);

}  // namespace

DynamicLinker& library_linker() {
  static constinit LibraryLinker linker;
  return linker;
}

}  // namespace kiln::jdk
