// instanceof, checkcast, and guesses at the class of an object.
#include "c1/builder/parser.h"
#include "c1/builder/slow_paths.h"
#include "c1/simplify/stamps.h"
#include "runtime/errors.h"
#include "runtime/loading/resolution.h"

namespace kiln::c1 {

namespace {

using classfile::Instruction;

float share_of_instances(const TypeProfile* profile, const Node* type) {
  if (profile == nullptr || !type->is_constant() || type->bits == 0) return 0.5F;
  double all = profile->others + 1.0;
  double instances = all / 2;
  for (const TypeProfile::Row row : profile->rows) {
    all += row.count;
    if (row.class_address != 0 && pointer_to<Class>(row.class_address)->is_subtype_of(*type->pointer<Class>()))
      instances += row.count;
  }
  return std::clamp(static_cast<float>(instances / all), kRare, 1 - kRare);
}

}  // namespace

Node* Parser::instance_of(Node* object, Node* type) {
  Join answer(builder);
  answer.add(builder.fork({Condition::Equal, object, builder.zero(Type::Reference)}, 1 - kUsual),
             graph.int_constant(0));
  answer.add(
      builder.fork({Condition::Subtype, builder.class_of(object), type}, share_of_instances(type_profile(), type)),
      graph.int_constant(1));
  return answer.finish(graph.int_constant(0));
}

void Parser::test_type(const Instruction& instruction) {
  const bool is_cast = instruction.opcode() == Opcode::checkcast;
  Node* object = pop();
  Node* null = builder.zero(Type::Reference);
  Class* klass = try_resolve_class(*method_.holder, instruction.pool_index());
  if (is_cast && klass != nullptr && is_instance(builder.stamp_of(object), *klass) == true) return push(object);
  record_class(object);
  const TypeProfile* profile = type_profile();
  if (profile != nullptr && profile->nulls == 0 && may_guess(TrapReason::NullCheck)) {
    guard({Condition::NotEqual, object, null}, TrapReason::NullCheck);
  }

  // Null passes without the class being resolved.
  Join done(builder);
  done.add(builder.fork({Condition::Equal, object, null}, 1 - kUsual), is_cast ? object : graph.int_constant(0));
  if (klass == nullptr) traps_as_unlinked();
  Node* type = klass != nullptr ? graph.class_constant(*klass)
                                : resolve_slowly(Type::Long, runtime_call<slow::resolve>, instruction.pool_index());
  if (klass != nullptr && !is_final(*klass)) guess_class(object, klass);
  if (!is_cast) return push(done.finish(instance_of(object, type)));
  check({Condition::Subtype, builder.class_of(object), type}, TrapReason::CastCheck, brief_call<raise_bad_cast>,
        {object, type});
  Stamp proved = builder.stamp_of(object);
  proved.is_non_null = false;
  push(done.finish(object));
  if (builder.is_reachable()) builder.facts.learn(builder.block, object, proved);
}

void Parser::record_class(Node* object) {
  TypeProfile* types = recorded_ == nullptr || recorded_->at(bci_) == nullptr ? nullptr : recorded_->at(bci_)->types;
  if (types == nullptr) return;
  Node* node = graph.new_node(Op::RecordClass, Type::Void, {object});
  node->bits = static_cast<int64_t>(address_of(types));
  builder.add(node);
}

const TypeProfile* Parser::type_profile() const {
  const Profile::Entry* entry = profile_ == nullptr ? nullptr : profile_->at(bci_);
  if (entry == nullptr || entry->types == nullptr) return nullptr;
  return entry->types->rows[0].count != 0 && entry->types->rows[0].class_address != 0 ? entry->types : nullptr;
}

// If the instruction has met one class only, guesses that the object, which is not null, is of it. If it has met
// several, and their common superclass implements the `wanted` interface, guesses that: it is the quicker test.
void Parser::guess_class(Node* object, const Class* wanted) {
  const TypeProfile* profile = type_profile();
  if (profile == nullptr || !may_guess(TrapReason::ClassCheck)) return;
  Stamp common = exact_stamp(*pointer_to<Class>(profile->rows[0].class_address));
  for (const TypeProfile::Row row : profile->rows) {
    if (row.class_address != 0) common = either(common, exact_stamp(*pointer_to<Class>(row.class_address)));
  }
  const bool is_exact = common.is_exact && profile->others == 0;
  if (!is_exact && (wanted == nullptr || !wanted->is_interface() || !common.klass->is_subtype_of(*wanted))) return;
  const Test is_seen{is_exact ? Condition::Equal : Condition::Subtype, builder.class_of(object),
                     graph.class_constant(*common.klass)};
  if (builder.decide(is_seen) != false) guard(is_seen, TrapReason::ClassCheck);
}

}  // namespace kiln::c1
