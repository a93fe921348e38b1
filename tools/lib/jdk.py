"""The reference JDK, whose `javac` compiles the tests and whose `java` is their oracle."""

import os
import re
import subprocess
import sys
from pathlib import Path


def find_jdk() -> Path:
    """JDK 17, whatever version JAVA_HOME and PATH lead to."""
    named = [Path(os.environ[name]) for name in ("KILN_JAVA_HOME", "JAVA_HOME") if name in os.environ]
    for home in named + sorted(Path("/usr/lib/jvm").glob("*")):
        is_jdk = (home / "bin/javac").is_file() and (home / "release").is_file()
        if is_jdk and re.search(r'^JAVA_VERSION="17[."]', (home / "release").read_text(), re.M):
            return home.resolve()
    sys.exit("JDK 17 was not found. Install it with: apt-get install openjdk-17-jdk-headless")


JDK = find_jdk()
JAVA = JDK / "bin/java"

# No run depends on the caller's locale or Java settings.
JAVA_VARIABLES = ("CLASSPATH", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
ENV = {name: value for name, value in os.environ.items() if name not in JAVA_VARIABLES}
ENV |= {"LC_ALL": "C.UTF-8", "TZ": "UTC", "KILN_JAVA_HOME": str(JDK)}


def compile_each(jobs: list[list[str]]) -> None:
    """Runs javac once per list of arguments, all in one JVM: warming up javac costs far more than a small job."""
    if not jobs:
        return
    driver = [str(JAVA), "-XX:TieredStopAtLevel=1", str(Path(__file__).with_name("CompileEach.java"))]
    lines = "".join("\t".join(["-g", "-nowarn", "-proc:none", "-encoding", "UTF-8", *job]) + "\n" for job in jobs)
    compiled = subprocess.run(driver, input=lines, env=ENV, capture_output=True, encoding="utf-8")
    if compiled.returncode:
        sys.exit(f"javac failed:\n{compiled.stderr}")
