# `cpack` in the Windows build folder makes a .zip.

install(TARGETS warpscope DESTINATION .)
install(FILES README.md CHANGELOG.md LICENSE FONT-LICENCES DESTINATION .)
install(DIRECTORY assets/exercises/ DESTINATION solutions)
install(DIRECTORY docs examples "${WARPSCOPE_HEADERS}/../licences" DESTINATION .)
install(DIRECTORY assets/pictures DESTINATION assets)
install(DIRECTORY assets/tour DESTINATION assets)
install(FILES "${dropin}/warpscope.c" "${dropin}/warpscope.h" DESTINATION dropin)

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME "warpscope-${PROJECT_VERSION}-windows")
set(CPACK_STRIP_FILES ON)
include(CPack)
