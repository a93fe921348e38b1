// JNI references. Objects never move, so a reference is its object's address with a tag in the low bits.
//
//   local    address + 0   kept alive by the thread's list of locals, or as an argument by the native method's frame
//   global   address + 1   kept alive by a count in a table
//   weak     cell + 2      the cell holds the address until the object dies
#pragma once

#include <jni.h>

#include <algorithm>
#include <vector>

#include "runtime/threads/thread.h"

namespace kiln::jdk {

// What native code knows of a thread. Its JNIEnv* is the address of `env`.
struct NativeContext final : Thread::Attachment {
  NativeContext();

  JNIEnv env;
  std::vector<Object*> locals;  // each frame of them starts with a null
  std::vector<Object*> locks;   // entered through JNI
};

inline NativeContext& native_context(Thread& thread) {
  if (thread.attachment == nullptr) [[unlikely]]
    thread.attachment = std::make_unique<NativeContext>();
  return static_cast<NativeContext&>(*thread.attachment);
}

inline constexpr uintptr_t kGlobalTag = 1;
inline constexpr uintptr_t kWeakTag = 2;

// All of these are for a running thread.
inline Object* object_of(jobject reference) {
  const uintptr_t bits = address_of(reference);
  return (bits & kWeakTag) != 0 ? *pointer_to<Object*>(bits - kWeakTag) : pointer_to<Object>(bits & ~kGlobalTag);
}

jobject new_local(Thread& thread, Object* object);
void delete_local(Thread& thread, jobject reference);
jobject new_global(Object* object);
void delete_global(jobject reference);
jobject new_weak(Object* object);
void delete_weak(jobject reference);

// The locals made in this scope end with it. C++ may use it to keep the objects in a std::vector alive.
class LocalFrame {
 public:
  explicit LocalFrame(Thread& thread) : LocalFrame(native_context(thread)) {}
  explicit LocalFrame(NativeContext& context) : locals_(context.locals), start_(std::ssize(locals_)) {
    locals_.push_back(nullptr);
  }
  LocalFrame(const LocalFrame&) = delete;
  LocalFrame& operator=(const LocalFrame&) = delete;

  // Frames that native code pushed and never popped end too.
  ~LocalFrame() { locals_.erase(locals_.begin() + std::min(start_, std::ssize(locals_)), locals_.end()); }

 private:
  std::vector<Object*>& locals_;
  ptrdiff_t start_;
};

// Tells the collector about all three kinds.
void register_reference_roots();

}  // namespace kiln::jdk
