#include "gc/mark_sweep/audit.h"

#include <vector>

#include "base/check.h"
#include "base/text.h"
#include "gc/edges.h"
#include "gc/remembered_set.h"
#include "gc/roots.h"

namespace kiln::gc {
namespace {

class Auditor final : public RootVisitor {
 public:
  explicit Auditor(const Space& space) : space_(space) {}

  void audit(const char* source, void (*visit_roots)(RootVisitor&)) {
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
    if (!kObjectArea.contains(address_of(object))) fail(object, "lies outside the heap");
    const size_t index = bit_of(object) - bit_of(kObjectArea.begin);
    if (index < seen_.size() && seen_[index]) return;
    if (space_.object_at(address_of(object)) != object) fail(object, "is reachable, but was not marked");
    if (object->colour == kYoung) fail(object, "is old, but the write barrier takes it for young");
    if (index >= seen_.size()) seen_.resize(2 * index + 1);
    seen_[index] = true;
    unread_.push_back(object);
  }

  void visit_ambiguous(std::span<const uintptr_t> words) override {
    for (const uintptr_t word : words) visit(space_.object_at(word));
  }

  void edge(Compressed target) { visit(expand(target)); }
  void edges(std::span<Compressed> slots) {
    for (const Compressed slot : slots) edge(slot);
  }
  void weak_edge(Object& reference) { edge(referent_of(reference)); }  // it has been either kept or cleared

 private:
  [[noreturn]] void fail(const Object* object, const char* fault) const {
    const std::string holder =
        holder_ == nullptr ? "a root" : format("the %s at %#zx", holder_->klass().name.c_str(), address_of(holder_));
    fatal(format("heap verification failed: %#zx %s. It is held by %s, reached from %s", address_of(object), fault,
                 holder.c_str(), source_));
  }

  const Space& space_;
  const char* source_ = nullptr;
  Object* holder_ = nullptr;
  std::vector<bool> seen_;
  std::vector<Object*> unread_;
};

}  // namespace

void audit_heap(const Space& space) {
  Auditor auditor(space);
  for_each_root_source([&](const char* name, void (*visit_roots)(RootVisitor&)) { auditor.audit(name, visit_roots); });
}

}  // namespace kiln::gc
