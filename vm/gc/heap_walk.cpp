#include "gc/heap_walk.h"

#include <vector>

#include "gc/edges.h"
#include "gc/layout.h"
#include "gc/roots.h"

namespace kiln::gc {
namespace {

class Walker final : public RootVisitor {
 public:
  Walker(FunctionRef<Object*(uintptr_t)> object_at, FunctionRef<void(const Sighting&)> show)
      : object_at_(object_at), show_(show) {}

  void walk_from(const char* source, void (*visit_roots)(RootVisitor&)) {
    source_ = source;
    holder_ = nullptr;
    visit_roots(*this);
    while (!unread_.empty()) {
      holder_ = unread_.back();
      unread_.pop_back();
      visit_edges(*holder_, *this);
    }
  }

  void visit(Object* object) override {
    if (object == nullptr) return;
    const size_t index = (address_of(object) - kObjectArea.begin) / kObjectAlignment;
    if (index < seen_.size() && seen_[index]) return;
    show_({*object, holder_, source_});
    if (index >= seen_.size()) seen_.resize(2 * index + 1);
    seen_[index] = true;
    unread_.push_back(object);
  }

  void visit_ambiguous(std::span<const uintptr_t> words) override {
    for (const uintptr_t word : words) visit(object_at_(word));
  }

  void edge(Compressed target) { visit(expand(target)); }
  void edges(std::span<Compressed> slots) {
    for (const Compressed slot : slots) edge(slot);
  }
  void weak_edge(Object& reference) { edge(referent_of(reference)); }

 private:
  FunctionRef<Object*(uintptr_t)> object_at_;
  FunctionRef<void(const Sighting&)> show_;
  const char* source_ = nullptr;
  Object* holder_ = nullptr;
  std::vector<bool> seen_;
  std::vector<Object*> unread_;
};

}  // namespace

void walk_heap(FunctionRef<Object*(uintptr_t)> object_at, FunctionRef<void(const Sighting&)> visit) {
  Walker walker(object_at, visit);
  for_each_root_source(
      [&](const char* name, void (*visit_roots)(RootVisitor&)) { walker.walk_from(name, visit_roots); });
}

}  // namespace kiln::gc
