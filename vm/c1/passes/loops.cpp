#include "c1/passes/loops.h"

#include <algorithm>
#include <ranges>

#include "c1/hir/state_mapper.h"

namespace kiln::c1 {

namespace {

constexpr size_t kMostStores = 96;  // that are told apart in one loop

bool may_meet(const Node* store, const Node* access) {
  return is_overlaid(access->place, store->place) ||
         (are_in_one_region(store->place, access->place) && !are_distinct(resolve(store->input(0)), access->input(0)));
}

std::optional<CountedLoop> counted_by(const Loop& loop, Test test, Block* body, CountedLoop::Limit kind) {
  if (test.left->type != Type::Int || test.condition < Condition::Less || test.condition > Condition::LessOrEqual) {
    return std::nullopt;
  }
  if (step_of(loop, resolve(test.left)) == nullptr) test = test.mirrored();
  Node* counter = resolve(test.left);
  Node* step = step_of(loop, counter);
  if (step == nullptr || (kind == CountedLoop::Limit::Invariant && !is_invariant(loop, resolve(test.right))))
    return std::nullopt;
  const CountedLoop counted{counter, resolve(counter->input(0)), step, resolve(test.right), test.condition, body};
  if (step->is_constant() && (step->bits == 0 || (step->bits > 0) != counted.rises())) return std::nullopt;
  return counted;
}

}  // namespace

Block* last_common_block(const Loop& loop) {
  Block* common = loop.header->predecessors.back();
  for (Block* last : loop.header->predecessors | std::views::drop(1)) common = common_dominator(common, last);
  return common;
}

Node* step_of(const Loop& loop, const Node* phi) {
  if (!phi->is(Op::Phi) || phi->block != loop.header) return nullptr;
  Node* step = nullptr;
  for (Node* input : phi->inputs.subspan(1)) {
    const Node* next = resolve(input);
    if (!next->is(Op::Add) || resolve(next->input(0)) != phi) return nullptr;
    if (step != nullptr && step != resolve(next->input(1))) return nullptr;
    step = resolve(next->input(1));
  }
  return step != nullptr && is_invariant(loop, step) ? step : nullptr;
}

// Of several tests that count, the first one covers the most blocks.
std::optional<CountedLoop> CountedLoop::of(const Loop& loop, Limit kind) {
  std::optional<CountedLoop> first;
  for (Block* block = last_common_block(loop); block != loop.header; block = block->dominator) {
    if (block->loop != &loop || !follows_branch(block)) continue;
    const List<Block*>& ways = block->predecessors.front()->successors;
    if (loop.contains(ways[0]) && loop.contains(ways[1])) continue;
    if (const std::optional<CountedLoop> counted = counted_by(loop, test_leading_to(block), block, kind))
      first = counted;
  }
  return first;
}

bool CountedLoop::is_monotonic(Range limit_range) const {
  if (!step->is_constant()) return false;
  const int64_t slack = is_strict() ? 1 : 0;
  return rises() ? limit_range.high - slack + step->bits <= INT32_MAX
                 : limit_range.low + slack + step->bits >= INT32_MIN;
}

LoopWrites::LoopWrites(const Graph& graph, const Loop& loop) {
  for (const Block* block : blocks_of(graph, loop)) {
    for (const Node* node : block->nodes) {
      writes_anywhere_ |= changes_any_memory(node);
      if (!node->has_place() || !node->has(kWrites) || stores_.size() > kMostStores) continue;
      const auto is_same = [&](const Node* store) {
        return are_in_one_region(store->place, node->place) && store->input(0) == node->input(0);
      };
      const auto same = std::ranges::find_if(stores_, is_same);
      if (same == stores_.end()) {
        stores_.push_back(node);
      } else if (std::ranges::count(repeated_, *same) == 0) {
        repeated_.push_back(*same);
      }
    }
  }
}

bool LoopWrites::may_change(const Node* access) const {
  const Place& place = access->place;
  if (place.region == Region::Fixed) return false;
  if (place.region >= Region::Raw || place.is_ordered || stores_.size() > kMostStores) return true;
  return (writes_anywhere_ && !is_settled(place)) ||
         std::ranges::any_of(stores_, [&](const Node* store) { return may_meet(store, access); });
}

const Node* LoopWrites::sole_store(const Node* load) const {
  const auto meets = [&](const Node* store) { return may_meet(store, load); };
  if (!is_tracked(load) || writes_anywhere_ || stores_.size() > kMostStores ||
      std::ranges::count_if(stores_, meets) != 1) {
    return nullptr;
  }
  const Node* store = *std::ranges::find_if(stores_, meets);
  return store->is(Op::Store) && is_same_address(store, load) && std::ranges::count(repeated_, store) == 0 ? store
                                                                                                           : nullptr;
}

Preheader::Preheader(Simplifier& simplifier, const Loop& loop) : simplifier_(simplifier), loop_(loop) {
  const List<Node*>& nodes = loop.header->nodes;
  header_state_ = !nodes.empty() && nodes.front()->is(Op::Poll) ? nodes.front()->state : nullptr;
  simplifier.block = loop.preheader();
  simplifier.memory = {};
  if (header_state_ == nullptr) return;
  simplifier.method = header_state_->method;
  simplifier.bci = header_state_->bci;
}

bool Preheader::may_guess(TrapReason reason) const {
  return header_state_ != nullptr && !header_state_->method->history->has_trapped(header_state_->bci, reason);
}

// A guard that is sure to fail stays a Guard here, so that the blocks keep their shape.
void Preheader::guard(Test test, TrapReason reason) {
  if (simplifier_.decide(test) == true) return;
  if (entry_state_ == nullptr) {
    const auto at_entry = [&](Node* value) { return value->block == loop_.header ? value->input(0) : value; };
    entry_state_ = StateMapper(simplifier_.graph, at_entry).map(header_state_);
  }
  Node* node = simplifier_.graph.new_node(Op::Guard, Type::Void, {test.left, test.right});
  node->condition = test.condition;
  node->trap = reason;
  node->state = entry_state_;
  node->method = simplifier_.method;
  node->bci = simplifier_.bci;
  loop_.preheader()->append(node);
}

}  // namespace kiln::c1
