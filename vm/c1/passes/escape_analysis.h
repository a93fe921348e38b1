// Escape analysis (Kotzmann and Mössenböck 2005): finds the objects that need not exist.
//
// An object escapes if it is used for anything but reading and writing its own fields, locking it, and describing it
// in a state. A phi is an object too if all its inputs are, of one class, and each is dead after the merge: the phi
// then takes their place, so that no object ever has two names. A phi and its inputs escape together.
#pragma once

#include <vector>

#include "c1/hir/graph.h"

namespace kiln::c1 {

struct LocalObject {
  Node* node;  // an allocation, a Box or a Phi
  // The fields that the code touches. The objects that meet in phis share it.
  const Shape* shape;
};

std::vector<LocalObject> find_local_objects(Graph& graph);

// Which part of the shape a Load or Store of a local object touches.
size_t part_index(std::span<const Shape::Part> parts, const Node* access);

}  // namespace kiln::c1
