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
