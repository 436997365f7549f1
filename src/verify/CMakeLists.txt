rwd_find_target(fmt fmt fmt::fmt)
rwd_find_target(json nlohmann_json nlohmann_json::nlohmann_json)

# Not installed. Whatever links it may include any header of src/.
rwd_add_library(rwd-verify verify)
target_include_directories(rwd-verify INTERFACE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(rwd-verify PUBLIC rwd::rwd rwd-box2d ${fmt} PRIVATE ${json})
rwd_optimise_lightly(rwd-verify)

file(GLOB page CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tools/viewer/*.js
                                 ${PROJECT_SOURCE_DIR}/tools/viewer/page.*)
rwd_embed(rwd-verify viewer ${page})
