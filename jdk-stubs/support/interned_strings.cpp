// The table behind string literals and String.intern(). It is weak: a string that nothing else reaches drops out.
// It is an open hash table that is never more than half full.
#include <algorithm>
#include <mutex>
#include <vector>

#include "base/arena.h"
#include "base/open_addressing.h"
#include "gc/roots.h"
#include "jdk-stubs/support/string_content.h"
#include "jdk-stubs/support/strings.h"

namespace kiln::jdk {
namespace {

struct Bucket {
  bool is_empty() const { return string == Compressed::Null; }

  Compressed string;
  uint32_t hash;
};

constexpr size_t kFirstCapacity = 4096;

KILN_SAVED std::span<Bucket> buckets;
KILN_SAVED size_t string_count = 0;
auto& recent_entries = *new std::vector<Bucket>;  // since the last collection; only these can be young
constinit std::mutex table_mutex;                 // no holder reaches a safepoint, so the collector need not take it

uint32_t hash_of(StringContent content) { return static_cast<uint32_t>(std::hash<std::string_view>{}(content.bytes)); }

// The first bucket for `hash` that is empty or matches.
Bucket& probe(uint32_t hash, const auto& matches) {
  for (size_t index = hash;; ++index) {
    Bucket& bucket = buckets[index & (buckets.size() - 1)];
    if (bucket.is_empty() || (bucket.hash == hash && matches(*expand(bucket.string)))) return bucket;
  }
}

void place(Bucket entry) {
  probe(entry.hash, [](Object& /*other*/) { return false; }) = entry;
}

void grow() {
  const std::span<Bucket> old = buckets;
  buckets = permanent_arena().make_array<Bucket>(std::max(kFirstCapacity, 2 * old.size()));
  for (const Bucket entry : old) {
    if (!entry.is_empty()) place(entry);
  }
}

// The interned string with this content. If there is none, `candidate` becomes it, or the result is null.
Object* find_or_add(StringContent content, Object* candidate) {
  const uint32_t hash = hash_of(content);
  const std::lock_guard lock(table_mutex);
  if (2 * string_count >= buckets.size()) grow();
  Bucket& bucket = probe(hash, [&](Object& other) { return content_of(other) == content; });
  if (bucket.is_empty() && candidate != nullptr) {
    bucket = {compress(candidate), hash};
    recent_entries.push_back(bucket);
    ++string_count;
  }
  return expand(bucket.string);
}

void remove(Bucket entry) {
  erase_bucket(buckets, probe(entry.hash, [&](Object& other) { return compress(&other) == entry.string; }));
  --string_count;
}

void drop_dead(gc::IsLive is_live) {
  std::vector<Bucket> dead;
  for (const Bucket entry : gc::is_young_collection() ? std::span(recent_entries) : buckets) {
    if (!entry.is_empty() && !is_live(expand(entry.string))) dead.push_back(entry);
  }
  std::ranges::for_each(dead, remove);
  recent_entries.clear();
}

}  // namespace

Result<Object*> intern(Thread& thread, std::string_view text) {
  std::string buffer;
  const StringContent content = decode(text, buffer);
  if (Object* known = find_or_add(content, nullptr)) return known;
  return find_or_add(content, KILN_TRY(new_string(thread, content)));
}

Object* intern(Object& string) { return find_or_add(content_of(string), &string); }

void register_interned_strings() { gc::add_weak_table("interned strings", drop_dead); }

}  // namespace kiln::jdk
