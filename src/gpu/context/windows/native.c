#include "gpu/context/native.h"

#include <windows.h>

// A laptop's drivers look for these, and then give the program the discrete GPU.
__declspec(dllexport) DWORD NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;

bool ws_display_named(void) {
    return true;
}

bool ws_prefers_x11(void) {
    return false;
}

bool ws_check_display(ws_error *error) {
    (void)error;
    return true;
}

void ws_find_native_handles(ws_context *context) {
    context->api = WS_CONTEXT_WGL;
    context->native_display = wglGetCurrentDC();
    context->native_context = wglGetCurrentContext();
}
