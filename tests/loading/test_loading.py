"""The limits of class loading, the layout of fields, and the places that the bootstrap loader reads."""

import tempfile
from pathlib import Path

from lib.harness import ROOT, KilnTest
from lib.jdk import compile_each

PROGRAMS = Path(__file__).parent / "programs"


class LoadingTest(KilnTest):
    classes: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.classes = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        sources = [*PROGRAMS.glob("*.java"), *(ROOT / "tests/cases/support").glob("*.java")]
        compile_each([["-d", str(cls.classes), *map(str, sources)]])


class Limits(LoadingTest):
    def outcome_of(self, limit: str, *options: str) -> str:
        return self.output_of(*options, "-cp", str(self.classes), "Limits", limit)

    def test_depth_of_a_hierarchy(self) -> None:
        refusal = "java.lang.LinkageError: class C2049 has a chain of more than 2048 supertypes, which is Kiln's limit"
        self.assertEqual(f"true\n{refusal}\n", self.outcome_of("depth"))

    def test_deep_loading_overflows_the_stack_cleanly(self) -> None:
        self.assertEqual("StackOverflowError ok\n", self.outcome_of("recursion"))

    def test_no_search_follows_every_path_through_interfaces(self) -> None:
        self.assertEqual("37\n", self.outcome_of("lattice"))

    def test_size_of_a_class_file(self) -> None:
        refusal = "java.lang.ClassFormatError: Class file Big is larger than Kiln's limit of 64 MB\n"
        self.assertEqual(refusal, self.outcome_of("size"))

    def test_metadata_asks_for_collections(self) -> None:
        self.assertEqual("done\n", self.outcome_of("churn"))

    def test_names_are_freed_with_their_classes(self) -> None:
        self.assertEqual("done\n", self.outcome_of("names"))

    def test_refused_definitions_leave_nothing_behind(self) -> None:
        errors = "[IncompatibleClassChangeError, LinkageError, NoClassDefFoundError]"
        self.assertEqual(f"{errors} class Late\n", self.outcome_of("refusals"))

    def test_metadata_that_stays_in_use_runs_out(self) -> None:
        self.assertEqual("java.lang.OutOfMemoryError: Metaspace\n", self.outcome_of("hoard"))


class Layout(LoadingTest):
    def test_fields_fill_the_gaps_of_a_superclass(self) -> None:
        self.assertEqual("b8 l16 i24 c10 z9 o12 ", self.output_of("-cp", str(self.classes), "Layout"))


class BootPath(LoadingTest):
    def setUp(self) -> None:
        super().setUp()
        self.output_of("-cp", str(self.classes), "BootFiles", "write")

    def outcome_of(self, name: str, *options: str) -> str:
        return self.output_of(*options, "-cp", str(self.classes), "BootFiles", name)

    def test_appended_folders_and_jars(self) -> None:
        self.write_jar("boot.jar", {"extra/Good.class": (self.folder / "boot/extra/Good.class").read_bytes()})
        self.write("broken.jar", "not a jar")
        for path in ("boot", "missing:broken.jar::boot.jar"):
            with self.subTest(path=path):
                self.assertEqual("null null extra\n", self.outcome_of("extra.Good", f"-Xbootclasspath/a:{path}"))

    def test_appended_classes_are_verified(self) -> None:
        self.assertEqual("VerifyError\n", self.outcome_of("extra.Bad", "-Xbootclasspath/a:boot"))

    def test_only_a_patch_adds_to_a_module(self) -> None:
        self.assertEqual("ClassNotFoundException\n", self.outcome_of("java.util.Added", "-Xbootclasspath/a:boot"))
        patched = self.outcome_of("java.util.Added", "--patch-module=java.base=patch")
        self.assertEqual("null java.base java.util\n", patched)
