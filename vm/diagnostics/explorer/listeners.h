// The parts of the explorer that listen to the VM, and what they share.
#pragma once

#include <string>
#include <string_view>

#include "base/clock.h"
#include "model/class.h"

namespace kiln::explorer {

void record_classes(std::string_view source_path);
void record_timeline();
void record_compilations();
void record_markings();

void sample_heap();

// Only the user's own code and objects are recorded in depth: what -XX:LogOnly selects, or else the application's.
bool is_own(const Class& klass);
bool is_own(const Method& method);

// "p/Main.java", or empty if the class does not say.
std::string source_name(const Class& klass);

}  // namespace kiln::explorer
