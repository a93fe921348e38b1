# The page that -Xexplain writes. Its style, its scripts and dagre, which lays out graphs, are joined into one file and
# embedded in the executable. Without dagre Kiln still builds, and -Xexplain says what to install.

# Searched at each build, so that installing the package is enough.
file(GLOB dagre CONFIGURE_DEPENDS /usr/share/nodejs/dagre/dist/dagre.min.js)
set(KILN_DAGRE "" CACHE FILEPATH "dagre.min.js, version 0.8, if it is not that of Debian's node-dagre-layout")
if(KILN_DAGRE)
  set(dagre ${KILN_DAGRE})
endif()

set(page_folder ${PROJECT_SOURCE_DIR}/vm/diagnostics/explorer/page)
file(GLOB page_files CONFIGURE_DEPENDS ${page_folder}/*)
add_custom_command(OUTPUT explorer/page.inc DEPENDS ${page_files} ${dagre} cmake/JoinPage.cmake cmake/Embed.cmake
                   COMMAND ${CMAKE_COMMAND} -DFOLDER=${page_folder} -DDAGRE=${dagre} -DOUTPUT=explorer/Page.html
                           -P ${PROJECT_SOURCE_DIR}/cmake/JoinPage.cmake
                   COMMAND ${CMAKE_COMMAND} -DFILES=explorer/Page.html -DOUTPUT=explorer/page.inc
                           -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake VERBATIM)
add_custom_target(kiln_explorer_page DEPENDS explorer/page.inc)
add_dependencies(kiln_diagnostics kiln_explorer_page)
set_source_files_properties(vm/diagnostics/explorer/explorer.cpp PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_BINARY_DIR}
                            COMPILE_DEFINITIONS KILN_HAS_GRAPH_LAYOUT=$<BOOL:${dagre}>)
