find_package(GTest REQUIRED)
pkg_check_modules(rwd_httplib REQUIRED IMPORTED_TARGET cpp-httplib)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX /tests/programs/)
add_executable(rwd-tests ${sources})
target_include_directories(rwd-tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(rwd-tests PRIVATE rwd rwd-allocation-count rwd-assert-trap fmt::fmt
                                        GTest::gmock_main)
add_dependencies(rwd-tests rewind-cli)
target_link_libraries(rwd-tests PRIVATE PkgConfig::rwd_httplib rwd-fuzz-targets)
target_compile_definitions(rwd-tests PRIVATE RWD_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                             RWD_BINARY_DIR="${PROJECT_BINARY_DIR}"
                                             RWD_SANITIZED=$<BOOL:${RWD_SANITIZE}>)
# The tests' time goes into Box2D and the library; optimising them only slows the build.
target_compile_options(rwd-tests PRIVATE -O0)
target_precompile_headers(rwd-tests PRIVATE <filesystem> <box2d/box2d.h> <fmt/core.h>
                                            <gmock/gmock.h>)

# The decorators are an example's, and no part of the library.
target_sources(rwd-tests PRIVATE ../examples/time_lab/pool.cpp ../examples/time_lab/regions.cpp)
target_include_directories(rwd-tests PRIVATE ${PROJECT_SOURCE_DIR}/examples)

# Programs for `record -- PROGRAM` to record, or to refuse.
add_executable(rwd-test-game programs/game.cpp)
add_executable(rwd-test-other-layout programs/game.cpp programs/other_layout.cpp)
target_link_libraries(rwd-test-game PRIVATE box2d::box2d)
target_link_libraries(rwd-test-other-layout PRIVATE box2d::box2d)
add_library(rwd-test-old-box2d SHARED programs/old_box2d.cpp)
add_executable(rwd-test-old-game programs/old_game.cpp)
target_link_libraries(rwd-test-old-game PRIVATE rwd-test-old-box2d)
add_dependencies(rwd-tests rwd-test-game rwd-test-other-layout rwd-test-old-game)

if(RWD_SANITIZE)
  add_executable(rwd-test-faulty programs/faulty.cpp)
  target_compile_options(rwd-test-faulty PRIVATE -O0)
  add_dependencies(rwd-tests rwd-test-faulty)
endif()

include(GoogleTest)
gtest_discover_tests(rwd-tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)
