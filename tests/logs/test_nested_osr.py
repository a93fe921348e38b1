"""A nest of loops reaches level 4, at whichever of its headers the counters happen to run out."""

import re

from lib.harness import KilnTest
from lib.jdk import compile_each

SOURCE = """
class Nest {
    public static void main(String[] args) {
        long sum = 0;
        for (int outer = 0; outer < 200_000; outer++) {
            for (int inner = 0; inner < 3; inner++) sum += outer ^ inner;
        }
    }
}
"""


class NestedOsr(KilnTest):
    def test_no_profiled_loop_outlives_the_optimised_one(self) -> None:
        compile_each([["-d", str(self.folder), str(self.write("Nest.java", SOURCE))]])
        headers = set()
        for threshold in range(40_000, 40_004):
            options = ["-Xbatch", "-XX:+PrintCompilation", "-XX:LogOnly=app", f"-XX:Tier4BackEdgeThreshold={threshold}"]
            log = self.output_of(*options, "Nest")
            headers.update(re.findall(r" 4 +Nest::main @ (\d+)", log))
            self.assertRegex(log, r" 3 +Nest::main @ \d+ .*made not entrant")
        self.assertEqual(2, len(headers))
