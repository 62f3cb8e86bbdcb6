// GLFW's events, turned into actions for a session.
#include "window/input.h"

#include <GLFW/glfw3.h>
#include <ctype.h>

static ws_action action_of_key(int key, bool shift) {
    if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F10)
        return (ws_action){shift ? WS_DO_VIEW : WS_DO_METHOD, key - GLFW_KEY_F1};
    if (key >= GLFW_KEY_1 && key <= GLFW_KEY_9)
        return (ws_action){WS_DO_WORKLOAD, key - GLFW_KEY_1};
    switch (key) {
    case GLFW_KEY_TAB: return (ws_action){WS_DO_NEXT_WORKLOAD, shift ? -1 : 1};
    case GLFW_KEY_UP: return (ws_action){WS_DO_RESIZE, 1};
    case GLFW_KEY_DOWN: return (ws_action){WS_DO_RESIZE, -1};
    case GLFW_KEY_SPACE: return (ws_action){WS_DO_PLAY, 0};
    case GLFW_KEY_LEFT: return (ws_action){shift ? WS_DO_BARRIER : WS_DO_STEP, -1};
    case GLFW_KEY_RIGHT: return (ws_action){shift ? WS_DO_BARRIER : WS_DO_STEP, 1};
    case GLFW_KEY_PAGE_UP: return (ws_action){shift ? WS_DO_BARRIER : WS_DO_PAGE, -1};
    case GLFW_KEY_PAGE_DOWN: return (ws_action){shift ? WS_DO_BARRIER : WS_DO_PAGE, 1};
    case GLFW_KEY_BACKSPACE: return (ws_action){WS_DO_TYPE, '\b'};
    case GLFW_KEY_ENTER:
    case GLFW_KEY_KP_ENTER: return (ws_action){WS_DO_TYPE, '\n'};
    case GLFW_KEY_HOME: return (ws_action){WS_DO_SEEK, 0};
    case GLFW_KEY_END: return (ws_action){WS_DO_SEEK, 1};
    case GLFW_KEY_F11: return (ws_action){WS_DO_FULL_SCREEN, 0};
    case GLFW_KEY_F12: return (ws_action){WS_DO_SCREENSHOT, 0};
    case GLFW_KEY_ESCAPE: return (ws_action){WS_DO_ESCAPE, 0};
    default: return (ws_action){0};
    }
}

// The ordinary key that a key of the keypad stands for. Shift undoes Num Lock, as it does
// everywhere.
static int off_the_keypad(int key, int *modifiers) {
    static const int moves[] = {
        GLFW_KEY_INSERT, GLFW_KEY_END,   GLFW_KEY_DOWN, GLFW_KEY_PAGE_DOWN, GLFW_KEY_LEFT,
        GLFW_KEY_KP_5,   GLFW_KEY_RIGHT, GLFW_KEY_HOME, GLFW_KEY_UP,        GLFW_KEY_PAGE_UP};
    if (key < GLFW_KEY_KP_0 || key > GLFW_KEY_KP_9)
        return key;
    if (!(*modifiers & GLFW_MOD_NUM_LOCK))
        return moves[key - GLFW_KEY_KP_0];
    const bool is_undone = *modifiers & GLFW_MOD_SHIFT;
    *modifiers &= ~GLFW_MOD_SHIFT;
    return is_undone ? moves[key - GLFW_KEY_KP_0] : GLFW_KEY_0 + key - GLFW_KEY_KP_0;
}

static ws_action action_of_character(unsigned character) {
    switch (character < 0x80 ? toupper((int)character) : 0) {
    case 'R': return (ws_action){WS_DO_RESEED, 0};
    case 'D': return (ws_action){WS_DO_NEXT_PATTERN, 0};
    case 'V': return (ws_action){WS_DO_RACE, 0};
    case 'X': return (ws_action){WS_DO_STOP_RACE, 0};
    case 'T': return (ws_action){WS_DO_TOUR, 0};
    case 'S': return (ws_action){WS_DO_OVERLAY, WS_OVERLAY_SETTINGS};
    case 'G': return (ws_action){WS_DO_OVERLAY, WS_OVERLAY_RATES};
    case 'B': return (ws_action){WS_DO_BESIDE, 0};
    case 'P': return (ws_action){WS_DO_OVERLAY, WS_OVERLAY_PERFORMANCE};
    case 'H':
    case '?': return (ws_action){WS_DO_OVERLAY, WS_OVERLAY_HELP};
    case '[': return (ws_action){WS_DO_SPEED, -1};
    case ']': return (ws_action){WS_DO_SPEED, 1};
    default: return (ws_action){0};
    }
}

// This is asked at each press, because the user can switch layouts at any time. Latin layouts give
// some of these keys to signs and accents, so a majority decides.
static bool has_latin_layout(void) {
    int latin = 0;
    for (int key = GLFW_KEY_A; key <= GLFW_KEY_Z; key++) {
        const char *name = glfwGetKeyName(key, 0);
        latin += name && isalpha((unsigned char)name[0]);
    }
    return 2 * latin > GLFW_KEY_Z - GLFW_KEY_A;
}

// Keyboards for other warps, such as Cyrillic, also have the US letters and signs printed on
// them. GLFW's number for a printable key is its character on a US keyboard.
static ws_action action_of_us_label(int key, int modifiers) {
    const bool is_question_mark = key == GLFW_KEY_SLASH && (modifiers & GLFW_MOD_SHIFT);
    const ws_action action = action_of_character(is_question_mark ? '?' : (unsigned)key);
    if (action.kind == WS_DO_NOTHING || (modifiers & GLFW_MOD_ALT) || has_latin_layout())
        return (ws_action){0};
    return action;
}

static void on_key(GLFWwindow *window, int key, int scancode, int event, int modifiers) {
    ws_controls *controls = glfwGetWindowUserPointer(window);
    if (event == GLFW_RELEASE)
        return;
    controls->last_key = WS_KEY_DID_NOTHING;
    const char *name = glfwGetKeyName(key, scancode);
    const bool is_q = name && isalpha((unsigned char)*name) ? *name == 'q' : key == GLFW_KEY_Q;
    if (is_q && modifiers & GLFW_MOD_CONTROL)
        ws_queue_push(&controls->queue, (ws_action){WS_DO_QUIT, 1});
    if (modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER) ||
        (modifiers & GLFW_MOD_ALT && key == GLFW_KEY_TAB))
        return; // these shortcuts belong to the desktop
    const ws_action labelled = action_of_us_label(key, modifiers);
    if (labelled.kind != WS_DO_NOTHING) {
        if (labelled.kind == WS_DO_STOP_RACE)
            ws_queue_push(&controls->queue, (ws_action){WS_DO_TYPE, 'x'});
        ws_queue_push(&controls->queue, labelled);
        controls->last_key = WS_KEY_STOOD_FOR_CHARACTER;
        return;
    }
    key = off_the_keypad(key, &modifiers);
    const ws_action action = action_of_key(key, modifiers & GLFW_MOD_SHIFT);
    if (action.kind == WS_DO_NOTHING &&
        key < GLFW_KEY_LEFT_SHIFT) // any key takes over from the tour
        ws_queue_push(&controls->queue, (ws_action){WS_DO_TOUCH, 0});
    if (event == GLFW_REPEAT && action.kind != WS_DO_STEP && action.kind != WS_DO_BARRIER &&
        action.kind != WS_DO_PAGE && action.kind != WS_DO_TYPE)
        return;
    const size_t waiting = controls->queue.count;
    ws_queue_push(&controls->queue, action);
    if (action.kind == WS_DO_WORKLOAD && controls->queue.count > waiting)
        controls->last_key = WS_KEY_CHOSE_WORKLOAD;
}

// Letters and signs go by what is printed on the key, whatever the keyboard's layout.
static void on_character(GLFWwindow *window, unsigned character) {
    ws_controls *controls = glfwGetWindowUserPointer(window);
    const ws_action action = action_of_character(character);
    if (controls->last_key == WS_KEY_STOOD_FOR_CHARACTER)
        return;
    if (character < 0x80 && strchr("0123456789.^xXeE_", (int)character))
        ws_queue_push(&controls->queue, (ws_action){WS_DO_TYPE, tolower((int)character)});
    if (action.kind == WS_DO_NOTHING)
        return;
    // Some layouts have a bracket or a question mark on the key of a digit, and that is what was
    // meant.
    if (controls->last_key == WS_KEY_CHOSE_WORKLOAD && controls->queue.count > 0)
        controls->queue.count--;
    controls->last_key = WS_KEY_DID_NOTHING;
    ws_queue_push(&controls->queue, action);
}

static void seek_to_pointer(ws_session *session) {
    const ws_rect timeline = session->feedback.timeline;
    if (timeline.width > 0)
        ws_session_transport(
            session,
            (ws_action){WS_DO_SEEK, (session->wanted.pointer.x - timeline.x) / timeline.width});
}

static void on_move(GLFWwindow *window, double x, double y) {
    ws_controls *controls = glfwGetWindowUserPointer(window);
    ws_session *session = controls->session;
    int width = 0, height = 0;
    glfwGetWindowSize(window, &width, &height); // on HiDPI screens these are not pixels
    const float units = width > 0 ? session->canvas.bounds.width / (float)width : 1;
    const ws_point before = session->wanted.pointer;
    session->wanted.idle_seconds = 0;
    session->wanted.pointer = (ws_point){(float)x * units, (float)y * units};
    if (controls->holding == WS_HOLDING_TIMELINE)
        seek_to_pointer(session);
    else if (controls->holding == WS_HOLDING_STAGE)
        ws_session_drag(session, (ws_point){session->wanted.pointer.x - before.x,
                                            session->wanted.pointer.y - before.y});
}

static void on_enter(GLFWwindow *window, int entered) {
    ws_controls *controls = glfwGetWindowUserPointer(window);
    if (!entered && controls->holding == WS_HOLDING_NOTHING)
        controls->session->wanted.pointer = WS_NOWHERE;
}

static void on_button(GLFWwindow *window, int button, int event, int modifiers) {
    (void)modifiers;
    ws_controls *controls = glfwGetWindowUserPointer(window);
    ws_session *session = controls->session;
    controls->holding = WS_HOLDING_NOTHING;
    if (button != GLFW_MOUSE_BUTTON_LEFT || event != GLFW_PRESS)
        return;
    const ws_action action = ws_feedback_click(&session->feedback, session->wanted.pointer);
    if (action.kind == WS_DO_NOTHING)
        ws_tour_hand_over(session);
    if (action.kind != WS_DO_NOTHING) {
        ws_queue_push(&controls->queue, action);
    } else if (ws_contains(ws_inset(session->feedback.timeline, -6, 0), session->wanted.pointer)) {
        controls->holding = WS_HOLDING_TIMELINE;
        seek_to_pointer(session);
    } else if (ws_contains(session->feedback.stage, session->wanted.pointer)) {
        controls->holding = WS_HOLDING_STAGE;
        session->wanted.click = session->wanted.pointer;
        ws_queue_push(&controls->queue, (ws_action){WS_DO_CLICK, 0});
    }
}

static void on_wheel(GLFWwindow *window, double across, double down) {
    (void)across;
    ws_session *session = ((ws_controls *)glfwGetWindowUserPointer(window))->session;
    ws_tour_hand_over(session);
    ws_session_zoom(session, down);
}

// GLFW keeps the paths only during the call.
static void on_drop(GLFWwindow *window, int count, const char **paths) {
    ws_controls *controls = glfwGetWindowUserPointer(window);
    ws_text_free(&controls->dropped);
    for (int i = 0; i < count; i++)
        ws_text_append(&controls->dropped, paths[i], strlen(paths[i]) + 1);
}

void ws_controls_attach(ws_controls *controls, GLFWwindow *window) {
    glfwSetWindowUserPointer(window, controls);
    glfwSetInputMode(window, GLFW_LOCK_KEY_MODS, GLFW_TRUE);
    glfwSetKeyCallback(window, on_key);
    glfwSetCharCallback(window, on_character);
    glfwSetCursorPosCallback(window, on_move);
    glfwSetCursorEnterCallback(window, on_enter);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetScrollCallback(window, on_wheel);
    glfwSetDropCallback(window, on_drop);
}
