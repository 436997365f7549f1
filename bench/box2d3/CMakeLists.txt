find_package(benchmark QUIET)
if(NOT benchmark_FOUND OR NOT LINUX)
  return()
endif()

add_executable(rwd-box2d3-bench rollback_bench.cpp ../ratio.cpp)
target_link_libraries(rwd-box2d3-bench PRIVATE rwd::snapshot benchmark::benchmark_main)

# The yardstick is a Box2D that has b2World_Snapshot, as a static library of the enclosing project's.
# A shared library keeps its symbols apart from those of 3.1.
if(RWD_LATER_BOX2D)
  add_library(rwd-later-box2d SHARED later_box2d.cpp)
  target_link_libraries(rwd-later-box2d PRIVATE ${RWD_LATER_BOX2D})
  target_link_options(rwd-later-box2d PRIVATE LINKER:--exclude-libs,ALL)
  target_compile_definitions(rwd-later-box2d INTERFACE RWD_HAS_LATER_BOX2D)
  target_link_libraries(rwd-box2d3-bench PRIVATE rwd-later-box2d)
endif()
