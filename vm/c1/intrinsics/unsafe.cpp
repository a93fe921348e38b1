// The accessors of Unsafe, on which VarHandles and java.util.concurrent stand. Their arguments are the Unsafe itself,
// an object or null, an offset, and then the values. On x86-64, only a volatile store needs a fence.
#include "c1/intrinsics/intrinsics.h"

namespace kiln::c1 {

namespace {

struct Address {
  Node* base;
  Node* index;
  Place place;
};

Field* field_at(Class* klass, int64_t offset, bool is_static) {
  for (; klass != nullptr; klass = klass->super) {
    for (Field& field : klass->fields) {
      if (field.offset == offset && field.access.is_static() == is_static) return &field;
    }
  }
  return nullptr;
}

// An access that is known to be of a field takes part in load elimination and escape analysis.
std::optional<Address> address_of_field(Builder& builder, Node* object, int64_t offset, BasicType type) {
  const Stamp stamp = builder.stamp_of(object);
  const Node* mirrored = object->is_constant() ? class_behind(builder.graph, object) : nullptr;
  Field* field = mirrored != nullptr ? field_at(mirrored->pointer<Class>(), object->bits + offset, true)
                                     : field_at(stamp.is_non_null ? stamp.klass : nullptr, offset, false);
  if (field == nullptr || field->type != type || field->is_trusted_final) return std::nullopt;
  Node* base = mirrored != nullptr ? builder.graph.long_constant(object->bits + offset) : object;
  return Address{base, builder.zero(Type::Int), place_of(*field)};
}

// What a buffer or an array's VarHandle writes cannot change a field, such as the buffer's own position.
Region region_of(Builder& builder, Node* object) {
  const Class* klass = builder.stamp_of(object).klass;
  const bool has_numbers = klass != nullptr && klass->instance_kind == InstanceKind::PrimitiveArray;
  return has_numbers || object->is_constant(0) ? Region::Raw : Region::Anywhere;
}

Address address_in(Builder& builder, Node* object, Node* offset, BasicType type) {
  Address address{object, builder.zero(Type::Int), {.stored = type, .region = region_of(builder, object)}};
  if (offset->is_constant()) {
    if (const std::optional<Address> field = address_of_field(builder, object, offset->bits, type)) return *field;
  }
  if (object->is_constant(0) && type != BasicType::Reference) {  // the write barrier needs a holder
    address.base = offset;
  } else if (offset->is_constant() && offset->bits == static_cast<int16_t>(offset->bits)) {
    address.place.offset = static_cast<int32_t>(offset->bits);
  } else {
    address.index = offset;
  }
  return address;
}

Node* update(Builder& builder, Op op, Address address, Node* value, Node* expected = nullptr) {
  const std::array inputs{address.base, address.index, value, expected};
  Node* node = builder.graph.new_node(op, value->type, std::span(inputs).first(info(op).input_count));
  node->place = address.place;
  node->place.needs_barrier = value->type == Type::Reference;
  return builder.add(node);
}

std::optional<FenceKind> fence_kind_of(Intrinsic intrinsic) {
  if (intrinsic == Intrinsic::LightFence) return FenceKind::Compiler;
  if (intrinsic == Intrinsic::FullFence) return FenceKind::Processes;
  if (intrinsic == Intrinsic::SpinWait) return FenceKind::Pause;
  return std::nullopt;
}

}  // namespace

Translation translate_unsafe_intrinsic(Parser& parser, Method& callee, Values arguments) {
  Builder& builder = parser.builder;
  const Intrinsic intrinsic = callee.intrinsic;
  if (const std::optional<FenceKind> kind = fence_kind_of(intrinsic)) {
    parser.fence(*kind);
    return nullptr;
  }
  const std::string_view descriptor = callee.descriptor.view();
  const BasicType type = arguments.size() == 3 ? callee.result : basic_type_of(descriptor[descriptor.find(";J") + 2]);
  Address address = address_in(builder, arguments[1], arguments[2], type);
  address.place.is_ordered = intrinsic != Intrinsic::Get && intrinsic != Intrinsic::Put;
  switch (intrinsic) {
    case Intrinsic::Get:
    case Intrinsic::GetOrdered: {
      Node* value = builder.load(type_of(type), address.base, address.index, address.place);
      return type == BasicType::Boolean ? builder.truth_of({Condition::NotEqual, value, builder.zero(Type::Int)})
                                        : value;
    }
    case Intrinsic::CompareAndSet:
      return builder.truth_of(
          {Condition::Equal, update(builder, Op::CompareExchange, address, arguments[4], arguments[3]), arguments[3]});
    case Intrinsic::CompareAndExchange:
      return update(builder, Op::CompareExchange, address, arguments[4], arguments[3]);
    case Intrinsic::GetAndAdd:
      return update(builder, Op::FetchAdd, address, arguments[3]);
    case Intrinsic::GetAndSet:
      return update(builder, Op::Exchange, address, arguments[3]);
    default:
      parser.store(address.base, address.index, address.place, arguments[3]);
      if (intrinsic == Intrinsic::PutVolatile)
        parser.fence(address.place.field != nullptr ? FenceKind::Threads : FenceKind::Processes);
      return nullptr;
  }
}

}  // namespace kiln::c1
