#include "interpreter/superinstructions.h"

#include <atomic>

#include "interpreter/interpreter.h"

namespace kiln::interpreter {

namespace {

struct Sequence {
  constexpr Sequence(std::initializer_list<Form> parts) {
    for (const Form part : parts) forms[length++] = part.number;
  }

  std::array<uint8_t, kLongestSequence> forms{};
  size_t length = 0;
};

using enum Opcode;
using enum Quick;

// The sequences that save the most dispatches, by -XX:+PrintBytecodeHistogram (docs/interpreter.md has the method).
// A call, a return or an unconditional jump can only come last.
// clang-format off
constexpr Sequence kSequences[] = {
    {aaload, store, load}, {baload, constant, iand, constant, ishl, ior}, {bastore, iinc, goto_},
    {bastore, load, load, constant_long, lastore}, {bastore, load, load, iadd, store, goto_}, {constant, goto_},
    {constant, iadd}, {constant, iadd, dup_x1, put_field_int}, {constant, iadd, load, constant, iaload, imul},
    {constant, iand}, {constant, iand, i2c, ireturn}, {constant, if_icmpeq}, {constant, if_icmpne},
    {constant, invoke_direct}, {constant, ireturn}, {constant, isub}, {constant, load},
    {constant, load, imul, load, constant, iand}, {constant, lushr, lxor, return_long}, {constant, return_value},
    {constant, store}, {constant, store, constant, store},
    {constant_long, dadd, store_long, load_long, constant_long, dadd}, {constant_long, lcmp},
    {constant_long, lmul, constant_long, ladd}, {constant_long, load, i2l, lmul, ladd},
    {constant_long, load_long, dmul, dadd}, {constant_long, load_long, lmul}, {constant_long, store_long},
    {dup, get_field_int, dup_x1, constant, iadd, put_field_int}, {dup, store}, {dup, store, ifnonnull},
    {dup, store, ifnull}, {get_static_byte, ifeq}, {get_static_byte, ifeq, load, get_field_byte},
    {get_static_byte, ifeq, load, get_field_byte, goto_}, {get_static_int, constant, iadd, put_static_int, load},
    {get_static_long, constant_long, lsub, put_static_long, iinc, goto_}, {get_static_reference, load},
    {i2b, bastore, iinc, iinc, iinc, goto_}, {i2c, store, get_static_reference, load, iaload, store},
    {i2l, constant_long, land}, {i2l, get_static_int, lshl, get_static_int, i2l, ladd}, {i2l, ladd}, {iadd, store},
    {iadd, store, iinc, goto_}, {iastore, iinc, goto_}, {idiv, iastore, get_static_long, load, load, iaload},
    {ifeq, load, get_field_reference, load, invoke_static}, {ifne, constant, goto_}, {iinc, goto_},
    {imul, load, ixor, store, iinc, goto_}, {ishr, return_value}, {ishr, store, load, load, isub, ifle},
    {ladd, constant_long, lmul, load_long}, {ladd, store_long, load, load, load_long, l2i}, {load, arraylength},
    {load, cast}, {load, constant}, {load, constant, iand}, {load, constant, if_icmpeq}, {load, constant, if_icmpge},
    {load, constant, if_icmplt}, {load, constant, if_icmpne}, {load, constant, ishl}, {load, constant, isub},
    {load, constant, iushr}, {load, constant, iushr, ixor, return_value}, {load, constant, put_field_int},
    {load, dup, get_field_int}, {load, dup, get_field_int, constant, iadd, put_field_int},
    {load, dup, get_field_int, load, iadd, put_field_int}, {load, get_field_byte}, {load, get_field_int},
    {load, get_field_int, load, get_field_int}, {load, get_field_int, store}, {load, get_field_long},
    {load, get_field_reference}, {load, get_field_reference, arraylength}, {load, get_field_reference, constant},
    {load, get_field_reference, dup, store, load, if_acmpeq}, {load, get_field_reference, get_field_reference},
    {load, get_field_reference, ifnonnull}, {load, get_field_reference, ifnull}, {load, get_field_reference, load},
    {load, get_field_reference, load, get_field_int}, {load, get_field_reference, load, get_field_reference},
    {load, get_field_reference, return_value}, {load, get_field_reference, store},
    {load, get_static_reference, if_acmpne}, {load, goto_}, {load, i2l, constant, lshl, ladd, return_long},
    {load, i2s, sastore, iinc, goto_}, {load, iadd}, {load, iaload}, {load, iastore}, {load, if_icmpne}, {load, ifeq},
    {load, ifge}, {load, iflt}, {load, iflt, constant, load, imul, load}, {load, iflt, load, load},
    {load, iflt, load, load, arraylength, if_icmplt}, {load, iflt, load, load, get_field_int, if_icmplt},
    {load, ifne}, {load, ifnonnull}, {load, ifnull}, {load, iinc, load, iaload}, {load, invoke_direct},
    {load, invoke_interface}, {load, invoke_static}, {load, invoke_virtual}, {load, is_instance, ifeq},
    {load, ishl, load, load}, {load, isub}, {load, load}, {load, load, arraylength},
    {load, load, arraylength, if_icmpge}, {load, load, baload}, {load, load, baload, load, i2b, if_icmpne},
    {load, load, baload, load, if_icmpeq}, {load, load, baload, load, if_icmpne},
    {load, load, baload, load, load, baload}, {load, load, baload, store}, {load, load, constant},
    {load, load, constant, iadd}, {load, load, constant, isub}, {load, load, constant, isub, load, iand},
    {load, load, get_field_int}, {load, load, get_field_reference},
    {load, load, get_field_reference, arraylength, if_icmpge}, {load, load, iadd}, {load, load, iaload},
    {load, load, if_icmpge}, {load, load, if_icmpgt}, {load, load, if_icmplt}, {load, load, iinc},
    {load, load, iinc, baload}, {load, load, invoke_direct}, {load, load, invoke_interface},
    {load, load, invoke_static}, {load, load, invoke_virtual}, {load, load, isub}, {load, load, laload},
    {load, load, load}, {load, load, load, iadd}, {load, load, load, invoke_direct},
    {load, load, load, invoke_static}, {load, load, load, load}, {load, load, put_field_int},
    {load, load, put_field_reference}, {load, load, put_field_reference, load, load, put_field_reference},
    {load, load_long, put_field_long, return_}, {load, return_value}, {load, store}, {load_long, constant, lushr},
    {load_long, constant_long, lcmp}, {load_long, dadd, load_long}, {load_long, invoke_direct},
    {load_long, invoke_static}, {load_long, l2i}, {load_long, lmul, load_long, ladd, store_long},
    {load_long, load_long}, {load_long, load_long, dcmpl, ifeq},
    {load_long, store_long, load_long, store_long, load_long, store_long}, {new_instance, dup, invoke_direct},
    {new_instance, dup, load}, {store, constant, store}, {store, goto_}, {store, load}, {store, load, constant},
    {store, load, constant, iand, ifeq}, {store, load, get_field_reference}, {store, load, ifge},
    {store, load, ifnull}, {store, load, invoke_static}, {store, load, load}, {store_long, iinc, goto_},
    {store_long, load_long}, {store_long, load_long, load_long},
};
// clang-format on

// The sequences as a tree of their prefixes. Node 0 is the root, so as a child it means that no sequence goes on.
template <size_t kNodes>
struct Trie {
  constexpr Trie() {
    for (size_t index = 0; index < std::size(kSequences); ++index) {
      size_t node = 0;
      for (size_t part = 0; part < kSequences[index].length; ++part) {
        uint16_t& child = children[node][kSequences[index].forms[part]];
        if (child == 0) child = size++;
        node = child;
      }
      forms[node] = kPlainForms + index;
    }
  }

  std::array<std::array<uint16_t, kPlainForms>, kNodes> children{};
  std::array<uint16_t, kNodes> forms{};  // of the superinstruction that ends here, or 0
  uint16_t size = 1;
};

constexpr Trie<Trie<std::size(kSequences) * kLongestSequence>().size> kTrie;

}  // namespace

size_t superinstruction_count() { return std::size(kSequences); }

std::span<const uint8_t> sequence_of(size_t index) {
  return std::span(kSequences[index].forms).first(kSequences[index].length);
}

Form plain_form(const Cell& cell) {
  const uint16_t form = cell.form;
  return static_cast<Quick>(form < kPlainForms ? form : kSequences[form - kPlainForms].forms[0]);
}

// If another thread changes the first cell meanwhile, its form must stand: that may be a quick one already.
void fuse(std::span<Cell> cells) {
  if (is_tracing()) return;
  Cell seen = cells.front();
  uint16_t best = plain_form(seen).number;
  size_t node = kTrie.children[0][best];
  for (size_t index = 1; node != 0 && index < cells.size(); ++index) {
    node = kTrie.children[node][plain_form(cells[index]).number];
    if (kTrie.forms[node] != 0) best = kTrie.forms[node];
  }
  if (best != seen.form) std::atomic_ref(cells.front().form).compare_exchange_strong(seen.form, best);
}

}  // namespace kiln::interpreter
