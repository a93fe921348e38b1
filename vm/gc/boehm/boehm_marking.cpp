#include "gc/boehm/boehm_marking.h"

#include <array>
#include <cstring>

#include "gc/boehm/library.h"
#include "gc/edges.h"

namespace kiln::gc {
namespace {

constexpr size_t kSliceLength = 128;  // a call of a mark procedure may push only a little

// An entry of the library's mark stack. Its headers ask a mark procedure to push these, but keep them opaque.
struct MarkStackEntry {
  void* object;
  GC_word descriptor;
};

unsigned procedure_index = 0;

// The library scans its own frames conservatively, and should not find the leftovers of earlier calls in them.
[[gnu::noinline]] void wipe_stack() {
  std::array<char, 8 * kKB> below;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  explicit_bzero(below.data(), below.size());
}

}  // namespace

// One call of the mark procedure. It reads one slice of a long array, and pushes a call for the next.
class BoehmMarking::Pusher {
 public:
  static GC_ms_entry* mark(GC_word* cell, GC_ms_entry* top, GC_ms_entry* limit, GC_word slice) {
    Pusher pusher(*reinterpret_cast<Object*>(cell), top, limit, slice);
    const bool is_free_cell = pusher.object_.class_address == 0 || pusher.object_.class_address >= kHeapArea.begin;
    if (!is_free_cell) visit_edges(pusher.object_, pusher);
    return pusher.top_;
  }

  void edge(Compressed target) {
    if (target != Compressed::Null) top_ = GC_mark_and_push(expand(target), top_, limit_, nullptr);
  }

  void edges(std::span<Compressed> slots) {
    slots = slots.subspan(slice_ * kSliceLength);
    auto* above = reinterpret_cast<MarkStackEntry*>(top_) + 1;
    if (slots.size() > kSliceLength && address_of(above) < address_of(limit_)) {
      *above = {&object_, GC_MAKE_PROC(procedure_index, slice_ + 1)};
      top_ = reinterpret_cast<GC_ms_entry*>(above);
      slots = slots.first(kSliceLength);
    }
    for (const Compressed slot : slots) edge(slot);
  }

  void weak_edge(Object& reference) { edge(current_->strong_referent(reference)); }

 private:
  Pusher(Object& object, GC_ms_entry* top, GC_ms_entry* limit, size_t slice)
      : object_(object), top_(top), limit_(limit), slice_(slice) {}

  Object& object_;
  GC_ms_entry* top_;
  GC_ms_entry* limit_;
  size_t slice_;
};

// The library offers no way to go on marking, so the few objects that await finalization are traced here.
class BoehmMarking::Resurrector {
 public:
  void trace(Object* object) {
    edge(compress(object));
    while (!unread_.empty()) {
      Object& next = *unread_.back();
      unread_.pop_back();
      visit_edges(next, *this);
    }
  }

  void edge(Compressed target) {
    if (target == Compressed::Null || GC_is_marked(expand(target)) != 0) return;
    GC_set_mark_bit(expand(target));
    unread_.push_back(expand(target));
  }
  void edges(std::span<Compressed> slots) {
    std::ranges::for_each(slots, [&](Compressed slot) { edge(slot); });
  }
  void weak_edge(Object& reference) { edge(current_->strong_referent(reference)); }

 private:
  std::vector<Object*> unread_;
};

int BoehmMarking::install() {
  GC_set_push_other_roots([] {
    if (current_ != nullptr) GC_push_all(current_->roots_.data(), current_->roots_.data() + current_->roots_.size());
  });
  GC_set_on_collection_event([](GC_EventType event) {
    if (event == GC_EVENT_MARK_END) process_references(*current_, current_->host_);
  });
  procedure_index = GC_new_proc(Pusher::mark);
  return static_cast<int>(GC_new_kind(GC_new_free_list(), GC_MAKE_PROC(procedure_index, 0), 0, 1));
}

void BoehmMarking::run() {
  visit_roots(*this);  // while the marks of the last collection can still be read
  current_ = this;
  // The library insists on knowing the thread that collects. It never reads this stack, as Kiln supplies the roots.
  const GC_stack_base stack{__builtin_frame_address(0)};
  GC_register_my_thread(&stack);
  wipe_stack();
  GC_enable();
  GC_gcollect();
  GC_disable();
  GC_unregister_my_thread();
  current_ = nullptr;
}

void BoehmMarking::visit(Object* object) {
  if (object != nullptr) roots_.push_back(object);
}

// The library would take any cell, even that of a dead object whose fields now point at anything.
void BoehmMarking::visit_ambiguous(std::span<const uintptr_t> words) {
  for (const uintptr_t word : words) {
    auto* cell = static_cast<Object*>(kObjectArea.contains(word) ? GC_base(pointer_to<void>(word)) : nullptr);
    if (cell != nullptr && (is_marked(cell) || kHandedOut.test(bit_of(cell)))) visit(cell);
  }
}

bool BoehmMarking::is_marked(const Object* object) const { return GC_is_marked(object) != 0; }

void BoehmMarking::mark_all_from(const std::vector<Object*>& objects) {
  Resurrector resurrector;
  for (Object* object : objects) resurrector.trace(object);
}

Compressed BoehmMarking::strong_referent(Object& reference) {
  if (holds_strongly(reference, policy_)) return referent_of(reference);
  const std::lock_guard guard(discovery_lock_);
  discovered.push_back(&reference);
  return Compressed::Null;
}

}  // namespace kiln::gc
