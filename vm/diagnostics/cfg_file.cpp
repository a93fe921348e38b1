#include "diagnostics/cfg_file.h"

#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "base/text.h"
#include "c1/events.h"
#include "c1/hir/printer.h"
#include "c1/lir/events.h"
#include "c1/lir/printer.h"
#include "diagnostics/compilation_log.h"
#include "diagnostics/focus.h"
#include "diagnostics/log_output.h"

namespace kiln::diagnostics {
namespace {

namespace lir = c1::lir;

// The format has no escapes, so what would end a string or a free text early is replaced.
std::string quoted(std::string text) {
  std::ranges::replace(text, '"', '\'');
  return concat('"', text, '"');
}

std::string free_text(std::string text) {
  for (size_t at = text.find("<|@"); at != std::string::npos; at = text.find("<|@", at)) text[at + 2] = '?';
  return text + " <|@\n";
}

std::string section(std::string_view name, const std::string& body) {
  std::string text = concat("begin_", name, '\n');
  for (size_t line = 0, end = 0; line < body.size(); line = end + 1) {
    end = body.find('\n', line);
    text += concat("  ", std::string_view(body).substr(line, end - line), '\n');
  }
  return concat(text, "end_", name, '\n');
}

std::string block_name(uint32_t id) { return concat(" \"B", id, '"'); }

std::string block_list(const auto& blocks, const auto& id_of) {
  std::string text;
  for (const auto* block : blocks) text += block_name(id_of(*block));
  return text;
}

struct BlockHeading {
  uint32_t id;
  Bci from_bci, to_bci;
  std::string predecessors, successors;
  bool is_entry, is_loop_header;
};

// Handlers are ordinary successors in Kiln's graphs.
std::string text_of(const BlockHeading& block) {
  return concat("name", block_name(block.id), "\nfrom_bci ", block.from_bci, "\nto_bci ", block.to_bci,
                "\npredecessors", block.predecessors, "\nsuccessors", block.successors, "\nxhandlers\nflags",
                block.is_entry ? " \"std\"" : "", block.is_loop_header ? " \"llh\"" : "", '\n');
}

// HIR. Phis stand among the instructions, as their inputs may be constants, which the format's states cannot hold.

std::string hir_line(const c1::Node& node, int uses) {
  std::string text = c1::to_text(node);
  constexpr std::string_view kAssignment = " = ";
  if (node.type == c1::Type::Void) {
    text.insert(0, concat('v', node.id, ' '));
  } else {
    text.replace(text.find(kAssignment), kAssignment.size(), " ");
  }
  return concat(node.bci, ' ', uses, ' ', free_text(text));
}

std::string hir_block(const c1::Block& block, const std::vector<int>& uses) {
  const auto id_of = [](const c1::Block& other) { return other.id; };
  const Bci first_bci = (block.nodes.empty() ? block.end : block.nodes.front())->bci;
  std::string text = text_of({block.id, first_bci, block.end->bci, block_list(block.predecessors, id_of),
                              block_list(block.successors, id_of), block.index == 0, block.is_loop_header()});
  if (block.dominator != nullptr) text += concat("dominator", block_name(block.dominator->id), '\n');
  if (block.loop != nullptr)
    text += concat("loop_index ", block.loop->header->id, "\nloop_depth ", block.loop->depth, '\n');
  std::string lines;
  block.for_each_node([&](const c1::Node* node) { lines += hir_line(*node, uses[node->id]); });
  return section("block", text + section("HIR", lines));
}

std::string hir_blocks(const c1::Graph& graph) {
  std::vector<int> uses(graph.node_count());
  for (const c1::Block* block : graph.blocks) {
    block->for_each_node([&](const c1::Node* node) {
      for (const c1::Node* input : node->inputs) ++uses[input->id];
    });
  }
  std::string text;
  for (const c1::Block* block : graph.blocks) text += hir_block(*block, uses);
  return text;
}

// LIR. An instruction's id is its first position; what has no position has the id -1.

std::string lir_block(const lir::Block& block, const c1::LirReady& event) {
  std::string lines;
  const auto add_moves = [&](std::span<const lir::Move> moves, const std::string& place) {
    for (const lir::Move& move : moves) lines += free_text(concat("-1 move ", text_of(move, event.registers), place));
  };
  for (const lir::Use phi : block.phis) lines += free_text(concat("-1 ", text_of(phi, event.registers), " = phi"));
  for (uint32_t index = block.first; index != block.first + block.count; ++index) {
    const lir::Instruction& instruction = event.code.instructions[index];
    add_moves(instruction.before, "");
    lines += free_text(concat(index * lir::kPhases, ' ', text_of(instruction, event.registers)));
    add_moves(instruction.after, "");
  }
  for (const lir::Edge* edge : block.successors) add_moves(edge->moves, concat(" on the way to B", edge->to->index));

  const std::string heading = text_of(
      {block.index, -1, -1, block_list(block.predecessors, [](const lir::Edge& edge) { return edge.from->index; }),
       block_list(block.successors, [](const lir::Edge& edge) { return edge.to->index; }), block.index == 0,
       block.is_loop_header});
  return section("block", concat(heading, "first_lir_id ", block.begin(), "\nlast_lir_id ", block.end() - lir::kPhases,
                                 '\n', section("LIR", lines)));
}

// The ranges and uses of a lifetime within one of its intervals; empty if it is not live there.
std::string extent_of(const lir::Lifetime& lifetime, lir::Position from, lir::Position to) {
  std::string text;
  for (const lir::Range range : lifetime.ranges_from(from)) {
    if (range.from >= to) break;
    text += concat(" [", std::max(range.from, from), ", ", std::min(range.to, to), '[');
  }
  for (const lir::UsePosition use : lifetime.uses_from(from)) {
    if (use.position >= to || text.empty()) break;
    text += concat(' ', use.position, ' ', "NSM"[static_cast<int>(use.need)]);
  }
  return text;
}

// The first interval of a lifetime has the id of its virtual register; those split from it get new ones.
std::string intervals(const c1::LirReady& event) {
  constexpr const char* kTypeNames[] = {"int", "long", "object", "object", "float", "double"};
  std::string text;
  uint32_t next_id = event.code.value_count;
  for (const lir::Lifetime& lifetime : event.lifetimes->values) {
    const uint32_t parent = lifetime.value.id;
    bool is_first = true;
    for (auto interval = lifetime.intervals.begin(); interval != lifetime.intervals.end(); ++interval) {
      const bool is_last = interval + 1 == lifetime.intervals.end();
      const std::string extent = extent_of(lifetime, interval->from, is_last ? lir::kNever : interval[1].from);
      if (extent.empty()) continue;
      text += concat(std::exchange(is_first, false) ? parent : next_id++, ' ',
                     kTypeNames[static_cast<int>(lifetime.value.type)], ' ',
                     quoted(text_of(interval->place, event.registers)), ' ', parent, " -1", extent, " \"\"\n");
    }
  }
  return text;
}

void append(const std::string& text) {
  const std::string path = concat("output_tid", gettid(), "_pid", getpid(), ".cfg");
  FILE* file = std::fopen(path.c_str(), "ae");
  if (file == nullptr) return report_lost_output(path);
  const bool is_written = std::fwrite(text.data(), 1, text.size(), file) == text.size();
  if (std::fclose(file) != 0 || !is_written) report_lost_output(path);
}

std::string named(std::string name) { return concat("name ", quoted(std::move(name)), '\n'); }

void write_hir(const c1::PassFinished& event) {
  thread_local std::string previous;
  std::string blocks = hir_blocks(event.graph);
  if (event.name == "build") {
    const std::string method = quoted(event.request.method->signature());
    append(section("compilation", concat(named(identify(event.request)), "method ", method, "\ndate ",
                                         shown_epoch_milliseconds(), '\n')));
    previous.clear();
  }
  if (blocks != previous) append(section("cfg", named(concat("After ", event.name)) + blocks));
  previous = std::move(blocks);
}

void write_lir(const c1::LirReady& event) {
  const std::string name =
      named(event.lifetimes == nullptr ? "Before Register Allocation" : "After Register Allocation");
  std::string blocks;
  for (const lir::Block* block : event.code.blocks) blocks += lir_block(*block, event);
  append(section("cfg", name + blocks) +
         (event.lifetimes == nullptr ? "" : section("intervals", name + intervals(event))));
}

}  // namespace

void start_cfg_files() {
  listen_in_focus<c1::PassFinished>(write_hir);
  listen_in_focus<c1::LirReady>(write_lir);
}

}  // namespace kiln::diagnostics
