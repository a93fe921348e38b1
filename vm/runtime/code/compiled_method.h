// Compiled code once it is installed: its place in the code cache, and its tables, copied into metadata.
#pragma once

#include <memory_resource>
#include <span>
#include <vector>

#include "runtime/code/compiler.h"

namespace kiln {

class CompiledMethod {
 public:
  // States only advance. The last two end in being freed, once no frame is left.
  enum class State : uint8_t {
    InUse,
    NotEntrant,  // no call enters, but its frames run on
    Invalid,     // its frames deoptimise as soon as control returns to them
  };

  struct RebuiltObject {
    Class* klass;
    int32_t length;
    LocationRange stores;  // in object_stores
  };

  CompiledMethod(const CompileRequest& request, const CompiledCode& code, AddressRange range,
                 std::pmr::memory_resource* memory);

  Method& method() const { return *request.method; }
  const Site& site_at(CodeAddress return_address) const;
  CodeAddress null_check_slow_path(CodeAddress fault) const;  // 0 if no null check stands there

  std::span<const Location> slice(LocationRange part) const { return {locations.data() + part.first, part.count}; }
  const FrameState* caller_of(const FrameState& inner) const {
    return inner.caller == FrameState::kNoCaller ? nullptr : &states[inner.caller];
  }

  const CompileRequest request;
  const AddressRange range;
  const uint32_t frame_bytes;
  const std::pmr::vector<Site> sites;
  const std::pmr::vector<ImplicitNullCheck> null_checks;
  const std::pmr::vector<FrameState> states;
  const std::pmr::vector<Location> locations;
  const std::pmr::vector<Slot> constants;
  const std::pmr::vector<Assumption> assumptions;
  std::pmr::vector<RebuiltObject> virtual_objects;
  std::pmr::vector<VirtualObject::Store> object_stores;
  std::pmr::vector<Object*> objects;

  State state = State::InUse;
  const char* why_frames_leave = "";  // for the log of a deoptimisation that no trap caused
  bool has_frames = false;            // as of the last sweep
  uint32_t last_used = 0;             // an age of the code cache
  uint32_t unlinked_uses = 0;
  CompiledMethod* next_osr = nullptr;  // of the same method
};

}  // namespace kiln
