#include "gpu/gl/timer.h"

// Two timestamps, because GL_TIME_ELAPSED reads zero around compute work on llvmpipe.
ws_gl_timer ws_gl_timer_start(const ws_gl *gl) {
    ws_gl_timer timer = {{0}};
    gl->GenQueries(2, timer.stamps);
    gl->QueryCounter(timer.stamps[0], GL_TIMESTAMP);
    return timer;
}

double ws_gl_timer_stop(const ws_gl *gl, ws_gl_timer timer) {
    GLuint64 start = 0, end = 0;
    gl->QueryCounter(timer.stamps[1], GL_TIMESTAMP);
    gl->Finish();
    gl->GetQueryObjectui64v(timer.stamps[0], GL_QUERY_RESULT, &start);
    gl->GetQueryObjectui64v(timer.stamps[1], GL_QUERY_RESULT, &end);
    gl->DeleteQueries(2, timer.stamps);
    return end > start ? 1e-9 * (double)(end - start) : 0;
}
