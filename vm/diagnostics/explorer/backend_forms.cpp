#include "diagnostics/explorer/backend_forms.h"

#include <algorithm>
#include <charconv>

#include "base/split.h"
#include "base/text.h"
#include "c1/lir/printer.h"
#include "diagnostics/disassembler.h"

namespace kiln::explorer {
namespace {

namespace lir = c1::lir;

class LirListing {
 public:
  explicit LirListing(const c1::LirReady& event) : code_(event.code), registers_(event.registers) {}

  Json lines() {
    for (const lir::Block* block : code_.blocks) add_block(*block);
    return lines_;
  }

 private:
  void add_block(const lir::Block& block) {
    add("block", concat('L', block.index, ", from B", block.origin, block.is_loop_header ? ", loop header" : "",
                        block.is_cold ? ", cold" : ""));
    for (const lir::Use phi : block.phis) add("move", concat(text_of(phi, registers_), " = phi"));
    for (uint32_t index = block.first; index != block.first + block.count; ++index) {
      const lir::Instruction& instruction = code_.instructions[index];
      add_moves(instruction.before, "");
      lines_.push_back(Json::object({{"kind", "instruction"},
                                     {"text", text_of(instruction, registers_)},
                                     {"position", index * lir::kPhases},
                                     {"node", instruction.origin}}));
      add_moves(instruction.after, "");
    }
    for (const lir::Edge* edge : block.successors) {
      add("move", concat("-> L", edge->to->index));
      add_moves(edge->moves, "   ");
    }
  }

  void add_moves(std::span<const lir::Move> moves, std::string_view indent) {
    for (const lir::Move& move : moves) add("move", concat(indent, "move ", text_of(move, registers_)));
  }
  void add(std::string_view kind, const std::string& text) {
    lines_.push_back(Json::object({{"kind", kind}, {"text", text}}));
  }

  const lir::Code& code_;
  const lir::RegisterSet& registers_;
  std::vector<Json> lines_;
};

// The ranges of a lifetime, cut where its place changes.
Json pieces_of(const lir::Lifetime& lifetime, const lir::RegisterSet& registers) {
  std::vector<Json> pieces;
  for (const lir::Range range : lifetime.ranges) {
    for (lir::Position from = range.from; from < range.to;) {
      const auto next = std::ranges::upper_bound(lifetime.intervals, from, {}, &lir::Interval::from);
      const lir::Position to = next == lifetime.intervals.end() ? range.to : std::min(range.to, next->from);
      const lir::Place place = lifetime.place_at(from);
      pieces.push_back(Json::object(
          {{"from", from}, {"to", to}, {"place", text_of(place, registers)}, {"isSpilled", place.is_slot()}}));
      from = to;
    }
  }
  return pieces;
}

}  // namespace

Json lir_lines(const c1::LirReady& event) { return LirListing(event).lines(); }

Json intervals(const c1::LirReady& event) {
  std::vector<Json> values;
  for (const lir::Lifetime& lifetime : event.lifetimes->values) {
    if (lifetime.ranges.empty() || lifetime.intervals.empty()) continue;
    values.push_back(
        Json::object({{"name", text_of(lir::Use{lifetime.value}, event.registers)},
                      {"pieces", pieces_of(lifetime, event.registers)},
                      {"uses", Json::array(lifetime.uses, [](lir::UsePosition use) { return use.position; })}}));
  }
  return values;
}

// The disassembler's lines read "  0x1234:  text".
Json assembly_lines(const CodeInstalled& event, std::span<const CodeMark> marks) {
  constexpr std::string_view kPrefix = "  0x", kSeparator = ":  ";
  const std::string listing = disassemble(event.code, event.machine_code);
  std::vector<Json> lines;
  for (const std::string_view line : split(listing, '\n')) {
    if (!line.starts_with(kPrefix)) continue;
    uintptr_t address = 0;
    std::from_chars(line.data() + kPrefix.size(), line.data() + line.size(), address, 16);
    const auto next =
        std::ranges::upper_bound(marks, address - address_of(event.machine_code.data()), {}, &CodeMark::offset);
    lines.push_back(Json::object({{"address", address},
                                  {"text", line.substr(line.find(kSeparator) + kSeparator.size())},
                                  {"position", next == marks.begin() ? Json() : next[-1].instruction * lir::kPhases}}));
  }
  return lines;
}

}  // namespace kiln::explorer
