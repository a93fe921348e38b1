#include "diagnostics/disassembler.h"

#include <Zydis/Disassembler.h>

#include <algorithm>

#include "base/text.h"
#include "model/class.h"
#include "runtime/execution/stubs.h"
#include "runtime/loading/shared_library.h"

namespace kiln {
namespace {

using Decoded = ZydisDisassembledInstruction;

bool decode(std::span<const uint8_t> bytes, Decoded& decoded) {
  static const auto function =
      SharedLibrary("libZydis.so.4.0").function<decltype(ZydisDisassembleIntel)>("ZydisDisassembleIntel");
  return ZYAN_SUCCESS(
      function(ZYDIS_MACHINE_MODE_LONG_64, address_of(bytes.data()), bytes.data(), bytes.size(), &decoded));
}

std::string_view name_of_stub(CodeAddress address) {
  if (address == stubs.call_runtime) return "runtime call";
  if (address == stubs.throw_pending) return "throw";
  return address == stubs.deoptimize ? "deoptimise" : "";
}

class Listing {
 public:
  explicit Listing(const CompiledCode& code) : code_(code) {}

  std::string comment_on(const Decoded& instruction, uint32_t offset) {
    std::string comment = callee_of(instruction);
    const auto check = std::ranges::lower_bound(code_.null_checks, offset, {}, &ImplicitNullCheck::fault_offset);
    if (check != code_.null_checks.end() && check->fault_offset == offset) {
      comment += format("null check, trapping at %#lx", instruction.runtime_address - offset + check->slow_path_offset);
    }
    const uint32_t end = offset + instruction.info.length;
    const auto site = std::ranges::lower_bound(code_.sites, end, {}, &Site::return_offset);
    if (site != code_.sites.end() && site->return_offset == end) comment += describe(*site);
    return comment;
  }

 private:
  // A direct call loads the Method into rbx among its last moves.
  std::string callee_of(const Decoded& instruction) {
    const ZydisDecodedOperand& first = instruction.operands[0];
    const ZydisMnemonic mnemonic = instruction.info.mnemonic;
    const Method* loaded = std::exchange(method_, nullptr);
    if (mnemonic == ZYDIS_MNEMONIC_CALL) {
      if (first.type != ZYDIS_OPERAND_TYPE_IMMEDIATE) {
        return loaded != nullptr && first.type == ZYDIS_OPERAND_TYPE_MEMORY ? loaded->short_name() : "indirect call";
      }
      return std::string(name_of_stub(instruction.runtime_address + instruction.info.length + first.imm.value.s));
    }
    if (mnemonic != ZYDIS_MNEMONIC_MOV && mnemonic != ZYDIS_MNEMONIC_XOR) return "";
    const bool writes_method = first.type == ZYDIS_OPERAND_TYPE_REGISTER &&
                               (first.reg.value == ZYDIS_REGISTER_EBX || first.reg.value == ZYDIS_REGISTER_RBX);
    if (!writes_method) {
      method_ = loaded;
    } else if (instruction.operands[1].type == ZYDIS_OPERAND_TYPE_IMMEDIATE) {
      method_ = pointer_to<Method>(instruction.operands[1].imm.value.u);
    }
    return "";
  }

  std::string describe(const Site& site) const {
    std::string text = site.trap == TrapReason::None ? "" : concat(" (", name_of(site.trap), ')');
    for (int32_t index = site.state; index != FrameState::kNoCaller; index = code_.states[index].caller) {
      const FrameState& state = code_.states[index];
      const int line = state.method->code().line_at(state.bci);
      text += concat(index == site.state ? " at " : " < ", state.method->short_name(),
                     line < 0 ? concat(" @ ", state.bci) : concat(':', line));
    }
    return text;
  }

  const CompiledCode& code_;
  const Method* method_ = nullptr;
};

}  // namespace

std::string disassemble(const CompiledCode& code, std::span<const uint8_t> machine_code) {
  Listing listing(code);
  std::string text;
  uint32_t offset = 0;
  Decoded instruction;
  while (offset < machine_code.size() && decode(machine_code.subspan(offset), instruction)) {
    const std::string comment = listing.comment_on(instruction, offset);
    offset += instruction.info.length;
    if (instruction.info.mnemonic == ZYDIS_MNEMONIC_UD2) break;  // the compiler puts one after the last instruction
    text += comment.empty()
                ? format("  %#lx:  %s\n", instruction.runtime_address, instruction.text)
                : format("  %#lx:  %-44s ; %s\n", instruction.runtime_address, instruction.text, comment.c_str());
  }
  if (offset < machine_code.size())
    text += concat("  (", machine_code.size() - offset, " bytes of constants and tables)\n");
  return text;
}

}  // namespace kiln
