#include "runtime/code/eviction.h"

#include <algorithm>

#include "base/text.h"
#include "runtime/code/code_cache.h"
#include "runtime/code/code_life.h"
#include "runtime/code/tiering.h"
#include "runtime/execution/frame.h"
#include "runtime/execution/preparation.h"
#include "runtime/threads/safepoint.h"

namespace kiln {

namespace {

constexpr size_t kAgesPerCacheful = 8;
// However large the cache, discarded code is swept this often, so that its memory is used again.
constexpr size_t kLongestAge = 4 * kMB;

KILN_SAVED uint32_t current_age = 0;
size_t asked_in_this_age = 0;

void find_frames() {
  code_cache().for_each_method([](CompiledMethod& code) { code.has_frames = false; });
  for_each_compiled_frame([](const Frame& frame) {
    frame.code().has_frames = true;
    note_use(frame.code());
  });
}

void free_discarded(const CodeGuard& guard) {
  for (CompiledMethod* code : code_cache().methods()) {
    if (code->state != CompiledMethod::State::InUse && !code->has_frames) free_method(guard, *code);
  }
}

void evict_for(const CodeGuard& guard, const CompiledCode& newcomer) {
  ++code_cache().usage.times_full;
  std::vector<CompiledMethod*> candidates = code_cache().methods();
  std::ranges::stable_sort(candidates, {}, &CompiledMethod::last_used);
  for (CompiledMethod* code : candidates) {
    const uint32_t idle_ages = current_age - code->last_used;
    if (idle_ages < 2 || code_cache().has_room_for(newcomer)) return;
    discard(guard, *code, CodeDiscarded::Cause::Evicted, concat("evicted: last used ", idle_ages, " ages ago"));
    free_method(guard, *code);
    ++code_cache().usage.evictions;
  }
}

void begin_age() {
  ++current_age;
  asked_in_this_age = 0;
  if (code_cache().usage.used < code_cache().usage.bounds.size() / 2) return;  // no eviction is near
  code_cache().for_each_method([](CompiledMethod& code) {
    if (code.method().history->code == &code) initialize_entries(code.method());
  });
}

}  // namespace

void note_use(CompiledMethod& code) { code.last_used = current_age; }

void make_room_for(const Method& method, const CompiledCode& code) {
  std::optional<uint32_t>& refused_in_age = method.history->tiering->refused_in_age;
  bool age_is_over = false;
  {
    const CodeGuard guard(code_mutex());
    asked_in_this_age += code.bytes.size();
    age_is_over = asked_in_this_age >= std::min(code_cache().usage.bounds.size() / kAgesPerCacheful, kLongestAge);
    if (!age_is_over && code_cache().has_room_for(code)) return;
  }
  with_world_stopped([&] {
    const CodeGuard guard(code_mutex());
    find_frames();
    free_discarded(guard);
    if (!code_cache().has_room_for(code)) evict_for(guard, code);
    const bool is_refused = !code_cache().has_room_for(code);
    if (age_is_over || (is_refused && refused_in_age == current_age)) begin_age();
    if (is_refused) refused_in_age = current_age;
  });
}

}  // namespace kiln
