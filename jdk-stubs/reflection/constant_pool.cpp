// jdk.internal.reflect.ConstantPool, through which the library reads the constants that annotations refer to.
#include "jdk-stubs/reflection/members.h"
#include "jdk-stubs/support/entry.h"
#include "jdk-stubs/support/strings.h"
#include "runtime/loading/class_loading.h"
#include "runtime/loading/initialization.h"
#include "runtime/loading/member_lookup.h"
#include "runtime/loading/resolution.h"

namespace kiln::jdk {
namespace {

using classfile::Tag;

constinit KnownClass kConstantPool("jdk/internal/reflect/ConstantPool");
constinit KnownField<Object*> kPoolOwner(kConstantPool, "constantPoolOop");

Result<Object*> constant_pool(Thread& thread, Class& klass) {
  if (klass.file == nullptr) return nullptr;
  Object* pool = KILN_TRY(kConstantPool.allocate(thread));
  kPoolOwner.set(*pool, klass.mirror);
  return pool;
}

int32_t pool_size(Object* /*pool*/, Class& owner) { return static_cast<int32_t>(owner.pool().size()); }

// Applies kRead to an entry, once it is known to exist and, if there are kTags, to have one of them.
template <auto kRead, Tag... kTags>
auto read_entry(Thread& thread, Object* /*pool*/, Class& owner, int32_t number)
    -> decltype(kRead(thread, owner, PoolIndex::None)) {
  if (number <= 0 || number >= pool_size(nullptr, owner)) {
    return raise(thread, Error::IllegalArgumentException, "Constant pool index out of bounds");
  }
  const auto index = static_cast<PoolIndex>(number);
  if (sizeof...(kTags) != 0 && ((owner.pool().tag(index) != kTags) && ...)) {
    return raise(thread, Error::IllegalArgumentException, "Wrong type at constant pool index");
  }
  return kRead(thread, owner, index);
}

template <auto kRead, Tag... kMoreTags>
constexpr auto kReadMember = read_entry<kRead, Tag::Fieldref, Tag::Methodref, Tag::InterfaceMethodref, kMoreTags...>;

Result<Tag> tag(Thread& /*thread*/, Class& owner, PoolIndex index) { return owner.pool().tag(index); }
Result<uint32_t> bits32(Thread& /*thread*/, Class& owner, PoolIndex index) { return owner.pool().bits32(index); }
Result<uint64_t> bits64(Thread& /*thread*/, Class& owner, PoolIndex index) { return owner.pool().bits64(index); }
Result<PoolIndex> class_index(Thread& /*thread*/, Class& owner, PoolIndex index) { return owner.pool().first(index); }
Result<PoolIndex> name_index(Thread& /*thread*/, Class& owner, PoolIndex index) { return owner.pool().second(index); }

Result<Object*> utf8(Thread& thread, Class& owner, PoolIndex index) {
  return new_string(thread, owner.pool().utf8(index).view());
}

Result<Object*> string(Thread& thread, Class& owner, PoolIndex index) {
  return intern(thread, owner.pool().text(index).view());
}

Result<Class*> loaded_class(Thread& /*thread*/, Class& owner, PoolIndex index) {
  if (auto* resolved = owner.resolved<Class>(index)) return resolved;
  return find_loaded_class(*owner.loader, owner.pool().text(index));
}

template <auto kFindClass>
Result<Object*> member(Thread& thread, Class& owner, PoolIndex index) {
  Class* holder = KILN_TRY(kFindClass(thread, owner, owner.pool().member_class(index)));
  if (holder == nullptr) return nullptr;
  KILN_TRY(link_class(thread, *holder));
  const auto [name, descriptor] = owner.pool().member(index);
  if (owner.pool().tag(index) == Tag::Fieldref) {
    if (Field* field = lookup_field(*holder, name, descriptor)) return reflect_field(thread, *field);
    return raise(thread, Error::NoSuchFieldError, "Unable to look up field in target class");
  }
  if (Method* method = lookup_method(*holder, name, descriptor)) return reflect_method(thread, *method);
  return raise(thread, Error::NoSuchMethodError, "Unable to look up method in target class");
}

Result<Array*> member_names(Thread& thread, Class& owner, PoolIndex index) {
  const auto [name, descriptor] = owner.pool().member(index);
  const Symbol holder = owner.pool().text(owner.pool().member_class(index));
  return new_string_array(thread, std::array{concat(holder), concat(name), concat(descriptor)});
}

Result<Array*> name_and_type(Thread& thread, Class& owner, PoolIndex index) {
  const auto [name, descriptor] = owner.pool().name_and_type(index);
  return new_string_array(thread, std::array{concat(name), concat(descriptor)});
}

}  // namespace

KILN_ENTRY(JVM_GetClassConstantPool, constant_pool)
KILN_ENTRY(JVM_ConstantPoolGetSize, pool_size)
KILN_ENTRY(JVM_ConstantPoolGetTagAt, read_entry<tag>)
KILN_ENTRY(JVM_ConstantPoolGetIntAt, read_entry<bits32, Tag::Integer>)
KILN_ENTRY(JVM_ConstantPoolGetLongAt, read_entry<bits64, Tag::Long>)
KILN_ENTRY(JVM_ConstantPoolGetUTF8At, read_entry<utf8, Tag::Utf8>)
KILN_ENTRY(JVM_ConstantPoolGetStringAt, read_entry<string, Tag::String>)
KILN_ENTRY(JVM_ConstantPoolGetClassAt, read_entry<resolve_class, Tag::Class>)
KILN_ENTRY(JVM_ConstantPoolGetClassAtIfLoaded, read_entry<loaded_class, Tag::Class>)
KILN_ENTRY(JVM_ConstantPoolGetFieldAt, read_entry<member<resolve_class>, Tag::Fieldref>)
KILN_ENTRY(JVM_ConstantPoolGetFieldAtIfLoaded, read_entry<member<loaded_class>, Tag::Fieldref>)
KILN_ENTRY(JVM_ConstantPoolGetMethodAt, read_entry<member<resolve_class>, Tag::Methodref, Tag::InterfaceMethodref>)
KILN_ENTRY(JVM_ConstantPoolGetMethodAtIfLoaded,
           read_entry<member<loaded_class>, Tag::Methodref, Tag::InterfaceMethodref>)
KILN_ENTRY(JVM_ConstantPoolGetMemberRefInfoAt, kReadMember<member_names>)
KILN_ENTRY(JVM_ConstantPoolGetClassRefIndexAt, kReadMember<class_index>)
KILN_ENTRY(JVM_ConstantPoolGetNameAndTypeRefIndexAt, kReadMember<name_index, Tag::InvokeDynamic>)
KILN_ENTRY(JVM_ConstantPoolGetNameAndTypeRefInfoAt, read_entry<name_and_type, Tag::NameAndType>)

// These two return in a floating-point register, which KILN_ENTRY does not.
extern "C" JNIEXPORT float JVM_ConstantPoolGetFloatAt(JNIEnv* /*env*/, Slot pool, Slot owner, Slot index) {
  return from_slot<float>(enter<read_entry<bits32, Tag::Float>>(std::array{pool, owner, index}));
}

extern "C" JNIEXPORT double JVM_ConstantPoolGetDoubleAt(JNIEnv* /*env*/, Slot pool, Slot owner, Slot index) {
  return from_slot<double>(enter<read_entry<bits64, Tag::Double>>(std::array{pool, owner, index}));
}

}  // namespace kiln::jdk
