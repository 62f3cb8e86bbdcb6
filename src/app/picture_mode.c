// --screenshot: the window's picture, without a window.
#include "app/capture.h"
#include "app/modes.h"

#include "io/file.h"

int ws_session_status(const ws_session *session) {
    ws_outcome outcome = {0};
    for (size_t i = 0; i < session->player_count; i++) {
        const ws_playback *playback = &session->players[i].playback;
        if (playback->measured && !playback->measurement.verdict.correct) {
            ws_complain(ws_format("%s is wrong: %s", playback->job->method->name,
                                  playback->measurement.verdict.message.text)
                            .text);
            outcome.wrong = true;
        }
    }
    return ws_outcome_status(&outcome);
}

// Most of the way through there is the most to see: order, and work still going on.
static uint64_t telling_step(const ws_session *session) {
    return (session->players[0].playback.job->step_count * 5 + 7) / 8;
}

static bool take_screenshot(ws_session *session, ws_error *error) {
    const ws_options *options = session->options;
    if (!ws_session_settle(session, error))
        return false;
    ws_session_go_to_step(session, options->has_step ? options->step : telling_step(session));
    session->playing = false;
    return ws_capture_png(session, options->width, options->height, options->mode_path, error);
}

int ws_run_screenshot(const ws_options *options, ws_machine *machine) {
    ws_error error;
    if (!ws_output_check(options->mode_path, &error) || !ws_machine_gl(machine, &error))
        return ws_exit_with(&error);
    ws_session *session = ws_session_create(options, machine, &error);
    const int status = session && take_screenshot(session, &error) ? ws_session_status(session)
                                                                   : ws_exit_with(&error);
    ws_session_destroy(session);
    return status;
}
