# Writes OUTPUT, a C file that defines TABLE. ENTRIES is "name=path|name=path|...".
string(REPLACE "|" ";" entries "${ENTRIES}")
set(arrays "")
set(rows "")
set(index 0)
foreach(entry IN LISTS entries)
  string(REGEX MATCH "^([^=]*)=(.*)$" _ "${entry}")
  set(name "${CMAKE_MATCH_1}")
  file(READ "${CMAKE_MATCH_2}" hex HEX)
  string(REPEAT "." 40 row)
  string(REGEX REPLACE "(${row})" "\\1\n" hex "${hex}") # C promises only lines of 4,095 characters
  string(REGEX REPLACE "([0-9a-f].)" "0x\\1," bytes "${hex}")
  string(APPEND arrays "static const unsigned char file${index}[] = {${bytes}0};\n")
  string(APPEND rows "    {\"${name}\", file${index}, sizeof file${index} - 1},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE "${OUTPUT}" "#include \"gpu/source.h\"\n${arrays}"
  "const ws_embedded_file ${TABLE}[] = {\n${rows}    {0},\n};\n")
