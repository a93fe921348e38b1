"""Statements. Every loop has a bound, and every jump has a condition, so all code is reachable and all of it ends."""

from dataclasses import replace

from .expressions import assignment, condition, constant, expression, in_range, new_object, operator_and_operand, place
from .scope import ARRAY_LENGTH, COMMON, NUMBERS, Forms, Scope, Variable
from .source import Block, Statement, statement

# The type of the counter, the header, and whether the counter suits the arrays. {n} is from 0 to 31.
LOOPS = (
    ("int", "int {i} = 0; {i} < {array}.length; {i}++", True),
    ("int", "int {i} = {array}.length - 1; {i} >= 0; {i}--", True),
    ("int", "int {i} = 0; {i} < {n}; {i}++", True),
    ("int", "int {i} = 1; {i} <= {n} + phase * 5; {i}++", True),
    ("int", "int {i} = {n}; {i} > -phase; {i} -= 2", True),
    ("int", "int {i} = {n} / 2; {i} < 36; {i} += 3", True),
    ("int", "int {i} = 0; {i} != {n}; {i}++", True),
    ("int", "int {i} = 1; {i} < 40; {i} *= 2", True),
    ("int", "int {i} = 0; {i} < 4; {i}++", True),
    ("int", "int {i} = Integer.MAX_VALUE - {n}; {i} > 0; {i}++", False),
    ("int", "int {i} = Integer.MAX_VALUE - 30; {i} < Integer.MAX_VALUE - {n} / 8 && {i} > 0; {i} += 4", False),
    ("int", "int {i} = Integer.MIN_VALUE + {n}; {i} < 0; {i} -= 3", False),
    ("long", "long {i} = 0x7ffffff0L; {i} < 0x7ffffff0L + {n}; {i}++", False),
    ("byte", "byte {i} = (byte) (100 + {n}); {i} > 0; {i}++", False),
    ("char", "char {i} = (char) {n}; {i} < 40; {i}--", True),
    ("double", "double {i} = 0; {i} < {n}; {i} += 1.25", False),
)
EXCEPTIONS = (
    "ArithmeticException", "IndexOutOfBoundsException", "NullPointerException", "ClassCastException", "Failure",
    "ArrayStoreException | NegativeArraySizeException", "RuntimeException", "RuntimeException", "RuntimeException",
)  # fmt: skip


def block(scope: Scope, depth: int, most: int = 3) -> Block:
    return [any_statement(scope, depth) for _ in range(scope.random.randint(1, most))]


def any_statement(scope: Scope, depth: int) -> Statement:
    forms: Forms[Statement] = {assign: 10.0, store_reference: 1.5, jump: 1.5, late_fault: 0.4, overwrite: 0.6}
    if depth > 0 and scope.affords(20):
        forms |= {branch: 3.0, switch: 1.2, guarded: 2.0, locked: 1.0, declaration: 1.5, short_lived: 1.5}
    if depth > 0 and scope.affords(ARRAY_LENGTH * 8):
        forms |= {counted_loop: 6.0, other_loop: 1.5, array_kernel: 2.0, bulk_operation: 1.0, even_branch: 2.5}
    return scope.weighted(forms)(scope, depth - 1)


def assign(scope: Scope, _depth: int) -> Statement:
    return statement(assignment(scope, scope.one_of(*COMMON), 3)[1:-1] + ";")


def overwrite(scope: Scope, _depth: int) -> Statement:
    """Two stores to one place. What runs between them may see the first, or throw."""
    type_ = scope.one_of(*COMMON)
    target = place(scope, type_, 0)
    return statement(f"{{ {target} = {expression(scope, type_, 0)}; {target} = {expression(scope, type_, 1)}; }}")


def store_reference(scope: Scope, _depth: int) -> Statement:
    type_ = scope.one_of("Base", "Base", "String", "IntBinaryOperator", "int[]")
    targets = [scope.variable(type_, writable=True)]
    if type_ == "Base":
        targets += [f"{scope.variable('Base')}.next", f"objects[{expression(scope, 'int', 1)} & 3]"]
    return statement(f"{scope.one_of(*targets)} = {expression(scope, type_)};")


def jump(scope: Scope, _depth: int) -> Statement:
    jumps = [f"{keyword} {label}" for label in scope.labels for keyword in ("break", "continue")]
    if jumps and scope.chance(0.8):
        return statement(f"if ({condition(scope)}) {scope.one_of(*jumps)};")
    rarely = f"({expression(scope, 'int', 1)} & 15) == 9 && {condition(scope, 1)}"
    if scope.result and scope.chance(0.6):
        return statement(f"if ({rarely}) return {expression(scope, scope.result, 2)};")
    return statement(f"if ({rarely}) throw new Failure({expression(scope, 'int', 1)});")


def late_fault(scope: Scope, _depth: int) -> Statement:
    value = expression(scope, "int", 1)
    return statement(
        scope.one_of(
            f"sum += new long[({value} & 3) - phase / 2].length;",
            f"(phase < 2 ? new Object[1] : new Left[1])[0] = {scope.variable('Base')};",
            f"sum += new int[2][({value} & 3) + 1 - phase][1].length;",
            f"if (phase == 2) sum += Lazy.VALUE + {value};",
        )
    )


def branch(scope: Scope, depth: int) -> Statement:
    otherwise: list[str | Block] = ["} else {", block(scope, depth)] if scope.chance(0.5) else []
    return statement(f"if ({condition(scope)}) {{", block(scope, depth), *otherwise, "}")


def switch(scope: Scope, depth: int) -> Statement:
    number = expression(scope, "int", 2)
    selector, keys = scope.one_of(
        (f"{number} & 7", "0 1 2 3 4 5 6"),
        (f"{number} % 4 + phase", "-3 -2 -1 0 1 2 3 5"),
        (number, "0 1 -1 7 100 65535 Integer.MIN_VALUE Integer.MAX_VALUE"),
        (expression(scope, "String", 1), '"" "a" "kiln" "Aa" "BB"'),
    )
    labels = [f"case {key}:" for key in scope.random.sample(keys.split(), scope.random.randint(2, 5))]
    labels.insert(scope.random.randrange(len(labels) + 1), "default:")
    parts: list[str | Block] = []
    for label in labels:
        parts += [label, [*block(scope, depth - 1, 1), *([statement("break;")] if scope.chance(0.7) else [])]]
    return statement(f"switch ({selector}) {{", *parts, "}")


def guarded(scope: Scope, depth: int) -> Statement:
    caught = scope.fresh("e")
    parts: list[str | Block] = ["try {", block(scope, depth)]
    if catches := scope.chance(0.85):
        noted = statement(f"sum += code({caught});")
        parts += [f"}} catch ({scope.one_of(*EXCEPTIONS)} {caught}) {{", [noted, *block(scope, depth - 1, 2)]]
    if not catches or scope.chance(0.2):
        parts += ["} finally {", block(scope, 0, 2)]
    return statement(*parts, "}")


def locked(scope: Scope, depth: int) -> Statement:
    lock = scope.one_of(expression(scope, "Base"), expression(scope, "Base"), "new Object()", "Base.class")
    return statement(f"synchronized ({lock}) {{", block(scope, depth), "}")


def with_constant(scope: Scope, type_: str, value: str) -> tuple[str, str, Scope]:
    """A name, the line that opens a block and declares it, and the scope inside. Lambdas may capture such names."""
    name = scope.fresh("k")
    return name, f"{{ {type_} {name} = {value};", scope.declaring(Variable(name, type_, writable=False))


def declaration(scope: Scope, depth: int) -> Statement:
    type_ = scope.one_of(*COMMON, "Base", "IntBinaryOperator")
    _, opening, inner = with_constant(scope, type_, expression(scope, type_))
    return statement(opening, block(inner, depth), "}")


def short_lived(scope: Scope, depth: int) -> Statement:
    """An object or a small array that may never escape, and whose contents are read after the block has run."""
    type_ = scope.one_of(*NUMBERS)
    if scope.chance(0.7):
        name, opening, inner = with_constant(scope, "Base", new_object(scope, 2))
        part = f"{name}.{type_}Field"
    else:
        name, inner = scope.fresh("t"), scope
        opening = f"{{ {type_}[] {name} = {{{expression(scope, type_, 1)}, {expression(scope, type_, 1)}}};"
        part = f"{name}[{scope.one_of('0', '1', 'phase & 1')}]"
    inner = inner.declaring(Variable(part, type_), Variable(part, type_))
    change = statement(f"{part} += {expression(inner, type_, 2)};")
    return statement(opening, [change, *block(inner, depth), statement(f"sum += (long) {part};")], "}")


def loop_body(scope: Scope, label: str, trips: int, depth: int) -> Block:
    return block(replace(scope, labels=(*scope.labels, label), repeats=scope.repeats * trips), depth)


def counted_loop(scope: Scope, depth: int) -> Statement:
    type_, header, is_index = scope.one_of(*LOOPS)
    counter, label = scope.fresh("i"), scope.fresh("loop")
    limit, opening, inner = with_constant(scope, "int", f"{expression(scope, 'int', 1)} & 31")
    header = header.format(i=counter, n=limit, array=scope.variable(scope.one_of(*COMMON) + "[]"))
    inner = inner.declaring(Variable(counter, type_, writable=False))
    inner = replace(inner, indices=(*scope.indices, *([counter] if is_index else [])))
    return statement(opening, f"{label}: for ({header}) {{", loop_body(inner, label, 20, depth), "}}")


def other_loop(scope: Scope, depth: int) -> Statement:
    name, label, type_ = scope.fresh("i"), scope.fresh("loop"), scope.one_of(*COMMON)
    opening, variable, closing = scope.one_of(
        (f"{label}: for ({type_} {name} : {scope.variable(type_ + '[]')}) {{", type_, "}"),
        (f"{{ int {name} = 0; {label}: do {{", "int", f"}} while (++{name} < 20 && {condition(scope)}); }}"),
        (f"{{ int {name} = 20; {label}: while ({name}-- > 0 && {condition(scope)}) {{", "int", "}}"),
    )
    return statement(opening, loop_body(scope.declaring(Variable(name, variable, False)), label, 20, depth), closing)


def array_kernel(scope: Scope, _depth: int) -> Statement:
    """A loop of the kind that is unrolled or vectorised. Its arrays may be one and the same."""
    type_, i = scope.one_of(*NUMBERS, "int"), scope.fresh("i")
    target, left, right = (scope.variable(type_ + "[]") for _ in range(3))
    elements = replace(scope, locals=(Variable(f"{right}[{i}]", type_, False),), repeats=scope.repeats * ARRAY_LENGTH)
    operator, operand = operator_and_operand(elements, type_, 0)
    value = f"({type_}) ({left}[{i}{scope.one_of('', '', ' - 1', ' + 1')}] {operator} {operand})"
    elements.spend(4)
    body = scope.one_of(
        f"{target}[{i}] = {value};",
        f"{target}[{i}] += {value};",
        f"{target}[{i}] = {constant(scope, type_)};",
        f"{scope.variable(type_, writable=True)} += {value};",
    )
    return statement(f"for (int {i} = 1; {i} < {target}.length - 1; {i}++) {body}")


def even_branch(scope: Scope, _depth: int) -> Statement:
    """A loop around a branch that goes both ways and has short arms, which may become conditional moves."""
    type_, i, key = scope.one_of(*NUMBERS, "int", "int"), scope.fresh("i"), scope.fresh("k")
    inner = replace(scope, indices=(i,), repeats=scope.repeats * ARRAY_LENGTH)
    inner.spend(6)
    array, variable = scope.variable(type_ + "[]"), scope.variable(type_, writable=True)
    target = scope.one_of(variable, f"{array}[{i}]", "")  # the last lets each arm choose its own
    values = [expression(inner, type_, 0) if scope.chance(0.33) else place(inner, type_, 0) for _ in range(3)]
    arms = [f"{target or place(inner, type_, 0)} = {value};" for value in values]
    tested = in_range(replace(inner, locals=(Variable(key, "int"),)), "boolean", 0)
    choice = scope.one_of(
        f"if (({key} & 1) == 0) {arms[0]} else {arms[1]}",
        f"if ({key} < 50) {arms[0]} else if ({key} > 50) {arms[1]} else {arms[2]}",
        f"if ({tested}) {arms[0]} else {arms[1]}",
        f"if ({key} % 80 < {array}.length && {key} >= 0) {variable} += {array}[{key} % 80];",
        f"if ({array}[{i}] > {place(inner, type_, 0)}) {arms[0]}",
    )
    return statement(f"for (int {i} = 0; {i} < 36; {i}++) {{ int {key} = ints[{i}]; {choice} }}")


def bulk_operation(scope: Scope, _depth: int) -> Statement:
    scope.spend(ARRAY_LENGTH)
    type_ = scope.one_of(*COMMON)
    source, target = scope.variable(type_ + "[]"), scope.variable(type_ + "[]", writable=True)
    first, second, count = (f"{expression(scope, 'int', 1)} & 15" for _ in range(3))
    return statement(
        scope.one_of(
            f"System.arraycopy({source}, {first}, {target}, {second}, ({count}) + phase * 8);",
            f"Arrays.fill({target}, {first}, 20, {expression(scope, type_, 1)});",
            f"{target} = {source}.clone();",
            f"{target} = Arrays.copyOf({source}, length);",
            f"if (Arrays.equals({source}, {target})) sum++;",
        )
    )
