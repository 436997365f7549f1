find_package(CLI11 REQUIRED)
pkg_check_modules(rwd_httplib REQUIRED IMPORTED_TARGET cpp-httplib)

# Lets a program survive Box2D's assertions. It is not part of the library, because a library
# should not take over its users' assert().
add_library(rwd-assert-trap OBJECT assert_trap/assert_trap.cpp)
target_link_libraries(rwd-assert-trap PUBLIC rwd)

add_library(rwd-allocation-count OBJECT allocation_count/allocation_count.cpp)
target_include_directories(rwd-allocation-count PUBLIC allocation_count)

file(GLOB sources CONFIGURE_DEPENDS rewind-cli/*.cpp server/*.cpp)
add_executable(rewind-cli ${sources})
target_link_libraries(rewind-cli PRIVATE rwd rwd-allocation-count rwd-assert-trap CLI11::CLI11
                                         fmt::fmt)
target_link_libraries(rewind-cli PRIVATE PkgConfig::rwd_httplib)
target_include_directories(rewind-cli PRIVATE .)
target_compile_definitions(rewind-cli PRIVATE RWD_VERSION="${PROJECT_VERSION}")
target_precompile_headers(rewind-cli PRIVATE ${RWD_COMMON_HEADERS})

add_library(rwd-preload MODULE preload/preload.cpp)
set_target_properties(rwd-preload PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Box2D stays linked, or RTLD_NEXT finds nothing in a game that was itself loaded with dlopen.
target_link_libraries(rwd-preload PRIVATE rwd ${CMAKE_DL_LIBS})
target_link_options(rwd-preload PRIVATE LINKER:--as-needed
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/preload/exports.map)
add_dependencies(rewind-cli rwd-preload)

include(GNUInstallDirs)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR}
           OUTPUT_VARIABLE bin_to_lib)
set_property(SOURCE rewind-cli/record.cpp
             PROPERTY COMPILE_DEFINITIONS RWD_PRELOAD_FROM_BIN="${bin_to_lib}/rwd")
