#include <cstring>
#include <random>
#include <unordered_map>

#include "tests/unit/gc/test_heap.h"

namespace kiln::gc {
namespace {

class CollectorTest : public TestHeap {
 protected:
  Object* make_reference(InstanceKind kind, Object* referent) {
    Object* reference = rooted(make(make_class(kind)));
    store_field(*reference, kLeft, referent);
    return reference;
  }

  void check_reference_kinds() {
    Object* softly = make(node_class);
    Object* soft = make_reference(InstanceKind::SoftReference, softly);
    Object* finalizable = watched(make(node_class));
    Object* child = watched(make(node_class));
    store_field(*finalizable, kLeft, child);
    Object* phantom = make_reference(InstanceKind::PhantomReference, child);
    Object* final = make_reference(InstanceKind::FinalReference, finalizable);
    Object* weak = make_reference(InstanceKind::WeakReference, finalizable);

    collect();
    collect();
    EXPECT_EQ(enqueued, (std::vector{weak, final}));
    EXPECT_EQ(weak->reference(kLeft), nullptr);
    EXPECT_EQ(final->reference(kLeft), finalizable);
    EXPECT_EQ(weak_table, (std::vector{finalizable, child}));

    store_field(*final, kLeft, nullptr);  // the finalizer has run
    collect();
    EXPECT_EQ(enqueued, (std::vector{weak, final, phantom}));
    EXPECT_TRUE(weak_table.empty());
    EXPECT_EQ(soft->reference(kLeft), softly);

    EXPECT_EQ(make(bytes_class, 1 << 30), nullptr);
    EXPECT_EQ(soft->reference(kLeft), nullptr);
  }

  // Rewires a random graph, with a copy of it in C++, and at intervals compares all that is reachable.
  void check_random_program(uint32_t seed, int steps) {
    random_.seed(seed);
    roots.assign(2000, nullptr);
    for (int step = 1; step <= steps; ++step) {
      Object* object = random_() % 2 == 0 ? make_random_object(step) : pick();
      if (Object* holder = pick(); holder != nullptr && !model_[holder].targets.empty()) {
        const size_t index = random_() % model_[holder].targets.size();
        model_[holder].targets[index] = object;
        store_reference(*holder, slots_of(*holder)[index], object);
      }
      if (random_() % 4 == 0) roots[random_() % roots.size()] = object;
      if (step % (steps / 4) == 0) compare_with_model();
    }
  }

 private:
  struct Expected {
    uint8_t filling = 0;
    std::vector<Object*> targets;
    int compared = 0;
  };

  std::span<Compressed> slots_of(Object& object) const {
    if (&object.klass() == &node_class) return {&object.field<Compressed>(kLeft), 3};
    return &object.klass() == &objects_class ? static_cast<Array&>(object).elements<Compressed>()
                                             : std::span<Compressed>();
  }

  std::span<uint8_t> data_of(Object& object) const {
    if (&object.klass() == &node_class) return {&object.field<uint8_t>(kNumber), 4};
    return &object.klass() == &bytes_class ? static_cast<Array&>(object).elements<uint8_t>() : std::span<uint8_t>();
  }

  static bool is_filled_with(std::span<const uint8_t> data, uint8_t value) {
    return data.empty() || (data[0] == value && std::memcmp(data.data(), data.data() + 1, data.size() - 1) == 0);
  }

  Object* make_random_object(int step) {
    const uint32_t choice = random_() % 16;
    const auto length = static_cast<int32_t>(random_() % (1 << random_() % (choice == 0 ? 13 : 16)));
    Object* object = make(choice == 0 ? objects_class : choice < 8 ? bytes_class : node_class, length);
    const std::span data = data_of(*object);
    EXPECT_TRUE(is_filled_with(data, 0));
    std::memset(data.data(), step, data.size());
    model_[object] = {static_cast<uint8_t>(step), std::vector<Object*>(slots_of(*object).size())};
    return object;
  }

  Object* pick() {
    Object* object = roots[random_() % roots.size()];
    while (object != nullptr && !slots_of(*object).empty() && random_() % 4 != 0) {
      Object* next = expand(slots_of(*object)[random_() % slots_of(*object).size()]);
      if (next == nullptr) break;
      object = next;
    }
    return object;
  }

  void compare_with_model() {
    ++comparisons_;
    for (std::vector<Object*> unread = roots; !unread.empty();) {
      Object* object = unread.back();
      unread.pop_back();
      if (object == nullptr || std::exchange(model_[object].compared, comparisons_) == comparisons_) continue;
      const Expected& expected = model_[object];
      ASSERT_TRUE(is_filled_with(data_of(*object), expected.filling));
      ASSERT_TRUE(std::ranges::equal(slots_of(*object), expected.targets, {}, expand));
      unread.insert(unread.end(), expected.targets.begin(), expected.targets.end());
    }
  }

  std::mt19937 random_;
  std::unordered_map<Object*, Expected> model_;
  int comparisons_ = 0;
};

TEST_F(CollectorTest, ReferencesAreProcessedFromStrongestToWeakest) {
  start(16 * kMB);
  check_reference_kinds();
}

TEST_F(CollectorTest, OnlyCellsThatHoldObjectsCountAsAmbiguousRoots) {
  start(16 * kMB);
  Object* survivor = rooted(make(node_class));
  Object* dead = make(node_class);
  store_field(*dead, kLeft, pointer_to<Object>(kObjectArea.begin + 8 * kMB));  // fatal to follow
  collect();
  Object* small = watched(make(bytes_class, 100));
  Object* large = watched(make(bytes_class, 100'000));
  Object* unmentioned = watched(make(bytes_class, 100));
  words = {address_of(dead),           address_of(survivor) + 4,      address_of(small) + 99,
           address_of(large) + 99'999, address_of(unmentioned) + 500, kObjectArea.end - 8};
  collect();
  EXPECT_EQ(weak_table, (std::vector{small, large}));
}

TEST_F(CollectorTest, YoungCollectionFollowsStoresIntoOldObjectsAndKeepsOldGarbage) {
  start(64 * kMB);
  Object* holder = rooted(make(node_class));
  auto* array = static_cast<Array*>(rooted(make(objects_class, 100'000)));
  Object* old_garbage = watched(rooted(make(node_class)));
  collect();
  roots.pop_back();
  store_field(*holder, kRight, watched(make(node_class)));
  for (const size_t index : {0, 12, 99'999}) store_element(*array, index, watched(make(node_class)));
  Object* young_garbage = watched(make(node_class));
  allocate_until("Young");
  EXPECT_EQ(weak_table.size(), 5);
  EXPECT_TRUE(is_alive(old_garbage));
  EXPECT_FALSE(is_alive(young_garbage));
}

TEST_F(CollectorTest, AuditCatchesAStoreThatMissedTheBarrier) {
  start(64 * kMB);
  Object* holder = rooted(make(node_class));
  collect();
  holder->field<Compressed>(kLeft) = compress(make(node_class));
  EXPECT_DEATH(allocate_until("Young"), "is reachable, but was not marked");
}

TEST_F(CollectorTest, InstanceKeepsMirrorAndStaticsOfUnloadableClass) {
  start(16 * kMB);
  Compressed static_field{};
  Class& klass = make_class(InstanceKind::Plain);
  klass.is_unloadable = true;
  klass.static_references = {&static_field, 1};
  klass.mirror = watched(make(make_class(InstanceKind::Mirror)));
  klass.mirror->field<Class*>(kMirrored) = &klass;
  rooted(make(klass));
  collect();
  store_reference(*klass.mirror, static_field, watched(make(node_class)));
  allocate_until("Young");
  EXPECT_EQ(weak_table.size(), 2);
  roots.clear();
  collect();
  EXPECT_TRUE(weak_table.empty());
}

TEST_F(CollectorTest, ConcurrentCycleKeepsAnObjectThatMovesBehindTheMarker) {
  start(64 * kMB);
  Object* holder = rooted(make(node_class));
  Object* hidden = watched(make(node_class));
  Object* weak = make_reference(InstanceKind::WeakReference, hidden);  // the marker does not follow this
  roots.push_back(hidden);
  Object* garbage = watched(rooted(make(node_class)));
  collect();
  roots.resize(2);
  flags.FullGCALot = true;  // starts a cycle at the next young collection
  allocate_until("Initial Mark");
  flags.FullGCALot = false;
  store_field(*holder, kLeft, weak->reference(kLeft));
  allocate_until("Remark");
  EXPECT_EQ(pauses["Full"], 1);
  EXPECT_EQ(weak->reference(kLeft), hidden);
  EXPECT_TRUE(is_alive(hidden));
  EXPECT_FALSE(is_alive(garbage));
}

TEST_F(CollectorTest, RemarkKeepsThePendingListBehindABlackReference) {
  start(64 * kMB);
  for (int count = 0; count < 20; ++count) allocate_until("Young");  // the first ones clear no reference
  Object* newer = make_reference(InstanceKind::WeakReference, nullptr);
  flags.FullGCALot = true;
  allocate_until("Initial Mark");
  flags.FullGCALot = false;
  Object* older = watched(make(make_class(InstanceKind::WeakReference)));
  enqueue(*older);
  store_field(*newer, kLeft, make(node_class));
  enqueuing_delay = std::chrono::milliseconds(50);  // lets the background marker read the reference first
  allocate_until("Remark");
  EXPECT_EQ(enqueued, (std::vector{older, newer}));
  EXPECT_TRUE(is_alive(older));
}

TEST_F(CollectorTest, FullHeapFailsRecoversAndGivesMemoryBack) {
  flags.VerifyAfterGC = false;
  start(64 * kMB);
  for (const int32_t length : {1000, 20'000, 3'000'000}) {
    while (rooted(make(bytes_class, length)) != nullptr) continue;
    EXPECT_GT(roots.size() * length, 56 * kMB);
    EXPECT_LE(collector->usage().committed, 65 * kMB);
    roots.clear();
  }
  collect();
  EXPECT_EQ(collector->usage().used, 0);
  EXPECT_LT(collector->usage().committed, 24 * kMB);
}

TEST_F(CollectorTest, SealedHeapHoldsNothingOfDeadObjects) {
  start(16 * kMB);
  for (int index = 0; index < 3000; ++index) {
    auto* array = static_cast<Array*>(make(bytes_class, index * 7));
    std::memset(array->elements<char>().data(), index % 3 == 0 ? 'L' : 'D', array->length);
    if (index % 3 == 0) rooted(array);
  }
  const AddressRange heap = collector->seal().front();
  for (Object* root : roots) {
    ASSERT_TRUE(heap.contains(address_of(root) + size_of(*root) - 1));
    std::memset(root, 0, size_of(*root));
  }
  EXPECT_EQ(std::string_view(pointer_to<char>(heap.begin), heap.size()).find_first_not_of('\0'), std::string::npos);
}

TEST_F(CollectorTest, OverlappingReferencesAreCopiedInEitherDirection) {
  Object holder{};
  for (size_t count = 0; count < 11; ++count) {
    for (size_t to = 0; to < 11; ++to) {
      std::array<Compressed, 24> slots{};
      for (uint32_t index = 0; index < slots.size(); ++index) slots[index] = Compressed{index};
      std::array expected = slots;
      std::memmove(&expected[to], &expected[5], count * sizeof(Compressed));
      copy_references(holder, std::span(slots).subspan(to, count), &slots[5]);
      EXPECT_EQ(slots, expected);
    }
  }
}

// The library cannot start twice, so it gets a process of its own.
TEST_F(CollectorTest, BoehmKeepsTheSamePromises) {
  const auto run = [&] {
    start(64 * kMB, make_boehm_collector);
    check_reference_kinds();
    check_random_program(7, 100'000);
    std::_Exit(HasFailure() || pauses["Full"] < 8 ? 1 : 0);
  };
  EXPECT_EXIT(run(), testing::ExitedWithCode(0), "");
}

// The bits of the seed choose the flags.
class RandomProgramTest : public CollectorTest, public testing::WithParamInterface<int> {};

TEST_P(RandomProgramTest, ReachableObjectsStayIntact) {
  const int seed = GetParam();
  flags.GenerationalGC = (seed & 1) == 0;
  flags.ConcurrentGC = (seed & 2) == 0;
  flags.ScavengeALot = flags.FullGCALot = (seed & 4) != 0;
  start(seed == 8 ? 30 * kGB : 24 * kMB);
  check_random_program(seed, flags.FullGCALot ? 20'000 : 150'000);
  EXPECT_EQ(pauses["Remark"] > 0, flags.ConcurrentGC);
  EXPECT_GT(pauses["Remark"] + pauses["Full"], 0);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomProgramTest, testing::Range(0, 9));

}  // namespace
}  // namespace kiln::gc
