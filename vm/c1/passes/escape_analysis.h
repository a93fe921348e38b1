// Escape analysis (Kotzmann and Mössenböck 2005): finds the objects that need not exist.
//
// An object escapes if it is used for anything but reading and writing its own fields, locking it, and describing it
// in a state. A phi is an object too if all its inputs are, of one class, and each is dead after the merge: the phi
// then takes their place, so that no object ever has two names. A phi and its inputs escape together.
//
// An object may also escape at its very last use, if that runs less often than its allocation: as when a loop adds up
// immutable vectors and returns the sum. It is then allocated there (partial escape analysis, Stadler et al. 2014).
#pragma once

#include <vector>

#include "c1/hir/graph.h"

namespace kiln::c1 {

// A last use that needs the real object.
struct Handover {
  const Node* user;
  State* state;  // at which the allocation in front of the user may resume
};

struct LocalObject {
  Node* node;  // an allocation, a Box or a Phi
  // The fields that the code touches, and a Load or Store of each. The objects that meet in phis share both.
  const Shape* shape;
  std::span<const Node*> accesses;
  std::vector<Handover> handovers;
};

std::vector<LocalObject> find_local_objects(Graph& graph);

// Which part of the shape a Load or Store of a local object touches.
size_t part_index(std::span<const Shape::Part> parts, const Node* access);

}  // namespace kiln::c1
