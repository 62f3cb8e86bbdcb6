#include "work/peers/peers.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

void *ws_peer_library(const char *const *names) {
    for (; *names; names++) {
        uv_lib_t library;
        if (uv_dlopen(*names, &library) == 0)
            return library.handle;
        uv_dlclose(&library); // which frees the message
    }
    return NULL;
}

bool ws_peer_function(void *library, const char *name, void *function) {
    uv_lib_t loaded = {.handle = library};
    void *address = NULL;
    if (library)
        uv_dlsym(&loaded, name, &address);
    uv_dlclose(&(uv_lib_t){.errmsg = loaded.errmsg}); // frees a message, and unloads nothing
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

// The module lies beside the program in a build, and in a folder of its own once installed. The
// loader would take $ORIGIN and the run path from libuv, which calls it, so the paths are whole.
static void *load_cuda_module(void) {
    static const char name[] = "libwarpscope-cuda.so";
    char program[4096] = "";
    uv_exepath(program, &(size_t){sizeof program});
    const char *slash = strrchr(program, '/');
    const int length = slash ? (int)(slash - program) : 0;
    char built[sizeof program + 256], installed[sizeof built];
    snprintf(built, sizeof built, "%.*s/%s", length, program, name);
    snprintf(installed, sizeof installed, "%.*s/%s/%s", length, program, WS_MODULE_FOLDER, name);
    return ws_peer_library((const char *const[]){built, installed, name, NULL});
}

const ws_cuda_module *ws_cuda_open(ws_error *error) {
    const ws_cuda_module *module = NULL;
    ws_peer_function(load_cuda_module(), WS_CUDA_MODULE_SYMBOL, &module);
    const char *failure = module ? module->open() : NULL;
    if (!module)
        ws_error_set(error, WS_ERROR_UNSUPPORTED,
                     "libwarpscope-cuda.so does not load; build it with -DWARPSCOPE_CUDA=ON");
    else if (failure)
        ws_error_set(error, WS_ERROR_UNSUPPORTED, "CUDA has no device: %s", failure);
    return failure ? NULL : module;
}

bool ws_cuda_check(const char *failure, ws_error *error) {
    return !failure || WS_FAIL(error, WS_ERROR_DEVICE, "CUDA failed: %s", failure);
}
