// Every form of one of the user's methods. The events of a compilation come from one thread, in order, and add up to a
// Detail, which is recorded when the code is installed.
#include <memory>
#include <unordered_map>

#include "base/events.h"
#include "base/text.h"
#include "c1/events.h"
#include "c1/hir/printer.h"
#include "classfile/printer.h"
#include "diagnostics/explorer/backend_forms.h"
#include "diagnostics/explorer/listeners.h"
#include "diagnostics/explorer/recording.h"
#include "diagnostics/method_data.h"

namespace kiln::explorer {
namespace {

// One huge method must not take the room of all others.
constexpr size_t kMostNodes = 4000;

List list_for(const CompileRequest& request) {
  return request.level == Level::Optimized ? List::OptimizedDetails : List::QuickDetails;
}

// With the profile as the compiler finds it.
Json bytecode_of(const Method& method) {
  std::vector<Json> lines;
  classfile::for_each_instruction(method.code().bytecode, [&](const classfile::Instruction& instruction) {
    lines.push_back(Json::object({{"bci", instruction.bci()},
                                  {"line", method.code().line_at(instruction.bci())},
                                  {"text", classfile::to_text(method.holder->pool(), instruction)},
                                  {"profile", diagnostics::describe_profile(method, instruction)}}));
  });
  return Json::object({{"name", method.short_name()}, {"source", source_name(*method.holder)}, {"bytecode", lines}});
}

class Detail {
 public:
  explicit Detail(const CompileRequest& request) { index_of(*request.method); }

  bool is_too_large() const { return is_too_large_; }

  void add(const c1::InliningDecided& event) {
    inlining_.push_back(Json::object({{"depth", event.depth},
                                      {"method", index_of(event.caller)},
                                      {"bci", event.bci},
                                      {"callee", event.callee.short_name()},
                                      {"isInlined", event.is_inlined},
                                      {"reason", event.reason}}));
  }

  // A pass that has changed nothing has no blocks.
  void add(const c1::PassFinished& event) {
    if (event.name == "generate-code") return;
    is_too_large_ = event.graph.node_count() > kMostNodes;
    if (is_too_large_) return;
    Json blocks = Json::array(event.graph.blocks, [&](const c1::Block* block) { return describe(*block); });
    const bool has_changed = blocks.text() != last_blocks_.text();
    passes_.push_back(Json::object({{"name", event.name}, {"blocks", has_changed ? blocks : Json()}}));
    last_blocks_ = std::move(blocks);
  }

  void add(const c1::LirReady& event) {
    (event.lifetimes == nullptr ? virtual_lir_ : allocated_lir_) = lir_lines(event);
    if (event.lifetimes != nullptr) intervals_ = intervals(event);
  }

  void add(const c1::InstructionStarted& event) { marks_.push_back({event.offset, event.index}); }

  void add(const CodeInstalled& event) {
    record(list_for(event.request), Json::object({{"id", event.request.id},
                                                  {"methods", methods_},
                                                  {"inlining", inlining_},
                                                  {"nodes", nodes_},
                                                  {"passes", passes_},
                                                  {"virtualLir", virtual_lir_},
                                                  {"allocatedLir", allocated_lir_},
                                                  {"intervals", intervals_},
                                                  {"assembly", assembly_lines(event, marks_)}}));
  }

 private:
  size_t index_of(const Method& method) {
    const auto [entry, is_new] = method_indices_.try_emplace(&method, methods_.size());
    if (is_new) methods_.push_back(bytecode_of(method));
    return entry->second;
  }

  // Most passes leave most nodes alone, so each version of a node is kept once.
  size_t index_of(const c1::Node& node) {
    const bool has_origin = node.method != nullptr && node.method->info->code != nullptr;
    Json version = Json::object({{"id", node.id},
                                 {"text", c1::to_text(node)},
                                 {"method", has_origin ? Json(index_of(*node.method)) : Json()},
                                 {"bci", node.bci}});
    const auto [entry, is_new] = node_indices_.try_emplace(version.text(), nodes_.size());
    if (is_new) nodes_.push_back(std::move(version));
    return entry->second;
  }

  Json describe(const c1::Block& block) {
    std::vector<Json> nodes;
    block.for_each_node([&](const c1::Node* node) { nodes.emplace_back(index_of(*node)); });
    return Json::object({{"id", block.id},
                         {"successors", Json::array(block.successors, [](const c1::Block* to) { return to->id; })},
                         {"frequency", double{block.frequency}},
                         {"loopDepth", block.loop_depth()},
                         {"nodes", nodes}});
  }

  std::unordered_map<const Method*, size_t> method_indices_;
  std::unordered_map<std::string, size_t> node_indices_;
  std::vector<Json> methods_, inlining_, nodes_, passes_;
  Json last_blocks_, virtual_lir_, allocated_lir_, intervals_;
  std::vector<CodeMark> marks_;
  bool is_too_large_ = false;
};

// This thread's latest compilation. It has no Detail if it is not to be recorded.
struct Current {
  int id = -1;
  std::unique_ptr<Detail> detail;
};
thread_local Current current;

template <typename Event>
void add_to_detail(const Event& event) {
  const CompileRequest& request = event.request;
  if (current.id != request.id) {
    const bool is_wanted = is_own(*request.method) && !pass_over_if_full(list_for(request));
    current = {request.id, is_wanted ? std::make_unique<Detail>(request) : nullptr};
  }
  if (current.detail != nullptr && !current.detail->is_too_large()) current.detail->add(event);
}

template <typename... Events>
void add_to_details() {
  (listen<Events>(add_to_detail<Events>), ...);
}

}  // namespace

void record_compilations() {
  add_to_details<c1::InliningDecided, c1::PassFinished, c1::LirReady, c1::InstructionStarted, CodeInstalled>();
}

}  // namespace kiln::explorer
