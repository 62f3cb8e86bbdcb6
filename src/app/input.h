// GLFW's events, turned into actions for a session.
#ifndef WS_APP_INPUT_H
#define WS_APP_INPUT_H

#include "app/session.h"

// Actions wait in a queue, so that slow ones can show a notice first and none is lost.
typedef struct ws_input_queue {
    ws_session *session;
    ws_action actions[256];
    size_t first, count;
    enum { WS_HOLDING_NOTHING, WS_HOLDING_TIMELINE, WS_HOLDING_STAGE } holding;
    // What the last key did by its place. The character that it types arrives afterwards.
    enum { WS_KEY_DID_NOTHING, WS_KEY_CHOSE_WORKLOAD, WS_KEY_STOOD_FOR_CHARACTER } last_key;
} ws_input_queue;

// `queue` must outlive the window's last event.
void ws_input_attach(ws_input_queue *queue, struct GLFWwindow *window);
bool ws_input_next(ws_input_queue *queue, ws_action *action);

#endif
