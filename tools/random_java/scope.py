"""What the code at one place may use, and how much running time it may still add."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import TypeVar

T = TypeVar("T")
Forms = dict[Callable[..., T], float]  # ways to write something, with their weights

INTEGERS = ("byte", "short", "char", "int", "long")
NUMBERS = (*INTEGERS, "float", "double")
PRIMITIVES = (*NUMBERS, "boolean")
COMMON = (*PRIMITIVES, "int", "int", "int", "long", "double")  # to draw from
CLASSES = ("Base", "Left", "Right", "Leaf")
ARRAY_LENGTH = 40  # the least and the usual one, until the inputs change


@dataclass(frozen=True)
class Variable:
    name: str
    type: str
    writable: bool = True


@dataclass(frozen=True)
class Method:
    name: str
    result: str
    parameters: Sequence[str]
    cost: int
    virtual: bool = False


@dataclass
class Account:
    """Roughly the operations that one call of the method being written runs. It keeps every program short."""

    budget: int
    spent: int = 0
    names: int = 0


@dataclass(frozen=True)
class Scope:
    random: Random
    account: Account
    fields: Sequence[Variable]
    methods: Sequence[Method]  # only those written earlier, so calls never form a cycle
    result: str | None = None  # the type that a return statement takes, where one is allowed
    locals: Sequence[Variable] = field(default=())
    indices: Sequence[str] = field(default=())  # loop counters that stay near the bounds of the arrays
    labels: Sequence[str] = field(default=())  # of the enclosing loops
    repeats: int = 1  # how often this place runs in one call, at most

    def declaring(self, *variables: Variable) -> Scope:
        return replace(self, locals=(*self.locals, *variables))

    def fresh(self, prefix: str) -> str:
        self.account.names += 1
        return f"{prefix}{self.account.names}"

    def affords(self, cost: int) -> bool:
        return self.account.spent + cost * self.repeats <= self.account.budget

    def spend(self, cost: int) -> None:
        self.account.spent += cost * self.repeats

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def one_of(self, *choices: T) -> T:
        return self.random.choice(choices)

    def weighted(self, choices: Forms[T]) -> Callable[..., T]:
        return self.random.choices(list(choices), list(choices.values()))[0]

    def variable(self, type_: str, *, writable: bool = False) -> str:
        """Mostly a local; there is a field of every type to fall back on."""
        for variables in (self.locals if self.chance(0.85) else (), self.fields):
            if fitting := [each.name for each in variables if each.type == type_ and (each.writable or not writable)]:
                return self.random.choice(fitting)
        raise ValueError(f"no variable of type {type_}")
