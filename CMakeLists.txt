cmake_minimum_required(VERSION 3.25)
project(rewind VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Record, replay and rewind Box2D worlds bit for bit")

option(RWD_BUILD_TOOLS "Build rewind-cli and its preload" ${PROJECT_IS_TOP_LEVEL})
option(RWD_BUILD_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(RWD_INSTALL "Add Rewind to what `cmake --install` installs" ${PROJECT_IS_TOP_LEVEL})
option(RWD_SANITIZE "Build everything with ASan and UBSan; needs Clang" OFF)
option(RWD_FUZZ "Build rwd-fuzz, with sanitizers and coverage in everything" OFF)
option(RWD_WARNINGS_AS_ERRORS "Fail the build on a warning" OFF)

if((RWD_BUILD_TESTS OR RWD_FUZZ) AND NOT RWD_BUILD_TOOLS)
  message(FATAL_ERROR "The tests run rewind-cli. Turn RWD_BUILD_TOOLS on, or RWD_BUILD_TESTS off.")
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${RWD_WARNINGS_AS_ERRORS})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# A fused multiply-add would change the bits that Box2D's inline functions compute.
add_compile_options(-ffp-contract=off -fno-semantic-interposition
                    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)
# A parent project's build type is not ours to set, but having none should not make Rewind slow.
add_compile_options("$<$<CONFIG:>:-O2;-DNDEBUG>")

# Most of a small file's time goes into headers and templates that its neighbours use too, so each
# target is compiled as one file.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

find_package(box2d 2.4.1 REQUIRED)
find_package(Threads REQUIRED)
include(cmake/libraries.cmake)

if(RWD_SANITIZE OR RWD_FUZZ)
  include(cmake/sanitize.cmake)
endif()

add_subdirectory(src)

if(RWD_BUILD_TOOLS OR RWD_INSTALL)
  include(GNUInstallDirs)
endif()
if(RWD_BUILD_TOOLS)
  add_subdirectory(tools)
endif()

if((PROJECT_IS_TOP_LEVEL AND TARGET rwd) OR RWD_BUILD_TESTS)
  add_subdirectory(examples)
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
