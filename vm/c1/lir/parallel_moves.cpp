// A set of moves that are meant to happen at once, turned into a sequence.
//
// Each place is written by at most one move, so the moves form trees that hang off cycles. A move is safe once nothing
// that is left reads its target. When none is safe only cycles remain, and one value of each waits in the scratch
// register. Constants read nothing, so they go last.
#include <algorithm>

#include "c1/lir/register_allocation.h"

namespace kiln::c1::lir {
namespace {

uint32_t key_of(Place place) { return place.is_slot() ? kMostRegisters + place.index : place.index; }

class Sequencer {
 public:
  Sequencer(std::span<Move> moves, std::vector<Move>& sequence) : moves_(moves), sequence_(sequence) {
    std::ranges::sort(moves_, {}, [](const Move& move) { return key_of(move.to); });
    for (size_t index = 0; index < moves.size(); ++index) nodes_.push_back({.feeder = writer_of(moves[index].from)});
    for (const Node& node : nodes_) {
      if (node.feeder != kNone) ++nodes_[node.feeder].readers;
    }
  }

  void run(Place scratch) {
    for (size_t index = 0; index < moves_.size(); ++index) emit_chain(index);
    for (size_t index = 0; index < moves_.size(); ++index) {
      if (nodes_[index].is_done) continue;
      Move& move = moves_[index];
      sequence_.push_back({scratch, move.from, move.type});
      move.from = scratch;
      const size_t released = std::exchange(nodes_[index].feeder, kNone);
      --nodes_[released].readers;
      emit_chain(released);
    }
  }

 private:
  static constexpr size_t kNone = ~size_t{0};

  struct Node {
    size_t feeder = kNone;  // the move that overwrites this one's source
    int readers = 0;        // moves that have yet to read this one's target
    bool is_done = false;
  };

  size_t writer_of(Place place) const {
    const auto found = std::ranges::lower_bound(moves_, key_of(place), {}, [](const Move& m) { return key_of(m.to); });
    return found != moves_.end() && found->to == place ? found - moves_.begin() : kNone;
  }

  void emit_chain(size_t index) {
    while (index != kNone && !nodes_[index].is_done && nodes_[index].readers == 0) {
      sequence_.push_back(moves_[index]);
      nodes_[index].is_done = true;
      index = nodes_[index].feeder;
      if (index != kNone) --nodes_[index].readers;
    }
  }

  std::span<Move> moves_;
  std::vector<Move>& sequence_;
  std::vector<Node> nodes_;
};

}  // namespace

void sequence_moves(std::vector<Move>& parallel, Register scratch, std::vector<Move>& sequence) {
  const auto last = std::ranges::partition(
      parallel, [](const Move& move) { return move.from.kind != Place::Kind::Constant && move.from != move.to; });
  if (last.begin() - parallel.begin() > 1) {
    Sequencer({parallel.begin(), last.begin()}, sequence).run(Place::in_register(scratch));
    sequence.insert(sequence.end(), last.begin(), last.end());
  } else {
    sequence.insert(sequence.end(), parallel.begin(), parallel.end());
  }
  parallel.clear();
}

}  // namespace kiln::c1::lir
