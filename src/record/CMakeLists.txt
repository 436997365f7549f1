rwd_find_target(fmt_headers fmt fmt::fmt-header-only)
rwd_find_target(zstd zstd zstd::libzstd_shared zstd::libzstd_static libzstd_static libzstd_shared)
rwd_need(zstd zstd)
find_path(RWD_FLATBUFFERS_INCLUDE_DIR flatbuffers/flatbuffers.h)
rwd_need(RWD_FLATBUFFERS_INCLUDE_DIR "the headers of FlatBuffers")

rwd_add_library(rwd-record record rwd/record.h rwd/recorder.h)
if(WIN32)
  rwd_add_system_source(rwd-record files_windows.cpp)
else()
  rwd_add_system_source(rwd-record files_posix.cpp)
endif()
rwd_edited_box2d_source(edited_source ${rwd_box2d_library})
target_compile_definitions(rwd-record PRIVATE RWD_EDITED_BOX2D_SOURCE=0x${edited_source})
# zstd's own build may not tell the targets that link it where its header is.
target_include_directories(rwd-record SYSTEM PRIVATE ${RWD_FLATBUFFERS_INCLUDE_DIR}
                           $<TARGET_PROPERTY:${zstd},INCLUDE_DIRECTORIES>)
string(REGEX REPLACE "^lib" zstd::lib installed_zstd ${zstd})
target_link_libraries(rwd-record PUBLIC rwd::snapshot
                      PRIVATE $<BUILD_INTERFACE:${zstd}> $<INSTALL_INTERFACE:${installed_zstd}>
                              $<BUILD_INTERFACE:${fmt_headers}>)
