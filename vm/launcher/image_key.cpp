#include "launcher/image_key.h"

#include <sys/platform/x86.h>
#include <sys/stat.h>

#include <algorithm>
#include <clocale>

#include "base/text.h"
#include "jdk-stubs/image/library_image.h"
#include "launcher/vm_flags.h"

namespace kiln::launcher {

namespace {

constexpr size_t kSmallestHeap = 16 * kMB;

// Flags that matter only to what happens after the start. -Xint has an image of its own.
constexpr std::string_view kLaterFlags[] = {"MaxHeapSize",
                                            "InitialHeapSize",
                                            "JavaStackSize",
                                            "DisableExplicitGC",
                                            "ExitOnOutOfMemoryError",
                                            "VerifyAfterGC",
                                            "ScavengeALot",
                                            "FullGCALot",
                                            "DeoptimizeALot",
                                            "DumpSharedSpaces",
                                            "UseCompiler",
                                            "BackgroundCompilation",
                                            "VerifyIR",
                                            "VerifyRegisterAllocation",
                                            "TraceDeoptimization",
                                            "CITime",
                                            "SampleProfile",
                                            "LogOnly",
                                            "DisplayVMOutputToStderr",
                                            "ShowCodeDetailsInExceptionMessages",
                                            "MaxJavaStackTraceDepth",
                                            "ReduceSignalUsage",
                                            "IgnoreUnrecognizedVMOptions",
                                            "PrintCompilation",
                                            "PrintInlining",
                                            "PrintIR",
                                            "PrintLIR",
                                            "PrintAssembly",
                                            "PrintCodeCache",
                                            "PrintTieredEvents",
                                            "PrintMethodData",
                                            "PrintCFGToFile",
                                            "PrintFlagsFinal"};

std::string identity_of(const std::string& path) {
  struct stat status {};
  stat(path.c_str(), &status);
  return concat(status.st_ino, ' ', status.st_size, ' ', status.st_mtim.tv_sec, '.', status.st_mtim.tv_nsec);
}

// The C library has asked the CPU already; asking again is slow in a virtual machine.
std::string cpu_features() {
  std::string features;
  for (const unsigned leaf : {CPUID_INDEX_1, CPUID_INDEX_7, CPUID_INDEX_80000001}) {
    for (const unsigned usable : __x86_get_cpuid_feature_leaf(leaf)->active_array) features += concat(usable, ' ');
  }
  return features;
}

}  // namespace

bool flags_allow_image() {
  const Flags defaults;
  const auto leaves_image_alone = [&](const FlagDescription& flag) {
    return std::visit([&](auto member) { return flags.*member == defaults.*member; }, flag.member) ||
           std::ranges::count(kLaterFlags, flag.name) != 0;
  };
  return (flags.MaxHeapSize == 0 || flags.MaxHeapSize >= kSmallestHeap) &&
         std::ranges::all_of(all_flags(), leaves_image_alone);
}

std::string image_key(const jdk::BootOptions& shared_options) {
  const std::string& home = shared_options.java_home;
  const char* locale = std::setlocale(LC_ALL, "");  // as the library is about to
  std::string key =
      concat("kiln ", identity_of("/proc/self/exe"), "\njdk ", home, ' ', identity_of(home + "/lib/modules"), "\ncpu ",
             cpu_features(), jdk::processor_count(), "\nlocale ", locale == nullptr ? "C" : locale,
             flags.UseCompiler ? "\nmixed" : "\ninterpreted");
  for (const auto& [name, value] : shared_options.properties) key += concat('\n', name, '=', value);
  return key;
}

}  // namespace kiln::launcher
