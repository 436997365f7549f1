# The Debian package that `cpack` makes: what install.cmake lists, under /usr.

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Rewind authors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "rewind-cli, the library rwd with its headers and CMake package, and the manual.")

# dpkg-shlibdeps adds what the programs load. These are what find_package(rwd) looks for.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS "libbox2d-dev (>= 2.4.1)" libfmt-dev
       libtomlplusplus-dev libzstd-dev)

include(CPack)
