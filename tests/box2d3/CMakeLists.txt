# What needs a Box2D 3, and so exists only in a project that has one. None is built unless asked for.

enable_language(C)

add_executable(rwd-duel ${PROJECT_SOURCE_DIR}/examples/duel/main.c ${PROJECT_SOURCE_DIR}/examples/duel/game.c)
target_link_libraries(rwd-duel PRIVATE rwd::c)
set_target_properties(rwd-duel PROPERTIES C_STANDARD 17 UNITY_BUILD OFF)

add_subdirectory(${PROJECT_SOURCE_DIR}/bench/box2d3 bench)

if(NOT TARGET GTest::gmock_main)
  find_package(GTest QUIET)
endif()
if(NOT TARGET GTest::gmock_main)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(rwd-box2d3-tests ${sources} ${PROJECT_SOURCE_DIR}/src/box2d3/run/follower.cpp)
rwd_find_target(fmt fmt fmt::fmt-header-only)
target_include_directories(rwd-box2d3-tests PRIVATE .. ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(rwd-box2d3-tests PRIVATE rwd::c rwd::record ${fmt} GTest::gmock_main)
target_compile_definitions(rwd-box2d3-tests PRIVATE RWD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
if(NOT MSVC)
  target_compile_options(rwd-box2d3-tests PRIVATE -O1)
endif()

add_executable(rwd-box2d3-samples samples/main.cpp chaos.cpp edits.cpp)
target_include_directories(rwd-box2d3-samples PRIVATE .. ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(rwd-box2d3-samples PRIVATE rwd::record ${fmt})
