#include "c1/builder/early_exits.h"

#include <numeric>

#include "model/history.h"
#include "model/profile.h"
#include "runtime/loading/resolution.h"

namespace kiln::c1 {

namespace {

constexpr int kMostBytes = 48;

// Linking a name may load or initialise a class, and so run any code.
bool changes_nothing(Method& method, const classfile::Instruction& instruction) {
  using enum Opcode;
  const Opcode opcode = instruction.opcode();
  if (opcode == getfield || opcode == getstatic) {
    const Field* field = try_link_field_access(method, opcode, instruction.pool_index());
    return field != nullptr && field->holder->is_initialized();
  }
  return opcode <= sipush || (opcode >= iload && opcode < iastore) || (opcode >= pop && opcode <= goto_) ||
         (opcode >= ireturn && opcode <= return_) || opcode == arraylength || opcode == ifnull || opcode == ifnonnull;
}

}  // namespace

bool changes_nothing(Method& method, const FlowBlock& block) {
  bool result = !block.is_loop_header && block.catches.empty();
  for_each_instruction(method.code(), block, [&](const classfile::Instruction& instruction) {
    result = result && changes_nothing(method, instruction);
  });
  return result;
}

float share_of_early_exits(Method& method, const BytecodeFlow& flow) {
  const Profile& profile = *method.history->profile.load(std::memory_order_acquire);
  std::vector<double> shares(flow.blocks.size());
  shares.front() = 1;
  double returning = 0;
  int bytes = 0;
  for (const FlowBlock* block : flow.blocks) {
    const double share = shares[block->order];
    if (share == 0 || !changes_nothing(method, *block)) continue;
    if ((bytes += block->last - block->start + 1) > kMostBytes) return 0;
    if (block->successors.empty()) returning += share;
    if (block->successors.size() == 1) shares[block->successors.front()->order] += share;
    if (block->successors.size() < 2) continue;
    const std::span<uint32_t> counts = profile.at(block->last)->counts;
    const double total = std::accumulate(counts.begin(), counts.end(), 1.0);
    for (size_t way = 0; const FlowBlock* next : block->successors)
      shares[next->order] += share * counts[way++] / total;
  }
  return static_cast<float>(returning);
}

}  // namespace kiln::c1
