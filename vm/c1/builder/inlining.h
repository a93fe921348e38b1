// Which calls are inlined. The graph builder asks as it meets each call, so it is all decided in the order of the code.
#pragma once

#include <string_view>

#include "c1/builder/parser.h"

namespace kiln::c1 {

struct InliningVerdict {
  bool inlines = false;
  std::string_view reason;
  bool is_partial = false;  // see early_exits.h
};

// A callee that is to be inlined has been prepared, and has a flow.
InliningVerdict judge_inlining(const Parser& caller, Method& callee, Values arguments);
void report_inlining(const Parser& caller, const Method& callee, InliningVerdict verdict);

}  // namespace kiln::c1
