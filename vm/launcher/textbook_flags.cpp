#include "launcher/textbook_flags.h"

#include "base/split.h"

namespace kiln::launcher {
namespace {

using enum TextbookFlags::Treatment;

constexpr TextbookFlags kTextbookFlags[] = {
    {Accept, "UnlockDiagnosticVMOptions UnlockExperimentalVMOptions", "no flag needs unlocking"},
    {Accept, "-client -server -Xfuture", "there is one VM"},
    {Accept, "UsePerfData PerfDisableSharedMem", "Kiln keeps no counters for jstat"},

    {Warn,
     "UseSerialGC UseParallelGC UseG1GC UseZGC UseShenandoahGC UseEpsilonGC UseConcMarkSweepGC UseParNewGC "
     "UseParallelOldGC ParallelGCThreads ConcGCThreads MaxGCPauseMillis GCTimeRatio G1HeapRegionSize "
     "InitiatingHeapOccupancyPercent CMSInitiatingOccupancyFraction UseStringDeduplication UseGCOverheadLimit "
     "ExplicitGCInvokesConcurrent",
     "Kiln has its own mark-sweep collector, and Boehm's with -XX:+UseBoehmGC"},
    {Warn,
     "-Xmn NewSize MaxNewSize NewRatio SurvivorRatio TargetSurvivorRatio MaxTenuringThreshold PretenureSizeThreshold "
     "PrintTenuringDistribution HandlePromotionFailure UseAdaptiveSizePolicy",
     "objects never move, so the heap has no eden or survivor spaces"},
    {Warn,
     "MinHeapSize MinHeapFreeRatio MaxHeapFreeRatio MaxRAM MaxRAMPercentage MinRAMPercentage InitialRAMPercentage "
     "AlwaysPreTouch UseLargePages UseTransparentHugePages UseNUMA UseContainerSupport SoftRefLRUPolicyMSPerMB",
     "the heap sizes itself, up to -Xmx"},
    {Warn, "UseTLAB TLABSize ResizeTLAB", "threads always allocate from memory of their own"},
    {Warn, "UseCompressedOops UseCompressedClassPointers ObjectAlignmentInBytes RestrictContended",
     "there is one object layout, with 32-bit references"},
    {Warn, "PermSize MaxPermSize MetaspaceSize MaxMetaspaceSize CompressedClassSpaceSize",
     "metadata has a fixed area of 512 MB"},
    {Warn, "SharedArchiveFile ArchiveClassesAtExit", "Kiln does not read HotSpot's archives"},
    {Warn, "UseBiasedLocking BiasedLockingStartupDelay UseHeavyMonitors", "locks are thin until they are contended"},
    {Warn, "OnStackReplacePercentage InterpreterProfilePercentage UseCounterDecay CounterHalfLifeTime CICompilerCount",
     "tiering follows the Tier3 and Tier4 thresholds, on one compiler thread"},
    {Warn, "InitialCodeCacheSize SegmentedCodeCache UseCodeCacheFlushing",
     "the code cache is one area, which evicts when it is full"},
    {Warn,
     "RewriteBytecodes TypeProfileWidth PerBytecodeTrapLimit PerMethodTrapLimit EliminateAllocations "
     "OmitStackTraceInFastThrow OptimizeStringConcat UseCountedLoopSafepoints PreserveFramePointer "
     "DebugNonSafepoints AutoBoxCacheMax InlineSmallCode",
     "the interpreter and compiler have no such setting"},
    {Warn, "PrintGCDateStamps PrintHeapAtGC PrintGCApplicationStoppedTime", "-Xlog:gc logs each collection"},
    {Warn,
     "PrintOptoAssembly PrintAssemblyOptions PrintLIRWithAssembly PrintCFG PrintIdealGraphFile "
     "TraceLinearScanLevel PrintEscapeAnalysis PrintEliminateAllocations",
     "-XX:+PrintIR, PrintLIR and PrintAssembly show the compiler's work"},
    {Warn, "LogCompilation TraceOnStackReplacement TraceDependencies PrintMethodFlushing",
     "-XX:+PrintCompilation gives the reason for each compilation and discard"},
    {Warn,
     "-Xcheck:jni -Xdebug -verbose:jni -verbose:module PrintStubCode "
     "PrintFieldLayout CountBytecodes PrintCommandLineFlags "
     "HeapDumpOnOutOfMemoryError HeapDumpPath NativeMemoryTracking ErrorFile",
     "Kiln does not have this diagnostic"},

    {Replace, "TraceClassLoading", "-Xlog:class+load"},
    {Replace, "TraceClassUnloading", "-Xlog:class+unload"},
    {Replace, "PrintGCTimeStamps", "-Xlog:gc"},
    {Replace, "BackEdgeThreshold", "-XX:Tier3BackEdgeThreshold=<number>"},
    {Replace, "PrintHIR", "-XX:+PrintIR"},

    {Refuse, "-javaagent -agentlib -agentpath -Xrun", "Kiln has no agents, JVMTI or debugger"},
    {Refuse, "StartFlightRecording FlightRecorder", "Kiln has no flight recorder"},
};

}  // namespace

std::span<const TextbookFlags> all_textbook_flags() { return kTextbookFlags; }

const TextbookFlags* find_textbook_flag(std::string_view name) {
  for (const TextbookFlags& row : kTextbookFlags) {
    for (const std::string_view listed : split(row.names, ' ')) {
      if (listed.starts_with('-') ? name.starts_with(listed) : name == listed) return &row;
    }
  }
  return nullptr;
}

}  // namespace kiln::launcher
