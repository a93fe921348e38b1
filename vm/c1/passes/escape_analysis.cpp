#include "c1/passes/escape_analysis.h"

#include <algorithm>
#include <deque>

#include "base/flags.h"
#include "c1/hir/states.h"
#include "c1/hir/uses.h"

namespace kiln::c1 {

namespace {

constexpr int64_t kLongestArray = 32;
constexpr float kCostOfHandover = 1.5F;  // in allocations
constexpr size_t kMostParts = 1024;      // of all objects together; replacing them takes parts times blocks

uint32_t offset_of(const Node* access) {
  return static_cast<uint32_t>(access->place.offset + (access->input(1)->bits << access->place.scale));
}

// The shape of a new object that is simple enough, without its parts.
std::optional<Shape> shape_of(const Node* node) {
  if (node->is(Op::Box)) return Shape{node->stamp.klass, VirtualObject::kBox};
  if (!is_allocation(node) || !node->input(0)->is_constant() || has_handler(node)) return std::nullopt;
  auto* klass = node->input(0)->pointer<Class>();
  if (node->is(Op::NewInstance))
    return klass->instance_kind == InstanceKind::Plain ? std::optional(Shape{klass}) : std::nullopt;
  if (!node->input(1)->is_constant() || static_cast<uint64_t>(node->input(1)->bits) > kLongestArray)
    return std::nullopt;
  return Shape{klass, static_cast<int32_t>(node->input(1)->bits)};
}

// Code that never runs may still be there, and may treat the object as something else.
bool is_part_of(const Shape& shape, const Node* access) {
  const Place& place = access->place;
  if (place.region == Region::Field) return shape.klass->is_subtype_of(*place.field->holder);
  const Class* element = shape.klass->component;
  return place.region == Region::Element && element != nullptr && byte_size(element->type) == byte_size(place.stored) &&
         type_of(element->type) == type_of(place.stored) && access->input(1)->is_constant() &&
         static_cast<uint64_t>(access->input(1)->bits) < static_cast<uint64_t>(shape.length);
}

// Objects that meet in phis form a group, a set of union-find. Its leader keeps what they share.
struct Candidate {
  Candidate& group() {
    Candidate* found = this;
    while (found->leader != nullptr) found = found->leader;
    if (found != this) leader = found;
    return *found;
  }

  Node* node;
  std::optional<Shape> shape;
  Candidate* leader = nullptr;
  std::vector<Shape::Part> parts;
  std::vector<const Node*> accesses;
  bool escapes = false;
  float saved_allocations = 0;
  const Shape* chosen_shape = nullptr;

  // Of each object on its own.
  std::vector<const Block*> merges;  // where it is an input of a phi
  std::vector<Handover> handovers;
  std::vector<const Node*> users;  // found only if it has one of those two; a phi counts as the end of its predecessor
};

class EscapeAnalysis {
 public:
  explicit EscapeAnalysis(Graph& graph) : graph_(graph), candidate_of_(graph.node_count()) {}

  std::vector<LocalObject> run() {
    for (const Block* block : graph_.blocks) {
      for (Node* node : block->nodes) {
        if (const std::optional<Shape> shape = shape_of(node)) add_candidate(node, shape);
      }
    }
    if (candidates_.empty()) return {};
    group_by_phis();
    for_each_node(graph_, [&](const Node* node) { note_uses(node); });
    weigh_handovers();
    check_lifetimes();
    return choose();
  }

 private:
  Candidate* candidate(const Node* node) const { return candidate_of_[node->id]; }

  void add_candidate(Node* node, std::optional<Shape> shape) {
    candidate_of_[node->id] = &candidates_.emplace_back(Candidate{node, shape});
  }

  void group_by_phis() {
    const size_t first_phi = candidates_.size();
    for (const Block* block : graph_.blocks) {
      for (Node* phi : block->phis) {
        if (candidate(phi->input(0)) != nullptr) add_candidate(phi, std::nullopt);
      }
    }
    for (size_t index = first_phi; index < candidates_.size(); ++index) {
      Candidate& phi = candidates_[index];
      for (const Node* input : phi.node->inputs) {
        if (candidate(input) == nullptr) {
          phi.group().escapes = true;
        } else {
          unite(candidate(input)->group(), phi.group());
        }
      }
    }
  }

  static void unite(Candidate& first, Candidate& second) {
    if (&first == &second) return;
    second.leader = &first;
    if (!first.shape) first.shape = second.shape;
    const auto kind_of = [](const Shape& shape) { return std::pair(shape.klass, shape.length); };
    first.escapes |= second.escapes || (second.shape && kind_of(*second.shape) != kind_of(*first.shape));
  }

  void note_uses(const Node* user) {
    if (user->is(Op::Box)) note_value_of_box(candidate(user)->group(), *user->stamp.klass);
    for (size_t index = 0; index < user->inputs.size(); ++index) {
      Candidate* used = candidate(user->input(index));
      if (used != nullptr && !used->group().escapes) used->group().escapes = !is_harmless(*used, user, index);
    }
  }

  static void note_value_of_box(Candidate& group, const Class& box) {
    const auto value = std::ranges::find_if(box.fields, [](const Field& field) { return !field.access.is_static(); });
    group.parts = {{value->offset, value->type}};
  }

  bool is_harmless(Candidate& used, const Node* user, size_t index) const {
    Candidate& group = used.group();
    if (user->is(Op::Phi)) {
      used.merges.push_back(user->block);
      const auto takes_it = [&](const Node* phi) { return phi->input(index) == used.node; };
      return candidate(user) != nullptr && std::ranges::count_if(user->block->phis, takes_it) == 1;
    }
    if (user->is(Op::Lock)) {
      return flags.EliminateLocks && group.shape->length != VirtualObject::kBox &&
             user->state->lock_count <= std::numeric_limits<uint32_t>::digits;
    }
    if (user->is(Op::Unlock) || user->is(Op::KeepAlive)) return true;
    if (index != 0 || !user->has_place()) {
      used.handovers.push_back({user});
      return group.shape->length != VirtualObject::kBox;
    }
    if (!(user->is(Op::Load) || user->is(Op::Store)) || !is_part_of(*group.shape, user)) return false;
    if (part_index(group.parts, user) == group.parts.size()) {
      group.parts.push_back({offset_of(user), user->place.stored});
      group.accesses.push_back(user);
    }
    return true;
  }

  void weigh_handovers() {
    for (Candidate& object : candidates_) {
      float& saved = object.group().saved_allocations;
      if (!object.node->is(Op::Phi)) saved += object.node->block->frequency;
      for (const Handover& handover : object.handovers) saved -= handover.user->block->frequency * kCostOfHandover;
    }
    for (Candidate& object : candidates_) object.group().escapes |= object.group().saved_allocations < 0;
    for (Candidate& object : candidates_) {
      for (auto& [user, state] : object.handovers) {
        if (object.group().escapes) break;
        // What is stored in another local object waits for the next round.
        Candidate* holder = user->has_place() ? candidate(user->input(0)) : nullptr;
        state = state_to_repeat_from(user);
        object.group().escapes =
            state == nullptr || (holder != nullptr && (holder == &object || !holder->group().escapes));
      }
    }
  }

  static bool must_end(Candidate& object) {
    return !object.group().escapes && (!object.merges.empty() || !object.handovers.empty());
  }

  void check_lifetimes() {
    if (std::ranges::none_of(candidates_, must_end)) return;
    const auto note_use = [&](const Node* value, const Node* user) {
      if (Candidate* used = candidate(value); used != nullptr && must_end(*used)) used->users.push_back(user);
    };
    std::vector<uint32_t> positions(graph_.node_count());
    uint32_t position = 0;
    for_each_node(graph_, [&](const Node* node) {
      positions[node->id] = ++position;
      for (size_t index = 0; index < node->inputs.size(); ++index) {
        note_use(node->input(index), node->is(Op::Phi) ? node->block->predecessors[index]->end : node);
      }
      for_each_state_value(node->state, graph_.new_mark(), [&](const Node* value) {
        note_use(value, node);
        // The state of a node is still needed when it has run.
        Candidate* used = candidate(value);
        if (used != nullptr && std::ranges::count(node->inputs, value) != 0 && !node->is(Op::Lock))
          used->group().escapes = true;
      });
    });
    for (Candidate& object : candidates_) {
      if (must_end(object) && lives_on(object, positions)) object.group().escapes = true;
    }
  }

  // Walks back from the uses to the definition, through the blocks at whose start the object is live.
  bool lives_on(const Candidate& object, std::span<const uint32_t> positions) const {
    std::vector<bool> live_blocks(graph_.blocks.size());
    const auto is_live = [&](const Block* block) -> bool { return live_blocks[block->index]; };
    std::vector<const Block*> work;
    for (const Node* user : object.users) work.push_back(user->block);
    while (!work.empty()) {
      const Block* block = work.back();
      work.pop_back();
      if (block == object.node->block || is_live(block)) continue;
      live_blocks[block->index] = true;
      work.insert(work.end(), block->predecessors.begin(), block->predecessors.end());
    }
    const auto is_used_after = [&](const Handover& handover) {
      const Node* last = handover.user;
      const auto is_later = [&](const Node* user) {
        return user->block == last->block && positions[user->id] > positions[last->id];
      };
      return std::ranges::any_of(last->block->successors, is_live) || std::ranges::any_of(object.users, is_later);
    };
    return std::ranges::any_of(object.merges, is_live) || std::ranges::any_of(object.handovers, is_used_after);
  }

  std::vector<LocalObject> choose() {
    std::vector<LocalObject> objects;
    size_t part_count = 0;
    for (Candidate& object : candidates_) {
      Candidate& group = object.group();
      if (group.escapes) continue;
      if (group.chosen_shape == nullptr) {
        group.escapes = part_count + group.parts.size() > kMostParts;
        if (group.escapes) continue;
        group.shape->parts = graph_.arena.copy(group.parts);
        group.chosen_shape = graph_.arena.make<Shape>(*group.shape);
      }
      part_count += group.parts.size();
      objects.push_back({object.node, group.chosen_shape, graph_.arena.copy(group.accesses), object.handovers});
    }
    return objects;
  }

  Graph& graph_;
  std::deque<Candidate> candidates_;
  std::vector<Candidate*> candidate_of_;  // by node
};

}  // namespace

std::vector<LocalObject> find_local_objects(Graph& graph) { return EscapeAnalysis(graph).run(); }

size_t part_index(std::span<const Shape::Part> parts, const Node* access) {
  return std::ranges::find(parts, offset_of(access), &Shape::Part::offset) - parts.begin();
}

}  // namespace kiln::c1
