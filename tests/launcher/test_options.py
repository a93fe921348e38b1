"""Options, and where they come from."""

import re

from launcher_test_base import LauncherTest
from lib.harness import ROOT


class Options(LauncherTest):
    def setUp(self) -> None:
        super().setUp()
        self.place_all()

    def test_argument_file_syntax(self) -> None:
        lines = [
            "# a comment",
            "Hello plain\\n 'a b'\"c\" \"tab\\there\" \"\" lost#comment",
            '"con\\',
            '   tinued" "open',
            "@nested",
        ]
        for end in ("\n", "\r\n"):
            self.write("args", end.join(lines))
            self.prints("hello [plain\\n, a bc, tab\there, , continued, open, @nested, @args]\n", "@args", "@args")

    def test_argument_file_escapes(self) -> None:
        self.write("empty", "")
        self.place("@x", "Hello")
        self.prints("hello []\n", "@empty", "-cp", "@@x", "Hello")
        self.assertEqual("hello []\n", self.output_of("--disable-@files", "-cp", "@x", "Hello"))

    def test_variables_rise_in_priority_and_are_echoed(self) -> None:
        self.write("args", "-Db=2 -Dc=2 -Dd=2")
        outcome = self.prints(
            "1 1\n2\n3\n4\n", "-Dc=3", "-Dd=3", "Props", "a", "b", "c", "d",
            JAVA_TOOL_OPTIONS="-Da='1 1' -Db=1", JDK_JAVA_OPTIONS="@args", _JAVA_OPTIONS="-Dd=4",
        )
        self.assertIn("NOTE: Picked up JDK_JAVA_OPTIONS: @args\n", outcome.err)

    def test_what_variables_refuse(self) -> None:
        for value in ("-jar a.jar", "-version", "Hello", "'open"):
            self.prints("", "Hello", code=1, JDK_JAVA_OPTIONS=value)
        for value in ("-cp .", "--add-opens java.base/java.lang=ALL-UNNAMED"):
            outcome = self.fails("Picked up", "JDK_JAVA_OPTIONS", "Hello", JAVA_TOOL_OPTIONS=value)
            self.assertIn(f"Unrecognized option: {value.split()[0]}\n", outcome.err)
        self.prints("true false\n", "Access", JAVA_TOOL_OPTIONS="--add-opens=java.base/java.lang=ALL-UNNAMED")

    def test_properties(self) -> None:
        self.prints("\nb=c\n2\n", "-Dk", "-Da=b=c", "-Dn=1", "-Dn=2", "Props", "k", "a", "n")
        names = ("sun.java.command", "sun.java.launcher")
        self.prints(f"Props {' '.join(names)}\nSUN_STANDARD\n", "Props", *names)

    def test_assertions(self) -> None:
        """The signs are those of a class in the unnamed package, of p.Pk, and of a class of the JDK."""
        for options, expected in {
            "": "---", "-ea": "++-", "-enableassertions": "++-", "-ea -da": "---", "-esa": "--+", "-ea:p...": "-+-",
            "-ea:...": "+--", "-ea:p.Pk": "-+-", "-ea -da:p...": "+--", "-da:p... -ea": "+--",
        }.items():
            with self.subTest(options):
                self.prints(expected, *options.split(), "Asserts")

    def test_heap_sizes(self) -> None:
        for options in ("-Xmx64m", "-Xmx65536K", "-Xmx0x4000000", "-mx64M", "-XX:MaxHeapSize=64m", "-Xmx1g -Xmx64m"):
            with self.subTest(options):
                self.assertEqual("64\n", self.output_of(*options.split(), "MaxHeap"))

    def test_stack_sizes(self) -> None:
        small, default, zero, large = (
            int(self.output_of("-Xint", size, "Depth")) for size in ("-Xss256k", "-Xss1m", "-Xss0", "-Xss8m")
        )
        self.assertGreater(default, 2 * small)
        self.assertGreater(large, 4 * default)
        self.assertEqual(default, zero)
        self.prints("hello []\n", "-Xss136k", "Hello")
        self.fails("Invalid thread stack size: -Xss2g", "1g", "-Xss2g", "Hello")
        self.fails("\nThe Java thread stack size specified is too small", "suffix", "-Xss64k", "Hello")

    def test_opens_and_exports(self) -> None:
        self.prints("false false\n", "Access")
        opens, exports = "java.base/java.lang=ALL-UNNAMED", "java.base/jdk.internal.misc=ALL-UNNAMED"
        self.prints("true true\n", "--add-opens", opens, f"--add-exports={exports}", "Access")
        unknown = ("--add-opens=nope/x=ALL-UNNAMED", "--add-opens=java.base/x=ALL-UNNAMED")
        warnings = self.prints("true false\n", *unknown, "--add-opens", opens, "Access").err
        self.assertIn("WARNING: Unknown module: nope specified to --add-opens", warnings)

    def test_version(self) -> None:
        outcome = self.kiln("-client", "-version")
        self.assertEqual((0, ""), (outcome.code, outcome.out))
        self.assertEqual(self.java("-version").err.splitlines()[:2], outcome.err.splitlines()[:2])
        self.assertIn("mixed mode", outcome.err)
        self.assertRegex(self.output_of("-Xcomp", "-Xint", "--version"), r"^openjdk 17.*\n.*\n.*interpreted mode")
        self.assertIn("compiled mode", self.output_of("-Xint", "-Xcomp", "-XX:CompileOnly=Hello::*", "--version"))
        shown = self.kiln("-showversion", "Hello")
        self.assertEqual(("hello []\n", outcome.err), (shown.out, shown.err))

    def test_help(self) -> None:
        for on_stderr, on_stdout, text in (("-help", "--help", "-jar"), ("-X", "--help-extra", "-XX:+PrintIR")):
            outcome = self.kiln(on_stderr)
            self.assertEqual((0, "", self.output_of(on_stdout)), (outcome.code, outcome.out, outcome.err))
            self.assertIn(text, outcome.err)

    def test_the_page_of_flags_is_current(self) -> None:
        page = (ROOT / "docs/flags.md").read_text()
        self.assertEqual(self.output_of("--help-markdown"), page, "run: build/bin/kiln --help-markdown > docs/flags.md")

    def test_print_flags_final(self) -> None:
        title, *rows, last = self.output_of("-Xmx64m", "-XX:-Inline", "-XX:+PrintFlagsFinal", "Hello").splitlines()
        self.assertEqual(("[Global flags]", "hello []"), (title, last))
        by_name = {row.split()[1]: row for row in rows}
        self.assertEqual(sorted(by_name), list(by_name))
        reference = self.java("-Xmx64m", "-XX:+PrintFlagsFinal", "-version").out.splitlines()
        self.assertIn(by_name["MaxHeapSize"], reference)
        self.assertRegex(by_name["Inline"], r"= false .*\{command line\}$")
        self.assertRegex(by_name["MaxInlineSize"], r"= 35 .*\{default\}$")

    def test_textbook_flags_warn_in_one_line(self) -> None:
        for flag in ("-Xmn10m", "-XX:SurvivorRatio=8", "-XX:+UseSerialGC", "-XX:MaxPermSize=10M"):
            outcome = self.kiln(flag, "Hello")
            self.assertEqual((0, "hello []\n"), (outcome.code, outcome.out))
            self.assertRegex(outcome.err, rf"\Akiln: warning: {re.escape(flag)} has no effect: .+\n\Z")

    def test_no_flag_needs_unlocking(self) -> None:
        quiet = ("-XX:CompileOnly=Nothing::*", "-XX:+PrintInlining", "-XX:+PrintLIR")
        self.assertEqual("hello []\n", self.output_of(*quiet, "Hello"))
        self.assertEqual("hello []\n", self.output_of(*quiet, "-XX:+UnlockDiagnosticVMOptions", "Hello"))

    def test_unknown_options_can_be_passed_over(self) -> None:
        self.prints("hello []\n", "-XX:+Foo", "-Xfoo", "-XX:+IgnoreUnrecognizedVMOptions", "Hello")
