// The forms that an instruction can take in quick code (runtime/execution/quick_code.h). Each has one template.
//
// Most instructions keep their opcode as their form. The rest are below: slots have no types, so instructions that only
// move values share a few forms; and an instruction that needs linking takes a quick form once it has been linked.
// Forms beyond these are superinstructions (interpreter/superinstructions.h).
#pragma once

#include <array>
#include <string_view>

#include "classfile/basic_type.h"
#include "classfile/bytecodes.h"

namespace kiln::interpreter {

// Fields of the same width and signedness share their forms, in these orders. Reading a boolean is reading a byte.
inline constexpr std::array kLoadedTypes{BasicType::Byte, BasicType::Char, BasicType::Short,
                                         BasicType::Int,  BasicType::Long, BasicType::Reference};
inline constexpr std::array kStoredTypes{BasicType::Boolean, BasicType::Byte, BasicType::Short,
                                         BasicType::Int,     BasicType::Long, BasicType::Reference};

// clang-format off
#define KILN_LOADS(X, name) X(name##_byte) X(name##_char) X(name##_short) X(name##_int) X(name##_long) X(name##_reference)
#define KILN_STORES(X, name) X(name##_boolean) X(name##_byte) X(name##_short) X(name##_int) X(name##_long) X(name##_reference)

// Beside each group: what the cell's operand is.
#define KILN_QUICK_FORMS(X) \
  X(load) X(load_long) X(store) X(store_long)   /* the offset of the slot from local 0 */ \
  X(constant)                                   /* the bits of an int or float, or 0 for null */ \
  X(constant_long)                              /* the address of a long or double */ \
  X(constant_reference)                         /* a compressed reference */ \
  X(return_value) X(return_long)                /* as for every return: the bytes of the locals beyond the arguments */ \
  KILN_LOADS(X, get_field)                      /* the field's offset */ \
  KILN_STORES(X, put_field) \
  KILN_STORES(X, put_volatile_field) \
  KILN_LOADS(X, get_static)                     /* the field's address */ \
  KILN_STORES(X, put_static)                    /* the Field */ \
  X(new_instance) X(new_array)                  /* the Class to allocate */ \
  X(cast) X(is_instance)                        /* the Class to test for */ \
  X(invoke_static) X(invoke_with_appendix)      /* as for every invoke: the CallSite */ \
  X(invoke_direct) X(invoke_virtual) X(invoke_interface)
// clang-format on

enum class Quick : uint8_t {
  LastOpcode = kOpcodes.size() - 1,
#define KILN_DECLARE_FORM(name) name,
  KILN_QUICK_FORMS(KILN_DECLARE_FORM)
#undef KILN_DECLARE_FORM
};

inline constexpr size_t kPlainForms = 256;

// An opcode or a quick form.
struct Form {
  constexpr Form(Opcode opcode) : number(static_cast<uint8_t>(opcode)) {}
  constexpr Form(Quick quick) : number(static_cast<uint8_t>(quick)) {}

  constexpr bool operator==(const Form&) const = default;

  constexpr std::string_view name() const {
#define KILN_NAME_FORM(name) std::string_view(#name),
    constexpr std::array kQuickNames{KILN_QUICK_FORMS(KILN_NAME_FORM)};
#undef KILN_NAME_FORM
    static_assert(kOpcodes.size() + kQuickNames.size() <= kPlainForms);
    return number < kOpcodes.size() ? kOpcodes[number].name : kQuickNames[number - kOpcodes.size()];
  }

  uint8_t number;
};

// The member of a family that stands `index` places after its first.
constexpr Quick operator+(Quick first, size_t index) { return static_cast<Quick>(static_cast<size_t>(first) + index); }
constexpr Opcode operator+(Opcode first, int index) { return static_cast<Opcode>(static_cast<int>(first) + index); }

// The operand of iinc.
struct Increment {
  uint16_t local;
  int16_t amount;
};

// The operand of both switches is the address of this. A jump's operand, like these offsets, counts bytes of quick
// code.
struct SwitchTable {
  struct Case {
    int32_t key, offset;
  };

  int32_t case_count, default_offset;
  // The cases follow, by rising key.
};

}  // namespace kiln::interpreter
