# rewind-cli with all that it uses inside it, for Linux or for Windows. dist.sh builds both.
cmake_minimum_required(VERSION 3.25)
project(dist LANGUAGES C CXX)

set(BOX2D_SOURCE "" CACHE PATH "A source tree of Box2D")
set(ZSTD_SOURCE "" CACHE PATH "A source tree of zstd, for Windows")
set(HTTPLIB_SOURCE "" CACHE PATH "A source tree of cpp-httplib, for Linux")
set(HEADERS "" CACHE PATH "A folder with only the dependencies' headers")

cmake_path(SET rewind NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
set(CMAKE_CXX_STANDARD 20)

# Box2D keeps its assertions, as Debian's does, so that a fault is reported and not computed with.
file(GLOB_RECURSE box2d_sources ${BOX2D_SOURCE}/src/*.cpp)
add_library(box2d STATIC ${box2d_sources})
target_include_directories(box2d PUBLIC ${BOX2D_SOURCE}/include PRIVATE ${BOX2D_SOURCE}/src)
target_compile_options(box2d PRIVATE -O2 -UNDEBUG -ffile-prefix-map=${BOX2D_SOURCE}/=)
set_target_properties(box2d PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

function(add_headers target folder)
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${folder})
  target_compile_definitions(${target} INTERFACE ${ARGN})
endfunction()
add_headers(fmt::fmt ${HEADERS} FMT_HEADER_ONLY=1)
add_headers(tomlplusplus::tomlplusplus ${HEADERS} TOML_HEADER_ONLY=1 TOML_ENABLE_WINDOWS_COMPAT=0)
add_headers(nlohmann_json::nlohmann_json ${HEADERS})
add_headers(CLI11::CLI11 ${HEADERS})

if(WIN32)
  include(cross_dependencies.cmake)
  add_link_options(-static -s)
else()
  add_headers(fmt::fmt-header-only ${HEADERS} FMT_HEADER_ONLY=1)
  add_headers(PkgConfig::rwd_httplib ${HTTPLIB_SOURCE})
  find_library(zstd_archive libzstd.a REQUIRED)
  add_library(libzstd_static STATIC IMPORTED)
  set_target_properties(libzstd_static PROPERTIES IMPORTED_LOCATION ${zstd_archive})
  add_link_options(-static-libstdc++ -static-libgcc -s)
endif()

set(RWD_BUILD_TOOLS ON)
add_subdirectory(${rewind} rewind)

if(WIN32)
  # Each compiler for Windows has a sine of its own, so only portable maths can match a game's.
  rwd_portable_math(box2d)

  add_executable(play-back EXCLUDE_FROM_ALL ${rewind}/tests/platforms/play_back.cpp)
  target_link_libraries(play-back PRIVATE rwd::rwd)
endif()
