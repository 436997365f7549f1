find_package(zstd REQUIRED)

add_library(rwd-fuzz-targets STATIC plain_chunks.cpp samples.cpp sample_dumps.cpp
                                    stored_targets.cpp text_targets.cpp)
target_include_directories(rwd-fuzz-targets PUBLIC .. PRIVATE ${PROJECT_BINARY_DIR}/generated)
add_dependencies(rwd-fuzz-targets rwd-embed-presets)
target_link_libraries(rwd-fuzz-targets PUBLIC rwd-console PRIVATE zstd::libzstd_shared)
target_compile_definitions(rwd-fuzz-targets PRIVATE RWD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

if(RWD_FUZZ)
  add_executable(rwd-fuzz main.cpp)
  target_link_libraries(rwd-fuzz PRIVATE rwd-fuzz-targets rwd-assert-trap)
  target_link_options(rwd-fuzz PRIVATE -fsanitize=fuzzer)
else()
  # For the tests, optimising the targets only slows the build.
  target_compile_options(rwd-fuzz-targets PRIVATE -O0)
endif()
