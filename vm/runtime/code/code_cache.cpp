#include "runtime/code/code_cache.h"

#include <algorithm>

#include "base/arena.h"
#include "base/flags.h"

namespace kiln {

namespace {

constexpr size_t kSmallestCache = 64 * kKB;
// Tables up to this size are recycled; the pool keeps few spare ones.
constexpr std::pmr::pool_options kTablePool{.max_blocks_per_chunk = 32, .largest_required_pool_block = 4 * kMB};

KILN_SAVED CodeCache* the_cache = nullptr;

}  // namespace

CodeCache::CodeCache(size_t capacity)
    : usage{.bounds = {kCodeArea.begin, kCodeArea.begin + capacity}},
      memory_(kTablePool, &permanent_arena()),
      owners_(permanent_arena().make_array<uint32_t>(capacity / kGranule)) {
  free_[usage.bounds.begin] = capacity;
}

// One byte more, so that the return address of a call at the very end still leads to its method.
size_t CodeCache::space_for(const CompiledCode& code) { return align_up(code.bytes.size() + 1, kGranule); }

bool CodeCache::has_room_for(const CompiledCode& code) const {
  return std::ranges::any_of(free_, [&](const auto& gap) { return gap.second >= space_for(code); });
}

CompiledMethod* CodeCache::add(const CompileRequest& request, const CompiledCode& code) {
  const size_t size = space_for(code);
  const auto gap = std::ranges::find_if(free_, [&](const auto& candidate) { return candidate.second >= size; });
  if (gap == free_.end()) return nullptr;
  const AddressRange range{gap->first, gap->first + size};
  if (gap->second > size) free_[range.end] = gap->second - size;
  free_.erase(gap);

  auto* method = std::pmr::polymorphic_allocator<>(&memory_).new_object<CompiledMethod>(request, code, range, &memory_);
  set_owner(range, method);
  methods_[range.begin] = method;
  usage.used += size;
  usage.most_used = std::max(usage.most_used, usage.used);
  usage.methods = methods_.size();
  return method;
}

void CodeCache::remove(CompiledMethod& method) {
  AddressRange range = method.range;
  set_owner(range, nullptr);
  methods_.erase(range.begin);
  usage.used -= range.size();
  usage.methods = methods_.size();
  std::pmr::polymorphic_allocator<>(&memory_).delete_object(&method);

  if (const auto after = free_.find(range.end); after != free_.end()) {
    range.end += after->second;
    free_.erase(after);
  }
  if (auto before = free_.lower_bound(range.begin); before != free_.begin()) {
    --before;
    if (before->first + before->second == range.begin) range.begin = before->first;
  }
  free_[range.begin] = range.size();
}

std::vector<CompiledMethod*> CodeCache::methods() const {
  std::vector<CompiledMethod*> all;
  for_each_method([&](CompiledMethod& method) { all.push_back(&method); });
  return all;
}

void CodeCache::set_owner(AddressRange range, const CompiledMethod* owner) {
  std::ranges::fill(owners_.subspan((range.begin - kCodeArea.begin) / kGranule, range.size() / kGranule),
                    static_cast<uint32_t>(address_of(owner)));
}

void create_code_cache() {
  const size_t capacity = std::clamp<size_t>(flags.ReservedCodeCacheSize, kSmallestCache, kCodeArea.size());
  if (the_cache == nullptr) the_cache = permanent_arena().make<CodeCache>(align_up(capacity, kPageSize));
  reserve(the_cache->usage.bounds, Access::Code, "the code cache");
}

CodeCache& code_cache() { return *the_cache; }

CodeCacheUsage code_cache_usage() { return the_cache->usage; }

}  // namespace kiln
