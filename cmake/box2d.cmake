# Chooses the Box2D to build on. `rwd_box2d` is the target to link, and `rwd_box2d_library` the one
# that has its code. Whatever includes its headers links rwd-box2d, to see them as that code does.

include(${CMAKE_CURRENT_LIST_DIR}/find_box2d.cmake)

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
  rwd_check_box2d_version(${rwd_box2d})
endif()
rwd_behind_wrappers(${rwd_box2d} rwd_box2d_library)
set_property(GLOBAL PROPERTY RWD_BOX2D_LIBRARY ${rwd_box2d_library})

# Box2D's BOX2D_USER_SETTINGS option, for one, does not reach the targets that link it.
set(rwd_box2d_definitions
    "$<FILTER:$<TARGET_PROPERTY:${rwd_box2d_library},COMPILE_DEFINITIONS>,EXCLUDE,_EXPORTS$>")
set(rwd_box2d_folders "$<TARGET_PROPERTY:${rwd_box2d_library},INCLUDE_DIRECTORIES>")
add_library(rwd-box2d INTERFACE)
target_link_libraries(rwd-box2d INTERFACE ${rwd_box2d})
target_compile_definitions(rwd-box2d INTERFACE "${rwd_box2d_definitions}")
target_include_directories(rwd-box2d SYSTEM INTERFACE "${rwd_box2d_folders}"
                           "$<TARGET_PROPERTY:${rwd_box2d},INTERFACE_INCLUDE_DIRECTORIES>")

# rwd_pass_on_user_settings(TARGET): to the game that links it, which would crash without them.
function(rwd_pass_on_user_settings target)
  get_property(imported TARGET ${rwd_box2d_library} PROPERTY IMPORTED)
  if(NOT imported)
    set(has_settings "$<BOOL:$<FILTER:${rwd_box2d_definitions},INCLUDE,^B2_USER_SETTINGS>>")
    target_compile_definitions(${target} INTERFACE
                               "$<BUILD_INTERFACE:$<${has_settings}:${rwd_box2d_definitions}>>")
    target_include_directories(${target} INTERFACE
                               "$<BUILD_INTERFACE:$<${has_settings}:${rwd_box2d_folders}>>")
  endif()
endfunction()
