#include "diagnostics/interpreter_log.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <unordered_map>

#include "base/split.h"
#include "base/text.h"
#include "classfile/printer.h"
#include "classfile/reference_map.h"
#include "diagnostics/disassembler.h"
#include "diagnostics/focus.h"
#include "diagnostics/log_output.h"
#include "interpreter/events.h"

namespace kiln::diagnostics {

namespace {

using interpreter::InstructionInterpreted;

classfile::Instruction original_of(const InterpretedFrame& frame) {
  return {frame.method->code().bytecode, frame.bci()};
}

// Slots have no types. A reference shows as its class, and any other slot as an int; a local that has not been
// written yet holds what the stack happened to.
std::string describe_slot(Slot slot, bool is_reference) {
  if (!is_reference) return concat(from_slot<int32_t>(slot));
  return slot == 0 ? "null" : from_slot<Object*>(slot)->klass().java_name();
}

void trace(const InstructionInterpreted& event) {
  const Method& method = *event.frame.method;
  const int local_count = method.code().max_locals;
  Arena arena;
  const classfile::ReferenceMap map = reference_map_at(method.holder->pool(), *method.info, event.frame.bci(), arena);
  std::vector<std::string> locals;
  std::vector<std::string> stack;
  for (int slot = 0; slot < local_count + std::ssize(event.stack); ++slot) {
    const bool is_local = slot < local_count;
    const Slot value = is_local ? event.frame.local(slot) : event.stack.rbegin()[slot - local_count];
    (is_local ? locals : stack).push_back(describe_slot(value, !map.ambiguous && map.references.contains(slot)));
  }
  print_output(format("%s @ %-4d %-40s stack [%s] locals [%s] budgets %d calls, %d iterations",
                      method.short_name().c_str(), event.frame.bci(),
                      to_text(method.holder->pool(), original_of(event.frame)).c_str(), join(stack, ", ").c_str(),
                      join(locals, ", ").c_str(), method.budgets->invocations, method.budgets->back_edges));
}

class Histogram {
 public:
  void count(const InstructionInterpreted& event) {
    const std::lock_guard guard(mutex_);
    Visits& visits = visits_[event.frame.instruction];
    visits = {visits.count + 1, original_of(event.frame).opcode(), event.form};
    ++total_;
  }

  void print() {
    const std::lock_guard guard(mutex_);
    std::map<std::string, uint64_t> opcodes;
    for (const auto& [cell, visits] : visits_) opcodes[std::string(info(visits.opcode).mnemonic())] += visits.count;
    print_table(concat("Histogram of ", total_, " executed bytecodes:"), opcodes);
    print_table("Straight runs of forms, by how often each ran:", straight_runs());
  }

 private:
  struct Visits {
    uint64_t count = 0;
    Opcode opcode = Opcode::nop;
    interpreter::Form form = Opcode::nop;
  };

  // Neighbours that ran equally often, up to a call or a jump.
  std::map<std::string, uint64_t> straight_runs() const {
    const auto runs_on = [&](const Cell* cell) {
      const auto here = visits_.find(cell);
      const auto next = visits_.find(cell + 1);
      if (here == visits_.end() || next == visits_.end() || here->second.count != next->second.count) return false;
      const Flow flow = info(here->second.opcode).flow;
      return flow == Flow::Next || flow == Flow::MayThrow || flow == Flow::Branch;
    };
    std::map<std::string, uint64_t> runs;
    for (const auto& [first, visits] : visits_) {
      if (runs_on(first - 1)) continue;
      std::string forms(visits.form.name());
      for (const Cell* cell = first; runs_on(cell); ++cell) forms += concat(' ', visits_.at(cell + 1).form.name());
      runs[forms] += visits.count;
    }
    return runs;
  }

  // Rows below one in 100,000 are left out.
  void print_table(const std::string& title, const std::map<std::string, uint64_t>& counts) const {
    std::vector<std::pair<std::string, uint64_t>> rows(counts.begin(), counts.end());
    std::ranges::stable_sort(rows, std::greater{}, [](const auto& row) { return row.second; });
    print_output(title);
    for (const auto& [name, count] : rows) {
      const double percent = 100.0 * static_cast<double>(count) / static_cast<double>(total_);
      if (percent >= 0.001) print_output(format("%12lu %7.3f%%  %s", count, percent, name.c_str()));
    }
  }

  std::mutex mutex_;
  std::unordered_map<const Cell*, Visits> visits_;
  uint64_t total_ = 0;
};

Histogram* histogram = nullptr;

}  // namespace

void start_interpreter_logs() {
  if (flags.PrintBytecodeHistogram) histogram = new Histogram;
  if (flags.TraceBytecodes || flags.PrintBytecodeHistogram) {
    listen<InstructionInterpreted>([](const InstructionInterpreted& event) {
      if (is_narrowed() && !in_focus(*event.frame.method)) return;
      if (flags.TraceBytecodes) trace(event);
      if (histogram != nullptr) histogram->count(event);
    });
  }
  if (!flags.PrintInterpreter) return;
  listen<interpreter::TemplateGenerated>([](const interpreter::TemplateGenerated& event) {
    print_output(concat(event.name, " (", event.machine_code.size(), " bytes)\n", disassemble({}, event.machine_code)));
  });
}

void finish_interpreter_logs() {
  if (histogram != nullptr) histogram->print();
}

}  // namespace kiln::diagnostics
