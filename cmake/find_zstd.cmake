# rwd_find_zstd(RESULT): a target for zstd, or nothing. The game's own comes before an installed one.
# Rewind's own build and its installed package both ask here.
function(rwd_find_zstd result)
  foreach(source IN ITEMS game cmake pkg-config)
    if(source STREQUAL "cmake")
      find_package(zstd QUIET)
    elseif(source STREQUAL "pkg-config")  # Many distributions give zstd no CMake package.
      find_package(PkgConfig QUIET)
      if(PKG_CONFIG_FOUND)
        pkg_check_modules(rwd_zstd QUIET IMPORTED_TARGET GLOBAL libzstd)
      endif()
    endif()
    foreach(name IN ITEMS zstd::libzstd_shared zstd::libzstd_static libzstd_static libzstd_shared
                          PkgConfig::rwd_zstd)
      if(TARGET ${name})
        set(${result} ${name} PARENT_SCOPE)
        return()
      endif()
    endforeach()
  endforeach()
  set(${result} "" PARENT_SCOPE)
endfunction()
