#include "runtime/code/code_life.h"

#include <algorithm>
#include <unordered_set>

#include "base/events.h"
#include "base/flags.h"
#include "runtime/code/code_cache.h"
#include "runtime/code/dependencies.h"
#include "runtime/code/eviction.h"
#include "runtime/code/tiering.h"
#include "runtime/execution/frame.h"
#include "runtime/execution/preparation.h"
#include "runtime/execution/stubs.h"
#include "runtime/threads/thread_list.h"

namespace kiln {

namespace {

std::mutex mutex;
// The code that holds objects weakly. That of the start-up image does not, so a collection need not page it in.
std::unordered_set<CompiledMethod*>& weak_holders = *new std::unordered_set<CompiledMethod*>;
// Only these can name objects that a young collection frees.
std::vector<CompiledMethod*>& installed_since_collection = *new std::vector<CompiledMethod*>;

void enter_through(CompiledMethod& code) {
  note_use(code);
  code.method().entry = code.range.begin;
  code.method().stack_entry = stubs.load_arguments;
}

void put_to_use(const CodeGuard& guard, CompiledMethod& code) {
  MethodHistory& history = *code.method().history;
  const std::optional<Bci> loop = code.request.osr_bci;
  CompiledMethod* replaced = loop ? osr_code_at(code.method(), *loop) : history.code.load();
  if (loop) {
    note_use(code);
    code.next_osr = std::exchange(history.tiering->osr_code, &code);
  } else {
    history.code = &code;
    enter_through(code);
  }
  if (replaced != nullptr) discard(guard, *replaced, CodeDiscarded::Cause::Replaced, "replaced by newer code");
  add_dependencies(guard, code);
  if (code.objects.empty()) return;
  weak_holders.insert(&code);
  installed_since_collection.push_back(&code);
}

}  // namespace

std::mutex& code_mutex() { return mutex; }

void install(const CompileRequest& request, const CompiledCode& code, std::string_view reason, Duration compile_time) {
  make_room_for(*request.method, code);
  const CodeGuard guard(mutex);
  if (!std::ranges::all_of(code.assumptions, &Assumption::holds)) {
    return compilation_failed(guard,
                              {request, CompilationFailed::Cause::AssumptionBroken, "an assumption broke meanwhile"});
  }
  CompiledMethod* installed = code_cache().add(request, code);
  if (installed == nullptr) {
    return compilation_failed(guard,
                              {request, CompilationFailed::Cause::CacheFull, "the code cache is full of code in use"});
  }
  emit([&] {
    const std::span machine_code(pointer_to<const uint8_t>(installed->range.begin), code.bytes.size());
    return CodeInstalled{request, reason,       !flags.BackgroundCompilation || !flags.UseInterpreter,
                         code,    machine_code, compile_time};
  });
  put_to_use(guard, *installed);
  code_was_installed(guard, *installed);
}

void enter_through_best_code(Method& method) {
  const CodeGuard guard(mutex);
  CompiledMethod* code = method.history->code;
  code == nullptr ? enter_through_interpreter(method) : enter_through(*code);
}

void discard(const CodeGuard& guard, CompiledMethod& code, CodeDiscarded::Cause cause, std::string_view reason) {
  if (code.state != CompiledMethod::State::InUse) return;
  code.state = CompiledMethod::State::NotEntrant;
  MethodHistory& history = *code.method().history;
  if (code.request.osr_bci) {
    CompiledMethod** link = &history.tiering->osr_code;
    while (*link != &code) link = &(*link)->next_osr;
    *link = code.next_osr;
  } else if (history.code == &code) {
    history.code = nullptr;
    enter_through_interpreter(code.method());
  }
  emit([&] { return CodeDiscarded{code.request, cause, reason}; });
  code_was_discarded(guard, code, cause);
}

void free_method(const CodeGuard& guard, CompiledMethod& code) {
  emit([&] { return CodeFreed{code.request.id, code.range.size()}; });
  remove_dependencies(guard, code);
  weak_holders.erase(&code);
  std::erase(installed_since_collection, &code);
  code_cache().remove(code);
}

void discard_code_of_dead_objects(gc::IsLive is_live) {
  const CodeGuard guard(mutex);
  std::vector<CompiledMethod*> dead = std::exchange(installed_since_collection, {});
  if (!gc::is_young_collection()) dead.assign(weak_holders.begin(), weak_holders.end());
  std::erase_if(dead, [&](const CompiledMethod* code) { return std::ranges::all_of(code->objects, is_live); });
  std::ranges::sort(dead, {}, [](const CompiledMethod* code) { return code->request.id; });  // for a repeatable log
  for (CompiledMethod* code : dead) {
    discard(guard, *code, CodeDiscarded::Cause::ObjectDied, "an object or class that it names has died");
    free_method(guard, *code);  // a frame would have kept the objects alive
  }
}

void for_each_compiled_frame(FunctionRef<void(const Frame&)> visit) {
  ThreadList::for_each([&](Thread& thread) {
    for (Frame frame = Frame::newest(thread); frame; frame = frame.caller()) {
      if (frame.kind() == Frame::Kind::Compiled) visit(frame);
    }
  });
}

}  // namespace kiln
