// Escape analysis with scalar replacement (Kotzmann and Mössenböck 2005).
//
// An object escapes if it is used for anything but reading and writing its own fields and locking it. One that does
// not is never allocated: its fields become SSA values, its locks go, and states describe it by a Virtual, from which
// deoptimisation makes the object after all. An object that was only stored in such a one follows in the next round.
#include <algorithm>
#include <ranges>

#include "base/flags.h"
#include "c1/hir/state_mapper.h"
#include "c1/passes/passes.h"
#include "c1/simplify/simplifier.h"

namespace kiln::c1 {

namespace {

constexpr int kMostRounds = 5;
constexpr int64_t kLongestArray = 32;
constexpr size_t kMostCells = 1024;  // in one round; the work is cells times blocks

struct Candidate {
  Node* allocation;
  std::vector<Shape::Part> parts;  // the fields that the code touches
  std::vector<const Node*> stores;
  bool escapes = false;
  size_t first_cell = 0;
  const Shape* shape = nullptr;
  Node* snapshot = nullptr;  // a Virtual with the present values
};

uint32_t offset_of(const Node* access) {
  return static_cast<uint32_t>(access->place.offset + (access->input(1)->bits << access->place.scale));
}

bool can_be_replaced(const Node* node) {
  if (!is_allocation(node) || !node->input(0)->is_constant() || has_handler(node)) return false;
  if (node->is(Op::NewInstance)) return node->stamp.klass->instance_kind == InstanceKind::Plain;
  return node->input(1)->is_constant() && node->input(1)->bits <= kLongestArray;
}

// Code that never runs may still be there, and may treat the object as something else.
bool is_own_part(const Node* access, const Node* object) {
  const Place& place = access->place;
  const Class& klass = *object->stamp.klass;
  if (place.region == Region::Field) return klass.is_subtype_of(*place.field->holder);
  return place.region == Region::Element && klass.is_array() &&
         byte_size(klass.component->type) == byte_size(place.stored) &&
         type_of(klass.component->type) == type_of(place.stored) && access->input(1)->is_constant() &&
         access->input(1)->bits >= 0 && access->input(1)->bits < object->input(1)->bits;
}

class Round {
 public:
  explicit Round(Graph& graph) : graph_(graph), code_(graph), candidate_of_(graph.node_count()) {}

  // Tells whether it removed an allocation.
  bool run() {
    find_candidates();
    if (candidates_.empty()) return false;
    for_each_node(graph_, [&](const Node* node) { note_uses(node); });
    choose();
    if (chosen_.empty()) return false;
    replace();
    return true;
  }

 private:
  using Cells = std::span<Node*>;  // the values of all parts of the chosen objects, at one point

  Candidate* candidate(const Node* node) const {
    return node->id < candidate_of_.size() ? candidate_of_[node->id] : nullptr;
  }

  void find_candidates() {
    for_each_node(graph_, [&](Node* node) {
      if (can_be_replaced(node)) candidates_.push_back({node});
    });
    for (Candidate& each : candidates_) candidate_of_[each.allocation->id] = &each;
  }

  void note_uses(const Node* user) {
    for (size_t index = 0; index < user->inputs.size(); ++index) {
      Candidate* used = candidate(user->input(index));
      if (used == nullptr || used->escapes) continue;
      if (index == 0 && (user->is(Op::Load) || user->is(Op::Store)) && is_own_part(user, used->allocation)) {
        if (part_index(*used, user) == used->parts.size()) used->parts.push_back({offset_of(user), user->place.stored});
        if (user->is(Op::Store)) used->stores.push_back(user);
      } else if (user->is(Op::Lock)) {
        used->escapes = !flags.EliminateLocks || user->state->lock_count > std::numeric_limits<uint32_t>::digits;
      } else {
        used->escapes = !user->is(Op::Unlock);
      }
    }
  }

  static size_t part_index(const Candidate& object, const Node* access) {
    return std::ranges::find(object.parts, offset_of(access), &Shape::Part::offset) - object.parts.begin();
  }

  void choose() {
    for (Candidate& each : candidates_) {
      if (each.escapes || cell_count_ + each.parts.size() > kMostCells) {
        candidate_of_[each.allocation->id] = nullptr;
        continue;
      }
      const Node* node = each.allocation;
      const auto length = static_cast<int32_t>(node->is(Op::NewArray) ? node->input(1)->bits : 0);
      each.shape = graph_.arena.make<Shape>(Shape{node->stamp.klass, length, graph_.arena.copy(each.parts)});
      each.first_cell = std::exchange(cell_count_, cell_count_ + each.parts.size());
      chosen_.push_back(&each);
    }
  }

  void replace() {
    const auto describe = [&](Node* value) {
      Candidate* object = candidate(value);
      if (object == nullptr) return value;
      if (object->snapshot == nullptr) {
        object->snapshot =
            graph_.new_node(Op::Virtual, Type::Reference, cells_.subspan(object->first_cell, object->parts.size()));
        object->snapshot->shape = object->shape;
        described_.push_back(object);
      }
      return object->snapshot;
    };
    StateMapper mapper(graph_, describe);
    mapper_ = &mapper;
    exits_.resize(graph_.blocks.size());
    for (Block* block : graph_.blocks) {
      enter(block);
      code_.block = block;
      for (Node* node : std::exchange(block->nodes, List<Node*>(&graph_.arena))) {
        if (!absorb(node)) block->append(node);
      }
      absorb(block->end);
      exits_[block->index] = cells_;
    }
    for (const auto& [phi, cell] : loop_phis_) {
      for (const Block* from : phi->block->predecessors | std::views::drop(1))
        graph_.add_input(phi, exits_[from->index][cell]);
    }
    graph_.apply_replacements();
  }

  void enter(Block* block) {
    const Cells first = block == graph_.entry() ? graph_.arena.make_array<Node*>(cell_count_)
                                                : exits_[block->predecessors.front()->index];
    if (first.data() != cells_.data()) forget_snapshots();
    cells_ = first;
    owns_cells_ = false;
    if (block->predecessors.size() < 2) return;
    std::vector<Node*> values(block->predecessors.size());
    for (const Candidate* object : chosen_) {
      if (object->allocation->block == block || !object->allocation->block->dominates(block)) continue;
      if (block->is_loop_header()) {
        start_loop(*block->loop, *object);
        continue;
      }
      for (size_t cell = object->first_cell; cell < object->first_cell + object->parts.size(); ++cell) {
        std::ranges::transform(block->predecessors, values.begin(),
                               [&](const Block* from) { return exits_[from->index][cell]; });
        if (std::ranges::count(values, values.front()) != std::ssize(values))
          set(cell, graph_.new_phi(block, values.front()->type, values));
      }
    }
  }

  void start_loop(const Loop& loop, const Candidate& object) {
    for (const Node* store : object.stores) {
      const size_t cell = object.first_cell + part_index(object, store);
      if (!loop.contains(store->block) || cells_[cell]->block == loop.header) continue;
      set(cell, graph_.new_phi(loop.header, cells_[cell]->type, cells_.subspan(cell, 1)));
      loop_phis_.emplace_back(cells_[cell], cell);
    }
  }

  // Tells whether the node can go.
  bool absorb(Node* node) {
    if (const Candidate* born = candidate(node)) {
      for (size_t part = 0; part < born->parts.size(); ++part)
        set(born->first_cell + part, graph_.constant(type_of(born->parts[part].type), 0));
      return true;
    }
    const Candidate* object = node->inputs.empty() ? nullptr : candidate(node->input(0));
    if (object == nullptr) {
      node->state = mapper_->map(node->state);
      return false;
    }
    if (!node->has_place()) return true;
    const size_t cell = object->first_cell + part_index(*object, node);
    if (node->is(Op::Load)) node->replacement = cells_[cell];
    if (node->is(Op::Store)) set(cell, code_.narrow(resolve(node->input(2)), node->place.stored));
    return true;
  }

  void set(size_t cell, Node* value) {
    if (!std::exchange(owns_cells_, true)) cells_ = graph_.arena.copy(cells_);
    cells_[cell] = value;
    forget_snapshots();
  }

  void forget_snapshots() {
    if (described_.empty()) return;
    for (Candidate* object : described_) object->snapshot = nullptr;
    described_.clear();
    mapper_->forget();
  }

  Graph& graph_;
  Simplifier code_;
  std::vector<Candidate> candidates_;
  std::vector<Candidate*> candidate_of_;  // by node
  std::vector<Candidate*> chosen_;
  size_t cell_count_ = 0;

  StateMapper* mapper_ = nullptr;
  Cells cells_;
  bool owns_cells_ = false;  // or shares them with the exit of another block
  std::vector<Cells> exits_;
  std::vector<Candidate*> described_;
  std::vector<std::pair<Node*, size_t>> loop_phis_;
};

}  // namespace

void replace_scalars(Graph& graph) {
  for (int round = 0; round < kMostRounds && !graph.is_irreducible && Round(graph).run(); ++round) {
    simplify(graph);
    remove_dead_code(graph);
  }
}

}  // namespace kiln::c1
