# A game with its own Box2D, and the tests of the two lower libraries on that Box2D.
# tools/scripts/test-platforms.sh builds it in each of the ways that CMakePresets.json lists.
cmake_minimum_required(VERSION 3.25)
project(own_box2d LANGUAGES C CXX)

set(BOX2D_SOURCE "" CACHE PATH "A source tree of Box2D")
set(ZSTD_SOURCE "" CACHE PATH "A source tree of zstd, for cross-compiling")
set(HEADERS "" CACHE PATH "A folder with only fmt, xxHash and FlatBuffers, for cross-compiling")
set(SETTINGS "" CACHE STRING "A folder of settings/")
set(GAME_OPTIONS "" CACHE STRING "For compiling Box2D and the game")
option(OWN_TARGET "List Box2D's sources here, rather than use its CMakeLists.txt" OFF)
option(SHARED_BOX2D "Build Box2D as a shared library" OFF)
option(PORTABLE_MATH "Call rwd_portable_math" OFF)

cmake_path(SET rewind NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
file(GLOB_RECURSE box2d_sources ${BOX2D_SOURCE}/src/*.cpp)

function(add_box2d_from_sources target)
  add_library(${target} STATIC ${box2d_sources})
  target_include_directories(${target} PUBLIC ${BOX2D_SOURCE}/include PRIVATE ${BOX2D_SOURCE}/src)
endfunction()

if(OWN_TARGET)
  set(box2d game_physics)
  set(RWD_BOX2D_TARGET ${box2d})
  add_box2d_from_sources(${box2d})
else()
  set(box2d box2d)
  block()
    set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
    set(BOX2D_BUILD_UNIT_TESTS OFF)
    set(BOX2D_BUILD_TESTBED OFF)
    set(BOX2D_USER_SETTINGS ${SETTINGS})
    set(BUILD_SHARED_LIBS ${SHARED_BOX2D})
    add_subdirectory(${BOX2D_SOURCE} box2d)
  endblock()
  set_target_properties(box2d PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
set_target_properties(${box2d} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(${box2d} PRIVATE ${GAME_OPTIONS})

# As with Box2D's own option, the settings do not come with the target. Rewind has to find them.
if(SETTINGS)
  target_include_directories(${box2d} PRIVATE settings/${SETTINGS})
  if(OWN_TARGET)
    target_compile_definitions(${box2d} PRIVATE B2_USER_SETTINGS)
  endif()
endif()

if(CMAKE_CROSSCOMPILING)
  include(${rewind}/tools/dist/cross_dependencies.cmake)
  target_compile_options(libzstd_static PRIVATE -O0)
else()
  find_package(fmt REQUIRED)
endif()

add_subdirectory(${rewind} rewind)

if(PORTABLE_MATH)
  rwd_portable_math(${box2d})
endif()

add_executable(busy-game busy_game.cpp busy_scene.cpp)
target_compile_options(busy-game PRIVATE ${GAME_OPTIONS})
target_link_libraries(busy-game PRIVATE rwd::record)

if(WIN32)
  add_executable(flight ../programs/flight.cpp)
  target_link_libraries(flight PRIVATE rwd::record)
endif()

# The same scene on a Box2D that Rewind has not touched.
if(NOT SETTINGS)
  add_box2d_from_sources(plain_box2d)
  set_target_properties(plain_box2d PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  add_executable(plain-game plain_game.cpp busy_scene.cpp)
  target_link_libraries(plain-game PRIVATE plain_box2d)
endif()

# Debian's build of GoogleTest is only for this machine and libstdc++.
set(gtest /usr/src/googletest CACHE PATH "GoogleTest's sources")
file(GLOB tests ../snapshot/*.cpp)
if(SETTINGS STREQUAL no_pointer)  # The others keep numbers in `pointer`, and measure in metres.
  list(FILTER tests EXCLUDE REGEX "/(snapshot|rollback|joining|listeners|edits_between_updates)_test.cpp")
endif()
if(CMAKE_SYSTEM_PROCESSOR STREQUAL i686)  # It is emulated, and WebAssembly runs the rest with 32 bits.
  list(FILTER tests INCLUDE REGEX "/(identity|user_data|rollback|joining|listeners|edits_between_updates)_test.cpp")
endif()
add_executable(library-tests ${tests} ../record/files_test.cpp ../record/planes_test.cpp
               ../support/chaos.cpp ../support/large_level.cpp ../support/ledger.cpp
               ../support/support.cpp
               ${rewind}/tools/allocation_count/allocation_count.cpp)
add_library(google_test OBJECT ${gtest}/googletest/src/gtest-all.cc
            ${gtest}/googlemock/src/gmock-all.cc ${gtest}/googlemock/src/gmock_main.cc)
target_include_directories(google_test SYSTEM PUBLIC ${gtest}/googletest/include ${gtest}/googlemock/include
                                              PRIVATE ${gtest}/googletest ${gtest}/googlemock)
target_compile_options(google_test PUBLIC ${GAME_OPTIONS} -O0)
target_include_directories(library-tests PRIVATE .. ${rewind}/src ${rewind}/tools/allocation_count)
target_compile_definitions(library-tests PRIVATE RWD_SOURCE_DIR="${rewind}")
target_link_libraries(library-tests PRIVATE google_test rwd::record fmt::fmt-header-only)
set_target_properties(library-tests google_test PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
if(MINGW)  # One object file has no room for them all, and the linker is very slow with large ones.
  set_target_properties(library-tests PROPERTIES UNITY_BUILD_BATCH_SIZE 6)
elseif(EMSCRIPTEN)
  target_link_options(library-tests PRIVATE -sSTACK_SIZE=8MB)  # The tests keep worlds there.
endif()
