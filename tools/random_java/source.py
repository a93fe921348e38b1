"""Java source as a tree, from which any statement can be left out without harm to the rest."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass


@dataclass(eq=False)
class Statement:
    """Lines of text, and indented blocks between them. A declaration is part of the statement that it is visible in."""

    parts: list[str | Block]
    optional: bool = True

    def lines(self, omitted: Collection[Statement] = ()) -> Iterator[str]:
        for part in self.parts:
            if isinstance(part, str):
                yield part
            else:
                yield from (f"  {line}" for child in part if child not in omitted for line in child.lines(omitted))

    def removable(self, omitted: Collection[Statement]) -> Iterator[Statement]:
        """The optional statements that are still there, outer ones before those in them."""
        for part in self.parts:
            for child in () if isinstance(part, str) else part:
                if child not in omitted:
                    if child.optional:
                        yield child
                    yield from child.removable(omitted)


Block = list[Statement]


def statement(*parts: str | Block) -> Statement:
    return Statement(list(parts))


def required(*parts: str | Block) -> Statement:
    return Statement(list(parts), optional=False)
