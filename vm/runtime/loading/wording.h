// Phrases that recur in the messages of loading and linking, as `java` words them.
#pragma once

#include <string>
#include <string_view>

#include "model/class.h"
#include "model/loader.h"

namespace kiln {

// "class", "abstract class" or "interface".
std::string_view kind_of(AccessFlags access);
inline std::string_view kind_of(const Class& klass) { return kind_of(klass.access); }

// "abstract void run(int)"
std::string describe_without_holder(const Method& method);

// "module java.base", or "unnamed module @0x1b6d3586".
std::string describe_module(const Module& module);

// "p.A is in unnamed module of loader 'app'"
std::string describe_origin(const Class& klass);

// The same, and ", parent loader 'app'" unless the loader is built in.
std::string describe_origin_and_parent(const Class& klass);

}  // namespace kiln
