# Chooses the Box2D to build on. `rwd_box2d_library` is the target that has its code, which may be
# the game itself. Whatever includes its headers links rwd-box2d, to see them as that code does.

include(${CMAKE_CURRENT_LIST_DIR}/find_box2d.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/box2d3.cmake)

rwd_own_box2d(rwd_box2d)
if(NOT rwd_box2d)
  find_package(box2d QUIET)
  if(NOT TARGET box2d::box2d)
    message(FATAL_ERROR
            "Rewind finds no Box2D. Add the game's own before Rewind, and name the target that "
            "compiles or imports it in RWD_BOX2D_TARGET. Or install Box2D 2.4.1 or 2.4.2.")
  endif()
  set(rwd_box2d box2d::box2d)
endif()
rwd_behind_wrappers(${rwd_box2d} rwd_box2d_library)
rwd_box2d3_sources(${rwd_box2d_library} rwd_box2d3_folder)
if(rwd_box2d3_folder)
  set(rwd_box2d_major 3)
  rwd_add_box2d3_glue(${rwd_box2d_library} "${rwd_box2d3_folder}")
else()
  set(rwd_box2d_major 2)
  rwd_check_box2d_at_end(${rwd_box2d})
endif()
set_property(GLOBAL PROPERTY RWD_BOX2D_LIBRARY ${rwd_box2d_library})
get_target_property(rwd_box2d_type ${rwd_box2d_library} TYPE)

set(rwd_box2d_definitions
    "$<FILTER:$<TARGET_PROPERTY:${rwd_box2d_library},COMPILE_DEFINITIONS>,EXCLUDE,_EXPORTS$>")
set(rwd_box2d_folders "$<TARGET_PROPERTY:${rwd_box2d_library},INCLUDE_DIRECTORIES>")

# rwd-box2d-code brings a program Box2D, unless that is in the program already.
add_library(rwd-box2d-code INTERFACE)
add_library(rwd-box2d INTERFACE)
target_link_libraries(rwd-box2d INTERFACE rwd-box2d-code)
target_compile_definitions(rwd-box2d INTERFACE "${rwd_box2d_definitions}")
# A class with run-time type information cannot derive from one of a Box2D without.
set(own_options "$<TARGET_PROPERTY:${rwd_box2d_library},COMPILE_OPTIONS>")
target_compile_options(rwd-box2d INTERFACE "$<FILTER:${own_options},INCLUDE,^-(fno-rtti$|[DI].)>"
                       "$<TARGET_PROPERTY:${rwd_box2d},INTERFACE_COMPILE_OPTIONS>"
                       "$<$<COMPILE_LANGUAGE:CXX>:SHELL:${rwd_needed_options}>")
target_include_directories(rwd-box2d SYSTEM INTERFACE "${rwd_box2d_folders}"
                           "$<TARGET_PROPERTY:${rwd_box2d},INTERFACE_INCLUDE_DIRECTORIES>")

# Whether the target with Box2D links Rewind in turn shows only at the end.
function(rwd_link_box2d box2d library)
  get_target_property(type ${library} TYPE)
  rwd_links_rewind(${library} links_rewind)
  if(NOT type MATCHES "EXECUTABLE|MODULE" AND NOT links_rewind)
    target_link_libraries(rwd-box2d-code INTERFACE ${box2d})
  elseif(type STREQUAL "STATIC_LIBRARY")  # Only these may link each other.
    target_link_libraries(rwd-box2d-code INTERFACE $<LINK_ONLY:${box2d}>)
  elseif(TARGET rewind-cli)
    message(FATAL_ERROR "rewind-cli cannot link ${library}, which has both the game and its Box2D. "
                        "Make Box2D a library of its own, or turn RWD_BUILD_TOOLS off.")
  endif()
endfunction()

get_target_property(imported ${rwd_box2d_library} IMPORTED)
if(imported)
  target_link_libraries(rwd-box2d-code INTERFACE ${rwd_box2d})
  return()
endif()
rwd_at_end(rwd_link_box2d ${rwd_box2d} ${rwd_box2d_library})

# Box2D's option BOX2D_USER_SETTINGS keeps them private. A target that links Box2D without them would
# pass it garbled definitions.
set(has_settings "$<BOOL:$<FILTER:${rwd_box2d_definitions},INCLUDE,^B2_USER_SETTINGS>>")
target_compile_definitions(${rwd_box2d_library} INTERFACE
                           "$<BUILD_INTERFACE:$<${has_settings}:${rwd_box2d_definitions}>>")
target_include_directories(${rwd_box2d_library} INTERFACE
                           "$<BUILD_INTERFACE:$<${has_settings}:${rwd_box2d_folders}>>")
