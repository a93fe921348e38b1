find_package(GTest REQUIRED)

# One GoogleTest program per folder of tests/unit, linked with the layer of the same name.
file(GLOB unit_folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/unit unit/*)
foreach(layer ${unit_folders})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS unit/${layer}/*.cpp)
  add_executable(${layer}_test ${sources})
  target_link_libraries(${layer}_test PRIVATE kiln_${layer} GTest::gmock GTest::gtest_main)
  target_compile_definitions(${layer}_test PRIVATE KILN_JDK="${KILN_JDK}")
  target_compile_options(${layer}_test PRIVATE -O0)
  add_test(NAME unit/${layer} COMMAND ${layer}_test)
endforeach()

set(tools ${PROJECT_SOURCE_DIR}/tools)
find_program(KILN_PYTHON python3 REQUIRED)

add_test(NAME layers COMMAND ${KILN_PYTHON} ${tools}/check-layers)

# Tests that drive kiln through files and its command line. Each Python file is one entry.
file(GLOB drivers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.py)
foreach(driver ${drivers})
  string(REGEX REPLACE "test_(.*)\\.py" "\\1" name ${driver})
  cmake_path(GET driver PARENT_PATH folder)
  cmake_path(GET driver FILENAME file)
  add_test(NAME ${name} COMMAND ${KILN_PYTHON} -B -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR}/${folder} -p ${file})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "PYTHONPATH=${tools};KILN=$<TARGET_FILE:kiln>")
endforeach()

# The ways to run a program. Its result must be the same in all.
set(mode_default "")
set(mode_interpreted "-Xint")
set(mode_compiled "-Xcomp")
set(mode_quick "-XX:TieredStopAtLevel=1")
set(mode_eager "-Xbatch -XX:CompileThresholdScaling=0.01 -XX:+VerifyIR -XX:+VerifyRegisterAllocation")
set(mode_audited "-XX:+VerifyAfterGC")
set(mode_stressed "-XX:+ScavengeALot -XX:+FullGCALot -XX:+DeoptimizeALot")
set(mode_deoptimizing "-Xbatch -XX:+DeoptimizeALot")
set(mode_cramped "-XX:ReservedCodeCacheSize=256k")
set(mode_boehm "-XX:+UseBoehmGC")
set(mode_unshared "-Xshare:off")

# compare_with_java(FOLDER MODES mode... [OPTIONS options of tools/compare])
function(compare_with_java folder)
  cmake_parse_arguments(SUITE "" "" "MODES;OPTIONS" ${ARGN})
  foreach(mode ${SUITE_MODES})
    add_test(NAME ${folder}/${mode}
             COMMAND ${KILN_PYTHON} -B ${tools}/compare check --jobs 1 --vm $<TARGET_FILE:kiln> "--mode=${mode_${mode}}"
                     ${SUITE_OPTIONS} ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  endforeach()
endfunction()

compare_with_java(cases/language MODES default interpreted compiled quick eager deoptimizing cramped boehm unshared)
compare_with_java(cases/library MODES default interpreted compiled unshared)
compare_with_java(cases/threads MODES default interpreted compiled stressed)
compare_with_java(cases/gc MODES default interpreted compiled audited)
compare_with_java(cases/jit MODES default compiled quick eager stressed deoptimizing cramped boehm unshared)
compare_with_java(cases/verify MODES default interpreted compiled)
compare_with_java(cases/bytecode MODES default interpreted compiled eager deoptimizing cramped)
compare_with_java(cases/loading MODES default interpreted compiled audited unshared)
compare_with_java(cases/real MODES default eager cramped)
compare_with_java(bench/short MODES default interpreted compiled unshared)
compare_with_java(bench/short-untuned MODES default unshared)
compare_with_java(bench/peak MODES default quick boehm OPTIONS --percent 20)
compare_with_java(bench/mixed MODES default OPTIONS --percent 20)
compare_with_java(bench/untuned MODES default OPTIONS --percent 20)
compare_with_java(bench/gc MODES default boehm OPTIONS --percent 20)

add_test(NAME random-programs COMMAND ${KILN_PYTHON} -B ${tools}/random-programs check --vm $<TARGET_FILE:kiln> --count 10)

# A native library of a user's own, loaded with System.loadLibrary.
add_library(probe MODULE jni/probe.c)
target_link_libraries(probe PRIVATE kiln::jni Threads::Threads)
compare_with_java(jni MODES default interpreted compiled)
set_tests_properties(jni/default jni/interpreted jni/compiled
                     PROPERTIES ENVIRONMENT LD_LIBRARY_PATH=$<TARGET_FILE_DIR:probe>)
