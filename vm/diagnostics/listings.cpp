#include "diagnostics/listings.h"

#include "base/text.h"
#include "c1/events.h"
#include "c1/hir/printer.h"
#include "c1/lir/events.h"
#include "c1/lir/printer.h"
#include "diagnostics/compilation_log.h"
#include "diagnostics/disassembler.h"
#include "diagnostics/focus.h"
#include "diagnostics/log_output.h"

namespace kiln::diagnostics {
namespace {

void print_listing(std::string_view form, const CompileRequest& request, std::string_view step, std::string_view text) {
  print_output(concat(form, " of ", identify(request), step, '\n', text));
}

// A pass that has changed nothing gets one line.
void print_hir(const c1::PassFinished& event) {
  thread_local std::string previous;
  std::string text = c1::to_text(event.graph);
  if (event.name != "build" && text == previous) {
    print_output(concat("HIR of ", identify(event.request), " is unchanged by ", event.name));
  } else {
    print_listing("HIR", event.request, concat(" after ", event.name), text);
  }
  previous = std::move(text);
}

void print_lir(const c1::LirReady& event) {
  const bool is_allocated = event.lifetimes != nullptr;
  print_listing("LIR", event.request, is_allocated ? " after register allocation" : " before register allocation",
                text_of(event.code, event.registers));
  if (is_allocated) print_listing("Intervals", event.request, "", text_of(*event.lifetimes, event.registers));
}

void print_assembly(const CodeInstalled& event) {
  if (!flags.PrintAssembly && !has_command(CompileCommand::Print, *event.request.method)) return;
  print_listing("Assembly", event.request, "", disassemble(event.code, event.machine_code));
}

}  // namespace

void start_listings() {
  if (flags.PrintIR) listen_in_focus<c1::PassFinished>(print_hir);
  if (flags.PrintLIR) listen_in_focus<c1::LirReady>(print_lir);
  if (flags.PrintAssembly || !flags.CompileCommand.empty()) listen_in_focus<CodeInstalled>(print_assembly);
}

}  // namespace kiln::diagnostics
