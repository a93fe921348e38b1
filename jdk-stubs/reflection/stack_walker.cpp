// java.lang.StackWalker. The library asks the VM to start a walk; the VM notes the frames, and calls back into the
// library, which fetches them in batches while that call lasts. The frames cannot end meanwhile, as they lie beneath
// it.
#include <algorithm>

#include "jdk-stubs/invoke/member_name.h"
#include "jdk-stubs/support/backtrace.h"
#include "jdk-stubs/support/entry.h"
#include "runtime/execution/java_frames.h"

namespace kiln::jdk {
namespace {

constinit KnownClass kStackWalker("java/lang/StackWalker");
constinit KnownClass kAbstractWalker("java/lang/StackStreamFactory$AbstractStackWalker");
constinit KnownMethod<Object*> kDoStackWalk(kAbstractWalker, "doStackWalk", "(JIIII)Ljava/lang/Object;");

constinit KnownClass kFrameInfo("java/lang/StackFrameInfo");
constinit KnownField<Object*> kFrameMember(kFrameInfo, "memberName");
constinit KnownField<int32_t> kFrameBci(kFrameInfo, "bci");

// The bits of a walk's mode.
constexpr int64_t kClassesOnly = 0x2;
constexpr int64_t kFindCaller = 0x4;
constexpr int64_t kShowHidden = 0x20;
constexpr int64_t kLocalsAndOperands = 0x100;

// The library holds the address of this, as its anchor.
struct Walk {
  std::vector<TracedFrame> frames;
  size_t next = 0;
};

bool belongs_to_walker(const Method& method) {
  return method.holder == kStackWalker.if_loaded() || method.holder->is_subtype_of(kAbstractWalker.loaded());
}

std::vector<TracedFrame> visible_frames(Thread& thread, int64_t mode) {
  const bool shows_hidden = (mode & kShowHidden) != 0 && (mode & kFindCaller) == 0;
  std::vector<TracedFrame> frames;
  walk_java_frames(thread, [&](const JavaFrame& frame) {
    const bool is_skipped =
        (frames.empty() && belongs_to_walker(*frame.method)) || (frame.method->is_hidden && !shows_hidden);
    if (!is_skipped) frames.push_back({frame.method, frame.bci});
    return true;
  });
  return frames;
}

// Puts up to `count` frames in `buffer`, from `start` on. Returns where they end.
Result<int32_t> fetch_frames(Thread& thread, Object& /*walker*/, int64_t mode, Walk* walk, int32_t count, int32_t start,
                             Array& buffer) {
  if (buffer.length < start + count)
    return raise(thread, Error::IllegalArgumentException, "not enough space in buffers");
  int32_t index = start;
  for (; index != start + count && walk->next != walk->frames.size(); ++index) {
    const auto [method, bci] = walk->frames[walk->next++];
    if ((mode & kClassesOnly) != 0) {
      gc::store_element(buffer, index, method->holder->mirror);
    } else {
      Object& info = *buffer.reference_at(index);
      bind_member_name(*kFrameMember.get(info), *method);
      kFrameBci.set(info, bci);
    }
  }
  return index;
}

Result<Object*> start_walk(Thread& thread, Object& walker, int64_t mode, int32_t skipped, int32_t count, int32_t start,
                           Array& buffer) {
  if ((mode & kLocalsAndOperands) != 0) {
    return raise(thread, Error::UnsupportedOperationException, "Kiln does not support LiveStackFrame");
  }
  Walk walk{visible_frames(thread, mode)};
  walk.next = std::min<size_t>(skipped, walk.frames.size());
  if ((mode & kFindCaller) != 0 && !walk.frames.empty() && walk.frames.front().method->is_caller_sensitive) {
    return raise(thread, Error::UnsupportedOperationException,
                 "StackWalker::getCallerClass called from @CallerSensitive ", walk.frames.front().method->signature(),
                 " method");
  }
  const int32_t end = KILN_TRY(fetch_frames(thread, walker, mode, &walk, count, start, buffer));
  return kDoStackWalk(thread, &walker, &walk, skipped, count, start, end);
}

Result<void> describe_frame_info(Thread& thread, Object& element, Object& info) {
  return describe_frame(thread, element, {kMemberTarget.get(*kFrameMember.get(info)), kFrameBci.get(info)});
}

}  // namespace

KILN_ENTRY(JVM_CallStackWalk, start_walk)
KILN_ENTRY(JVM_MoreStackWalk, fetch_frames)
KILN_ENTRY(JVM_InitStackTraceElement, describe_frame_info)

}  // namespace kiln::jdk
