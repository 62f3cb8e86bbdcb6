#include "work/peers/peers.h"

#include <dlfcn.h>
#include <string.h>

void *ws_peer_library(const char *const *names) {
    void *library = NULL;
    for (; !library && *names; names++)
        library = dlopen(*names, RTLD_NOW | RTLD_LOCAL);
    return library;
}

bool ws_peer_function(void *library, const char *name, void *function) {
    void *address = library ? dlsym(library, name) : NULL;
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

const ws_cuda_module *ws_cuda_open(ws_error *error) {
    static const char *const names[] = {"$ORIGIN/libwarpscope-cuda.so", "libwarpscope-cuda.so",
                                        NULL};
    void *library = ws_peer_library(names);
    const ws_cuda_module *module = library ? dlsym(library, WS_CUDA_MODULE_SYMBOL) : NULL;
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
