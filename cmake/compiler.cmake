# The options of Rewind's own targets. They come after a parent project's, and do not reach its
# targets.

# Rewind is wrong without `rwd_needed_options`, so box2d.cmake repeats them after those that the
# game's Box2D passes on. CMake may put its own flag for the standard before a parent's.
if(MSVC)
  set(rwd_needed_options "/std:c++20 /fp:precise /EHsc")
  add_compile_options(/std:c++20 /fp:precise /EHsc /utf-8 /bigobj /permissive- /Zc:preprocessor)
  return()
endif()

# Rewind looks for NaNs, and a fused multiply-add would change what Box2D's inline functions compute.
set(needed -std=c++20 -fno-fast-math -ffp-contract=off)
# A game's callback may throw through Rewind. On the web, only the game can choose how that works.
if(NOT EMSCRIPTEN)
  list(APPEND needed -fexceptions)
endif()
list(JOIN needed " " rwd_needed_options)
foreach(option IN LISTS needed)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:${option}>)
endforeach()

# A parent project's build type is not ours to set, but having none should not make Rewind slow.
add_compile_options("$<$<CONFIG:>:-O2;-DNDEBUG>")
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(-Wa,-mbig-obj)  # An unoptimised unity build has a section for each function.
endif()
if(LINUX)
  add_compile_options(-fno-semantic-interposition)
endif()
