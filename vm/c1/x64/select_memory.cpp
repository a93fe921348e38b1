// Loads, stores, atomic operations and the write barrier. x86 keeps loads and stores in order, except that a load may
// pass an earlier store, so only that case needs a fence (Java's volatile rules are JLS 17.4).
#include <algorithm>

#include "c1/intrinsics/array_routines.h"
#include "c1/x64/selector.h"
#include "x64/write_barrier.h"

namespace kiln::c1 {
namespace {

InstId load_instruction(BasicType stored) {
  switch (stored) {
    case BasicType::Boolean:
    case BasicType::Char:
      return Inst::kIdMovzx;
    case BasicType::Byte:
    case BasicType::Short:
      return Inst::kIdMovsx;
    case BasicType::Float:
      return Inst::kIdMovss;
    case BasicType::Double:
      return Inst::kIdMovsd;
    default:
      return Inst::kIdMov;
  }
}

void select_load(Selector& s, const Node& node) {
  const Operand address = s.address_of_access(node);
  const BasicType stored = node.is(Op::Load) ? node.place.stored : BasicType::Int;
  if (stored != BasicType::Reference || s.facts(&node).stays_narrow) {
    const Operand result = sized(s.result(), std::max<int>(address.size, 4));
    return s.take_over_null_check(s.add("load", load_instruction(stored), {result, address}));
  }
  s.take_over_null_check(s.add("load-reference", {s.result(), address}, [](Emitter& e) {
    e.stand_in_for_null_check();
    e.load_reference(e.wide(0), e.memory(1));
  }));
}

// It follows the store, and names the same place.
void select_write_barrier(Selector& s, const Node& node, const Operand& address) {
  if (!node.place.needs_barrier || node.input(2)->is_constant(0)) return;
  const Node* base = node.input(0);
  Operand holder;
  if (base->type != Type::Reference) {
    holder =
        s.constant_in_register(lir::Type::Long, static_cast<int64_t>(address_of(node.place.field->holder->mirror)));
  } else {
    holder = address.use.value ? input(address.use.value) : s.in_register(base);
  }
  s.add("write-barrier", {holder, address}, [](Emitter& e) {
    const Label done = e.newLabel();
    const Label slow = e.slow_path(done, [](Emitter& e) { x64::write_barrier_slow_path(e, e.wide(0), e.memory(1)); });
    x64::write_barrier_check(e, e.wide(0), slow);
    e.bind(done);
  });
}

// field += value, and the like, as one instruction.
bool select_update_in_place(Selector& s, const Node& store) {
  static constexpr std::pair<Op, InstId> kUpdates[] = {{Op::Add, Inst::kIdAdd},
                                                       {Op::Sub, Inst::kIdSub},
                                                       {Op::And, Inst::kIdAnd},
                                                       {Op::Or, Inst::kIdOr},
                                                       {Op::Xor, Inst::kIdXor}};
  const Node* value = store.input(2);
  const auto* update = std::ranges::find(kUpdates, value->op, &std::pair<Op, InstId>::first);
  if (update == std::end(kUpdates) || !is_integral(value->type) || !s.can_cover(value, value->op)) return false;
  for (int side = 0; side < (value->has(kCommutes) ? 2 : 1); ++side) {
    const Node* load = value->input(side);
    if (!load->is(Op::Load) || !s.can_fold_load(load) || load->place != store.place ||
        load->input(0) != store.input(0) || load->input(1) != store.input(1)) {
      continue;
    }
    s.add("update", update->second, {s.address_of_access(store), s.register_or_constant(value->input(1 - side))});
    return true;
  }
  return false;
}

Operand stored_value(Selector& s, const Node* value, BasicType stored) {
  const int bytes = byte_size(stored);
  if (stored == BasicType::Reference) return s.compressed(value);
  if (value->is_constant() && value->type != Type::Reference && (bytes <= 4 || fits_immediate(value->bits))) {
    const int unused = 64 - 8 * bytes;
    return constant(lir::Type::Long, value->bits << unused >> unused);
  }
  const bool keeps_stored_bits =
      (value->is(Op::ToByte) && bytes == 1) || (value->is(Op::ToShort) && bytes <= 2) ||
      (value->is(Op::And) && bytes <= 2 && value->input(1)->is_constant((1 << 8 * bytes) - 1));
  return sized(s.in_register(keeps_stored_bits ? value->input(0) : value), bytes);
}

void select_store(Selector& s, const Node& node) {
  if (select_update_in_place(s, node)) return;
  const Operand value = stored_value(s, node.input(2), node.place.stored);
  const Operand address = s.address_of_access(node);
  const InstId id = !is_floating(value.type()) ? Inst::kIdMov : address.size == 4 ? Inst::kIdMovss : Inst::kIdMovsd;
  s.take_over_null_check(s.add("store", id, {address, value}));
  select_write_barrier(s, node, address);
}

// The instructions work on kScratch, and compare with rax. The old value is expanded at once, so that no register
// holds a compressed reference that the allocator takes for a full one.
void select_atomic(Selector& s, const Node& node) {
  const bool is_compressed = node.place.stored == BasicType::Reference;
  const int bytes = byte_size(node.place.stored);
  const Operand address = s.address_of_access(node);
  const Operand value = s.in_register(node.input(2));
  const auto narrow = [=](Emitter& e, Gp reg) {
    if (is_compressed) e.shr(reg, kReferenceShift);
    return resized(reg, bytes);
  };
  // Numbers outside of fields may be shared with native code, or with another process.
  const bool is_private = is_compressed || node.place.field != nullptr;
  if (node.is(Op::CompareExchange)) {
    const Operand expected = s.in_fixed(node.input(3), x86::rax);
    s.add("compare-exchange", {fixed(s.result(), number_of(x86::rax)), address, value, expected}, [=](Emitter& e) {
      e.mov(kScratch, e.wide(2));
      narrow(e, x86::rax);
      const Gp replacement = narrow(e, kScratch);
      if (is_private) {
        e.compare_and_swap(e.memory(1), replacement, resized(x86::rax, bytes));
      } else {
        e.lock().cmpxchg(e.memory(1), replacement);
      }
      if (is_compressed) e.shl(x86::rax, kReferenceShift);
    });
  } else {
    const bool adds = node.is(Op::FetchAdd);
    s.add(adds ? "fetch-add" : "exchange", {s.result(), address, value}, [=](Emitter& e) {
      e.mov(kScratch, e.wide(2));
      const Gp swapped = narrow(e, kScratch);
      const auto locked = [&] { adds ? e.lock().xadd(e.memory(1), swapped) : e.xchg(e.memory(1), swapped); };
      if (adds && is_private) {
        e.if_alone([&](Label) { e.xadd(e.memory(1), swapped); }, locked);
      } else {
        locked();
      }
      if (is_compressed) e.shl(kScratch, kReferenceShift);
      e.mov(e.wide(0), kScratch);
    });
  }
  select_write_barrier(s, node, address);
}

// A locked instruction on a stack word that nothing else uses is quicker than mfence.
void select_fence(Selector& s, const Node& node) {
  const auto kind = static_cast<FenceKind>(node.bits);
  const auto lock = [](Emitter& e) { e.lock().add(x86::dword_ptr(x86::rsp, -64), 0); };
  if (kind == FenceKind::Threads) s.add("fence", {}, [=](Emitter& e) { e.if_alone([](Label) {}, [&] { lock(e); }); });
  if (kind == FenceKind::Processes) s.add("fence", {}, lock);
  if (kind == FenceKind::Pause) s.add("pause", {}, [](Emitter& e) { e.pause(); });
}

int32_t compare_long_arrays(Thread& /*thread*/, Array& first, Array& second, int32_t length) {
  const int32_t index =
      routines::find_mismatch(&first, Array::kElementsOffset, &second, Array::kElementsOffset, length, 0);
  return index < 0 ? length : index;
}

// Objects end at a multiple of 8 bytes, so whole words can be read. The slow path reaches no safepoint.
void select_first_difference(Selector& s, const Node& node) {
  static constexpr int kLongestInLine = 256;
  const std::array operands{s.early_result(), late(s.in_register(node.input(0))), late(s.in_register(node.input(1))),
                            late(s.in_register(node.input(2)))};
  s.add("first-difference", operands, [](Emitter& e) {
    const Gp index = e.reg(0), length = e.reg(3);
    const auto word_of = [&](size_t array) {
      return x86::qword_ptr(e.wide(array), e.wide(0), 0, Array::kElementsOffset);
    };
    const Label next = e.newLabel(), done = e.newLabel();
    e.cmp(length, kLongestInLine);
    e.ja(e.slow_path(done, [](Emitter& e) {
      e.call_runtime(brief_call<compare_long_arrays>, {e.wide(1), e.wide(2), e.wide(3)});
      e.mov(e.reg(0), kScratch.r32());
    }));
    e.mov(index, -int{sizeof(uint64_t)});
    e.bind(next);
    e.add(index, sizeof(uint64_t));
    e.cmp(index, length);
    e.short_().jae(done);
    e.mov(kScratch, word_of(1));
    e.xor_(kScratch, word_of(2));
    e.jz(next);
    e.tzcnt(kScratch, kScratch);  // an older CPU runs it as bsf, which is the same unless the operand is 0
    e.shr(kScratch.r32(), 3);
    e.add(index, kScratch.r32());
    e.bind(done);
  });
}

void select_keep_alive(Selector& s, const Node& node) {
  if (!node.input(0)->is_constant()) s.add("keep-alive", {s.movable(node.input(0))}, [](Emitter& /*e*/) {});
}

void select_find_interface(Selector& s, const Node& node) {
  const Class* interface = node.input(1)->pointer<Class>();
  s.add("find-interface", {s.early_result(), s.in_register(node.input(0))}, [=](Emitter& e) {
    const Label done = e.newLabel();
    e.find_interface(e.wide(0), e.wide(1), *interface,
                     e.slow_path(done, [](Emitter& e) { e.load_constant(e.reg(0), 0, 8); }));
    e.bind(done);
  });
}

}  // namespace

bool select_memory(Selector& s, const Node& node) {
  // clang-format off
  switch (node.op) {
    case Op::Load: case Op::ClassOf: case Op::ArrayLength: select_load(s, node); break;
    case Op::Store: select_store(s, node); break;
    case Op::CompareExchange: case Op::Exchange: case Op::FetchAdd: select_atomic(s, node); break;
    case Op::FirstDifference: select_first_difference(s, node); break;
    case Op::VectorLoop: select_vector_loop(s, node); break;
    case Op::Fence: select_fence(s, node); break;
    case Op::KeepAlive: select_keep_alive(s, node); break;
    case Op::FindInterface: select_find_interface(s, node); break;
    case Op::ThreadPointer: s.add("thread", {s.result()}, [](Emitter& e) { e.mov(e.reg(0), x64::kThread); }); break;
    default: return false;
  }
  // clang-format on
  return true;
}

}  // namespace kiln::c1
