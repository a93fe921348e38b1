// The passes over the HIR, one to a file. Each leaves the graph as hir/graph.h describes it. c1/pipeline.cpp orders
// them.
#pragma once

namespace kiln::c1 {

class Graph;

void remove_needless_phis(Graph& graph);
void remove_dead_code(Graph& graph);
void remove_dead_stores(Graph& graph);
void simplify(Graph& graph);
void replace_scalars(Graph& graph);
void unwrap_boxes(Graph& graph);
void remove_needless_barriers(Graph& graph);
void hoist_invariants(Graph& graph);
void unswitch_loops(Graph& graph);
void remove_range_checks(Graph& graph);
void merge_blocks(Graph& graph);
void remove_needless_polls(Graph& graph);

}  // namespace kiln::c1
