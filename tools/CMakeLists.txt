find_package(CLI11 REQUIRED)

# Lets a program survive Box2D's assertions. It is not part of the library, because a library
# should not take over its users' assert().
add_library(rwd-assert-trap OBJECT assert_trap/assert_trap.cpp)
target_link_libraries(rwd-assert-trap PUBLIC rwd)

add_library(rwd-allocation-count OBJECT allocation_count/allocation_count.cpp)
target_include_directories(rwd-allocation-count PUBLIC allocation_count)

file(GLOB sources CONFIGURE_DEPENDS rewind-cli/*.cpp)
add_executable(rewind-cli ${sources})
target_link_libraries(rewind-cli PRIVATE rwd rwd-allocation-count rwd-assert-trap CLI11::CLI11
                                         fmt::fmt)
target_compile_definitions(rewind-cli PRIVATE RWD_VERSION="${PROJECT_VERSION}")
target_precompile_headers(rewind-cli PRIVATE ${RWD_COMMON_HEADERS})
