// What instruction selection must know about a node's surroundings, found in one walk before it starts.
#pragma once

#include <vector>

#include "c1/hir/graph.h"

namespace kiln::c1 {

struct NodeFacts {
  uint32_t uses = 0;                 // as an input, or in a state
  uint32_t memory_epoch = 0;         // equal for two nodes of one block with no write or safepoint between them
  const Node* null_check = nullptr;  // a Guard that this access to memory can stand in for, by faulting
  bool may_index = false;            // some instruction may rely on the upper half of this int's register being zero
  // A loaded reference, or a phi, that is not expanded: x86 can address [reference * 8 + offset], and stores want this
  // form too.
  bool stays_narrow = false;
  // Of an access at the index i + constant: that the sum is also right in 64 bits, so that the address can take it.
  bool can_split_index = false;
};

// By node id.
std::vector<NodeFacts> survey(Graph& graph);

}  // namespace kiln::c1
