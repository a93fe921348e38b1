// -Xexplain writes one HTML page that explains a run, and needs nothing but a browser.
//
// While the program runs, listeners turn the VM's events into JSON and add it to the recording (recording.h). At exit
// the recording is put into the page, whose script (page/) draws it. The script computes no facts of its own, except
// for the replay of a marking without its barrier. page/types.d.ts describes the JSON.
//
//   classes.cpp        delegation, verification, initialisation, and the sources
//   timeline.cpp       the life of compiled code, deoptimisations, pauses, and the use of memory
//   compilations.cpp   every form of a method, from bytecode to assembly
//   markings.cpp       tri-color marking
#pragma once

#include <string>

#include "base/result.h"

namespace kiln::explorer {

struct Options {
  std::string page_path;    // empty if no page is wanted
  std::string source_path;  // folders, separated by colons
};

// Call once, before the VM starts. The failure says why there can be no page.
Result<void, std::string> start(const Options& options, const std::string& program);

// Writes the page, if start() was called.
void finish(int exit_code);

}  // namespace kiln::explorer
