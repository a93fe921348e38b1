#include "diagnostics/listings.h"

#include "base/events.h"
#include "base/flags.h"
#include "base/text.h"
#include "c1/events.h"
#include "c1/hir/printer.h"
#include "diagnostics/compilation_log.h"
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

}  // namespace

void start_listings() {
  if (flags.PrintIR) listen<c1::PassFinished>(print_hir);
}

}  // namespace kiln::diagnostics
