#include "gc/barrier.h"

#include "gc/remembered_set.h"

namespace kiln::gc {

KILN_SAVED RememberedSet remembered_set;

namespace {

// Two threads may both list one object or card. That only makes the next pause read it twice.
void remember(uintptr_t entry) { *remembered_set.top.fetch_add(1, std::memory_order_relaxed) = entry; }

void remember_cards(std::span<Compressed> slots) {
  const uintptr_t begin = address_of(slots.data());
  for (uintptr_t card = align_down(begin, kCardSize); card < begin + slots.size_bytes(); card += kCardSize) {
    const std::atomic_ref flag(card_flag(card));
    if (flag.load(std::memory_order_relaxed) != 0) continue;
    flag.store(1, std::memory_order_relaxed);
    remember(card + kCardTag);
  }
}

}  // namespace

void record_stores(Object& holder, std::span<Compressed> slots) {
  const std::atomic_ref colour(holder.colour);
  const uint8_t before = colour.load(std::memory_order_relaxed);
  if (before == kClean) {
    colour.store(kRemembered, std::memory_order_relaxed);
    remember(address_of(&holder));
  } else if (before == kCarded && !slots.empty()) {
    remember_cards(slots);
  }
}

// memmove() promises nothing about the size of its steps, and does use `rep movsb`. These steps are whole references.
void copy_references(Object& holder, std::span<Compressed> slots, const Compressed* from) {
  using Four [[gnu::vector_size(16), gnu::aligned(4)]] = uint32_t;
  const auto move_one = [&](size_t index) { *static_cast<volatile Compressed*>(&slots[index]) = from[index]; };
  const auto move_four = [&](size_t index) {
    *reinterpret_cast<volatile Four*>(&slots[index]) = *reinterpret_cast<const Four*>(&from[index]);
  };
  const size_t count = slots.size();
  const size_t in_fours = count & ~size_t{3};
  if (slots.data() < from) {
    for (size_t index = 0; index < in_fours; index += 4) move_four(index);
    for (size_t index = in_fours; index < count; ++index) move_one(index);
  } else {
    for (size_t end = count; end > in_fours; --end) move_one(end - 1);
    for (size_t end = in_fours; end > 0; end -= 4) move_four(end - 4);
  }
  record_stores(holder, slots);
}

void create_remembered_set() {
  remembered_set.top = pointer_to<uintptr_t>(kRememberedSetBegin);
  remembered_set.harmless = Bitmap(kFirstObjectBits);
}

void forget_remembered_entries() {
  constexpr uintptr_t kKeptEnd = kRememberedSetBegin + kMB;  // a burst of stores should not hold memory for ever
  const uintptr_t top = address_of(remembered_set.top.exchange(pointer_to<uintptr_t>(kRememberedSetBegin)));
  std::fill(pointer_to<uintptr_t>(kRememberedSetBegin), pointer_to<uintptr_t>(std::min(top, kKeptEnd)), 0);
  if (top > kKeptEnd) release({kKeptEnd, align_up(top, kPageSize)});
}

}  // namespace kiln::gc
