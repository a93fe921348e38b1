// What happens to compiled code.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/clock.h"
#include "runtime/code/compiler.h"

namespace kiln {

// The policy has found a method hot.
struct CompilationRequested {
  const CompileRequest& request;  // has no id yet
  std::string reason;             // "200 calls reached Tier3InvocationThreshold"
};

struct CodeInstalled {
  const CompileRequest& request;
  std::string_view reason;  // of the request
  bool blocking;            // the requesting thread waited
  const CompiledCode& code;
  std::span<const uint8_t> machine_code;  // where it runs
  Duration compile_time;
};

// The method stays at its level.
struct CompilationFailed {
  enum class Cause { Declined, AssumptionBroken, CacheFull };

  const CompileRequest& request;
  Cause cause;
  std::string_view reason;
};

// No call enters the code any more.
struct CodeDiscarded {
  enum class Cause { Replaced, Trapped, AssumptionBroken, NamesResolved, Evicted, ObjectDied, Stress };

  const CompileRequest& request;
  Cause cause;
  std::string_view reason;
};

// Discarded code with no frame left has given its space back.
struct CodeFreed {
  int id;
  size_t bytes;
};

struct OsrEntered {
  const CompileRequest& request;
};

struct FrameDeoptimized {
  struct Rebuilt {
    const Method* method;
    Bci bci;
    size_t locals, stack, locks;
  };

  const CompileRequest& request;
  TrapReason trap;  // None if the frame was told to leave: see `reason`
  std::string_view reason;
  std::vector<Rebuilt> frames;  // the innermost first
  size_t objects_rebuilt;
};

// For -XX:+PrintCodeCache and the management beans.
struct CodeCacheUsage {
  AddressRange bounds;
  size_t used = 0;
  size_t most_used = 0;
  size_t methods = 0;
  size_t evictions = 0;
  size_t times_full = 0;
};
CodeCacheUsage code_cache_usage();
Duration total_compile_time();

}  // namespace kiln
