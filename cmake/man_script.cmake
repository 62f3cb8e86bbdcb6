# Writes OUTPUT, the gzipped man page: TEMPLATE, with the options and examples of PROGRAM --help.
execute_process(COMMAND "${PROGRAM}" --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "-" "\\-" help "${help}")
string(REGEX MATCH "\nExamples\n(.*)\n(\nModes.*)\n\nExit status" _ "${help}")
set(EXAMPLES "${CMAKE_MATCH_1}")
string(REGEX REPLACE "\n\n([^\n]+)" "\n.SS \\1" OPTIONS "\n${CMAKE_MATCH_2}")
string(REGEX REPLACE "\n  ([^ ]+) ([^ ]*) +" "\n.TP\n.BI \\1 \" \\2\"\n" OPTIONS "${OPTIONS}")
string(STRIP "${OPTIONS}" OPTIONS)

string(REGEX REPLACE "\\.gz$" "" page "${OUTPUT}")
configure_file("${TEMPLATE}" "${page}" @ONLY)
execute_process(COMMAND gzip -9nf "${page}" COMMAND_ERROR_IS_FATAL ANY)
