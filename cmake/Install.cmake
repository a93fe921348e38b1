# What `cmake --install` copies, and the Debian package that `cpack` makes of it. The executable needs no other file of
# Kiln's, so it runs from any prefix. It is not stripped: a crash report names native frames.

include(GNUInstallDirs)

# The manual page lists what docs/flags.md does, which a test holds equal to the launcher's tables.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS docs/flags.md)
file(READ docs/flags.md options)
string(FIND "${options}" "\n## " first_table)
string(SUBSTRING "${options}" ${first_table} -1 options)
string(REGEX REPLACE "\n## ([^\n]*)\n\n[^\n]*\n[^\n]*" ".SS \\1" options "${options}")  # a title and its table's head
string(REGEX REPLACE "\\| (`[^\n]*`) \\| ([^\n]*) \\|" ".TP\n\\1\n\\2" options "${options}")
string(REGEX REPLACE "\\\\(.)" "\\1" options "${options}")
string(REGEX REPLACE "`([^`]*)`" "\\\\fB\\1\\\\fR" options "${options}")
string(REPLACE "-" "\\-" options "${options}")
string(STRIP "${options}" options)
configure_file(packaging/kiln.1.in kiln.1 @ONLY)

install(TARGETS kiln)
install(FILES ${PROJECT_BINARY_DIR}/kiln.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES packaging/completion.sh DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME kiln)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/kiln)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/kiln)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Kiln developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Java virtual machine that is made to be read and watched")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Kiln runs Java 17 programs on the class library of OpenJDK 17, and takes the
command line of java. Its logs give the reason for each decision.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION java)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Kiln opens these as it runs, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "openjdk-17-jre-headless, libisal2, libssl3, libzip4, libzydis4.0")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS openjdk-17-jdk-headless)
include(CPack)
