if(NOT TARGET CLI11::CLI11)
  find_package(CLI11 REQUIRED)
endif()

# Lets a program survive Box2D's assertions. It is not part of the library, because a library
# should not take over its users' assert().
add_library(rwd-assert-trap OBJECT assert_trap/assert_trap.cpp)
target_link_libraries(rwd-assert-trap PUBLIC rwd::check)

# A library of its own, for the fuzz target.
add_library(rwd-console STATIC rewind-cli/console/command_words.cpp rewind-cli/console/console.cpp)
target_include_directories(rwd-console PUBLIC rewind-cli)
target_link_libraries(rwd-console PUBLIC rwd::check)

file(GLOB sources CONFIGURE_DEPENDS rewind-cli/*.cpp)
add_executable(rewind-cli ${sources})
target_link_libraries(rewind-cli PRIVATE rwd-console rwd-assert-trap CLI11::CLI11)
target_compile_definitions(rewind-cli PRIVATE RWD_VERSION="${PROJECT_VERSION}")
rwd_optimise_lightly(rewind-cli rwd-console)
file(GLOB help CONFIGURE_DEPENDS rewind-cli/help/*.txt)
rwd_embed(rewind-cli help ${help})

if(WIN32)
  target_sources(rewind-cli PRIVATE rewind-cli/windows/linux_only.cpp rewind-cli/windows/main.cpp)
  set_source_files_properties(rewind-cli/windows/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_options(rewind-cli PRIVATE -municode)
  return()
endif()

if(NOT TARGET PkgConfig::rwd_httplib)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(rwd_httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)
  # Some versions call OpenSSL from their header, and yet list it as a private dependency.
  find_package(OpenSSL QUIET GLOBAL)
  target_link_libraries(PkgConfig::rwd_httplib INTERFACE $<TARGET_NAME_IF_EXISTS:OpenSSL::SSL>)
endif()

add_library(rwd-allocation-count OBJECT allocation_count/allocation_count.cpp)
target_include_directories(rwd-allocation-count PUBLIC allocation_count)

file(GLOB sources CONFIGURE_DEPENDS rewind-cli/linux/*.cpp server/*.cpp)
target_sources(rewind-cli PRIVATE ${sources})
target_link_libraries(rewind-cli PRIVATE rwd-allocation-count PkgConfig::rwd_httplib)
target_include_directories(rewind-cli PRIVATE .)
# Under this name the program is `rewind-cli gate`.
file(CREATE_LINK rewind-cli ${PROJECT_BINARY_DIR}/rewind-gate SYMBOLIC)

# It goes into programs that have no sanitizer, and perhaps no C++ library.
add_library(rwd-one-core MODULE preload/one_core.cpp)
target_compile_options(rwd-one-core PRIVATE -fno-sanitize=all)
target_link_options(rwd-one-core PRIVATE -fno-sanitize=all LINKER:--as-needed)
set_target_properties(rwd-one-core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(rewind-cli rwd-one-core)

# Only a shared Box2D's calls can be taken over.
if(rwd_box2d_type STREQUAL SHARED_LIBRARY)
  add_subdirectory(preload)
  add_dependencies(rewind-cli rwd-preload rwd-recorder)
endif()
target_compile_definitions(rewind-cli PRIVATE RWD_HAS_PRELOAD=$<TARGET_EXISTS:rwd-preload>)

include(GNUInstallDirs)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR}
           OUTPUT_VARIABLE bin_to_lib)
target_compile_definitions(rewind-cli PRIVATE RWD_PRELOAD_FROM_BIN="${bin_to_lib}/rwd")

if(RWD_BUILD_TESTS)
  find_package(FlatBuffers REQUIRED)
  add_executable(rwd-schemagen schemagen/main.cpp)
  target_link_libraries(rwd-schemagen PRIVATE flatbuffers::flatbuffers)
  target_compile_options(rwd-schemagen PRIVATE -O0)
endif()
