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

// After boot(), in this order. If anything fails, the process ends with a message on stderr.
void forget_boot(Thread& thread);     // leaves the library as a process finds it in an image
void rehearse_start(Thread& thread);  // does what every run does, and no more
void prepare_library_for_image(Thread& thread);

// For boot(), in a process that has mapped an image.
Result<void> resume_library(Thread& thread);

// The steps of those.
Result<void> rehearse_launch(Thread& thread);
Result<void> rehearse(Thread& thread);
Result<void> preload_classes(Thread& thread);
Result<Object*> new_class_path(Thread& thread, Object* text);
void reset_process_classes();
// A line for each reference to an instance of a class that was reset. There must be none.
std::string describe_stale_instances();

// `listed` is a class, which includes its nested classes, or, with a final slash, a package.
bool is_within(const Class& klass, std::string_view listed);
bool belongs_to_process(const Class& klass);  // reset_process_classes() would reset it
void clear_static_fields(Class& klass);       // but for constants

}  // namespace kiln::jdk
