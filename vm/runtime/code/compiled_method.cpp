#include "runtime/code/compiled_method.h"

#include <algorithm>
#include <cstring>

#include "base/check.h"

namespace kiln {

namespace {

template <typename T>
std::pmr::vector<T> copy(const std::vector<T>& items, std::pmr::memory_resource* memory) {
  return {items.begin(), items.end(), memory};
}

void place_machine_code(const CompiledCode& code, CodeAddress start) {
  std::ranges::copy(code.bytes, pointer_to<uint8_t>(start));
  for (const uint32_t offset : code.outward_branches) {
    int32_t distance = 0;
    std::memcpy(&distance, &code.bytes[offset], sizeof distance);
    distance -= static_cast<int32_t>(start - kCodeArea.begin);
    std::memcpy(pointer_to<void>(start + offset), &distance, sizeof distance);
  }
}

}  // namespace

CompiledMethod::CompiledMethod(const CompileRequest& request, const CompiledCode& code, AddressRange range,
                               std::pmr::memory_resource* memory)
    : request(request),
      range(range),
      frame_bytes(code.frame_bytes),
      sites(copy(code.sites, memory)),
      null_checks(copy(code.null_checks, memory)),
      states(copy(code.states, memory)),
      locations(copy(code.locations, memory)),
      constants(copy(code.constants, memory)),
      assumptions(copy(code.assumptions, memory)),
      virtual_objects(memory),
      object_stores(memory),
      objects(copy(code.objects, memory)) {
  place_machine_code(code, range.begin);
  for (const VirtualObject& object : code.virtual_objects) {
    const LocationRange stores{static_cast<uint32_t>(object_stores.size()),
                               static_cast<uint32_t>(object.stores.size())};
    virtual_objects.push_back({object.klass, object.length, stores});
    object_stores.insert(object_stores.end(), object.stores.begin(), object.stores.end());
  }

  // The code must go when a class whose methods it holds is unloaded.
  const auto depend_on = [&](const Class& klass) {
    if (klass.is_unloadable && std::ranges::find(objects, klass.mirror) == objects.end())
      objects.push_back(klass.mirror);
  };
  depend_on(*request.method->holder);
  for (const FrameState& scope : states) depend_on(*scope.method->holder);
}

const Site& CompiledMethod::site_at(CodeAddress return_address) const {
  const auto site = std::ranges::lower_bound(sites, return_address - range.begin, {}, &Site::return_offset);
  KILN_CHECK(site != sites.end() && range.begin + site->return_offset == return_address);
  return *site;
}

CodeAddress CompiledMethod::null_check_slow_path(CodeAddress fault) const {
  const auto check = std::ranges::lower_bound(null_checks, fault - range.begin, {}, &ImplicitNullCheck::fault_offset);
  const bool found = check != null_checks.end() && range.begin + check->fault_offset == fault;
  return found ? range.begin + check->slow_path_offset : 0;
}

}  // namespace kiln
