"""Class, jar, module and source mode, and the class path."""

import subprocess
import zipfile
from unittest import mock

from launcher_test_base import LauncherTest, class_file, classes, manifest
from lib.jdk import JDK


class ClassMode(LauncherTest):
    def test_options_end_at_the_main_class(self) -> None:
        self.place_all()
        self.prints("hello [-Xint, , @x]\n", "Hello", "-Xint", "", "@x")

    def test_kinds_of_main_class(self) -> None:
        self.place_all()
        self.prints("packaged\n", "p/Pk")
        self.prints("hello []\n", "Inherits")
        self.prints("interface\n", "InInterface")

    def test_dry_run(self) -> None:
        self.place(".", "Hello")
        self.prints("", "--dry-run", "Hello")

    def test_spaces_and_accents(self) -> None:
        self.place("mes données", "Hello")
        self.write_jar("José María/é 1.jar", manifest("Main-Class: Hello") | classes("Hello"))
        self.prints("hello [año 𝄞]\n", "-cp", "mes données", "Hello", "año 𝄞")
        self.prints("hello []\n", "-cp", "José María/*", "Hello")
        self.prints("hello []\n", "-jar", "é 1.jar", cwd="José María")


class JarMode(LauncherTest):
    def test_the_jar_is_the_whole_class_path(self) -> None:
        self.write_jar("a.jar", manifest("Main-Class: Props") | classes("Props"))
        self.prints("a.jar\n", "-cp", "x", "-jar", "a.jar", "java.class.path", CLASSPATH="y")

    def test_manifest_class_path(self) -> None:
        lines = manifest("Main-Class: UsesDep", "Class-Path: missing.jar lib/de", " p.jar", end="\r\n")
        self.write_jar("app/a.jar", lines | classes("UsesDep"))
        self.write_jar("app/lib/dep.jar", classes("Dep"))
        self.prints("class Dep\n", "-jar", "app/a.jar")
        self.prints("class Dep\n", "-cp", "app/a.jar", "UsesDep")

    def test_manifest_opens(self) -> None:
        self.write_jar("a.jar", manifest("Main-Class: Access", "Add-Opens: java.base/java.lang") | classes("Access"))
        self.prints("true false\n", "-jar", "a.jar")

    def test_multi_release(self) -> None:
        entries = classes("Hello")
        for version in (11, 21):
            variant = class_file("Hello").replace(b"hello", b"in %d" % version)
            entries[f"META-INF/versions/{version}/Hello.class"] = variant
        self.write_jar("multi.jar", manifest("Multi-Release: true") | entries)
        self.write_jar("plain.jar", manifest() | entries)
        self.prints("in 11 []\n", "-cp", "multi.jar", "Hello")
        self.prints("hello []\n", "-cp", "plain.jar", "Hello")

    def test_stored_zip64_and_script_prefixed(self) -> None:
        entries = manifest("Main-Class: Hello") | classes("Hello")
        self.write_jar("stored.jar", entries, zipfile.ZIP_STORED)
        with mock.patch("zipfile.ZIP_FILECOUNT_LIMIT", 1):
            self.write_jar("zip64.jar", entries)
        self.assertIn(b"PK\x06\x06", (self.folder / "zip64.jar").read_bytes())
        self.write("script.jar", b'#!/bin/sh\nexec java -jar "$0"\n' + (self.folder / "stored.jar").read_bytes())
        for jar in ("stored.jar", "zip64.jar", "script.jar"):
            with self.subTest(jar):
                self.prints("hello [x]\n", "-jar", jar, "x")


class ModuleMode(LauncherTest):
    def test_spellings(self) -> None:
        self.place_module()
        self.prints("in module m\n", "-p", "mods", "-m", "m/m.Main")
        self.prints("in module m\n", "--module-path=mods", "--module=m/m.Main")

    def test_recorded_main_class(self) -> None:
        self.place_module()
        self.prints("", "-p", "mods", "-m", "m", code=1)
        jar = [str(JDK / "bin/jar"), "--create", "--file=m.jar", "--main-class=m.Main", "-C", "mods/m", "."]
        subprocess.run(jar, cwd=self.folder, check=True)
        self.prints("in module m\n", "-p", "m.jar", "-m", "m")

    def test_jdk_tool(self) -> None:
        arguments = ("-m", "jdk.compiler/com.sun.tools.javac.Main", "--version")
        self.assertRegex(self.output_of(*arguments), r"^javac 17")

    def test_listing_and_describing(self) -> None:
        self.place_module()
        for arguments in (["--list-modules"], ["-d", "m"]):
            self.assertEqual(self.java("-p", "mods", *arguments), self.kiln("-p", "mods", *arguments))


class SourceMode(LauncherTest):
    SOURCE = """
        class First { public static void main(String[] a) { System.out.println(a[0]); p.Pk.main(a); } }
        class Second { public static void main(String[] a) {} }
    """

    def test_runs_the_first_class(self) -> None:
        self.place("lib", "p/Pk")
        self.write("src/Second.java", self.SOURCE)
        self.prints("x\npackaged\n", "-cp", "lib", "src/Second.java", "x")

    def test_script(self) -> None:
        self.place(".", "p/Pk")
        self.write("script", "#!/usr/bin/env -S java --source 17" + self.SOURCE)
        self.prints("y\npackaged\n", "--source", "17", "script", "y")


class ClassPath(LauncherTest):
    def test_priority(self) -> None:
        self.place(".", "Props")
        for folder in "abc":
            self.place(folder, "Props")
        show = ("Props", "java.class.path")
        self.prints(".\n", *show)
        self.prints("a\n", *show, CLASSPATH="a")
        self.prints("c\n", "-cp", "b", "--class-path=c", *show, CLASSPATH="a")
        self.prints("b\n", "--class-path", "c", "-Djava.class.path=b", *show)

    def test_empty_missing_and_corrupt_entries(self) -> None:
        self.place(".", "Hello")
        self.write("corrupt.jar", "not a zip")
        self.prints("hello []\n", "-classpath", "missing:corrupt.jar:", "Hello")

    def test_wildcards(self) -> None:
        self.place(".", "Props")
        for name in ("lib/a.jar", "lib/b.JAR", "lib/c.zip", "lib/deeper/d.jar"):
            self.write_jar(name, {})
        jars = ":".join(f"lib/{file.name}" for file in (self.folder / "lib").iterdir() if file.stem in "ab")
        self.write("args", "-cp .:lib/*")
        show = ("Props", "java.class.path")
        self.prints(f".:{jars}:lib/*.jar:missing/*\n", "-cp", ".:lib/*:lib/*.jar:missing/*", *show)
        self.prints(f".:{jars}\n", *show, CLASSPATH=".:lib/*")
        self.prints(f".:{jars}\n", "@args", *show)

    def test_appended_boot_path(self) -> None:
        self.write_jar("boot.jar", classes("Hello"))
        self.prints("hello []\n", "-Xbootclasspath/a:boot.jar", "Hello")


class FindingTheJdk(LauncherTest):
    def test_other_versions_are_passed_over(self) -> None:
        self.place(".", "Props")
        self.write("jdk25/release", 'JAVA_VERSION="25.0.1"\n')
        self.write("jdk25/lib/modules", "")
        self.write("jdk25/bin/java", "")
        other = self.folder / "jdk25"
        variables = {"KILN_JAVA_HOME": "", "JAVA_HOME": str(other), "PATH": f"{other}/bin:{JDK}/bin"}
        self.assertEqual(f"{JDK}\n", self.kiln("Props", "java.home", **variables).out)

    def test_none_says_what_to_install(self) -> None:
        outcome = self.kiln("-version", KILN_JAVA_HOME=str(self.folder))
        self.assertEqual(1, outcome.code)
        self.assertIn("apt-get install openjdk-17-jdk-headless", outcome.hints)
