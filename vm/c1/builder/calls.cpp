// Calls. Each step tries to learn more about the callee and hands on to the next:
//   invoke -> call_virtual -> call_by_profile -> call_exactly -> an intrinsic, the inlined body, or a real call.
#include <algorithm>

#include "c1/builder/inlining.h"
#include "c1/builder/parser.h"
#include "c1/builder/slow_paths.h"
#include "c1/intrinsics/intrinsics.h"
#include "c1/simplify/stamps.h"
#include "classfile/descriptor.h"
#include "classfile/stack_effect.h"
#include "model/library_layout.h"
#include "runtime/errors.h"
#include "runtime/loading/member_lookup.h"
#include "runtime/loading/resolution.h"

namespace kiln::c1 {

namespace {

// A class that takes less of a site's calls than this is not worth a test of its own.
constexpr double kSmallestTestedShare = 0.12;

// JVMS 2.9.3
bool may_be_polymorphic(const classfile::ConstantPool& pool, PoolIndex index) {
  const Symbol owner = pool.text(pool.member_class(index));
  return owner == "java/lang/invoke/MethodHandle" || owner == "java/lang/invoke/VarHandle";
}

bool fits(const Method& callee, Values arguments, Type result) {
  std::vector<Type> types(callee.is_static() ? 0 : 1, Type::Reference);
  for_each_parameter(callee.descriptor.view(),
                     [&](std::string_view type) { types.push_back(type_of(basic_type_of(type.front()))); });
  return std::ranges::equal(types, arguments, {}, {}, &Node::type) &&
         (result == Type::Void || result == type_of(callee.result));
}

// A profile may stem from calls whose receivers could not come here, and may name a class that makes the call fail.
Method* target_for(Class& klass, Method& resolved) {
  if (klass.state < ClassState::Linked || !klass.is_subtype_of(*resolved.holder)) return nullptr;
  Method* target = select_method(klass, resolved);
  return target == nullptr || target->is_abstract() ? nullptr : target;
}

bool has_one_body(const Method& method) {
  return !method.is_abstract() && !method.holder->is_interface() && !method.is_overridden;
}

void assume_not_overridden(Graph& graph, Method& method) {
  if (!method.access.is_final()) graph.assumptions.push_back({Assumption::Kind::NotOverridden, &method});
}

Node* mark_as_box(Builder& builder, Class& klass, Node* object, Node* value) {
  if (!builder.is_reachable() || builder.level() != Level::Optimized) return object;
  Node* box = builder.graph.new_node(Op::Box, Type::Reference, {object, value});
  box->stamp = exact_stamp(klass);
  return builder.add(box);
}

// What the stubs of x64/handle_linkers.cpp would read: the method of a handle's LambdaForm, or that of a MemberName.
Node* load_linked_method(Builder& builder, Node* link, bool is_handle) {
  const auto read = [&](Node* object, uint32_t offset, BasicType type) {
    return builder.load(type_of(type), object, builder.zero(Type::Int),
                        {.offset = static_cast<int32_t>(offset), .stored = type, .region = Region::Anywhere});
  };
  if (is_handle) {
    Node* form = read(link, library_layout.handle_form, BasicType::Reference);
    link = read(form, library_layout.form_entry, BasicType::Reference);
  }
  return read(link, library_layout.member_target, BasicType::Long);
}

Class& class_in(TypeProfile::Row row) { return *pointer_to<Class>(row.class_address); }

}  // namespace

void Parser::invoke(const classfile::Instruction& instruction) {
  const Opcode opcode = instruction.opcode();
  const classfile::ConstantPool& pool = method_.holder->pool();
  size_t count = classfile::has_receiver(opcode) ? 1 : 0;
  const std::string_view result_descriptor =
      for_each_parameter(pool.member(instruction.pool_index()).descriptor.view(), [&](std::string_view) { ++count; });
  call_result_ = type_of(basic_type_of(result_descriptor.front()));
  List<Node*> arguments(count, &graph.arena);
  while (count > 0) arguments[--count] = pop();

  CallSite& site = method_.call_site(bci_);
  const bool is_linked = site.dispatch != Dispatch::Unlinked || try_link_call(method_, site);
  if (!is_linked && traps_as_unlinked()) return;
  Node* result =
      is_linked ? call_linked(site, arguments)
                : call_unlinked(site, arguments,
                                opcode == Opcode::invokedynamic || may_be_polymorphic(pool, instruction.pool_index()));
  if (call_result_ == Type::Void || !builder.is_reachable()) return;
  if (result->is(Op::Call) && result->state == state_in_call_)
    result->stamp = declared_stamp(*method_.holder, result_descriptor);
  push(result);
}

Node* Parser::call_linked(const CallSite& site, List<Node*>& arguments) {
  if (classfile::has_receiver(site.opcode)) check_not_null(arguments.front());
  if (site.dispatch == Dispatch::Static) require_initialized(*site.target->holder);
  if (site.appendix != nullptr) arguments.push_back(graph.object_constant(site.appendix));
  if (site.receiver_bound != nullptr) {
    guess_class(arguments.front(), site.receiver_bound);
    Node* bound = graph.class_constant(*site.receiver_bound);
    check({Condition::Subtype, builder.class_of(arguments.front()), bound}, TrapReason::CastCheck,
          brief_call<raise_missing_interface>, {arguments.front(), bound});
  }
  const bool is_bound = site.dispatch == Dispatch::Static || site.dispatch == Dispatch::Direct;
  return is_bound ? call_exactly(*site.target, arguments) : call_virtual(*site.target, arguments);
}

Node* Parser::call_unlinked(CallSite& site, List<Node*>& arguments, bool may_have_appendix) {
  Node* null = builder.zero(Type::Reference);
  Node* pointer = graph.pointer_constant(&site);
  Node* callee = call_runtime(
      Type::Long, runtime_call<slow::link_target>,
      {graph.pointer_constant(&method_), pointer, classfile::has_receiver(site.opcode) ? arguments.front() : null});
  if (!may_have_appendix) return emit_call(callee, arguments);

  Node* appendix =
      builder.load(Type::Reference, pointer, builder.zero(Type::Int),
                   {.offset = offsetof(CallSite, appendix), .stored = BasicType::Long, .region = Region::Anywhere});
  const Path with_appendix = builder.fork({Condition::NotEqual, appendix, null}, 0.5F);
  Join done(builder);
  Node* result = emit_call(callee, arguments);
  done.add(builder.suspend(), result);
  builder.resume(with_appendix);
  arguments.push_back(appendix);
  return done.finish(emit_call(callee, arguments));
}

Node* Parser::call_virtual(Method& resolved, Values arguments) {
  if (!builder.is_reachable()) return nullptr;
  const Stamp receiver = builder.stamp_of(arguments.front());
  // Other callers of this method may know less about the receiver, so its stamp does not count here.
  if (!has_one_body(resolved)) record_class(arguments.front());
  if (Method* target = sole_target(resolved, receiver)) return call_exactly(*target, arguments);
  return call_by_profile(resolved, arguments);
}

// Class hierarchy analysis (Dean, Grove and Chambers 1995).
Method* Parser::sole_target(Method& resolved, Stamp receiver) {
  if (resolved.table_index < 0) return &resolved;
  if (receiver.is_exact) return target_for(*receiver.klass, resolved);
  Method* target =
      receiver.klass == nullptr || receiver.klass->is_interface() ? nullptr : target_for(*receiver.klass, resolved);
  if (target == nullptr) target = &resolved;
  if (!has_one_body(*target)) return nullptr;
  assume_not_overridden(graph, *target);
  return target;
}

// The cases of a call, the commonest first. Classes that inherit one method, which nothing overrides, are one case.
std::vector<Parser::CallCase> Parser::cases_of(std::span<const TypeProfile::Row> rows, bool has_others,
                                               Method& resolved, Node* klass) {
  std::vector<CallCase> cases;
  for (const TypeProfile::Row row : rows) {
    Method* target = row.count == 0 || row.class_address == 0 ? nullptr : target_for(class_in(row), resolved);
    if (target == nullptr) continue;
    const Test is_exact{Condition::Equal, klass, graph.class_constant(class_in(row))};
    if (builder.decide(is_exact) == false) continue;
    const bool is_inherited = has_one_body(*target) && target->holder->is_subtype_of(*resolved.holder);
    const auto twin = is_inherited ? std::ranges::find(cases, target, &CallCase::target) : cases.end();
    const bool has_twin = twin != cases.end();
    CallCase& found = has_twin ? *twin : cases.emplace_back(CallCase{is_exact, target, 0});
    found.count += row.count;
    if (has_twin || (is_inherited && has_others && target->holder != &class_in(row))) {
      found.test = {Condition::Subtype, klass, graph.class_constant(*target->holder)};
    }
  }
  std::ranges::stable_sort(cases, std::greater{}, &CallCase::count);
  return cases;
}

// Tests for the classes that the site has met most, which makes an inline cache whose targets can be inlined.
Node* Parser::call_by_profile(Method& resolved, Values arguments) {
  Node* klass = builder.class_of(arguments.front());
  std::vector<CallCase> cases;
  double remaining = 0;
  bool is_complete = false;
  Class* implementor = resolved.holder->sole_implementor;
  if (const TypeProfile* profile = type_profile()) {
    remaining = profile->others;
    is_complete = remaining == 0 && may_guess(TrapReason::ClassCheck);
    cases = cases_of(profile->rows, remaining != 0, resolved, klass);
  } else if (implementor != nullptr && implementor != resolved.holder && builder.level() != Level::Profiled) {
    cases = cases_of(std::array{TypeProfile::Row{static_cast<uint32_t>(address_of(implementor)), 1}}, false, resolved,
                     klass);
  }
  for (const CallCase& known : cases) remaining += known.count;
  const double total = remaining;

  Join done(builder);
  for (const CallCase& known : cases) {
    Path others;
    if (is_complete && &known == &cases.back()) {
      guard(known.test, TrapReason::ClassCheck);
    } else if (is_complete || known.count >= total * kSmallestTestedShare) {
      others = builder.fork(known.test.negated(), std::max(kRare, static_cast<float>(1 - known.count / remaining)));
    } else {
      break;
    }
    if (known.test.condition == Condition::Subtype) assume_not_overridden(graph, *known.target);
    Node* result = call_exactly(*known.target, arguments);
    done.add(builder.suspend(), result);
    builder.resume(others);
    remaining -= known.count;
  }
  return done.finish(call_through_table(resolved, arguments));
}

Node* Parser::call_through_table(Method& resolved, Values arguments) {
  if (!builder.is_reachable()) return nullptr;
  report_inlining(*this, resolved, {.reason = "virtual call"});
  Node* table = builder.class_of(arguments.front());
  size_t first = sizeof(Class);
  if (resolved.holder->is_interface()) {
    Node* interface = graph.class_constant(*resolved.holder);
    Node* entry = builder.emit(Op::FindInterface, Type::Long, {table, interface});
    check({Condition::NotEqual, entry, builder.zero(Type::Long)}, TrapReason::CastCheck,
          brief_call<raise_missing_interface>, {arguments.front(), interface});
    table = builder.load_fixed(Type::Long, entry, offsetof(InterfaceEntry, methods));
    first = 0;
  }
  return emit_call(builder.load_fixed(Type::Long, table, first + resolved.table_index * sizeof(uintptr_t)), arguments);
}

Node* Parser::call_exactly(Method& callee, Values arguments) {
  if (!builder.is_reachable()) return nullptr;
  if (callee.linker != HandleLinker::None) return call_through_handle(callee, arguments);
  if (const std::optional<Node*> result = translate_intrinsic(*this, callee, arguments)) {
    report_inlining(*this, callee, {.inlines = true, .reason = "intrinsic"});
    return call_result_ == Type::Void ? nullptr : *result;
  }
  const InliningVerdict verdict = judge_inlining(*this, callee, arguments);
  report_inlining(*this, callee, verdict);
  if (!verdict.inlines) return call(callee, arguments);
  const float frequency = builder.frequency;
  Parser inlined(builder, callee, *builder.flow_of(callee), this);
  Node* result = verdict.is_partial ? inlined.parse_early_exits(arguments) : inlined.parse(arguments);
  builder.frequency = frequency;
  builder.method = &method_;
  builder.bci = bci_;
  return callee.intrinsic == Intrinsic::Box ? mark_as_box(builder, *callee.holder, result, arguments[0]) : result;
}

// A constant method handle leads to the method of its LambdaForm, and a constant MemberName to its own.
Node* Parser::call_through_handle(Method& linker, Values arguments) {
  const bool is_basic = linker.linker == HandleLinker::InvokeBasic;
  const bool is_virtual =
      linker.linker == HandleLinker::LinkToVirtual || linker.linker == HandleLinker::LinkToInterface;
  const Values passed = is_basic ? arguments : arguments.first(arguments.size() - 1);
  Node* link = is_basic ? arguments.front() : arguments.back();
  if (link->is_constant(0) || (is_virtual && !link->is_constant())) return call(linker, arguments);
  if (!link->is_constant()) {
    if (linker.linker == HandleLinker::LinkToSpecial) check_not_null(passed.front());
    return builder.is_reachable() ? emit_call(load_linked_method(builder, link, is_basic), passed) : nullptr;
  }
  auto* member = link->pointer<Object>();
  if (is_basic) {
    Object* form = read_for_compiler(member->field<Compressed>(library_layout.handle_form));
    member = read_for_compiler(form->field<Compressed>(library_layout.form_entry));
  }
  Method* target = member == nullptr ? nullptr : member->field<Method*>(library_layout.member_target);
  if (target == nullptr || !fits(*target, passed, call_result_)) return call(linker, arguments);

  if (!target->is_static()) check_not_null(passed.front());
  return is_virtual ? call_virtual(*target, passed) : call_exactly(*target, passed);
}

Node* Parser::call(Method& callee, Values arguments) {
  graph.refer_to(*callee.holder);
  return emit_call(graph.pointer_constant(&callee), arguments);
}

Node* Parser::emit_call(Node* callee, Values arguments) {
  Node* node = graph.new_node(Op::Call, call_result_);
  node->inputs = graph.arena.make_array<Node*>(arguments.size() + 1);
  node->inputs[0] = callee;
  std::ranges::copy(arguments, node->inputs.begin() + 1);
  add_safepoint(node, state_in_call(), Throws::Sometimes);
  return call_result_ == Type::Void ? nullptr : node;
}

}  // namespace kiln::c1
