#include "c1/lir/back_end.h"

#include "base/check.h"
#include "base/events.h"
#include "base/flags.h"
#include "base/text.h"
#include "c1/lir/events.h"
#include "c1/lir/printer.h"
#include "c1/lir/register_allocation.h"
#include "c1/x64/target.h"

namespace kiln::c1 {
namespace {

void verify(const Graph& graph, lir::Code& code) {
  if (const std::optional<std::string> fault = lir::check_allocation(code, register_set())) {
    fatal(concat("wrong register allocation in ", graph.request.method->short_name(), ": ", *fault, '\n',
                 lir::text_of(code, register_set())));
  }
}

}  // namespace

Result<CompiledCode, Declined> generate_code(Graph& graph) {
  Selection selection = select_instructions(graph);
  emit([&] { return LirReady{graph.request, selection.code, register_set(), nullptr}; });

  const lir::Lifetimes lifetimes = lir::allocate_registers(selection.code, register_set());
  emit([&] { return LirReady{graph.request, selection.code, register_set(), &lifetimes}; });
  if (flags.VerifyRegisterAllocation) verify(graph, selection.code);

  return emit_machine_code(graph, selection);
}

}  // namespace kiln::c1
