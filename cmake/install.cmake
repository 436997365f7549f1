# What `cmake --install` installs. Every path is relative to the prefix, so that can be moved.

include(CMakePackageConfigHelpers)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/rwd)
foreach(library IN ITEMS snapshot record rwd)
  get_target_property(target rwd::${library} ALIASED_TARGET)
  if(target)
    install(TARGETS ${target} EXPORT ${library}Targets FILE_SET HEADERS)
    install(EXPORT ${library}Targets NAMESPACE rwd:: DESTINATION ${config_folder})
  endif()
endforeach()
find_package(fmt QUIET)  # For its version.
install(FILES ${CMAKE_CURRENT_LIST_DIR}/find_box2d.cmake DESTINATION ${config_folder})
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
install(FILES README.md LICENSE DESTINATION ${doc_folder})
install(DIRECTORY docs examples scenarios schemas DESTINATION ${doc_folder} PATTERN build EXCLUDE
        PATTERN node_modules EXCLUDE)
install(DIRECTORY schemas DESTINATION ${CMAKE_INSTALL_DATADIR}/rwd)
