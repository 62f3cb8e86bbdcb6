// --screenshot and --record: the window's picture, without a window.
#include "cli/modes.h"
#include "window/capture.h"

int ws_session_conclude(const ws_session *session) {
    ws_failures failures = {0};
    // The built-in tour has a kernel that is wrong on purpose.
    const bool is_own = session->options->scenes || !session->wanted.selection.is_from_tour;
    for (size_t i = 0; is_own && i < 2; i++) {
        const ws_playback *playback = &session->running.report.playbacks[i];
        if (playback->measured && !playback->measurement.verdict.correct) {
            ws_complain("%s is wrong: %s", playback->job->method->name,
                        playback->measurement.verdict.message.text);
            failures.wrong = true;
        }
    }
    if (session->running.report.refusal.status != WS_OK) // a source was never mended
        ws_failures_note(&failures, &session->running.report.refusal);
    if (session->running.left_out.status != WS_OK)
        ws_failures_note(&failures, &session->running.left_out);
    const int status = ws_exit_status(&failures);
    if (status != 0 || !session->options->output)
        return status;
    ws_error error;
    if (session->running.output.data)
        return ws_save_result(session->options, &session->running.output, &error)
                   ? 0
                   : ws_exit_with(&error);
    ws_error_set(&error, WS_ERROR_DEVICE, "%s is not written: there is no verified result",
                 session->options->output);
    const int failure = ws_exit_with(&error);
    return session->running.output_is_wrong ? ws_exit_status(&(ws_failures){.wrong = true})
                                            : failure;
}

// Without --step, the picture is of the scope's highlight, or else from most of the way through,
// where there is the most to see: some order, and work still going on.
static bool take_screenshot(ws_session *session, ws_error *error) {
    const ws_options *options = session->options;
    const ws_playback *first = &session->running.report.playbacks[0];
    const size_t step =
        first->warp ? first->warp->highlight : (first->job->plan.step_count * 5 + 7) / 8;
    if (!options->has_step)
        ws_session_transport(session, (ws_action){WS_DO_GO_TO_STEP, (double)step});
    session->wanted.place.playing = false;
    return ws_capture_png(session, options->width, options->height, options->mode_path, error);
}

static bool record_frames(ws_session *session, ws_capture *capture, ws_video *video,
                          ws_terminal *terminal, ws_error *error) {
    const double start = session->wanted.place.progress,
                 frames = ceil((1 - start) * ws_session_duration(session) * video->frame_rate);
    const int lead_in = video->frame_rate / 2,
              total = lead_in + (int)frames + video->frame_rate; // the film rests at both ends
    bool ok = true;
    for (int frame = 0; ok && frame < total; frame++) {
        session->wanted.place.progress =
            fmin(start + (1 - start) * fmax(frame - lead_in, 0) / fmax(frames, 1), 1);
        session->wanted.place.playing = session->wanted.place.progress < 1;
        ws_terminal_progress(terminal, "recording", (double)frame / total);
        ok = ws_capture_frame(capture, session, error) &&
             ws_video_add(video, &capture->image, error);
    }
    return ok;
}

// Goes through the scenes once, on the video's clock.
static bool record_scenes(ws_session *session, ws_capture *capture, ws_video *video,
                          ws_terminal *terminal, ws_error *error) {
    const ws_tour *tour = &session->wanted.tour;
    bool ok = true;
    while (ok && tour->laps == 0) {
        ws_terminal_progress(terminal, "recording",
                             (double)tour->index / (double)session->options->scene_list->count);
        ok = ws_capture_frame(capture, session, error);
        if (ok && tour->laps == 0)
            ok = ws_video_add(video, &capture->image, error) &&
                 ws_session_advance(session, 1.0 / video->frame_rate, 0, error);
    }
    return ok;
}

static bool record(ws_session *session, ws_error *error) {
    const ws_options *options = session->options;
    ws_capture capture;
    ws_video video = {0};
    ws_terminal terminal = ws_terminal_open(stderr);
    const bool ok =
        ws_capture_open(&capture, session->canvas.gl, options->width, options->height, error) &&
        ws_video_open(&video, options->mode_path, options->width, options->height, error) &&
        (options->scenes || options->tours ? record_scenes : record_frames)(
            session, &capture, &video, &terminal, error);
    ws_terminal_erase_progress(&terminal);
    ws_capture_close(&capture);
    return ws_video_close(&video, ok, error);
}

int ws_run_picture(const ws_options *options, ws_machine *machine) {
    ws_error error;
    const bool records = options->mode == WS_MODE_RECORD;
    if (!ws_machine_gl(machine, &error))
        return ws_exit_with(&error);
    ws_session *session = ws_session_create(options, machine, NULL, &error);
    const bool ok = session && ws_session_settle(session, &error) &&
                    (records ? record(session, &error) : take_screenshot(session, &error)) &&
                    ws_check_sources_used(machine->folder, &error);
    const int status = ok ? ws_session_conclude(session) : ws_exit_with(&error);
    ws_session_destroy(session);
    return status;
}
