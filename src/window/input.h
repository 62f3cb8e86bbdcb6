// GLFW's events, turned into actions for a session.
#ifndef WS_WINDOW_INPUT_H
#define WS_WINDOW_INPUT_H

#include "window/session.h"

typedef struct ws_action_queue {
    ws_action actions[256];
    size_t first, count;
} ws_action_queue;

void ws_action_push(ws_action_queue *queue, ws_action action);
bool ws_action_next(ws_action_queue *queue, ws_action *action);

typedef struct ws_controls {
    ws_session *session;
    ws_action_queue queue;
    ws_text dropped; // paths that wait to be opened, each with its zero
    enum { WS_HOLDING_NOTHING, WS_HOLDING_TIMELINE, WS_HOLDING_STAGE } holding;
    // What the last key did by its place. The character that it types arrives afterwards.
    enum { WS_KEY_DID_NOTHING, WS_KEY_CHOSE_WORKLOAD, WS_KEY_STOOD_FOR_CHARACTER } last_key;
} ws_controls;

// `controls` must outlive the window's last event.
void ws_controls_attach(ws_controls *controls, struct GLFWwindow *window);

#endif
