"""Kiln as it is installed from the build folder, and as the Debian package holds it."""

import os
import re
import subprocess
from pathlib import Path

from lib.harness import KILN, ROOT, TIME_LIMIT, KilnTest
from lib.jdk import compile_each

BUILD = KILN.parents[1]
NOBODY = 65534
APPLICATION = """class App {
    public static void main(String[] arguments) {
        System.out.println(System.getProperty("java.vm.version") + " " + System.getProperty("java.vm.info"));
    }
}"""


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, timeout=TIME_LIMIT).stdout


class Install(KilnTest):
    def run_jar_as_user(self, kiln: Path) -> str:
        compile_each([[str(self.write("App.java", APPLICATION))]])
        self.write_jar("jars/app.jar", {"META-INF/MANIFEST.MF": "Main-Class: App\n",
                                        "App.class": (self.folder / "App.class").read_bytes()})
        home = self.folder / "home"
        home.mkdir()
        run("chmod", "-R", "a+rX", self.folder)
        user = NOBODY if os.geteuid() == 0 else None
        if user:
            os.chown(home, user, user)
        ran = subprocess.run([kiln, "-jar", "../jars/app.jar"], cwd=home, env={"HOME": str(home)}, user=user,
                             group=user, capture_output=True, text=True, timeout=TIME_LIMIT)
        self.assertEqual((0, ""), (ran.returncode, ran.stderr))
        return ran.stdout

    def test_package(self) -> None:
        run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder / "package")
        [package] = self.folder.glob("package/kiln_*_amd64.deb")
        run("dpkg-deb", "--extract", package, self.folder / "root")
        kiln = self.folder / "root/usr/bin/kiln"
        version = run("dpkg-deb", "--field", package, "Version").strip()
        self.assertEqual(f"{version} mixed mode, sharing\n", self.run_jar_as_user(kiln))

        needed = [entry.split()[0] for entry in run("dpkg-deb", "--field", package, "Depends").split(",")]
        files = run("dpkg-query", "--listfiles", *needed)
        sources = "".join(path.read_text() for folder in ("vm", "jdk-stubs") for path in (ROOT / folder).rglob("*.cpp"))
        libraries = re.findall(r'"(lib\w+\.so\.[.\d]+)"', sources)
        self.assertIn("libzip.so.4", libraries)
        for name in ("libjava.so", "libc.so.6", *libraries):
            self.assertIn(f"/{name}\n", files)

    def test_prefix(self) -> None:
        prefix = self.folder / "any prefix"
        run("cmake", "--install", BUILD, "--prefix", prefix)
        self.assertRegex(self.run_jar_as_user(prefix / "bin/kiln"), "mixed mode, sharing")

        page = (prefix / "share/man/man1/kiln.1").read_text()
        self.assertIn(".TP\n\\fB\\-Xint\\fR\nOnly interpret\n", page)
        self.assertEqual((ROOT / "docs/flags.md").read_text().count("\n| `"),
                         page.partition(".SH ENVIRONMENT")[0].count(".TP\n"))

        def complete(word: str) -> list[str]:
            script = 'cd "$1"; . share/bash-completion/completions/kiln; COMP_LINE="kiln $2" COMP_POINT=${#COMP_LINE}; '
            script += '_kiln bin/kiln "${2##*:}"; echo "${COMPREPLY[@]}"'
            return run("bash", "-c", script, "bash", prefix, word).split()

        self.write("any prefix/Main.class", "")
        self.assertEqual(["--class-path"], complete("--cl"))
        self.assertEqual(["-PrintCompilation"], complete("-XX:-PrintCompi"))
        self.assertEqual(["MaxInlineSize="], complete("-XX:MaxInlineS"))
        self.assertEqual(["Main"], complete("Ma"))
