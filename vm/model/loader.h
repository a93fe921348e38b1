// Class loaders, modules and run-time packages.
#pragma once

#include "base/arena.h"
#include "base/symbol.h"
#include "model/object.h"

namespace kiln {

struct Namespace;

struct Loader {
  bool is_bootstrap() const { return object == nullptr; }

  Arena arena{Arena::Kind::Metadata};  // all that this loader defines; freed with it
  Object* object = nullptr;            // the java.lang.ClassLoader
  Symbol description;                  // as messages name it: 'bootstrap', 'app', p.MyLoader @1b6d3586
  Symbol parent_description;           // absent for a built-in loader
  bool is_built_in = false;            // bootstrap, platform or application: never unloaded
  bool is_jdk = false;                 // bootstrap or platform: its classes are trusted
  bool is_parallel_capable = false;
  struct Module* unnamed_module = nullptr;
  Namespace* names = nullptr;  // the classes and packages that it knows
};

struct Module {
  bool is_named() const { return static_cast<bool>(name); }

  Symbol name, version, location;
  Loader* loader = nullptr;
  Object* object = nullptr;  // the java.lang.Module; null early in the boot
  bool is_open = false;
};

struct Package {
  Symbol name;  // "java/lang"; the empty symbol for the unnamed package
  Module* module = nullptr;
};

}  // namespace kiln
