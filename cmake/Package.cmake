# `cpack` in the build folder makes a .deb.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Warpscope authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "watch, verify and time real GPU work")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Warpscope shows sorts, matrix products and Monte-Carlo Pi as they run on a
GPU, checks their results and times them. Its sort is also a C library for
OpenGL 4.3 programs.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libgl1-mesa-dri, pocl-opencl-icd | opencl-icd")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ffmpeg, libopenblas0, libclblast1")
set(CPACK_STRIP_FILES ON)
# Without the extras, which would make everyone install MPI or CUDA.
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};warpscope;main;/")
include(CPack)
