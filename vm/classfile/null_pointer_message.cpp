// Programs print these messages, so the wording is HotSpot's, oddities included.
//
// A pass over the code finds which instruction pushed each operand. The null operand is then spelt as a Java
// expression, by following those instructions backwards through fields and array elements.
#include "classfile/null_pointer_message.h"

#include <map>
#include <vector>

#include "base/text.h"
#include "classfile/descriptor.h"
#include "classfile/stack_effect.h"

namespace kiln::classfile {
namespace {

constexpr Bci kSeveralSources = -1;
constexpr int kMaxDetail = 5;              // links in the longest chain that is spelt out
constexpr int kTrackedLocals = 64;         // later ones count as overwritten
constexpr size_t kMaxEntries = 1'000'000;  // stack slots, over all instructions, after which the search gives up
constexpr int kMaxSweeps = 100;
constexpr int kMaxParts = 1000;  // of one expression, which could otherwise double with each `dup`

struct Sources {
  std::vector<Bci> stack;
  uint64_t overwritten_locals = 0;
};

// What is known before each instruction, up to the one of interest.
class SourceAnalysis {
 public:
  SourceAnalysis(const ConstantPool& pool, const Code& code, Bci goal) : pool_(pool), code_(code) {
    before_[0] = {};
    for (const Handler& handler : code.handlers) before_.try_emplace(handler.target, Sources{{handler.target}});
    for (int sweep = 0; sweep < kMaxSweeps && !sweep_reaches(goal); ++sweep) {
    }
  }

  const Sources* before(Bci bci) const {
    const auto found = before_.find(bci);
    return found == before_.end() ? nullptr : &found->second;
  }

 private:
  bool sweep_reaches(Bci goal) {
    for (Bci bci = 0; bci < std::ssize(code_.bytecode) && entries_ <= kMaxEntries;) {
      const Instruction instruction(code_.bytecode, bci);
      if (const Sources* sources = before(bci)) {
        if (bci == goal) return true;
        execute(instruction, *sources);
      }
      bci = instruction.next();
    }
    return false;
  }

  void execute(const Instruction& instruction, Sources sources) {
    const Opcode opcode = instruction.opcode();
    if (is_shuffle(opcode)) {
      shuffle(opcode, sources.stack);
    } else if (opcode != Opcode::checkcast) {
      const StackEffect effect = stack_effect(pool_, instruction);
      sources.stack.resize(sources.stack.size() - effect.popped);
      sources.stack.insert(sources.stack.end(), slot_count(effect.pushed), instruction.bci());
      if (is_local_store(opcode) && instruction.local() < kTrackedLocals) {
        sources.overwritten_locals |= uint64_t{effect.popped == 2 ? 3U : 1U} << instruction.local();
      }
    }
    instruction.for_each_successor([&](Bci successor) { merge(successor, sources); });
  }

  void merge(Bci bci, const Sources& sources) {
    const auto [entry, is_new] = before_.try_emplace(bci, sources);
    if (is_new) entries_ += sources.stack.size();
    Sources& merged = entry->second;
    merged.overwritten_locals |= sources.overwritten_locals;
    for (size_t slot = 0; slot < std::min(merged.stack.size(), sources.stack.size()); ++slot) {
      if (merged.stack[slot] != sources.stack[slot]) merged.stack[slot] = kSeveralSources;
    }
  }

  const ConstantPool& pool_;
  const Code& code_;
  std::map<Bci, Sources> before_;
  size_t entries_ = 0;
};

std::string without_java_lang(std::string name) { return name.substr(std::string_view("java.lang.").size()); }

std::string class_text(const ConstantPool& pool, PoolIndex member) {
  const std::string name = dotted(pool.text(pool.member_class(member)).view());
  return name == "java.lang.Object" || name == "java.lang.String" ? without_java_lang(name) : name;
}

std::string method_text(const ConstantPool& pool, PoolIndex method) {
  std::string parameters;
  for_each_parameter(pool.member(method).descriptor.view(), [&](std::string_view descriptor) {
    const std::string type = source_type(descriptor);
    const bool well_known = type.starts_with("java.lang.Object") || type.starts_with("java.lang.String");
    parameters += concat(parameters.empty() ? "" : ", ", well_known ? without_java_lang(type) : type);
  });
  return concat(class_text(pool, method), '.', pool.member(method).name, '(', parameters, ')');
}

bool is_named_call(Opcode opcode) { return info(opcode).flow == Flow::Invoke && opcode != Opcode::invokedynamic; }

class Explanation {
 public:
  Explanation(const ConstantPool& pool, const MethodInfo& method, Bci bci)
      : pool_(pool), method_(method), analysis_(pool, *method.code, bci) {}

  // `depth` counts slots down from the top of the stack.
  std::string cause(Bci bci, int depth) {
    const std::optional<Instruction> source = source_of(bci, depth);
    if (!source) return "";
    const std::string text = expression(bci, depth, kMaxDetail);
    return concat(" because ", is_named_call(source->opcode()) ? "the return value of " : "", '"', text,
                  text.empty() ? "" : "\" is null");
  }

 private:
  std::optional<Instruction> source_of(Bci bci, int depth) const {
    const Sources* sources = analysis_.before(bci);
    if (sources == nullptr || depth >= std::ssize(sources->stack)) return std::nullopt;
    const Bci source = sources->stack.rbegin()[depth];
    return source == kSeveralSources ? std::nullopt : std::optional(Instruction(method_.code->bytecode, source));
  }

  // Empty if there is no simple way to say it.
  std::string expression(Bci user, int depth, int detail) {
    const std::optional<Instruction> source = source_of(user, depth);
    if (!source || detail == 0 || ++parts_ > kMaxParts) return "";
    const Opcode opcode = source->opcode();
    if (is_local_load(opcode)) return local_name(*source, *analysis_.before(user));
    if (is_named_call(opcode)) return method_text(pool_, source->pool_index());
    if (opcode >= Opcode::iconst_m1 && opcode <= Opcode::iconst_5) return concat(distance(Opcode::iconst_0, opcode));
    switch (opcode) {
      case Opcode::aconst_null:
        return "null";
      case Opcode::bipush:
        return concat(source->immediate());
      case Opcode::sipush:
        return concat(static_cast<uint16_t>(source->immediate()));
      case Opcode::iaload:
      case Opcode::aaload: {
        const std::string array = expression(source->bci(), 1, detail - 1);
        const std::string index = expression(source->bci(), 0, detail);
        return concat(array.empty() ? "<array>" : array, '[', index.empty() ? "..." : index, ']');
      }
      case Opcode::getstatic:
        return concat(class_text(pool_, source->pool_index()), '.', pool_.member(source->pool_index()).name);
      case Opcode::getfield: {
        const std::string holder = expression(source->bci(), 0, detail - 1);
        return concat(holder, holder.empty() ? "" : ".", pool_.member(source->pool_index()).name);
      }
      default:
        return "";
    }
  }

  std::string local_name(const Instruction& load, const Sources& sources) const {
    const int slot = load.local();
    for (const LocalVariable& variable : method_.code->local_variables) {
      if (variable.slot == slot && variable.start <= load.bci() && load.bci() <= variable.start + variable.length) {
        return concat(variable.name);
      }
    }
    std::string name = concat("<local", slot, '>');
    if (slot >= kTrackedLocals || (sources.overwritten_locals >> slot & 1) != 0) return name;
    int next_slot = method_.access.is_static() ? 0 : 1;
    if (slot < next_slot) return "this";
    int number = 0;
    for_each_parameter(method_.descriptor.view(), [&](std::string_view type) {
      ++number;
      if (slot == next_slot) name = concat("<parameter", number, '>');
      next_slot += slot_count(basic_type_of(type[0]));
    });
    return name;
  }

  const ConstantPool& pool_;
  const MethodInfo& method_;
  SourceAnalysis analysis_;
  int parts_ = 0;
};

// Empty for an instruction that dereferences nothing. A call of a constructor is where `new NullPointerException()`
// stands, and that gets no message.
std::string failed_action(const ConstantPool& pool, const Instruction& instruction) {
  constexpr std::array kElements{"int", "long", "float", "double", "object", "byte/boolean", "char", "short"};
  const Opcode opcode = instruction.opcode();
  if (is_array_load(opcode)) return concat("load from ", kElements[distance(Opcode::iaload, opcode)], " array");
  if (is_array_store(opcode)) return concat("store to ", kElements[distance(Opcode::iastore, opcode)], " array");
  if (has_receiver(opcode) && pool.member(instruction.pool_index()).name != "<init>") {
    return concat("invoke \"", method_text(pool, instruction.pool_index()), '"');
  }
  switch (opcode) {
    case Opcode::getfield:
      return concat("read field \"", pool.member(instruction.pool_index()).name, '"');
    case Opcode::putfield:
      return concat("assign field \"", pool.member(instruction.pool_index()).name, '"');
    case Opcode::arraylength:
      return "read the array length";
    case Opcode::athrow:
      return "throw exception";
    case Opcode::monitorenter:
      return "enter synchronized block";
    case Opcode::monitorexit:
      return "exit synchronized block";
    default:
      return "";
  }
}

}  // namespace

std::optional<std::string> null_pointer_message(const ConstantPool& pool, const MethodInfo& method, Bci bci) {
  if (method.code == nullptr || bci < 0 || bci >= std::ssize(method.code->bytecode)) return std::nullopt;
  const Instruction instruction(method.code->bytecode, bci);
  const std::string action = failed_action(pool, instruction);
  if (action.empty()) return std::nullopt;
  const int deepest_operand = stack_effect(pool, instruction).popped - 1;
  return concat("Cannot ", action, Explanation(pool, method, bci).cause(bci, deepest_operand));
}

}  // namespace kiln::classfile
