cmake_minimum_required(VERSION 3.25)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  # CMake's own default, -O3, only takes longer to compile.
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "The compiler's flags in a release build")
endif()
project(rewind VERSION 0.3.0 LANGUAGES CXX
        DESCRIPTION "Record, replay and rewind Box2D worlds bit for bit")

set(with_tools OFF)
if(PROJECT_IS_TOP_LEVEL AND LINUX)
  set(with_tools ON)
endif()
option(RWD_BUILD_TOOLS "Build rewind-cli and its preload" ${with_tools})
option(RWD_BUILD_TESTS "Build the tests and benchmarks" ${with_tools})
option(RWD_INSTALL "Add Rewind to what `cmake --install` installs" ${PROJECT_IS_TOP_LEVEL})
option(RWD_SANITIZE "Build everything with ASan and UBSan; needs Clang" OFF)
option(RWD_FUZZ "Build rwd-fuzz, with sanitizers and coverage in everything" OFF)
option(RWD_WARNINGS_AS_ERRORS "Fail the build on a warning" OFF)

if((RWD_BUILD_TESTS OR RWD_FUZZ) AND NOT RWD_BUILD_TOOLS)
  message(FATAL_ERROR "The tests run rewind-cli. Turn RWD_BUILD_TOOLS on, or RWD_BUILD_TESTS off.")
endif()

if(RWD_BUILD_TOOLS AND NOT LINUX AND NOT MINGW)
  message(FATAL_ERROR "rewind-cli is built on Linux, or with MinGW. Turn RWD_BUILD_TOOLS off here.")
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${RWD_WARNINGS_AS_ERRORS})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(cmake/compiler.cmake)

# Most of a small file's time goes into headers and templates that its neighbours use too, so each
# target is compiled as one file.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

find_package(Threads REQUIRED)
include(cmake/box2d.cmake)
include(cmake/box2d_source.cmake)
include(cmake/portable_math.cmake)
include(cmake/libraries.cmake)
include(cmake/find_zstd.cmake)

if(RWD_SANITIZE OR RWD_FUZZ)
  include(cmake/sanitize.cmake)
endif()

add_subdirectory(src)
include(cmake/amalgamation.cmake)

if(RWD_BUILD_TOOLS OR RWD_INSTALL)
  include(GNUInstallDirs)
endif()
if(RWD_BUILD_TOOLS)
  add_subdirectory(tools)
endif()

if((PROJECT_IS_TOP_LEVEL AND TARGET rwd) OR RWD_BUILD_TESTS)
  add_subdirectory(examples)
endif()

if(rwd_box2d_major EQUAL 3 AND TARGET rwd-record)
  add_subdirectory(tests/box2d3 EXCLUDE_FROM_ALL)
endif()

if(RWD_FUZZ OR RWD_BUILD_TESTS)
  add_subdirectory(tests/fuzz)
endif()

if(RWD_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench EXCLUDE_FROM_ALL)
  add_dependencies(rwd-tests rwd-examples)
endif()

if(RWD_INSTALL)
  include(cmake/install.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    include(cmake/package.cmake)
  endif()
endif()
