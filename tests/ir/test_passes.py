"""Checks the claims that the programs of cases/jit make about their own HIR.

A comment above a method says what its first compilation at level 4 looks like before or after a pass:

    // ir before hoist-invariants: ArrayLength in loop
    // ir after hoist-invariants: no ArrayLength in loop

The text is a regular expression for one node, as -XX:+PrintIR prints it without its state.
"""

import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

from lib.harness import ROOT, KilnTest
from lib.jdk import compile_each

CLAIM = re.compile(r"// ir (before|after) ([\w-]+): (no )?(.*?)( in loop)?$")
HEADING = re.compile(r"^HIR of #(\d+) level (\d) \w+::(\S+) (@ )?.*(?:after|is unchanged by) ([\w-]+)\n", re.M)


@dataclass
class Claim:
    line: str
    method: str
    is_before: bool
    pass_name: str
    is_absent: bool
    pattern: str
    in_loop: bool


def claims_in(source: Path) -> list[Claim]:
    claims: list[Claim] = []
    waiting: list[re.Match[str]] = []
    for line in source.read_text().splitlines():
        if found := CLAIM.search(line):
            waiting.append(found)
        elif waiting and (method := re.search(r"(\w+)\(", line)):
            claims += [Claim(c[0], method[1], c[1] == "before", c[2], bool(c[3]), c[4], bool(c[5])) for c in waiting]
            waiting = []
    return claims


def listings_of(log: str, method: str) -> dict[str, tuple[str, str]]:
    """The text before and after each pass."""
    headings = list(HEADING.finditer(log))
    first = next(h[1] for h in headings if h[2] == "4" and h[3] == method and not h[4])
    listings: dict[str, tuple[str, str]] = {}
    before = ""
    for heading, end in zip(headings, [h.start() for h in headings[1:]] + [len(log)]):
        if heading[1] == first:
            after = before if "unchanged" in heading[0] else log[heading.end() : end]
            listings[heading[5]] = (before, after)
            before = after
    return listings


def nodes_in(listing: str, only_in_loops: bool) -> list[str]:
    nodes = []
    in_loop = False
    for line in listing.splitlines():
        if not line.startswith("  "):
            in_loop = "in loop" in line
        elif in_loop or not only_in_loops:
            nodes.append(line.split(" ; ")[0])
    return nodes


class Passes(KilnTest):
    def test_claims(self) -> None:
        sources = (ROOT / "tests/cases/jit").glob("*.java")
        programs = {source: claims for source in sources if (claims := claims_in(source))}
        self.assertTrue(programs)
        with tempfile.TemporaryDirectory() as classes:
            compile_each([["-d", classes, "-sourcepath", str(ROOT / "tests/cases/support"), *map(str, programs)]])
            for source, claims in programs.items():
                options = [f"-XX:CompileCommand=dontinline,{source.stem}::{claim.method}" for claim in claims]
                options += ["-Xbatch", "-XX:+VerifyIR", "-XX:+PrintIR", f"-XX:CompileOnly={source.stem}*::*"]
                log = self.output_of(*options, "-cp", classes, source.stem)
                for claim in claims:
                    with self.subTest(method=f"{source.stem}::{claim.method}", claim=claim.line):
                        self.check(claim, log)

    def check(self, claim: Claim, log: str) -> None:
        listing = listings_of(log, claim.method)[claim.pass_name][0 if claim.is_before else 1]
        is_there = any(re.search(claim.pattern, node) for node in nodes_in(listing, claim.in_loop))
        self.assertNotEqual(is_there, claim.is_absent, "\n" + listing)
