"""tools/modes, which compares the ways to run one program."""

import sys
from pathlib import Path

from lib.harness import ROOT, KilnTest, Outcome
from lib.jdk import compile_each


class Modes(KilnTest):
    def modes(self, body: str) -> Outcome:
        source = self.write("Main.java", f"class Main {{ public static void main(String[] a) {{ {body} }} }}")
        compile_each([["-d", str(self.folder), str(source)]])
        return self.finish(self.start(Path(sys.executable), str(ROOT / "tools/modes"), "-cp", ".", "Main"))

    def test_each_mode_has_a_row_with_a_bar(self) -> None:
        table = self.modes("System.out.println(6 * 7);").out
        for mode in ("default", "interpreter only", "level 1 only", "Boehm GC"):
            self.assertRegex(table, rf"(?m)^{mode} +[\d.]+ +[\d.]+x  same +#+$")

    def test_other_output_is_pointed_out(self) -> None:
        table = self.modes('System.out.println(System.getProperty("java.vm.info"));').out
        self.assertRegex(table, r"(?m)^interpreter only .* differs ")

    def test_a_failing_program_shows_its_error(self) -> None:
        outcome = self.modes('throw new IllegalStateException("broken");')
        self.assertEqual(1, outcome.code)
        self.assertIn("IllegalStateException: broken", outcome.err)
