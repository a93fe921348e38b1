# The Java programs that warm the library up for the start-up image. Each is one class file, embedded in the executable.

file(GLOB rehearsal_sources CONFIGURE_DEPENDS jdk-stubs/image/*.java)
list(TRANSFORM rehearsal_sources REPLACE ".*/(.*)\\.java" "${CMAKE_BINARY_DIR}/rehearsals/\\1.class"
     OUTPUT_VARIABLE rehearsal_classes)
add_custom_command(OUTPUT ${rehearsal_classes} DEPENDS ${rehearsal_sources}
                   COMMAND ${KILN_JDK}/bin/javac -encoding UTF-8 -Xlint:all -Werror -d rehearsals ${rehearsal_sources})

# A compiler cache does not see embedded files change, so the bytes go into a header.
add_custom_command(OUTPUT rehearsals/class_files.inc DEPENDS ${rehearsal_classes} cmake/Embed.cmake
                   COMMAND ${CMAKE_COMMAND} "-DFILES=${rehearsal_classes}" -DOUTPUT=rehearsals/class_files.inc
                           -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake VERBATIM)
add_custom_target(kiln_rehearsals DEPENDS rehearsals/class_files.inc)
add_dependencies(kiln_jdk kiln_rehearsals)
set_source_files_properties(jdk-stubs/image/rehearsal.cpp PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_BINARY_DIR})
