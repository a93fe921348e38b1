// Fields, arrays and allocation.
#include "base/flags.h"
#include "c1/builder/parser.h"
#include "c1/builder/slow_paths.h"
#include "c1/simplify/stamps.h"
#include "model/library_layout.h"
#include "runtime/errors.h"
#include "runtime/execution/typed_access.h"
#include "runtime/loading/class_loading.h"
#include "runtime/loading/initialization.h"
#include "runtime/loading/resolution.h"
#include "runtime/memory/allocation.h"

namespace kiln::c1 {

namespace {

using classfile::Instruction;

constexpr int64_t kMostUnrolledRows = 4;

// Whether `value` was read from `array`, as when a sort moves elements.
bool is_element_of(const Node* value, const Node* array) {
  return value->is(Op::Load) && value->place.region == Region::Element && value->input(0) == array;
}

}  // namespace

// Where an interpreter has run the method first, a name that is still not resolved marks a path that never ran.
bool Parser::traps_as_unlinked() {
  if (builder.level() != Level::Optimized || !flags.UseInterpreter || !may_guess(TrapReason::Unlinked)) return false;
  builder.trap(TrapReason::Unlinked, state_before());
  return true;
}

Node* Parser::resolve_slowly(Type result, RuntimeCall function, PoolIndex index) {
  return call_runtime(result, function,
                      {graph.class_constant(*method_.holder), graph.int_constant(static_cast<int32_t>(index))});
}

void Parser::require_initialized(Class& klass) {
  if (klass.is_initialized()) return;
  // Whoever called a static method has initialised its class, or is doing so.
  for (const Parser* active = this; active != nullptr; active = active->caller_) {
    if (active->method_.is_static() && active->method_.holder == &klass) return;
  }
  if (klass.state < ClassState::Initializing && traps_as_unlinked()) return;
  Node* pointer = graph.class_constant(klass);
  Node* state = builder.load(Type::Int, pointer, builder.zero(Type::Int),
                             {.offset = offsetof(Class, state), .stored = BasicType::Byte, .region = Region::Anywhere});
  Join ready(builder);
  ready.add(
      builder.fork({Condition::Equal, state, graph.int_constant(static_cast<int>(ClassState::Initialized))}, kUsual));
  call_runtime(Type::Void, runtime_call<initialize_class>, {pointer});
  ready.finish();
}

void Parser::store(Node* base, Node* index, Place place, Node* value) {
  Node* node = graph.new_node(Op::Store, Type::Void, {base, index, value});
  node->place = place;
  node->place.needs_barrier = place.stored == BasicType::Reference;
  builder.add(node);
}

void Parser::fence(FenceKind kind) {
  Node* node = graph.new_node(Op::Fence, Type::Void);
  node->bits = static_cast<int64_t>(kind);
  builder.add(node);
}

void Parser::access_field(const Instruction& instruction) {
  const Opcode opcode = instruction.opcode();
  Field* field = try_link_field_access(method_, opcode, instruction.pool_index());
  if (field == nullptr) return access_unlinked_field(instruction);
  Node* value = opcode == Opcode::putfield || opcode == Opcode::putstatic ? pop() : nullptr;
  Node* base = nullptr;
  if (field->access.is_static()) {
    require_initialized(*field->holder);
    base = graph.long_constant(static_cast<int64_t>(field->static_address()));
  } else {
    base = pop();
    check_not_null(base);
  }
  Node* no_index = builder.zero(Type::Int);
  if (value == nullptr) {
    const Stamp stamp = declared_stamp(*field->holder, field->descriptor.view());
    return push(builder.load(type_of(field->type), base, no_index, place_of(*field), stamp));
  }
  store(base, no_index, place_of(*field),
        field->type == BasicType::Boolean ? builder.narrow(value, field->type) : value);
  if (field->access.is_volatile()) fence(FenceKind::Threads);
}

void Parser::access_unlinked_field(const Instruction& instruction) {
  if (traps_as_unlinked()) return;
  const Opcode opcode = instruction.opcode();
  const PoolIndex index = instruction.pool_index();
  const BasicType stored = basic_type_of(method_.holder->pool().member(index).descriptor.view().front());
  const Type bits_type = bits_type_of(type_of(stored));
  Node* value = opcode == Opcode::putfield || opcode == Opcode::putstatic ? pop() : nullptr;
  Node* object = opcode >= Opcode::getfield ? pop() : builder.zero(Type::Reference);
  Node* field = call_runtime(Type::Long, runtime_call<slow::link_field>,
                             {graph.pointer_constant(&method_), graph.int_constant(static_cast<int>(opcode)),
                              graph.int_constant(static_cast<int32_t>(index))});
  if (opcode >= Opcode::getfield) check_not_null(object);
  if (value == nullptr) {
    Node* bits = call_leaf(Op::CallLeaf, bits_type, address_of(read_field), {object, field});
    return push(builder.reinterpret(bits, type_of(stored)));
  }
  Node* bits = builder.reinterpret(builder.narrow(value, stored), bits_type);
  call_leaf(Op::CallLeaf, Type::Void, address_of(write_field), {object, field, bits});
}

void Parser::access_element(Opcode opcode) {
  const bool stores = opcode >= Opcode::iastore;
  const BasicType type = basic_type_of("IJFDLBCS"[distance(stores ? Opcode::iastore : Opcode::iaload, opcode)]);
  Node* value = stores ? pop() : nullptr;
  Node* index = pop();
  Node* array = pop();
  check_not_null(array);
  Node* length = builder.length_of(array);
  check({Condition::Below, index, length}, TrapReason::RangeCheck, brief_call<raise_bad_index>, {index, length});
  if (!builder.is_reachable()) return;

  if (!stores) {
    const Class* klass = type == BasicType::Reference ? builder.stamp_of(array).klass : nullptr;
    const Stamp stamp = klass != nullptr && klass->is_array() ? declared_stamp(*klass->component) : Stamp{};
    return push(builder.load(type_of(type), array, index, place_of_element(type), stamp));
  }
  if (type == BasicType::Reference) check_array_store(array, value);
  if (type == BasicType::Byte && !builder.range_of(value).lies_in({0, 1})) {
    const Test holds_booleans{Condition::Equal, builder.class_of(array),
                              graph.class_constant(primitive_array_class(BasicType::Boolean))};
    value =
        builder.binary(Op::And, value, builder.select(holds_booleans, graph.int_constant(1), graph.int_constant(-1)));
  }
  store(array, index, place_of_element(type), value);
}

void Parser::check_array_store(Node* array, Node* value) {
  if (value->is_constant(0) || is_element_of(value, array)) return;
  record_class(array);
  guess_class(array);
  Node* component = builder.load_fixed(Type::Long, builder.class_of(array), offsetof(Class, component));
  if (component->is_constant() && is_instance(builder.stamp_of(value), *component->pointer<Class>()) == true) return;
  Join done(builder);
  done.add(builder.fork({Condition::Equal, value, builder.zero(Type::Reference)}, 1 - kUsual));
  check({Condition::Subtype, builder.class_of(value), component}, TrapReason::CastCheck,
        brief_call<raise_bad_array_store>, {value});
  done.finish();
}

Node* Parser::new_instance(Class& klass) {
  Node* pointer = graph.class_constant(klass);
  Node* object =
      klass.state >= ClassState::Linked
          ? add_safepoint(graph.new_node(Op::NewInstance, Type::Reference, {pointer}), state_before(), Throws::Rarely)
          : call_runtime(Type::Reference, runtime_call<kiln::new_instance, kAllocationDepth>, {pointer},
                         Throws::Rarely);
  object->stamp = exact_stamp(klass);
  return object;
}

void Parser::allocate(const Instruction& instruction) {
  Class* klass = try_resolve_class(*method_.holder, instruction.pool_index());
  if (klass != nullptr && !klass->access.is_abstract() && !klass->is_interface() &&
      klass->state >= ClassState::Linked) {
    require_initialized(*klass);
    return push(new_instance(*klass));
  }
  if (traps_as_unlinked()) return;
  Node* object = resolve_slowly(Type::Reference, runtime_call<slow::allocate>, instruction.pool_index());
  object->stamp.is_non_null = true;
  push(object);
}

Node* Parser::new_array(Node* array_class, Node* length) {
  check({Condition::GreaterOrEqual, length, builder.zero(Type::Int)}, TrapReason::RangeCheck,
        runtime_call<kiln::new_array, kAllocationDepth>, {array_class, length});
  Node* array = graph.new_node(Op::NewArray, Type::Reference, {array_class, length});
  array->stamp = array_class->is_constant() ? exact_stamp(*array_class->pointer<Class>()) : Stamp{.is_non_null = true};
  return add_safepoint(array, state_before(), Throws::Rarely);
}

void Parser::allocate_array(const Instruction& instruction) {
  const bool is_nested = instruction.opcode() == Opcode::multianewarray;
  Class* klass = nullptr;
  if (instruction.opcode() == Opcode::newarray) {
    klass = &primitive_array_class(newarray_type(static_cast<uint8_t>(instruction.immediate())));
  } else if (Class* named = try_resolve_class(*method_.holder, instruction.pool_index())) {
    klass = is_nested ? named : named->array_class.load();
  }
  if (klass == nullptr && traps_as_unlinked()) return;
  const RuntimeCall resolve = is_nested ? runtime_call<slow::resolve> : runtime_call<slow::resolve_array_of>;
  Node* array_class =
      klass != nullptr ? graph.class_constant(*klass) : resolve_slowly(Type::Long, resolve, instruction.pool_index());
  if (!is_nested) return push(new_array(array_class, pop()));

  const Node* rows = frame_.slots[frame_.top - instruction.dimensions()];
  if (klass != nullptr && instruction.dimensions() == 2 && rows->is_constant() && rows->bits > 0 &&
      rows->bits <= kMostUnrolledRows) {
    Node* columns = pop();
    Node* table = new_array(array_class, pop());
    for (int32_t row = 0; row < rows->bits; ++row) {
      store(table, graph.int_constant(row), place_of_element(BasicType::Reference),
            new_array(graph.class_constant(*klass->component), columns));
    }
    return push(table);
  }
  Node* lengths = new_array(graph.class_constant(primitive_array_class(BasicType::Int)),
                            graph.int_constant(instruction.dimensions()));
  for (int index = instruction.dimensions(); index-- > 0;) {
    store(lengths, graph.int_constant(index), place_of_element(BasicType::Int), pop());
  }
  Node* array =
      call_runtime(Type::Reference, brief_call<slow::allocate_nested>, {array_class, lengths}, Throws::Rarely);
  array->stamp = klass != nullptr ? exact_stamp(*klass) : Stamp{.is_non_null = true};
  push(array);
}

}  // namespace kiln::c1
