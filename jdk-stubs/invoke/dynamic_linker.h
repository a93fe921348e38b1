// Dynamic linking (JVMS 5.4.3.5, 5.4.3.6). The VM resolves the names and constants, and the library does the rest in
// Java: it builds method types and handles, runs bootstrap methods, and answers each call site with a static adapter
// method and a hidden last argument for it. docs/method-handles.md follows one call all the way.
#pragma once

#include "runtime/library.h"

namespace kiln::jdk {

DynamicLinker& library_linker();

}  // namespace kiln::jdk
