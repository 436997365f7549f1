# What `record -- PROGRAM` puts into the program. preload.cpp says why there are two.
add_library(rwd-preload MODULE preload.cpp real_box2d.cpp)
target_include_directories(rwd-preload PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(rwd-preload
                           PRIVATE RWD_BOX2D_SONAME="$<TARGET_SONAME_FILE_NAME:${rwd_box2d_library}>")
target_compile_options(rwd-preload PRIVATE -fno-exceptions -funwind-tables)
target_link_libraries(rwd-preload PRIVATE ${CMAKE_DL_LIBS} Threads::Threads)
target_link_options(rwd-preload PRIVATE LINKER:--as-needed
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

rwd_find_target(fmt_headers fmt fmt::fmt-header-only)
add_library(rwd-recorder MODULE recorder_module.cpp ${PROJECT_SOURCE_DIR}/src/check/process/wire.cpp)
target_include_directories(rwd-recorder PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(rwd-recorder PRIVATE rwd::record rwd-box2d ${fmt_headers})
target_link_options(rwd-recorder PRIVATE LINKER:--as-needed
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/recorder_exports.map)

set_target_properties(rwd-preload rwd-recorder
                      PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
