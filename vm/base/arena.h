// An arena hands out zeroed memory by bumping a pointer and frees it all at once. Only make_owned() runs destructors.
// It is a memory resource, so std::pmr containers can live in it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <new>
#include <span>
#include <utility>

#include "base/spin_lock.h"

namespace kiln {

class Arena final : public std::pmr::memory_resource {
 public:
  enum class Kind {
    Scratch,   // from malloc, for one thread: a compilation, a verification
    Metadata,  // from the metadata area, for any thread: what one class loader defines
  };

  constexpr explicit Arena(Kind kind = Kind::Scratch) : kind_(kind) {}
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena() override;

  template <typename T, typename... Arguments>
  T* make(Arguments&&... arguments) {
    return new (do_allocate(sizeof(T), alignof(T))) T(std::forward<Arguments>(arguments)...);
  }

  // The object is destroyed with the arena.
  template <typename T>
  T& make_owned(T value) {
    struct Owned : Cleanup {
      T value;
    };
    const auto destroy = [](Cleanup* self) { std::destroy_at(static_cast<Owned*>(self)); };
    Owned* owned = make<Owned>(Owned{{destroy}, std::move(value)});
    add_cleanup(*owned);
    return owned->value;
  }

  template <typename T>
  std::span<T> make_array(size_t count) {
    T* first = static_cast<T*>(do_allocate(count * sizeof(T), alignof(T)));  // NOLINT(bugprone-sizeof-expression)
    std::uninitialized_default_construct_n(first, count);
    return {first, count};
  }

  template <typename Range>
  auto copy(const Range& items) {
    using T = std::remove_cvref_t<decltype(*std::begin(items))>;
    T* first =
        static_cast<T*>(do_allocate(std::size(items) * sizeof(T), alignof(T)));  // NOLINT(bugprone-sizeof-expression)
    std::uninitialized_copy(std::begin(items), std::end(items), first);
    return std::span<T>(first, std::size(items));
  }

  bool is_permanent = false;  // a promise that it is never destroyed

 private:
  struct Chunk;
  struct Cleanup {
    void (*run)(Cleanup*);
    Cleanup* previous = nullptr;
  };

  void add_cleanup(Cleanup& cleanup);
  void* do_allocate(size_t bytes, size_t alignment) override;
  void do_deallocate(void* /*memory*/, size_t /*bytes*/, size_t /*alignment*/) override {}
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
  void* bump(size_t bytes, size_t alignment);

  Kind kind_;
  SpinLock lock_;
  Chunk* chunks_ = nullptr;
  Cleanup* cleanups_ = nullptr;
  uintptr_t next_ = 0;
  uintptr_t limit_ = 0;
  size_t reserved_ = 0;
};

// Metadata that is never freed: the memory of symbols, and the tables of the VM itself.
Arena& permanent_arena();

// Bytes of the metadata area that arenas hold now.
size_t metadata_in_use();

}  // namespace kiln
