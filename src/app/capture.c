#include "app/capture.h"

#include "os/clock.h"
#include "os/interrupt.h"

#include <stdlib.h>

bool ws_capture_open(ws_capture *capture, const ws_gl *gl, int width, int height, ws_error *error) {
    *capture = (ws_capture){.gl = gl, .image = {width, height, NULL}};
    gl->GenRenderbuffers(1, &capture->renderbuffer);
    gl->BindRenderbuffer(GL_RENDERBUFFER, capture->renderbuffer);
    gl->RenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
    gl->GenFramebuffers(1, &capture->framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, capture->framebuffer);
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                capture->renderbuffer);
    gl->ObjectLabel(GL_FRAMEBUFFER, capture->framebuffer, -1, "capture");
    capture->image.pixels = ws_allocate((size_t)width * (size_t)height, 3, error);
    return capture->image.pixels && ws_gl_check(gl, "making the picture's framebuffer", error);
}

void ws_capture_close(ws_capture *capture) {
    capture->gl->DeleteFramebuffers(1, &capture->framebuffer);
    capture->gl->DeleteRenderbuffers(1, &capture->renderbuffer);
    free(capture->image.pixels);
}

bool ws_capture_read(ws_capture *capture, ws_error *error) {
    const ws_gl *gl = capture->gl;
    const ws_image *image = &capture->image;
    gl->PixelStorei(GL_PACK_ALIGNMENT, 1);
    gl->ReadPixels(0, 0, image->width, image->height, GL_RGB, GL_UNSIGNED_BYTE, image->pixels);
    return ws_gl_check(gl, "drawing", error);
}

bool ws_session_settle(ws_session *session, ws_error *error) {
    do {
        if (ws_interrupted())
            return WS_FAIL(error, WS_ERROR_DEVICE, "interrupted");
        if (!ws_session_advance(session, 0, ws_now() + 0.1, error))
            return false;
    } while (!ws_session_is_settled(session));
    return true;
}

bool ws_capture_frame(ws_capture *capture, ws_session *session, ws_error *error) {
    const ws_image *image = &capture->image;
    do {
        if (!ws_session_settle(session, error))
            return false;
        ws_session_draw(session, image->width, image->height);
    } while (session->feedback.wants_replay);
    if (session->feedback.failure.status != WS_OK)
        return WS_FAIL(error, session->feedback.failure.status, "%s",
                       session->feedback.failure.message);
    return ws_capture_read(capture, error);
}

bool ws_capture_png(ws_session *session, int width, int height, const char *path, ws_error *error) {
    ws_capture capture;
    const bool ok = ws_capture_open(&capture, session->canvas.gl, width, height, error) &&
                    ws_capture_frame(&capture, session, error) &&
                    ws_png_save(path, &capture.image, error);
    ws_capture_close(&capture);
    return ok;
}
