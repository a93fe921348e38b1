// The Library that the VM calls (runtime/library.h), for OpenJDK 17, and the parts that it is made of.
#pragma once

#include "runtime/library.h"

namespace kiln::jdk {

Library& class_library();

// recognition.cpp
std::span<const InjectedField> fields_to_inject(Symbol bootstrap_class);
void recognize_class(Class& klass);

// mirror_creation.cpp
Result<void> make_mirror(Thread& thread, Class& klass, Object* protection_domain, Object* class_data);
void register_mirror_roots();
// Loads java.lang.Class, and makes the mirrors of the classes that had to come before it.
Result<void> make_first_mirrors(Thread& thread);

// throwables.cpp
Result<Object*> make_throwable(Thread& thread, Class& type, std::optional<std::string_view> message, Object* cause);
std::optional<std::string> throwable_message(Object& throwable);
Object* throwable_cause(Object& throwable);
Result<Object*> make_stack_overflow_error(Thread& thread);
Result<Object*> describe_failed_initializer(Thread& thread, Object& thrown);
Object* take_out_of_memory_error(Thread& thread, std::string_view message);
// Makes what is needed to throw when memory or stack has run out. Until then, any exception ends the boot.
Result<void> prepare_errors(Thread& thread);

}  // namespace kiln::jdk
