// Puts any bytes through everything in vm/classfile. The fuzzer and the seeded mutation test share this.
#pragma once

#include <vector>

#include "base/check.h"
#include "classfile/handler_index.h"
#include "classfile/null_pointer_message.h"
#include "classfile/parser.h"
#include "classfile/printer.h"
#include "classfile/reference_map.h"
#include "classfile/stack_effect.h"
#include "classfile/verifier.h"

namespace kiln::classfile {

// A world of classes that is made up from their names, so that every kind of answer occurs.
class InventedHierarchy final : public Hierarchy {
 public:
  Result<bool> is_interface(Symbol name) override {
    if (name.view().starts_with("no/")) return Thrown{};
    return !is_throwable(name) && name != "java/lang/Object";
  }

  Result<Symbol> superclass(Symbol name) override {
    if (name.view().starts_with("no/")) return Thrown{};
    if (name == "java/lang/Object") return Symbol();
    return Symbol::intern(is_throwable(name) && name != "java/lang/Throwable" ? "java/lang/Throwable"
                                                                              : "java/lang/Object");
  }

  Result<bool> is_protected_elsewhere(Symbol /*name*/, NameAndType member) override { return member.name == "clone"; }

 private:
  static bool is_throwable(Symbol name) { return name.view().ends_with("Error") || name == "java/lang/Throwable"; }
};

inline std::vector<Bci> reachable_instructions(const Code& code) {
  std::vector<Bci> found;
  std::vector<bool> seen(code.bytecode.size());
  const auto reach = [&](Bci bci) {
    if (!seen.at(bci)) found.push_back(bci);
    seen[bci] = true;
  };
  reach(0);
  HandlerIndex handlers(code);
  for (size_t done = 0; done < found.size(); ++done) {
    const Bci bci = found[done];
    Instruction(code.bytecode, bci).for_each_successor(reach);
    for (const Handler* handler : handlers.covering(bci)) reach(handler->target);
  }
  return found;
}

// Whatever the verifier has let an instruction use as a reference must be one in the reference map.
inline void exercise_instruction(const ConstantPool& pool, const MethodInfo& method, Bci bci) {
  Arena arena;
  const Instruction instruction(method.code->bytecode, bci);
  KILN_CHECK(!to_text(pool, instruction).empty());
  const bool dereferences = null_pointer_message(pool, method, bci).has_value();
  const ReferenceMap map = reference_map_at(pool, method, bci, arena);
  if (map.ambiguous) return;
  KILN_CHECK(map.stack_depth <= method.code->max_stack);
  if (is_local_load(instruction.opcode())) {
    KILN_CHECK(map.references.contains(instruction.local()) == (info(instruction.opcode()).pushed() == "L"));
  } else if (dereferences) {
    KILN_CHECK(
        map.references.contains(method.code->max_locals + map.stack_depth - stack_effect(pool, instruction).popped));
  }
}

enum class Outcome { BadFormat, BadBytecode, Accepted };

inline Outcome exercise(Bytes bytes) {
  constexpr size_t kSamplesPerMethod = 4;
  Arena arena;
  Checked<const ClassFile*> parsed = parse(bytes, arena, {});
  if (!parsed.ok()) return Outcome::BadFormat;
  KILN_CHECK(parse(bytes, arena, {.trusted = true}).ok());
  const ClassFile& file = *parsed.value();
  InventedHierarchy hierarchy;
  if (!verify_bytecode(file, hierarchy).ok()) return Outcome::BadBytecode;
  for (const MethodInfo& method : file.methods) {
    if (method.reflected != nullptr) has_annotation(file.pool, method.reflected->annotations, "LAbsent;");
    if (method.code == nullptr) continue;
    const std::vector<Bci> reachable = reachable_instructions(*method.code);
    const size_t stride = reachable.size() / kSamplesPerMethod + 1;
    for (size_t index = bytes.size() % stride; index < reachable.size(); index += stride) {
      exercise_instruction(file.pool, method, reachable[index]);
    }
  }
  return Outcome::Accepted;
}

}  // namespace kiln::classfile
