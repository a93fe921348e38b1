// Takes apart the objects that do not escape. Their fields become SSA values, their locks go, and states describe each
// by a Virtual, from which deoptimisation makes it after all. What was only stored in one follows in the next round.
#include <algorithm>
#include <ranges>

#include "c1/hir/state_mapper.h"
#include "c1/passes/escape_analysis.h"
#include "c1/passes/passes.h"
#include "c1/simplify/simplifier.h"
#include "c1/simplify/stamps.h"

namespace kiln::c1 {

namespace {

constexpr int kMostRounds = 5;

class Replacement {
 public:
  Replacement(Graph& graph, std::span<const LocalObject> found)
      : graph_(graph), code_(graph), object_of_(graph.node_count()), exits_(graph.blocks.size()) {
    size_t cell_count = 0;
    for (const LocalObject& object : found)
      objects_.push_back({object, std::exchange(cell_count, cell_count + object.shape->parts.size())});
    for (Tracked& object : objects_) object_of_[object.node->id] = &object;
    for_each_node(graph, [&](const Node* node) {
      if (node->is(Op::Store) && tracked(node->input(0)) != nullptr) tracked(node->input(0))->stores.push_back(node);
    });
    cells_ = graph.arena.make_array<Node*>(cell_count);
  }

  void run() {
    const auto exchange = [&](Node* value) { return describe(value); };
    StateMapper mapper(graph_, exchange);
    mapper_ = &mapper;
    for (Block* block : graph_.blocks) {
      if (block != graph_.entry()) enter(block);
      code_.block = block;
      for (Node* node : std::exchange(block->nodes, List<Node*>(&graph_.arena))) {
        if (!absorb(node)) block->append(node);
      }
      absorb(block->end);
      exits_[block->index] = cells_;
    }
    for (const auto& [phi, object, part] : open_phis_) {
      for (size_t edge = 1; edge < phi->block->predecessors.size(); ++edge)
        graph_.add_input(phi, arriving(phi->block, edge, *object, part));
    }
    for (Block* block : graph_.blocks)
      std::erase_if(block->phis, [&](const Node* phi) { return tracked(phi) != nullptr; });
    graph_.apply_replacements();
  }

 private:
  // Each part of each object has a cell, which holds its value at the point that the walk has reached.
  struct Tracked : LocalObject {
    size_t first_cell;
    std::vector<const Node*> stores;
    Node* snapshot = nullptr;  // a Virtual with the present values
  };

  // Of a loop whose edges back are still to come.
  struct OpenPhi {
    Node* phi;
    const Tracked* object;
    size_t part;
  };

  Tracked* tracked(const Node* node) const { return node->id < object_of_.size() ? object_of_[node->id] : nullptr; }

  Node* describe(Node* value) {
    Tracked* object = tracked(value);
    if (object == nullptr) return value;
    if (object->snapshot == nullptr) {
      object->snapshot = graph_.new_node(Op::Virtual, Type::Reference,
                                         cells_.subspan(object->first_cell, object->shape->parts.size()));
      object->snapshot->shape = object->shape;
      described_.push_back(object);
    }
    return object->snapshot;
  }

  void enter(Block* block) {
    const std::span<Node*> first = exits_[block->predecessors.front()->index];
    if (first.data() != cells_.data()) forget_snapshots();
    cells_ = first;
    owns_cells_ = false;
    if (block->predecessors.size() < 2) return;
    for (const Tracked& object : objects_) {
      const bool exists = object.node->block == block ? object.node->is(Op::Phi) : object.node->block->dominates(block);
      for (size_t part = 0; exists && part < object.shape->parts.size(); ++part) {
        block->is_loop_header() ? start_loop(block, object, part) : merge(block, object, part);
      }
    }
  }

  // The value of a part on one edge into the block.
  Node* arriving(const Block* block, size_t edge, const Tracked& object, size_t part) const {
    const Tracked& source = object.node->block == block ? *tracked(object.node->input(edge)) : object;
    return exits_[block->predecessors[edge]->index][source.first_cell + part];
  }

  void merge(Block* block, const Tracked& object, size_t part) {
    values_.clear();
    for (size_t edge = 0; edge < block->predecessors.size(); ++edge)
      values_.push_back(arriving(block, edge, object, part));
    const bool differ = std::ranges::count(values_, values_.front()) != std::ssize(values_);
    set(object.first_cell + part, differ ? graph_.new_phi(block, values_.front()->type, values_) : values_.front());
  }

  void start_loop(Block* header, const Tracked& object, size_t part) {
    const auto changes_it = [&](const Node* store) {
      return header->loop->contains(store->block) && part_index(object.shape->parts, store) == part;
    };
    if (object.node->block != header && std::ranges::none_of(object.stores, changes_it)) return;
    Node* first = arriving(header, 0, object, part);
    open_phis_.push_back({graph_.new_phi(header, first->type, std::array{first}), &object, part});
    set(object.first_cell + part, open_phis_.back().phi);
  }

  // Tells whether the node can go.
  bool absorb(Node* node) {
    for (Node*& input : node->inputs) {
      const Tracked* object = tracked(input);
      if (object == nullptr) continue;
      const auto handover = std::ranges::find(object->handovers, node, &Handover::user);
      if (handover != object->handovers.end())
        std::ranges::replace(node->inputs, object->node, allocate(*object, *handover));
    }
    if (const Tracked* born = tracked(node)) {
      for (size_t part = 0; part < born->shape->parts.size(); ++part) {
        set(born->first_cell + part,
            node->is(Op::Box) ? resolve(node->input(1)) : code_.zero(type_of(born->shape->parts[part].type)));
      }
      return true;
    }
    const Tracked* object = node->inputs.empty() ? nullptr : tracked(node->input(0));
    if (object == nullptr) {
      node->state = mapper_->map(node->state);
      return false;
    }
    if (!node->has_place()) return true;
    const size_t cell = object->first_cell + part_index(object->shape->parts, node);
    if (node->is(Op::Load)) node->replacement = cells_[cell];
    if (node->is(Op::Store)) set(cell, code_.narrow(resolve(node->input(2)), node->place.stored));
    return true;
  }

  Node* allocate(const Tracked& object, const Handover& handover) {
    const Shape& shape = *object.shape;
    Node* klass = graph_.class_constant(*shape.klass);
    Node* made = shape.klass->is_array()
                     ? graph_.new_node(Op::NewArray, Type::Reference, {klass, graph_.int_constant(shape.length)})
                     : graph_.new_node(Op::NewInstance, Type::Reference, {klass});
    made->stamp = exact_stamp(*shape.klass);
    made->state = mapper_->map(handover.state);
    made->trap = TrapReason::Exception;
    code_.method = handover.user->method;
    code_.bci = handover.user->bci;
    code_.add(made);
    for (size_t cell = object.first_cell; const Node* access : object.accesses) {
      Node* store = graph_.new_node(Op::Store, Type::Void, {made, access->input(1), cells_[cell++]});
      store->place = access->place;
      store->place.needs_barrier = store->place.stored == BasicType::Reference;
      if (!store->input(2)->is_constant(0)) code_.add(store);
    }
    return made;
  }

  void set(size_t cell, Node* value) {
    if (cells_[cell] == value) return;
    if (!std::exchange(owns_cells_, true)) cells_ = graph_.arena.copy(cells_);
    cells_[cell] = value;
    forget_snapshots();
  }

  void forget_snapshots() {
    if (described_.empty()) return;
    for (Tracked* object : described_) object->snapshot = nullptr;
    described_.clear();
    mapper_->forget();
  }

  Graph& graph_;
  Simplifier code_;
  std::vector<Tracked> objects_;
  std::vector<Tracked*> object_of_;  // by node
  StateMapper* mapper_ = nullptr;

  std::span<Node*> cells_;
  bool owns_cells_ = true;               // or shares them with the exit of another block
  std::vector<std::span<Node*>> exits_;  // the cells at the end of each block
  std::vector<Tracked*> described_;
  std::vector<OpenPhi> open_phis_;
  std::vector<Node*> values_;
};

}  // namespace

void replace_scalars(Graph& graph) {
  for (int round = 0; round < kMostRounds && !graph.is_irreducible; ++round) {
    const std::vector<LocalObject> objects = find_local_objects(graph);
    if (objects.empty()) return;
    Replacement(graph, objects).run();
    simplify(graph);
    remove_dead_code(graph);
  }
}

void unwrap_boxes(Graph& graph) {
  bool has_boxes = false;
  for_each_node(graph, [&](Node* node) {
    if (!node->is(Op::Box)) return;
    node->replacement = node->input(0);
    has_boxes = true;
  });
  if (has_boxes) graph.apply_replacements();
}

}  // namespace kiln::c1
