// Array classes and primitive types, which the VM makes without a class file (JVMS 5.3.3).
#include <algorithm>
#include <bit>

#include "classfile/descriptor.h"
#include "classfile/limits.h"
#include "model/library_layout.h"
#include "runtime/errors.h"
#include "runtime/library.h"
#include "runtime/loading/class_loading.h"
#include "runtime/loading/dispatch_tables.h"
#include "runtime/loading/namespaces.h"
#include "runtime/loading/type_tables.h"

namespace kiln {

namespace {

constexpr std::string_view kPrimitiveLetters = "ZBCSIJFDV";
constexpr uint16_t kFinalAndAbstract = AccessFlags::kFinal | AccessFlags::kAbstract;

KILN_SAVED std::array<Class*, kPrimitiveLetters.size()> primitives{};

Symbol array_name(const Class& component) {
  if (component.is_primitive()) return Symbol::intern(concat('[', static_cast<char>(component.type)));
  return Symbol::intern(component.is_array() ? concat('[', component.name) : concat("[L", component.name, ';'),
                        *component.arena);
}

// The supertypes of C[] are Object, and S[] for each supertype S of C.
Result<void> build_array_display(Thread& thread, Class& array) {
  const Class& component = *array.component;
  array.depth = component.depth + 1;
  array.display[0] = library_layout.object_class;
  for (int depth = 1; depth != Class::kDisplaySize; ++depth) {
    Class* supertype = component.display[depth - 1];
    if (supertype == nullptr) break;
    array.display[depth] = supertype == &component ? &array : KILN_TRY(array_class_of(thread, *supertype));
  }
  const bool is_displayed = component.subtype_test == SubtypeTest::Display && array.depth < Class::kDisplaySize;
  array.subtype_test = is_displayed ? SubtypeTest::Display : SubtypeTest::Search;
  return {};
}

Class& allocate_array_class(Class& component) {
  Class& object = *library_layout.object_class;
  Class& array = allocate_class(*component.arena, component.is_unloadable, object.vtable_length);
  array.component = &component;
  array.name = array_name(component);
  array.access.bits = (component.access.bits & AccessFlags::kPublic) | kFinalAndAbstract;
  array.instance_kind = component.is_primitive() ? InstanceKind::PrimitiveArray : InstanceKind::ReferenceArray;
  array.element_shift = std::countr_zero(static_cast<unsigned>(byte_size(component.type)));
  array.loader = component.loader;
  array.package = component.package;
  array.super = &object;
  array.interfaces = array.arena->copy(std::array{library_layout.cloneable_class, library_layout.serializable_class});
  array.state = ClassState::Initialized;
  build_vtable(array);
  build_interface_table(array);
  return array;
}

Result<Class*> create_array_class(Thread& thread, Class& component) {
  if (component.is_array() && component.name.view().find_first_not_of('[') == classfile::kMaxArrayDimensions) {
    return raise(thread, Error::IllegalArgumentException, "Array type has more than ", classfile::kMaxArrayDimensions,
                 " dimensions");
  }
  Class& array = allocate_array_class(component);
  KILN_TRY(build_array_display(thread, array));
  KILN_TRY(library->create_mirror(thread, array, nullptr, nullptr));

  if (Class* earlier = nullptr; !component.array_class.compare_exchange_strong(earlier, &array)) return earlier;
  register_class(array);
  return &array;
}

Class& create_primitive_class(char letter) {
  Class& klass = allocate_class(bootstrap_loader().arena, false, 0);
  klass.type = basic_type_of(letter);
  klass.name = Symbol::intern(source_type({&letter, 1}));
  klass.access.bits = AccessFlags::kPublic | kFinalAndAbstract;
  klass.loader = &bootstrap_loader();
  klass.package = library_layout.object_class->package;
  klass.state = ClassState::Initialized;
  build_display(klass);
  build_interface_table(klass);
  return klass;
}

}  // namespace

Class& primitive_class(BasicType type) { return *primitives[kPrimitiveLetters.find(static_cast<char>(type))]; }

Class& primitive_array_class(BasicType element) { return *primitive_class(element).array_class; }

Result<Class*> array_class_of(Thread& thread, Class& component) {
  Class* array = component.array_class.load(std::memory_order_acquire);
  return array != nullptr ? array : create_array_class(thread, component);
}

Result<void> create_primitive_classes(Thread& thread) {
  std::ranges::transform(kPrimitiveLetters, primitives.begin(),
                         [](char letter) { return &create_primitive_class(letter); });
  for (Class* klass : primitives) {
    KILN_TRY(library->create_mirror(thread, *klass, nullptr, nullptr));
    register_class(*klass);
    if (klass->type != BasicType::Void) KILN_TRY(array_class_of(thread, *klass));
  }
  return {};
}

}  // namespace kiln
