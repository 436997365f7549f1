# The target rwd-amalgamation writes amalgamation/rwd.cpp, with its headers and Box2D 3's glue.

function(rwd_add_amalgamation)
  find_program(RWD_PYTHON python3)
  find_file(RWD_APACHE_LICENCE Apache-2.0 PATHS /usr/share/common-licenses
            DOC "The text of FlatBuffers' licence")
  if(NOT RWD_PYTHON OR NOT RWD_APACHE_LICENCE)
    message(STATUS "Rewind: the amalgamation is left out. It needs python3, and the text of the "
                   "Apache License 2.0 in the file that RWD_APACHE_LICENCE names.")
    return()
  endif()
  rwd_find_target(fmt fmt fmt::fmt-header-only)

  set(headers ${PROJECT_SOURCE_DIR}/src/math/portable_math.h
              ${PROJECT_SOURCE_DIR}/src/math/trigonometry.h)
  foreach(library IN ITEMS snapshot record c)
    get_target_property(more rwd-${library} HEADER_SET)
    list(APPEND headers ${more})
    get_target_property(${library} rwd-${library} SOURCES)
  endforeach()
  foreach(library IN ITEMS snapshot record)
    list(TRANSFORM rwd_${library}_of_3 REPLACE .+ "${PROJECT_SOURCE_DIR}/src/\\0/*.cpp"
         OUTPUT_VARIABLE patterns)
    file(GLOB of_box2d3 CONFIGURE_DEPENDS ${patterns})
    list(APPEND ${library} ${of_box2d3})
  endforeach()
  list(APPEND snapshot ${c})
  list(REMOVE_ITEM snapshot ${PROJECT_SOURCE_DIR}/src/c/record.cpp)
  list(APPEND record ${PROJECT_SOURCE_DIR}/src/c/record.cpp)

  add_custom_target(rwd-amalgamation
    COMMAND ${RWD_PYTHON} ${PROJECT_SOURCE_DIR}/tools/amalgamate/amalgamate.py
            --output ${PROJECT_BINARY_DIR}/amalgamation --checkout ${PROJECT_SOURCE_DIR}
            --version ${PROJECT_VERSION} --apache-licence ${RWD_APACHE_LICENCE}
            --package-folders "$<TARGET_PROPERTY:${fmt},INTERFACE_INCLUDE_DIRECTORIES>"
                              ${RWD_XXHASH_INCLUDE_DIR} ${RWD_FLATBUFFERS_INCLUDE_DIR}
            --headers "${headers}"
            --snapshot "${snapshot}" --record "${record}"
            --box2d2 ${rwd_snapshot_of_2} ${rwd_record_of_2}
            --box2d3 ${rwd_snapshot_of_3} ${rwd_record_of_3}
    COMMENT "Writing ${PROJECT_BINARY_DIR}/amalgamation/rwd.cpp" COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

if(PROJECT_IS_TOP_LEVEL AND TARGET rwd-record)
  rwd_add_amalgamation()
endif()
