# Part of Rewind's own build, and also a project that builds against an installed Rewind.
cmake_minimum_required(VERSION 3.25)
project(rewind_examples LANGUAGES CXX)

if(NOT TARGET rwd::rwd)
  find_package(rwd 0.1 REQUIRED)
endif()

add_custom_target(rwd-examples)

# Each folder is one program of the same name.
foreach(example IN ITEMS netplay platformer time_lab)
  file(GLOB sources CONFIGURE_DEPENDS ${example}/*.cpp)
  add_executable(${example} ${sources})
  target_link_libraries(${example} PRIVATE rwd::rwd)
  add_dependencies(rwd-examples ${example})
endforeach()

if(TARGET rwd::c_shared)
  add_library(ctypes-world SHARED ctypes/world.cpp)
  target_link_libraries(ctypes-world PRIVATE rwd::c_shared)
  add_dependencies(rwd-examples ctypes-world)
endif()
