#include "gc/roots.h"

#include <array>
#include <atomic>

#include "base/check.h"
#include "base/events.h"
#include "gc/events.h"

namespace kiln::gc {
namespace {

// Plain data, so that registering works from a static initialiser too.
template <typename Function>
class Registry {
 public:
  struct Entry {
    const char* name;
    Function* function;
  };

  void add(Entry entry) {
    const size_t index = count_++;
    KILN_CHECK(index < entries_.size());
    entries_[index] = entry;
  }
  std::span<const Entry> entries() const { return {entries_.data(), count_}; }

 private:
  std::array<Entry, 32> entries_{};
  std::atomic<size_t> count_ = 0;
};

constinit Registry<void(RootVisitor&)> root_sources;
constinit Registry<void(IsLive)> weak_tables;
bool only_young_matter = false;

}  // namespace

void add_root_source(const char* name, void (*visit_roots)(RootVisitor&)) { root_sources.add({name, visit_roots}); }

void add_weak_table(const char* name, void (*drop_dead)(IsLive)) { weak_tables.add({name, drop_dead}); }

bool is_young_collection() { return only_young_matter; }

void set_young_collection(bool is_young) { only_young_matter = is_young; }

void for_each_root_source(FunctionRef<void(const char*, void (*)(RootVisitor&))> action) {
  for (const auto& source : root_sources.entries()) action(source.name, source.function);
}

void visit_roots(RootVisitor& visitor) {
  for (const auto& source : root_sources.entries()) {
    emit([&] { return RootSourceEntered{source.name}; });
    source.function(visitor);
  }
}

void prune_weak_tables(IsLive is_live) {
  for (const auto& table : weak_tables.entries()) table.function(is_live);
}

}  // namespace kiln::gc
