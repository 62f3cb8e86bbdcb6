// Device time between two points in the command stream.
#ifndef WS_GPU_GL_TIMER_H
#define WS_GPU_GL_TIMER_H

#include "gpu/gl/gl.h"

typedef struct ws_gl_timer {
    GLuint stamps[2];
} ws_gl_timer;

ws_gl_timer ws_gl_timer_start(const ws_gl *gl);

// Waits for the work since the start, releases the timer, and returns seconds.
double ws_gl_timer_stop(const ws_gl *gl, ws_gl_timer timer);

#endif
