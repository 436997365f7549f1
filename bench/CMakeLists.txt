find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(rwd-bench ${sources})
target_link_libraries(rwd-bench PRIVATE rwd rwd-allocation-count fmt::fmt benchmark::benchmark_main)
target_compile_definitions(rwd-bench PRIVATE RWD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_definitions(rwd-bench PRIVATE RWD_BINARY_DIR="${PROJECT_BINARY_DIR}")
add_dependencies(rwd-bench rewind-cli)
