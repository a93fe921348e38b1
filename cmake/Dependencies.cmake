# Third-party libraries, all from Debian packages.

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(asmjit CONFIG REQUIRED)

# Boehm GC is linked statically, from a copy whose calls to mmap go to Kiln. That steers its heap into the range of
# 32-bit references, and leaves every other mmap alone.
pkg_check_modules(BOEHM REQUIRED bdw-gc)
find_library(BOEHM_ARCHIVE libgc.a HINTS ${BOEHM_LIBRARY_DIRS} REQUIRED)
set(steered_boehm ${CMAKE_BINARY_DIR}/libgc_steered.a)
if(${BOEHM_ARCHIVE} IS_NEWER_THAN ${steered_boehm})
  execute_process(COMMAND ${CMAKE_OBJCOPY} --redefine-sym mmap=kiln_boehm_mmap
                          ${BOEHM_ARCHIVE} ${steered_boehm} COMMAND_ERROR_IS_FATAL ANY)
endif()
add_library(kiln::boehm INTERFACE IMPORTED)
target_include_directories(kiln::boehm INTERFACE ${BOEHM_INCLUDE_DIRS})
target_link_libraries(kiln::boehm INTERFACE ${steered_boehm})

# libzip and Zydis contribute headers only. They are opened on first use, because loading them slows every start.
pkg_check_modules(LIBZIP REQUIRED libzip)
add_library(kiln::libzip INTERFACE IMPORTED)
target_include_directories(kiln::libzip INTERFACE ${LIBZIP_INCLUDE_DIRS})

find_path(ZYDIS_INCLUDE_DIR Zydis/Zydis.h REQUIRED)
add_library(kiln::zydis INTERFACE IMPORTED)
target_include_directories(kiln::zydis INTERFACE ${ZYDIS_INCLUDE_DIR})

# JDK 17, whatever version JAVA_HOME and PATH lead to.
file(GLOB jdk_candidates /usr/lib/jvm/*)
foreach(candidate $ENV{JAVA_HOME} ${jdk_candidates})
  if(NOT KILN_JDK AND EXISTS ${candidate}/release AND EXISTS ${candidate}/include/jni.h)
    file(STRINGS ${candidate}/release is_17 REGEX "^JAVA_VERSION=\"17[.\"]")
    if(is_17)
      file(REAL_PATH ${candidate} jdk_home)
      set(KILN_JDK ${jdk_home} CACHE PATH "The JDK 17 that supplies jni.h and the tests' javac")
    endif()
  endif()
endforeach()
if(NOT KILN_JDK)
  message(FATAL_ERROR "JDK 17 was not found. Install it with: apt-get install openjdk-17-jdk-headless")
endif()
add_library(kiln::jni INTERFACE IMPORTED)
target_include_directories(kiln::jni INTERFACE ${KILN_JDK}/include ${KILN_JDK}/include/linux)
