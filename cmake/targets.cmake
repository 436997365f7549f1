# Questions about a project's targets.

cmake_policy(VERSION 3.25)  # A game that finds the installed package may ask for less.

function(rwd_behind_alias name result)
  get_property(aliased TARGET ${name} PROPERTY ALIASED_TARGET)
  if(aliased)
    set(name ${aliased})
  endif()
  set(${result} ${name} PARENT_SCOPE)
endfunction()

# rwd_with_links(TARGET RESULT): the target, and then all those that it links.
function(rwd_with_links target result)
  set(seen "")
  while(NOT target STREQUAL "")
    list(POP_FRONT target next)
    string(REGEX REPLACE "^\\$<BUILD_INTERFACE:|>$" "" next "${next}")
    if(TARGET "${next}" AND NOT next IN_LIST seen)
      list(APPEND seen ${next})
      foreach(property IN ITEMS INTERFACE_LINK_LIBRARIES LINK_LIBRARIES)
        get_property(links TARGET ${next} PROPERTY ${property})
        list(APPEND target ${links})
      endforeach()
    endif()
  endwhile()
  set(${result} ${seen} PARENT_SCOPE)
endfunction()

# rwd_links_rewind(TARGET RESULT): directly or not, and under any condition.
function(rwd_links_rewind target result)
  rwd_with_links(${target} targets)
  set(${result} FALSE PARENT_SCOPE)
  foreach(each IN LISTS targets)
    get_property(links TARGET ${each} PROPERTY LINK_LIBRARIES)
    get_property(passed_on TARGET ${each} PROPERTY INTERFACE_LINK_LIBRARIES)
    if(";${links};${passed_on};" MATCHES "[;:]rwd(::|-|[;>])")
      set(${result} TRUE PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# rwd_at_end(FUNCTION ARGUMENT...): calls it when the whole project has been read.
function(rwd_at_end function)
  list(TRANSFORM ARGN REPLACE "^.+$" "[[\\0]]")
  list(JOIN ARGN " " arguments)
  cmake_language(EVAL CODE
                 "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]] CALL ${function} ${arguments})")
endfunction()

# rwd_behind_wrappers(TARGET RESULT): the library that an alias or an interface target stands for.
function(rwd_behind_wrappers target result)
  rwd_with_links(${target} candidates)
  foreach(candidate IN LISTS candidates)
    get_property(type TARGET ${candidate} PROPERTY TYPE)
    if(NOT type STREQUAL INTERFACE_LIBRARY)
      set(target ${candidate})
      break()
    endif()
  endforeach()
  rwd_behind_alias(${target} target)
  set(${result} ${target} PARENT_SCOPE)
endfunction()

# rwd_include_folders(RESULT TARGET...): those that the targets name themselves.
function(rwd_include_folders result)
  set(folders "")
  foreach(target IN LISTS ARGN)
    foreach(property IN ITEMS INTERFACE_INCLUDE_DIRECTORIES INCLUDE_DIRECTORIES)
      get_property(more TARGET ${target} PROPERTY ${property})
      list(APPEND folders ${more})
    endforeach()
  endforeach()
  list(TRANSFORM folders REPLACE "^\\$<BUILD_INTERFACE:|>$" "")
  set(${result} ${folders} PARENT_SCOPE)
endfunction()

# rwd_targets_below(FOLDER PROPERTY RESULT): all that the project has defined so far, there and in subfolders.
# Rewind's own are left out.
function(rwd_targets_below folder property result)
  if("${folder}/cmake" STREQUAL CMAKE_CURRENT_FUNCTION_LIST_DIR)
    set(${result} "" PARENT_SCOPE)
    return()
  endif()
  get_property(targets DIRECTORY "${folder}" PROPERTY ${property})
  get_property(subfolders DIRECTORY "${folder}" PROPERTY SUBDIRECTORIES)
  foreach(subfolder IN LISTS subfolders)
    rwd_targets_below("${subfolder}" ${property} more)
    list(APPEND targets ${more})
  endforeach()
  set(${result} ${targets} PARENT_SCOPE)
endfunction()
