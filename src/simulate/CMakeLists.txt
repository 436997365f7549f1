rwd_need(LINUX Linux)
rwd_find_target(fmt fmt fmt::fmt)
rwd_find_target(toml tomlplusplus tomlplusplus::tomlplusplus)
rwd_find_target(json nlohmann_json nlohmann_json::nlohmann_json)
rwd_need(fmt fmt)
rwd_need(toml tomlplusplus)
rwd_need(json nlohmann_json)

rwd_add_library(rwd rwd rwd/rwd.h rwd/playback.h rwd/basic_types.h
                rwd/binding.h rwd/context.h rwd/timeline.h)
# librwd.a holds the other two as well, so that a link line with -lrwd alone is enough.
target_sources(rwd PRIVATE $<TARGET_OBJECTS:rwd-snapshot> $<TARGET_OBJECTS:rwd-record>)
target_link_libraries(rwd PUBLIC rwd::record
                          PRIVATE fmt::fmt tomlplusplus::tomlplusplus
                                  $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
file(GLOB presets CONFIGURE_DEPENDS scenario/presets/*.toml)
rwd_embed(rwd presets ${presets})
