#include "runtime/execution/stack_roots.h"

#include "classfile/descriptor.h"
#include "classfile/reference_map.h"
#include "model/class.h"
#include "runtime/code/compiled_method.h"
#include "runtime/execution/frame.h"
#include "runtime/threads/thread_list.h"

namespace kiln {

struct KnownReferenceMap {
  Bci bci;
  classfile::ReferenceMap map;
  KnownReferenceMap* next;
};

namespace {

// A collection tends to meet the interpreter at the same few instructions as the last one did.
const classfile::ReferenceMap& reference_map(const Method& method, Bci bci) {
  KnownReferenceMap*& known = method.history->reference_maps;
  for (const KnownReferenceMap* entry = known; entry != nullptr; entry = entry->next) {
    if (entry->bci == bci) return entry->map;
  }
  Arena scratch;
  Arena& lasting = *method.holder->arena;
  classfile::ReferenceMap map = reference_map_at(method.holder->pool(), *method.info, bci, scratch);
  const BitSet found =
      std::exchange(map.references, BitSet(lasting, method.code().max_locals + method.code().max_stack));
  found.for_each([&](size_t slot) { map.references.add(slot); });
  known = lasting.make<KnownReferenceMap>(KnownReferenceMap{bci, map, known});
  return known->map;
}

void visit_words(const void* from, const void* to, gc::RootVisitor& visitor) {
  visitor.visit_ambiguous({static_cast<const uintptr_t*>(from), static_cast<const uintptr_t*>(to)});
}

void visit_interpreted(const Frame& frame, gc::RootVisitor& visitor) {
  auto& interpreted = frame.as<InterpretedFrame>();
  const Method& method = *interpreted.method;
  visitor.visit(method.holder->mirror);

  const classfile::ReferenceMap& map = reference_map(method, interpreted.bci());
  if (map.ambiguous) return visit_words(frame.stack_pointer(), interpreted.locals + 1, visitor);

  // The instruction may have popped operands already; and during a call, the callee answers for the arguments.
  ptrdiff_t depth = std::min<ptrdiff_t>(map.stack_depth, interpreted.stack_base() - frame.stack_pointer());
  if (!frame.is_calling_runtime()) {
    const CallSite& site = call_site_of(*interpreted.instruction);
    depth = map.stack_depth - (site.argument_slots - (site.appendix != nullptr ? 1 : 0));
  }
  const int locals = method.code().max_locals;
  map.references.for_each([&](size_t index) {
    const int slot = static_cast<int>(index);
    if (slot < locals) {
      visitor.visit(from_slot<Object*>(interpreted.local(slot)));
    } else if (slot - locals < depth) {
      visitor.visit(from_slot<Object*>(interpreted.stack_base()[locals - slot - 1]));
    }
  });
}

void visit_compiled(const Frame& frame, gc::RootVisitor& visitor) {
  for (const Location reference : frame.code().slice(frame.site().references)) {
    visitor.visit(from_slot<Object*>(frame.read(reference)));
  }
}

void visit_native(const Frame& frame, gc::RootVisitor& visitor) {
  const Method& method = *frame.as<NativeFrame>().method;
  visitor.visit(method.holder->mirror);
  const Arguments arguments{frame.first_home(method)};
  int slot = 0;
  if (!method.is_static()) visitor.visit(from_slot<Object*>(arguments[slot++]));
  for_each_parameter(method.descriptor.view(), [&](std::string_view descriptor) {
    const BasicType type = basic_type_of(descriptor[0]);
    if (type == BasicType::Reference) visitor.visit(from_slot<Object*>(arguments[slot]));
    slot += slot_count(type);
  });
}

// C++ frames reach from `lowest` up to the Java frame that called them, or to the end of the stack.
void visit_cpp_frames(Thread& thread, const void* lowest, const Frame& above, gc::RootVisitor& visitor) {
  uintptr_t end = thread.stack.end;
  if (above.kind() == Frame::Kind::Exit) end = address_of(&above.as<ExitFrame>());
  if (above.kind() == Frame::Kind::Native) end = address_of(&above.as<NativeFrame>());
  visit_words(lowest, pointer_to<void>(align_down(end, kCppStackAlignment)), visitor);
  thread.unwiped_from = std::min(thread.unwiped_from, address_of(lowest));
}

void visit_stack(Thread& thread, gc::RootVisitor& visitor) {
  Frame frame = Frame::newest(thread);
  if (thread.scanned_from != 0) visit_cpp_frames(thread, pointer_to<void>(thread.scanned_from), frame, visitor);
  for (const CompiledMethod* previous = nullptr; frame; frame = frame.caller()) {
    switch (frame.kind()) {
      case Frame::Kind::Interpreted:
        visit_interpreted(frame, visitor);
        break;
      case Frame::Kind::Compiled:
        visit_compiled(frame, visitor);
        // Code holds its objects weakly, except while it runs.
        if (std::exchange(previous, &frame.code()) == &frame.code()) break;
        for (Object* object : previous->objects) visitor.visit(object);
        break;
      case Frame::Kind::Native:
        visit_native(frame, visitor);
        break;
      case Frame::Kind::Entry:
        visit_cpp_frames(thread, &frame.as<EntryFrame>(), frame.caller(), visitor);
        break;
      case Frame::Kind::Exit:
      case Frame::Kind::End:
        break;
    }
  }
}

}  // namespace

void visit_thread_roots(gc::RootVisitor& visitor) {
  ThreadList::for_each([&](Thread& thread) {
    for (Object* object :
         {thread.java_thread, thread.pending_exception, thread.asynchronous_exception, thread.awaited_lock}) {
      visitor.visit(object);
    }
    for (Object* object : thread.interpreter_locks) visitor.visit(object);
    for (Object* object : thread.rebuilt_objects) visitor.visit(object);
    visit_stack(thread, visitor);
  });
}

}  // namespace kiln
