// Emission: writes allocated LIR as machine code. It lays out the frame and the blocks and makes the moves; for each
// instruction it runs the generator that instruction selection attached.
//
//   prologue | hot blocks | cold blocks | slow paths and traps | constants and jump tables
#pragma once

#include <unordered_map>

#include "c1/lir/block_order.h"
#include "c1/lir/site_tables.h"
#include "c1/x64/machine.h"
#include "c1/x64/target.h"

namespace kiln::c1 {

class Emitter;

// Writes the code of one instruction or slow path. It lives in the compilation's arena, and is never destroyed.
class Generator {
 public:
  virtual void generate(Emitter& emitter) const = 0;

  template <typename Function>
  static const Generator* make(Arena& arena, Function function) {
    static_assert(std::is_trivially_destructible_v<Function>);
    struct Closure final : Generator {
      explicit Closure(Function body) : body(body) {}
      void generate(Emitter& emitter) const override { body(emitter); }
      Function body;
    };
    return arena.make<Closure>(function);
  }

 protected:
  ~Generator() = default;
};

class Emitter : public MacroAssembler {
 public:
  Emitter(const Graph& graph, Selection& selection);

  Result<CompiledCode, Declined> run();

  // The operands of the current instruction, by index. A floating constant is in memory.
  size_t operand_count() const { return instruction_->operands.size(); }
  asmjit::Operand operand(size_t index);  // at its own size
  Gp reg(size_t index) { return operand(index).as<Gp>(); }
  Gp wide(size_t index) const { return x86::gpq(instruction_->operands[index].use.place.index); }
  Xmm xmm(size_t index) { return operand(index).as<Xmm>(); }
  Mem memory(size_t index) { return operand(index).as<Mem>(); }

  // Copies between operands of one size, unless they are the same. It keeps the flags.
  void copy(const asmjit::Operand& to, const asmjit::Operand& from);
  void copy_floating(const asmjit::Operand& to, const asmjit::Operand& from, int bytes);
  Mem constant_in_memory(uint64_t bits, int bytes);                        // repeated over 16 aligned bytes
  void load_constant(const asmjit::Operand& to, int64_t bits, int bytes);  // may change the flags

  // The successors of the current block.
  Label successor(size_t index) const { return labels_[target_of(index)->index]; }
  bool falls_into(size_t index) const { return target_of(index) == next_block_; }
  float share_of(size_t index) const { return block_->successors[index]->to->frequency / block_->frequency; }
  bool is_likelier(size_t index, size_t other) const { return share_of(index) > share_of(other); }
  void go_to(size_t index);                      // ends the block
  void end_block() { has_ended_block_ = true; }  // or else it goes on to the first successor

  // A table of 32-bit distances from itself to successors.
  Label jump_table(std::span<const uint32_t> successors);

  // Has `generate` emit code after the blocks, with the current instruction's operands. Returns its start.
  template <typename Function>
  Label out_of_line(Function generate) {
    return defer(Generator::make(arena_, generate));
  }

  // The same, for code that goes back to `resume`.
  template <typename Function>
  Label slow_path(Label resume, Function generate) {
    return out_of_line([=](Emitter& e) {
      generate(e);
      e.jmp(resume);
    });
  }

  // These need the current instruction to have a stop.
  void record_site();  // for the call that has just been emitted
  void trap();
  Label trap_path();
  void stand_in_for_null_check();  // if there is a stop, the next machine instruction traps by faulting

  void leave_frame();

 private:
  struct Deferred {
    Label start;
    const Generator* generator;
    const lir::Block* block;
    const lir::Instruction* instruction;
  };
  struct JumpTable {
    Label start;
    std::vector<Label> targets;
  };

  const lir::Block* target_of(size_t index) const { return layout_.stand_in[block_->successors[index]->to->index]; }
  uint32_t offset_of(Label label) const { return code()->labelOffset(label); }
  Label defer(const Generator* generator);
  void enter_frame();
  void start_instruction(const lir::Instruction& instruction);
  void emit_blocks();
  void emit_block(const lir::Block& block);
  void emit_instructions(const lir::Block& block);
  bool is_worth_repeating(const lir::Block& target) const;
  std::vector<bool> find_loop_tops() const;
  void emit_data();
  void finish_tables();

  asmjit::Operand operand_in(lir::Place place, int bytes) const;
  void emit_moves(std::span<const lir::Move> moves);

  const Graph& graph_;
  Selection& selection_;
  Arena& arena_;
  Layout layout_;
  CompiledCode result_;
  SiteTables tables_;
  bool has_frame_;

  const lir::Block* block_ = nullptr;
  const lir::Block* next_block_ = nullptr;
  const lir::Instruction* instruction_ = nullptr;
  bool has_ended_block_ = false;

  std::vector<Label> labels_;  // by block
  std::vector<Deferred> deferred_;
  std::vector<JumpTable> jump_tables_;
  std::vector<std::pair<uint64_t, Label>> constants_;
  std::unordered_map<uint64_t, Label> constant_labels_;
  std::vector<std::pair<size_t, Label>> handlers_;       // by the index of the site
  std::vector<std::pair<uint32_t, Label>> null_checks_;  // by the offset of the access
};

}  // namespace kiln::c1
