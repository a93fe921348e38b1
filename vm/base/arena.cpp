#include "base/arena.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <mutex>

#include "base/address_space.h"
#include "base/check.h"
#include "base/image_memory.h"

namespace kiln {

struct Arena::Chunk {
  Chunk* previous;
  size_t size;
};

namespace {

// Chunks double in size, so a loader with one class wastes little and a large one asks seldom.
constexpr size_t kFirstChunk = 4 * kKB;
constexpr size_t kLargestRegularChunk = 128 * kKB;

// Carves the metadata area into chunks whose sizes are powers of two, and keeps freed ones by size.
class MetadataChunks {
 public:
  void* take(size_t size) {
    const std::lock_guard guard(lock_);
    in_use_ += size;
    if (void*& freed = free_[std::countr_zero(size)]; freed != nullptr) {
      return std::exchange(freed, std::exchange(*static_cast<void**>(freed), nullptr));
    }
    if (top_ == kMetadataArea.begin) reserve(kMetadataArea, Access::Data, "class metadata");
    if (size > kMetadataArea.end - top_) fatal("the 512 MB of class metadata are used up");
    return pointer_to<void>(std::exchange(top_, top_ + size));
  }

  void give_back(void* chunk, size_t size) {
    release({address_of(chunk), address_of(chunk) + size});
    const std::lock_guard guard(lock_);
    in_use_ -= size;
    *static_cast<void**>(chunk) = std::exchange(free_[std::countr_zero(size)], chunk);
  }

  AddressRange used() const { return {kMetadataArea.begin, top_}; }
  size_t in_use() const { return in_use_; }

 private:
  SpinLock lock_;
  uintptr_t top_ = kMetadataArea.begin;
  size_t in_use_ = 0;
  std::array<void*, 64> free_{};
};

// A union never destroys its member: other threads may still use the arena while the process exits.
union PermanentArena {
  constexpr PermanentArena() : arena(Arena::Kind::Metadata) {}
  ~PermanentArena() {}  // NOLINT(modernize-use-equals-default): the default would be deleted
  Arena arena;
};

KILN_SAVED MetadataChunks metadata_chunks;
KILN_SAVED PermanentArena permanent;

}  // namespace

Arena::~Arena() {
  while (Cleanup* cleanup = cleanups_) {
    cleanups_ = cleanup->previous;
    cleanup->run(cleanup);
  }
  while (chunks_ != nullptr) {
    Chunk* chunk = std::exchange(chunks_, chunks_->previous);
    if (kind_ == Kind::Metadata) {
      metadata_chunks.give_back(chunk, chunk->size);
    } else {
      std::free(chunk);
    }
  }
}

void Arena::add_cleanup(Cleanup& cleanup) {
  const std::lock_guard guard(lock_);
  cleanup.previous = std::exchange(cleanups_, &cleanup);
}

void* Arena::do_allocate(size_t bytes, size_t alignment) {
  if (kind_ == Kind::Scratch) return std::memset(bump(bytes, alignment), 0, bytes);
  const std::lock_guard guard(lock_);
  return bump(bytes, alignment);
}

void* Arena::bump(size_t bytes, size_t alignment) {
  if (align_up(next_, alignment) + bytes >= limit_) {
    const size_t regular = std::clamp(reserved_, kFirstChunk, kLargestRegularChunk);
    const size_t size = std::bit_ceil(std::max(regular, sizeof(Chunk) + alignment + bytes));
    void* memory = kind_ == Kind::Metadata ? metadata_chunks.take(size) : std::malloc(size);
    if (memory == nullptr) fatal("out of native memory");
    chunks_ = new (memory) Chunk{chunks_, size};
    next_ = address_of(chunks_ + 1);
    limit_ = address_of(chunks_) + size;
    reserved_ += size;
  }
  const uintptr_t start = align_up(next_, alignment);
  next_ = start + bytes;
  return pointer_to<void>(start);
}

Arena& permanent_arena() { return permanent.arena; }

AddressRange used_metadata() { return metadata_chunks.used(); }

size_t metadata_in_use() { return metadata_chunks.in_use(); }

}  // namespace kiln
