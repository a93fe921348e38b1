# Writes each of FILES into OUTPUT as a C++ array, named after the file: Name.class becomes kName.

set(text "")
foreach(file ${FILES})
  cmake_path(GET file STEM name)
  file(READ ${file} digits HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
  string(APPEND text "constexpr uint8_t k${name}[] = {${bytes}};\n")
endforeach()
file(WRITE ${OUTPUT} "${text}")
