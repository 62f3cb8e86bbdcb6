// Contexts in a window.
#include "gpu/context/context.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <GLFW/glfw3.h>
#include <stdlib.h>
#include <string.h>

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && *value;
}

bool ws_display_named(void) {
    return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
}

static void close_window(ws_context *context) {
    glfwTerminate();
    free(context);
}

static void close_shared(ws_context *context) {
    glfwDestroyWindow(context->window);
    free(context);
}

static bool fail_with_reason(const char *what, const char *advice, ws_error *error) {
    const char *reason = NULL;
    glfwGetError(&reason);
    return WS_FAIL(error, WS_ERROR_UNSUPPORTED, "%s (%s); %s", what, reason ? reason : "no reason",
                   advice);
}

static bool create_window(ws_context *context, int width, int height, GLFWwindow *share,
                          ws_error *error) {
    if (!ws_display_named())
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED, "there is no display to open a window on");
    if (!is_set("DISPLAY") && !strstr(glfwGetVersionString(), "Wayland"))
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                       "this is Wayland, but the GLFW library is built for X11; turn on Xwayland, "
                       "or install a GLFW for Wayland (Debian: libglfw3-wayland)");
    if (!glfwInit())
        return fail_with_reason("the display does not open", "check DISPLAY", error);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "warpscope");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "warpscope");
    context->window = glfwCreateWindow(width, height, share ? "hidden" : "warpscope", NULL, share);
    if (!context->window)
        return fail_with_reason("the display offers no OpenGL 4.3 window",
                                "update the driver, or try LIBGL_ALWAYS_SOFTWARE=1", error);
    glfwMakeContextCurrent(context->window);
    return true;
}

// Asks the current context, not GLFW, whose X11 and Wayland builds export different functions.
static void find_native_handles(ws_context *context) {
    typedef void *(*getter)(void);
    context->api = eglGetCurrentContext() == EGL_NO_CONTEXT ? WS_CONTEXT_GLX : WS_CONTEXT_EGL;
    const bool glx = context->api == WS_CONTEXT_GLX;
    const getter display =
        glx ? (getter)glfwGetProcAddress("glXGetCurrentDisplay") : eglGetCurrentDisplay;
    const getter current =
        glx ? (getter)glfwGetProcAddress("glXGetCurrentContext") : eglGetCurrentContext;
    context->native_display = display ? display() : NULL;
    context->native_context = current ? current() : NULL;
}

static ws_context *open_context(int width, int height, GLFWwindow *share, ws_error *error) {
    ws_context *context = ws_allocate(1, sizeof *context, error);
    if (!context)
        return NULL;
    context->close = share ? close_shared : close_window;
    context->get_proc_address = glfwGetProcAddress;
    if (!create_window(context, width, height, share, error) ||
        !ws_gl_load(&context->gl, glfwGetProcAddress, error)) {
        ws_context_close(context);
        return NULL;
    }
    ws_context_describe(context);
    find_native_handles(context);
    return context;
}

ws_context *ws_window_open(int width, int height, ws_error *error) {
    return open_context(width, height, NULL, error);
}

ws_context *ws_window_open_shared(const ws_context *window, ws_error *error) {
    return open_context(16, 16, window->window, error);
}

void ws_window_make_current(const ws_context *context) {
    glfwMakeContextCurrent(context ? context->window : NULL);
}
