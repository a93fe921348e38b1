#include "runtime/execution/crash_report.h"

#include <backtrace.h>
#include <cxxabi.h>

#include <cstdio>
#include <cstring>

#include "runtime/code/code_cache.h"
#include "runtime/code/compiled_method.h"
#include "runtime/execution/frame.h"
#include "runtime/execution/java_frames.h"

namespace kiln {

namespace {

constexpr int kMostFrames = 40;

void print_native_frames() {
  const auto print = [](void* count, uintptr_t pc, const char* file, int line, const char* function) {
    const char* readable = function == nullptr ? nullptr : abi::__cxa_demangle(function, nullptr, nullptr, nullptr);
    if (readable == nullptr) readable = function == nullptr ? "?" : function;
    std::fprintf(stderr, "  %#zx %.140s (%s:%d)\n", pc, readable, file == nullptr ? "?" : basename(file), line);
    return static_cast<int>(++*static_cast<int*>(count) == kMostFrames);
  };
  const auto ignore_error = [](void*, const char*, int) {};
  int count = 0;
  std::fputs("Native frames:\n", stderr);
  constexpr int kFramesOfTheReport = 2;
  backtrace_full(backtrace_create_state(nullptr, 0, ignore_error, nullptr), kFramesOfTheReport, print, ignore_error,
                 &count);
}

void print_java_frames(Thread& thread) {
  int count = 0;
  walk_java_frames(thread, [&](const JavaFrame& frame) {
    const Method& method = *frame.method;
    if (method.is_native()) {
      std::fprintf(stderr, "  %s, native\n", method.short_name().c_str());
    } else {
      std::fprintf(stderr, "  %s @ %d, line %d, level %d\n", method.short_name().c_str(), frame.bci,
                   method.code().line_at(frame.bci), static_cast<int>(frame.level));
    }
    return ++count < kMostFrames;
  });
}

// Generated code that faults has left no exit frame. Names the method, and makes its callers reachable.
void enter_interrupted_frame(Thread& thread, CodeAddress pc, Slot* frame_pointer) {
  if (kCodeArea.contains(pc)) {
    const CompiledMethod& code = *code_cache().method_at(pc);
    std::fprintf(stderr, "  %s, compilation %d at level %d, offset %#zx\n", code.method().short_name().c_str(),
                 code.request.id, static_cast<int>(code.request.level), pc - code.range.begin);
  } else {
    const Method& method = *reinterpret_cast<InterpretedFrame*>(frame_pointer)[-1].method;
    std::fprintf(stderr, "  %s, in the interpreter or a stub that it called\n", method.short_name().c_str());
  }
  frame_pointer[-1] = 0;  // it now passes for an exit frame
  thread.exit_frame = frame_pointer;
}

}  // namespace

void report_crash(int signal, uintptr_t fault_address, CodeAddress pc, Slot* frame_pointer) {
  std::fprintf(stderr, "\nKiln has crashed: %s at pc %#zx, address %#zx\n", strsignal(signal), pc, fault_address);
  print_native_frames();
  Thread* thread = Thread::current();
  if (thread == nullptr) return;
  std::fputs("Java frames:\n", stderr);
  if (kCodeArea.contains(pc) || kStubArea.contains(pc)) enter_interrupted_frame(*thread, pc, frame_pointer);
  print_java_frames(*thread);
}

}  // namespace kiln
