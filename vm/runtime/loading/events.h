// What loading, verification and initialisation tell about themselves (base/events.h).
#pragma once

#include <cstdint>
#include <string_view>

#include "model/class.h"
#include "model/loader.h"

namespace kiln {

// The VM has asked `loader` for a class that the loader did not know yet. What a loader asks of its parent is Java
// code, which the VM does not see; requests to the bootstrap loader always show.
struct ClassRequested {
  const Loader& loader;
  Symbol name;
};

// A loader's Java code looks among the classes that it knows already. By custom each loader on the way up does so.
struct LoaderConsulted {
  const Loader& loader;
  std::string_view binary_name;
};

// The end of the VM's request. If the class has another loader, the request was delegated.
struct ClassRequestAnswered {
  const Loader& loader;
  Symbol name;
  const Class* klass;  // null if the loader refused
};

struct ClassLoaded {
  const Class& klass;
  std::string_view source;  // "jrt:/java.base", a URL, a path, or the class for which it was generated
  size_t file_size;
};

// The four stages of verification (classfile/class_error.h).
enum class Stage : uint8_t { Format = 1, Metadata, Bytecode, References };

constexpr std::string_view name_of(Stage stage) {
  constexpr std::string_view kNames[] = {"format", "metadata", "bytecode", "references"};
  return kNames[static_cast<int>(stage) - 1];
}

// For the first three stages. The fourth never ends: it passes one ReferenceResolved at a time.
struct StagePassed {
  Stage stage;
  const Class& klass;
  bool was_trusted;  // the checks that only a faulty compiler can fail were skipped
};

// Programs can read an error's message, so it has the words of `java`. This event adds the stage and the place.
struct StageFailed {
  Stage stage;
  Symbol class_name;  // may be absent in stage 1
  PoolIndex entry;    // in stage 4
  Object& error;      // about to be thrown
};

struct ReferenceResolved {
  const Class& from;
  PoolIndex entry;
  const Class& target;  // the class itself, or the one that declares the member
  Symbol member;        // absent for a class
};

struct InitializationStarted {
  const Class& klass;
  bool has_initializer;
};

struct InitializationEnded {
  const Class& klass;
  bool succeeded;
};

// Emitted with the world stopped, just before the class's memory is freed.
struct ClassUnloaded {
  const Class& klass;
};

}  // namespace kiln
