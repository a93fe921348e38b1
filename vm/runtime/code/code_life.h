// The life of compiled code: installed, used, discarded, and freed once no frame is left in it.
//
// Switching a method to other code is two stores, to its entries; callers are never patched. Frames are only counted or
// diverted with the world stopped.
#pragma once

#include <mutex>

#include "gc/roots.h"
#include "runtime/code/compiled_method.h"
#include "runtime/code/events.h"

namespace kiln {

// Guards the code cache, the entries of methods with bytecode, the compile queue and the tiering policy. A holder never
// reaches a safepoint and never stops the world. Functions that take the guard need it held; the others take it.
using CodeGuard = std::lock_guard<std::mutex>;
std::mutex& code_mutex();

// Puts new code to use, unless an assumption broke while it was compiled or no room can be made.
// The caller is safe or not attached.
void install(const CompileRequest& request, const CompiledCode& code, std::string_view reason, Duration compile_time);

// Points the entries of a prepared method at its compiled code, or else at the interpreter.
void enter_through_best_code(Method& method);

// Sends later calls elsewhere. Frames in the code run on.
void discard(const CodeGuard& guard, CompiledMethod& code, CodeDiscarded::Cause cause, std::string_view reason);

// Frees discarded code that has no frame left.
void free_method(const CodeGuard& guard, CompiledMethod& code);

// Code holds its objects and classes weakly. The collector calls this after marking, before classes are freed.
void discard_code_of_dead_objects(gc::IsLive is_live);

// Visits the compiled frames of all threads. The world is stopped.
void for_each_compiled_frame(FunctionRef<void(const class Frame&)> visit);

}  // namespace kiln
