// Stands in for vm/base/arena.cpp. AddressSanitizer cannot see a read that strays from one part of a chunk into the
// next, so here every allocation is a block of its own.
#include <sys/mman.h>

#include <cstdlib>

#include "base/arena.h"
#include "base/check.h"

namespace kiln {

struct Arena::Chunk {
  Chunk* previous;
  void* block;
};

Arena::~Arena() {
  while (chunks_ != nullptr) {
    std::free(chunks_->block);
    delete std::exchange(chunks_, chunks_->previous);
  }
}

void* Arena::do_allocate(size_t bytes, size_t alignment) {
  if (kind_ == Kind::Metadata) return bump(bytes, alignment);
  chunks_ = new Chunk{chunks_, std::calloc(bytes, 1)};
  return chunks_->block;
}

// Symbols need addresses that fit in 32 bits.
void* Arena::bump(size_t bytes, size_t alignment) {
  constexpr size_t kSize = 768 << 20;
  if (limit_ == 0) {
    void* area = mmap(nullptr, kSize, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_32BIT, -1, 0);
    KILN_CHECK(area != MAP_FAILED);
    next_ = reinterpret_cast<uintptr_t>(area);
    limit_ = next_ + kSize;
  }
  const uintptr_t start = (next_ + alignment - 1) / alignment * alignment;
  next_ = start + bytes;
  KILN_CHECK(next_ <= limit_);
  return reinterpret_cast<void*>(start);
}

Arena& permanent_arena() {
  static Arena arena(Arena::Kind::Metadata);
  return arena;
}

}  // namespace kiln
