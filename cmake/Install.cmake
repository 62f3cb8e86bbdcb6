include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/warpscope")
install(TARGETS warpscope_sort EXPORT warpscope)
install(DIRECTORY src/include/warpscope TYPE INCLUDE)
install(EXPORT warpscope NAMESPACE warpscope:: FILE warpscope-config.cmake
  DESTINATION "${package_dir}")
write_basic_package_version_file(warpscope-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${PROJECT_BINARY_DIR}/warpscope-config-version.cmake" DESTINATION "${package_dir}")

# Relative paths, so that the installed tree can be moved.
file(RELATIVE_PATH pc_to_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
file(RELATIVE_PATH pc_includedir "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/warpscope.pc.in warpscope.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/warpscope.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES LICENSE TYPE DOC)

foreach(program IN ITEMS warpscope warpscope-mpi)
  if(TARGET ${program})
    install(TARGETS ${program})
  endif()
endforeach()
