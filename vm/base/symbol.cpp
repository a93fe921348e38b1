#include "base/symbol.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <mutex>
#include <span>

#include "base/address_space.h"
#include "base/arena.h"
#include "base/symbol_batch.h"

namespace kiln {

// Open addressing with the hash beside each symbol: a probe touches the text only when it is all but sure to match.
class SymbolTable {
 public:
  static constexpr size_t kBatch = 32;

  Symbol look_up(std::string_view text, bool add) {
    const uint32_t hash = hash_of(text);
    const std::lock_guard guard(lock_);
    make_room(1);
    return look_up(text, hash, add);
  }

  // Asks the memory for all the buckets, and then for all the texts that they lead to, before it needs any.
  void intern_batch(std::span<const std::string_view> texts, std::span<Symbol> symbols) {
    std::array<uint32_t, kBatch> storage{};
    const std::span hashes(storage.data(), texts.size());
    std::ranges::transform(texts, hashes.begin(), hash_of);
    const std::lock_guard guard(lock_);
    make_room(texts.size());
    for (const uint32_t hash : hashes) __builtin_prefetch(&bucket_at(hash));
    for (const uint32_t hash : hashes) __builtin_prefetch(probe(hash, [](Symbol) { return true; }).symbol.entry());
    for (size_t index = 0; index < texts.size(); ++index) symbols[index] = look_up(texts[index], hashes[index], true);
  }

 private:
  struct Bucket {
    uint32_t hash = 0;
    Symbol symbol;
  };
  static constexpr size_t kFirstSize = 32 * kKB;  // holds the names that booting the library brings

  static uint32_t hash_of(std::string_view text) { return static_cast<uint32_t>(std::hash<std::string_view>{}(text)); }
  Bucket& bucket_at(size_t index) { return buckets_[index & (buckets_.size() - 1)]; }

  Bucket& probe(uint32_t hash, auto matches) {
    for (size_t index = hash;; ++index) {
      Bucket& bucket = bucket_at(index);
      if (!bucket.symbol || (bucket.hash == hash && matches(bucket.symbol))) return bucket;
    }
  }

  Symbol look_up(std::string_view text, uint32_t hash, bool add) {
    Bucket& bucket = probe(hash, [&](Symbol candidate) { return candidate == text; });
    if (!bucket.symbol && add) {
      bucket = {hash, store(text)};
      ++count_;
    }
    return bucket.symbol;
  }

  void make_room(size_t more) {
    if (count_ + more <= buckets_.size() / 4 * 3) return;
    const size_t size = buckets_.empty() ? kFirstSize : 2 * buckets_.size();
    for (const Bucket& old : std::exchange(buckets_, permanent_arena().make_array<Bucket>(size))) {
      if (old.symbol) probe(old.hash, [](Symbol) { return false; }) = old;
    }
  }

  static Symbol store(std::string_view text) {
    void* memory = permanent_arena().allocate(sizeof(Symbol::Entry) + text.size() + 1, alignof(Symbol::Entry));
    auto* entry = new (memory) Symbol::Entry{static_cast<uint32_t>(text.size())};
    text.copy(reinterpret_cast<char*>(entry + 1), text.size());
    return Symbol(static_cast<uint32_t>(address_of(entry)));
  }

  SpinLock lock_;
  std::span<Bucket> buckets_;
  size_t count_ = 0;
};

namespace {
KILN_SAVED SymbolTable table;
}

Symbol Symbol::intern(std::string_view text) { return table.look_up(text, true); }

Symbol Symbol::find(std::string_view text) { return table.look_up(text, false); }

void intern_all(std::span<const std::string_view> texts, std::span<Symbol> symbols) {
  for (size_t done = 0; done < texts.size(); done += SymbolTable::kBatch) {
    table.intern_batch(texts.subspan(done, std::min(SymbolTable::kBatch, texts.size() - done)), symbols.subspan(done));
  }
}

}  // namespace kiln
