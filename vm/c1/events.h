// What the compiler tells about its work (base/events.h). They come from the compiling thread, in order.
#pragma once

#include <string_view>

#include "base/clock.h"
#include "runtime/code/compiler.h"

namespace kiln::c1 {

class Graph;

struct InliningDecided {
  const CompileRequest& request;
  const Method& caller;
  Bci bci;
  int depth;  // of the caller; 0 for the method being compiled
  const Method& callee;
  bool is_inlined;
  std::string_view reason;
};

// The first pass is "build", which makes the graph. The last is "generate-code", the back end, which leaves it as it
// is.
struct PassFinished {
  const CompileRequest& request;
  std::string_view name;
  const Graph& graph;  // hir/printer.h makes text of it
  Duration duration;
};

}  // namespace kiln::c1
