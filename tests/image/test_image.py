"""The start-up image never changes a result, and a wrong or unsafe one is never used.

One image is built for all tests, in surroundings that none of them has, and each starts with a copy.
"""

import atexit
import functools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from lib.harness import KILN, TIME_LIMIT, KilnTest, Outcome
from lib.jdk import ENV, compile_each

SECRET = "a-secret-of-the-first-run"
SHARED = Outcome(0, "true\n", "")
UNSHARED = Outcome(0, "false\n", "")


@functools.cache
def first_run() -> Path:
    """A folder with Show.class, and with the cache that its first run left in kiln/."""
    folder = Path(tempfile.mkdtemp(SECRET))
    atexit.register(shutil.rmtree, folder)
    compile_each([["-d", str(folder), str(Path(__file__).with_name("Show.java"))]])
    subprocess.run(
        [KILN, "-ea", "-Xmx77m", f"-Dcolour={SECRET}", "-cp", folder, "Show", f"word={SECRET}"],
        cwd=folder, env=ENV | {"XDG_CACHE_HOME": str(folder), "COLOUR": SECRET, "TZ": "Asia/Tokyo"},
        check=True, timeout=TIME_LIMIT,
    )
    return folder


class ImageTest(KilnTest):
    def setUp(self) -> None:
        super().setUp()
        self.cache = self.folder / "kiln"
        shutil.copytree(first_run() / "kiln", self.cache)
        shutil.copy(first_run() / "Show.class", self.folder)
        (self.image,) = self.cache.iterdir()

    def start(self, vm: Path, *arguments: str, cwd: str = "", **variables: str) -> "subprocess.Popen[str]":
        return super().start(vm, *arguments, cwd=cwd, **{"XDG_CACHE_HOME": str(self.folder), **variables})

    def in_shell(self, script: str) -> Outcome:
        return self.finish(self.start(Path("/bin/bash"), "-c", script, str(KILN)))


class EachRunsOwn(ImageTest):
    def shows(self, expected: str, *arguments: str, **variables: str) -> None:
        """Kiln must print this from an image, as `java` does."""
        self.assertEqual(Outcome(0, f"{expected}\ntrue\n", ""), self.kiln(*arguments, "shared", **variables))
        self.assertEqual(f"{expected}\n", self.java(*arguments, **variables).out)

    def is_as_without_image(self, *arguments: str) -> None:
        self.assertEqual(self.output_of("-Xshare:off", *arguments), self.output_of(*arguments))

    def test_working_directory(self) -> None:
        self.shows(f"[{self.folder}, {self.folder}]", "Show", "folder")

    def test_environment(self) -> None:
        self.shows("red", "Show", "variable", COLOUR="red")

    def test_properties(self) -> None:
        self.is_as_without_image("-Dshape=round", "-Duser.home=/elsewhere", "Show", "properties")

    def test_properties_that_the_program_sets_before_their_first_use(self) -> None:
        self.shows("7", "Show", "java.util.concurrent.ForkJoinPool.common.parallelism=7", "parallelism")
        self.shows("Thu Jan 01 01:00:00 CET 1970", "Show", "user.timezone=Europe/Paris", "zone")

    def test_properties_that_a_class_in_the_image_has_read(self) -> None:
        for *settings, topic in (
            ("java.locale.providers=COMPAT", "formats"),
            ("java.locale.providers=SPI", "formats"),
            ("user.language.display=fr", "user.language.format=de", "display"),
            ("java.util.Arrays.useLegacyMergeSort=true", "sort"),
            ("sun.reflect.noInflation=true", "accessor"),
            ("jdk.util.jar.version=11", "jar"),
        ):
            with self.subTest(settings):
                usual = self.java("Show", topic).out
                changed = self.java("Show", *settings, topic).out
                self.assertNotEqual(usual, changed)
                self.assertEqual(f"{changed}true\n", self.output_of("Show", *settings, topic, "shared"))

    def test_property_that_is_set_after_its_first_use(self) -> None:
        arguments = ("Show", "formats", "java.locale.providers=COMPAT", "formats")
        self.assertEqual(self.java(*arguments).out, self.output_of(*arguments))

    def test_locale(self) -> None:
        self.shows("de_DE 1.234,50", "-Duser.language=de", "-Duser.country=DE", "Show", "locale")

    def test_encoding(self) -> None:
        self.shows("UTF-8 2", "Show", "encoding")
        self.shows("US-ASCII 1", "Show", "encoding", LC_ALL="C")

    def test_time_zone(self) -> None:
        self.shows("Wed Dec 31 19:00:00 EST 1969", "Show", "zone", TZ="America/New_York")

    def test_assertions(self) -> None:
        self.shows("false false", "Show", "assertions")
        self.shows("true false", "-ea", "Show", "assertions")
        self.assertEqual("false true\n", self.output_of("-esa", "Show", "assertions"))

    def test_heap_size(self) -> None:
        self.assertEqual("32\ntrue\n", self.output_of("-Xmx32m", "Show", "heap", "shared"))

    def test_direct_memory(self) -> None:
        self.shows("1000 for 1000", "Show", "direct")

    def test_processor_count(self) -> None:
        pinned = self.in_shell(f'taskset -c {min(os.sched_getaffinity(0))} "$0" Show processors shared')
        self.assertEqual(Outcome(0, "1\ntrue\n", ""), pinned)

    def test_streams(self) -> None:
        self.assertEqual(Outcome(0, "hi\ntrue\n", "HI\n"), self.in_shell('echo hi | "$0" Show echo shared'))

    def test_names_of_threads_and_lambdas(self) -> None:
        threads = "Thread[main,5,main], 1, Thread[Thread-0,5,main], Thread[pool-1-thread-1,5,main]"
        self.shows(f"[Show$$Lambda$1, {threads}]", "Show", "names")

    def test_thread_ids(self) -> None:
        self.is_as_without_image("Show", "ids")

    def test_random_seeds(self) -> None:
        first, second = (self.output_of("Show", "seeds").split() for _ in range(2))
        self.assertEqual(8, len({*first, *second}))
        self.assertGreater(len({self.output_of("Show", "order") for _ in range(10)}), 1)


class TheFile(ImageTest):
    def assert_is_replaced(self, content: bytes) -> None:
        self.image.write_bytes(content)
        before = self.image.stat().st_ino
        self.assertEqual(SHARED, self.kiln("Show", "shared"))
        self.assertNotEqual(before, self.image.stat().st_ino)

    def assert_cache_is_passed_over(self) -> None:
        """Kiln turns to a folder in /tmp. A limit on the size of files keeps it from building an image there."""
        outcome = self.in_shell('ulimit -f 0; "$0" Show mapped')
        self.assertEqual(0, outcome.code, outcome.err)
        self.assertNotIn(str(self.image), outcome.out)

    def test_is_mapped_and_kept(self) -> None:
        before = self.image.stat().st_ino
        self.assertIn(str(self.image), self.output_of("Show", "mapped"))
        self.assertEqual(UNSHARED, self.kiln("-Xshare:off", "Show", "shared"))
        self.assertEqual(before, self.image.stat().st_ino)

    def test_holds_nothing_private(self) -> None:
        content = self.image.read_bytes()
        self.assertEqual([], [code for code in ("utf-8", "utf-16-le") if SECRET.encode(code) in content])
        self.assertEqual(0o600, self.image.stat().st_mode & 0o777)

    def test_one_cut_short_is_replaced(self) -> None:
        self.assert_is_replaced(self.image.read_bytes()[:-4096])

    def test_one_from_another_jdk_or_cpu_is_not_used(self) -> None:
        content = self.image.read_bytes()
        for line in (b"\njdk ", b"\ncpu "):
            place = content.index(line) + len(line)
            self.image.write_bytes(content[:place] + b"?" + content[place + 1 :])
            self.assertEqual(UNSHARED, self.in_shell('ulimit -f 0; "$0" Show shared'))

    def test_one_from_another_build_is_not_used(self) -> None:
        shutil.copy(KILN, self.folder / "other")
        self.assertEqual(UNSHARED, self.in_shell("ulimit -f 0; ./other Show shared"))

    def test_concurrent_first_runs(self) -> None:
        self.image.unlink()
        runs = [self.start(KILN, "Show", "encoding") for _ in range(4)]
        self.assertEqual([Outcome(0, "UTF-8 2\n", "")] * 4, [self.finish(run) for run in runs])
        self.assertEqual([self.image], list(self.cache.glob("*.image")))
        self.assertEqual(SHARED, self.kiln("Show", "shared"))

    def test_first_run_with_closed_input_and_ignored_children(self) -> None:
        self.image.unlink()
        self.assertEqual(SHARED, self.in_shell("trap '' CHLD; exec \"$0\" Show shared <&-"))

    def test_home_that_cannot_be_written(self) -> None:
        home = self.folder / "home"
        home.mkdir(0o500)
        for path in (home, self.image):  # root may write any folder, but not into a file
            outcome = self.in_shell(f'ulimit -f 0; XDG_CACHE_HOME= HOME="{path}" "$0" Show encoding')
            self.assertEqual(Outcome(0, "UTF-8 2\n", ""), outcome)

    def test_folder_that_others_can_write(self) -> None:
        self.cache.chmod(0o777)
        self.assert_cache_is_passed_over()

    def test_file_that_others_can_write(self) -> None:
        self.image.chmod(0o620)
        self.assert_cache_is_passed_over()
