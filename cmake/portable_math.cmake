# rwd_portable_math(TARGET): makes a Box2D that the project builds, and all that links it, compute
# the same bits on every platform.
function(rwd_portable_math target)
  if(NOT TARGET ${target})
    message(FATAL_ERROR "rwd_portable_math: there is no target ${target}. It needs the one with "
                        "which your project builds Box2D from source.")
  endif()
  rwd_behind_wrappers(${target} library)
  get_property(imported TARGET ${library} PROPERTY IMPORTED)
  get_property(type TARGET ${library} PROPERTY TYPE)
  if(imported OR type STREQUAL INTERFACE_LIBRARY)
    message(FATAL_ERROR "rwd_portable_math changes how Box2D is compiled, and this project does not "
                        "compile ${target}. Give it the target that builds Box2D from source.")
  endif()
  get_property(sources TARGET ${library} PROPERTY SOURCES)
  list(FILTER sources INCLUDE REGEX "^[$]<TARGET_OBJECTS:[^$]*>$")
  list(TRANSFORM sources REPLACE "^[$]<TARGET_OBJECTS:|>$" "" OUTPUT_VARIABLE object_libraries)
  foreach(each IN LISTS library object_libraries)
    rwd_add_portable_math_options(${each})
  endforeach()

  # Further targets may follow, such as a game's library that does not link Box2D.
  get_property(box2d GLOBAL PROPERTY RWD_BOX2D_LIBRARY)
  if(library STREQUAL box2d)
    set_property(GLOBAL PROPERTY RWD_BOX2D_IS_PORTABLE ON)
  endif()
  get_property(is_portable GLOBAL PROPERTY RWD_BOX2D_IS_PORTABLE)
  if(NOT is_portable)
    message(FATAL_ERROR "rwd_portable_math: Rewind's Box2D is ${box2d}, so that has to come first. "
                        "If ${target} is your Box2D, name it in RWD_BOX2D_TARGET before adding Rewind.")
  endif()
endfunction()

function(rwd_add_portable_math_options target)
  cmake_path(SET header NORMALIZE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../src/math/portable_math.h")
  if(MSVC)
    set(options "/FI${header}" $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # With -march=native or the like, GCC's vectoriser contracts in spite of the first option.
    set(options -ffp-contract=off -fno-tree-vectorize "-include${header}")
  else()
    # Clang has no macro by which the header could refuse these parts of -ffast-math.
    set(options -ffp-contract=off -fno-associative-math -fno-reciprocal-math -fsigned-zeros
                "-include${header}")
  endif()
  foreach(option IN LISTS options)
    target_compile_options(${target} PUBLIC "$<BUILD_INTERFACE:$<$<COMPILE_LANGUAGE:CXX>:${option}>>")
  endforeach()
endfunction()
