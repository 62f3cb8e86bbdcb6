// The window's loop: take input, let the device work for part of a frame, draw.
#include "app/capture.h"
#include "app/input.h"
#include "app/modes.h"
#include "app/reload.h"

#include "base/number.h"
#include "base/stats.h"
#include "bench/table.h"
#include "os/clock.h"
#include "os/interrupt.h"

#include <GLFW/glfw3.h>
#include <stdlib.h>
#include <string.h>

static const double work_per_frame = 0.012, shortest_frame = 1.0 / 240, idle_poll = 0.25;

typedef struct window {
    GLFWwindow *handle;
    ws_session *session;
    ws_input_queue input;
    ws_reloader reloader;
    int width, height;     // in pixels
    int windowed[4];       // where it was before going full screen
    double *frame_seconds; // for --frames
    size_t frames;
    double switched_at;
} window;

static void present(window *self) {
    glfwGetFramebufferSize(self->handle, &self->width, &self->height);
    if (self->width <= 0 || self->height <= 0 || glfwGetWindowAttrib(self->handle, GLFW_ICONIFIED))
        return;
    ws_session_draw(self->session, self->width, self->height);
    glfwSwapBuffers(self->handle);
}

static void set_title(const window *self) {
    const ws_selection *selection = &self->session->selection;
    glfwSetWindowTitle(self->handle, ws_format("warpscope: %s / %s", selection->task.workload->name,
                                               selection->method->name)
                                         .text);
}

static ws_label performance_line(const ws_session *session) {
    const ws_playback *playback = &session->players[0].playback;
    const ws_measurement *measured = &playback->measurement;
    const ws_workload *workload = session->selection.task.workload;
    ws_label line = ws_format("%s / %s: %s", workload->name, session->selection.method->name,
                              ws_task_size_label(&session->problem->task).text);
    if (playback->measured)
        ws_label_append(&line, " in %s, %s, %s", ws_format_seconds(measured->seconds).text,
                        ws_format_rate(ws_measurement_rate(measured), workload->things).text,
                        measured->verdict.correct ? "verified" : "WRONG");
    else
        ws_label_append(&line, ", left before it was timed");
    return line;
}

static void switch_to(window *self, ws_selection wanted) {
    ws_session *session = self->session;
    const ws_label outgoing = performance_line(session);
    const bool changes_method = wanted.method != session->selection.method;
    if (wanted.view == session->selection.view || changes_method) {
        ws_error notice = {WS_OK, ""};
        ws_error_set(&notice, WS_OK, "Compiling %s…", wanted.method->name);
        ws_session_notify(session, &notice, 0);
        present(self);
    }
    ws_error error;
    bool ok = ws_session_select(session, wanted, false, &error);
    while (!ok && wanted.rival != session->selection.rival &&
           wanted.method == session->selection.method && wanted.rival) {
        wanted.rival = ws_selection_next_rival(&wanted); // this device cannot run that one
        ok = ws_session_select(session, wanted, false, &error);
    }
    if (!ok) {
        ws_session_notify(session, &error, 8);
        return;
    }
    ws_session_notify(session, &(ws_error){0}, 0);
    if (changes_method) {
        puts(outgoing.text);
        fflush(stdout);
    }
    set_title(self);
}

static void reload(window *self) {
    ws_session_notify(self->session, &(ws_error){WS_OK, "Compiling…"}, 0);
    present(self);
    ws_session_reload(self->session);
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

static void act(window *self, ws_action action) {
    ws_selection wanted;
    if (action.kind == WS_DO_ESCAPE && self->session->overlay)
        self->session->overlay = WS_OVERLAY_NONE;
    else if (action.kind == WS_DO_ESCAPE || action.kind == WS_DO_QUIT)
        glfwSetWindowShouldClose(self->handle, GLFW_TRUE);
    else if (action.kind == WS_DO_FULL_SCREEN)
        toggle_full_screen(self);
    else if (action.kind == WS_DO_SCREENSHOT)
        ws_save_snapshot(self->session, self->width, self->height);
    else if (ws_session_selection_for(self->session, action, &wanted))
        switch_to(self, wanted);
    else
        ws_session_transport(self->session, action);
}

static bool is_busy(const window *self) {
    const ws_session *session = self->session;
    return session->playing || !ws_session_is_settled(session) || session->feedback.wants_replay ||
           self->input.count > 0 || self->frame_seconds;
}

// Sleeps until there is something new to draw. Returns whether there is.
static bool wait_for_news(window *self, double frame_start) {
    if (is_busy(self)) {
        // Where nothing waits for the screen's refresh, this keeps the loop from spinning.
        const double spare = self->frame_seconds ? 0 : frame_start + shortest_frame - ws_now();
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
    return ws_now() - start < 0.98 * idle_poll || self->input.count > 0 || notice_is_over;
}

static bool run_frame(window *self, double elapsed, ws_error *error) {
    ws_session *session = self->session;
    ws_action action;
    // After a switch, small jobs get measured before the next key can replace them.
    while ((session->recorded || ws_now() > self->switched_at + 1.5) &&
           ws_input_next(&self->input, &action)) {
        act(self, action);
        if (!session->recorded)
            self->switched_at = ws_now();
    }
    if (self->frame_seconds && !session->playing && !session->paused_by_user)
        ws_session_transport(session, (ws_action){WS_DO_PLAY, 0});
    if (!ws_session_advance(session, fmin(elapsed, 0.1), ws_now() + work_per_frame, error))
        return false;
    present(self);
    return ws_gl_check(session->canvas.gl, "drawing", error);
}

static void print_frame_times(const window *self) {
    double total = 0;
    for (size_t i = 0; i < self->frames; i++)
        total += self->frame_seconds[i];
    const double median = ws_summarise(self->frame_seconds, self->frames).median;
    printf("%zu frames at %dx%d: %.1f frames/s; median %s, 95th percentile %s, longest %s\n",
           self->frames, self->width, self->height, (double)self->frames / total,
           ws_format_seconds(median).text,
           ws_format_seconds(self->frame_seconds[self->frames * 95 / 100]).text,
           ws_format_seconds(self->frame_seconds[self->frames - 1]).text);
}

static bool loop(window *self, ws_error *error) {
    const uint64_t frame_limit = self->session->options->frames;
    double previous = ws_now();
    while (!glfwWindowShouldClose(self->handle) && !ws_interrupted()) {
        const bool was_busy = is_busy(self);
        const bool has_news = wait_for_news(self, previous);
        if (ws_sources_changed(&self->reloader, self->session->machine->folder))
            reload(self);
        else if (!has_news)
            continue;
        const double start = ws_now();
        if (!run_frame(self, was_busy ? start - previous : 0, error))
            return false;
        previous = start;
        if (!self->frame_seconds)
            continue;
        self->session->canvas.gl->Finish();
        self->frame_seconds[self->frames++] = ws_now() - start;
        if (self->frames == frame_limit)
            break;
    }
    if (self->frames > 0)
        print_frame_times(self);
    puts(performance_line(self->session).text);
    return true;
}

static bool open_window(const ws_options *options, ws_machine *machine, ws_error *error) {
    machine->context = ws_window_open(options->width, options->height, error);
    if (!machine->context)
        return WS_FAIL(error, error->status, "%s; --bench and --screenshot F.png need no display",
                       error->message);
    const char *renderer = machine->context->info.renderer.text;
    return !options->gl_device || ws_contains_ignoring_case(renderer, options->gl_device) ||
           strspn(options->gl_device, "0") == strlen(options->gl_device) ||
           WS_FAIL(error, WS_ERROR_DEVICE,
                   "a window uses the display's device, %s, whatever --gl-device says; choose "
                   "another with DRI_PRIME=1 or __NV_PRIME_RENDER_OFFLOAD=1",
                   renderer);
}

static bool start(window *self, const ws_options *options, ws_machine *machine, ws_error *error) {
    if (!open_window(options, machine, error))
        return false;
    self->handle = machine->context->window;
    ws_sources_changed(&self->reloader, machine->folder); // a save from now on is a change
    self->session = self->input.session = ws_session_create(options, machine, error);
    if (!self->session || ((options->has_step || options->frames || options->output) &&
                           !ws_session_settle(self->session, error)))
        return false;
    if (options->has_step)
        ws_session_go_to_step(self->session, options->step);
    if (options->frames)
        self->frame_seconds = ws_allocate(options->frames, sizeof(double), error);
    ws_input_attach(&self->input, self->handle);
    glfwSwapInterval(options->frames ? 0 : 1);
    glfwSetWindowSizeLimits(self->handle, 320, 240, GLFW_DONT_CARE, GLFW_DONT_CARE);
    set_title(self);
    glfwShowWindow(self->handle);
    self->switched_at = ws_now();
    return !options->frames || self->frame_seconds;
}

int ws_run_window(const ws_options *options, ws_machine *machine) {
    ws_error error;
    window self = {0};
    const int status = start(&self, options, machine, &error) && loop(&self, &error)
                           ? ws_session_conclude(self.session)
                           : ws_exit_with(&error);
    ws_session_destroy(self.session);
    free(self.frame_seconds);
    return status;
}
