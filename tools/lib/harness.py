"""The base of the tests that drive `kiln` as a user does: in a folder of their own, through files and the command line.

The environment variable KILN names the executable. Setting it to JDK 17's `java` shows which expectations are shared.
"""

import os
import subprocess
import tempfile
import unittest
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from lib.jdk import ENV, JAVA

ROOT = Path(__file__).resolve().parents[2]
KILN = Path(os.environ.get("KILN", ROOT / "build/bin/kiln")).absolute()
TIME_LIMIT = 120


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def hints(self) -> str:
        return "\n".join(line for line in self.err.splitlines() if line.startswith("hint: "))


class KilnTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()

    def write(self, name: str, content: str | bytes) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def write_jar(self, name: str, entries: Mapping[str, str | bytes], method: int = zipfile.ZIP_DEFLATED) -> None:
        with zipfile.ZipFile(self.write(name, ""), "w", method) as jar:
            for entry, content in entries.items():
                jar.writestr(entry, content)

    def start(self, vm: Path, *arguments: str, cwd: str = "", **variables: str) -> "subprocess.Popen[str]":
        pipe = subprocess.PIPE
        process = subprocess.Popen(
            [vm, *arguments], cwd=self.folder / cwd, env=ENV | variables, stdin=pipe, stdout=pipe, stderr=pipe,
            encoding="utf-8", errors="replace",
        )
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def finish(self, process: "subprocess.Popen[str]") -> Outcome:
        out, err = process.communicate(timeout=TIME_LIMIT)
        return Outcome(process.returncode, out, err)

    def kiln(self, *arguments: str, cwd: str = "", **variables: str) -> Outcome:
        return self.finish(self.start(KILN, *arguments, cwd=cwd, **variables))

    def java(self, *arguments: str, cwd: str = "", **variables: str) -> Outcome:
        return self.finish(self.start(JAVA, *arguments, cwd=cwd, **variables))

    def output_of(self, *arguments: str) -> str:
        """Of a run that must succeed and say nothing on stderr."""
        outcome = self.kiln(*arguments)
        self.assertEqual((0, ""), (outcome.code, outcome.err))
        return outcome.out
