find_package(GTest REQUIRED)

add_subdirectory(dump)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/tests/(box2d3|c|dump|programs|small_game|platforms)/|/tests/fuzz/(main|plain_chunks|sample.*|.*_targets)[.]cpp")
add_executable(rwd-tests ${sources})
target_include_directories(rwd-tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(rwd-tests PRIVATE rwd::c rwd::check rwd-allocation-count rwd-assert-trap
                                        GTest::gmock_main)
add_dependencies(rwd-tests rewind-cli rwd-schemagen)
target_link_libraries(rwd-tests PRIVATE PkgConfig::rwd_httplib rwd-fuzz-targets
                                        rwd-test-compiled-dump)
target_compile_definitions(rwd-tests PRIVATE RWD_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                             RWD_BINARY_DIR="${PROJECT_BINARY_DIR}"
                                             RWD_SANITIZED=$<BOOL:${RWD_SANITIZE}>
                                             RWD_LIBRARIES="'$<TARGET_FILE:rwd>' '$<TARGET_FILE:rwd-c>'"
                                             RWD_PLUG_IN="$<TARGET_FILE:rwd-test-plug-in>")
# The tests' time goes into Box2D and the library; optimising them only slows the build.
target_compile_options(rwd-tests PRIVATE -O0)
set_target_properties(rwd-tests PROPERTIES UNITY_BUILD_BATCH_SIZE 28)  # One for each of two cores.

# The parts of examples that are tested from inside.
target_sources(rwd-tests PRIVATE ../examples/time_lab/pool.cpp ../examples/time_lab/regions.cpp
                                 ../examples/netplay/arena.cpp ../examples/netplay/peer.cpp
                                 ../examples/netplay/match.cpp)
target_include_directories(rwd-tests PRIVATE ${PROJECT_SOURCE_DIR}/examples)

# Programs that the tests run: programs/NAME.cpp becomes rwd-test-NAME.
function(rwd_test_program name)
  string(REPLACE - _ file ${name})
  add_executable(rwd-test-${name} programs/${file}.cpp)
  target_link_libraries(rwd-test-${name} PRIVATE ${ARGN})
  target_compile_options(rwd-test-${name} PRIVATE -O0)
  add_dependencies(rwd-tests rwd-test-${name})
endfunction()

rwd_test_program(faulty Threads::Threads)
rwd_test_program(callbacks rwd-box2d)
rwd_test_program(flight rwd::record Threads::Threads)
rwd_test_program(game rwd-box2d)
rwd_test_program(habits rwd-box2d)
rwd_test_program(pool rwd-box2d)
rwd_test_program(worlds rwd-box2d Threads::Threads)
rwd_test_program(own-recorder rwd)
rwd_test_program(tree-search rwd::record Threads::Threads)
rwd_test_program(plug-in-host ${CMAKE_DL_LIBS})
add_library(rwd-test-plug-in MODULE programs/plug_in.cpp)
target_link_libraries(rwd-test-plug-in PRIVATE rwd-box2d)
add_dependencies(rwd-tests rwd-test-plug-in)

# With the whole archive, linking fails if any part of rwd::snapshot needs another library.
add_executable(rwd-test-small-game small_game/main.cpp)
target_link_libraries(rwd-test-small-game PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,rwd::snapshot>)
add_dependencies(rwd-tests rwd-test-small-game)

# What runs only on Box2D 3 is at least compiled and linted here.
file(GLOB of_box2d3 CONFIGURE_DEPENDS ../src/box2d3/live/*.cpp ../src/box2d3/snapshot/*.cpp
                                      ../src/box2d3/record/*.cpp)
add_library(rwd-test-box2d3-compiles OBJECT ${of_box2d3})
target_link_libraries(rwd-test-box2d3-compiles PRIVATE rwd::check)
target_compile_options(rwd-test-box2d3-compiles PRIVATE -O0)

add_subdirectory(c)

include(GoogleTest)
gtest_discover_tests(rwd-tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)
