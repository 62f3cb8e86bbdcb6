#include "io/arrays.h"

#include "io/file.h"
#include "io/npy.h"

bool ws_array_load(const char *path, ws_array *array, ws_error *error) {
    ws_text bytes;
    if (!ws_file_read(path, &bytes, error))
        return false;
    const bool ok = ws_npy_parse(bytes.chars, bytes.length, array, error);
    ws_text_free(&bytes);
    return ok || WS_FAIL(error, error->status, "%s: %s", path, error->message);
}

bool ws_array_save(const char *path, const ws_array *array, ws_error *error) {
    ws_output output;
    if (!ws_output_open(&output, path, error))
        return false;
    ws_npy_write(array, output.stream);
    return ws_output_close(&output, true, error);
}
