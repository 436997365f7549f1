# A game that wants only rollback, with Rewind as a subproject or, without REWIND, installed.
cmake_minimum_required(VERSION 3.25)
project(small_game LANGUAGES CXX)

set(LIBRARY rwd::snapshot CACHE STRING "What the game links")
if(REWIND)
  add_subdirectory(${REWIND} rewind)
else()
  find_package(rwd 0.1 REQUIRED COMPONENTS snapshot)
endif()

add_executable(small-game main.cpp)
target_link_libraries(small-game PRIVATE ${LIBRARY})
