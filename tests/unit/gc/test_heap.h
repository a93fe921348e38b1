// A heap with no VM around it: a few classes made by hand, one mutator, and roots in vectors.
#pragma once

#include <gtest/gtest.h>
#include <sys/mman.h>

#include <map>
#include <thread>
#include <vector>

#include "base/arena.h"
#include "base/events.h"
#include "base/flags.h"
#include "gc/barrier.h"
#include "gc/collector.h"
#include "gc/events.h"
#include "gc/layout.h"
#include "gc/roots.h"
#include "model/library_layout.h"

namespace kiln::gc {

// An instance is | header | left | right | extra | number |. In a Reference, these are referent, next and discovered.
// A mirror has its Class* after that.
inline constexpr uint32_t kLeft = 8, kRight = 12, kExtra = 16, kNumber = 20, kMirrored = 24;

class TestHeap : public testing::Test, public Host {
 protected:
  static void SetUpTestSuite() {
    static bool is_registered = false;
    if (std::exchange(is_registered, true)) return;
    library_layout = {.mirror_class = kMirrored, .reference_referent = kLeft, .reference_next = kRight};
    listen<PauseEnded>([](const PauseEnded& pause) { ++current->pauses[pause.kind]; });
    add_root_source("the test", [](RootVisitor& visitor) {
      for (Object* root : current->roots) visitor.visit(root);
      if (!current->enqueued.empty()) visitor.visit(current->enqueued.back());
      visitor.visit_ambiguous(current->words);
    });
    add_weak_table("the test", [](IsLive is_live) {
      std::erase_if(current->weak_table, [&](Object* object) { return !is_live(object); });
    });
  }

  TestHeap() {
    current = this;
    flags = {};
    flags.VerifyAfterGC = true;
    GTEST_FLAG_SET(death_test_style, "threadsafe");  // collectors start threads, which a mere fork() would lose
  }

  void start(size_t limit, decltype(make_boehm_collector)* make = make_mark_sweep_collector) {
    limit_ = limit;
    collector = make(*this, limit);
  }

  void TearDown() override {
    collector.reset();
    munmap(pointer_to<void>(kObjectArea.begin), table_range_for(limit_).end - kObjectArea.begin);
  }

  void stop_world(FunctionRef<void()> operation) override { operation(); }
  void for_each_mutator(FunctionRef<void(Mutator&)> visit) override { visit(mutator); }
  // As in the VM, only the newest is a root, and it leads to the others.
  void enqueue(Object& reference) override {
    std::this_thread::sleep_for(enqueuing_delay);
    store_field(reference, kExtra, enqueued.empty() ? nullptr : enqueued.back());
    enqueued.push_back(&reference);
  }

  // A class's address must fit 32 bits, so it cannot be on the stack.
  static Class& make_class(InstanceKind kind, uint8_t element_shift = 0) {
    static constexpr std::array kOffsets{kLeft, kRight, kExtra};
    Class& klass = *permanent_arena().make<Class>();
    klass.instance_kind = kind;
    klass.element_shift = element_shift;
    if (kind >= InstanceKind::ReferenceArray) return klass;
    klass.instance_size = kind == InstanceKind::Mirror ? 32 : 24;
    klass.reference_offsets = std::span(kOffsets).subspan(kind <= InstanceKind::Mirror ? 0 : 1);
    return klass;
  }

  // Null if the heap is full.
  Object* make(const Class& klass, int32_t length = 0) {
    const bool is_array = klass.instance_size == 0;
    const size_t bytes = is_array ? Array::size_for(length, size_t{1} << klass.element_shift) : klass.instance_size;
    auto* object = static_cast<Object*>(collector->allocate(mutator, bytes, contents_of(klass)));
    if (object == nullptr) return nullptr;
    object->class_address = address_of(&klass);
    if (is_array) static_cast<Array*>(object)->length = length;
    return object;
  }

  Object* rooted(Object* object) { return roots.emplace_back(object); }
  Object* watched(Object* object) { return weak_table.emplace_back(object); }
  bool is_alive(Object* watched_object) const { return std::ranges::count(weak_table, watched_object) != 0; }
  void collect() { collector->collect_all("the test"); }
  void allocate_until(std::string_view pause_kind) {
    for (const int before = pauses[pause_kind]; pauses[pause_kind] == before;) make(bytes_class, 2000);
  }

  static inline TestHeap* current = nullptr;
  Class& node_class = make_class(InstanceKind::Plain);
  Class& objects_class = make_class(InstanceKind::ReferenceArray, 2);
  Class& bytes_class = make_class(InstanceKind::PrimitiveArray);

  std::unique_ptr<Collector> collector;
  Mutator mutator;
  std::vector<Object*> roots, enqueued, weak_table;
  std::vector<uintptr_t> words;
  std::map<std::string_view, int> pauses;
  std::chrono::milliseconds enqueuing_delay{0};

 private:
  size_t limit_ = 0;
};

}  // namespace kiln::gc
