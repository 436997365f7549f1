# What `cmake --install` installs. Every path is relative to the prefix, so that can be moved.

include(CMakePackageConfigHelpers)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/rwd)
foreach(library IN ITEMS snapshot record c c_shared rwd)
  get_target_property(target rwd::${library} ALIASED_TARGET)
  if(target)
    install(TARGETS ${target} EXPORT ${library}Targets FILE_SET HEADERS)
    install(EXPORT ${library}Targets NAMESPACE rwd:: DESTINATION ${config_folder})
  endif()
endforeach()

# rwd_install_pc_file(TARGET DESCRIPTION REQUIRES LIBRARIES): for pkg-config. It gives the target's
# own library before the others.
function(rwd_install_pc_file name description requires libraries)
  if(TARGET ${name})
    cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}
               OUTPUT_VARIABLE lib_to_include)
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/rwd.pc.in pkgconfig/${name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/pkgconfig/${name}.pc
            DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
  endif()
endfunction()

# Box2D's own build installs no such file, so none can be required.
rwd_install_pc_file(rwd-snapshot "Snapshots and rollback" "" -lbox2d)
rwd_install_pc_file(rwd-record "Snapshots, rollback and recording" "rwd-snapshot, libzstd" "")
rwd_install_pc_file(rwd "All of Rewind" "libzstd, fmt, tomlplusplus" -lbox2d)
list(JOIN rwd_cxx_libraries " -l" of_cxx)
if(TARGET rwd-record)
  rwd_install_pc_file(rwd-c "The C interface" libzstd "-lrwd-record -lrwd-snapshot -lbox2d -l${of_cxx}")
else()
  rwd_install_pc_file(rwd-c "The C interface" "" "-lrwd-snapshot -lbox2d -l${of_cxx}")
endif()

find_package(fmt QUIET)  # For its version.
install(FILES cmake/find_box2d.cmake cmake/find_zstd.cmake cmake/targets.cmake DESTINATION ${config_folder})
configure_file(${CMAKE_CURRENT_LIST_DIR}/rwdConfig.cmake.in package/rwdConfig.cmake @ONLY)
# What was written against one release works with every later one.
write_basic_package_version_file(package/rwdConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${config_folder})

if(RWD_BUILD_TOOLS)
  install(TARGETS rewind-cli)
endif()
if(TARGET rwd-one-core)
  # rewind-cli looks for its modules here, by the way from its own folder.
  install(TARGETS rwd-one-core LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/rwd)
  install(PROGRAMS ${PROJECT_BINARY_DIR}/rewind-gate TYPE BIN)
endif()
if(TARGET rwd-preload)
  install(TARGETS rwd-preload rwd-recorder LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/rwd)
endif()

set(doc_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/${PROJECT_NAME})
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${doc_folder})
install(DIRECTORY src/include DESTINATION ${doc_folder}/src)  # The manual links to the headers.
install(DIRECTORY docs examples scenarios schemas DESTINATION ${doc_folder} PATTERN build EXCLUDE
        PATTERN node_modules EXCLUDE)
install(DIRECTORY schemas DESTINATION ${CMAKE_INSTALL_DATADIR}/rwd)
