"""A crash of the VM itself names the Java frames and the native frames."""

import signal

from lib.harness import KilnTest
from lib.jdk import compile_each

SOURCE = """
class Wild {
    static void poke(sun.misc.Unsafe unsafe) { unsafe.putInt(1L << 40, 1); }

    public static void main(String[] args) throws Exception {
        var field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        poke((sun.misc.Unsafe) field.get(null));
    }
}
"""


class CrashReport(KilnTest):
    def test_a_wild_store_is_reported_in_every_tier(self) -> None:
        compile_each([["-d", str(self.folder), str(self.write("Wild.java", SOURCE))]])
        for mode in ("-Xint", "-Xcomp"):
            with self.subTest(mode):
                outcome = self.kiln(mode, "Wild")
                self.assertEqual(-signal.SIGABRT, outcome.code)
                self.assertRegex(outcome.err, r"(?s)Kiln has crashed: Segmentation fault.*Native frames:.*Java frames:")
                self.assertRegex(outcome.err, r"Wild::main @ \d+, line 8")
