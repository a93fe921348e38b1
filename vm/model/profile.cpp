#include "model/profile.h"

#include <algorithm>
#include <vector>

#include "base/arena.h"
#include "classfile/instruction.h"
#include "model/class_memory.h"
#include "model/history.h"

namespace kiln {

namespace {

bool meets_objects(Opcode opcode) {
  return opcode == Opcode::invokevirtual || opcode == Opcode::invokeinterface || opcode == Opcode::checkcast ||
         opcode == Opcode::
      instanceof || opcode == Opcode::aastore;
}

}  // namespace

Profile& Profile::of(Method& method) {
  if (Profile* profile = method.history->profile.load(std::memory_order_acquire)) return *profile;
  Arena& arena = arena_for(ClassPart::Profile, *method.holder);
  std::vector<Entry> entries;
  classfile::for_each_instruction(method.code().bytecode, [&](const classfile::Instruction& instruction) {
    const Flow flow = info(instruction.opcode()).flow;
    if (flow == Flow::Branch || flow == Flow::Switch) {
      const int ways = flow == Flow::Branch ? 2 : instruction.case_count() + 1;
      entries.push_back({.bci = instruction.bci(), .counts = arena.make_array<uint32_t>(ways)});
    } else if (meets_objects(instruction.opcode())) {
      entries.push_back({.bci = instruction.bci(), .types = arena.make<TypeProfile>()});
      entries.back().types->arena = method.holder->arena;
    }
  });
  // Only the compiler reads the entries, so they lie apart from what running code writes.
  auto* made = arena.make<Profile>(Profile{.entries = method.holder->arena->copy(entries)});
  Profile* rival = nullptr;
  return method.history->profile.compare_exchange_strong(rival, made) ? *made : *rival;
}

const Profile::Entry* Profile::at(Bci bci) const {
  const auto found = std::ranges::lower_bound(entries, bci, {}, &Entry::bci);
  return found != entries.end() && found->bci == bci ? &*found : nullptr;
}

}  // namespace kiln
