// Methods of Object, Class and Thread that read what the VM keeps, and the library's hints to the compiler.
#include "c1/intrinsics/intrinsics.h"
#include "c1/simplify/stamps.h"
#include "model/library_layout.h"

namespace kiln::c1 {

namespace {

Node* class_in(Builder& builder, Node* mirror) {
  return builder.load_fixed(Type::Long, mirror, library_layout.mirror_class);
}

// As Object::identity_hash(), which gives 0 for null too.
Node* identity_hash(Builder& builder, Node* object) {
  Node* compressed = builder.binary(Op::Ushr, builder.reinterpret(object, Type::Long), kReferenceShift);
  return builder.binary(Op::Ushr, builder.binary(Op::Mul, builder.convert(compressed, Type::Int), Object::kHashFactor),
                        1);
}

Node* mirror_of(Builder& builder, Node* klass) {
  const Place place{.offset = offsetof(Class, mirror), .stored = BasicType::Long, .region = Region::Fixed};
  return builder.load(Type::Reference, klass, builder.zero(Type::Int), place, exact_stamp(*library_layout.class_class));
}

Node* current_thread(Builder& builder, const Method& callee) {
  const Place place{.offset = offsetof(Thread, java_thread), .stored = BasicType::Long, .region = Region::Fixed};
  return builder.load(Type::Reference, builder.emit(Op::ThreadPointer, Type::Long), builder.zero(Type::Int), place,
                      stamp_for(*callee.holder));
}

Node* cast(Parser& parser, Node* type, Node* object) {
  Builder& builder = parser.builder;
  if (type->is_constant() && is_instance(builder.stamp_of(object), *type->pointer<Class>()) == true) return object;
  Join done(builder);
  done.add(builder.fork({Condition::Equal, object, builder.zero(Type::Reference)}, 0.1F));
  parser.guard({Condition::Subtype, builder.class_of(object), type}, TrapReason::Intrinsic);
  done.finish();
  if (type->is_constant() && builder.is_reachable())
    builder.facts.learn(builder.block, object, stamp_for(*type->pointer<Class>()));
  return object;
}

Node* new_array_of(Parser& parser, Node* component_mirror, Node* length) {
  Builder& builder = parser.builder;
  parser.guard({Condition::NotEqual, component_mirror, builder.zero(Type::Reference)}, TrapReason::Intrinsic);
  parser.guard({Condition::GreaterOrEqual, length, builder.zero(Type::Int)}, TrapReason::Intrinsic);
  Node* component = class_in(builder, component_mirror);
  const Class* known = component->is_constant() ? component->pointer<Class>()->array_class.load() : nullptr;
  Node* array_class =
      known != nullptr
          ? builder.graph.class_constant(*known)
          : builder.load(
                Type::Long, component, builder.zero(Type::Int),
                {.offset = offsetof(Class, array_class), .stored = BasicType::Long, .region = Region::Anywhere});
  parser.guard({Condition::NotEqual, array_class, builder.zero(Type::Long)}, TrapReason::Intrinsic);
  return parser.new_array(array_class, length);
}

// The constructor of Object has work to do only for an object with a finalizer.
Node* construct(Parser& parser, Method& constructor, Values arguments) {
  Builder& builder = parser.builder;
  const Place place{.offset = offsetof(Class, has_finalizer), .stored = BasicType::Boolean, .region = Region::Fixed};
  Node* zero = builder.zero(Type::Int);
  const Test has_none{Condition::Equal, builder.load(Type::Int, builder.class_of(arguments[0]), zero, place), zero};
  if (parser.may_guess(TrapReason::Intrinsic) && builder.decide(has_none) != false) {
    parser.guard(has_none, TrapReason::Intrinsic);
    return nullptr;
  }
  Join done(builder);
  done.add(builder.fork(has_none, 0.9F));
  parser.call(constructor, arguments);
  return done.finish();
}

bool is_simply_allocated(const Class& klass) {
  return klass.is_initialized() && !klass.access.is_abstract() && klass.instance_size != 0 &&
         klass.instance_kind == InstanceKind::Plain && !klass.has_finalizer;
}

Node* clone_array(Parser& parser, Node* array) {
  Builder& builder = parser.builder;
  Node* length = builder.length_of(array);
  Node* start = builder.zero(Type::Int);
  Node* copy = parser.new_array(builder.class_of(array), length);
  copy->stamp = both(copy->stamp, {.klass = builder.stamp_of(array).klass});
  copy_elements(parser, std::array{array, start, copy, start, length});
  return copy;
}

Translation clone(Parser& parser, Node* object) {
  constexpr uint32_t kLargestInstance = 96;
  Builder& builder = parser.builder;
  const Stamp stamp = builder.stamp_of(object);
  Class* klass = stamp.klass;
  if (klass != nullptr && klass->is_array()) return clone_array(parser, object);
  if (klass == nullptr || !is_simply_allocated(*klass) || klass->instance_size > kLargestInstance ||
      !klass->is_subtype_of(*library_layout.cloneable_class)) {
    return std::nullopt;
  }
  const Test is_exact{Condition::Equal, builder.class_of(object), parser.graph.class_constant(*klass)};
  parser.guard(is_exact, TrapReason::Intrinsic);
  Node* copy = parser.new_instance(*klass);
  Node* no_index = builder.zero(Type::Int);
  for (; klass != nullptr; klass = klass->super) {
    for (Field& field : klass->fields) {
      if (!field.access.is_static())
        parser.store(copy, no_index, place_of(field),
                     builder.load(type_of(field.type), object, no_index, place_of(field)));
    }
  }
  return copy;
}

// The method that asks has been inlined, so its caller is known, unless that only passes calls on.
Translation caller_class(const Parser& asker) {
  if (!asker.method().is_caller_sensitive || asker.caller() == nullptr) return std::nullopt;
  const Method& caller = asker.caller()->method();
  if (caller.is_lambda_form || caller.is_hidden || caller.name == "invoke") return std::nullopt;
  return asker.graph.object_constant(caller.holder->mirror);
}

Node* refers_to(Builder& builder, Node* reference, Node* object) {
  const Place place{.offset = static_cast<int32_t>(library_layout.reference_referent),
                    .stored = BasicType::Reference,
                    .region = Region::Anywhere};
  return builder.truth_of(
      {Condition::Equal, builder.load(Type::Reference, reference, builder.zero(Type::Int), place), object});
}

Translation allocate_instance(Parser& parser, const Node* mirror) {
  const Node* type = mirror->is_constant() ? class_behind(parser.graph, mirror) : nullptr;
  Class* klass = type == nullptr ? nullptr : type->pointer<Class>();
  if (klass == nullptr || !is_simply_allocated(*klass)) return std::nullopt;
  return parser.new_instance(*klass);
}

Node* ask_class(Builder& builder, Intrinsic question, Node* klass) {
  const auto read = [&](size_t offset, BasicType stored) {
    return builder.load(type_of(stored), klass, builder.zero(Type::Int),
                        {.offset = static_cast<int32_t>(offset), .stored = stored, .region = Region::Fixed});
  };
  if (question == Intrinsic::Modifiers) return read(offsetof(Class, modifiers), BasicType::Char);
  if (question == Intrinsic::IsHidden) return read(offsetof(Class, is_hidden), BasicType::Boolean);
  if (question == Intrinsic::IsArray)
    return builder.truth_of(
        {Condition::NotEqual, read(offsetof(Class, component), BasicType::Long), builder.zero(Type::Long)});
  if (question == Intrinsic::IsPrimitive) {
    return builder.truth_of({Condition::NotEqual, read(offsetof(Class, type), BasicType::Byte),
                             builder.graph.int_constant(static_cast<char>(BasicType::Reference))});
  }
  Node* bit = builder.binary(Op::And, read(offsetof(Class, access), BasicType::Char), AccessFlags::kInterface);
  return builder.truth_of({Condition::NotEqual, bit, builder.zero(Type::Int)});
}

Node* length_of_any_array(Parser& parser, Node* array) {
  Builder& builder = parser.builder;
  parser.guard({Condition::NotEqual, array, builder.zero(Type::Reference)}, TrapReason::Intrinsic);
  Node* is_array = ask_class(builder, Intrinsic::IsArray, builder.class_of(array));
  parser.guard({Condition::NotEqual, is_array, builder.zero(Type::Int)}, TrapReason::Intrinsic);
  return builder.length_of(array);
}

Node* superclass_of(Builder& builder, Node* klass) {
  Node* null = builder.zero(Type::Reference);
  Node* super = builder.load_fixed(Type::Long, klass, offsetof(Class, super));
  Join done(builder);
  done.add(builder.fork({Condition::Equal, super, builder.zero(Type::Long)}, 0.2F), null);
  done.add(builder.fork(
               {Condition::NotEqual, ask_class(builder, Intrinsic::IsInterface, klass), builder.zero(Type::Int)}, 0.1F),
           null);
  return done.finish(mirror_of(builder, super));
}

}  // namespace

Translation translate_object_intrinsic(Parser& parser, Method& callee, Values arguments) {
  Builder& builder = parser.builder;
  // clang-format off
  switch (callee.intrinsic) {
    case Intrinsic::GetClass: return mirror_of(builder, builder.class_of(arguments[0]));
    case Intrinsic::Construct: return construct(parser, callee, arguments);
    case Intrinsic::IdentityHash: return identity_hash(builder, arguments[0]);
    case Intrinsic::CallerClass: return caller_class(parser);
    case Intrinsic::RefersTo: return refers_to(builder, arguments[0], arguments[1]);
    case Intrinsic::CurrentThread: return current_thread(builder, callee);
    case Intrinsic::IsInstance: return parser.instance_of(arguments[1], class_in(builder, arguments[0]));
    case Intrinsic::IsArray: case Intrinsic::IsPrimitive: case Intrinsic::IsInterface: case Intrinsic::IsHidden:
    case Intrinsic::Modifiers:
      return ask_class(builder, callee.intrinsic, class_in(builder, arguments[0]));
    case Intrinsic::Superclass: return superclass_of(builder, class_in(builder, arguments[0]));
    case Intrinsic::AllocateInstance: return allocate_instance(parser, arguments[1]);
    case Intrinsic::IsCompileConstant: return builder.graph.int_constant(arguments[0]->is_constant() ? 1 : 0);
    case Intrinsic::FirstArgument: return arguments[0];
    case Intrinsic::KeepAlive: return builder.emit(Op::KeepAlive, Type::Void, {arguments[0]});
    default: break;
  }
  // clang-format on
  if (!parser.may_guess(TrapReason::Intrinsic)) return std::nullopt;
  if (callee.intrinsic == Intrinsic::Clone) return clone(parser, arguments[0]);
  if (callee.intrinsic == Intrinsic::Cast) return cast(parser, class_in(builder, arguments[0]), arguments[1]);
  if (callee.intrinsic == Intrinsic::ArrayLength) return length_of_any_array(parser, arguments[0]);
  if (callee.intrinsic == Intrinsic::NewArray) return new_array_of(parser, arguments[0], arguments[1]);
  parser.guard({Condition::NotEqual, arguments[1], builder.zero(Type::Reference)}, TrapReason::Intrinsic);
  const Test is_assignable{Condition::Subtype, class_in(builder, arguments[1]), class_in(builder, arguments[0])};
  return builder.truth_of(is_assignable);
}

}  // namespace kiln::c1
