foreach(package IN ITEMS fmt zstd)
  find_package(${package} QUIET)
  rwd_need(${package}_FOUND ${package})
endforeach()
find_path(RWD_FLATBUFFERS_INCLUDE_DIR flatbuffers/flatbuffers.h)
rwd_need(RWD_FLATBUFFERS_INCLUDE_DIR "the headers of FlatBuffers")

rwd_add_library(rwd-record record rwd/record.h rwd/embed/recorder.h)
target_include_directories(rwd-record SYSTEM PRIVATE ${RWD_FLATBUFFERS_INCLUDE_DIR})
target_compile_definitions(rwd-record PRIVATE RWD_BOX2D_VERSION="${box2d_VERSION}")
target_link_libraries(rwd-record PUBLIC rwd::snapshot
                                 PRIVATE zstd::libzstd_shared $<BUILD_INTERFACE:fmt::fmt-header-only>)
