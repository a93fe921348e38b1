#include "runtime/loading/dispatch_tables.h"

#include <algorithm>

#include "classfile/descriptor.h"
#include "model/class_memory.h"
#include "runtime/execution/java_call.h"
#include "runtime/loading/class_details.h"
#include "runtime/loading/member_lookup.h"
#include "runtime/loading/members.h"
#include "runtime/loading/method_selection.h"
#include "runtime/loading/running_opcode.h"

namespace kiln {

namespace {

bool is_package_private(const Method& method) { return !method.access.is_public() && !method.access.is_protected(); }

// The method that `klass` overrides in a slot. That may be an ancestor's, if a package-private one hides it from view.
const Method* overridden_in_slot(const Class& klass, uint32_t slot) {
  for (Class* ancestor = klass.super; ancestor != nullptr && slot < ancestor->vtable_length;
       ancestor = ancestor->super) {
    const Method* inherited = ancestor->vtable()[slot];
    if (!is_package_private(*inherited) || inherited->holder->package == klass.package) return inherited;
  }
  return nullptr;
}

const Method* override_slots(Class& klass) {
  for (uint32_t slot = 0; slot != klass.vtable_length; ++slot) {
    Method*& entry = klass.vtable()[slot];
    Method* own = klass.declared_method(entry->name, entry->descriptor);
    const Method* overridden = own != nullptr && is_virtual(*own) ? overridden_in_slot(klass, slot) : nullptr;
    if (overridden == nullptr) continue;
    if (overridden->access.is_final()) return overridden;
    if (klass.is_interface()) continue;
    entry = own;
    // Fewer classes can override a package-private method than may override the slot, so it needs its own as well.
    if (!is_package_private(*own)) own->table_index = static_cast<int32_t>(slot);
  }
  return nullptr;
}

void number_new_methods(Class& klass) {
  for (Method& method : klass.methods) {
    if (!is_virtual(method) || method.table_index >= 0) continue;
    if (klass.is_interface()) {
      method.table_index = klass.details->interface_method_count++;
      klass.details->declares_default_methods |= !method.is_abstract();
    } else if (!klass.access.is_final()) {
      method.table_index = static_cast<int32_t>(klass.vtable_length++);
      klass.vtable()[method.table_index] = &method;
    }
  }
}

// invokevirtual may run a method that is not public; invokeinterface, which shares the table, may not.
Result<Slot> call_restricted(Thread& thread, Method& twin, Arguments arguments) {
  auto* receiver = from_slot<Object*>(arguments[0]);
  if (running_opcode(thread) != Opcode::invokevirtual) return raise_selection_error(thread, twin, receiver);
  std::vector<Slot> values{arguments[0]};
  int slot = 0;
  for_each_parameter(twin.descriptor.view(), [&](std::string_view type) {
    values.push_back(arguments[slot += slot_count(basic_type_of(type[0]))]);
  });
  Method* const offered[] = {&twin};
  return call_java(thread, *select_for_interface(receiver->klass(), offered), values);
}

Method& make_twin(Class& klass, const Method& declared, AccessFlags::Bit kind) {
  const AccessFlags access{static_cast<uint16_t>(AccessFlags::kPublic | kind)};
  Method& twin = create_method(*klass.arena, *declared.holder, {access, declared.name, declared.descriptor});
  twin.is_hidden = true;
  return twin;
}

// Where selection fails, an abstract method stands for the error: calling it ends in raise_selection_error().
Method* table_entry(Class& klass, Method& declared, Method* selected) {
  if (selected == nullptr || selected->is_abstract()) {
    return declared.is_abstract() ? &declared : &make_twin(klass, declared, AccessFlags::kAbstract);
  }
  if (selected->access.is_public()) return selected;
  Method& twin = make_twin(klass, declared, AccessFlags::kNative);
  twin.native_function = call_restricted;
  return &twin;
}

uint64_t signature_of(const Method* method) { return uint64_t{method->name.id()} << 32 | method->descriptor.id(); }

// Gives each interface its table of methods in the class, and returns the methods that those tables must answer.
Methods allocate_interface_tables(Class& klass) {
  Methods declared;
  for (Class* interface : klass.details->all_interfaces) {
    const_cast<InterfaceEntry*>(klass.find_interface(*interface))->methods =
        arena_for(ClassPart::Type, klass).make_array<Method*>(interface->details->interface_method_count).data();
    for (Method& method : interface->methods) {
      if (method.table_index >= 0) declared.push_back(&method);
    }
  }
  return declared;
}

void enter_selection(Class& klass, std::span<Method* const> offered) {
  Method* selected = select_for_interface(klass, offered);
  for (Method* declared : offered) {
    klass.find_interface(*declared->holder)->methods[declared->table_index] = table_entry(klass, *declared, selected);
  }
}

}  // namespace

const Method* build_vtable(Class& klass) {
  if (klass.super != nullptr) {
    klass.vtable_length = klass.super->vtable_length;
    std::copy_n(klass.super->vtable(), klass.vtable_length, klass.vtable());
  }
  if (const Method* final_method = override_slots(klass)) return final_method;
  number_new_methods(klass);
  return nullptr;
}

// Sorting brings together the methods that share a selection, so that it is made once and searches no other interface.
void fill_interface_tables(Class& klass) {
  Methods declared = allocate_interface_tables(klass);
  std::ranges::stable_sort(declared, {}, signature_of);
  for (auto first = declared.begin(); first != declared.end();) {
    const auto last = std::find_if(first, declared.end(),
                                   [&](const Method* method) { return signature_of(method) != signature_of(*first); });
    enter_selection(klass, {first, last});
    first = last;
  }
}

void for_each_override(Class& klass, FunctionRef<void(Method& inherited, Method& selected)> visit) {
  const auto compare = [&](Method& inherited, Method& selected) {
    if (&inherited != &selected) visit(inherited, selected);
  };
  const uint32_t inherited_slots = klass.super == nullptr ? 0 : klass.super->vtable_length;
  for (uint32_t slot = 0; slot != inherited_slots; ++slot) compare(*klass.super->vtable()[slot], *klass.vtable()[slot]);
  for (Class* interface : klass.details->all_interfaces) {
    Method** selected = klass.find_interface(*interface)->methods;
    for (Method& declared : interface->methods) {
      if (selected != nullptr && declared.table_index >= 0) compare(declared, *selected[declared.table_index]);
    }
  }
}

}  // namespace kiln
