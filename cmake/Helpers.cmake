# Compiles files into TARGET as the ws_embedded_file array TABLE.
# Each further argument is a path in the source tree, or "name=/absolute/path".
function(warpscope_embed target table)
  set(entries "")
  set(paths "")
  foreach(file IN LISTS ARGN)
    if(NOT file MATCHES "=")
      set(file "${file}=${PROJECT_SOURCE_DIR}/${file}")
    endif()
    string(REGEX REPLACE "^[^=]*=(.*)$" "\\1" path "${file}")
    list(APPEND entries "${file}")
    list(APPEND paths "${path}")
  endforeach()
  list(JOIN entries "|" entries)
  set(script "${PROJECT_SOURCE_DIR}/cmake/embed_script.cmake")
  set(output "${PROJECT_BINARY_DIR}/generated/${table}.c")
  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DTABLE=${table}" "-DOUTPUT=${output}" "-DENTRIES=${entries}"
            -P "${script}"
    DEPENDS ${paths} "${script}"
    COMMENT "Embedding ${table}"
    VERBATIM)
  target_sources(${target} PRIVATE "${output}")
endfunction()

# Sets VARIABLE to the files that match the patterns, relative to the source tree.
function(warpscope_glob variable)
  list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/")
  file(GLOB files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" ${ARGN})
  set(${variable} ${files} PARENT_SCOPE)
endfunction()

# The language and warnings of all the project's own code.
function(warpscope_strict target)
  set_target_properties(${target} PROPERTIES C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  target_compile_definitions(${target} PRIVATE _XOPEN_SOURCE=700)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
    -Wformat=2 -Wvla -Wundef -Wcast-qual -Wwrite-strings
    # Host references must round exactly as they are written.
    -ffp-contract=off
    # A failed assertion names its file, but not the folder that it was built in.
    "-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/="
    $<$<BOOL:${WARPSCOPE_WERROR}>:-Werror>)
endfunction()
