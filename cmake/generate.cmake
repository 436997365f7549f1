# Headers made at build time. They land in <build>/generated, which is on the include path.

set(RWD_GENERATED ${PROJECT_BINARY_DIR}/generated)

add_executable(rwd-schemagen ${PROJECT_SOURCE_DIR}/tools/schemagen/main.cpp)
target_link_libraries(rwd-schemagen PRIVATE flatbuffers::flatbuffers)
target_compile_options(rwd-schemagen PRIVATE -O0)

file(MAKE_DIRECTORY ${RWD_GENERATED}/rwd/schema)
file(GLOB schemas CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/schemas/*.fbs)
foreach(schema IN LISTS schemas)
  cmake_path(GET schema STEM stem)
  set(header ${RWD_GENERATED}/rwd/schema/${stem}.h)
  add_custom_command(OUTPUT ${header} ${RWD_GENERATED}/rwd/schema/${stem}_types.h
                     COMMAND rwd-schemagen ${schema} ${RWD_GENERATED}/rwd/schema
                     DEPENDS rwd-schemagen ${schema} VERBATIM)
  list(APPEND schema_headers ${header})
endforeach()
add_custom_target(rwd-generated DEPENDS ${schema_headers})
