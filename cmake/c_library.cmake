# The libraries for <rwd/c.h>. They do not raise the C++ standard of a game that links them.

function(rwd_add_c_library target name type)
  file(GLOB sources CONFIGURE_DEPENDS c/*.cpp)
  if(TARGET rwd-record)
    set(code rwd::record)
  else()
    set(code rwd::snapshot)
    list(FILTER sources EXCLUDE REGEX "/record.cpp$")
  endif()
  add_library(${target} ${type} ${sources})
  add_library(rwd::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  rwd_build_on_demand(${target})
  rwd_optimise_lightly(${target})
  target_compile_definitions(${target} PUBLIC RWD_BOX2D=${rwd_box2d_major})
  target_include_directories(${target} BEFORE PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_sources(${target} PUBLIC FILE_SET HEADERS BASE_DIRS ${PROJECT_SOURCE_DIR}/src/include
                                  FILES ${PROJECT_SOURCE_DIR}/src/include/rwd/c.h)
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:rwd-box2d> ${code}
                        PUBLIC $<BUILD_INTERFACE:rwd-box2d-code> $<INSTALL_INTERFACE:rwd::box2d>)
endfunction()

if(NOT TARGET rwd-snapshot)
  rwd_leave_out(c "${missing}")
  rwd_leave_out(c_shared "${missing}")
  return()
endif()
rwd_add_c_library(rwd-c c STATIC)

# A static Box2D would be in the program twice, and one copy cannot destroy the other's contacts.
if(NOT rwd_box2d_type STREQUAL SHARED_LIBRARY)
  rwd_leave_out(c_shared "a shared Box2D")
  return()
endif()
rwd_add_c_library(rwd-c-shared c_shared SHARED)
set_target_properties(rwd-c-shared PROPERTIES SOVERSION 0 DEFINE_SYMBOL RWD_C_EXPORT
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(LINUX OR ANDROID)
  target_link_options(rwd-c-shared PRIVATE
                      LINKER:--version-script=${PROJECT_SOURCE_DIR}/src/c/exports.map)
endif()
