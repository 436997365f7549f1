# What src/CMakeLists.txt uses to define the libraries.

# The folders of src/ that a library has with only one version of Box2D.
set(rwd_snapshot_of_2 box2d2/live box2d2/identity box2d2/snapshot)
set(rwd_snapshot_of_3 box2d3/live box2d3/snapshot box2d3/game)
set(rwd_record_of_2 box2d2/tape box2d2/record)
set(rwd_record_of_3 box2d3/record)

# What a program must name if a C compiler links it.
set(rwd_cxx_libraries ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER rwd_cxx_libraries INCLUDE REGEX "^(m|(std)?c[+][+])$")

# rwd_leave_out(NAME PACKAGE): rwd::NAME cannot be had without PACKAGE. Only a project that links it
# gets an error, in which CMake names the target that is missing.
function(rwd_leave_out name package)
  message(STATUS "Rewind: rwd::${name} is left out, since it needs ${package}.")
  string(MAKE_C_IDENTIFIER "${package}" lack)
  add_library(rwd::${name} INTERFACE IMPORTED GLOBAL)
  target_link_libraries(rwd::${name} INTERFACE rwd::${name}_needs_${lack})
endfunction()

# rwd_need(FOUND PACKAGE): unless the variable FOUND is true, ends the calling function and tells its
# caller which package is `missing`.
macro(rwd_need found package)
  if(NOT ${found})
    set(missing "${package}" PARENT_SCOPE)
    return()
  endif()
endmacro()

# rwd_find_target(RESULT PACKAGE TARGET...): the first of the targets that exists. The game's own
# comes before an installed package's.
function(rwd_find_target result package)
  foreach(attempt RANGE 1)
    foreach(name IN LISTS ARGN)
      if(TARGET ${name})
        set(${result} ${name} PARENT_SCOPE)
        return()
      endif()
    endforeach()
    find_package(${package} QUIET)
  endforeach()
  set(${result} "" PARENT_SCOPE)
endfunction()

# rwd_add_system_sources(TARGET FILE...): those of src/system. Each is compiled alone, to keep the
# system's macros from the other files.
function(rwd_add_system_sources target)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/src/system/)
  target_sources(${target} PRIVATE ${ARGN})
  set_source_files_properties(${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# rwd_optimise_lightly(TARGET...): for code that spends its time in the libraries that it calls. -O1
# compiles in two thirds of the time of -O2.
function(rwd_optimise_lightly)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1> $<$<BOOL:${RWD_SANITIZE}>:-O0>)
  endforeach()
endfunction()

# rwd_build_on_demand(TARGET): a parent project builds only the libraries that it links.
function(rwd_build_on_demand target)
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT RWD_INSTALL)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

# rwd_add_library(TARGET NAME FOLDERS FOLDER... [HEADERS HEADER...]): rwd::NAME, from the sources
# that lie directly in those folders. It installs those headers of include/rwd.
function(rwd_add_library target name)
  cmake_parse_arguments(PARSE_ARGV 2 own "" "" "FOLDERS;HEADERS")
  list(TRANSFORM own_FOLDERS APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${own_FOLDERS})
  add_library(${target} STATIC ${sources})
  add_library(rwd::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} UNITY_BUILD_MODE GROUP)
  # The group names the object file, and librwd.a must not hold two with the same name.
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${name})
  rwd_build_on_demand(${target})
  target_compile_features(${target} PUBLIC cxx_std_20)
  # A game may have a base/ or a math/ in the folders that it gives to all targets.
  target_include_directories(${target} BEFORE PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:rwd-box2d>)
  if(own_HEADERS)
    list(TRANSFORM own_HEADERS PREPEND ${PROJECT_SOURCE_DIR}/src/include/rwd/)
    target_sources(${target} PUBLIC FILE_SET HEADERS BASE_DIRS ${PROJECT_SOURCE_DIR}/src/include
                                    FILES ${own_HEADERS})
  endif()
endfunction()
