"""The flags that steer verification and compilation, and collections under frames that have changed their tier."""

from pathlib import Path

import test_logs
from test_logs import CLASSES, LogTest

setUpModule = test_logs.setUpModule
tearDownModule = test_logs.tearDownModule

COMPILATIONS = "-Xbatch -XX:+PrintCompilation"


class Policy(LogTest):
    def test_collections_under_osr_and_deoptimised_frames(self) -> None:
        self.assert_in_order(
            self.log_of(
                f"{COMPILATIONS} -XX:CompileOnly=Collected::main -XX:+TraceDeoptimization -XX:+VerifyAfterGC -Xlog:gc",
                "Collected",
            ),
            r"% +b +4 +Collected::main",
            r"Pause Full \(System\.gc\(\)\)",
            r"^Deoptimizing #\d+ level 4 Collected::main",
            r"Pause Full \(System\.gc\(\)\)",
            r"^600000$",
        )

    def test_one_threshold_without_tiers(self) -> None:
        options = "-XX:-TieredCompilation -XX:CompileThreshold=777 -XX:CompileCommand=compileonly,Collected::twice"
        log = self.log_of(f"{COMPILATIONS} {options}", "Collected")
        self.assertRegex(log, r"\A.* Collected::twice \(4 bytes\) +\(777 calls reached CompileThreshold\)\n600000\n\Z")

    def test_exclude(self) -> None:
        log = self.log_of(f"{COMPILATIONS} -XX:CompileCommand=exclude,Collected::twice", "Collected")
        self.assertIn("Collected::collect", log)
        self.assertNotIn("Collected::twice", log)

    def test_inline_and_dontinline(self) -> None:
        commands = "-XX:CompileCommand=dontinline,Collected::twice -XX:CompileCommand=inline,Collected::collect"
        self.assert_in_order(
            self.log_of(f"-Xbatch -XX:+PrintInlining -XX:CompileOnly=Collected::main {commands}", "Collected"),
            r"Collected::twice .* disallowed by CompileCommand",
            r"Collected::collect .* force inline by CompileCommand",
        )

    def test_print(self) -> None:
        log = self.log_of("-Xbatch -XX:CompileCommand=print,Collected::twice", "Collected")
        self.assert_in_order(log, r"^Assembly of #\d+ level 3 Collected::twice", r": +ret$")
        self.assertNotRegex(log, r"Assembly of .*Collected::main")

    def test_no_method_of_javac_is_declined(self) -> None:
        source = str(Path(__file__).with_name("Collected.java"))
        javac = ("-m", "jdk.compiler/com.sun.tools.javac.Main", "-d", ".", source)
        lines = self.log_of(f"{COMPILATIONS} -XX:CompileThresholdScaling=0.01", *javac).splitlines()
        self.assertGreater(len(lines), 1000)
        self.assertEqual([], [line for line in lines if "COMPILE SKIPPED" in line])

    def test_how_much_is_verified(self) -> None:
        self.assertEqual("600000\n", self.log_of("-Xverify:all", "Collected"))
        # twice() multiplies by the float 0 in place of the int 2.
        sound = Path(CLASSES.name, "Collected.class").read_bytes()
        self.write("Collected.class", sound.replace(b"\x05\x1a\x68\xac", b"\x0b\x1a\x68\xac"))
        self.assertIn("java.lang.VerifyError", self.kiln("-Xint", "Collected").err)
        self.assertEqual("0\n", self.kiln("-Xint", "-Xverify:none", "Collected").out)
