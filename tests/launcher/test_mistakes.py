"""Each mistake gets the first line that `java` gives it, and a hint that says what to do."""

from launcher_test_base import MANIFEST, LauncherTest, class_file, classes, manifest

NOT_FOUND = "Error: Could not find or load main class "
NO_DEP = 'Exception in thread "main" java.lang.NoClassDefFoundError: Dep'
LINKAGE = "Error: LinkageError occurred while loading main class "


class NamingTheProgram(LauncherTest):
    def test_not_a_class_name(self) -> None:
        self.place(".", "Hello")
        self.write_jar("a.jar", classes("Hello"))
        self.write("Greeter.java", "")
        for word, hint in {
            "Hello.class": "drop .class: kiln -cp . Hello",
            "a.jar": "kiln -jar a.jar",
            "hello": "did you mean Hello?",
            "Hello.java": "there is no source file Hello.java",
            "Greeter": "kiln Greeter.java",
            "\u2013cp": "this long dash",
        }.items():
            with self.subTest(word):
                self.fails(f"{NOT_FOUND}{word}\nCaused by: java.lang.ClassNotFoundException", hint, word)

    def test_a_path(self) -> None:
        self.place(".", "Hello")
        self.place("my out", "Hello", "p/Pk")
        self.fails(NOT_FOUND + "..Hello", "kiln -cp . Hello", "./Hello")
        self.fails(NOT_FOUND + "my out.Hello", "path, not a class name: kiln -cp 'my out' Hello", "my out/Hello")
        self.fails(NOT_FOUND + "my out.p.Pk", "kiln -cp 'my out' p.Pk", "my out/p/Pk")

    def test_inside_the_package_folder(self) -> None:
        self.place(".", "p/Pk")
        cause = "Pk\nCaused by: java.lang.NoClassDefFoundError: Pk (wrong name: p/Pk)"
        self.fails(NOT_FOUND + cause, "kiln -cp .. p.Pk", "Pk", cwd="p")

    def test_class_path(self) -> None:
        self.place("a", "Hello")
        self.write_jar("first.jar", {})
        self.fails(NOT_FOUND + "Hello", "with ':', not ';'", "-cp", "a;b", "Hello")
        stale = "from CLASSPATH, is: old (does not exist), first.jar"
        self.fails(NOT_FOUND + "Hello", stale, "Hello", CLASSPATH="old:first.jar")
        self.fails(NOT_FOUND + "lib.second.jar", "-cp 'lib/*'", "-cp", "lib/first.jar", "lib/second.jar", "Hello")

    def test_missing_superclass(self) -> None:
        self.place(".", "ExtendsDep")
        cause = "ExtendsDep\nCaused by: java.lang.NoClassDefFoundError: Dep"
        self.fails(NOT_FOUND + cause, "ExtendsDep was found, but Dep, which it needs, was not", "ExtendsDep")

    def test_missing_dependency(self) -> None:
        self.write_jar("y.jar", manifest("Main-Class: UsesDep") | classes("UsesDep"))
        self.write_jar("lib/dep.jar", classes("Dep"))
        self.fails(NO_DEP, "-jar ignores -cp", "-cp", "lib/dep.jar", "-jar", "y.jar")
        self.fails(NO_DEP, "write 'lib/*', not 'lib/*.jar'", "-cp", "y.jar:lib/*.jar", "UsesDep")

    def test_near_misses_of_main(self) -> None:
        self.place_all()
        for name, hint in {
            "Dep": "Dep has no method named main",
            "NotPublic": "void NotPublic.main(java.lang.String[]) must be public",
            "NoParameter": "void NoParameter.main() must take one parameter, a String[]",
            "Capitalised": "must be spelt main",
        }.items():
            with self.subTest(name):
                self.fails(f"Error: Main method not found in class {name},", hint, name)
        self.fails("Error: Main method is not static in class NotStatic,", "", "NotStatic")

    def test_newer_class_file(self) -> None:
        self.write("Hello.class", class_file("Hello").replace(b"\0\0\0\x3d", b"\0\0\0\x41", 1))
        outcome = self.fails(LINKAGE + "Hello", "65 is Java 21; compile with `javac --release 17`", "Hello")
        self.assertTrue(outcome.err.startswith(self.java("Hello").err))

    def test_bad_jars(self) -> None:
        self.write("text.jar", "not a zip")
        self.write_jar("bare.jar", classes("Hello", "Dep"))
        self.fails("Error: Unable to access jarfile test.jar", "did you mean text.jar?", "-jar", "test.jar")
        self.fails("Error: Invalid or corrupt jarfile text.jar", "", "-jar", "text.jar")
        self.fails("Error: Invalid or corrupt jarfile bare.jar", "has no manifest; use -cp", "-jar", "bare.jar")

    def test_no_main_class_in_the_manifest(self) -> None:
        self.write_jar("x.jar", manifest() | classes("Hello", "Dep", "p/Pk"))
        self.fails("no main manifest attribute, in x.jar", "with a main method: Hello, p.Pk;", "-jar", "x.jar")
        self.write_jar("x.jar", classes("Hello") | {MANIFEST: "Manifest-Version: 1.0\nMain-Class: Hello"})
        self.fails("no main manifest attribute, in x.jar", "no newline ends it", "-jar", "x.jar")

    def test_unknown_module(self) -> None:
        self.place_module()
        start = "Error occurred during initialization of boot layer\njava.lang.module.FindException: Module q not found"
        self.fails(start, "modules on the module path: m", "-p", "mods", "-m", "q/Main")


class Options(LauncherTest):
    def test_unknown(self) -> None:
        for option, start, hint in (
            ("-foo", "Unrecognized option: -foo", "--help"),
            ("-v", "Unrecognized option: -v", "did you mean -ver"),
            ("-xint", "Unrecognized option: -xint", "did you mean -Xint?"),
            ("-xmx64m", "Unrecognized option: -xmx64m", "did you mean -Xmx64m?"),
            ("--classpath=a", "Unrecognized option: --classpath=a", "did you mean --class-path=a?"),
            ("-X:+Inline", "Unrecognized option: -X:+Inline", "did you mean -XX:+Inline?"),
            ("-XX:+Foo", "Unrecognized VM option 'Foo'", "--help-extra"),
            ("-XX:+PrintCompilaton", "Unrecognized VM option 'PrintCompilaton'", "did you mean PrintCompilation?"),
            ("-XX:+TraceClassLoading", "Unrecognized VM option 'TraceClassLoading'", "use -Xlog:class+load"),
        ):
            with self.subTest(option):
                outcome = self.fails(start, hint, option, "Hello")
                self.assertTrue(self.java(option).err.endswith("".join(outcome.err.splitlines(keepends=True)[1:3])))

    def test_malformed_flags(self) -> None:
        self.fails("Missing +/- setting for VM option 'Inline'", "-XX:+Inline or -XX:-Inline", "-XX:Inline", "Hello")
        form = "write -XX:MaxInlineSize=<number>"
        self.fails("Unexpected +/- setting in VM option 'MaxInlineSize'", form, "-XX:+MaxInlineSize", "Hello")
        self.fails("Improperly specified VM option 'MaxInlineSize=x'", form, "-XX:MaxInlineSize=x", "Hello")

    def test_sizes(self) -> None:
        for option in ("-Xmx64mb", "-Xmx1.5g", "-Xmx=64m", "-Xmx", "-Xmx99999999999t"):
            self.fails(f"Invalid maximum heap size: {option}", "k, m, g or t", option, "Hello")
        start = "Error occurred during initialization of VM\n"
        self.fails(start + "Too small maximum heap", "64 bytes", "-Xmx64", "Hello")
        self.fails(start + "Initial heap size set to a larger", "-Xms", "-Xms64m", "-Xmx32m", "Hello")

    def test_pass_that_cannot_be_disabled(self) -> None:
        for name in ("hoist-invariant", "unwrap-boxes"):
            outcome = self.kiln(f"-XX:DisablePass={name}", "Hello")
            message = f"Error occurred during initialization of VM\nNo compiler pass '{name}' can be disabled\n"
            self.assertEqual((1, message), (outcome.code, outcome.out))
            self.assertIn("hoist-invariants", outcome.hints)

    def test_incomplete(self) -> None:
        self.fails("Error: -cp requires class path specification", "", "-cp")
        self.fails("Error: --add-opens requires modules to be specified", "", "--add-opens", "-ea", "Hello")
        self.fails("Error: -jar requires jar file specification", "", "-jar")
        self.fails("Error: could not open `f'", "", "@f")
        self.fails("Usage: java [options] <mainclass> [args...]", "")

    def test_an_endless_argument_file(self) -> None:
        outcome = self.kiln("@/dev/zero")
        self.assertEqual((1, "Error: argument file `/dev/zero' is larger than 64 MB\n"), (outcome.code, outcome.err))

    def test_agents_are_refused_by_name(self) -> None:
        outcome = self.kiln("-javaagent:a.jar", "Hello")
        self.assertEqual((1, "hint: Kiln has no agents, JVMTI or debugger"), (outcome.code, outcome.hints))


class VerificationStages(LauncherTest):
    def change(self, name: str, old: bytes, new: bytes) -> None:
        self.place_all()
        self.assertEqual(1, class_file(name).count(old))
        self.write(f"{name}.class", class_file(name).replace(old, new))

    def assert_logged(self, main: str, failure: str) -> None:
        self.assertIn(failure, self.kiln("-Xlog:verification", main).out)

    def test_format(self) -> None:
        self.write("Hello.class", class_file("Hello")[:100])
        self.fails(LINKAGE + "Hello\n\tjava.lang.ClassFormatError: Truncated class file", "stage 1 (format)", "Hello")
        self.assert_logged("Hello", "Hello failed stage 1 (format)")

    def test_metadata(self) -> None:
        self.change("Parent", b"Stages.java\0\x20", b"Stages.java\0\x30")
        error = "Child\n\tjava.lang.IncompatibleClassChangeError: class Child cannot inherit from final class Parent"
        self.fails(LINKAGE + error, "stage 2 (metadata)", "Child")
        self.assert_logged("Child", "Child failed stage 2 (metadata)")

    def test_bytecode(self) -> None:
        self.change("IllTyped", b"\x11\x12\x34", b"\x01\0\0")  # sipush becomes aconst_null
        error = "Error: Unable to initialize main class IllTyped\nCaused by: java.lang.VerifyError: Bad type on operand"
        self.fails(error, "stage 3 (bytecode)", "IllTyped")
        self.assert_logged("IllTyped", "IllTyped failed stage 3 (bytecode)")

    def test_symbolic_references(self) -> None:
        self.change("Callee", b"vanishes", b"vanished")
        error = "before\nException in thread \"main\" java.lang.NoSuchMethodError: 'void Callee.vanishes()'"
        self.fails(error, "stage 4 (references)", "Caller")
        self.assert_logged("Caller", "Caller failed stage 4 (references)")
