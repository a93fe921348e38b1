// Builds the tables of CompiledCode that describe each Site: frame states, virtual objects and stack maps.
#pragma once

#include <unordered_map>

#include "c1/hir/graph.h"
#include "c1/lir/lir.h"

namespace kiln::c1 {

// The stop of an HIR node that has a state.
struct NodeStop : lir::Stop {
  const Node* node;
};

class SiteTables {
 public:
  // `values` gives the virtual register of each HIR node, by id. `locate` says where a place is in the machine.
  SiteTables(CompiledCode& result, const lir::Code& code, std::span<const lir::VReg> values,
             Location (*locate)(lir::Place))
      : result_(result), values_(values), locate_(locate), places_(code.value_count) {}

  // Appends to CompiledCode::sites.
  void add_site(const NodeStop& stop, uint32_t return_offset);

  // The most stack that deoptimisation needs for the interpreted frames of one Site.
  size_t largest_interpreted_frames() const { return largest_interpreted_frames_; }

 private:
  int32_t add_state(const State& state);
  bool repeats(const FrameState& older, const FrameState& newer) const;
  LocationRange add_locations(std::span<Node* const> nodes);
  Location location_of(const Node* node);
  Location location_of(lir::Use use) const;
  void describe_virtual_objects(size_t first);

  CompiledCode& result_;
  std::span<const lir::VReg> values_;
  Location (*locate_)(lir::Place);
  std::vector<lir::Place> places_;  // by virtual register, at the current site
  std::unordered_map<const Node*, int32_t> constants_;
  std::unordered_map<const Node*, int32_t> virtual_indices_;  // at the current site
  std::vector<const Node*> virtuals_;                         // the same, in order
  std::unordered_map<const State*, int32_t> last_recorded_;
  size_t largest_interpreted_frames_ = 0;
};

}  // namespace kiln::c1
