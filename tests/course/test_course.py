"""Runs every command of the course, and looks for the lines that it shows, in their order."""

import os
import re
import subprocess

from lib.harness import KILN, ROOT, TIME_LIMIT, KilnTest
from lib.jdk import ENV

COURSE = ROOT / "docs/course"
LABS = sorted(COURSE.glob("[0-9]*.md"))


def blocks(text: str, language: str) -> str:
    return "".join(re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL))


def squeezed(line: str) -> str:
    return " ".join(line.split())


class Course(KilnTest):
    def shell(self, command: str) -> list[str]:
        done = subprocess.run(
            ["bash", "-ec", command], cwd=self.folder, env=ENV | {"PATH": f"{KILN.parent}:{os.defpath}"},
            capture_output=True, encoding="utf-8", timeout=TIME_LIMIT, check=False,
        )
        self.assertEqual((0, ""), (done.returncode, done.stderr))
        return [squeezed(line) for line in done.stdout.splitlines()]

    def check(self, command: str, shown: list[str]) -> None:
        output = self.shell(command)
        unread = iter(output)
        for line in shown:
            pattern = ".*".join(map(re.escape, squeezed(line).split("...")))
            if not any(re.fullmatch(pattern, printed) for printed in unread):
                self.fail("\n".join([f"no line like: {line}", *output[:60]]))

    def test_commands_print_what_the_labs_show(self) -> None:
        (self.folder / "examples").symlink_to(ROOT / "examples")
        self.shell(blocks((COURSE / "README.md").read_text(), "sh"))
        for lab in LABS:
            sessions = re.split(r"^\$ ", blocks(lab.read_text(), "console"), flags=re.MULTILINE)[1:]
            self.assertTrue(sessions, lab.name)
            for command, *shown in map(str.splitlines, sessions):
                with self.subTest(lab=lab.name, command=command):
                    self.check(command, shown)

    def test_files_that_the_labs_name_exist(self) -> None:
        self.assertTrue(LABS)
        for page in COURSE.glob("*.md"):
            text = page.read_text()
            named = [ROOT / path for path in re.findall(r"`((?:vm|examples|tools)/[^`]+)`", text)]
            linked = [COURSE / path for path in re.findall(r"\]\(([^)]+)\)", text)]
            self.assertEqual([], [path for path in named + linked if not path.exists()], page.name)
