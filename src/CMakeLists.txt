file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp ../tools/rewind-cli/console/*.cpp)
add_library(rwd STATIC ${sources})
add_library(rwd::rwd ALIAS rwd)
add_dependencies(rwd rwd-generated)

set_source_files_properties(${RWD_GENERATED}/rwd/schema/basic_types.h PROPERTIES GENERATED ON)

# The public headers. No other is installed, so these may include only each other.
target_sources(rwd PUBLIC FILE_SET HEADERS BASE_DIRS include ${RWD_GENERATED} FILES
  include/rwd/rwd.h
  include/rwd/core/result.h
  include/rwd/embed/recorder.h
  include/rwd/embed/rollback.h
  include/rwd/embed/snapshot.h
  include/rwd/timeline/binding.h
  include/rwd/timeline/context.h
  include/rwd/timeline/timeline.h
  ${RWD_GENERATED}/rwd/schema/basic_types.h)

target_include_directories(rwd PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
                                      $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/tools/rewind-cli>)
target_compile_features(rwd PUBLIC cxx_std_20)
target_compile_definitions(rwd PRIVATE RWD_BOX2D_VERSION="${box2d_VERSION}")

target_link_libraries(rwd
  PUBLIC box2d::box2d
  PRIVATE fmt::fmt tomlplusplus::tomlplusplus zstd::libzstd_shared PkgConfig::rwd_xxhash
          Threads::Threads)
target_precompile_headers(rwd PRIVATE ${RWD_COMMON_HEADERS})

include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
file(GLOB presets CONFIGURE_DEPENDS simulate/scenario/presets/*.toml)
rwd_embed(presets ${presets})

file(GLOB page CONFIGURE_DEPENDS ../tools/viewer/*.js ../tools/viewer/page.*)
rwd_embed(viewer ${page})
