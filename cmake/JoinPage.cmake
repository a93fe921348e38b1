# Fills the style, the scripts and the library DAGRE into FOLDER/page.html, and writes that to OUTPUT.

file(READ ${FOLDER}/style.css STYLE)
if(DAGRE)
  file(READ ${DAGRE} LIBRARY)
endif()
file(GLOB scripts ${FOLDER}/*.js)
foreach(script ${scripts})
  file(READ ${script} text)
  string(APPEND SCRIPTS "${text}")
endforeach()
set(RUN @RUN@)  # is left for kiln to fill in
configure_file(${FOLDER}/page.html ${OUTPUT} @ONLY)
