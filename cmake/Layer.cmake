# How every part of Kiln is compiled, and kiln_layer(), which makes one static library from one folder.

# Generated code reads C++ structures by offsetof, and Java objects are raw memory viewed at many types.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers "$<$<COMPILE_LANGUAGE:CXX>:-Wno-invalid-offsetof>"
                    -fno-strict-aliasing "$<$<BOOL:${KILN_WERROR}>:-Werror>")
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-fno-pie>")
add_link_options("$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:-no-pie;-static-libstdc++;-static-libgcc>")
include_directories(${PROJECT_SOURCE_DIR}/vm ${PROJECT_SOURCE_DIR})

set(KILN_STANDARD_HEADERS
    <algorithm> <array> <atomic> <bit> <chrono> <condition_variable> <cstring> <functional> <map> <memory>
    <memory_resource> <mutex> <optional> <span> <string> <string_view> <unordered_map> <unordered_set> <variant> <vector>)

function(kiln_layer name folder)
  cmake_parse_arguments(LAYER "" "" USES ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(kiln_${name} STATIC ${sources})
  target_link_libraries(kiln_${name} PUBLIC ${LAYER_USES})
  # Two precompiled headers serve all layers: the standard library, and the same with asmjit.
  if(name STREQUAL "base")
    target_precompile_headers(kiln_base PRIVATE ${KILN_STANDARD_HEADERS})
  elseif(name STREQUAL "x64")
    target_precompile_headers(kiln_x64 PRIVATE ${KILN_STANDARD_HEADERS} <asmjit/x86.h>)
  elseif(name MATCHES "^(interpreter|c1|image|diagnostics|launcher)$")
    target_precompile_headers(kiln_${name} REUSE_FROM kiln_x64)
  else()
    target_precompile_headers(kiln_${name} REUSE_FROM kiln_base)
  endif()
endfunction()
