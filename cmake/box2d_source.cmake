# Tells an edited Box2D from a released one, for the fingerprint of recordings.

# rwd_hash_box2d_files(RESULT SOURCES INCLUDE_FOLDERS): 16 hex digits for all that a step can depend
# on. White space does not count, so neither do a checkout's line endings.
function(rwd_hash_box2d_files result sources folders)
  list(FILTER sources INCLUDE REGEX "[.](cpp|cc|cxx)$")
  set(files ${sources})
  # A target may also hold other code. One with none of Box2D's names has its sources joined.
  list(FILTER files INCLUDE REGEX "/b2_[^/]*$")
  if(NOT files)
    set(files ${sources})
  endif()
  list(TRANSFORM files REPLACE "/[^/]*$" "/b2_*.h" OUTPUT_VARIABLE beside_sources)
  list(TRANSFORM folders APPEND "/box2d/b2_*.h")
  list(REMOVE_DUPLICATES beside_sources)
  file(GLOB headers ${beside_sources} ${folders} "")
  list(APPEND files ${headers})
  # The fingerprint has the user's settings by their values.
  list(FILTER files EXCLUDE REGEX "/b2_(api|draw|rope|timer|user_settings)[.][^/]*$")

  set(hashes "")
  foreach(file IN LISTS files)
    # A file that the build generates is not there yet.
    if(EXISTS "${file}")
      file(READ "${file}" text)
      string(REGEX REPLACE "[ \t\r\n]+" "" text "${text}")
      string(SHA256 hash "${text}")
      list(APPEND hashes ${hash})
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    endif()
  endforeach()
  list(REMOVE_DUPLICATES hashes)
  list(SORT hashes)
  string(SHA256 hash "${hashes}")
  string(SUBSTRING ${hash} 0 16 hash)
  set(${result} ${hash} PARENT_SCOPE)
endfunction()

# rwd_note_edited_box2d_source(LIBRARY TARGET): tells the library the hash of the target's source,
# unless that is a release as it was published, or this project does not compile it.
function(rwd_note_edited_box2d_source library target)
  get_target_property(imported ${target} IMPORTED)
  if(NOT imported AND rwd_box2d_major EQUAL 2)
    rwd_at_end(rwd_define_edited_box2d_source ${library} ${target})
  endif()
endfunction()

function(rwd_define_edited_box2d_source library target)
  set(releases 76406dad7f1ff341 14ef15390f797ad4)  # 2.4.1 and 2.4.2
  get_property(listed TARGET ${target} PROPERTY SOURCES)
  if(NOT listed)
    return()
  endif()
  get_property(base TARGET ${target} PROPERTY SOURCE_DIR)
  rwd_include_folders(folders ${target})
  set(sources "")
  foreach(source IN LISTS listed)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${base}" NORMALIZE)
    list(APPEND sources "${source}")
  endforeach()
  rwd_hash_box2d_files(hash "${sources}" "${folders}")
  if(NOT hash IN_LIST releases)
    target_compile_definitions(${library} PRIVATE RWD_EDITED_BOX2D_SOURCE=0x${hash})
  endif()
endfunction()
