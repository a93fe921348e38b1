// The short cut for LambdaMetafactory. For `Function<String, Integer> f = s -> s.length() + n` in class Main it defines
//
//   final class Main$$Lambda$1 implements Function {
//     private final int arg$1;
//     private Main$$Lambda$1(int n) { arg$1 = n; }
//     public Object apply(Object s) { return Main.lambda$main$0(arg$1, (String) s); }
//   }
//
// as the library would, and adds an adapter that constructs it. A lambda that captures nothing has one instance, which
// is the call site's appendix.
#include <algorithm>

#include "base/address_space.h"
#include "base/text.h"
#include "classfile/descriptor.h"
#include "jdk-stubs/invoke/handle_constants.h"
#include "jdk-stubs/invoke/shortcuts/adaptation.h"
#include "jdk-stubs/invoke/shortcuts/shortcuts.h"
#include "model/library_layout.h"
#include "runtime/loading/access.h"
#include "runtime/memory/allocation.h"

namespace kiln::jdk {
namespace {

using classfile::HandleKind;
using classfile::Tag;

// The arguments of both bootstrap methods; only altMetafactory has flags.
enum Argument : size_t { kErasedType, kImplementation, kCheckedType, kFlags };

constexpr uint32_t kSerializableFlag = 1;
constexpr uint32_t kListFlags = 2 | 4;  // a count of marker interfaces follows, and a count of bridge methods
constexpr size_t kMostParameters = 100;

std::atomic<int> lambda_count = 0;  // not saved in an image, so that a program's first lambda is number 1

struct Lambda {
  Class& interface() const { return *factory.result; }
  bool has_receiver() const {
    return target.kind != HandleKind::InvokeStatic && target.kind != HandleKind::NewInvokeSpecial;
  }

  const DynamicSite& site;
  bool is_serializable;
  MethodTypes factory;  // from the captured values to the interface
  MethodTypes erased;   // of the interface's method
  HandleTarget target;
  MethodTypes implementation;  // of the target, with its receiver or new instance
  MethodTypes checked;         // of the interface's method, with its type arguments filled in
};

// Whether the library would treat the target as a plain instruction in a nestmate does.
bool has_plain_target(const Lambda& lambda) {
  Class& from = lambda.site.from;
  const Method& method = *lambda.target.method;
  if (method.is_caller_sensitive || is_signature_polymorphic(method) || lambda.target.owner->is_array()) return false;
  if (method.access.is_protected() && method.holder->package != from.package) return false;
  if (lambda.target.kind == HandleKind::InvokeSpecial && !(method.holder == &from && method.access.is_private()))
    return false;
  return method.holder == lambda.target.owner || (!lambda.is_serializable && can_access_class(from, *method.holder));
}

// Whether initialising a class that implements the interface could run the program's code (JVMS 5.5, step 7).
bool may_run_initializer(const Class& interface) {
  if (comes_with_jdk(interface)) return false;
  const auto is_initializer = [](const Method& method) { return method.name == "<clinit>"; };
  const auto is_default = [](const Method& method) { return !method.is_abstract() && !method.is_static(); };
  const bool has_started = interface.state == ClassState::Initializing || interface.is_initialized();
  return (!has_started && std::ranges::any_of(interface.methods, is_initializer) &&
          std::ranges::any_of(interface.methods, is_default)) ||
         std::ranges::any_of(interface.interfaces, [](const Class* super) { return may_run_initializer(*super); });
}

bool has_plain_interface(const Lambda& lambda) {
  const Class& interface = lambda.interface();
  return interface.is_interface() && !interface.file->permitted_subclasses && !may_run_initializer(interface) &&
         (lambda.is_serializable || !interface.is_subtype_of(*library_layout.serializable_class));
}

bool parameters_fit(const Lambda& lambda) {
  const std::vector<Class*>& wanted = lambda.implementation.parameters;
  const size_t captured = lambda.factory.parameters.size();
  const size_t passed = lambda.erased.parameters.size();
  if (wanted.size() != captured + passed || lambda.checked.parameters.size() != passed ||
      wanted.size() > kMostParameters)
    return false;
  for (size_t index = 0; index != wanted.size(); ++index) {
    const Class& given =
        index < captured ? *lambda.factory.parameters[index] : *lambda.checked.parameters[index - captured];
    if (index >= captured && !given.is_subtype_of(*lambda.erased.parameters[index - captured])) return false;
    const bool fits = index == 0 && lambda.has_receiver() ? given.is_subtype_of(*wanted[index])
                      : index < captured                  ? &given == wanted[index]
                                                          : always_adapts(given, *wanted[index]);
    if (!fits) return false;
  }
  return true;
}

bool result_fits(const Lambda& lambda) {
  const Class& given = *lambda.implementation.result;
  const Class& wanted = *lambda.checked.result;
  if (!wanted.is_subtype_of(*lambda.erased.result)) return false;
  if (wanted.type == BasicType::Void || given.type == BasicType::Void) return wanted.type == BasicType::Void;
  const bool is_checked_later =
      !given.is_primitive() && (!wanted.is_primitive() || unboxed_type(given) == BasicType::Reference);
  return is_checked_later || always_adapts(given, wanted);
}

class Generator {
 public:
  explicit Generator(const Lambda& lambda)
      : writer(concat(lambda.site.from.name, "$$Lambda$", ++lambda_count)), lambda_(lambda) {
    for_each_parameter(lambda.site.descriptor.view(), [&](std::string_view type) {
      captures_.push_back({concat("arg$", captures_.size() + 1), type, basic_type_of(type.front())});
      writer.add_field(AccessFlags::kPrivate | AccessFlags::kFinal, captures_.back().name, type);
      capture_descriptors_ += type;
    });
    writer.add_interface(lambda.interface().name.view());
    write_constructor();
    write_interface_method();
    if (lambda.is_serializable) write_serialization();
    write_adapter();
  }

  ClassWriter writer;

 private:
  struct Capture {
    std::string name;
    std::string_view descriptor;
    BasicType type;
  };

  std::string constructor_descriptor() const { return concat('(', capture_descriptors_, ")V"); }

  void get_capture(MethodWriter& code, const Capture& capture) const {
    code.load(BasicType::Reference, 0);
    code.access(Opcode::getfield, writer.name, capture.name, capture.descriptor);
  }

  void write_constructor() {
    MethodWriter code(writer, AccessFlags::kPrivate, "<init>", constructor_descriptor());
    code.load(BasicType::Reference, 0);
    code.invoke(Opcode::invokespecial, "java/lang/Object", "<init>", "()V");
    for (int slot = 1; const Capture& capture : captures_) {
      code.load(BasicType::Reference, 0);
      code.load(capture.type, std::exchange(slot, slot + slot_count(capture.type)));
      code.access(Opcode::putfield, writer.name, capture.name, capture.descriptor);
    }
    code.return_value(BasicType::Void);
  }

  void call_target(MethodWriter& code) const {
    const HandleTarget& target = lambda_.target;
    const bool in_interface = target.owner->is_interface();
    Opcode opcode = in_interface ? Opcode::invokeinterface : Opcode::invokevirtual;
    if (!lambda_.has_receiver())
      opcode = target.kind == HandleKind::InvokeStatic ? Opcode::invokestatic : Opcode::invokespecial;
    code.invoke(opcode, target.owner->name.view(), target.name.view(), target.descriptor.view(), in_interface);
  }

  void write_interface_method() {
    MethodWriter code(writer, AccessFlags::kPublic, lambda_.site.name.view(),
                      lambda_.site.text_argument(kErasedType).view());
    if (lambda_.target.kind == HandleKind::NewInvokeSpecial) {
      code.emit(Opcode::new_, lambda_.target.owner->name.view());
      code.emit(Opcode::dup);
    }
    for (const Capture& capture : captures_) get_capture(code, capture);
    int slot = 1;
    for (size_t index = 0; const Class* erased : lambda_.erased.parameters) {
      const Class& checked = *lambda_.checked.parameters[index];
      code.load(erased->type, std::exchange(slot, slot + slot_count(erased->type)));
      adapt(code, *erased, checked);
      adapt(code, checked, *lambda_.implementation.parameters[captures_.size() + index++]);
    }
    call_target(code);
    const Class& result = *lambda_.erased.result;
    if (result.type != BasicType::Void) adapt(code, *lambda_.implementation.result, result);
    code.return_value(result.type);
  }

  void push_captures_as_array(MethodWriter& code) const {
    code.push_int(static_cast<int16_t>(captures_.size()));
    code.emit(Opcode::anewarray, "java/lang/Object");
    for (int16_t index = 0; const Capture& capture : captures_) {
      code.emit(Opcode::dup);
      code.push_int(index++);
      get_capture(code, capture);
      box_top(code, capture.type);
      code.emit(Opcode::aastore);
    }
  }

  void write_serialization() {
    constexpr std::string_view kSerialized = "java/lang/invoke/SerializedLambda";
    constexpr std::string_view kThreeStrings = "Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;";
    const DynamicSite& site = lambda_.site;
    const HandleTarget& target = lambda_.target;
    const Class& serializable = *library_layout.serializable_class;
    if (!lambda_.interface().is_subtype_of(serializable)) writer.add_interface(serializable.name.view());

    MethodWriter code(writer, AccessFlags::kPrivate | AccessFlags::kFinal, "writeReplace", "()Ljava/lang/Object;");
    code.emit(Opcode::new_, kSerialized);
    code.emit(Opcode::dup);
    code.push_class(site.from.name.view());
    for (const Symbol text : {lambda_.interface().name, site.name, site.text_argument(kErasedType)})
      code.push_string(text.view());
    code.push_int(static_cast<int16_t>(target.kind));
    for (const Symbol text : {target.owner->name, target.name, target.descriptor, site.text_argument(kCheckedType)}) {
      code.push_string(text.view());
    }
    push_captures_as_array(code);
    code.invoke(
        Opcode::invokespecial, kSerialized, "<init>",
        concat("(Ljava/lang/Class;", kThreeStrings, 'I', kThreeStrings, "Ljava/lang/String;[Ljava/lang/Object;)V"));
    code.return_value(BasicType::Reference);
  }

  void write_adapter() {
    const std::string type = concat('L', lambda_.interface().name, ';');
    MethodWriter code(writer, kAdapterAccess, kAdapterName,
                      concat('(', captures_.empty() ? type : capture_descriptors_, ')', type));
    if (captures_.empty()) {
      code.load(BasicType::Reference, 0);
    } else {
      code.emit(Opcode::new_, writer.name);
      code.emit(Opcode::dup);
      for (int slot = 0; const Capture& capture : captures_) {
        code.load(capture.type, std::exchange(slot, slot + slot_count(capture.type)));
      }
      code.invoke(Opcode::invokespecial, writer.name, "<init>", constructor_descriptor());
    }
    code.return_value(BasicType::Reference);
  }

  const Lambda& lambda_;
  std::vector<Capture> captures_;
  std::string capture_descriptors_;
};

// Resolves in the order of the general path, so that the same error comes first.
Result<void> resolve(Thread& thread, Lambda& lambda) {
  const DynamicSite& site = lambda.site;
  lambda.factory = KILN_TRY(resolve_accessible_types(thread, site.from, site.descriptor));
  lambda.erased = KILN_TRY(resolve_accessible_types(thread, site.from, site.text_argument(kErasedType)));
  lambda.target = KILN_TRY(resolve_handle_target(thread, site.from, site.arguments[kImplementation]));
  lambda.implementation = KILN_TRY(resolve_accessible_types(thread, site.from, lambda.target.descriptor));
  lambda.checked = KILN_TRY(resolve_accessible_types(thread, site.from, site.text_argument(kCheckedType)));

  std::vector<Class*>& parameters = lambda.implementation.parameters;
  if (lambda.has_receiver()) parameters.insert(parameters.begin(), lambda.target.owner);
  if (lambda.target.kind == HandleKind::NewInvokeSpecial) lambda.implementation.result = lambda.target.owner;
  return {};
}

Result<Adapter> link(Thread& thread, const DynamicSite& site, bool is_serializable) {
  if (!site.has_argument(kErasedType, Tag::MethodType) || !site.has_argument(kImplementation, Tag::MethodHandle) ||
      !site.has_argument(kCheckedType, Tag::MethodType) ||
      site.from.pool().handle_kind(site.arguments[kImplementation]) <= HandleKind::PutStatic ||
      site.name.view().starts_with('<') || site.name == "writeReplace" || site.name == kAdapterName) {
    return Adapter();
  }
  Lambda lambda{site, is_serializable};
  KILN_TRY(resolve(thread, lambda));
  if (!has_plain_target(lambda) || !has_plain_interface(lambda) || !parameters_fit(lambda) || !result_fits(lambda)) {
    return Adapter();
  }
  Generator generator(lambda);
  Adapter adapter = KILN_TRY(define_adapter(thread, site, site.from, generator.writer));
  if (lambda.factory.parameters.empty()) adapter.appendix = KILN_TRY(new_instance(thread, *adapter.method->holder));
  return adapter;
}

}  // namespace

Result<Adapter> link_lambda(Thread& thread, const DynamicSite& site) {
  if (site.arguments.size() != kFlags) return Adapter();
  return link(thread, site, false);
}

// Takes serializable lambdas, which Comparator is full of, but none with marker interfaces or bridge methods.
Result<Adapter> link_flagged_lambda(Thread& thread, const DynamicSite& site) {
  if (!site.has_argument(kFlags, Tag::Integer)) return Adapter();
  const uint32_t bits = site.from.pool().bits32(site.arguments[kFlags]);
  if (site.arguments.size() != kFlags + 1 + std::popcount(bits & kListFlags)) return Adapter();
  for (size_t position = kFlags + 1; position != site.arguments.size(); ++position) {
    if (!site.has_argument(position, Tag::Integer) || site.from.pool().bits32(site.arguments[position]) != 0)
      return Adapter();
  }
  return link(thread, site, (bits & kSerializableFlag) != 0);
}

}  // namespace kiln::jdk
