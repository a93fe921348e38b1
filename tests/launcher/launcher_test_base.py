"""The programs of tests/launcher/programs, compiled once, and what the launcher's tests do with them."""

import atexit
import functools
import shutil
import tempfile
from pathlib import Path

from lib.harness import KilnTest, Outcome
from lib.jdk import compile_each

MANIFEST = "META-INF/MANIFEST.MF"


@functools.cache
def compiled(name: str) -> Path:
    output = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, output)
    sources = (Path(__file__).parent / "programs" / name).rglob("*.java")
    compile_each([["-d", str(output), *map(str, sources)]])
    return output


def class_file(name: str) -> bytes:
    return (compiled("classes") / f"{name}.class").read_bytes()


def manifest(*lines: str, end: str = "\n") -> dict[str, str | bytes]:
    return {MANIFEST: "".join(line + end for line in ("Manifest-Version: 1.0", *lines))}


def classes(*names: str) -> dict[str, str | bytes]:
    return {f"{name}.class": class_file(name) for name in names}


class LauncherTest(KilnTest):
    def place(self, folder: str, *names: str) -> None:
        for name, content in classes(*names).items():
            self.write(f"{folder}/{name}", content)

    def place_all(self) -> None:
        shutil.copytree(compiled("classes"), self.folder, dirs_exist_ok=True)

    def place_module(self) -> None:
        shutil.copytree(compiled("module"), self.folder / "mods/m")

    def prints(self, expected: str, *arguments: str, cwd: str = "", code: int = 0, **variables: str) -> Outcome:
        """Both Kiln and `java` must print this, and agree on stderr as well."""
        outcome = self.kiln(*arguments, cwd=cwd, **variables)
        self.assertEqual((code, expected), (outcome.code, outcome.out), outcome.err)
        self.assertEqual(self.java(*arguments, cwd=cwd, **variables), outcome)
        return outcome

    def fails(self, start: str, hint: str, *arguments: str, cwd: str = "", **variables: str) -> Outcome:
        """Both must exit with 1 and the same first line on each stream. Kiln's hints must contain `hint`."""
        outcome = self.kiln(*arguments, cwd=cwd, **variables)
        reference = self.java(*arguments, cwd=cwd, **variables)
        self.assertEqual((1, 1), (outcome.code, reference.code), outcome.err)
        self.assertTrue((outcome.out + outcome.err).startswith(start), outcome)
        for ours, theirs in ((outcome.out, reference.out), (outcome.err, reference.err)):
            self.assertEqual(theirs.splitlines()[:1], [x for x in ours.splitlines() if not x.startswith("hint: ")][:1])
        self.assertIn(hint, outcome.hints)
        self.assertEqual(bool(hint), bool(outcome.hints), outcome.hints)
        return outcome
