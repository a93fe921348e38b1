// What Unsafe knows of classes and their layout.
#include <algorithm>
#include <cstdlib>

#include "jdk-stubs/reflection/members.h"
#include "jdk-stubs/support/builtin.h"
#include "jdk-stubs/support/strings.h"
#include "jdk-stubs/support/values.h"
#include "runtime/loading/class_loading.h"
#include "runtime/loading/initialization.h"

namespace kiln::jdk {
namespace {

using Unsafe = Object*;

Result<Field*> field_of_kind(Thread& thread, Object& reflected, bool is_static) {
  Field& field = field_of_reflected(reflected);
  if (field.access.is_static() != is_static) return raise(thread, Error::IllegalArgumentException);
  return &field;
}

template <bool kStatic>
Result<int64_t> field_offset(Thread& thread, Unsafe /*unsafe*/, Object& reflected) {
  return unsafe_offset(*KILN_TRY(field_of_kind(thread, reflected, kStatic)));
}

Result<Class*> static_base(Thread& thread, Unsafe /*unsafe*/, Object& reflected) {
  return KILN_TRY(field_of_kind(thread, reflected, true))->holder;
}

Result<int64_t> offset_by_name(Thread& thread, Unsafe /*unsafe*/, Class& klass, Object& name) {
  const auto found = std::ranges::find(klass.fields, Symbol(to_symbol(name)), &Field::name);
  if (found == klass.fields.end()) return raise(thread, Error::InternalError);
  return unsafe_offset(*found);
}

Result<int32_t> index_scale(Thread& thread, Unsafe /*unsafe*/, Class& klass) {
  if (!klass.is_array())
    return raise(thread, Error::IllegalArgumentException, klass.java_name(), " is not an array class");
  return 1 << klass.element_shift;
}

Result<int32_t> base_offset(Thread& thread, Unsafe unsafe, Class& klass) {
  KILN_TRY(index_scale(thread, unsafe, klass));
  return Array::kElementsOffset;
}

bool needs_initialization(Unsafe /*unsafe*/, Class& klass) { return !klass.is_initialized(); }
Result<void> initialize(Thread& thread, Unsafe /*unsafe*/, Class& klass) { return initialize_class(thread, klass); }
Result<Object*> allocate(Thread& thread, Unsafe /*unsafe*/, Class& klass) { return allocate_instance(thread, klass); }
Thrown throw_exception(Thread& thread, Unsafe /*unsafe*/, Object& throwable) {
  return raise_object(thread, &throwable);
}

Result<Class*> define(Thread& thread, Unsafe /*unsafe*/, Object* name, Array& bytes, int32_t start, int32_t length,
                      Loader& loader, Object* protection_domain) {
  if (start < 0 || start > bytes.length - length) return raise(thread, Error::ArrayIndexOutOfBoundsException);
  return define_class(thread, loader,
                      {.bytes = bytes.elements<uint8_t>().subspan(start, length),
                       .expected_name = name == nullptr ? HeldSymbol() : HeldSymbol(to_internal_name(*name)),
                       .protection_domain = protection_domain});
}

int32_t load_averages(Unsafe /*unsafe*/, Array& averages, int32_t count) {
  return getloadavg(averages.elements<double>().data(), count);
}

constexpr Builtin kUnsafeBuiltins[] = {
    builtin<do_nothing>("registerNatives"),
    builtin<field_offset<false>>("objectFieldOffset0"),
    builtin<offset_by_name>("objectFieldOffset1"),
    builtin<field_offset<true>>("staticFieldOffset0"),
    builtin<static_base>("staticFieldBase0"),
    builtin<base_offset>("arrayBaseOffset0"),
    builtin<index_scale>("arrayIndexScale0"),
    builtin<needs_initialization>("shouldBeInitialized0"),
    builtin<initialize>("ensureClassInitialized0"),
    builtin<allocate>("allocateInstance"),
    builtin<define>("defineClass0"),
    builtin<throw_exception>("throwException"),
    builtin<load_averages>("getLoadAverage0"),
};
const BuiltinTable kUnsafeTable("jdk/internal/misc/Unsafe", kUnsafeBuiltins);

}  // namespace
}  // namespace kiln::jdk
