"""Runs programs on `java` and on Kiln, and shrinks those on which they disagree."""

import subprocess
import tempfile
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random

from lib.jdk import ENV, JAVA, JDK

from .program import NAME
from .source import Statement

EAGER = "-XX:CompileThresholdScaling=0.01"
MODES = (
    "-Xint",
    f"-Xbatch {EAGER} -XX:TieredStopAtLevel=1",
    f"-Xbatch {EAGER} -XX:TieredStopAtLevel=3",
    f"-Xbatch {EAGER} -XX:+VerifyIR -XX:+VerifyRegisterAllocation",
    "-XX:CompileThresholdScaling=0.03",
    f"-Xbatch {EAGER} -XX:+DeoptimizeALot",
    f"-Xbatch {EAGER} -XX:+ScavengeALot -XX:+FullGCALot",
    f"{EAGER} -XX:ReservedCodeCacheSize=256k -Xmx16m",
    "-Xcomp",
)
# A mixed mode has one choice from each row.
MIXTURE = (
    (EAGER, EAGER, "-XX:CompileThresholdScaling=0.05", "-XX:-TieredCompilation -XX:CompileThreshold=100", "-Xcomp"),
    ("", "-Xbatch"),
    ("", "", "", "-XX:TieredStopAtLevel=1", "-XX:UseAVX=0"),
    ("", "-XX:+DeoptimizeALot"),
    ("", "-XX:+ScavengeALot", "-XX:+FullGCALot", "-XX:+ScavengeALot -XX:+VerifyAfterGC", "-XX:+UseBoehmGC", "-Xmx16m"),
    ("", "", "-XX:ReservedCodeCacheSize=256k"),
    ("", "", "-XX:+VerifyIR -XX:+VerifyRegisterAllocation"),
    ("", "", "", "-Xshare:off"),
)
SECONDS_PER_PROCESS = 60
SEPARATOR = "=== next program"
CANDIDATES_PER_ROUND = 8

# Starting a VM costs more than most programs do, so one process runs several.
DRIVER = f"""public class Driver {{
  public static void main(String[] names) throws Exception {{
    for (String name : names) {{
      Class.forName(name).getMethod("main", String[].class).invoke(null, (Object) names);
      System.out.println("{SEPARATOR}");
    }}
  }}
}}"""


def mixed_modes(seed: int, count: int) -> list[str]:
    random = Random(seed)
    return [" ".join(filter(None, [random.choice(flags) for flags in MIXTURE])) for _ in range(count)]


def source_of(program: Statement, name: str, omitted: Collection[Statement] = ()) -> str:
    return "\n".join(program.lines(omitted)).replace(NAME, name) + "\n"


@dataclass(frozen=True)
class Runner:
    kiln: Path

    @contextmanager
    def compiled(self, sources: Mapping[str, str]) -> Iterator[Path]:
        with tempfile.TemporaryDirectory(prefix="kiln-random-") as name:
            folder = Path(name)
            for class_name, text in {**sources, "Driver": DRIVER}.items():
                (folder / f"{class_name}.java").write_text(text)
            options = ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-nowarn", "-proc:none"]
            subprocess.run([JDK / "bin/javac", *options, *folder.glob("*.java")], env=ENV, check=True)
            yield folder

    def expected(self, folder: Path, names: Sequence[str]) -> dict[str, str]:
        outputs = run([JAVA, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"], folder, names)
        if len(outputs) != len(names):
            raise RuntimeError(f"{names[len(outputs)]} does not finish on java")
        return outputs

    def disagreements(self, folder: Path, expected: Mapping[str, str], mode: str) -> Iterator[str]:
        """The programs whose output differs. After one that ends the process, the rest run in another."""
        names = list(expected)
        while names:
            outputs = run([self.kiln, *mode.split()], folder, names)
            tried, names = names[: len(outputs) + 1], names[len(outputs) + 1 :]
            yield from (name for name in tried if outputs.get(name) != expected[name])

    def first_failing(self, program: Statement, omissions: Sequence[set[Statement]], mode: str) -> int | None:
        """Which of these variants of the program, each run alone, is the first to disagree."""
        variants = {f"Variant{number}": omitted for number, omitted in enumerate(omissions)}
        sources = {name: source_of(program, name, omitted) for name, omitted in variants.items()}
        with self.compiled(sources) as folder:
            for number, (name, output) in enumerate(self.expected(folder, list(sources)).items()):
                if any(self.disagreements(folder, {name: output}, mode)):
                    return number
        return None

    def shrink(self, program: Statement, mode: str) -> set[Statement]:
        """Statements that the disagreement can do without: tries runs of them, long ones first."""
        omitted: set[Statement] = set()
        length = len(list(program.removable(omitted)))
        while length > 1:
            length, position = (length + 2) // 3, 0
            while rest := list(program.removable(omitted))[position:]:
                starts = range(0, len(rest), length)[:CANDIDATES_PER_ROUND]
                candidates = [omitted | set(rest[start : start + length]) for start in starts]
                found = self.first_failing(program, candidates, mode)
                position += length * (len(candidates) if found is None else found)
                omitted = omitted if found is None else candidates[found]
        return omitted


def run(vm: Sequence[str | Path], folder: Path, names: Sequence[str]) -> dict[str, str]:
    """The output of each program that ran to its end."""
    command = [*vm, "-cp", folder, "Driver", *names]
    try:
        output = subprocess.run(command, env=ENV, capture_output=True, timeout=SECONDS_PER_PROCESS, check=False).stdout
    except subprocess.TimeoutExpired as expired:
        output = expired.stdout or b""
    return dict(zip(names, output.decode(errors="replace").split(SEPARATOR + "\n")[:-1], strict=False))
