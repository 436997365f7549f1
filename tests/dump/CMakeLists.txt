# Box2D dumps a world during the build, and what it wrote is compiled. That is the independent
# answer for Rewind's reading of the same text.

set(folder ${PROJECT_BINARY_DIR}/generated/dump)
file(MAKE_DIRECTORY ${folder})

add_executable(rwd-test-write-dump write_dump.cpp)
target_link_libraries(rwd-test-write-dump PRIVATE rwd-box2d)
target_compile_options(rwd-test-write-dump PRIVATE -O0)
add_custom_command(OUTPUT ${folder}/box2d_dump.inl COMMAND rwd-test-write-dump
                   DEPENDS rwd-test-write-dump WORKING_DIRECTORY ${folder})
add_custom_target(rwd-test-dump DEPENDS ${folder}/box2d_dump.inl)

add_library(rwd-test-compiled-dump STATIC compiled_dump.cpp)
add_dependencies(rwd-test-compiled-dump rwd-test-dump)
target_include_directories(rwd-test-compiled-dump PRIVATE ${folder} ..)
target_link_libraries(rwd-test-compiled-dump PRIVATE rwd-box2d)
target_compile_definitions(rwd-test-compiled-dump PUBLIC RWD_DUMP="${folder}/box2d_dump.inl")
# A dump gives doubles to floats.
target_compile_options(rwd-test-compiled-dump PRIVATE -O0 -Wno-conversion -Wno-float-conversion)
