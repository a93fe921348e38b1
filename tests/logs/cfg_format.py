"""A reader for c1visualizer's .cfg format, as strict as the viewer: any fault is an AssertionError."""

import re
from dataclasses import dataclass, field

STRING = r'"[^"\n]*"'
NUMBER = r"-?\d+"
NAMES = rf"(?: {STRING})*"

# For each section: its keys, in order, with the form of their values; and the form of its other lines.
KEYS = {
    "compilation": {"name": f" {STRING}", "method": f" {STRING}", "date": r" \d+"},
    "cfg": {"name": f" {STRING}"},
    "intervals": {"name": f" {STRING}"},
    "block": {
        "name": f" {STRING}", "from_bci": f" {NUMBER}", "to_bci": f" {NUMBER}",
        "predecessors": NAMES, "successors": NAMES, "xhandlers": NAMES, "flags": NAMES,
    },
}
LINES = {
    "block": rf"dominator {STRING}|(loop_index|loop_depth|first_lir_id|last_lir_id) \d+",
    "HIR": rf"\.?{NUMBER} \d+ [a-z]\d+ (?:(?!<\|@).)*<\|@",
    "LIR": rf"{NUMBER} (?:(?!<\|@).)*<\|@",
    "intervals": rf"\d+ (int|long|float|double|object) {STRING} \d+ {NUMBER}( \[\d+, \d+\[)+( \d+ [MSLN])* {STRING}",
}


@dataclass
class Section:
    kind: str
    keys: dict[str, list[str]] = field(default_factory=dict)  # the strings in each value
    lines: list[str] = field(default_factory=list)
    parts: list["Section"] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.keys["name"][0]

    def add(self, line: str) -> None:
        awaited = list(KEYS.get(self.kind, {}).items())[len(self.keys) :]
        if awaited:
            key, form = awaited[0]
            assert re.fullmatch(key + form, line), f"{self.kind} needs {key}, not: {line}"
            self.keys[key] = re.findall(r'"(.*?)"', line)
        else:
            assert re.fullmatch(LINES[self.kind], line), f"not a line of {self.kind}: {line}"
            self.lines.append(line)

    def check(self) -> None:
        assert self.keys.keys() == KEYS.get(self.kind, {}).keys(), f"{self.kind} lacks a key"
        if self.kind == "cfg":
            forward = sorted((block.name, to) for block in self.parts for to in block.keys["successors"])
            backward = sorted((origin, block.name) for block in self.parts for origin in block.keys["predecessors"])
            assert forward == backward, f"the edges of {self.name} disagree"
        if self.kind == "intervals":
            ids, parents = ([line.split()[column] for line in self.lines] for column in (0, 3))
            assert len(set(ids)) == len(ids) and set(parents) <= set(ids), "an interval's id or parent is wrong"


def read_cfg(text: str) -> list[Section]:
    open_sections = [Section("file")]
    for line in map(str.strip, text.splitlines()):
        if line.startswith("begin_"):
            open_sections.append(Section(line.removeprefix("begin_")))
        elif line == f"end_{open_sections[-1].kind}":
            section = open_sections.pop()
            section.check()
            open_sections[-1].parts.append(section)
        else:
            open_sections[-1].add(line)
    (file,) = open_sections
    return file.parts
