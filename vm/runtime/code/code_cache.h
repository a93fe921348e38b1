// The memory that compiled methods live in, bounded by -XX:ReservedCodeCacheSize. It places and frees them, and finds
// the one at an address. When to do so is decided in code_life.h, whose lock guards all that changes here.
#pragma once

#include <map>
#include <memory_resource>

#include "runtime/code/compiled_method.h"
#include "runtime/code/events.h"

namespace kiln {

class CodeCache {
 public:
  explicit CodeCache(size_t capacity);

  // Null if no free space is large enough.
  CompiledMethod* add(const CompileRequest& request, const CompiledCode& code);
  void remove(CompiledMethod& method);
  bool has_room_for(const CompiledCode& code) const;

  // Needs no lock. Null if no method is there.
  CompiledMethod* method_at(CodeAddress address) const {
    return pointer_to<CompiledMethod>(owners_[(address - kCodeArea.begin) / kGranule]);
  }

  std::vector<CompiledMethod*> methods() const;  // by address
  void for_each_method(const auto& visit) const {
    for (const auto& [address, method] : methods_) visit(*method);
  }
  std::pmr::memory_resource* memory() { return &memory_; }

  CodeCacheUsage usage;

 private:
  static constexpr size_t kGranule = 64;

  static size_t space_for(const CompiledCode& code);
  void set_owner(AddressRange range, const CompiledMethod* owner);

  std::pmr::unsynchronized_pool_resource memory_;  // for the tables, which do not count towards the bound
  std::span<uint32_t> owners_;                     // of each granule
  std::pmr::map<CodeAddress, size_t> free_{&memory_};
  std::pmr::map<CodeAddress, CompiledMethod*> methods_{&memory_};
};

void create_code_cache();
CodeCache& code_cache();

}  // namespace kiln
