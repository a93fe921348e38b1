#include "diagnostics/method_data.h"

#include <algorithm>
#include <vector>

#include "base/split.h"
#include "base/text.h"
#include "classfile/printer.h"
#include "diagnostics/focus.h"
#include "diagnostics/log_output.h"
#include "model/profile.h"
#include "runtime/code/compiled_method.h"
#include "runtime/code/tiering.h"
#include "runtime/loading/class_loading.h"
#include "runtime/threads/safepoint.h"

namespace kiln::diagnostics {
namespace {

using classfile::Instruction;

std::string describe(const TypeProfile& types) {
  std::string text;
  for (const TypeProfile::Row& row : types.rows) {
    if (row.class_address != 0)
      text += concat(' ', pointer_to<Class>(row.class_address)->java_name(), '(', row.count, ')');
  }
  if (types.others != 0) text += concat(" others(", types.others, ')');
  if (types.nulls != 0) text += concat(" null(", types.nulls, ')');
  return text;
}

std::string describe(const Profile::Entry& entry, const Instruction& instruction) {
  if (entry.types != nullptr) return describe(*entry.types);
  if (info(instruction.opcode()).flow != Flow::Switch) {
    return concat(" taken(", entry.counts[0], ") not taken(", entry.counts[1], ')');
  }
  std::string text = concat(" default(", entry.counts[0], ')');
  for (int index = 0; index != instruction.case_count(); ++index) {
    if (const uint32_t count = entry.counts[index + 1]; count != 0) {
      text += concat(" to ", instruction.switch_case(index).target, '(', count, ')');
    }
  }
  return text;
}

std::string describe(const Method& method) {
  const MethodHistory& history = *method.history;
  const CompiledMethod* code = history.code;
  const TieringState& state = *history.tiering;
  const int64_t calls = state.invocations + state.granted_invocations - method.budgets->invocations;
  const int64_t iterations = state.back_edges + state.granted_back_edges - method.budgets->back_edges;
  std::string text =
      concat(std::string(72, '-'), '\n', method.holder->java_name(), "::", method.name, method.descriptor,
             "\n  level: ", code == nullptr ? 0 : static_cast<int>(code->request.level),
             "\n  invocation_counter: ", calls, "\n  backedge_counter: ", iterations);
  for (const MethodHistory::Trap* trap = history.traps; trap != nullptr; trap = trap->next) {
    text += concat("\n  failed guess @ ", trap->bci, ": ", name_of(trap->reason));
  }
  classfile::for_each_instruction(method.code().bytecode, [&](const Instruction& instruction) {
    text += concat(format("\n%5d  ", instruction.bci()), classfile::to_text(method.holder->pool(), instruction));
    const std::string recorded = describe_profile(method, instruction);
    if (!recorded.empty()) text += concat("\n           ", recorded);
  });
  return text;
}

bool has_data(const Method& method) {
  const MethodHistory* history = method.history;
  if (history == nullptr || history->tiering == nullptr || method.info->code == nullptr) return false;
  return (is_narrowed() || history->profile != nullptr) && in_focus(method);
}

}  // namespace

std::string describe_profile(const Method& method, const Instruction& instruction) {
  const Profile* profile = method.history == nullptr ? nullptr : method.history->profile.load();
  const Profile::Entry* entry = profile == nullptr ? nullptr : profile->at(instruction.bci());
  return entry == nullptr ? "" : describe(*entry, instruction).erase(0, 1);
}

void print_method_data() {
  std::vector<std::string> texts;
  with_world_stopped([&] {
    for_each_class([&](const Class& klass) {
      for (const Method& method : klass.methods) {
        if (has_data(method)) texts.push_back(describe(method));
      }
    });
  });
  std::ranges::sort(texts);
  if (!texts.empty()) print_output(join(texts, "\n"));
}

}  // namespace kiln::diagnostics
