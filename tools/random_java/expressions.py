"""Expressions of a wanted type. Few of them throw before the inputs change, so that warm code is fully run."""

import re
from dataclasses import replace

from .scope import ARRAY_LENGTH, CLASSES, COMMON, INTEGERS, NUMBERS, Forms, Scope, Variable

EDGES = {
    "int": "0 1 -1 2 3 7 -8 10 16 31 32 33 255 65535 1000003 Integer.MIN_VALUE Integer.MAX_VALUE",
    "long": "0L 1L -1L 2L 7L -8L 10L 63L 64L 0xffffffffL 0x80000000L 0x100000000L Long.MIN_VALUE Long.MAX_VALUE",
    "float": "0f -0f 1f -1f 2f 0.5f 0.1f 3e9f 1e-40f Float.NaN Float.POSITIVE_INFINITY",
    "double": "0d -0d 1d -1d 2d 0.5 0.1 3e9 1e19 Double.MIN_VALUE Double.NaN Double.NEGATIVE_INFINITY",
    "boolean": "true false",
    "String": '"" "a" "kiln" "Aa" "BB" "\\u20acuro"',
}

# By result type. Each {type} stands for an operand. These are calls that compilers like to replace.
LIBRARY = {
    "int": (
        "Math.min({int}, {int})", "Math.max({int}, {int})", "Math.abs({int})", "Math.floorMod({int}, {int} | 1)",
        "Integer.bitCount({int})", "Integer.numberOfLeadingZeros({int})", "Long.numberOfTrailingZeros({long})",
        "Integer.rotateLeft({int}, {int})", "Integer.reverseBytes({int})", "Long.compare({long}, {long})",
        "Double.compare({double}, {double})", "Float.floatToIntBits({float})", "Integer.valueOf({int}).intValue()",
        "Math.addExact({int} >> 1 - phase / 2, {int} >> 1)", "{String}.length()", "{String}.hashCode()",
        "{int[]}.length", "{IntBinaryOperator}.applyAsInt({int}, {int})", "((Shape) {Base}).area({int})",
        "grid[{int} & 3][{int} & 7]", "descend({int} & 3, {int})", "Integer.compare({int}, {int})",
        "Math.floorMod({int}, 16)", "Math.floorDiv({int}, ({int} & 7) + 1)", "{String}.compareTo({String})",
    ),
    "long": (
        "Math.min({long}, {long})", "Math.abs({long})", "Long.rotateRight({long}, {int})", "Long.reverseBytes({long})",
        "Double.doubleToLongBits({double})", "Math.multiplyHigh({long}, {long})", "Long.valueOf({long}).longValue()",
        "Math.round({double})", "((Shape) {Base}).scaled({long})", "Math.floorMod({long}, 10L)",
        "Math.floorDiv({long}, 4L)",
    ),
    "float": ("Math.abs({float})", "Math.min({float}, {float})", "Math.max({float}, {float})"),
    "double": (
        "Math.sqrt({double})", "Math.abs({double})", "Math.min({double}, {double})", "Math.max({double}, {double})",
        "Math.floor({double})", "Math.ceil({double})", "Math.rint({double})",
    ),
    "char": ('({String} + "tail").charAt({int} & 3)',),
    "boolean": (
        "({Base} == {Base})", "({Base}.next == null)", "({Base} instanceof Left)", "({Base} instanceof Leaf)",
        "({Base} instanceof Marked)", "({Base}.getClass() == Right.class)", "{String}.equals({String})",
        "Thread.holdsLock({Base})", "(phase > 0)", "(phase == 2)", "(phase == 0)", "(({int} & 63) == 0)",
        "({int} % 4 == 0)", "(Long.compare({long}, {long}) <= 0)", "(Integer.compare({int}, {int}) == 1)",
    ),
}  # fmt: skip


def expression(scope: Scope, type_: str, depth: int = 3) -> str:
    """The result can stand as the operand of any operator."""
    scope.spend(1)
    if type_.endswith("[]"):
        return scope.variable(type_)
    if type_ in REFERENCES:
        return REFERENCES[type_](scope, depth - 1) if depth > 0 and scope.chance(0.3) else scope.variable(type_)
    if depth <= 0 or scope.chance(0.15):
        return constant(scope, type_) if scope.chance(0.25) else scope.variable(type_)
    forms: Forms[str] = {conditional: 1.0, place: 3.0, call: 1.5, library_call: 2.5, assignment: 0.4}
    tests: Forms[str] = {comparison: 10.0, logic: 3.0, in_range: 1.0}
    forms |= tests if type_ == "boolean" else {arithmetic: 9.0, conversion: 2.0}
    return scope.weighted(forms)(scope, type_, depth - 1)


def constant(scope: Scope, type_: str) -> str:
    if type_ not in EDGES:
        return f"(({type_}) {constant(scope, 'int')})"
    if type_ in INTEGERS and scope.chance(0.3):
        bits = scope.random.randrange(1, 32 if type_ == "int" else 64)
        text = f"{scope.random.randrange(-(1 << bits), 1 << bits)}{'L' if type_ == 'long' else ''}"
    else:
        text = scope.one_of(*EDGES[type_].split())
    return f"({text})" if text.startswith("-") else text


def operator_and_operand(scope: Scope, type_: str, depth: int) -> tuple[str, str]:
    if type_ == "boolean":
        return scope.one_of("&", "|", "^"), expression(scope, type_, depth)
    operator = scope.one_of(*"+ + - * / %".split(), *("& | ^ << >> >>>".split() if type_ in INTEGERS else ()))
    operand = expression(scope, "int" if operator[0] in "<>" else type_, depth)
    if operator in "/%" and type_ in INTEGERS:
        divisor = scope.one_of("2", "3", "7", "8", "10", "-1", "-4", "1000", "641", "Integer.MIN_VALUE")
        operand = scope.one_of(divisor, divisor, f"({operand} | 1)", f"({operand} & 7 | 1 >> phase)")
    return operator, operand


def arithmetic(scope: Scope, type_: str, depth: int) -> str:
    left = expression(scope, type_, depth)
    if scope.chance(0.1):
        text = f"({'~' if type_ in INTEGERS and scope.chance(0.5) else '-'}{left})"
    else:
        operator, right = operator_and_operand(scope, type_, depth)
        text = f"({left} {operator} {left if operator in '-^&' and scope.chance(0.05) else right})"
    return f"(({type_}) {text})" if type_ in ("byte", "short", "char") else text


def conversion(scope: Scope, type_: str, depth: int) -> str:
    return f"(({type_}) {expression(scope, scope.one_of(*NUMBERS), depth)})"


def comparison(scope: Scope, _type: str, depth: int) -> str:
    type_ = scope.one_of(*NUMBERS, "int", "int", "int")
    operator = scope.one_of("<", "<=", ">", ">=", "==", "!=")
    return f"({expression(scope, type_, depth)} {operator} {expression(scope, type_, depth)})"


def in_range(scope: Scope, _type: str, _depth: int) -> str:
    value = scope.variable(scope.one_of("int", "int", "byte", "char"))
    lower = f"{value} {scope.one_of('>', '>=')} {scope.one_of('0', '20', '-5', constant(scope, 'int'))}"
    upper = f"{value} {scope.one_of('<', '<=')} {scope.one_of('60', 'ints.length', constant(scope, 'int'))}"
    return scope.one_of(f"({lower} && {upper})", f"({upper} && {lower})")


def logic(scope: Scope, type_: str, depth: int) -> str:
    operator = scope.one_of("&&", "||", "&& !", "^", "==")
    return f"({expression(scope, type_, depth)} {operator} {expression(scope, type_, depth)})"


def conditional(scope: Scope, type_: str, depth: int) -> str:
    return f"({condition(scope, depth)} ? {expression(scope, type_, depth)} : {expression(scope, type_, depth)})"


def condition(scope: Scope, depth: int = 2) -> str:
    return expression(scope, "boolean", depth)


def index(scope: Scope, depth: int) -> str:
    if scope.indices and scope.chance(0.8):
        offset = scope.one_of(*[""] * 12, " + phase", " - phase / 2", " / 2", " ^ 1")
        return scope.one_of(*scope.indices) + offset
    if scope.chance(0.3):
        return str(scope.random.randrange(ARRAY_LENGTH))
    return f"{expression(scope, 'int', depth)} & {scope.one_of('31', '31', '7', '31 + phase * 8')}"


def place(scope: Scope, type_: str, depth: int) -> str:
    """An array element or a field of an object."""
    if scope.chance(0.6):
        return f"{scope.variable(type_ + '[]')}[{index(scope, depth)}]"
    return f"{expression(scope, 'Base', depth)}.{type_}Field"


def assignment(scope: Scope, type_: str, depth: int) -> str:
    target = scope.variable(type_, writable=True) if scope.chance(0.6) else place(scope, type_, depth - 1)
    if type_ != "boolean" and scope.chance(0.15):
        return scope.one_of(f"({target}++)", f"(--{target})")
    if scope.chance(0.4):
        return f"({target} = {expression(scope, type_, depth)})"
    operator, operand = operator_and_operand(scope, type_, depth)
    return f"({target} {operator}= {operand})"


def call(scope: Scope, type_: str, depth: int) -> str:
    affordable = [method for method in scope.methods if scope.affords(method.cost)]
    if not affordable:
        return scope.variable(type_)
    method = scope.one_of(*affordable)
    scope.spend(method.cost)
    receiver = expression(scope, "Base", depth) + "." if method.virtual else ""
    text = f"{receiver}{method.name}({', '.join(expression(scope, each, depth - 1) for each in method.parameters)})"
    if method.result == type_:
        return text
    return f"({text} > 0)" if type_ == "boolean" else f"(({type_}) {text})"


def library_call(scope: Scope, type_: str, depth: int) -> str:
    if type_ not in LIBRARY:
        return conversion(scope, type_, depth)
    scope.spend(5)
    return re.sub(r"\{(.+?)\}", lambda match: expression(scope, match[1], depth), scope.one_of(*LIBRARY[type_]))


def new_object(scope: Scope, depth: int) -> str:
    scope.spend(5)
    return f"((Base) new {scope.one_of(*CLASSES)}({expression(scope, 'int', depth)}))"


def some_object(scope: Scope, depth: int) -> str:
    return scope.weighted(
        {
            lambda: new_object(scope, depth): 4,
            lambda: conditional(scope, "Base", depth): 2,
            lambda: f"objects[{expression(scope, 'int', depth)} & 3]": 2,
            lambda: f"{scope.variable('Base')}.nextOrSelf()": 1,
            lambda: f"(phase == 0 ? shared : (Base) (Left) {scope.variable('Base')})": 0.3,
        }
    )()


def some_string(scope: Scope, depth: int) -> str:
    if scope.chance(0.5) or not scope.affords(60):
        return constant(scope, "String")
    scope.spend(60)
    return f"({constant(scope, 'String')} + {expression(scope, scope.one_of(*INTEGERS, 'boolean'), depth)})"


def some_lambda(scope: Scope, depth: int) -> str:
    """It calls no method and no other lambda, so it is cheap wherever it ends up."""
    if scope.chance(0.2):
        return f"((IntBinaryOperator) {scope.one_of('Integer::sum', 'Math::max', 'Integer::compare')})"
    left, right = scope.fresh("x"), scope.fresh("y")
    captured = [each for each in scope.locals if not each.writable and each.name[0] == "k" and each.type in COMMON]
    inner = replace(scope, locals=(*captured, Variable(left, "int"), Variable(right, "int")), indices=(), methods=())
    while "applyAsInt" in (body := expression(inner, "int", min(depth + 1, 2))) or "(Shape)" in body:
        pass
    return f"((IntBinaryOperator) ({left}, {right}) -> {body})"


REFERENCES = {"Base": some_object, "String": some_string, "IntBinaryOperator": some_lambda}
