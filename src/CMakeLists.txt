# Each library uses only those before it. Its function sets `missing` to the name of a package that
# it lacks, and it is then left out, with all after it.

function(rwd_define_snapshot)
  rwd_find_target(fmt_headers fmt fmt::fmt-header-only)
  rwd_need(fmt_headers fmt)
  find_path(RWD_XXHASH_INCLUDE_DIR xxhash.h)
  rwd_need(RWD_XXHASH_INCLUDE_DIR "the headers of xxHash")

  rwd_add_library(rwd-snapshot snapshot
                  FOLDERS base run box2d2/state box2d3/state
                          ${rwd_snapshot_of_${rwd_box2d_major}} ring
                  HEADERS snapshot.h engine.h result.h rollback.h capture.h)
  target_compile_definitions(rwd-snapshot PUBLIC RWD_BOX2D=${rwd_box2d_major})
  rwd_add_system_sources(rwd-snapshot machine.cpp)
  target_include_directories(rwd-snapshot SYSTEM PRIVATE ${RWD_XXHASH_INCLUDE_DIR})
  target_link_libraries(rwd-snapshot
                        PUBLIC $<BUILD_INTERFACE:rwd-box2d-code> $<INSTALL_INTERFACE:rwd::box2d>
                        PRIVATE Threads::Threads $<BUILD_INTERFACE:${fmt_headers}>
                        INTERFACE "$<$<LINK_LANGUAGE:C>:${rwd_cxx_libraries}>")
endfunction()

function(rwd_define_record)
  rwd_find_target(fmt_headers fmt fmt::fmt-header-only)
  rwd_find_zstd(zstd)
  rwd_need(zstd zstd)
  find_path(RWD_FLATBUFFERS_INCLUDE_DIR flatbuffers/flatbuffers.h)
  rwd_need(RWD_FLATBUFFERS_INCLUDE_DIR "the headers of FlatBuffers")

  rwd_add_library(rwd-record record FOLDERS file ${rwd_record_of_${rwd_box2d_major}} ring/recorder
                  HEADERS record.h recorder.h)
  rwd_add_system_sources(rwd-record files_posix.cpp files_windows.cpp)
  rwd_note_edited_box2d_source(rwd-record ${rwd_box2d_library})
  # zstd's own build may not tell the targets that link it where its header is.
  target_include_directories(rwd-record SYSTEM PRIVATE ${RWD_FLATBUFFERS_INCLUDE_DIR}
                             $<TARGET_PROPERTY:${zstd},INCLUDE_DIRECTORIES>)
  target_link_libraries(rwd-record PUBLIC rwd::snapshot
                        PRIVATE $<BUILD_INTERFACE:${zstd}> $<INSTALL_INTERFACE:rwd::zstd>
                                $<BUILD_INTERFACE:${fmt_headers}>)
endfunction()

function(rwd_define_rwd)
  string(COMPARE EQUAL ${rwd_box2d_major} 2 can_simulate)
  rwd_need(can_simulate "Box2D 2.4")
  rwd_find_target(fmt fmt fmt::fmt)
  rwd_find_target(toml tomlplusplus tomlplusplus::tomlplusplus)
  rwd_find_target(json nlohmann_json nlohmann_json::nlohmann_json)
  rwd_need(fmt fmt)
  rwd_need(toml tomlplusplus)
  rwd_need(json nlohmann_json)

  rwd_add_library(rwd rwd
                  FOLDERS box2d2/scene box2d2/world scenario scenario/* box2d2/replay timeline
                  HEADERS rwd.h playback.h basic_types.h binding.h context.h timeline.h)
  # librwd.a holds the other two as well, so that a link line with -lrwd alone is enough.
  target_sources(rwd PRIVATE $<TARGET_OBJECTS:rwd-snapshot> $<TARGET_OBJECTS:rwd-record>)
  target_link_libraries(rwd PUBLIC rwd::record
                            PRIVATE ${fmt} ${toml} $<BUILD_INTERFACE:${json}>)
  file(GLOB presets CONFIGURE_DEPENDS scenario/presets/*.toml)
  rwd_embed(rwd presets ${presets})
endfunction()

# What the subcommands do. It is not installed, and whatever links it may include any header here.
function(rwd_define_check)
  rwd_find_target(fmt fmt fmt::fmt)
  rwd_find_target(json nlohmann_json nlohmann_json::nlohmann_json)

  if(WIN32)
    set(of_system check/windows)
  else()
    set(of_system check/process check/program check/sweep check/gate)
  endif()
  rwd_add_library(rwd-check check
                  FOLDERS run/compare log log/forms recorded box2d2/cause box2d2/run box2d3/run
                          check/present check/scenario_run check/recordings check/diff check/view
                          check/export ${of_system})
  target_include_directories(rwd-check INTERFACE .)
  target_link_libraries(rwd-check PUBLIC rwd::rwd rwd-box2d ${fmt} PRIVATE ${json})
  rwd_optimise_lightly(rwd-check)
  file(GLOB page CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tools/viewer/*.js
                                   ${PROJECT_SOURCE_DIR}/tools/viewer/page.*)
  rwd_embed(rwd-check viewer ${page})
endfunction()

include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)

set(missing "")
foreach(library IN ITEMS snapshot record rwd)
  if(NOT missing)
    cmake_language(CALL rwd_define_${library})
  endif()
  if(missing)
    rwd_leave_out(${library} "${missing}")
  endif()
endforeach()

include(${PROJECT_SOURCE_DIR}/cmake/c_library.cmake)

if(RWD_BUILD_TOOLS)
  if(rwd_box2d_major EQUAL 3)
    message(FATAL_ERROR "The stock rewind-cli reads the recordings of Box2D 3. Turn "
                        "RWD_BUILD_TOOLS off.")
  elseif(missing)
    message(FATAL_ERROR "rewind-cli needs ${missing}. Install that, or turn RWD_BUILD_TOOLS off.")
  endif()
  rwd_define_check()
endif()
