#include "jdk-stubs/support/known.h"

#include "base/check.h"
#include "base/text.h"
#include "jdk-stubs/support/saved_handles.h"
#include "runtime/errors.h"
#include "runtime/execution/java_call.h"
#include "runtime/loading/class_loading.h"
#include "runtime/loading/initialization.h"
#include "runtime/loading/member_lookup.h"
#include "runtime/memory/allocation.h"

namespace kiln::jdk {
namespace {

[[noreturn]] void report_missing(const std::string& member) {
  fatal(concat("this class library has no ", member, "; Kiln needs the library of OpenJDK 17"));
}

template <typename T>
T remember(std::atomic<T>& place, T found) {
  place.store(found, std::memory_order_release);
  note_resolved_handle(&place, sizeof place);
  return found;
}

}  // namespace

Result<Class*> KnownClass::load(Thread& thread) {
  Class* klass = class_.load(std::memory_order_acquire);
  if (klass != nullptr) return klass;
  return remember(class_, KILN_TRY(require_class(thread, bootstrap_loader(), Symbol::intern(name_))));
}

Result<Class*> KnownClass::initialize(Thread& thread) {
  Class* klass = KILN_TRY(load(thread));
  if (!klass->is_initialized()) KILN_TRY(initialize_class(thread, *klass));
  return klass;
}

Class* KnownClass::if_loaded() {
  Class* klass = class_.load(std::memory_order_acquire);
  if (klass != nullptr) return klass;
  klass = find_loaded_class(bootstrap_loader(), Symbol::intern(name_));
  return klass == nullptr ? nullptr : remember(class_, klass);
}

Class& KnownClass::loaded() {
  Class* klass = if_loaded();
  if (klass == nullptr) fatal(concat(name_, " is used before it is loaded"));
  return *klass;
}

bool KnownClass::is_instance(const Object* object) {
  const Class* klass = if_loaded();
  return klass != nullptr && kiln::is_instance(object, *klass);
}

Result<Object*> KnownClass::allocate(Thread& thread) { return new_instance(thread, *KILN_TRY(initialize(thread))); }

Result<Array*> KnownClass::new_array(Thread& thread, size_t length) {
  Class* element = KILN_TRY(load(thread));
  return kiln::new_array(thread, *KILN_TRY(array_class_of(thread, *element)), static_cast<int32_t>(length));
}

Field& known_field(Class& holder, std::string_view name) {
  for (Field& field : holder.fields) {
    if (field.name == name) return field;
  }
  report_missing(concat("field ", holder.name, '.', name));
}

uint32_t KnownOffset::resolve() { return remember<uint32_t>(offset_, known_field(holder(), name_).offset); }

Result<Method*> KnownCall::method(Thread& thread) {
  Class* holder = KILN_TRY(holder_.initialize(thread));
  Method* found = method_.load(std::memory_order_acquire);
  if (found != nullptr) return found;
  found = lookup_method(*holder, Symbol::intern(name_), Symbol::intern(descriptor_));
  if (found == nullptr) report_missing(concat("method ", holder->name, '.', name_, descriptor_));
  return remember(method_, found);
}

Result<Slot> KnownCall::call(Thread& thread, std::span<const Slot> values) {
  Method* target = KILN_TRY(method(thread));
  if (!target->is_static()) {
    const auto* receiver = from_slot<Object*>(values.front());
    if (receiver == nullptr) return raise(thread, Error::NullPointerException);
    if (target->table_index >= 0) target = select_method(receiver->klass(), *target);
  }
  return call_java(thread, *target, values);
}

Result<Object*> KnownCall::construct(Thread& thread, std::span<Slot> values) {
  Method* constructor = KILN_TRY(method(thread));
  Object* object = KILN_TRY(new_instance(thread, *constructor->holder));
  values.front() = to_slot(object);
  KILN_TRY(call_java(thread, *constructor, values));
  return object;
}

}  // namespace kiln::jdk
