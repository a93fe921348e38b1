"""Exit codes and signals."""

import signal
import subprocess

from launcher_test_base import LauncherTest
from lib.harness import KILN


class Endings(LauncherTest):
    def setUp(self) -> None:
        super().setUp()
        self.place_all()
        # A signal that the parent ignores, as under nohup, would stay ignored.
        for number in (signal.SIGHUP, signal.SIGINT):
            self.addCleanup(signal.signal, number, signal.signal(number, signal.SIG_DFL))

    def read_until(self, process: "subprocess.Popen[str]", last: str) -> str:
        assert process.stdout
        text = ""
        while not text.endswith(last) and (line := process.stdout.readline()):
            text += line
        self.assertTrue(text.endswith(last), text)
        return text

    def test_exit_codes(self) -> None:
        self.prints("hook\n", "Ends", "worker-throws")
        self.prints("worker\nhook\n", "Ends", "main-throws", code=1)
        self.prints("hook\n", "Ends", "exit", "259", code=3)
        self.prints("", "Ends", "halt", code=7)

    def test_traces_stop_at_1024_frames(self) -> None:
        self.prints("1024\n", "Depth", "trace")

    def test_signals_run_the_hooks(self) -> None:
        for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
            for options, expected in (((), (128 + number, "hook\n")), (("-Xrs",), (-number, ""))):
                with self.subTest(signal=number, options=options):
                    process = self.start(KILN, *options, "Ends", "sleep")
                    self.read_until(process, "ready\n")
                    process.send_signal(number)
                    outcome = self.finish(process)
                    self.assertEqual(expected, (outcome.code, outcome.out))

    def test_quit_dumps_the_threads(self) -> None:
        process = self.start(KILN, "Deadlock")
        self.read_until(process, "ready\n")
        process.send_signal(signal.SIGQUIT)
        dump = self.read_until(process, "Heap\n")
        self.assertTrue(dump.startswith("Full thread dump"), dump)
        self.assertRegex(dump, r'"main" #1 prio=5 .*\n +java.lang.Thread.State: RUNNABLE\n(\tat .*\n|\t- .*\n)+')
        self.assertRegex(
            dump,
            r'"left" #\d+ daemon .*\n +java.lang.Thread.State: BLOCKED \(on object monitor\)\n'
            r"\tat Deadlock.lambda\$locker\$0\(Probes.java:\d+\)\n"
            r"\t- waiting to lock <0x\w+> \(a \[I\)\n"
            r"\t- locked <0x\w+> \(a java.lang.StringBuilder\)\n",
        )
        self.assertRegex(dump, r'(?s)Found one Java-level deadlock:.*"left":\n.*held by "right".*Found 1 deadlock\.')
        assert process.stdin
        process.stdin.close()
        self.read_until(process, "went on\n")
        self.assertEqual(0, process.wait())
