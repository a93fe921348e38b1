"""A whole program: fields, a small class hierarchy, methods, and a main method that calls them in three phases.

Phase 0 warms the code up with tame inputs and one receiver class. Phase 1 brings extreme numbers and more classes.
Phase 2 adds nulls, short arrays and a class that was not loaded before. Each phase prints checksums.
"""

from dataclasses import replace
from random import Random

from .expressions import EDGES, expression
from .scope import ARRAY_LENGTH, COMMON, NUMBERS, PRIMITIVES, Account, Method, Scope, Variable
from .source import Block, Statement, required, statement
from .statements import block, guarded

NAME = "PROGRAM"  # stands for the name of the class
WARM_CALLS, LATER_CALLS = 600, 150  # of each test method, in phase 0 and in each later one
PARAMETERS = (*COMMON, "Base", "int[]")
VIRTUAL_COST = 60

FIELDS = (
    *(Variable(f"{type_}Value", type_) for type_ in PRIMITIVES),
    *(Variable(f"{type_}s", f"{type_}[]") for type_ in PRIMITIVES),
    Variable("watched", "long"),
    Variable("shared", "Base"),
    Variable("text", "String"),
    Variable("operation", "IntBinaryOperator"),
)

SUPPORT = f"""\
static int phase, length;
static long sum, seed;
static Base[] objects;
static int[][] grid;
interface Shape {{ int area(int x); default long scaled(long x) {{ return x * area((int) x); }} }}
interface Marked {{}}
static class Lazy {{ static final long VALUE = sum++; }}
static class Failure extends RuntimeException {{
  final int code;
  Failure(int code) {{ super(null, null, false, false); this.code = code; }}
}}
static int code(RuntimeException e) {{ return e instanceof Failure f ? f.code : e.getClass().getName().length(); }}
static int descend(int n, int x) {{ return n == 0 ? x : descend(n - 1, x * 3) + n; }}
static int next() {{ return (int) ((seed = seed * 6364136223846793005L + 1442695040888963407L) >>> 33); }}
static final long[] LONGS = {{{", ".join(EDGES["int"].split() + EDGES["long"].split())}}};
static final double[] DOUBLES = {{{", ".join(EDGES["double"].split())}}};
static long longInput() {{ return phase == 0 ? next() % 100 : next() % 2 == 0 ? LONGS[next() % LONGS.length] : seed; }}
static double doubleInput() {{
  return phase > 0 && next() % 4 == 0 ? DOUBLES[next() % DOUBLES.length] : next() % 999 / 8.0;
}}
static Base objectInput() {{
  switch (next() % (1 + phase * 3)) {{
    case 1: return new Right(next());
    case 2: return new Leaf(next());
    case 3: return new Base(next());
    case 4: return (Base) Late.make();
    case 5: return next() % 4 == 0 ? null : shared;
    default: return new Left(next());
  }}
}}
static int[] arrayInput() {{
  if (phase == 2 && next() % 8 == 0) return next() % 4 == 0 ? null : new int[next() % {ARRAY_LENGTH}];
  return phase > 0 && next() % 2 == 0 ? ints : grid[next() % 4];
}}"""


def checksum_of(name: str, type_: str) -> str:
    if type_.endswith("[]"):
        return f"Arrays.hashCode({name})"
    return {
        "boolean": f"({name} ? 1 : 0)",
        "float": f"Float.floatToIntBits({name})",
        "double": f"Double.doubleToLongBits({name})",
        "Base": f"({name} == null ? 0 : {name}.checksum())",
        "String": f"{name}.hashCode()",
        "IntBinaryOperator": "0",
    }.get(type_, name)


def input_of(type_: str) -> str:
    if type_ in NUMBERS:
        return f"({type_}) {'doubleInput()' if type_ in ('float', 'double') else 'longInput()'}"
    return {
        "boolean": "phase > 0 && next() % 2 == 0",
        "Base": "objectInput()",
        "int[]": "arrayInput()",
        "String": '"kiln"',
        "IntBinaryOperator": "Integer::sum",
    }[type_]


def lines(text: str) -> Block:
    return [required(line) for line in text.splitlines()]


class ProgramWriter:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.seed = seed
        self.methods: list[Method] = []

    def program(self) -> Statement:
        virtuals = [self.signature(f"virtual{number}", VIRTUAL_COST, 3) for number in range(2)]
        members = [*lines(SUPPORT), *self.state(), *self.classes(virtuals)]
        self.methods += [replace(method, virtual=True) for method in virtuals]
        for number in range(3):
            helper = self.signature(f"helper{number}", self.random.choice((20, 100, 500)), self.random.choice((3, 12)))
            members.append(self.method(self.random.choice(("static", "static", "static synchronized")), helper, 2))
            self.methods.append(helper)
        tests = [self.signature(f"test{number}", 1500, 6) for number in range(3)]
        members += [self.method("static", test, 4) for test in tests]
        members += [self.long_loop(), self.main(tests)]
        imports = "import java.util.Arrays;", "import java.util.function.IntBinaryOperator;"
        return required(*imports, f"public class {NAME} {{", members, "}")

    def signature(self, name: str, cost: int, most_parameters: int) -> Method:
        parameters = self.random.choices(PARAMETERS, k=self.random.randint(1, most_parameters))
        return Method(name, self.random.choice(NUMBERS), parameters, cost)

    def scope(self, budget: int, variables: list[Variable]) -> Scope:
        return Scope(self.random, Account(budget), FIELDS, tuple(self.methods), locals=variables)

    def declare_locals(self, scope: Scope, count: int) -> tuple[Scope, Block, Block]:
        """The scope with new locals, their declarations, and the statements that add them to the checksum."""
        declarations, checksums = [], []
        for type_ in self.random.choices((*PARAMETERS, "double[]", "byte[]"), k=count):
            name = scope.fresh("v")
            declarations.append(required(f"{type_} {name} = {expression(scope, type_, 0)};"))
            if type_ in PRIMITIVES:
                checksums.append(statement(f"sum = sum * 31 + {checksum_of(name, type_)};"))
            scope = scope.declaring(Variable(name, type_))
        return scope, declarations, checksums

    def method(self, modifiers: str, method: Method, depth: int) -> Statement:
        parameters = [Variable(f"p{number}", type_) for number, type_ in enumerate(method.parameters)]
        receiver = [] if "static" in modifiers else [Variable("((Base) this)", "Base", writable=False)]
        scope = replace(self.scope(method.cost, parameters + receiver), result=method.result)
        scope, declarations, checksums = self.declare_locals(scope, self.random.randint(0, depth * depth + 1))
        body = [] if method.cost <= 20 else block(scope, depth, depth + 1)
        if depth > 2:
            body += [guarded(scope, depth - 1), *block(scope, depth)]
        result = required(f"return {expression(scope, method.result, 2)};")
        declared = ", ".join(f"{each.type} {each.name}" for each in parameters)
        header = f"{modifiers} {method.result} {method.name}({declared}) {{"
        return required(header, [*declarations, *body, *checksums, result], "}")

    def classes(self, virtuals: list[Method]) -> Block:
        parts = [f"{type_}Field" for type_ in PRIMITIVES]
        base = f"""\
{" ".join(f"{type_} {type_}Field;" for type_ in PRIMITIVES)}
Base next;
Base(int x) {{ intField = x; longField = x * 5L; doubleField = x / 4.0; byteField = (byte) x; }}
Base nextOrSelf() {{ return next == null ? this : next; }}
long checksum() {{ return {" + ".join(map(checksum_of, parts, PRIMITIVES))}; }}"""
        classes = []
        for name, relations in (
            ("Base", "implements Shape"),
            ("Left", "extends Base"),
            ("Right", "extends Base implements Marked"),
            ("Leaf", "extends Left implements Marked"),
            ("Late", "extends Left"),
        ):
            members = lines(base if name == "Base" else f"{name}(int x) {{ super(x); }}")
            if name == "Late":
                members += lines("static Object make() { return new Late(next()); }")
            if name == "Base" or self.random.random() < 0.7:
                members += lines(f"public int area(int x) {{ return x * {self.random.randint(2, 9)} + intField; }}")
            for method in virtuals:
                if name in ("Base", "Late") or self.random.random() < 0.4:
                    written = self.method(self.random.choice(("public", "public synchronized")), method, 1)
                    members.append(replace(written, optional=name != "Base"))
            classes.append(required(f"static class {name} {relations} {{", members, "}"))
        return classes

    def state(self) -> Block:
        """The fields, with a method that takes their checksum and gives them new values."""
        declarations = [f"static {'volatile ' * (each.name == 'watched')}{each.type} {each.name};" for each in FIELDS]
        renewal = [f"length = {ARRAY_LENGTH} + (next() % 3 == 0 ? next() % 100 : 0);"]
        renewal += ["grid = new int[4][length];", "objects = new Base[4];"]
        for each in FIELDS:
            if each.type.endswith("[]"):
                renewal.append(f"{each.name} = new {each.type[:-2]}[length];")
                renewal.append(f"for (int i = 0; i < length; i++) {each.name}[i] = {input_of(each.type[:-2])};")
            else:
                renewal.append(f"{each.name} = {input_of(each.type)};")
        renewal.append("for (int i = 0; i < 4; i++) objects[i] = objectInput();")
        checksums = [f"sum = sum * 31 + {checksum_of(each.name, each.type)};" for each in FIELDS]
        checksums.append(f"for (Base each : objects) sum += {checksum_of('each', 'Base')} + Arrays.deepHashCode(grid);")
        return [
            *map(required, declarations),
            required("static void renew() {", [*map(required, renewal)], "}"),
            required("static void takeChecksum() {", [*map(required, checksums)], "}"),
        ]

    def long_loop(self) -> Statement:
        """Runs through all phases in one call, so it is entered by on-stack replacement and left by deoptimisation."""
        scope, declarations, checksums = self.declare_locals(self.scope(400, []), 8)
        scope = scope.declaring(Variable("round", "int", writable=False))
        body = statement("try {", block(scope, 3, 5), "} catch (RuntimeException e) { sum += code(e); }")
        header = "for (int round = 0; round < 3000; round++) {"
        loop = required(header, [required("phase = Math.max(0, round / 250 - 9);"), body], "}")
        if self.random.random() < 0.3:
            loop = required("synchronized (new Object()) {", [loop], "}")
        return required("static void longLoop() {", [*declarations, loop, *checksums], "}")

    def main(self, tests: list[Method]) -> Statement:
        runs = []
        for test in tests:
            result = checksum_of(f"{test.name}({', '.join(map(input_of, test.parameters))})", test.result)
            calls = f"""\
if (call % 50 == 0) {{ takeChecksum(); renew(); }}
try {{ long result = {result}; sum = sum * 31 + result; }} catch (RuntimeException e) {{ sum += code(e); thrown++; }}"""
            header = f"for (int call = 0; call < (phase == 0 ? {WARM_CALLS} : {LATER_CALLS}); call++) {{"
            runs.append(statement(header, lines(calls), "}", f'report("{test.name}");'))
        report = """\
static int thrown;
static void report(String name) {
  takeChecksum();
  System.out.println(name + " phase " + phase + " threw " + thrown + ": " + sum);
  sum = thrown = 0;
}"""
        body = [
            required(f"seed = {self.seed}L; renew();"),
            required("for (phase = 0; phase < 3; phase++) {", runs, "}"),
            statement("phase = 0; renew(); longLoop();", 'report("longLoop");'),
        ]
        return required(*report.splitlines(), "public static void main(String[] args) {", body, "}")


def generate(seed: int) -> Statement:
    return ProgramWriter(seed).program()
