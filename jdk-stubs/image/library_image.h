// The class library's side of the start-up image.
//
// Before it is saved, the booted library rehearses what small programs do, so that the classes are initialised and the
// call sites linked. Then all that it has learnt about its process is taken out again: properties, streams, threads,
// the class path, native libraries, seeds. Mostly that is done by making classes uninitialised once more.
// A process that maps the image runs the first and third phase of the boot again, and so learns its own.
#pragma once

#include <optional>

#include "jdk-stubs/boot.h"

namespace kiln::jdk {

// The part of `options` that an image is built with. Nothing if the rest would have changed the boot or the rehearsal.
std::optional<BootOptions> options_for_image(const BootOptions& options);

int processor_count();

// After boot(). If anything fails, the process ends with a message on stderr.
void prepare_library_for_image(Thread& thread);

// For boot(), in a process that has mapped an image.
Result<void> resume_library(Thread& thread);

// The steps of prepare_library_for_image().
Result<void> rehearse(Thread& thread);
Result<void> preload_classes(Thread& thread);
void reset_process_classes();
// A line for each reference to an instance of a class that was reset. There must be none.
std::string describe_stale_instances();

}  // namespace kiln::jdk
