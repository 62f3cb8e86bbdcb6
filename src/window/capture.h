// A picture, usually a session's, as pixels drawn off screen.
#ifndef WS_WINDOW_CAPTURE_H
#define WS_WINDOW_CAPTURE_H

#include "io/image.h"
#include "window/session.h"

typedef struct ws_capture {
    const ws_gl *gl;
    GLuint framebuffer;
    ws_picture picture;
    ws_image image;
} ws_capture;

// Close the capture even if this fails.
bool ws_capture_open(ws_capture *capture, const ws_gl *gl, int width, int height, ws_error *error);
void ws_capture_close(ws_capture *capture);

// Fills capture->image with what has been drawn.
bool ws_capture_read(ws_capture *capture, ws_error *error);

// Waits for the device to reach the session's position, and fills capture->image.
bool ws_capture_frame(ws_capture *capture, ws_session *session, ws_error *error);

// All of that for one PNG file.
bool ws_capture_png(ws_session *session, int width, int height, const char *path, ws_error *error);

// Saves a posing, settled session as the next free warpscope-NNN.png, and says so in its notice.
void ws_save_snapshot(ws_session *session);

// Reports any wrong result, or else writes --output. Returns the exit status.
int ws_session_conclude(const ws_session *session);

#endif
