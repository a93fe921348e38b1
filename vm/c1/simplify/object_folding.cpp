// Folds what is read from objects and classes: from constants whose contents cannot change, from new objects, and
// from memory whose value is known. This is the only place where the compiler reads the heap.
#include "c1/simplify/simplifier.h"
#include "c1/simplify/stamps.h"
#include "model/library_layout.h"

namespace kiln::c1 {

namespace {

template <typename T>
int64_t read(uintptr_t address) {
  return *pointer_to<volatile T>(address);
}

int64_t read_bits(uintptr_t address, BasicType stored) {
  // clang-format off
  switch (stored) {
    case BasicType::Boolean: return read<uint8_t>(address);
    case BasicType::Byte: return read<int8_t>(address);
    case BasicType::Char: return read<uint16_t>(address);
    case BasicType::Short: return read<int16_t>(address);
    case BasicType::Int: return read<int32_t>(address);
    case BasicType::Float: return read<uint32_t>(address);
    case BasicType::Reference: return static_cast<int64_t>(address_of(read_for_compiler(*pointer_to<Compressed>(address))));
    default: return read<int64_t>(address);
  }
  // clang-format on
}

// A guard that is yet to be folded may be all that keeps a load from an object of the wrong class.
bool lies_within_object(const Node* load) {
  const Node* base = load->input(0);
  if (base->type != Type::Reference) return true;
  const Place& place = load->place;
  if (place.field != nullptr) return base->stamp.klass->is_subtype_of(*place.field->holder);
  if (place.region != Region::Element) return base->stamp.klass == library_layout.class_class;
  const Class* component = base->stamp.klass->component;
  return component != nullptr && component->type == place.stored &&
         static_cast<uint64_t>(load->input(1)->bits) < static_cast<uint64_t>(base->pointer<Array>()->length);
}

bool is_call_site_target(const Field& field) {
  return field.offset == library_layout.call_site_target && field.holder->name == "java/lang/invoke/CallSite";
}

Node* fold_constant_load(Graph& graph, const Node* load) {
  const Node* base = load->input(0);
  const Place& place = load->place;
  const Field* field = place.field;
  const bool is_stable = field != nullptr ? field->is_stable : place.region == Region::Element && base->stamp.is_stable;
  const bool is_final =
      field != nullptr && field->is_trusted_final && (!field->access.is_static() || field->holder->is_initialized());
  const bool is_assumed = field != nullptr && is_call_site_target(*field) && graph.request.level == Level::Optimized;
  if (!(is_stable || is_final || is_assumed || place.region == Region::Fixed) || !lies_within_object(load))
    return nullptr;

  const int64_t bits = read_bits(base->bits + (load->input(1)->bits << place.scale) + place.offset, place.stored);
  if (bits == 0 && !is_final && place.region != Region::Fixed) return nullptr;
  Node* value = graph.constant(load->type, bits);
  if (is_assumed) {
    graph.assumptions.push_back({Assumption::Kind::CallSiteTarget, base->pointer<Object>(), value->pointer<Object>()});
  }
  // How deep stability reaches is told by the declared type.
  const Class* declared_element = field == nullptr && is_stable ? base->stamp.klass->component : nullptr;
  if (is_stable && (field != nullptr ? field->descriptor.view().front() == '[' : declared_element->is_array())) {
    value->stamp.is_stable = bits != 0;
  }
  return value;
}

Node* fold_load(Simplifier& simplifier, const Node* load) {
  const Node* base = load->input(0);
  if (base->is_constant() && base->bits != 0 && load->input(1)->is_constant()) {
    if (Node* value = fold_constant_load(simplifier.graph, load)) return value;
  }
  if (load->place.region == Region::Fixed && base->type == Type::Reference) return class_behind(simplifier.graph, base);
  if (base->is(Op::Box) && load->place.field != nullptr && load->place.field->holder == base->stamp.klass)
    return base->input(1);
  Node* access = simplifier.memory.find(load);
  if (access == nullptr || access->is(Op::Load)) return access;
  return simplifier.narrow(access->input(2), load->place.stored);
}

}  // namespace

Node* class_behind(Graph& graph, const Node* mirror) {
  if (mirror->is_constant() && mirror->stamp.klass == library_layout.class_class) {
    return graph.class_constant(*mirror->pointer<Object>()->field<Class*>(library_layout.mirror_class));
  }
  const bool is_from_class = mirror->is(Op::Load) && mirror->place.region == Region::Fixed &&
                             mirror->input(0)->is(Op::ClassOf) && mirror->place.offset == offsetof(Class, mirror);
  return is_from_class ? mirror->input(0) : nullptr;
}

// The stores are in no block. A settled field is left out, as a constructor that is not inlined may yet write it.
void note_zero_fields(Simplifier& simplifier, Node* object) {
  constexpr uint32_t kLargestObject = 48;  // bytes; more fields would crowd out what else is known
  Class* klass = object->input(0)->pointer<Class>();
  if (klass->instance_size > kLargestObject || klass->instance_kind != InstanceKind::Plain) return;
  for (; klass != nullptr; klass = klass->super) {
    for (Field& field : klass->fields) {
      if (field.access.is_static() || is_settled(place_of(field))) continue;
      Node* store = simplifier.graph.new_node(
          Op::Store, Type::Void, {object, simplifier.zero(Type::Int), simplifier.zero(type_of(field.type))});
      store->place = place_of(field);
      if (is_tracked(store)) simplifier.memory.pass(simplifier.graph.arena, store);
    }
  }
}

Node* fold_object_access(Simplifier& simplifier, Node* node) {
  Graph& graph = simplifier.graph;
  switch (node->op) {
    case Op::ClassOf: {
      const Stamp stamp = simplifier.stamp_of(node->input(0));
      if (stamp.is_exact) return graph.class_constant(*stamp.klass);
      return node->input(0)->is(Op::NewArray) ? node->input(0)->input(0) : nullptr;
    }
    case Op::ArrayLength: {
      const Node* array = node->input(0);
      if (array->is(Op::NewArray)) return array->input(1);
      const bool is_known = array->is_constant() && array->bits != 0 && array->stamp.klass->is_array();
      return is_known ? graph.int_constant(array->pointer<Array>()->length) : nullptr;
    }
    case Op::Load:
      return fold_load(simplifier, node);
    case Op::Store:
      if (node->input(2)->is_constant(0)) node->place.needs_barrier = false;
      return nullptr;
    default:
      return nullptr;
  }
}

}  // namespace kiln::c1
