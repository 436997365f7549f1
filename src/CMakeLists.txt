file(GLOB_RECURSE sources CONFIGURE_DEPENDS rwd/*.cpp)
add_library(rwd STATIC ${sources})
add_library(rwd::rwd ALIAS rwd)
add_dependencies(rwd rwd-generated)

target_compile_features(rwd PUBLIC cxx_std_20)
target_compile_definitions(rwd PRIVATE RWD_BOX2D_VERSION="${box2d_VERSION}")
target_include_directories(rwd PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
                                      $<BUILD_INTERFACE:${RWD_GENERATED}>)
target_link_libraries(rwd
  PUBLIC box2d::box2d
  PRIVATE fmt::fmt tomlplusplus::tomlplusplus zstd::libzstd_shared PkgConfig::xxhash
          Threads::Threads)
target_precompile_headers(rwd PRIVATE ${RWD_COMMON_HEADERS})

include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
file(GLOB presets CONFIGURE_DEPENDS rwd/scenario/presets/*.toml)
rwd_embed(presets ${presets})
