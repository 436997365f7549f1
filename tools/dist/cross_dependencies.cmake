# Rewind's dependencies for a cross-compiler, which must not see this machine's libraries. HEADERS
# is a folder with only their headers, and ZSTD_SOURCE a source tree.

set(RWD_XXHASH_INCLUDE_DIR ${HEADERS})
set(RWD_FLATBUFFERS_INCLUDE_DIR ${HEADERS})
add_library(fmt::fmt-header-only INTERFACE IMPORTED)
target_include_directories(fmt::fmt-header-only INTERFACE ${HEADERS})
target_compile_definitions(fmt::fmt-header-only INTERFACE FMT_HEADER_ONLY=1)
block()
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
  foreach(part IN ITEMS BUILD_PROGRAMS BUILD_SHARED BUILD_DICTBUILDER LEGACY_SUPPORT
                        MULTITHREAD_SUPPORT)
    set(ZSTD_${part} OFF CACHE BOOL "")
  endforeach()
  add_subdirectory(${ZSTD_SOURCE}/build/cmake zstd EXCLUDE_FROM_ALL)
endblock()
# Rewind compresses at level 1, and the strategies of the higher levels take long to compile.
foreach(strategy IN ITEMS DFAST GREEDY LAZY LAZY2 BTLAZY2 BTOPT BTULTRA)
  target_compile_definitions(libzstd_static PRIVATE ZSTD_EXCLUDE_${strategy}_BLOCK_COMPRESSOR)
endforeach()
target_compile_options(libzstd_static PRIVATE -w)
