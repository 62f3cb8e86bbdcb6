// A user's own kernel, which names its task in a comment: "// warpscope: matmul".
#ifndef WS_IO_KERNEL_FILE_H
#define WS_IO_KERNEL_FILE_H

#include "work/catalog.h"

// Whether the name is that of a kernel or a compute shader, perhaps with .txt added by an editor.
bool ws_is_kernel_name(const char *path);

// Reads the file's task, and makes it a method. `path` must outlive the catalog.
bool ws_kernel_file_add(ws_catalog *catalog, const char *path, ws_error *error);

#endif
