#include "base/symbol.h"

#include <cstring>
#include <mutex>
#include <span>

#include "base/address_space.h"
#include "base/arena.h"

namespace kiln {

// Open addressing with the hash beside each symbol: a probe touches the text only when it is all but sure to match.
class SymbolTable {
 public:
  Symbol look_up(std::string_view text, bool add) {
    const auto hash = static_cast<uint32_t>(std::hash<std::string_view>{}(text));
    const std::lock_guard guard(lock_);
    if (count_ >= buckets_.size() / 4 * 3) grow();
    Bucket& bucket = probe(hash, [&](Symbol candidate) { return candidate == text; });
    if (!bucket.symbol && add) {
      bucket = {hash, store(text)};
      ++count_;
    }
    return bucket.symbol;
  }

 private:
  struct Bucket {
    uint32_t hash = 0;
    Symbol symbol;
  };
  static constexpr size_t kFirstSize = 32 * kKB;  // holds the names that booting the library brings

  Bucket& probe(uint32_t hash, auto matches) {
    for (size_t index = hash;; ++index) {
      Bucket& bucket = buckets_[index & (buckets_.size() - 1)];
      if (!bucket.symbol || (bucket.hash == hash && matches(bucket.symbol))) return bucket;
    }
  }

  void grow() {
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
KILN_SAVED SymbolTable symbols;
}

Symbol Symbol::intern(std::string_view text) { return symbols.look_up(text, true); }

Symbol Symbol::find(std::string_view text) { return symbols.look_up(text, false); }

}  // namespace kiln
