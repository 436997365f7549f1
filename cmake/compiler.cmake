# The options of Rewind's own targets. They do not reach a parent project's.

if(MSVC)
  add_compile_options(/fp:precise /EHsc /utf-8 /bigobj /permissive- /Zc:preprocessor)
  return()
endif()

set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
# A parent project's build type is not ours to set, but having none should not make Rewind slow.
add_compile_options("$<$<CONFIG:>:-O2;-DNDEBUG>")
# Games often set the opposite for everything. Rewind looks for NaNs, and catches bad_alloc.
add_compile_options(-fno-fast-math -fexceptions)
# A fused multiply-add would change the bits that Box2D's inline functions compute.
add_compile_options(-ffp-contract=off)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)
if(LINUX)
  add_compile_options(-fno-semantic-interposition)
endif()
