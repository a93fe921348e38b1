// Passes over the HIR that change not what is computed but how, to suit a modern CPU. c1/pipeline.cpp orders them.
#pragma once

namespace kiln::c1 {

class Graph;

void divide_by_constants(Graph& graph);
void rewrite_test_chains(Graph& graph);
void convert_branches(Graph& graph);
void unroll_short_loops(Graph& graph);
void unroll_loops(Graph& graph);
void vectorize_loops(Graph& graph);

}  // namespace kiln::c1
