# Writes OUTPUT, a C file that defines TABLE. ENTRIES is "name=path|name=path|...". Fonts become lists
# of bytes, and all other files stay readable, as strings.
string(REPLACE "|" ";" entries "${ENTRIES}")
set(arrays "")
set(rows "")
set(index 0)
foreach(entry IN LISTS entries)
  string(REGEX MATCH "^([^=]*)=(.*)$" _ "${entry}")
  set(name "${CMAKE_MATCH_1}")
  set(path "${CMAKE_MATCH_2}")
  if(path MATCHES "\\.[ot]tf$")
    file(READ "${path}" hex HEX)
    string(REPEAT "." 40 row)
    string(REGEX REPLACE "(${row})" "\\1\n" hex "${hex}") # C promises only lines of 4,095 characters
    string(REGEX REPLACE "([0-9a-f].)" "0x\\1," bytes "${hex}")
    set(contents "{${bytes}0}")
  else()
    file(READ "${path}" text)
    string(REGEX REPLACE "([\\\\\"])" "\\\\\\1" text "${text}")
    string(REPLACE "??" "?\\?" text "${text}") # which would start a trigraph
    string(REPLACE "\n" "\\n\"\n    \"" text "${text}")
    set(contents "\n    \"${text}\"")
  endif()
  string(APPEND arrays "\n// ${name}\nstatic const unsigned char file${index}[] = ${contents};\n")
  string(APPEND rows "    {\"${name}\", file${index}, sizeof file${index} - 1},\n")
  math(EXPR index "${index} + 1")
endforeach()
# C promises only strings of 4,095 characters. GCC and Clang have no limit, and MSVC's is 65,535.
file(WRITE "${OUTPUT}" "#include \"gpu/source.h\"
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored \"-Woverlength-strings\"
#endif
${arrays}
#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

const ws_embedded_file ${TABLE}[] = {\n${rows}    {0},\n};\n")
