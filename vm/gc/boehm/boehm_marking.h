// One marking by the Boehm collector. The library does the work, on as many threads as there are cores, but cannot read
// 32-bit references: it calls a mark procedure for each object. Kiln supplies the roots before, and deals with
// java.lang.ref between the library's marking and its sweep.
#pragma once

#include <mutex>
#include <vector>

#include "gc/bitmap.h"
#include "gc/references.h"
#include "gc/roots.h"

namespace kiln::gc {

class BoehmMarking final : public RootVisitor, public Marking {
 public:
  // The cells that threads have been given since the last collection.
  static constexpr Bitmap kHandedOut{kFirstObjectBits};

  // Hooks into the library, once. Returns the object kind for objects that hold references.
  static int install();

  BoehmMarking(Host& host, Referents policy) : host_(host), policy_(policy) {}

  // Collects. The world is stopped.
  void run();

  void visit(Object* object) override;
  void visit_ambiguous(std::span<const uintptr_t> words) override;
  bool is_marked(const Object* object) const override;
  void mark_all_from(const std::vector<Object*>& objects) override;

 private:
  class Pusher;
  class Resurrector;

  // The referent, if it is to be followed. Otherwise the reference is noted.
  Compressed strong_referent(Object& reference);

  static inline BoehmMarking* current_ = nullptr;  // the library's callbacks carry no context

  Host& host_;
  Referents policy_;
  std::vector<Object*> roots_;
  std::mutex discovery_lock_;
};

}  // namespace kiln::gc
