"""When the system refuses something, the result is a Java exception or a clear message."""

import hashlib
import tempfile
from pathlib import Path

from lib.harness import KILN, KilnTest, Outcome
from lib.jdk import compile_each

GIGABYTE_IN_KB = 1 << 20
CONTAINER_IN_MB = 256


class Faults(KilnTest):
    classes: str

    @classmethod
    def setUpClass(cls) -> None:
        cls.classes = cls.enterClassContext(tempfile.TemporaryDirectory())
        compile_each([["-d", cls.classes, str(Path(__file__).with_name("Faults.java"))]])

    def shell(self, script: str, *arguments: str) -> Outcome:
        """In the script, "$@" runs Kiln."""
        return self.finish(self.start(Path("/bin/bash"), "-c", script, "bash", str(KILN), *arguments,
                                      CLASSPATH=self.classes))

    def errors_of(self, script: str, *arguments: str) -> str:
        outcome = self.shell(script, *arguments)
        self.assertEqual(0, outcome.code, outcome)
        return outcome.err

    def test_lost_standard_output(self) -> None:
        for script, cause in (('"$@" >&-', "Bad file descriptor"), ('"$@" >/dev/full', "No space left on device"),
                              ('set -o pipefail; "$@" | true', "Broken pipe")):
            with self.subTest(script):
                self.assertEqual(f"lost: true\njava.io.IOException: {cause}\n",
                                 self.errors_of(script, "-Xlog:gc", "-XX:+PrintCompilation", "Faults", "output"))

    def test_full_disk_under_a_log(self) -> None:
        errors = self.errors_of('"$@"', "-Xlog:gc:file=/dev/full", "Faults", "output")
        self.assertEqual("kiln: warning: cannot write /dev/full: No space left on device\nlost: false\nno failure\n",
                         errors)

    def test_full_disk_under_a_report(self) -> None:
        outcome = self.shell('"$@"', "-Xexplain=/dev/full", "Faults", "heap")
        self.assertEqual(0, outcome.code)
        self.assertRegex(outcome.err, r"^\d+\nkiln: warning: cannot write /dev/full: No space left on device\n$")

    def test_memory_limit_of_a_container(self) -> None:
        """The control groups are files of the test's own, which only its child sees."""
        if self.shell("unshare --map-root-user --mount true").code != 0:
            self.skipTest("the system gives no mount namespace")
        for name in ("memory.max", "memory/memory.limit_in_bytes"):
            self.write(f"groups/{name}", f"{CONTAINER_IN_MB << 20}\n")
        script = """unshare --map-root-user --mount sh -c 'mount --bind groups /sys/fs/cgroup && exec "$@"' sh "$@" """
        error, peak = self.errors_of(script, "Faults", "hoard").splitlines()
        self.assertEqual("java.lang.OutOfMemoryError: Java heap space", error)
        self.assertLess(int(peak), CONTAINER_IN_MB)

    def test_too_few_addresses_to_start(self) -> None:
        for limit, options in ((GIGABYTE_IN_KB // 4, ()), (3 * GIGABYTE_IN_KB, ()), (8 * GIGABYTE_IN_KB, ("-Xmx8g",))):
            outcome = self.shell(f'ulimit -v {limit}; "$@"', *options, "Faults", "heap")
            self.assertEqual(1, outcome.code)
            self.assertRegex(outcome.out, r"^Error occurred during initialization of VM\nCould not reserve \d+ KB for ")

    def test_default_heap_fits_the_addresses(self) -> None:
        self.assertGreaterEqual(int(self.errors_of(f'ulimit -v {8 * GIGABYTE_IN_KB}; "$@"', "Faults", "heap")), 256)

    def test_refused_thread_and_mapping(self) -> None:
        script = f'ulimit -v {8 * GIGABYTE_IN_KB}; "$@"'
        self.assertRegex(self.errors_of(script, "Faults", "threads"),
                         "^java.lang.OutOfMemoryError: unable to create native thread")
        self.assertEqual("java.io.IOException: Map failed\n", self.errors_of(script, "Faults", "mappings"))

    def test_refused_thread_of_an_option(self) -> None:
        """The VM's own threads get stacks as large as `ulimit -s` says."""
        script = f'ulimit -v {8 * GIGABYTE_IN_KB} -s {8 * GIGABYTE_IN_KB}; "$@"'
        for option in ("-Xprof", "-XX:+DeoptimizeALot"):
            with self.subTest(option):
                outcome = self.shell(script, option, "Faults", "heap")
                self.assertEqual(1, outcome.code)
                self.assertIn(f"Could not start a thread for {option}: Resource temporarily unavailable", outcome.out)

    def test_optional_libraries_may_be_missing(self) -> None:
        expected = [hashlib.new(name, b"abc").hexdigest() for name in ("md5", "sha1", "sha256", "sha512")]
        expected += ["cbf43926", "91e01de", "e3069283"]
        self.assertEqual(expected, self.errors_of('"$@"', "Faults", "digests").split())
        for library in ("libcrypto.so.3", "libisal.so.2"):
            self.write(library, "no library")
        self.assertEqual(expected, self.errors_of('LD_LIBRARY_PATH=$PWD "$@"', "Faults", "digests").split())

    def test_truncated_mapping(self) -> None:
        for mode in ("-Xint", "-Xbatch"):
            with self.subTest(mode):
                self.assertRegex(self.errors_of('"$@"', mode, "Faults", "truncation"),
                                 r"^(java.lang.InternalError: a fault occurred in .*\n){5}42\n$")
