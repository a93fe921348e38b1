// Every -XX flag, in one table: type, name, default, meaning. The parser, the help text and the docs derive from it.
// Other options (-Xmx, -Xint, -verbose:class) are spellings of these. Flags do not change once the VM has started.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/address_space.h"

namespace kiln {

using ByteCount = uint64_t;                   // takes the suffixes k, m, g and t
using StringList = std::vector<std::string>;  // each use of the flag adds one

// clang-format off
#define KILN_FLAGS(X) \
  /* Memory */ \
  X(ByteCount, MaxHeapSize, 0, "Most memory that the heap may use (-Xmx); by default a quarter of RAM") \
  X(ByteCount, InitialHeapSize, 0, "Size that old objects may approach before the whole heap is marked (-Xms)") \
  X(ByteCount, JavaStackSize, kMB, "Stack of each Java thread (-Xss)") \
  X(bool, UseBoehmGC, false, "Use the Boehm collector in place of Kiln's own") \
  X(bool, GenerationalGC, true, "Collect young objects on their own") \
  X(bool, ConcurrentGC, true, "Mark the whole heap while the program runs") \
  X(bool, DisableExplicitGC, false, "Ignore System.gc()") \
  X(bool, ClassUnloading, true, "Free the classes of unreachable class loaders") \
  X(bool, ExitOnOutOfMemoryError, false, "Exit with code 3 at the first OutOfMemoryError") \
  X(bool, VerifyAfterGC, false, "Check each collection with an independent marking") \
  X(bool, ScavengeALot, false, "Stress: collect young objects very often") \
  X(bool, FullGCALot, false, "Stress: collect the whole heap very often") \
  /* Loading */ \
  X(bool, BytecodeVerificationRemote, true, "Verify classes from outside the JDK") \
  X(bool, BytecodeVerificationLocal, false, "Verify the JDK's own classes too (-Xverify:all)") \
  X(bool, LinkShortcuts, true, "Link lambdas, string concatenation and record methods without running their bootstrap methods") \
  X(bool, UseSharedSpaces, true, "Start from the start-up image; off is -Xshare:off") \
  X(bool, DumpSharedSpaces, false, "Build the start-up image and exit (-Xshare:dump)") \
  /* Tiers */ \
  X(bool, UseCompiler, true, "Compile hot methods; off is -Xint") \
  X(bool, UseInterpreter, true, "Interpret methods until they are hot; off is -Xcomp") \
  X(bool, BackgroundCompilation, true, "Compile on a thread of its own; off is -Xbatch") \
  X(bool, TieredCompilation, true, "Profile at level 3 before compiling at level 4") \
  X(int64_t, TieredStopAtLevel, 4, "Highest level to compile at: 0, 1, 3 or 4") \
  X(bool, UseOnStackReplacement, true, "Move a running loop into compiled code") \
  X(int64_t, Tier3InvocationThreshold, 200, "Calls that make an interpreted method hot") \
  X(int64_t, Tier3MinInvocationThreshold, 100, "Calls needed before Tier3CompileThreshold counts") \
  X(int64_t, Tier3CompileThreshold, 2000, "Calls plus loop iterations that make an interpreted method hot") \
  X(int64_t, Tier3BackEdgeThreshold, 7000, "Iterations that make an interpreted loop hot") \
  X(int64_t, Tier4InvocationThreshold, 5000, "Calls that make a profiled method hot") \
  X(int64_t, Tier4MinInvocationThreshold, 600, "Calls needed before Tier4CompileThreshold counts") \
  X(int64_t, Tier4CompileThreshold, 15000, "Calls plus loop iterations that make a profiled method hot") \
  X(int64_t, Tier4BackEdgeThreshold, 40000, "Iterations that make a profiled loop hot") \
  X(int64_t, CompileThreshold, 10000, "Calls plus loop iterations that make a method hot without tiers") \
  X(double, CompileThresholdScaling, 1.0, "Factor on every threshold") \
  X(StringList, CompileCommand, {}, "compileonly, exclude, dontinline, inline or print, then a comma and Class::method") \
  X(StringList, CompileOnly, {}, "Compile only the methods that match Class::method") \
  X(ByteCount, ReservedCodeCacheSize, 240 * kMB, "Most memory for compiled methods; at least 64k") \
  X(bool, DeoptimizeALot, false, "Stress: deoptimise compiled frames very often") \
  /* Compiler */ \
  X(bool, Inline, true, "Inline calls") \
  X(int64_t, C1MaxInlineSize, 35, "Largest method, in bytes, that levels 1 and 3 inline") \
  X(int64_t, C1MaxInlineLevel, 9, "Deepest inlining at levels 1 and 3") \
  X(int64_t, MaxInlineSize, 35, "Largest method, in bytes, that level 4 inlines at a cool call site") \
  X(int64_t, FreqInlineSize, 325, "Largest method, in bytes, that level 4 inlines at a hot call site") \
  X(int64_t, MaxInlineLevel, 15, "Deepest inlining at level 4") \
  X(bool, DoEscapeAnalysis, true, "Replace objects that do not escape by their fields") \
  X(bool, EliminateLocks, true, "Remove locking that no other thread can observe") \
  X(bool, RangeCheckElimination, true, "Remove array bounds checks that cannot fail") \
  X(int64_t, LoopUnrollLimit, 60, "Largest loop body, in instructions, to unroll") \
  X(bool, UseSuperWord, true, "Vectorise array loops") \
  X(int64_t, UseAVX, 2, "Highest AVX level to use if the CPU has it; 0 is baseline x86-64") \
  X(StringList, DisablePass, {}, "Skip the named compiler pass") \
  X(bool, VerifyIR, false, "Validate the HIR after each pass") \
  X(bool, VerifyRegisterAllocation, false, "Check each register allocation") \
  /* Diagnostics */ \
  X(bool, PrintCompilation, false, "Log each compilation, and code that is discarded") \
  X(bool, PrintInlining, false, "Log each decision about inlining") \
  X(bool, PrintIR, false, "Print the HIR after each pass") \
  X(bool, PrintLIR, false, "Print the LIR before and after register allocation") \
  X(bool, PrintAssembly, false, "Disassemble compiled methods") \
  X(bool, PrintCodeCache, false, "Describe the code cache at exit") \
  X(bool, TraceDeoptimization, false, "Log each deoptimisation with the frames that it rebuilds") \
  X(bool, PrintTieredEvents, false, "Log each request for a compilation, with the counts that caused it") \
  X(bool, PrintMethodData, false, "Print the counters and profiles of methods at exit") \
  X(bool, PrintCFGToFile, false, "Write each compilation to a .cfg file for c1visualizer") \
  X(bool, PrintInterpreter, false, "Disassemble the interpreter's templates") \
  X(bool, TraceBytecodes, false, "Log each interpreted instruction with its operand stack and locals") \
  X(bool, PrintBytecodeHistogram, false, "Print at exit how often each opcode was interpreted") \
  X(bool, SampleProfile, false, "Sample where time goes, by method and level (-Xprof)") \
  X(StringList, LogOnly, {}, "Narrow all logs to 'app', or to what matches Class or Class::method") \
  X(bool, Repeatable, false, "Make the logs of a single-threaded program the same on every run") \
  X(bool, CITime, false, "Print the compiler's speed at exit") \
  X(bool, PrintFlagsFinal, false, "Print every flag with its value") \
  X(bool, DisplayVMOutputToStderr, false, "Write logs to stderr") \
  X(bool, ShowCodeDetailsInExceptionMessages, true, "Say what was null in a NullPointerException") \
  X(int64_t, MaxJavaStackTraceDepth, 1024, "Most frames in a stack trace") \
  X(bool, ReduceSignalUsage, false, "Leave SIGHUP, SIGINT, SIGTERM and SIGQUIT alone (-Xrs)") \
  X(bool, IgnoreUnrecognizedVMOptions, false, "Pass over unknown options")
// clang-format on

struct Flags {
#define KILN_DECLARE_FLAG(Type, name, initial, meaning) Type name = initial;
  KILN_FLAGS(KILN_DECLARE_FLAG)
#undef KILN_DECLARE_FLAG
};

inline Flags& flags = *new Flags;  // never destroyed: threads outlive main()

}  // namespace kiln
