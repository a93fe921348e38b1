cmake_minimum_required(VERSION 3.24)
project(Kiln VERSION 0.1.0 LANGUAGES C CXX)

option(KILN_TESTS "Build the tests" ON)
option(KILN_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
# Line tables stay in the release build: a crash report names native frames.
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -g1 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)

include(cmake/Dependencies.cmake)
include(cmake/Layer.cmake)

# From the bottom up. A layer includes only the layers that it names here, and those below them.
kiln_layer(base vm/base USES Threads::Threads)
kiln_layer(classfile vm/classfile USES kiln_base)
kiln_layer(model vm/model USES kiln_classfile)
kiln_layer(gc vm/gc USES kiln_model kiln::boehm)
kiln_layer(runtime vm/runtime USES kiln_gc kiln::libzip backtrace ${CMAKE_DL_LIBS})
kiln_layer(x64 vm/x64 USES kiln_runtime asmjit::asmjit)
kiln_layer(interpreter vm/interpreter USES kiln_x64)
kiln_layer(c1 vm/c1 USES kiln_x64)
kiln_layer(jdk jdk-stubs USES kiln_runtime kiln::jni)
kiln_layer(image vm/image USES kiln_interpreter)
kiln_layer(diagnostics vm/diagnostics USES kiln_c1 kiln_interpreter kiln::zydis)
kiln_layer(launcher vm/launcher USES kiln_diagnostics kiln_image kiln_jdk)

include(cmake/Explorer.cmake)
include(cmake/Rehearsals.cmake)
set_source_files_properties(jdk-stubs/natives/properties.cpp PROPERTIES COMPILE_DEFINITIONS
                            KILN_VERSION="${PROJECT_VERSION}")

# GCC's libbacktrace names the native frames of a crash report. Other tools must be told where GCC keeps its header.
execute_process(COMMAND g++ -print-file-name=include OUTPUT_VARIABLE gcc_headers OUTPUT_STRIP_TRAILING_WHITESPACE)
set_source_files_properties(vm/runtime/execution/crash_report.cpp PROPERTIES COMPILE_OPTIONS -idirafter${gcc_headers})

# The JDK's native libraries import JVM_* from a library named libjvm.so. The executable takes that name itself.
# It is not position-independent, so that generated code and saved arenas can hold its addresses.
add_executable(kiln vm/main.cpp $<TARGET_OBJECTS:kiln_jdk>)  # all of them: only the JDK refers to its entry points
target_link_libraries(kiln PRIVATE kiln_launcher)
target_link_options(kiln PRIVATE -rdynamic LINKER:--gc-sections LINKER:-soname,libjvm.so
                    LINKER:--version-script=${PROJECT_SOURCE_DIR}/jdk-stubs/exports.map)

include(cmake/Install.cmake)

if(KILN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
