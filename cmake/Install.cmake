include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME main)
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/warpscope")
install(TARGETS warpscope_sort warpscope_sort_other EXPORT warpscope)
install(FILES "${dropin}/warpscope.c" "${dropin}/warpscope.h"
  DESTINATION "${CMAKE_INSTALL_DATADIR}/warpscope/dropin")
install(DIRECTORY src/include/warpscope TYPE INCLUDE)
install(EXPORT warpscope NAMESPACE warpscope:: FILE warpscope-config.cmake
  DESTINATION "${package_dir}")
write_basic_package_version_file(warpscope-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${PROJECT_BINARY_DIR}/warpscope-config-version.cmake" DESTINATION "${package_dir}")

# Relative paths, so that the installed tree can be moved.
file(RELATIVE_PATH pc_to_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
file(RELATIVE_PATH pc_includedir "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
# With both libraries in one folder, -l takes the shared one. So the static one goes by its path.
set(pc_libs "-L\${pcfiledir}/.. -lwarpscope-sort")
configure_file(cmake/warpscope.pc.in warpscope-shared.pc @ONLY)
if(NOT BUILD_SHARED_LIBS)
  set(pc_libs "\${pcfiledir}/../libwarpscope-sort.a")
endif()
configure_file(cmake/warpscope.pc.in warpscope.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/warpscope.pc" "${PROJECT_BINARY_DIR}/warpscope-shared.pc"
  DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES LICENSE TYPE DOC RENAME copyright)

if(NOT WARPSCOPE_APP)
  return()
endif()

install(TARGETS warpscope)
install(TARGETS warpscope-inspect-cl warpscope-inspect-gl DESTINATION "${CMAKE_INSTALL_LIBDIR}/warpscope")
install(FILES README.md CHANGELOG.md FONT-LICENCES TYPE DOC)
install(DIRECTORY docs examples TYPE DOC USE_SOURCE_PERMISSIONS)
install(DIRECTORY assets/exercises/ DESTINATION "${CMAKE_INSTALL_DOCDIR}/solutions")
install(DIRECTORY assets/pictures DESTINATION "${CMAKE_INSTALL_DOCDIR}/assets")
install(DIRECTORY assets/tour DESTINATION "${CMAKE_INSTALL_DOCDIR}/assets")
install(FILES packaging/completion.bash RENAME warpscope
  DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install(FILES packaging/warpscope.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
install(FILES packaging/warpscope.svg
  DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")

set(man_template "${PROJECT_SOURCE_DIR}/packaging/warpscope.1.in")
set(man_script "${PROJECT_SOURCE_DIR}/cmake/man_script.cmake")
set(man_page "${PROJECT_BINARY_DIR}/warpscope.1.gz")
add_custom_command(OUTPUT "${man_page}"
  COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:warpscope>" "-DVERSION=${PROJECT_VERSION}"
          "-DTEMPLATE=${man_template}" "-DOUTPUT=${man_page}" -P "${man_script}"
  DEPENDS warpscope "${man_template}" "${man_script}"
  COMMENT "Writing the man page"
  VERBATIM)
add_custom_target(warpscope_man ALL DEPENDS "${man_page}")
install(FILES "${man_page}" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")

if(TARGET warpscope-mpi)
  install(TARGETS warpscope-mpi COMPONENT extras)
endif()
if(TARGET warpscope-cuda)
  set_target_properties(warpscope-cuda PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS warpscope-cuda DESTINATION "${CMAKE_INSTALL_LIBDIR}/warpscope" COMPONENT extras)
endif()

include(cmake/Package.cmake)
