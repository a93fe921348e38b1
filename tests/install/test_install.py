"""Kiln as a stranger gets it: built from a clone of a git URL, and installed to a prefix or as a Debian package. The
clone is gone before anything runs."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from lib.harness import KILN, ROOT, TIME_LIMIT, KilnTest
from lib.jdk import compile_each

BUILD_TIME_LIMIT = 1800
NOBODY = 65534
APPLICATION = """class App {
    public static void main(String[] arguments) {
        System.out.println(System.getProperty("java.vm.version") + " " + System.getProperty("java.vm.info"));
    }
}"""


def run(*command: str | Path, timeout: int = TIME_LIMIT, **variables: str) -> str:
    ran = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True, timeout=timeout)
    assert ran.returncode == 0, f"{command} failed:\n{ran.stdout}{ran.stderr}"
    return ran.stdout


def publish(repository: Path) -> str:
    """Commits the working tree, as it is now, to a new repository, and gives its URL."""
    git = ("git", "-C", str(ROOT), f"--git-dir={repository}", "--work-tree=.")
    run("git", "init", "--bare", repository)
    run(*git, "add", "--all")
    run(*git, "-c", "user.name=Test", "-c", "user.email=test@localhost", "commit", "--message=Snapshot")
    return repository.as_uri()


def build(clone: Path) -> None:
    """With the compiler options of the build under test, so that ccache, if that used it, has every object already."""
    cache = (KILN.parents[1] / "CMakeCache.txt").read_text()
    settings = re.findall(r"^(?:CMAKE_CXX_COMPILER_LAUNCHER|CMAKE_CXX_FLAGS|KILN_WERROR):.*", cache, re.M)
    [generator] = re.findall(r"^CMAKE_GENERATOR:INTERNAL=(.*)", cache, re.M)
    run("cmake", "-S", clone, "-B", clone / "build", "-G", generator, "-DKILN_TESTS=OFF",
        *(f"-D{setting}" for setting in settings))
    run("cmake", "--build", clone / "build", "--parallel", str(os.cpu_count()), timeout=BUILD_TIME_LIMIT,
        CCACHE_BASEDIR=str(clone))


class Install(KilnTest):
    prefix: Path
    package: Path

    @classmethod
    def setUpClass(cls) -> None:
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory())).resolve()
        clone = folder / "clone"
        run("git", "clone", publish(folder / "kiln.git"), clone)
        build(clone)
        cls.prefix = folder / "any prefix"
        run("cmake", "--install", clone / "build", "--prefix", cls.prefix)
        run("cpack", "--config", clone / "build/CPackConfig.cmake", "-B", folder / "package")
        [cls.package] = folder.glob("package/kiln_*_amd64.deb")
        shutil.rmtree(clone)
        folder.chmod(0o755)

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
        # Into a root of its own, whose list of packages is the system's, so that dpkg checks the dependencies.
        root = self.folder / "root"
        self.write("root/var/lib/dpkg/status", Path("/var/lib/dpkg/status").read_bytes())
        run("dpkg", f"--root={root}", f"--log={root}/log", "--force-not-root", "--force-bad-path", "--install",
            self.package)
        version = run("dpkg-deb", "--field", self.package, "Version").strip()
        self.assertEqual(f"{version} mixed mode, sharing\n", self.run_jar_as_user(root / "usr/bin/kiln"))

    def test_package_depends_on_what_kiln_opens(self) -> None:
        needed = [entry.split()[0] for entry in run("dpkg-deb", "--field", self.package, "Depends").split(",")]
        files = run("dpkg-query", "--listfiles", *needed)
        sources = "".join(path.read_text() for folder in ("vm", "jdk-stubs") for path in (ROOT / folder).rglob("*.cpp"))
        libraries = re.findall(r'"(lib\w+\.so\.[.\d]+)"', sources)
        self.assertIn("libzip.so.4", libraries)
        for name in ("libjava.so", "libc.so.6", *libraries):
            self.assertIn(f"/{name}\n", files)

    def test_prefix(self) -> None:
        self.assertRegex(self.run_jar_as_user(self.prefix / "bin/kiln"), "mixed mode, sharing")

    def test_manual_page(self) -> None:
        page = (self.prefix / "share/man/man1/kiln.1").read_text()
        self.assertIn(".TP\n\\fB\\-Xint\\fR\nOnly interpret\n", page)
        self.assertEqual((ROOT / "docs/flags.md").read_text().count("\n| `"),
                         page.partition(".SH ENVIRONMENT")[0].count(".TP\n"))

    def test_completion(self) -> None:
        def complete(word: str) -> list[str]:
            script = 'cd "$1"; . share/bash-completion/completions/kiln; COMP_LINE="kiln $2" COMP_POINT=${#COMP_LINE}; '
            script += '_kiln bin/kiln "${2##*:}"; echo "${COMPREPLY[@]}"'
            return run("bash", "-c", script, "bash", self.prefix, word).split()

        (self.prefix / "Main.class").touch()
        self.assertEqual(["--class-path"], complete("--cl"))
        self.assertEqual(["-PrintCompilation"], complete("-XX:-PrintCompi"))
        self.assertEqual(["MaxInlineSize="], complete("-XX:MaxInlineS"))
        self.assertEqual(["Main"], complete("Ma"))
