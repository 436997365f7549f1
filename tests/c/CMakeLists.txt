# Programs in the oldest languages that <rwd/c.h> is for.

enable_language(C)
set(CMAKE_UNITY_BUILD OFF)
set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 11)
get_directory_property(options COMPILE_OPTIONS)
list(FILTER options EXCLUDE REGEX "-std=")
set_directory_properties(PROPERTIES COMPILE_OPTIONS "${options}")

add_executable(rwd-test-c99 c99.c ${PROJECT_SOURCE_DIR}/examples/ctypes/world.cpp)
add_executable(rwd-test-cxx11 cxx11.cpp)
foreach(program IN ITEMS rwd-test-c99 rwd-test-cxx11)
  target_link_libraries(${program} PRIVATE rwd::c)
  add_dependencies(rwd-tests ${program})
endforeach()
