// The window's loop: take input, wait a moment for the engine, draw. Nothing here may take long.
#include "cli/modes.h"
#include "window/capture.h"
#include "window/input.h"

#include "bench/report.h"
#include "os/clock.h"
#include "os/interrupt.h"

#include <GLFW/glfw3.h>

static const double shortest_frame = 1.0 / 240, longest_wait = 1.0 / 30, idle_poll = 0.25;
// While a scene holds still, only its clock goes on.
static const double resting_frame = 0.08;
// The window opens on a finished picture if that comes this soon.
static const double opening_seconds = 0.25;
// F12 waits for the engine, and later keys wait for F12, but no longer than this.
static const double snapshot_patience = 5;

typedef struct window {
    ws_context *context;
    GLFWwindow *handle;
    ws_session *session;
    ws_controls controls;
    double unblocked_at; // when no key last had to wait for F12
    double escaped_at;   // when Esc was last pressed in a lecture
    ws_reloader reloader;
    int windowed[4]; // the window's place and size before it went full screen

    const ws_method *titled, *running; // the method in the title, and the one that `line` is about
    ws_label line;                     // the method's performance, to print when it is left

    double *frame_seconds; // for --frames
    size_t frames;
    double frame_start; // 0 until the first picture is finished
} window;

static void set_title(window *self) {
    const ws_selection *selection = &self->session->wanted.selection;
    if (self->titled != selection->method)
        glfwSetWindowTitle(
            self->handle,
            ws_format("warpscope: %s / %s", selection->task.workload->name, selection->method->name)
                .text);
    self->titled = selection->method;
}

static ws_label performance_line(const ws_session *session, const ws_selection *selection) {
    const ws_playback *playback = &session->running.report.playbacks[0];
    const ws_measurement *measured = &playback->measurement;
    const ws_task *task = &selection->task;
    ws_label line = ws_format("%s / %s: %s", task->workload->name, selection->method->name,
                              ws_task_size_label(task).text);
    if (playback->measured && measured->iterations == 0)
        ws_label_append(&line, ", not run, WRONG");
    else if (playback->measured)
        ws_label_append(&line, " in %s, %s, %s", ws_format_seconds(measured->seconds).text,
                        ws_format_rate(ws_measurement_rate(measured), task->workload->things).text,
                        ws_verdict_word(&measured->verdict));
    else
        ws_label_append(&line, ", left before it was timed");
    return line;
}

static bool advance(window *self, double seconds, ws_error *error) {
    ws_session *session = self->session;
    if (!ws_session_advance(session, seconds, longest_wait, error))
        return false;
    set_title(self);
    const bool has_changed = self->running != session->running.selection.method;
    if (has_changed && self->running && !session->wanted.tour.runs_by_itself) {
        puts(self->line.text);
        fflush(stdout);
    }
    if (has_changed || session->running.report.playbacks[0].job)
        self->line = performance_line(session, &session->running.selection);
    self->running = session->running.selection.method;
    return true;
}

static void toggle_full_screen(window *self) {
    int *place = self->windowed;
    if (glfwGetWindowMonitor(self->handle)) {
        glfwSetWindowMonitor(self->handle, NULL, place[0], place[1], place[2], place[3],
                             GLFW_DONT_CARE);
        return;
    }
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    glfwGetWindowPos(self->handle, &place[0], &place[1]);
    glfwGetWindowSize(self->handle, &place[2], &place[3]);
    if (mode)
        glfwSetWindowMonitor(self->handle, monitor, 0, 0, mode->width, mode->height,
                             mode->refreshRate);
}

static bool is_f12_waiting(const window *self) {
    return ws_queue_ends_with(&self->session->queue, WS_DO_SCREENSHOT);
}

// Saves F12's picture once it is ready, or gives up on it if later keys have waited for too long.
static void finish_snapshot(window *self) {
    ws_session *session = self->session;
    if (!is_f12_waiting(self) || self->controls.queue.count == 0 ||
        glfwWindowShouldClose(self->handle))
        self->unblocked_at = ws_now();
    if (!is_f12_waiting(self))
        return;
    if (ws_session_is_settled(session))
        ws_save_snapshot(session);
    else if (ws_now() > self->unblocked_at + snapshot_patience)
        ws_complain("F12 saved nothing: the picture was not ready before the next key");
    else
        return;
    session->queue.count--;
    self->unblocked_at = ws_now();
}

// These act even while the session is blocked. Opening the settings is not among them, since it
// changes what the keys before it would mean.
static bool is_urgent(ws_action action) {
    return action.kind == WS_DO_ESCAPE || action.kind == WS_DO_QUIT ||
           action.kind == WS_DO_FULL_SCREEN ||
           (action.kind == WS_DO_OVERLAY && action.value != WS_OVERLAY_SETTINGS);
}

// A lecture ends on a second Esc, and a kiosk goes back to its tour.
static void escape(window *self) {
    enum { SECONDS = 2 };
    ws_session *session = self->session;
    const bool is_lecture = session->options->scenes || session->options->presents;
    if (session->options->is_kiosk) {
        session->wanted.idle_seconds = INFINITY;
    } else if (!is_lecture || (self->escaped_at > 0 && ws_now() < self->escaped_at + SECONDS)) {
        glfwSetWindowShouldClose(self->handle, GLFW_TRUE);
    } else {
        self->escaped_at = ws_now();
        ws_session_notify(session, &(ws_error){WS_OK, "Press Esc again to quit"}, SECONDS);
    }
}

// At a kiosk, a visitor must not reach the desktop or fill the disk.
static bool is_barred(const window *self, ws_action action) {
    return self->session->options->is_kiosk &&
           (action.kind == WS_DO_SCREENSHOT || action.kind == WS_DO_FULL_SCREEN ||
            (action.kind == WS_DO_QUIT && action.value == 0));
}

static void take_action(window *self, ws_action action) {
    ws_overlay *overlay = &self->session->wanted.overlay;
    if (is_barred(self, action))
        return;
    if (action.kind != WS_DO_ESCAPE)
        self->escaped_at = 0;
    if (action.kind == WS_DO_SCREENSHOT)
        *overlay = WS_OVERLAY_NONE;
    if (action.kind == WS_DO_ESCAPE && *overlay)
        *overlay = WS_OVERLAY_NONE;
    else if (action.kind == WS_DO_ESCAPE)
        escape(self);
    else if (action.kind == WS_DO_QUIT)
        glfwSetWindowShouldClose(self->handle, GLFW_TRUE);
    else if (action.kind == WS_DO_FULL_SCREEN)
        toggle_full_screen(self);
    else
        ws_session_act(self->session, action);
}

static void take_actions(window *self) {
    ws_queue *queue = &self->controls.queue;
    finish_snapshot(self);
    for (size_t i = 0; i < queue->count; finish_snapshot(self)) {
        if (is_urgent(queue->actions[i]) || (i == 0 && !ws_session_is_blocked(self->session)))
            take_action(self, ws_queue_take(queue, i));
        else
            i++;
    }
}

// A kernel changes the catalog, which the engine reads, so a drop waits for the engine's turn to
// end.
static void open_dropped(window *self) {
    ws_text *dropped = &self->controls.dropped;
    if (dropped->length > 0 && !dropped->failed && !self->session->running.is_waiting &&
        !ws_session_is_blocked(self->session))
        ws_session_open_dropped(self->session, dropped);
}

static bool is_busy(const window *self) {
    const ws_session *session = self->session;
    return session->wanted.place.playing || !ws_session_is_settled(session) ||
           ws_session_is_blocked(session) || session->options->is_kiosk ||
           session->wanted.tour.runs_by_itself || session->wanted.tour.is_climbing ||
           self->controls.queue.count > 0 || self->controls.dropped.length > 0 ||
           self->frame_seconds;
}

// Sleeps until there is something new to draw. Returns whether there is.
static bool wait_for_news(window *self, double frame_start) {
    if (is_busy(self)) {
        // Where nothing waits for the screen's refresh, this keeps the loop from spinning.
        const bool rests =
            ws_session_is_settled(self->session) && !self->session->wanted.place.playing;
        const double spare =
            self->frame_seconds ? 0
                                : frame_start + (rests ? resting_frame : shortest_frame) - ws_now();
        if (spare > 0)
            glfwWaitEventsTimeout(spare);
        else
            glfwPollEvents();
        return true;
    }
    const double start = ws_now();
    glfwWaitEventsTimeout(idle_poll);
    const bool notice_is_over =
        self->session->notice.message[0] && ws_now() > self->session->notice_until;
    return ws_now() - start < 0.98 * idle_poll || self->controls.queue.count > 0 || notice_is_over;
}

static bool run_frame(window *self, double elapsed, ws_error *error) {
    ws_session *session = self->session;
    const ws_gl *gl = &self->context->gl;
    glfwGetFramebufferSize(self->handle, &session->wanted.width, &session->wanted.height);
    take_actions(self);
    if (glfwWindowShouldClose(self->handle))
        return true;
    if (self->frame_seconds && !session->wanted.place.playing && !session->wanted.is_paused &&
        !ws_session_is_blocked(session))
        ws_session_act(session, (ws_action){WS_DO_PLAY, 0});
    if (!advance(self, elapsed, error))
        return false;
    if (session->wanted.width <= 0 || session->wanted.height <= 0 ||
        glfwGetWindowAttrib(self->handle, GLFW_ICONIFIED))
        return true;
    ws_session_draw(session, false);
    gl->Finish(); // the engine may soon draw over the picture that this has read
    glfwSwapBuffers(self->handle);
    return ws_gl_check(gl, "drawing", error);
}

// A frame that only repeats the engine's last picture does not count.
static void count_frame(window *self) {
    if (self->session->running.is_waiting ||
        (self->frame_start == 0 && !ws_session_is_settled(self->session)))
        return;
    self->context->gl.Finish();
    if (self->frame_start > 0)
        self->frame_seconds[self->frames++] = ws_now() - self->frame_start;
    self->frame_start = ws_now();
    if (self->frames == self->session->options->frames)
        glfwSetWindowShouldClose(self->handle, GLFW_TRUE);
}

static void print_frame_times(const window *self) {
    double total = 0;
    for (size_t i = 0; i < self->frames; i++)
        total += self->frame_seconds[i];
    const double median = ws_summarise(self->frame_seconds, self->frames).median;
    printf("%zu frames at %dx%d: %.1f frames/s; median %s, 95th percentile %s, longest %s\n",
           self->frames, self->session->wanted.width, self->session->wanted.height,
           (double)self->frames / total, ws_format_seconds(median).text,
           ws_format_seconds(self->frame_seconds[self->frames * 95 / 100]).text,
           ws_format_seconds(self->frame_seconds[self->frames - 1]).text);
}

static bool loop(window *self, const ws_machine *machine, ws_error *error) {
    double previous = ws_now();
    while (!glfwWindowShouldClose(self->handle) && !ws_interrupted()) {
        const bool was_busy = is_busy(self);
        const bool has_news = wait_for_news(self, previous);
        open_dropped(self);
        if (ws_sources_changed(&self->reloader, machine->folder))
            ws_session_reload(self->session);
        else if (!has_news)
            continue;
        const double start = ws_now();
        if (!run_frame(self, was_busy ? start - previous : 0, error))
            return false;
        previous = start;
        if (self->frame_seconds && !glfwWindowShouldClose(self->handle))
            count_frame(self);
    }
    return true;
}

// Whether the result for --output is still to come. It is that of the user's last selection in the
// workload that the window opened on, and this selects that again if need be.
static bool awaits_output(ws_session *session) {
    const ws_workload *first = session->options->request.workloads[0];
    if (!session->options->output)
        return false;
    if (session->wanted.selection.task.workload == first && !session->wanted.selection.is_from_tour)
        return !session->running.report.playbacks[0].measured && !ws_session_is_settled(session);
    if (ws_session_is_blocked(session)) // a click must end before anything can be selected
        return true;
    if (session->running.output.data || session->running.output_is_wrong ||
        session->notice.status != WS_OK)
        return false;
    ws_session_select(session, session->wanted.remembered[first->index]);
    return true;
}

// The window goes at once, but the files that the user has asked for are still written.
static bool finish(window *self, ws_error *error) {
    ws_session *session = self->session;
    double explain_at = ws_now() + 1;
    glfwHideWindow(self->handle);
    ws_tour_hand_over(session);
    while (!ws_interrupted() && (is_f12_waiting(self) || awaits_output(session))) {
        if (ws_now() > explain_at) {
            const char *file = is_f12_waiting(self) ? "F12's picture" : session->options->output;
            ws_complain("still working on %s; Ctrl-C drops it", file);
            explain_at = INFINITY;
        }
        if (!advance(self, 0, error))
            return false;
        take_actions(self);
    }
    if (self->frames > 0)
        print_frame_times(self);
    puts(performance_line(session, &session->wanted.selection).text);
    return true;
}

static bool open_window(window *self, const ws_options *options, ws_error *error) {
    self->context = ws_window_open(options->width, options->height, error);
    if (!self->context)
        return WS_FAIL(error, error->status, "%s; --bench and --screenshot F.png need no display",
                       error->message);
    self->handle = self->context->window;
    const char *renderer = self->context->info.renderer.text;
    return !options->gl_device || ws_contains_ignoring_case(renderer, options->gl_device) ||
           strspn(options->gl_device, "0") == strlen(options->gl_device) ||
           WS_FAIL(error, WS_ERROR_DEVICE,
                   "a window uses the display's device, %s, whatever --gl-device says; choose "
                   "another with DRI_PRIME=1 or __NV_PRIME_RENDER_OFFLOAD=1",
                   renderer);
}

static bool start(window *self, const ws_options *options, ws_machine *machine, ws_error *error) {
    if (!open_window(self, options, error))
        return false;
    machine->context = ws_window_open_shared(self->context, error);
    if (!machine->context)
        return false;
    ws_sources_changed(&self->reloader, machine->folder); // a save from now on is a change
    ws_session *session = ws_session_create(options, machine, self->context, error);
    self->session = self->controls.session = session;
    if (!session)
        return false;
    glfwGetFramebufferSize(self->handle, &session->wanted.width, &session->wanted.height);
    do {
        if (!advance(self, 0, error))
            return false;
    } while (!ws_session_is_settled(session) &&
             ws_now() < session->wanted.selected_at + opening_seconds);
    if (options->frames)
        self->frame_seconds = ws_allocate(options->frames, sizeof(double), error);
    ws_controls_attach(&self->controls, self->handle);
    glfwSwapInterval(options->frames ? 0 : 1);
    glfwSetWindowSizeLimits(self->handle, 320, 240, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwShowWindow(self->handle);
    if (options->is_kiosk && !options->has_window)
        toggle_full_screen(self);
    return !options->frames || self->frame_seconds;
}

int ws_run_window(const ws_options *options, ws_machine *machine) {
    ws_error error;
    window self = {0};
    const bool ok = start(&self, options, machine, &error) && loop(&self, machine, &error) &&
                    finish(&self, &error);
    const int status = ok ? ws_session_conclude(self.session) : ws_exit_with(&error);
    ws_session_destroy(self.session);
    free(self.frame_seconds);
    ws_text_free(&self.controls.dropped);
    if (!machine->is_abandoned) {
        ws_machine_close(machine);
        ws_context_close(self.context);
    }
    return status;
}
