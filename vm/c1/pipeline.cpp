// The compiler's steps, in order. A level is a choice of passes. Only the driver below times, skips and validates.
#include <algorithm>

#include "base/check.h"
#include "base/events.h"
#include "base/flags.h"
#include "base/start_failure.h"
#include "base/text.h"
#include "c1/builder/parser.h"
#include "c1/compiler.h"
#include "c1/events.h"
#include "c1/hir/printer.h"
#include "c1/hir/validator.h"
#include "c1/lir/back_end.h"
#include "c1/passes/passes.h"
#include "c1/tuning/tuning.h"

namespace kiln::c1 {

namespace {

// Code of level 3 is soon replaced, so it gets only the cheapest passes.
enum class Levels { All, OneAndFour, Four };

struct Pass {
  std::string_view name;
  void (*run)(Graph&);
  Levels levels;
  bool Flags::*flag = nullptr;  // that switches it off, besides -XX:DisablePass
  bool is_required = false;
};

void simplify_loops(Graph& graph) {
  if (!graph.loops.empty()) simplify(graph);
}

// The graph builder has already folded constants, numbered values, dropped needless checks and inlined.
constexpr Pass kPipeline[] = {
    {"remove-phis", remove_needless_phis, Levels::All},
    {"simplify", simplify, Levels::Four},
    {"unroll-short-loops", unroll_short_loops, Levels::Four},    // early: constant indices help all that follows
    {"remove-early-dead-code", remove_dead_code, Levels::Four},  // an unused phi would make an object escape
    {"replace-scalars", replace_scalars, Levels::Four, &Flags::DoEscapeAnalysis},
    {.name = "unwrap-boxes", .run = unwrap_boxes, .levels = Levels::Four, .is_required = true},
    {"hoist-invariants", hoist_invariants, Levels::OneAndFour},
    {"unswitch-loops", unswitch_loops, Levels::Four},  // needs the values that are tested in front of the loop
    // An array must be invariant before its length can be a bound.
    {"remove-range-checks", remove_range_checks, Levels::OneAndFour, &Flags::RangeCheckElimination},
    {"hoist-predicates", hoist_invariants, Levels::Four},
    {"simplify-loops", simplify_loops, Levels::OneAndFour},  // hoisting brings equal nodes together
    {"merge-blocks", merge_blocks, Levels::Four},
    {"rewrite-test-chains", rewrite_test_chains, Levels::Four},  // leaves diamonds for the next
    {"convert-branches", convert_branches, Levels::Four},
    {"remove-polls", remove_needless_polls, Levels::All},  // late, as guards in front of a loop take its poll's state
    {"divide-by-constants", divide_by_constants, Levels::All},
    {"remove-dead-loop-code", remove_dead_code, Levels::Four},  // the next two go by a loop's size and its phis
    {"vectorize-loops", vectorize_loops, Levels::Four, &Flags::UseSuperWord},
    {"unroll-loops", unroll_loops, Levels::Four},
    {"remove-dead-stores", remove_dead_stores, Levels::Four},
    {"remove-barriers", remove_needless_barriers, Levels::All},
    {"remove-dead-code", remove_dead_code, Levels::All},
};

bool is_chosen(const Pass& pass, Level level) {
  const Levels widest = level == Level::Optimized ? Levels::Four
                        : level == Level::Quick   ? Levels::OneAndFour
                                                  : Levels::All;
  return pass.levels <= widest && (pass.flag == nullptr || flags.*pass.flag) &&
         std::ranges::count(flags.DisablePass, pass.name) == 0;
}

void check_disabled_passes() {
  for (const std::string& name : flags.DisablePass) {
    const Pass* found = std::ranges::find(kPipeline, name, &Pass::name);
    if (found != std::end(kPipeline) && !found->is_required) continue;
    std::string hint = "These can:";
    for (const Pass& pass : kPipeline) hint += pass.is_required ? "" : concat(' ', pass.name);
    fail_to_start(concat("No compiler pass '", name, "' can be disabled"), hint);
  }
}

class Compilation {
 public:
  explicit Compilation(const CompileRequest& request) : graph_(request) {}

  Result<CompiledCode, Declined> run() {
    KILN_TRY(build_graph(graph_));
    finish_pass("build");
    for (const Pass& pass : kPipeline) {
      if (!is_chosen(pass, graph_.request.level)) continue;
      pass.run(graph_);
      finish_pass(pass.name);
    }
    CompiledCode code = KILN_TRY(generate_code(graph_));
    code.assumptions = std::move(graph_.assumptions);
    code.objects.insert(code.objects.end(), graph_.mirrors.begin(), graph_.mirrors.end());
    report("generate-code");
    return code;
  }

 private:
  void report(std::string_view name) const {
    emit([&] { return PassFinished{graph_.request, name, graph_, Clock::now() - pass_start_}; });
  }

  void finish_pass(std::string_view name) {
    report(name);
    if (flags.VerifyIR) validate(name);
    pass_start_ = Clock::now();
  }

  void validate(std::string_view name) const {
    const std::optional<std::string> fault = find_fault(graph_);
    if (!fault) return;
    fatal(concat("the HIR of ", graph_.request.method->short_name(), " is broken after the pass ", name, "\n", *fault,
                 "\n\n", to_text(graph_)));
  }

  Graph graph_;
  Clock::time_point pass_start_ = Clock::now();
};

class PipelineCompiler final : public Compiler {
 public:
  Result<CompiledCode, Declined> compile(const CompileRequest& request) override { return Compilation(request).run(); }
};

}  // namespace

std::unique_ptr<Compiler> make_compiler() {
  check_disabled_passes();
  return std::make_unique<PipelineCompiler>();
}

}  // namespace kiln::c1
