"""-Xexplain: what the page records, and what it shows in Chromium. SCREENSHOTS=<folder> keeps pictures of it."""

import functools
import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from browser import Browser
from lib.harness import ROOT, KilnTest
from lib.jdk import JAVA

HERE = Path(__file__).parent


@functools.cache
def classes() -> str:
    folder = unittest.enterModuleContext(tempfile.TemporaryDirectory())
    sources = [*ROOT.glob("examples/*.java"), *HERE.glob("*.java")]
    subprocess.run([JAVA.with_name("javac"), "-encoding", "UTF-8", "-d", folder, *sources], check=True)
    return folder


class ExplorerTest(KilnTest):
    def explain(self, *arguments: str, code: int = 0) -> Path:
        options = ["-Xbatch", "-Xexplain=run.html", f"-Xsourcepath:{ROOT}/examples:{HERE}", "-cp", classes()]
        outcome = self.kiln(*options, *arguments)
        self.assertEqual(code, outcome.code, outcome.err)
        return self.folder / "run.html"


def run_in(page: Path) -> Any:
    return json.loads(re.findall(r'<script id="run"[^>]*>(.*?)</script>', page.read_text())[0])


def items(page: Path, name: str) -> Any:
    return run_in(page)["recorded"][name]["items"]


class Recording(ExplorerTest):
    def test_is_written_however_the_program_ends(self) -> None:
        for ending, code in {"throw": 1, "exit": 7, "halt": 9}.items():
            self.assertEqual(code, run_in(self.explain("Markup", ending, code=code))["exitCode"])

    def test_a_bad_path_is_refused_before_the_run(self) -> None:
        outcome = self.kiln("-Xexplain=no/run.html", "-cp", classes(), "Factorial")
        self.assertEqual((1, ""), (outcome.code, outcome.out))
        self.assertIn("cannot write no/run.html: No such file or directory", outcome.err)

    def test_log_only_chooses_what_is_recorded_in_depth(self) -> None:
        details = items(self.explain("-XX:LogOnly=Loops::weigh", "Loops"), "optimizedDetails")
        self.assertEqual({"Loops::weigh"}, {detail["methods"][0]["name"] for detail in details})

    def test_finds_the_source_in_source_file_mode(self) -> None:
        source = self.write("a b/Hi.java", "package p; class Hi { public static void main(String[] a) {} }")
        self.output_of("-Xexplain=run.html", str(source))
        self.assertEqual([source.read_text()], [found["text"] for found in items(self.folder / "run.html", "sources")])

    def test_a_full_list_counts_what_it_leaves_out(self) -> None:
        page = self.explain("-XX:LogOnly=*", "-XX:TieredStopAtLevel=1", "-XX:CompileThresholdScaling=0.1", "Crowd")
        details = run_in(page)["recorded"]["quickDetails"]
        self.assertGreater(details["leftOut"], 0)
        self.assertLess(len(json.dumps(details["items"], separators=(",", ":"))), 4.1 * 2**20)

    def test_follows_the_concurrent_marker(self) -> None:
        markings = items(self.explain("-Xmx16m", "-XX:-GenerationalGC", "Shuffle"), "markings")
        concurrent = next(marking for marking in markings if marking["job"] == "concurrent")
        self.assertIn("Shuffle$Leaf", [shown["label"] for shown in concurrent["objects"]])
        self.assertGreater(concurrent["hits"], 0)


class Page(ExplorerTest):
    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self) -> None:
        complaints, self.browser.complaints = self.browser.complaints, []
        self.assertEqual([], complaints)

    def show(self, view: str, *arguments: str, code: int = 0) -> None:
        self.browser.open(self.explain(*arguments, code=code))
        self.browser.click("nav a", view)

    def picture(self, name: str) -> None:
        if folder := os.environ.get("SCREENSHOTS"):
            self.browser.screenshot(Path(folder, f"{name}.png"))

    def assert_shows(self, selector: str, pattern: str) -> None:
        self.assertRegex("\n".join(self.browser.texts(selector)), pattern)

    def test_timeline_zooms_and_leads_to_a_compilation(self) -> None:
        self.show("Timeline", "-Xmx64m", "Garbage")
        self.picture("timeline")
        for lane in ("loading", "quick", "optimized", "osr", "discarded", "pause"):
            self.assertTrue(self.browser.texts(f".lane.{lane} rect"), lane)
        self.assertEqual(2, len(self.browser.texts("polygon.used")))
        for action, x in {"Pressed": 1000, "Moved": 1050, "Released": 1100}.items():
            self.browser.mouse(action, x, 300)
        self.assertFalse(self.browser.texts(".lane.loading rect.own"))
        self.browser.click("button", "Show the whole run")
        self.browser.click(".lane.optimized a", "Garbage::main")
        self.assert_shows("#source", r"list = new Node\(i, list\)")

    def test_a_click_in_one_form_highlights_the_others(self) -> None:
        self.show("Compilations", "Loops")
        self.picture("compilations")
        self.browser.click("td a", "Loops::weigh, level 4")
        self.assert_shows("#bytecode .profile", r"taken\(\d+\)")
        self.browser.click("#bytecode .line", "imul")
        self.assert_shows("#source .chosen", r"values\[i\] \* scale")
        self.assert_shows("#hir .chosen", r"^i\d+ = Mul")
        self.assert_shows("#lir .chosen", "imul")
        self.assert_shows("#assembly .chosen", "imul")
        self.assertTrue(self.browser.texts("#intervals .chosen"))
        self.browser.choose("#hir select", "hoist-invariants")
        self.assert_shows("#hir .line.moved", r"Load a\d+\.scale")
        self.picture("compilation")
        self.browser.click("#assembly .line", "movsxd")
        self.assertNotIn("imul", "".join(self.browser.texts("#bytecode .chosen")))

    def test_a_pass_shows_what_it_removed(self) -> None:
        self.show("Compilations", "Loops")
        self.browser.click("td a", "Loops::distance, level 4")
        self.assert_shows("#inlining", r"✓ Loops\$Point::<init>")
        self.browser.choose("#hir select", "replace-scalars")
        self.assert_shows("#hir .line.removed", r"NewInstance Loops\$Point")
        self.picture("scalars")

    def test_deoptimization_names_the_guess_and_the_frames(self) -> None:
        self.show("Deoptimisations", "-XX:CompileOnly=WrongGuess::twice", "WrongGuess")
        self.picture("deoptimization")
        self.assert_shows(".card", r"The guess \S+ failed")
        self.assert_shows(".frame", r"twice.*return 2 \* shape.area\(\);.*invokeinterface")

    def test_class_shows_its_delegation(self) -> None:
        self.show("Classes", "Delegation")
        self.picture("classes")
        self.browser.click("td a", "Delegation$Guest")
        self.picture("delegation")
        self.assert_shows(".story", "Polite.* is asked.*'app' looks.*'platform' looks.*'bootstrap' does not have it"
                                    ".*'app' defines it.*the class of 'app'.*Selfish.* defines it.*is unloaded")

    def test_class_shows_where_verification_failed(self) -> None:
        self.show("Classes", "Forgery")
        self.browser.click("td a", "Forgery$Victim")
        self.picture("verifier")
        self.assert_shows(".story .failed", r"stage 3 \(bytecode\): java.lang.VerifyError")
        self.assertEqual(["2", "iadd", "[int, int]", "[int, null]"], self.browser.texts(".frames tr:last-child td"))

    def names(self, state: str) -> str:
        return "".join(sorted(re.findall(r"name = '(.)'", "".join(self.browser.texts(f".object.{state}")))))

    def test_marking_goes_from_white_to_black_and_leaves_the_garbage(self) -> None:
        self.show("Marking", "Barrier")
        self.browser.choose("select", "Full collection")
        self.assertEqual("abcdxy", self.names("white"))
        while self.names("black") == "":
            self.browser.click("button", "Step")
        self.assertEqual(("a", "bc"), (self.names("black"), self.names("grey")))
        self.assert_shows("#grey", "name = 'b'")
        self.browser.click(".object", "'b'")
        self.picture("marking")
        self.assert_shows("aside ol", "a root.*static tree → .*'a'.*left → .*'b'")
        self.browser.click("button", "End")
        self.assertEqual(("abcd", "xy"), (self.names("black"), self.names("garbage")))

    def test_the_replay_without_the_barrier_loses_objects(self) -> None:
        self.show("Marking", "Barrier")
        self.browser.choose("select", "the barrier saves objects")
        self.browser.click("button", "End")
        self.assertEqual(("cefg", ""), (self.names("black"), self.names("lost")))
        self.browser.click(".object", "'f'")
        self.assert_shows("aside ol", "the old .*'c'.*'e'.*thanks to the barrier.*'f'")
        self.browser.click("label", "without the write barrier")
        self.browser.click("button", "End")
        self.picture("lost")
        self.assertEqual(("cg", "ef"), (self.names("black"), self.names("lost")))

    def test_an_excerpt_plays_out_as_the_whole_marking_did(self) -> None:
        for options in (["-XX:-GenerationalGC", "-Xmx16m", "Shuffle"], ["-XX:LogOnly=java.*", "Crowd"]):
            page = self.explain(*options)
            self.browser.open(page)
            markings = items(page, "markings")
            self.assertTrue(markings)
            for index, marking in enumerate(markings):
                for has_barrier in (True, False):
                    moves = f"playMarking(recorded('markings')[{index}], {json.dumps(has_barrier)})"
                    is_white = [shown["state"] == "garbage" or (shown["isLost"] and not has_barrier)
                                for shown in marking["objects"]]
                    self.assertEqual(["white" if white else "black" for white in is_white],
                                     self.browser.evaluate(f"{moves}.pop().colours"))

    def test_markup_stays_text(self) -> None:
        markup = "</script><img src=x onerror=alert(1)>"
        self.show("Compilations", "Markup", "exit", code=7)
        self.browser.click("td a", "Markup::größe")
        self.assert_shows("#source", re.escape(markup))
        self.assert_shows("#bytecode", re.escape(markup + '<!-- @RUN@ "\\ \0 \N{GRINNING FACE}'))
        self.assertEqual([], self.browser.texts("img"))

    def test_every_view_copes_with_a_run_that_has_nothing_to_show(self) -> None:
        self.browser.open(self.explain("-Xint", "-XX:+UseBoehmGC", "<b>Missing</b>", code=1))
        self.assert_shows("#summary", "<b>Missing</b>.*exit code 1")
        for view in self.browser.texts("nav a"):
            self.browser.click("nav a", view)
            self.assert_shows("nav .current", view)
            self.assertTrue(self.browser.texts("main .note"), view)
