// Translates one turn of a loop into the steps of a VectorKernel.
#pragma once

#include "c1/tuning/simple_loop.h"
#include "c1/tuning/vector_kernel.h"

namespace kiln::c1 {

// The elements array[counter + shift + constant], or with `is_subtracted` - shift. Accesses that differ only in the
// constant share a stream. A uniform stream is the one element array[shift].
struct Stream {
  bool is_like(const Stream& other) const {
    return array == other.array && shift == other.shift && is_subtracted == other.is_subtracted &&
           is_uniform == other.is_uniform && scale == other.scale;
  }

  Node* array;
  Node* shift = nullptr;
  bool is_subtracted = false;
  bool is_uniform = false;
  uint8_t scale = 0;
  int64_t constant = 0;  // of the first access
};

// The kernel's inputs are the pointers of `streams`, then `invariants`.
struct KernelPlan {
  VectorKernel* kernel;
  std::vector<Stream> streams;
  std::vector<Node*> invariants;
};

// The kernel makes the loop's stores, and gathers the phi `reduced` if there is one. `code` appends to the preheader.
std::optional<KernelPlan> plan_kernel(Simplifier& code, const SimpleLoop& loop, Node* reduced);

}  // namespace kiln::c1
