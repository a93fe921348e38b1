#include "runtime/loading/type_tables.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "model/class_memory.h"
#include "runtime/loading/class_details.h"

namespace kiln {

namespace {

// Interfaces are numbered as they load. Those of one class mostly load together, and so fall into different buckets.
KILN_SAVED std::atomic<uint32_t> interface_count = 0;

// An interface table while it is built. It grows at its end, since a search does not wrap around.
class InterfaceSet {
 public:
  explicit InterfaceSet(std::span<Class* const> interfaces)
      : mask_(std::bit_ceil(interfaces.size() * 3 / 2) - 1), buckets_(mask_ + 1 + interfaces.size()) {
    for (Class* interface : interfaces) add(interface);
  }

  std::span<Class* const> in_order() const { return in_order_; }

  void install_in(Class& klass) const {
    klass.interface_mask = mask_ * sizeof(InterfaceEntry);
    klass.interface_table = arena_for(ClassPart::Type, klass).copy(std::span(buckets_).first(length_)).data();
    klass.details->all_interfaces = arena_for(ClassPart::Names, klass).copy(in_order_);
  }

 private:
  void add(Class* interface) {
    size_t bucket = interface->interface_hash / sizeof(InterfaceEntry) & mask_;
    for (; buckets_[bucket].interface != nullptr; ++bucket) {
      if (buckets_[bucket].interface == interface) return;
    }
    buckets_[bucket].interface = interface;
    length_ = std::max(length_, bucket + 2);
    in_order_.push_back(interface);
  }

  size_t mask_;
  std::vector<InterfaceEntry> buckets_;
  size_t length_ = mask_ + 1;  // through the empty bucket that ends the last search
  std::vector<Class*> in_order_;
};

// With repeats.
std::vector<Class*> inherited_interfaces(const Class& klass) {
  std::vector<Class*> all;
  const auto inherit_from = [&](const Class* supertype) {
    std::ranges::copy(supertype->details->all_interfaces, std::back_inserter(all));
  };
  if (klass.super != nullptr) inherit_from(klass.super);
  std::ranges::for_each(klass.interfaces, inherit_from);
  return all;
}

}  // namespace

Class& allocate_class(Arena& arena, bool is_unloadable, size_t vtable_capacity) {
  const size_t size = sizeof(Class) + vtable_capacity * sizeof(Method*);
  auto* klass = new (arena_for(ClassPart::Type, arena, is_unloadable).allocate(size, alignof(Class))) Class;
  klass->is_unloadable = is_unloadable;
  klass->arena = &arena;
  klass->details = arena_for(ClassPart::Names, *klass).make<ClassDetails>();
  return *klass;
}

void build_display(Class& klass) {
  if (klass.super != nullptr) {
    klass.display = klass.super->display;
    klass.depth = klass.super->depth + 1;
  }
  if (klass.is_interface()) {
    klass.subtype_test = SubtypeTest::Interface;
  } else if (klass.depth < Class::kDisplaySize) {
    klass.display[klass.depth] = &klass;
  } else {
    klass.subtype_test = SubtypeTest::Search;
  }
}

void build_interface_table(Class& klass) {
  std::vector<Class*> interfaces = inherited_interfaces(klass);
  if (klass.is_interface()) {
    klass.interface_hash = interface_count++ * sizeof(InterfaceEntry);
    interfaces.push_back(&klass);
  }
  // The first round only drops the repeats, so that the table's size follows the number of distinct interfaces.
  const InterfaceSet distinct(interfaces);
  InterfaceSet(distinct.in_order()).install_in(klass);
}

}  // namespace kiln
