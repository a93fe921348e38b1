#include "base/symbol.h"

#include <algorithm>
#include <array>
#include <bit>
#include <mutex>
#include <span>

#include "base/address_space.h"
#include "base/arena.h"
#include "base/open_addressing.h"
#include "base/symbol_batch.h"

namespace kiln {
namespace {

// The memory of counted symbols, in lists by size. Until some are freed their addresses rise, as those of permanent
// symbols do, and that is the order in which reflection lists methods.
class Recycler {
 public:
  uintptr_t take(size_t bytes) {
    uint32_t& first = list_for(bytes);
    if (first == 0) return address_of(permanent_arena().allocate(rounded(bytes), alignof(uint32_t)));
    return std::exchange(first, *pointer_to<uint32_t>(first));
  }

  void give_back(uintptr_t memory, size_t bytes) {
    *pointer_to<uint32_t>(memory) = std::exchange(list_for(bytes), memory);
  }

 private:
  static constexpr size_t kStep = 8;
  static constexpr size_t kSteps = 32;  // beyond these, sizes double

  static bool is_small(size_t bytes) { return bytes <= kStep * kSteps; }
  static size_t rounded(size_t bytes) { return is_small(bytes) ? align_up(bytes, kStep) : std::bit_ceil(bytes); }
  uint32_t& list_for(size_t bytes) {
    return lists_[is_small(bytes) ? rounded(bytes) / kStep : kSteps + std::countr_zero(rounded(bytes))];
  }

  std::array<uint32_t, kSteps + 32> lists_{};
};

}  // namespace

// Open addressing with the hash beside each symbol: a probe touches the text only when it is all but sure to match.
class SymbolTable {
 public:
  static constexpr size_t kBatch = 32;

  Symbol intern(std::string_view text, bool is_for_good) {
    const uint32_t hash = hash_of(text);
    const std::lock_guard guard(lock_);
    make_room(1);
    return intern(text, hash, is_for_good);
  }

  // Asks the memory for all the buckets, and then for all the texts that they lead to, before it needs any.
  void intern_batch(std::span<const std::string_view> texts, std::span<Symbol> symbols, bool is_for_good) {
    std::array<uint32_t, kBatch> storage{};
    const std::span hashes(storage.data(), texts.size());
    std::ranges::transform(texts, hashes.begin(), hash_of);
    const std::lock_guard guard(lock_);
    make_room(texts.size());
    for (const uint32_t hash : hashes) __builtin_prefetch(&bucket_at(hash));
    for (const uint32_t hash : hashes) __builtin_prefetch(probe(hash, [](Symbol) { return true; }).symbol.entry());
    for (size_t index = 0; index < texts.size(); ++index) {
      symbols[index] = intern(texts[index], hashes[index], is_for_good);
    }
  }

  HeldSymbol find(std::string_view text) {
    const uint32_t hash = hash_of(text);
    const std::lock_guard guard(lock_);
    make_room(1);
    const Symbol symbol = bucket_for(text, hash).symbol;
    if (is_counted(symbol)) ++holders_of(symbol);
    return HeldSymbol(symbol);
  }

  // The arena takes over the count that interning has added.
  static void hand_over(Symbol symbol, Arena& arena) {
    if (has_count(symbol) && !arena.is_permanent) arena.make_owned(HeldSymbol(symbol));
  }

  void release(Symbol symbol) {
    if (!has_count(symbol)) return;
    const std::lock_guard guard(lock_);
    if (!is_counted(symbol) || --holders_of(symbol) != 0) return;
    erase_bucket(buckets_, bucket_for(symbol.view(), hash_of(symbol.view())));
    --count_;
    recycler_.give_back(address_of(&holders_of(symbol)), kCountSize + size_for(symbol.view()));
  }

  void make_all_permanent() {
    const std::lock_guard guard(lock_);
    for (const Bucket& bucket : buckets_) {
      if (is_counted(bucket.symbol)) holders_of(bucket.symbol) = kForGood;
    }
    recycler_ = {};
  }

 private:
  struct Bucket {
    bool is_empty() const { return !symbol; }

    uint32_t hash = 0;
    Symbol symbol;
  };
  static constexpr size_t kFirstSize = 32 * kKB;  // holds the names that booting the library brings
  static constexpr size_t kCountSize = sizeof(uint32_t);
  static constexpr uint32_t kForGood = UINT32_MAX;  // in place of a count

  static uint32_t hash_of(std::string_view text) { return static_cast<uint32_t>(std::hash<std::string_view>{}(text)); }
  static size_t size_for(std::string_view text) { return sizeof(Symbol::Entry) + text.size() + 1; }
  static bool has_count(Symbol symbol) { return symbol && symbol.entry()->has_count; }  // needs no lock
  static bool is_counted(Symbol symbol) { return has_count(symbol) && holders_of(symbol) != kForGood; }
  static uint32_t& holders_of(Symbol symbol) { return *pointer_to<uint32_t>(symbol.id() - kCountSize); }

  Bucket& bucket_at(size_t index) { return buckets_[index & (buckets_.size() - 1)]; }

  Bucket& probe(uint32_t hash, auto matches) {
    for (size_t index = hash;; ++index) {
      Bucket& bucket = bucket_at(index);
      if (bucket.is_empty() || (bucket.hash == hash && matches(bucket.symbol))) return bucket;
    }
  }

  Bucket& bucket_for(std::string_view text, uint32_t hash) {
    return probe(hash, [&](Symbol candidate) { return candidate == text; });
  }

  Symbol intern(std::string_view text, uint32_t hash, bool is_for_good) {
    Bucket& bucket = bucket_for(text, hash);
    if (bucket.is_empty()) {
      bucket = {hash, store(text, is_for_good)};
      ++count_;
    } else if (is_counted(bucket.symbol)) {
      holders_of(bucket.symbol) = is_for_good ? kForGood : holders_of(bucket.symbol) + 1;
    }
    return bucket.symbol;
  }

  void make_room(size_t more) {
    if (count_ + more <= buckets_.size() / 4 * 3) return;
    const size_t size = buckets_.empty() ? kFirstSize : 2 * buckets_.size();
    for (const Bucket& old : std::exchange(buckets_, permanent_arena().make_array<Bucket>(size))) {
      if (!old.is_empty()) probe(old.hash, [](Symbol) { return false; }) = old;
    }
  }

  Symbol store(std::string_view text, bool is_for_good) {
    const size_t size = size_for(text);
    const Symbol symbol(is_for_good ? address_of(permanent_arena().allocate(size, alignof(Symbol::Entry)))
                                    : recycler_.take(kCountSize + size) + kCountSize);
    *symbol.entry() = {.length = static_cast<uint32_t>(text.size()), .has_count = !is_for_good};
    *std::copy(text.begin(), text.end(), reinterpret_cast<char*>(symbol.entry() + 1)) = '\0';
    if (!is_for_good) holders_of(symbol) = 1;
    return symbol;
  }

  SpinLock lock_;
  std::span<Bucket> buckets_;
  size_t count_ = 0;
  Recycler recycler_;
};

namespace {
KILN_SAVED SymbolTable table;
}

Symbol Symbol::intern(std::string_view text) { return table.intern(text, true); }

Symbol Symbol::intern(std::string_view text, Arena& arena) {
  const Symbol symbol = table.intern(text, arena.is_permanent);
  SymbolTable::hand_over(symbol, arena);
  return symbol;
}

HeldSymbol Symbol::find(std::string_view text) { return table.find(text); }

HeldSymbol::HeldSymbol(std::string_view text) : Symbol(table.intern(text, false)) {}

HeldSymbol::~HeldSymbol() { table.release(*this); }

void intern_all(std::span<const std::string_view> texts, std::span<Symbol> symbols, Arena& arena) {
  for (size_t done = 0; done < texts.size(); done += SymbolTable::kBatch) {
    const size_t count = std::min(SymbolTable::kBatch, texts.size() - done);
    table.intern_batch(texts.subspan(done, count), symbols.subspan(done), arena.is_permanent);
  }
  for (const Symbol symbol : symbols) SymbolTable::hand_over(symbol, arena);
}

void make_all_symbols_permanent() { table.make_all_permanent(); }

}  // namespace kiln
