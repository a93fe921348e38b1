"""The VM's logs: their formats, and the proof that they give of what happens to classes, code and the heap."""

import re
import tempfile
from pathlib import Path

from cfg_format import read_cfg
from lib.harness import ROOT, KilnTest
from lib.jdk import compile_each

CLASSES = tempfile.TemporaryDirectory()


def setUpModule() -> None:
    sources = [*Path(__file__).parent.glob("*.java"), *(ROOT / "examples").glob("*.java")]
    compile_each([["-d", CLASSES.name, *map(str, sources)]])


def tearDownModule() -> None:
    CLASSES.cleanup()


class LogTest(KilnTest):
    def log_of(self, options: str, *program: str) -> str:
        return self.output_of(*options.split(), "-cp", CLASSES.name, *program)

    def assert_in_order(self, log: str, *patterns: str) -> None:
        position = 0
        for pattern in patterns:
            found = re.compile(pattern, re.M).search(log, position)
            if not found:
                self.fail(f"no {pattern!r} after position {position} of:\n{log[-6000:]}")
            position = found.end()


class Xlog(LogTest):
    def test_verbose_class(self) -> None:
        self.assert_in_order(
            self.log_of("-Xshare:off -verbose:class", "LongLoop"),
            r"^\[\d+\.\d{3}s\]\[info\]\[class,load\] java\.lang\.Object source: jrt:/java\.base$",
            rf"\] LongLoop source: file:{CLASSES.name}/$",
        )

    def test_the_verifiers_frames(self) -> None:
        self.assertRegex(
            self.log_of("-Xlog:verification=debug::none -XX:LogOnly=Phases::favourite", "Phases"),
            r"stage 2 \(metadata\)\nVerifying Phases.favourite\(I\)I\n"
            r" +0  iload_0 +locals \[int\] stack \[\]\n +1  bipush 31 .*\n +3  imul +locals \[int\] stack \[int, int\]",
        )

    def test_a_class_from_request_to_initialisation(self) -> None:
        self.assert_in_order(
            self.log_of("-Xshare:off -Xlog:class*=debug,verification::none", "LongLoop"),
            "^'app' is asked for LongLoop$",
            "^'bootstrap' does not have LongLoop$",
            r"^LongLoop passed stage 1 \(format\)$",
            r"^LongLoop passed stage 2 \(metadata\)$",
            "^'app' has defined LongLoop$",
            r"^LongLoop passed stage 3 \(bytecode\)$",
            "^Initializing 'LongLoop'",
            r"^LongLoop java\.lang\.System\.out #\d+$",
        )

    def test_gc(self) -> None:
        self.assert_in_order(
            self.log_of("-Xmx64m -Xlog:gc", "Garbage"),
            r"^\[[\d.]+s\]\[info\]\[gc\] Using Mark Sweep$",
            r"\[gc\] GC\(\d+\) Pause [\w ]+ \(Allocation Failure\) \d+M->\d+M\(\d+M\) \d+\.\d{3}ms$",
            "^the last list starts with 4999$",
        )

    def test_selectors(self) -> None:
        for option, expected in {
            "gc": {"gc"},
            "gc*": {"gc", "gc,init", "gc,heap"},
            "heap+gc": {"gc,heap"},
            "gc*,gc+init=off,gc=warning": {"gc,heap"},
            "gc:stdout:tags -Xlog:disable -Xlog:gc+init": {"gc,init"},
        }.items():
            with self.subTest(option):
                log = self.log_of(f"-Xmx64m -Xlog:{option}:stdout:tags", "Garbage")
                self.assertEqual(expected, set(re.findall(r"^\[(.*?)\] ", log, re.M)))

    def test_outputs_and_decorators(self) -> None:
        self.assertEqual("1500000\n", self.log_of("-Xlog:gc:file=gc.log:l,time,pid -Xloggc:old-%p.log", "LongLoop"))
        first = r"\A\[\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}\+0000\]\[(\d+)\]\[info\] Using Mark Sweep\n"
        (process,) = re.findall(first, (self.folder / "gc.log").read_text())
        self.assertIn("Using Mark Sweep", (self.folder / f"old-{process}.log").read_text())
        moved = self.kiln("-Xlog:gc", "-XX:+DisplayVMOutputToStderr", "-cp", CLASSES.name, "LongLoop")
        self.assertEqual("1500000\n", moved.out)
        self.assertIn("Using Mark Sweep", moved.err)

    def test_mistakes(self) -> None:
        for option, hint in {"gc=loud": "no level", "gc::clock": "no decorator", "gc:none/f": "cannot write"}.items():
            outcome = self.kiln(f"-Xlog:{option}", "-version")
            self.assertEqual(1, outcome.code)
            self.assertIn(hint, outcome.hints)
        self.assertIn("no log has the tags gcc", self.kiln("-Xlog:gcc", "-version").err)
        self.assertIn("class+resolve=debug", self.output_of("-Xlog:help"))


class Tiers(LogTest):
    def test_a_method_climbs_at_its_thresholds(self) -> None:
        options = "-Xbatch -XX:+PrintCompilation -XX:CompileOnly=Phases::favourite -XX:+CITime -XX:+PrintCodeCache"
        self.assert_in_order(
            self.log_of(options, "Phases"),
            r"^\d+    1    b  3       Phases::favourite \(8 bytes\)   \(200 calls reached Tier3InvocationThreshold\)$",
            r"^\d+    2    b  4       Phases::favourite \(8 bytes\)   \(5000 calls reached Tier4InvocationThreshold\)$",
            r"^\d+    1       3       Phases::favourite \(8 bytes\)   made not entrant: replaced by newer code$",
            r"^  Tier4 \{speed: \d+ bytes/s; [\d.]+ s, 8 bytes, 1 methods",
            r"^CodeCache: size=245760Kb used=\d+Kb max_used=\d+Kb free=\d+Kb$",
        )

    def test_a_running_loop_climbs_falls_and_climbs_again(self) -> None:
        options = "-Xbatch -XX:+PrintCompilation -Xlog:jit+osr,deoptimization -XX:CompileOnly=LongLoop::*"
        options += " -XX:Tier3BackEdgeThreshold=60000"
        self.assert_in_order(
            self.log_of(options, "LongLoop"),
            r"%  b  3       LongLoop::main @ \d+ \(\d+ bytes\)   \(60000 iterations reached Tier3BackEdgeThreshold\)",
            r"entering #1 level 3 LongLoop::main @",
            r"entering #2 level 4 LongLoop::main @",
            r"Deoptimizing #2 level 4 .*: Unreached",
            r"entering #\d+ level 4 LongLoop::main @",
            "^1500000$",
        )

    def test_compiler_output(self) -> None:
        options = "-Xbatch -XX:CompileOnly=Phases::favourite -XX:+PrintIR -XX:+PrintLIR -XX:+PrintAssembly"
        self.assert_in_order(
            self.log_of(options, "Phases"),
            "^HIR of #1 level 3 Phases::favourite .* after build$",
            "^LIR of #1 level 3 Phases::favourite",
            "^Assembly of #1 level 3 Phases::favourite",
            r"\bret\b",
        )

    def test_evicted_code_is_compiled_again(self) -> None:
        log = self.log_of("-Xbatch -XX:ReservedCodeCacheSize=64k -Xlog:codecache=debug::none", "Phases")
        self.assert_in_order(
            log,
            r"^installed #\d+ level \d Phases::favourite",
            "^hash ",
            r"^evicted #\d+ level \d Phases::favourite .*: \w",
            r"^freed #\d+",
            "^sum ",
            r"^installed #\d+ level \d Phases::favourite",
        )
        results = re.findall(r"^(?:hash|sum) .*", log, re.M)
        self.assertEqual(self.java("-cp", CLASSES.name, "Phases").out.splitlines(), results)

    def test_one_small_method_displaces_code_that_has_gone_cold(self) -> None:
        crowd = range(1500)
        methods = " ".join(f"static int m{n}(int x) {{ return x + {n}; }}" for n in crowd)
        calls = " ".join(f"m{n}(i);" for n in crowd)
        source = self.write("Late.java", f"""class Late {{
            {methods}
            static int late(int x) {{ return x * 31; }}
            public static void main(String[] args) {{
                for (int i = 0; i < 250; i++) {{ {calls} }}
                for (int i = 0; i < 4000; i++) late(i);
            }}
        }}""")
        compile_each([["-d", CLASSES.name, str(source)]])
        options = "-Xbatch -XX:ReservedCodeCacheSize=64k -Xlog:codecache=debug::none -XX:CompileOnly=Late::*"
        self.assert_in_order(
            self.log_of(f"{options} -XX:-UseOnStackReplacement", "Late"),
            r"^no room for #\d+ level 3 Late::late",
            r"^evicted #\d+ level 3 Late::m",
            r"^installed #\d+ level 3 Late::late",
        )


class Deoptimization(LogTest):
    def guess(self, method: str, options: str = "") -> str:
        selection = f"-XX:CompileOnly=Guesses::{method} -XX:CompileCommand=dontinline,Guesses$Callees::*"
        logs = "-XX:+PrintCompilation -XX:+TraceDeoptimization"
        return self.log_of(f"-Xbatch {logs} {selection} {options}", "Guesses", method)

    def test_each_guess_fails_once_and_the_method_recovers(self) -> None:
        for method, reason, result in (
            ("unreached", "Unreached", "6"),
            ("nullCheck", "NullCheck", "NullPointerException"),
            ("rangeCheck", "RangeCheck", "ArrayIndexOutOfBoundsException"),
            ("zeroDivisor", "ZeroDivisor", "ArithmeticException"),
            ("castCheck", "(CastCheck|ClassCheck)", "ClassCastException"),
            ("classCheck", "ClassCheck", "4"),
            ("exception", "Exception", "9"),
            ("assumption", r".*Base::value is now overridden|.*Base now has a subclass|an assumption", "2"),
        ):
            with self.subTest(method):
                log = self.guess(method)
                optimized = rf"b  4       Guesses::{method} \(\d+ bytes\)   \("
                failure = rf"^Deoptimizing #\d+ level 4 Guesses::{method} .*: (?:{reason})"
                rebuilt = rf"^  rebuilt Guesses::{method} @ \d+ \(line \d+\)"
                answer = f"^result {result}$"
                self.assert_in_order(log, optimized, failure, rebuilt, answer, optimized, answer)
                self.assertEqual(1, log.count("Deoptimizing"), log)

    def test_guesses_about_loops_intrinsics_and_names_fail_too(self) -> None:
        for method, options, reason, result in (
            ("loopPredicate", "", "LoopPredicate", "ArrayIndexOutOfBoundsException"),
            ("branchPredicate", "", "BranchPredicate", "0"),
            ("intrinsic", "", "Intrinsic", "ClassCastException"),
            ("unlinked", "-XX:-TieredCompilation", "Unlinked", "7"),
        ):
            with self.subTest(method):
                failure = rf"^Deoptimizing #\d+ level 4 Guesses::{method} .*: {reason}"
                answer = f"^result {result}$"
                self.assert_in_order(self.guess(method, options), failure, answer, answer)

    def test_inlined_frames_and_locks_are_rebuilt(self) -> None:
        self.assert_in_order(
            self.guess("inlined", "-XX:+PrintInlining"),
            r"b  4       Guesses::inlined .*\n {30}@ \d+   Guesses::unreached \(\d+ bytes\)   (?!failed)\w",
            r"^  rebuilt Guesses::unreached @ .* locks=0\n  rebuilt Guesses::inlined @ .* stack=1 locks=1$",
            "^result 106$",
        )


class Studies(LogTest):
    ALL = "-XX:+PrintCompilation -XX:+PrintInlining -XX:+PrintTieredEvents -XX:+TraceDeoptimization -Xlog:all=debug"

    def test_logs_narrow_without_changing_what_runs(self) -> None:
        everything = self.log_of(f"-XX:+Repeatable {self.ALL}", "WrongGuess").splitlines()
        self.assertTrue(any("] java.lang.String source" in line for line in everything))
        for focus, shown, hidden in (
            ("app", r"WrongGuess\$Square source.*  WrongGuess::main @", r"\] java\.|b  \d +java\."),
            ("WrongGuess::tw*", r"b  4 +WrongGuess::twice", r"b  \d +(?!WrongGuess::twice)\S"),
        ):
            log = self.log_of(f"-XX:+Repeatable -XX:LogOnly={focus} {self.ALL}", "WrongGuess")
            self.assertRegex(log, f"(?s){shown}")
            self.assertNotRegex(log, hidden)
            self.assertEqual([], sorted(set(log.splitlines()) - set(everything))[:5])

    def test_repeatable_logs(self) -> None:
        for program in ("Phases", "Garbage"):
            first, *others = (self.log_of(f"-Xmx64m -XX:+Repeatable {self.ALL}", program) for _ in range(3))
            self.assertIn("0.000000: [compile level=3 [", first)
            for other in others:
                pairs = zip(first.split("\n"), other.split("\n"))
                self.assertIsNone(next((pair for pair in pairs if pair[0] != pair[1]), None))

    def test_method_data(self) -> None:
        options = "-Xbatch -XX:+PrintMethodData -XX:LogOnly=Guesses::classCheck,Guesses::main"
        self.assert_in_order(
            self.log_of(options, "Guesses", "classCheck"),
            r"^Guesses::classCheck\(I\)I\n  level: [34]$",
            r"^  failed guess @ 5: ClassCheck$",
            r"^    5  invokeinterface .*corners.*\n +Guesses\$Triangle\(\d+\)",
            r"^Guesses::main\(.*\n.*\n  invocation_counter: [01]$",
        )

    def test_cfg_file(self) -> None:
        self.log_of("-Xbatch -XX:+PrintCFGToFile", "Phases")
        sections = [part for file in self.folder.glob("output_tid*_pid*.cfg") for part in read_cfg(file.read_text())]
        self.assert_in_order(
            "\n".join(f"{section.kind} {section.name}" for section in sections),
            r"^compilation #\d+ level 4 Phases::favourite .*\ncfg After build$",
            "^cfg Before Register Allocation\ncfg After Register Allocation\nintervals After Register Allocation$",
        )

    def test_sampling_finds_the_busy_method(self) -> None:
        log = self.log_of("-Xint -Xprof", "WarmUp")
        self.assertRegex(log, r"\nFlat profile of .*\n\n +[\d.]+% .* ms  interpreted\n")
        self.assertRegex(log, r"\n\n +[\d.]+% +[\d.]+ ms  interpreted WarmUp::collatzSteps\n")
