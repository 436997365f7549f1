# Box2D 3 keeps its state in private structs, so one file of Rewind's is compiled with its sources.

# rwd_box2d3_sources(TARGET RESULT): the folder of Box2D 3's sources, if the target compiles them.
function(rwd_box2d3_sources target result)
  get_property(sources TARGET ${target} PROPERTY SOURCES)
  get_property(base TARGET ${target} PROPERTY SOURCE_DIR)
  list(FILTER sources INCLUDE REGEX "(^|/)solver_set[.]c$")
  set(folder "")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${base}" NORMALIZE)
    cmake_path(GET source PARENT_PATH folder)
  endforeach()
  set(${result} "${folder}" PARENT_SCOPE)
endfunction()

# Goes by the text of its structs, since commits after a release still carry its number.
function(rwd_check_box2d3_layout target folder)
  set(releases 9c0892938cf0d9e6 e205799b40fbdd92)  # 3.1.0 and 3.1.1
  set(text "")
  foreach(name IN ITEMS array.h bitset.h body.h broad_phase.h constraint_graph.h contact.h id_pool.h
                        island.h joint.h sensor.h shape.h solver_set.h table.h world.h dynamic_tree.c)
    if(EXISTS "${folder}/${name}")
      file(READ "${folder}/${name}" more)
      string(APPEND text "${more}")
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}/${name}")
    endif()
  endforeach()
  string(REGEX REPLACE "[ \t\r\n]+" "" text "${text}")
  string(SHA256 hash "${text}")
  string(SUBSTRING ${hash} 0 16 hash)
  if(hash IN_LIST releases)
    return()
  elseif(EXISTS "${folder}/physics_world.h")
    set(found "a later one. Box2D 3.2 has snapshots of its own: b2World_Snapshot and b2World_Restore")
  else()
    set(found "another version, or edited (${hash})")
  endif()
  message(FATAL_ERROR "Rewind needs Box2D 3.1.0 or 3.1.1 as it was released, and that of the target "
                      "${target} is ${found}.")
endfunction()

function(rwd_add_box2d3_glue target folder)
  rwd_check_box2d3_layout(${target} "${folder}")
  set(glue ${PROJECT_SOURCE_DIR}/src/box2d3/glue/glue.c)
  target_sources(${target} PRIVATE ${glue})
  set_source_files_properties(${glue} TARGET_DIRECTORY ${target}
                              PROPERTIES INCLUDE_DIRECTORIES "${folder}")
endfunction()
