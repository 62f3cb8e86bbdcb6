// PoCL shows no device if it cannot write its kernel cache, as in many containers.
#ifndef WS_OS_POCL_CACHE_H
#define WS_OS_POCL_CACHE_H

#include "base/text.h"

// If need be, gives PoCL a private temporary folder, and returns it; otherwise empty text.
// Call it before any OpenCL function, while there is only one thread.
ws_text ws_pocl_cache_provide(void);

// Deletes that folder, if there is one, and frees the text.
void ws_pocl_cache_remove(ws_text *folder);

#endif
