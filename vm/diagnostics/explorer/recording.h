// What the page will show, as lists of JSON values. Each list has a limit in bytes, so that neither the VM's memory nor
// the page grows with the length of a run. A list takes nothing more once it is full, and counts what it leaves out.
//
// Any thread may call these, also with the world stopped: no thread passes a safepoint while it holds their lock.
#pragma once

#include "diagnostics/explorer/json.h"

namespace kiln::explorer {

// clang-format off
#define KILN_RECORDED_LISTS(X) /* name, its key in the page, limit in MB */ \
  X(Classes, "classes", 2) \
  X(ClassSteps, "classSteps", 3) \
  X(Verifications, "verifications", 3) \
  X(Sources, "sources", 2) \
  X(Compilations, "compilations", 4) \
  X(QuickDetails, "quickDetails", 4) \
  X(OptimizedDetails, "optimizedDetails", 8) \
  X(CodeEvents, "codeEvents", 2) \
  X(Deoptimizations, "deoptimizations", 1) \
  X(Collectors, "collectors", 1) \
  X(Collections, "collections", 1) \
  X(Heap, "heap", 1) \
  X(CodeCache, "codeCache", 1) \
  X(Markings, "markings", 2)
// clang-format on

enum class List {
#define KILN_DECLARE_LIST(name, key, limit) name,
  KILN_RECORDED_LISTS(KILN_DECLARE_LIST)
#undef KILN_DECLARE_LIST
};

void record(List list, Json value);

// If the list is full, counts one more value as left out. It spares the work of making a large one.
bool pass_over_if_full(List list);

// For each list, its items and the number left out.
Json recording();

}  // namespace kiln::explorer
