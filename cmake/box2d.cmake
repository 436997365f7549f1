# Chooses the Box2D to build on, and sets `rwd_box2d` to its target. Whatever includes its headers
# links rwd-box2d, to see them as Box2D's own sources do.

include(${CMAKE_CURRENT_LIST_DIR}/find_box2d.cmake)

# rwd_include_folders(TARGET RESULT): those of the target and of all that it links, as far as they
# are known before generating.
function(rwd_include_folders target result)
  set(seen "")
  set(folders "")
  while(target)
    list(POP_FRONT target next)
    if(TARGET "${next}" AND NOT next IN_LIST seen)
      list(APPEND seen ${next})
      foreach(prefix IN ITEMS INTERFACE_ "")
        get_property(more TARGET ${next} PROPERTY ${prefix}INCLUDE_DIRECTORIES)
        get_property(links TARGET ${next} PROPERTY ${prefix}LINK_LIBRARIES)
        list(APPEND folders ${more})
        list(APPEND target ${links})
      endforeach()
    endif()
  endwhile()
  list(TRANSFORM folders REPLACE "^\\$<BUILD_INTERFACE:|>$" "")
  set(${result} ${folders} PARENT_SCOPE)
endfunction()

# Goes by the headers, since a game's own target has no version and 2.4.2 calls itself 2.4.1.
function(rwd_check_box2d_version target)
  rwd_include_folders(${target} folders)
  foreach(folder IN LISTS folders)
    if(EXISTS "${folder}/box2d/b2_distance_joint.h")
      file(STRINGS "${folder}/box2d/b2_distance_joint.h" since_2_4_1 REGEX "m_minLength")
      if(since_2_4_1)
        return()
      endif()
      set(found "Box2D 2.4.0")
    elseif(EXISTS "${folder}/box2d/id.h")
      set(found "Box2D 3")
    elseif(EXISTS "${folder}/Box2D/Box2D.h" OR EXISTS "${folder}/Box2D.h")
      set(found "a Box2D from before 2.4")
    else()
      continue()
    endif()
    message(FATAL_ERROR "Rewind needs Box2D 2.4.1 or 2.4.2, and the target ${target} is ${found}.")
  endforeach()
endfunction()

# Two copies of Box2D in one program would link without a word.
function(rwd_refuse_late_box2d)
  foreach(name IN ITEMS ${RWD_BOX2D_TARGET} box2d Box2D)
    if(TARGET ${name})
      get_property(sources TARGET ${name} PROPERTY SOURCES)
      get_property(type TARGET ${name} PROPERTY TYPE)
      if(sources AND type MATCHES LIBRARY)
        message(FATAL_ERROR "The target ${name} was defined after Rewind was added, so Rewind has "
                            "taken the system's Box2D. Add Box2D first.")
      endif()
    endif()
  endforeach()
endfunction()

rwd_own_box2d(rwd_box2d)
if(NOT rwd_box2d)
  find_package(box2d QUIET)
  if(NOT TARGET box2d::box2d)
    message(FATAL_ERROR
            "Rewind finds no Box2D. Add the game's own before Rewind, and unless its target is "
            "box2d or box2d::box2d, name that in RWD_BOX2D_TARGET. Or install Box2D 2.4.1 or 2.4.2.")
  endif()
  set(rwd_box2d box2d::box2d)
  cmake_language(DEFER DIRECTORY ${CMAKE_SOURCE_DIR} CALL rwd_refuse_late_box2d)
endif()
rwd_check_box2d_version(${rwd_box2d})

# Box2D's BOX2D_USER_SETTINGS option, for one, does not reach the targets that link it.
add_library(rwd-box2d INTERFACE)
target_link_libraries(rwd-box2d INTERFACE ${rwd_box2d})
target_compile_definitions(rwd-box2d INTERFACE
  "$<FILTER:$<TARGET_PROPERTY:${rwd_box2d},COMPILE_DEFINITIONS>,EXCLUDE,_EXPORTS$>")
target_include_directories(rwd-box2d SYSTEM INTERFACE
                           "$<TARGET_PROPERTY:${rwd_box2d},INCLUDE_DIRECTORIES>"
                           "$<TARGET_PROPERTY:${rwd_box2d},INTERFACE_INCLUDE_DIRECTORIES>")
