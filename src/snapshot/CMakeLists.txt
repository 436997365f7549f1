find_package(fmt QUIET)
rwd_need(fmt_FOUND fmt)
find_path(RWD_XXHASH_INCLUDE_DIR xxhash.h)
rwd_need(RWD_XXHASH_INCLUDE_DIR "the headers of xxHash")

rwd_add_library(rwd-snapshot snapshot
                rwd/snapshot.h rwd/core/result.h rwd/embed/rollback.h rwd/embed/snapshot.h)
target_include_directories(rwd-snapshot SYSTEM PRIVATE ${RWD_XXHASH_INCLUDE_DIR})
target_link_libraries(rwd-snapshot PUBLIC box2d::box2d
                                   PRIVATE Threads::Threads ${CMAKE_DL_LIBS}
                                           $<BUILD_INTERFACE:fmt::fmt-header-only>)
