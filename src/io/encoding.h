// Text files in the encodings that editors and spreadsheets save.
#ifndef WS_IO_ENCODING_H
#define WS_IO_ENCODING_H

#include "base/text.h"

// Turns UTF-16, UTF-32 and Latin-1 into UTF-8, in place. Fails if the bytes are damaged or hold a
// zero character, so the result can be treated as a C string.
bool ws_decode_text(ws_text *bytes, ws_error *error);

#endif
