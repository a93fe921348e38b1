// The instruction set (JVMS 6.5), in one table: name, opcode, operands, effect on the operand stack, control flow.
//
// An effect reads "popped>pushed", with the top of the stack last. I, J, F, D and L are values of those basic types
// and R is a return address. Small letters are single slots of any type, for the instructions that only shuffle.
// "?" means that the effect depends on the operands.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace kiln {

// clang-format off
#define KILN_BYTECODES(X) \
  X(nop, 0x00, None, ">", Next)                           X(aconst_null, 0x01, None, ">L", Next) \
  X(iconst_m1, 0x02, None, ">I", Next)                    X(iconst_0, 0x03, None, ">I", Next) \
  X(iconst_1, 0x04, None, ">I", Next)                     X(iconst_2, 0x05, None, ">I", Next) \
  X(iconst_3, 0x06, None, ">I", Next)                     X(iconst_4, 0x07, None, ">I", Next) \
  X(iconst_5, 0x08, None, ">I", Next)                     X(lconst_0, 0x09, None, ">J", Next) \
  X(lconst_1, 0x0a, None, ">J", Next)                     X(fconst_0, 0x0b, None, ">F", Next) \
  X(fconst_1, 0x0c, None, ">F", Next)                     X(fconst_2, 0x0d, None, ">F", Next) \
  X(dconst_0, 0x0e, None, ">D", Next)                     X(dconst_1, 0x0f, None, ">D", Next) \
  X(bipush, 0x10, Byte, ">I", Next)                       X(sipush, 0x11, Short, ">I", Next) \
  X(ldc, 0x12, Pool8, "?", MayThrow)                      X(ldc_w, 0x13, Pool, "?", MayThrow) \
  X(ldc2_w, 0x14, Pool, "?", MayThrow)                    X(iload, 0x15, Local, ">I", Next) \
  X(lload, 0x16, Local, ">J", Next)                       X(fload, 0x17, Local, ">F", Next) \
  X(dload, 0x18, Local, ">D", Next)                       X(aload, 0x19, Local, ">L", Next) \
  X(iload_0, 0x1a, None, ">I", Next)                      X(iload_1, 0x1b, None, ">I", Next) \
  X(iload_2, 0x1c, None, ">I", Next)                      X(iload_3, 0x1d, None, ">I", Next) \
  X(lload_0, 0x1e, None, ">J", Next)                      X(lload_1, 0x1f, None, ">J", Next) \
  X(lload_2, 0x20, None, ">J", Next)                      X(lload_3, 0x21, None, ">J", Next) \
  X(fload_0, 0x22, None, ">F", Next)                      X(fload_1, 0x23, None, ">F", Next) \
  X(fload_2, 0x24, None, ">F", Next)                      X(fload_3, 0x25, None, ">F", Next) \
  X(dload_0, 0x26, None, ">D", Next)                      X(dload_1, 0x27, None, ">D", Next) \
  X(dload_2, 0x28, None, ">D", Next)                      X(dload_3, 0x29, None, ">D", Next) \
  X(aload_0, 0x2a, None, ">L", Next)                      X(aload_1, 0x2b, None, ">L", Next) \
  X(aload_2, 0x2c, None, ">L", Next)                      X(aload_3, 0x2d, None, ">L", Next) \
  X(iaload, 0x2e, None, "LI>I", MayThrow)                 X(laload, 0x2f, None, "LI>J", MayThrow) \
  X(faload, 0x30, None, "LI>F", MayThrow)                 X(daload, 0x31, None, "LI>D", MayThrow) \
  X(aaload, 0x32, None, "LI>L", MayThrow)                 X(baload, 0x33, None, "LI>I", MayThrow) \
  X(caload, 0x34, None, "LI>I", MayThrow)                 X(saload, 0x35, None, "LI>I", MayThrow) \
  X(istore, 0x36, Local, "I>", Next)                      X(lstore, 0x37, Local, "J>", Next) \
  X(fstore, 0x38, Local, "F>", Next)                      X(dstore, 0x39, Local, "D>", Next) \
  X(astore, 0x3a, Local, "L>", Next)                      X(istore_0, 0x3b, None, "I>", Next) \
  X(istore_1, 0x3c, None, "I>", Next)                     X(istore_2, 0x3d, None, "I>", Next) \
  X(istore_3, 0x3e, None, "I>", Next)                     X(lstore_0, 0x3f, None, "J>", Next) \
  X(lstore_1, 0x40, None, "J>", Next)                     X(lstore_2, 0x41, None, "J>", Next) \
  X(lstore_3, 0x42, None, "J>", Next)                     X(fstore_0, 0x43, None, "F>", Next) \
  X(fstore_1, 0x44, None, "F>", Next)                     X(fstore_2, 0x45, None, "F>", Next) \
  X(fstore_3, 0x46, None, "F>", Next)                     X(dstore_0, 0x47, None, "D>", Next) \
  X(dstore_1, 0x48, None, "D>", Next)                     X(dstore_2, 0x49, None, "D>", Next) \
  X(dstore_3, 0x4a, None, "D>", Next)                     X(astore_0, 0x4b, None, "L>", Next) \
  X(astore_1, 0x4c, None, "L>", Next)                     X(astore_2, 0x4d, None, "L>", Next) \
  X(astore_3, 0x4e, None, "L>", Next)                     X(iastore, 0x4f, None, "LII>", MayThrow) \
  X(lastore, 0x50, None, "LIJ>", MayThrow)                X(fastore, 0x51, None, "LIF>", MayThrow) \
  X(dastore, 0x52, None, "LID>", MayThrow)                X(aastore, 0x53, None, "LIL>", MayThrow) \
  X(bastore, 0x54, None, "LII>", MayThrow)                X(castore, 0x55, None, "LII>", MayThrow) \
  X(sastore, 0x56, None, "LII>", MayThrow)                X(pop, 0x57, None, "a>", Next) \
  X(pop2, 0x58, None, "ab>", Next)                        X(dup, 0x59, None, "a>aa", Next) \
  X(dup_x1, 0x5a, None, "ab>bab", Next)                   X(dup_x2, 0x5b, None, "abc>cabc", Next) \
  X(dup2, 0x5c, None, "ab>abab", Next)                    X(dup2_x1, 0x5d, None, "abc>bcabc", Next) \
  X(dup2_x2, 0x5e, None, "abcd>cdabcd", Next)             X(swap, 0x5f, None, "ab>ba", Next) \
  X(iadd, 0x60, None, "II>I", Next)                       X(ladd, 0x61, None, "JJ>J", Next) \
  X(fadd, 0x62, None, "FF>F", Next)                       X(dadd, 0x63, None, "DD>D", Next) \
  X(isub, 0x64, None, "II>I", Next)                       X(lsub, 0x65, None, "JJ>J", Next) \
  X(fsub, 0x66, None, "FF>F", Next)                       X(dsub, 0x67, None, "DD>D", Next) \
  X(imul, 0x68, None, "II>I", Next)                       X(lmul, 0x69, None, "JJ>J", Next) \
  X(fmul, 0x6a, None, "FF>F", Next)                       X(dmul, 0x6b, None, "DD>D", Next) \
  X(idiv, 0x6c, None, "II>I", MayThrow)                   X(ldiv, 0x6d, None, "JJ>J", MayThrow) \
  X(fdiv, 0x6e, None, "FF>F", Next)                       X(ddiv, 0x6f, None, "DD>D", Next) \
  X(irem, 0x70, None, "II>I", MayThrow)                   X(lrem, 0x71, None, "JJ>J", MayThrow) \
  X(frem, 0x72, None, "FF>F", Next)                       X(drem, 0x73, None, "DD>D", Next) \
  X(ineg, 0x74, None, "I>I", Next)                        X(lneg, 0x75, None, "J>J", Next) \
  X(fneg, 0x76, None, "F>F", Next)                        X(dneg, 0x77, None, "D>D", Next) \
  X(ishl, 0x78, None, "II>I", Next)                       X(lshl, 0x79, None, "JI>J", Next) \
  X(ishr, 0x7a, None, "II>I", Next)                       X(lshr, 0x7b, None, "JI>J", Next) \
  X(iushr, 0x7c, None, "II>I", Next)                      X(lushr, 0x7d, None, "JI>J", Next) \
  X(iand, 0x7e, None, "II>I", Next)                       X(land, 0x7f, None, "JJ>J", Next) \
  X(ior, 0x80, None, "II>I", Next)                        X(lor, 0x81, None, "JJ>J", Next) \
  X(ixor, 0x82, None, "II>I", Next)                       X(lxor, 0x83, None, "JJ>J", Next) \
  X(iinc, 0x84, Increment, ">", Next)                     X(i2l, 0x85, None, "I>J", Next) \
  X(i2f, 0x86, None, "I>F", Next)                         X(i2d, 0x87, None, "I>D", Next) \
  X(l2i, 0x88, None, "J>I", Next)                         X(l2f, 0x89, None, "J>F", Next) \
  X(l2d, 0x8a, None, "J>D", Next)                         X(f2i, 0x8b, None, "F>I", Next) \
  X(f2l, 0x8c, None, "F>J", Next)                         X(f2d, 0x8d, None, "F>D", Next) \
  X(d2i, 0x8e, None, "D>I", Next)                         X(d2l, 0x8f, None, "D>J", Next) \
  X(d2f, 0x90, None, "D>F", Next)                         X(i2b, 0x91, None, "I>I", Next) \
  X(i2c, 0x92, None, "I>I", Next)                         X(i2s, 0x93, None, "I>I", Next) \
  X(lcmp, 0x94, None, "JJ>I", Next)                       X(fcmpl, 0x95, None, "FF>I", Next) \
  X(fcmpg, 0x96, None, "FF>I", Next)                      X(dcmpl, 0x97, None, "DD>I", Next) \
  X(dcmpg, 0x98, None, "DD>I", Next)                      X(ifeq, 0x99, Offset16, "I>", Branch) \
  X(ifne, 0x9a, Offset16, "I>", Branch)                   X(iflt, 0x9b, Offset16, "I>", Branch) \
  X(ifge, 0x9c, Offset16, "I>", Branch)                   X(ifgt, 0x9d, Offset16, "I>", Branch) \
  X(ifle, 0x9e, Offset16, "I>", Branch)                   X(if_icmpeq, 0x9f, Offset16, "II>", Branch) \
  X(if_icmpne, 0xa0, Offset16, "II>", Branch)             X(if_icmplt, 0xa1, Offset16, "II>", Branch) \
  X(if_icmpge, 0xa2, Offset16, "II>", Branch)             X(if_icmpgt, 0xa3, Offset16, "II>", Branch) \
  X(if_icmple, 0xa4, Offset16, "II>", Branch)             X(if_acmpeq, 0xa5, Offset16, "LL>", Branch) \
  X(if_acmpne, 0xa6, Offset16, "LL>", Branch)             X(goto_, 0xa7, Offset16, ">", Jump) \
  X(jsr, 0xa8, Offset16, ">R", Subroutine)                X(ret, 0xa9, Local, ">", Ret) \
  X(tableswitch, 0xaa, Switch, "I>", Switch)              X(lookupswitch, 0xab, Switch, "I>", Switch) \
  X(ireturn, 0xac, None, "I>", Return)                    X(lreturn, 0xad, None, "J>", Return) \
  X(freturn, 0xae, None, "F>", Return)                    X(dreturn, 0xaf, None, "D>", Return) \
  X(areturn, 0xb0, None, "L>", Return)                    X(return_, 0xb1, None, ">", Return) \
  X(getstatic, 0xb2, Pool, "?", MayThrow)                 X(putstatic, 0xb3, Pool, "?", MayThrow) \
  X(getfield, 0xb4, Pool, "?", MayThrow)                  X(putfield, 0xb5, Pool, "?", MayThrow) \
  X(invokevirtual, 0xb6, Pool, "?", Invoke)               X(invokespecial, 0xb7, Pool, "?", Invoke) \
  X(invokestatic, 0xb8, Pool, "?", Invoke)                X(invokeinterface, 0xb9, PoolPadded, "?", Invoke) \
  X(invokedynamic, 0xba, PoolPadded, "?", Invoke)         X(new_, 0xbb, Pool, ">L", MayThrow) \
  X(newarray, 0xbc, Byte, "I>L", MayThrow)                X(anewarray, 0xbd, Pool, "I>L", MayThrow) \
  X(arraylength, 0xbe, None, "L>I", MayThrow)             X(athrow, 0xbf, None, "L>", Throw) \
  X(checkcast, 0xc0, Pool, "L>L", MayThrow)               X(instanceof, 0xc1, Pool, "L>I", MayThrow) \
  X(monitorenter, 0xc2, None, "L>", MayThrow)             X(monitorexit, 0xc3, None, "L>", MayThrow) \
  X(wide, 0xc4, Wide, "?", Next)                          X(multianewarray, 0xc5, PoolAndByte, "?", MayThrow) \
  X(ifnull, 0xc6, Offset16, "L>", Branch)                 X(ifnonnull, 0xc7, Offset16, "L>", Branch) \
  X(goto_w, 0xc8, Offset32, ">", Jump)                    X(jsr_w, 0xc9, Offset32, ">R", Subroutine)
// clang-format on

enum class Opcode : uint8_t {
#define KILN_DECLARE_OPCODE(name, code, operands, effect, flow) name = (code),
  KILN_BYTECODES(KILN_DECLARE_OPCODE)
#undef KILN_DECLARE_OPCODE
};

enum class Operands : uint8_t {
  None,
  Byte,
  Short,
  Local,
  Increment,  // a local and a signed amount
  Pool8,
  Pool,
  PoolAndByte,
  PoolPadded,  // a pool index and two more bytes
  Offset16,
  Offset32,
  Switch,
  Wide,
};

enum class Flow : uint8_t { Next, MayThrow, Invoke, Branch, Jump, Switch, Subroutine, Ret, Return, Throw };

struct OpcodeInfo {
  // Bytes in the instruction; 0 where that varies.
  constexpr int length() const {
    constexpr std::array kLengths{1, 2, 3, 2, 3, 2, 3, 4, 5, 3, 5, 0, 0};
    return kLengths[static_cast<size_t>(operands)];
  }
  constexpr std::string_view mnemonic() const { return name.substr(0, name.find_last_not_of('_') + 1); }
  constexpr std::string_view popped() const { return effect.substr(0, effect.find('>')); }
  constexpr std::string_view pushed() const { return effect.substr(effect.find('>') + 1); }

  std::string_view name;  // ends in '_' where the mnemonic is a C++ keyword
  Operands operands;
  std::string_view effect;
  Flow flow;
};

inline constexpr std::array kOpcodes{
#define KILN_DESCRIBE_OPCODE(name, code, operands, effect, flow) \
  OpcodeInfo{#name, Operands::operands, effect, Flow::flow},
    KILN_BYTECODES(KILN_DESCRIBE_OPCODE)
#undef KILN_DESCRIBE_OPCODE
};

constexpr const OpcodeInfo& info(Opcode opcode) { return kOpcodes[static_cast<size_t>(opcode)]; }

// How far `opcode` stands after the first of its family, as in distance(Opcode::ifeq, opcode).
constexpr int distance(Opcode first, Opcode opcode) { return static_cast<int>(opcode) - static_cast<int>(first); }

}  // namespace kiln
