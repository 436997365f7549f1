rwd_find_target(fmt_headers fmt fmt::fmt-header-only)
rwd_need(fmt_headers fmt)
find_path(RWD_XXHASH_INCLUDE_DIR xxhash.h)
rwd_need(RWD_XXHASH_INCLUDE_DIR "the headers of xxHash")

rwd_add_library(rwd-snapshot snapshot
                rwd/snapshot.h rwd/result.h rwd/rollback.h rwd/capture.h)
rwd_add_system_source(rwd-snapshot machine.cpp)
rwd_pass_on_user_settings(rwd-snapshot)
target_include_directories(rwd-snapshot SYSTEM PRIVATE ${RWD_XXHASH_INCLUDE_DIR})
target_link_libraries(rwd-snapshot
                      PUBLIC $<BUILD_INTERFACE:${rwd_box2d}> $<INSTALL_INTERFACE:rwd::box2d>
                      PRIVATE Threads::Threads $<BUILD_INTERFACE:${fmt_headers}>)
