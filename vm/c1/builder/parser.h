// The graph builder: translates bytecode to SSA in one walk, by abstract interpretation. It keeps a frame whose slots
// hold nodes instead of values, takes the blocks in reverse postorder, and makes phis where frames meet.
//
// A Parser translates one activation of a method; inlining a call runs another Parser inside it. Its parts:
//   parser.cpp         frames, states, the walk over the blocks, loops
//   instructions.cpp   the instructions that compute
//   branches.cpp       branches and switches, with their profiles
//   objects.cpp        fields, arrays, allocation
//   type_tests.cpp     casts, guesses at classes
//   locks.cpp          monitors
//   calls.cpp          linking, devirtualising and inlining calls
//   exceptions.cpp     checks, and the way from a throw to its handler
//
// To guess is to leave a case to the interpreter, behind a Guard or Trap. No guess that has failed is made again.
#pragma once

#include "c1/builder/builder.h"
#include "c1/hir/comparisons.h"
#include "model/profile.h"
#include "runtime/execution/runtime_call.h"

namespace kiln::c1 {

using Values = std::span<Node* const>;

// Fills the graph for its request.
Result<void, Declined> build_graph(Graph& graph);

class Parser {
 public:
  Parser(Builder& graph_builder, Method& method, const BytecodeFlow& flow, Parser* caller);

  // Each translates the whole method. An inlined one goes on after its returns, and gives its result.
  Node* parse(Values arguments);
  void parse_for_osr();
  // Inlines what early_exits.h describes, and calls the method for the rest.
  Node* parse_early_exits(Values arguments);

  // The rest of the public part is for intrinsics and the inlining policy. It refers to the current instruction.
  Method& method() const { return method_; }
  const Parser* caller() const { return caller_; }
  int depth() const { return depth_; }  // of inlining

  bool may_guess(TrapReason reason) const { return !method_.history->has_trapped(bci_, reason); }
  // If the test fails, the interpreter runs the instruction instead.
  void guard(Test test, TrapReason reason);
  void check_not_null(Node* object);
  Node* new_array(Node* array_class, Node* length);
  Node* new_instance(Class& klass);
  Node* instance_of(Node* object, Node* type);
  void store(Node* base, Node* index, Place place, Node* value);
  void fence(FenceKind kind);
  Node* call_leaf(Op op, Type result, CodeAddress function, std::initializer_list<Node*> arguments);
  // Makes the current invoke a real call of `callee`.
  Node* call(Method& callee, Values arguments);

  Builder& builder;
  Graph& graph;

 private:
  struct Frame {
    std::span<Node*> slots;  // the locals, then the operand stack
    int top = 0;             // the first free slot
    std::span<Node*> locks;  // shared between frames, so never written
  };

  // Frames that wait for a block to be translated.
  struct Arrivals {
    explicit Arrivals(Arena& arena) : paths(&arena), frames(&arena) {}

    List<Path> paths;
    List<Frame> frames;
    Block* header = nullptr;  // of a loop, once it has been translated; frames[0] then has its phis
  };

  // Receivers that pass the test go to `target`.
  struct CallCase {
    Test test;
    Method* target;
    double count;
  };

  enum class Throws { Rarely, Sometimes, Always };

  // parser.cpp
  void enter(Values arguments);
  void parse_blocks();
  void merge_arrivals(Arrivals& arrivals);
  void start_loop(Arrivals& arrivals);
  void parse_block();
  void go_to(const FlowBlock& target, const Path& path, Frame frame);
  void go_to(const FlowBlock& target, const Path& path) { go_to(target, path, copy_of(frame_)); }
  void close_loop(const Arrivals& arrivals, const Path& path, const Frame& frame);
  void leave(Node* result);
  void poll(RuntimeCall slow_path, State* state);
  void spend(int32_t& budget, RuntimeCall slow_path, State* state);
  void count(uint32_t& counter);
  void begin_instruction(Bci bci);
  Frame copy_of(const Frame& frame) const;
  State* new_state(Bci bci, int top, Resume resume) const;
  State* state_before();
  State* state_in_call();
  void push(Node* value);
  Node* pop();

  // instructions.cpp
  void translate(const classfile::Instruction& instruction);
  void access_local(const classfile::Instruction& instruction);
  void shuffle(const OpcodeInfo& opcode);
  void compute(Opcode opcode);
  void load_constant(PoolIndex index);
  void return_from_subroutine(const classfile::Instruction& instruction);

  // branches.cpp
  void compare(const classfile::Instruction& instruction);
  void branch(const classfile::Instruction& instruction);
  void branch(Test test, const classfile::Instruction& instruction);
  bool branch_in_predecessors(Test test, const classfile::Instruction& instruction);
  void switch_on(const classfile::Instruction& instruction);
  void follow(const FlowBlock& target, const Path& path, const Profile::Entry* entry, size_t way);
  const Profile::Entry* counts_at(Bci bci) const;
  bool may_prune(uint64_t total_count) const;

  // objects.cpp
  bool traps_as_unlinked();
  void require_initialized(Class& klass);
  void access_field(const classfile::Instruction& instruction);
  void access_unlinked_field(const classfile::Instruction& instruction);
  void access_element(Opcode opcode);
  void check_array_store(Node* array, Node* value);
  void allocate(const classfile::Instruction& instruction);
  void allocate_array(const classfile::Instruction& instruction);
  Node* resolve_slowly(Type result, RuntimeCall function, PoolIndex index);

  // type_tests.cpp
  void test_type(const classfile::Instruction& instruction);
  void record_class(Node* object);
  const TypeProfile* type_profile() const;
  void guess_class(Node* object, const Class* wanted = nullptr);

  // locks.cpp
  void lock(Node* object, Bci resume_at);
  void unlock(size_t index);
  void exit_monitor();

  // calls.cpp
  void invoke(const classfile::Instruction& instruction);
  Node* call_linked(const CallSite& site, List<Node*>& arguments);
  Node* call_unlinked(CallSite& site, List<Node*>& arguments, bool may_have_appendix);
  Node* call_virtual(Method& resolved, Values arguments);
  Method* sole_target(Method& resolved, Stamp receiver);
  std::vector<CallCase> cases_of(std::span<const TypeProfile::Row> rows, bool has_others, Method& resolved,
                                 Node* klass);
  Node* call_by_profile(Method& resolved, Values arguments);
  Node* call_through_table(Method& resolved, Values arguments);
  Node* call_exactly(Method& callee, Values arguments);
  Node* call_through_handle(Method& linker, Values arguments);
  Node* emit_call(Node* callee, Values arguments);

  // exceptions.cpp
  void check(Test test, TrapReason reason, RuntimeCall raise, std::initializer_list<Node*> arguments = {});
  Node* call_runtime(Type result, RuntimeCall function, std::initializer_list<Node*> arguments,
                     Throws throws = Throws::Sometimes);
  Node* add_safepoint(Node* node, State* state, Throws throws);
  Parser* outermost_catcher();
  bool expects_exception(Throws throws) const;
  bool is_ignored(const Class& thrown) const;
  void dispatch(Node* exception, Node* thrown);
  void throw_out(Node* exception, TrapReason trap);

  Method& method_;
  const classfile::Code& code_;
  const BytecodeFlow& flow_;
  Parser* caller_;
  int depth_;
  Profile* recorded_ = nullptr;       // at level 3
  const Profile* profile_ = nullptr;  // at level 4, if there is one
  float entry_frequency_;
  Block* entry_block_;
  bool is_lock_elided_ = false;  // that of a synchronized method, as a caller holds it

  std::span<Arrivals*> arrivals_;  // by the order of blocks
  uint32_t first_waiting_ = 0;
  Join returns_;
  std::optional<Join> not_inlined_;  // the paths that take no early exit, if only those are inlined

  Frame frame_;
  const FlowBlock* block_ = nullptr;
  Bci bci_ = 0;
  int top_before_ = 0;       // pop() leaves values in their slots, so the operands of the instruction are still there
  bool ends_local_ = false;  // nothing reads the instruction's local after it
  State* state_before_ = nullptr;
  State* state_in_call_ = nullptr;
  Type call_result_ = Type::Void;
};

// How many of the method's instructions have trapped for this reason.
int count_traps(const Method& method, TrapReason reason);

}  // namespace kiln::c1
