# Which Box2D to use. Rewind's own build and its installed package both ask here.

cmake_policy(VERSION 3.25)  # A game that finds the installed package may ask for less.

include(${CMAKE_CURRENT_LIST_DIR}/targets.cmake)

# rwd_own_box2d(RESULT): the game's target for Box2D, or nothing if it has none.
function(rwd_own_box2d result)
  if(RWD_BOX2D_TARGET AND NOT TARGET ${RWD_BOX2D_TARGET})
    message(FATAL_ERROR "RWD_BOX2D_TARGET is \"${RWD_BOX2D_TARGET}\", and there is no such target. "
                        "Define it before you add Rewind.")
  endif()
  set(${result} "" PARENT_SCOPE)
  foreach(name IN ITEMS ${RWD_BOX2D_TARGET} box2d::box2d box2d Box2D)
    if(TARGET ${name})
      rwd_behind_alias(${name} name)
      rwd_check_gives_box2d(${name})
      set(${result} ${name} PARENT_SCOPE)
      return()
    endif()
  endforeach()
  rwd_targets_that_compile_box2d(found)
  list(LENGTH found count)
  if(count GREATER 1)
    list(JOIN found " and " names)
    message(FATAL_ERROR "The targets ${names} each compile Box2D. Name the one that Rewind is for "
                        "in RWD_BOX2D_TARGET.")
  endif()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

function(rwd_check_gives_box2d target)
  get_property(type TARGET ${target} PROPERTY TYPE)
  get_property(passed_on TARGET ${target} PROPERTY INTERFACE_SOURCES)
  if(type STREQUAL "UTILITY")
    message(FATAL_ERROR "The target ${target} is no library. Import the Box2D that it builds as "
                        "another target, and name that in RWD_BOX2D_TARGET.")
  elseif(passed_on MATCHES "b2_world[.]cpp")
    message(FATAL_ERROR "The target ${target} compiles Box2D into all that links it. Name the game's "
                        "own target in RWD_BOX2D_TARGET.")
  endif()
endfunction()

function(rwd_targets_that_compile_box2d result)
  rwd_targets_below("${CMAKE_SOURCE_DIR}" BUILDSYSTEM_TARGETS targets)
  set(found "")
  foreach(target IN LISTS targets)
    get_property(type TARGET ${target} PROPERTY TYPE)
    get_property(sources TARGET ${target} PROPERTY SOURCES)
    if(NOT type STREQUAL "UTILITY" AND
       sources MATCHES "(^|[/;:])(b2_?[wW]orld[.]cpp|solver_set[.]c(;|$))")
      list(APPEND found ${target})
    endif()
  endforeach()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# rwd_check_box2d_at_end(TARGET): a project may go on to give targets their sources and folders.
function(rwd_check_box2d_at_end box2d)
  rwd_with_links(${box2d} targets)
  rwd_include_folders(folders ${targets})
  rwd_behind_wrappers(${box2d} library)
  get_target_property(imported ${library} IMPORTED)
  # What find_package has defined in a subfolder is gone by then, so its folders are passed on.
  rwd_at_end(rwd_check_box2d_version ${box2d} ${imported} ${folders})
  if(imported AND NOT RWD_BOX2D_TARGET)
    rwd_at_end(rwd_refuse_second_box2d ${folders})
  endif()
endfunction()

# Two copies of Box2D in one program would link without a word.
function(rwd_refuse_second_box2d)
  rwd_targets_that_compile_box2d(owners)
  rwd_targets_below("${CMAKE_SOURCE_DIR}" BUILDSYSTEM_TARGETS targets)
  rwd_box2d_header_in(installed ${ARGN} ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
  foreach(target IN LISTS targets)
    rwd_with_links(${target} links)
    rwd_include_folders(folders ${links})
    rwd_box2d_header_in(own ${folders})
    if(own AND NOT own STREQUAL installed)
      list(APPEND owners ${target})
    endif()
  endforeach()
  # One that a subfolder has imported for itself is known only by its name.
  rwd_targets_below("${CMAKE_SOURCE_DIR}" IMPORTED_TARGETS imported)
  foreach(name IN ITEMS box2d Box2D)
    if(name IN_LIST imported AND NOT TARGET ${name})
      list(APPEND owners "${name}, which must be GLOBAL,")
    endif()
  endforeach()
  if(owners)
    list(GET owners 0 owner)
    message(FATAL_ERROR "The target ${owner} has a Box2D of its own, and Rewind has taken an "
                        "installed one. Add Box2D first. Then set RWD_BOX2D_TARGET to the target "
                        "that compiles or imports it, even if that is the game, and add Rewind.")
  endif()
endfunction()

# rwd_box2d_header_in(RESULT FOLDER...): the header that marks the first Box2D there, or nothing.
function(rwd_box2d_header_in result)
  set(${result} "" PARENT_SCOPE)
  foreach(folder IN LISTS ARGN)
    foreach(mark IN ITEMS box2d/b2_world.h box2d/id.h Box2D/Common/b2Settings.h Common/b2Settings.h)
      if(EXISTS "${folder}/${mark}")
        file(REAL_PATH "${folder}/${mark}" header)
        set(${result} "${header}" PARENT_SCOPE)
        return()
      endif()
    endforeach()
  endforeach()
endfunction()

# Goes by the headers, since a game's own target has no version and 2.4.2 calls itself 2.4.1.
function(rwd_check_box2d_version target imported)
  set(folders ${ARGN})
  if(NOT imported)
    rwd_with_links(${target} targets)
    rwd_include_folders(folders ${targets})
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "INTERFACE_LIBRARY")  # It may stand for the system's.
      list(APPEND folders ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
    endif()
  endif()
  rwd_box2d_header_in(header ${folders})
  if(header MATCHES "b2_world.h$")
    cmake_path(REPLACE_FILENAME header b2_distance_joint.h)
    file(STRINGS "${header}" since_2_4_1 REGEX "m_minLength")
    if(since_2_4_1)
      return()
    endif()
    set(found "Box2D 2.4.0")
  elseif(header MATCHES "id.h$")
    message(FATAL_ERROR "The target ${target} is a Box2D 3 that is not compiled with Rewind. Add the "
                        "source of 3.1.0 or 3.1.1 to your project, and then Rewind's.")
  elseif(header)
    set(found "a Box2D from before 2.4")
  elseif(imported)
    return()
  else()
    message(FATAL_ERROR "Rewind includes <box2d/b2_world.h>, and sees that in none of the include "
                        "folders of ${target}. Add its folder with target_include_directories.")
  endif()
  message(FATAL_ERROR "Rewind needs Box2D 2.4.1, 2.4.2, 3.1.0 or 3.1.1, and the target "
                      "${target} is ${found}.")
endfunction()
