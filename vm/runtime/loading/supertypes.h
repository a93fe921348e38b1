// Stage 2 of verification, metadata: a class must fit the types that it extends and implements (JVMS 5.3.5).
//
// Its superclass is a class that is not final; its interfaces are interfaces; it may access each, and each that is
// sealed permits it; it is not its own ancestor; and it overrides no final method.
#pragma once

#include <span>

#include "base/result.h"
#include "model/class.h"
#include "model/loader.h"

namespace kiln {

class Thread;

struct Supertypes {
  Class* super = nullptr;
  std::span<Class*> interfaces;
};

// A class that has passed stage 1.
struct ParsedClass {
  Loader& loader;
  const classfile::ClassFile& file;
  Symbol name;
  bool is_hidden;
};

// Loads them through the class's loader, and checks that each is of the right kind. The list is allocated in `arena`.
Result<Supertypes> load_supertypes(Thread& thread, const ParsedClass& parsed, Arena& arena);

// Raises ClassCircularityError if this thread is loading the supertypes of that very class.
Result<void> check_circularity(Thread& thread, const Loader& loader, Symbol name);

// The checks that need the class itself: its name, package and supertypes are set.
Result<void> check_inheritance(Thread& thread, Class& klass);

Thrown raise_final_override(Thread& thread, const Class& klass, const Method& final_method);

}  // namespace kiln
