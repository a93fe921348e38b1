// Major versions of the class-file format (JVMS 4.1), by the Java release that introduced them.
#pragma once

namespace kiln::classfile {

constexpr int kJava1 = 45;
constexpr int kJava4 = 48;
constexpr int kJava5 = 49;
constexpr int kJava6 = 50;
constexpr int kJava7 = 51;
constexpr int kJava8 = 52;
constexpr int kJava9 = 53;
constexpr int kJava11 = 55;
constexpr int kJava12 = 56;
constexpr int kJava16 = 60;
constexpr int kJava17 = 61;

}  // namespace kiln::classfile
