#include "launcher/startup.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>

#include "base/events.h"
#include "base/flags.h"
#include "base/image_memory.h"
#include "image/ahead_of_time.h"
#include "image/image_cache.h"
#include "image/image_file.h"
#include "jdk-stubs/image/library_image.h"
#include "launcher/assembly.h"
#include "launcher/image_key.h"
#include "runtime/loading/class_loading.h"
#include "runtime/loading/events.h"
#include "runtime/threads/safepoint.h"

namespace kiln::launcher {

namespace {

constexpr size_t kBuilderHeap = 256 * kMB;

void silence_streams() {
  const int nowhere = open("/dev/null", O_RDWR);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (stream != STDERR_FILENO || !flags.DumpSharedSpaces) dup2(nowhere, stream);
  }
}

// Runs in a child process that knows nothing of this run but what the key names.
[[noreturn]] void write_image(int file, const std::string& key, const jdk::BootOptions& options) {
  silence_streams();
  if (chdir("/") != 0) _exit(1);
  const bool compiles = flags.UseCompiler;
  // The rehearsal is interpreted, so that no profile or guess of its own outlives it.
  flags = {.MaxHeapSize = kBuilderHeap, .UseCompiler = false};
  run_vm([&](Thread& thread) {
    jdk::boot(thread, options);
    jdk::forget_boot(thread);
    const std::vector<Method*> at_start = image::methods_run_by([&] { jdk::rehearse_start(thread); });
    jdk::prepare_library_for_image(thread);
    flags.UseCompiler = compiles;
    image::compile_ahead_of_time(thread, at_start);
    thread.enter_native();  // no word of this thread's stack is to keep garbage alive
    with_world_stopped([&] { _exit(image::save(file, key) ? 0 : 1); });
  });
}

[[noreturn]] void finish_dump(const char* problem, const std::string& path) {
  problem == nullptr ? std::printf("Wrote %s\n", path.c_str())
                     : std::fprintf(stderr, "Error: no start-up image was written: %s\n", problem);
  std::fflush(stdout);
  _exit(problem == nullptr ? 0 : 1);
}

}  // namespace

void use_startup_image(const jdk::BootOptions& options) {
  const bool dumps = flags.DumpSharedSpaces;
  const std::optional<jdk::BootOptions> shared = flags_allow_image() ? jdk::options_for_image(options) : std::nullopt;
  if (!shared) return dumps ? finish_dump("these options always boot from class files", {}) : void();
  const std::optional<image::CacheEntry> entry = image::CacheEntry::find(image_key(*shared));
  if (!entry) return dumps ? finish_dump("there is no cache folder that only this user can write", {}) : void();

  if (!dumps && entry->map()) return;
  const bool built = entry->build(dumps, [&](int file) { write_image(file, entry->key(), *shared); });
  if (dumps) finish_dump(built ? nullptr : "building it failed", entry->path());
  if (built) entry->map();
}

void start_library(Thread& thread, jdk::BootOptions options) {
  if (!is_image_mapped()) return jdk::boot(thread, std::move(options));
  if (Listeners<ClassLoaded>::all != nullptr) {
    for_each_class([](Class& klass) {
      if (klass.file != nullptr) emit([&] { return ClassLoaded{klass, "shared objects file", 0}; });
    });
  }
  jdk::boot(thread, std::move(options), jdk::resume_library);
}

}  // namespace kiln::launcher
