find_package(GTest REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(rwd-tests ${sources})
target_include_directories(rwd-tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(rwd-tests PRIVATE rwd rwd-allocation-count rwd-assert-trap fmt::fmt
                                        GTest::gmock_main)
add_dependencies(rwd-tests rewind-cli)
target_compile_definitions(rwd-tests PRIVATE RWD_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                             RWD_BINARY_DIR="${PROJECT_BINARY_DIR}")
# The tests' time goes into Box2D and the library; optimising them only slows the build.
target_compile_options(rwd-tests PRIVATE -O0)
target_precompile_headers(rwd-tests PRIVATE <filesystem> <box2d/box2d.h> <fmt/core.h>
                                            <gmock/gmock.h>)

include(GoogleTest)
gtest_discover_tests(rwd-tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)
