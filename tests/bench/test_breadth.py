"""The operations of the breadth benchmark compute what they compute on `java`."""

import subprocess
import sys
import unittest

from lib.harness import KILN, ROOT


class Breadth(unittest.TestCase):
    def test_checksums_agree(self) -> None:
        ran = subprocess.run([sys.executable, "-B", ROOT / "tools/breadth", "--vm", KILN, "--percent", "1"],
                             capture_output=True, text=True)
        self.assertEqual((0, ""), (ran.returncode, ran.stderr))
        self.assertIn("geometric mean", ran.stdout)
