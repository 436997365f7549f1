# ASan and UBSan in everything that is added after this, for the tests and for the fuzz targets.

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  message(FATAL_ERROR "RWD_SANITIZE and RWD_FUZZ need Clang. See tools/scripts/sanitized.sh.")
endif()

add_compile_options(-O1 -gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all)
add_link_options(-fsanitize=address,undefined)
# An index past the end of a vector or a span often lands in memory that ASan thinks is fine.
add_compile_definitions(_GLIBCXX_ASSERTIONS)
# Clang 19 would warn of what libstdc++ 12 itself calls.
add_compile_options(-Wno-deprecated-declarations)

if(RWD_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
else()
  # The preload also lands in shells, which have no sanitizer of their own.
  execute_process(COMMAND ${CMAKE_CXX_COMPILER}
                          -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
                  OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
  cmake_path(GET runtime PARENT_PATH runtime_folder)
  add_link_options(-shared-libsan LINKER:-rpath,${runtime_folder})
endif()
