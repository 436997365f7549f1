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

# What `record -- PROGRAM` puts into the program. preload.cpp says why there are two.
add_library(rwd-preload MODULE preload/preload.cpp preload/real_box2d.cpp)
target_include_directories(rwd-preload PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_options(rwd-preload PRIVATE -fno-exceptions -funwind-tables)
target_link_libraries(rwd-preload PRIVATE ${CMAKE_DL_LIBS} Threads::Threads)
target_link_options(rwd-preload PRIVATE LINKER:--as-needed
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/preload/exports.map)

add_library(rwd-recorder MODULE preload/recorder_module.cpp preload/layout_probe.cpp)
target_link_libraries(rwd-recorder PRIVATE rwd)
target_link_options(rwd-recorder PRIVATE LINKER:--as-needed
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/preload/recorder_exports.map)

set_target_properties(rwd-preload rwd-recorder
                      PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(rewind-cli rwd-preload rwd-recorder)

include(GNUInstallDirs)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR}
           OUTPUT_VARIABLE bin_to_lib)
set_property(SOURCE rewind-cli/record.cpp
             PROPERTY COMPILE_DEFINITIONS RWD_PRELOAD_FROM_BIN="${bin_to_lib}/rwd")
