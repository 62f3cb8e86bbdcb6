#include "app/input.h"

#include <GLFW/glfw3.h>

static void push(ws_input_queue *queue, ws_action action) {
    if (action.kind != WS_DO_NOTHING && queue->count < WS_COUNT(queue->actions))
        queue->actions[(queue->first + queue->count++) % WS_COUNT(queue->actions)] = action;
}

bool ws_input_next(ws_input_queue *queue, ws_action *action) {
    if (queue->count == 0)
        return false;
    *action = queue->actions[queue->first];
    queue->first = (queue->first + 1) % WS_COUNT(queue->actions);
    queue->count--;
    return true;
}

static ws_action action_of_key(int key, bool shift) {
    if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F7)
        return (ws_action){shift ? WS_DO_VIEW : WS_DO_METHOD, key - GLFW_KEY_F1};
    if (key >= GLFW_KEY_1 && key <= GLFW_KEY_9)
        return (ws_action){WS_DO_WORKLOAD, key - GLFW_KEY_0};
    switch (key) {
    case GLFW_KEY_TAB: return (ws_action){WS_DO_NEXT_WORKLOAD, shift ? -1 : 1};
    case GLFW_KEY_UP: return (ws_action){WS_DO_RESIZE, 1};
    case GLFW_KEY_DOWN: return (ws_action){WS_DO_RESIZE, -1};
    case GLFW_KEY_SPACE: return (ws_action){WS_DO_PLAY, 0};
    case GLFW_KEY_LEFT:
    case GLFW_KEY_PAGE_UP: return (ws_action){WS_DO_STEP, -1};
    case GLFW_KEY_RIGHT:
    case GLFW_KEY_PAGE_DOWN: return (ws_action){WS_DO_STEP, 1};
    case GLFW_KEY_HOME: return (ws_action){WS_DO_SEEK, 0};
    case GLFW_KEY_END: return (ws_action){WS_DO_SEEK, 1};
    case GLFW_KEY_F11: return (ws_action){WS_DO_FULL_SCREEN, 0};
    case GLFW_KEY_F12: return (ws_action){WS_DO_SCREENSHOT, 0};
    case GLFW_KEY_ESCAPE: return (ws_action){WS_DO_ESCAPE, 0};
    default: return (ws_action){0};
    }
}

static void on_key(GLFWwindow *window, int key, int scancode, int event, int modifiers) {
    (void)scancode;
    ws_input_queue *queue = glfwGetWindowUserPointer(window);
    if (modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER) ||
        (modifiers & GLFW_MOD_ALT && key == GLFW_KEY_TAB))
        return; // the desktop's
    const ws_action action = action_of_key(key, modifiers & GLFW_MOD_SHIFT);
    if (event == GLFW_PRESS || (event == GLFW_REPEAT && action.kind == WS_DO_STEP))
        push(queue, action);
}

// Letters and signs go by what is printed on the key, whatever the keyboard's layout.
static void on_character(GLFWwindow *window, unsigned character) {
    static const struct {
        char lower, upper;
        ws_action action;
    } bindings[] = {
        {'r', 'R', {WS_DO_RESEED, 0}},
        {'d', 'D', {WS_DO_NEXT_PATTERN, 0}},
        {'v', 'V', {WS_DO_RACE, 0}},
        {'p', 'P', {WS_DO_OVERLAY, WS_OVERLAY_PERFORMANCE}},
        {'h', 'H', {WS_DO_OVERLAY, WS_OVERLAY_HELP}},
        {'?', '?', {WS_DO_OVERLAY, WS_OVERLAY_HELP}},
        {'[', '[', {WS_DO_SPEED, -1}},
        {']', ']', {WS_DO_SPEED, 1}},
    };
    for (size_t i = 0; i < WS_COUNT(bindings); i++)
        if (character == (unsigned)bindings[i].lower || character == (unsigned)bindings[i].upper)
            push(glfwGetWindowUserPointer(window), bindings[i].action);
}

static void seek_to_pointer(ws_session *session) {
    const ws_rect timeline = session->feedback.timeline;
    if (timeline.width > 0)
        ws_session_transport(
            session, (ws_action){WS_DO_SEEK, (session->pointer.x - timeline.x) / timeline.width});
}

static void on_move(GLFWwindow *window, double x, double y) {
    ws_input_queue *queue = glfwGetWindowUserPointer(window);
    ws_session *session = queue->session;
    int width = 0, height = 0;
    glfwGetWindowSize(window, &width, &height); // on HiDPI screens these are not pixels
    const float units = width > 0 ? session->canvas.bounds.width / (float)width : 1;
    const ws_point before = session->pointer;
    session->pointer = (ws_point){(float)x * units, (float)y * units};
    if (queue->holding == WS_HOLDING_TIMELINE)
        seek_to_pointer(session);
    else if (queue->holding == WS_HOLDING_STAGE)
        ws_session_drag(session,
                        (ws_point){session->pointer.x - before.x, session->pointer.y - before.y});
}

static void on_enter(GLFWwindow *window, int entered) {
    ws_input_queue *queue = glfwGetWindowUserPointer(window);
    if (!entered && queue->holding == WS_HOLDING_NOTHING)
        queue->session->pointer = (ws_point){-1e6f, -1e6f};
}

static void on_button(GLFWwindow *window, int button, int event, int modifiers) {
    (void)modifiers;
    ws_input_queue *queue = glfwGetWindowUserPointer(window);
    ws_session *session = queue->session;
    queue->holding = WS_HOLDING_NOTHING;
    if (button != GLFW_MOUSE_BUTTON_LEFT || event != GLFW_PRESS)
        return;
    const ws_action action = ws_feedback_click(&session->feedback, session->pointer);
    if (action.kind != WS_DO_NOTHING) {
        push(queue, action);
    } else if (ws_contains(ws_inset(session->feedback.timeline, -6, 0), session->pointer)) {
        queue->holding = WS_HOLDING_TIMELINE;
        seek_to_pointer(session);
    } else if (ws_contains(session->feedback.stage, session->pointer)) {
        queue->holding = WS_HOLDING_STAGE;
    }
}

static void on_wheel(GLFWwindow *window, double across, double down) {
    (void)across;
    ws_session_zoom(((ws_input_queue *)glfwGetWindowUserPointer(window))->session, down);
}

void ws_input_attach(ws_input_queue *queue, GLFWwindow *window) {
    glfwSetWindowUserPointer(window, queue);
    glfwSetKeyCallback(window, on_key);
    glfwSetCharCallback(window, on_character);
    glfwSetCursorPosCallback(window, on_move);
    glfwSetCursorEnterCallback(window, on_enter);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetScrollCallback(window, on_wheel);
}
