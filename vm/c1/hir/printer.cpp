#include "c1/hir/printer.h"

#include "base/text.h"

namespace kiln::c1 {

namespace {

constexpr std::string_view kTypeLetters = "vilfda";  // by Type, as in the names of bytecodes

std::string block_name(const Block* block) { return concat('B', block->id); }

std::string constant_text(const Node& node) {
  switch (node.type) {
    case Type::Float:
      return format("%gf", from_slot<float>(node.bits));
    case Type::Double:
      return format("%gd", from_slot<double>(node.bits));
    case Type::Long:
      return concat(node.bits, 'L');
    case Type::Int:
      return concat(node.bits);
    default:
      if (node.bits == 0) return "null";
      return node.stamp.klass == nullptr ? "<object>" : concat('<', node.stamp.klass->java_name(), '>');
  }
}

std::string list_text(std::span<Node* const> values);

std::string value_text(const Node* node) {
  if (node == nullptr) return "_";
  if (node->is_constant()) return constant_text(*node);
  if (node->is(Op::Virtual)) return concat(node->shape->klass->java_name(), '{', list_text(node->inputs), '}');
  return concat(kTypeLetters[static_cast<size_t>(node->type)], node->id);
}

std::string list_text(std::span<Node* const> values) {
  std::string text;
  for (const Node* value : values) text += concat(text.empty() ? "" : " ", value_text(value));
  return text;
}

std::string class_text(const Node* klass) {
  return klass->is_constant() ? klass->pointer<Class>()->java_name() : value_text(klass);
}

std::string test_text(const Node& node) {
  const bool has_classes = node.condition >= Condition::Subtype || node.input(0)->is(Op::ClassOf);
  const auto text = has_classes ? class_text : value_text;
  return concat(text(node.input(0)), ' ', name_of(node.condition), ' ', text(node.input(1)));
}

std::string place_text(const Node& node) {
  const Place& place = node.place;
  const std::string base = value_text(node.input(0));
  const std::string index = value_text(node.input(1));
  if (place.field != nullptr) {
    return concat(place.field->access.is_static() ? place.field->holder->java_name() : base, '.', place.field->name);
  }
  if (place.region == Region::Element) return concat(base, '[', index, ']');
  return concat(static_cast<char>(place.stored), '[', base, " + ", index, " * ", 1 << place.scale, " + ", place.offset,
                ']');
}

std::string operands_text(const Node& node) {
  const auto rest = [&](size_t skipped) { return list_text(node.inputs.subspan(skipped)); };
  if (node.has_place()) return concat(place_text(node), node.inputs.size() > 2 ? " <- " : "", rest(2));
  switch (node.op) {
    case Op::Parameter:
      return concat(node.bits);
    case Op::Branch:
      return test_text(node);
    case Op::Guard:
      return concat(name_of(node.trap), ' ', test_text(node));
    case Op::Trap:
      return std::string(name_of(node.trap));
    case Op::Select:
      return concat(test_text(node), " ? ", value_text(node.input(2)), " : ", value_text(node.input(3)));
    case Op::NewInstance:
    case Op::NewArray:
      return concat(class_text(node.input(0)), ' ', rest(1));
    case Op::Call:
      return node.input(0)->is_constant() ? concat(node.input(0)->pointer<Method>()->short_name(), ' ', rest(1))
                                          : rest(0);
    default:
      return rest(0);
  }
}

std::string state_text(const State& state) {
  std::string text = concat(state.method->name, '@', state.bci, " [", list_text(state.locals()));
  if (!state.stack().empty()) text += concat(" | ", list_text(state.stack()));
  if (state.lock_count != 0) text += concat(" | locks ", list_text(state.locks()));
  return concat(text, ']', state.caller == nullptr ? "" : concat(" in ", state_text(*state.caller)));
}

std::string heading(const Block& block) {
  std::string text = block_name(&block);
  if (!block.predecessors.empty()) text += " <-";
  for (const Block* predecessor : block.predecessors) text += concat(' ', block_name(predecessor));
  text += format("  frequency %.3g", block.frequency);
  if (block.loop != nullptr) text += concat(", in loop ", block_name(block.loop->header));
  return text;
}

}  // namespace

std::string to_text(const Node& node) {
  std::string text = concat(node.type == Type::Void ? "" : concat(value_text(&node), " = "), info(node.op).name);
  if (const std::string operands = operands_text(node); !operands.empty()) text += concat(' ', operands);
  if (node.has(kEnds) && !node.block->successors.empty()) {
    text += " ->";
    for (const Block* successor : node.block->successors) text += concat(' ', block_name(successor));
  }
  return node.state == nullptr ? text : format("%-60s ; %s", text.c_str(), state_text(*node.state).c_str());
}

std::string to_text(const Graph& graph) {
  std::string text;
  for (const Block* block : graph.blocks) {
    text += concat(heading(*block), '\n');
    block->for_each_node([&](const Node* node) { text += concat("  ", to_text(*node), '\n'); });
  }
  return text;
}

}  // namespace kiln::c1
