#include "c1/builder/bytecode_flow.h"

#include <algorithm>
#include <ranges>

namespace kiln::c1 {

namespace {

using classfile::Instruction;

// The time and memory for a method grow with its blocks times its locals or handlers.
constexpr size_t kMostBlocks = 20'000;
constexpr size_t kMostBlockSlots = 2'000'000;

// A subroutine that is running. Equal chains of calls are one object.
struct Subroutine {
  const Subroutine* caller;
  Bci start, return_to;
  int address_slot;  // the local that keeps the return address, or -1
};

// Which copy of the bytecode a block belongs to.
struct Context {
  bool operator==(const Context&) const = default;

  const Subroutine* subroutine = nullptr;
  int layer = 0;  // how many loops around the OSR entry have begun a whole turn, or have ended
};

struct BlockCopy : FlowBlock {
  using FlowBlock::FlowBlock;

  Context context;
  BlockCopy* sibling = nullptr;  // another copy of the same bytecode
  bool is_visited = false;
  const FlowBlock* last_loop = nullptr;  // that it was found to be in
};

class FlowAnalysis {
 public:
  FlowAnalysis(Arena& arena, const classfile::Code& code, std::optional<Bci> osr_bci)
      : arena_(arena),
        code_(code),
        flow_(*arena.make<BytecodeFlow>(arena)),
        starts_(arena, code.bytecode.size() + 1),
        copies_(arena.make_array<BlockCopy*>(code.bytecode.size())),
        osr_bci_(osr_bci) {}

  Result<BytecodeFlow*, Declined> run() {
    find_starts();
    KILN_TRY(order_blocks());
    find_loops();
    find_live_locals(arena_, code_, flow_);
    return &flow_;
  }

 private:
  struct Extent {
    Bci header, last;
  };

  void find_starts() {
    for (const classfile::Handler& handler : code_.handlers) {
      for (const Bci bci : {handler.start, handler.end, handler.target}) starts_.add(bci);
    }
    classfile::for_each_instruction(code_.bytecode, [&](const Instruction& instruction) {
      if (info(instruction.opcode()).flow <= Flow::Invoke) return;
      starts_.add(instruction.next());
      instruction.for_each_successor([&](Bci target) {
        starts_.add(target);
        if (osr_bci_ && target < *osr_bci_ && instruction.bci() >= *osr_bci_)
          note_outer_loop(target, instruction.bci());
      });
    });
    if (osr_bci_) starts_.add(*osr_bci_);
    std::ranges::sort(outer_loops_, std::greater{}, &Extent::header);
  }

  // Compilers lay a loop out as one stretch. Where that is not so, the copies are merely less useful.
  void note_outer_loop(Bci header, Bci last) {
    constexpr size_t kMostOuterLoops = 4;
    const auto known = std::ranges::find(outer_loops_, header, &Extent::header);
    if (known != outer_loops_.end()) {
      known->last = last;
    } else if (outer_loops_.size() < kMostOuterLoops) {
      outer_loops_.push_back({header, last});
    }
  }

  int layer_at(Bci bci, int layer) const {
    for (int outer = layer; outer < std::ssize(outer_loops_); ++outer) {
      if (bci == outer_loops_[outer].header) return outer + 1;
      if (bci > outer_loops_[outer].header && bci <= outer_loops_[outer].last) return outer;
    }
    return static_cast<int>(outer_loops_.size());
  }

  BlockCopy* block_at(Bci bci, Context context) {
    context.layer = layer_at(bci, context.layer);
    for (BlockCopy* copy = copies_[bci]; copy != nullptr; copy = copy->sibling) {
      if (copy->context == context) return copy;
    }
    auto* block = arena_.make<BlockCopy>(arena_);
    block->start = bci;
    block->context = context;
    block->sibling = std::exchange(copies_[bci], block);
    ++block_count_;
    return block;
  }

  // A subroutine cannot call itself (JVMS 4.9.2), so one that seems to be running still was left by a jump.
  const Subroutine* enter_subroutine(const Subroutine* caller, const Instruction& jsr) {
    for (const Subroutine* running = caller; running != nullptr; running = running->caller) {
      if (running->start == jsr.target()) caller = running->caller;
    }
    const auto known = std::ranges::find_if(
        subroutines_, [&](const Subroutine* each) { return each->caller == caller && each->return_to == jsr.next(); });
    if (known != subroutines_.end()) return *known;
    const LocalAccess first = local_access(Instruction(code_.bytecode, jsr.target()));
    return subroutines_.emplace_back(
        arena_.make<Subroutine>(Subroutine{caller, jsr.target(), jsr.next(), first.writes ? first.slot : -1}));
  }

  // The graph builder checks that the local really holds this address.
  void leave_subroutine(BlockCopy* block, const Instruction& ret) {
    const Subroutine* left = block->context.subroutine;
    while (left != nullptr && left->address_slot != ret.local()) left = left->caller;
    if (left == nullptr) left = block->context.subroutine;
    if (left != nullptr) block->successors.push_back(block_at(left->return_to, {left->caller, block->context.layer}));
  }

  void connect(BlockCopy* block) {
    Instruction last(code_.bytecode, block->start);
    for (;; last = Instruction(code_.bytecode, last.next())) {
      const Flow flow = info(last.opcode()).flow;
      block->may_throw |= flow == Flow::Invoke || flow == Flow::Throw ||
                          (flow == Flow::MayThrow && last.opcode() != Opcode::monitorexit);
      if (last.next() == std::ssize(code_.bytecode) || starts_.contains(last.next())) break;
    }
    block->last = last.bci();
    const Flow flow = info(last.opcode()).flow;
    flow_.has_choices |= flow == Flow::Branch || flow == Flow::Switch;
    flow_.has_subroutines |= flow == Flow::Subroutine;
    Context context = block->context;
    if (flow == Flow::Subroutine) context.subroutine = enter_subroutine(context.subroutine, last);
    if (flow == Flow::Ret) leave_subroutine(block, last);
    last.for_each_successor([&](Bci target) { block->successors.push_back(block_at(target, context)); });
    for (const classfile::Handler& handler : code_.handlers) {
      if (!handler.covers(block->start)) continue;
      block->catches.push_back({handler.catch_type, block_at(handler.target, block->context)});
      if (handler.catch_type == PoolIndex::None) break;
    }
  }

  static FlowBlock* way_out(const FlowBlock* block, size_t index) {
    return index < block->catches.size() ? block->catches[index].handler
                                         : block->successors[index - block->catches.size()];
  }

  Result<void, Declined> order_blocks() {
    List<std::pair<BlockCopy*, size_t>> stack(&arena_);
    const auto visit = [&](BlockCopy* block) {
      if (std::exchange(block->is_visited, true)) return;
      connect(block);
      stack.emplace_back(block, 0);
    };
    visit(block_at(osr_bci_.value_or(0), {}));
    while (!stack.empty()) {
      const size_t slots = code_.max_locals + code_.max_stack + code_.handlers.size();
      if (block_count_ > kMostBlocks || block_count_ * slots > kMostBlockSlots) return Declined{"too many blocks"};
      auto& [block, next] = stack.back();
      if (next == block->catches.size() + block->successors.size()) {
        flow_.blocks.push_back(block);
        stack.pop_back();
        continue;
      }
      const bool is_real = block->may_throw || next >= block->catches.size();
      FlowBlock* target = way_out(block, next++);
      if (is_real) target->predecessors.push_back(block);
      visit(static_cast<BlockCopy*>(target));
    }
    std::ranges::reverse(flow_.blocks);
    uint32_t order = 0;
    for (FlowBlock* block : flow_.blocks) block->order = order++;
    return {};
  }

  void find_loops() {
    for (FlowBlock* header : flow_.blocks) {
      std::vector<FlowBlock*> work;
      for (FlowBlock* from : header->predecessors) {
        if (from->order >= header->order) work.push_back(from);
      }
      if (work.empty()) continue;
      flow_.has_loops = header->is_loop_header = true;
      header->assigned_in_loop = BitSet(arena_, code_.max_locals);
      add_to_loop(header, header);
      while (!work.empty()) {
        FlowBlock* block = work.back();
        work.pop_back();
        flow_.is_irreducible |= block->order < header->order;
        if (block->order < header->order || !add_to_loop(header, block)) continue;
        work.insert(work.end(), block->predecessors.begin(), block->predecessors.end());
      }
    }
  }

  bool add_to_loop(FlowBlock* header, FlowBlock* block) const {
    if (std::exchange(static_cast<BlockCopy*>(block)->last_loop, header) == header) return false;
    ++block->loop_depth;
    for_each_instruction(code_, *block, [&](const Instruction& instruction) {
      if (const LocalAccess access = local_access(instruction); access.writes)
        header->assigned_in_loop.add(access.slot);
    });
    return true;
  }

  Arena& arena_;
  const classfile::Code& code_;
  BytecodeFlow& flow_;
  BitSet starts_;
  std::span<BlockCopy*> copies_;  // by bci
  size_t block_count_ = 0;
  std::optional<Bci> osr_bci_;
  std::vector<Extent> outer_loops_;  // around the OSR entry, the innermost first
  std::vector<const Subroutine*> subroutines_;
};

}  // namespace

Result<BytecodeFlow*, Declined> analyze_flow(Arena& arena, const classfile::Code& code, std::optional<Bci> osr_bci) {
  return FlowAnalysis(arena, code, osr_bci).run();
}

}  // namespace kiln::c1
