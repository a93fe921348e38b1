// Throwable.backtrace is an Object[]. Its first element is an int[]: whether the throwable was made in a hidden frame,
// then a method's address and a bytecode index for each frame. The others are the mirrors of those classes that could
// otherwise be unloaded under the trace.
#include "jdk-stubs/support/backtrace.h"

#include <algorithm>

#include "base/flags.h"
#include "jdk-stubs/support/mirrors.h"
#include "jdk-stubs/support/strings.h"
#include "jdk-stubs/support/values.h"
#include "runtime/execution/java_frames.h"

namespace kiln::jdk {
namespace {

constinit KnownField<Array*> kBacktrace(kThrowableClass, "backtrace");
constinit KnownField<int32_t> kDepth(kThrowableClass, "depth");

constinit KnownClass kElementClass("java/lang/StackTraceElement");
constinit KnownField<Object*> kDeclaringMirror(kElementClass, "declaringClassObject");
constinit KnownField<Object*> kLoaderName(kElementClass, "classLoaderName");
constinit KnownField<Object*> kModuleName(kElementClass, "moduleName");
constinit KnownField<Object*> kModuleVersion(kElementClass, "moduleVersion");
constinit KnownField<Object*> kDeclaringClass(kElementClass, "declaringClass");
constinit KnownField<Object*> kMethodName(kElementClass, "methodName");
constinit KnownField<Object*> kFileName(kElementClass, "fileName");
constinit KnownField<int32_t> kLineNumber(kElementClass, "lineNumber");
constinit KnownField<Object*> kNameOfLoader(kClassLoaderClass, "name");

constexpr int32_t kNativeLine = -2;
constexpr size_t kReservedDepth = 32;
constexpr size_t kUsualDepth = 64;

struct Trace {
  std::vector<TracedFrame> frames;
  bool starts_hidden = false;
};

size_t depth_limit() { return flags.MaxJavaStackTraceDepth > 0 ? flags.MaxJavaStackTraceDepth : SIZE_MAX; }

// With a throwable, the trace starts below its fillInStackTrace() and its constructors.
Trace capture(Thread& thread, const Object* throwable, size_t limit) {
  enum class Phase { Filling, Constructing, Recording };
  Phase phase = throwable != nullptr ? Phase::Filling : Phase::Recording;
  Trace trace;
  trace.frames.reserve(kUsualDepth);
  walk_java_frames(thread, [&](const JavaFrame& frame) {
    Method& method = *frame.method;
    if (phase != Phase::Recording && throwable->klass().is_subtype_of(*method.holder)) {
      if (phase == Phase::Filling && method.name == "fillInStackTrace") return true;
      phase = Phase::Constructing;
      if (method.name == "<init>") return true;
    }
    phase = Phase::Recording;
    if (!method.is_hidden && !method.holder->is_hidden) {
      trace.frames.push_back({&method, frame.bci});
    } else if (trace.frames.empty()) {
      trace.starts_hidden = true;
    }
    return trace.frames.size() < limit;
  });
  return trace;
}

bool is_unloadable(const TracedFrame& frame) { return frame.method->holder->is_unloadable; }

Result<Array*> new_backtrace(Thread& thread, size_t depth, size_t mirror_count) {
  Array* numbers = KILN_TRY(new_primitive_array(thread, BasicType::Int, 1 + 2 * depth));
  Array* backtrace = KILN_TRY(kObjectClass.new_array(thread, 1 + mirror_count));
  gc::store_element(*backtrace, 0, numbers);
  return backtrace;
}

std::span<int32_t> numbers_of(Array& backtrace) {
  return static_cast<Array*>(backtrace.reference_at(0))->elements<int32_t>();
}

void store(const Trace& trace, Array& backtrace, Object& throwable) {
  auto number = numbers_of(backtrace).begin();
  *number++ = trace.starts_hidden ? 1 : 0;
  size_t mirror_count = 0;
  for (const TracedFrame& frame : trace.frames) {
    *number++ = static_cast<int32_t>(address_of(frame.method));  // metadata lies below 2 GB
    *number++ = frame.bci;
    if (is_unloadable(frame)) gc::store_element(backtrace, ++mirror_count, frame.method->holder->mirror);
  }
  kBacktrace.set(throwable, &backtrace);
  kDepth.set(throwable, static_cast<int32_t>(trace.frames.size()));
}

TracedFrame frame_at(Array& backtrace, size_t index) {
  const std::span<int32_t> pair = numbers_of(backtrace).subspan(1 + 2 * index);
  return {pointer_to<Method>(pair[0]), pair[1]};
}

Result<void> set_text(Thread& thread, Object& element, KnownField<Object*>& field, Symbol text) {
  if (text) field.set(element, KILN_TRY(intern(thread, text.view())));
  return {};
}

}  // namespace

std::vector<TracedFrame> all_frames(Thread& thread) {
  std::vector<TracedFrame> frames;
  walk_java_frames(thread, [&](const JavaFrame& frame) {
    frames.push_back({frame.method, frame.bci});
    return true;
  });
  return frames;
}

Result<void> record_backtrace(Thread& thread, Object& throwable) {
  const Trace trace = capture(thread, &throwable, depth_limit());
  const size_t mirror_count = std::ranges::count_if(trace.frames, is_unloadable);
  store(trace, *KILN_TRY(new_backtrace(thread, trace.frames.size(), mirror_count)), throwable);
  return {};
}

Result<void> reserve_backtrace(Thread& thread, Object& throwable) {
  kBacktrace.set(throwable, KILN_TRY(new_backtrace(thread, kReservedDepth, kReservedDepth)));
  return {};
}

void record_reserved_backtrace(Thread& thread, Object& throwable) {
  store(capture(thread, nullptr, kReservedDepth), *kBacktrace.get(throwable), throwable);
}

std::vector<TracedFrame> recorded_frames(Object& throwable) {
  std::vector<TracedFrame> frames(kDepth.get(throwable));
  for (size_t index = 0; index < frames.size(); ++index) frames[index] = frame_at(*kBacktrace.get(throwable), index);
  return frames;
}

std::optional<TracedFrame> origin_of(Object& throwable) {
  Array* backtrace = kBacktrace.get(throwable);
  if (kDepth.get(throwable) == 0 || numbers_of(*backtrace).front() != 0) return std::nullopt;
  return frame_at(*backtrace, 0);
}

Result<void> describe_frame(Thread& thread, Object& element, TracedFrame frame) {
  const Method& method = *frame.method;
  Class& holder = *method.holder;
  kDeclaringMirror.set(element, holder.mirror);
  kDeclaringClass.set(element, KILN_TRY(name_of_class(thread, holder)));
  if (Object* loader = holder.loader->object) kLoaderName.set(element, kNameOfLoader.get(*loader));
  kLineNumber.set(element, method.is_native() ? kNativeLine : method.code().line_at(frame.bci));
  KILN_TRY(set_text(thread, element, kModuleName, holder.package->module->name));
  KILN_TRY(set_text(thread, element, kModuleVersion, holder.package->module->version));
  KILN_TRY(set_text(thread, element, kMethodName, method.name));
  return set_text(thread, element, kFileName, holder.file->source_file);
}

Result<Array*> new_stack_trace(Thread& thread, std::span<const TracedFrame> frames) {
  return new_array_from(thread, kElementClass, frames, [&](TracedFrame frame) -> Result<Object*> {
    Object* element = KILN_TRY(kElementClass.allocate(thread));
    KILN_TRY(describe_frame(thread, *element, frame));
    return element;
  });
}

}  // namespace kiln::jdk
