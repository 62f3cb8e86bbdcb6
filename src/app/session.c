#include "app/session.h"

#include "base/number.h"
#include "bench/table.h"
#include "io/file.h"
#include "os/clock.h"

#include <stdlib.h>
#include <string.h>

ws_session *ws_session_create(const ws_options *options, ws_machine *machine, ws_error *error) {
    ws_session *session = ws_allocate(1, sizeof *session, error);
    if (!session)
        return NULL;
    session->options = options;
    session->machine = machine;
    session->speed = 1;
    session->pointer = (ws_point){-1e6f, -1e6f};
    session->paused_by_user = options->paused || options->has_step;
    const ws_catalog *catalog = options->request.catalog;
    for (size_t i = 0; i < catalog->count; i++)
        session->remembered[i] = ws_selection_initial(options, &catalog->workloads[i]);
    const ws_selection first = session->remembered[options->request.workloads[0]->index];
    if (ws_canvas_create(&session->canvas, &machine->context->gl, &machine->sources,
                         ws_choice(ws_theme_names, options->theme), error) &&
        ws_session_select(session, first, false, error)) {
        session->camera =
            (ws_camera){options->zoom[0], options->zoom[1] > 0 ? fmax(options->zoom[1], 1) : 0,
                        (float)options->orbit[0], (float)options->orbit[1]};
        return session;
    }
    ws_session_destroy(session);
    return NULL;
}

static void close_players(ws_player players[2]) {
    ws_player_close(&players[0]);
    ws_player_close(&players[1]);
}

void ws_session_destroy(ws_session *session) {
    if (!session)
        return;
    close_players(session->players);
    ws_problem_destroy(session->problem);
    ws_canvas_destroy(&session->canvas);
    ws_array_free(&session->result);
    free(session);
}

// The size and every option that the host's baseline would be named with.
static ws_label problem_key(const ws_selection *selection) {
    const ws_task *task = &selection->task;
    ws_label key = ws_task_size_label(task);
    const ws_label options = ws_case_options_label(task, ws_workload_baseline(task->workload));
    if (options.text[0])
        ws_label_append(&key, " · %s", options.text);
    return key;
}

static bool change_view(ws_session *session, const ws_view *view, ws_error *error) {
    for (size_t i = 0; i < session->player_count; i++)
        if (!ws_player_set_view(&session->players[i], view, error))
            return false;
    return true;
}

static bool change_players(ws_session *session, const ws_selection *wanted, bool same_problem,
                           ws_error *error) {
    const ws_source_folder *folder = session->machine->folder;
    const uint64_t builds = folder ? folder->builds : 0;
    ws_problem *problem =
        same_problem ? session->problem : ws_problem_create(&wanted->task, session->machine, error);
    ws_player players[2] = {0};
    const bool ok = problem &&
                    ws_player_open(&players[0], problem, wanted->method, wanted->view,
                                   &session->canvas, error) &&
                    (!wanted->rival || ws_player_open(&players[1], problem, wanted->rival,
                                                      wanted->view, &session->canvas, error));
    close_players(ok ? session->players : players);
    if (!same_problem)
        ws_problem_destroy(ok ? session->problem : problem);
    if (!ok)
        return false;
    memcpy(session->players, players, sizeof players);
    session->player_count = wanted->rival ? 2 : 1;
    const ws_options *options = session->options;
    session->players[0].is_unhurried = session->players[1].is_unhurried =
        options->mode != WS_MODE_WINDOW;
    session->players[0].keeps_result =
        options->output && wanted->task.workload == options->request.workloads[0];
    session->problem = problem;
    session->recorded = false;
    session->builds_before = builds;
    return true;
}

bool ws_session_select(ws_session *session, ws_selection wanted, bool rebuild, ws_error *error) {
    const ws_selection *current = &session->selection;
    if (!ws_task_fit_size(&wanted.task, error))
        return false;
    const bool same_size =
        wanted.task.workload == current->task.workload &&
        memcmp(&wanted.task.size, &current->task.size, sizeof wanted.task.size) == 0;
    const bool same_problem =
        same_size && strcmp(problem_key(&wanted).text, problem_key(current).text) == 0;
    const bool same_jobs =
        same_problem && wanted.method == current->method && wanted.rival == current->rival;
    if (!(same_jobs && !rebuild
              ? change_view(session, wanted.view, error)
              : change_players(session, &wanted, same_problem && !rebuild, error)))
        return false;
    if (!same_jobs) {
        session->progress = 0;
        session->playing = !session->paused_by_user;
    }
    if (!same_size)
        session->camera = (ws_camera){0};
    session->selection = session->remembered[wanted.task.workload->index] = wanted;
    return true;
}

static const ws_record *find_record(const ws_session *session, const ws_method *method) {
    const ws_label key = problem_key(&session->selection);
    for (size_t i = 0; i < session->record_count; i++)
        if (session->records[i].method == method &&
            strcmp(session->records[i].problem.text, key.text) == 0)
            return &session->records[i];
    return NULL;
}

// The newest is last. It replaces an earlier one of its kind, or if need be the oldest.
static void add_record(ws_session *session, const ws_method *method,
                       const ws_measurement *measured) {
    const ws_record *earlier = find_record(session, method);
    if (earlier || session->record_count == WS_MAX_RECORDS) {
        const size_t index = earlier ? (size_t)(earlier - session->records) : 0;
        session->record_count--;
        memmove(&session->records[index], &session->records[index + 1],
                (session->record_count - index) * sizeof(ws_record));
    }
    session->records[session->record_count++] = (ws_record){
        session->selection.task.workload, method, problem_key(&session->selection), *measured};
}

static void record_measurements(ws_session *session) {
    const ws_workload *workload = session->selection.task.workload;
    const ws_method *baseline = ws_workload_baseline(workload);
    ws_measurement measured;
    if (!find_record(session, baseline) &&
        ws_estimate_baseline(session->problem, 0.2, &measured, NULL))
        add_record(session, baseline, &measured);
    for (size_t i = 0; i < session->player_count; i++) {
        const ws_playback *playback = &session->players[i].playback;
        add_record(session, playback->job->method, &playback->measurement);
    }
    session->recorded = true;
}

static void keep_result(ws_session *session) {
    ws_player *player = &session->players[0];
    if (!player->keeps_result)
        return;
    const bool is_correct = player->playback.measurement.verdict.correct;
    session->result_was_wrong = !is_correct;
    if (player->result.data || !is_correct)
        ws_array_free(&session->result);
    if (player->result.data && is_correct) {
        session->result = player->result;
        player->result = (ws_array){0};
    }
}

bool ws_session_is_settled(const ws_session *session) {
    for (size_t i = 0; i < session->player_count; i++)
        if (!ws_player_is_at(&session->players[i], ws_session_position(session, i)))
            return false;
    return session->recorded;
}

bool ws_session_advance(ws_session *session, double seconds, double deadline, ws_error *error) {
    if (session->playing && ws_session_is_settled(session)) { // never run ahead of the device
        session->progress = fmin(session->progress + seconds / ws_session_duration(session), 1);
        session->playing = session->progress < 1;
    }
    bool measured = true;
    for (size_t i = 0; i < session->player_count; i++) {
        ws_player *player = &session->players[i];
        player->must_rewind |= session->feedback.wants_replay;
        const bool was_correct = player->playback.measurement.verdict.correct;
        if (!ws_player_work(player, ws_session_position(session, i), deadline, error))
            return false;
        if (was_correct && !player->playback.measurement.verdict.correct) // in a replay
            session->recorded = false;
        measured &= player->playback.measured;
    }
    session->feedback.wants_replay = false;
    if (measured && !session->recorded) {
        record_measurements(session);
        keep_result(session);
    }
    if (ws_now() > session->notice_until)
        session->notice.message[0] = '\0';
    return true;
}

void ws_session_notify(ws_session *session, const ws_error *notice, double seconds) {
    session->notice = *notice;
    session->notice_until = ws_now() + seconds;
}

// Those of the players, and those that draw, which are built before any player is.
static ws_label edited_files(const ws_session *session) {
    static const char drawing[] = "shaders/view/";
    const ws_source_folder *folder = session->machine->folder;
    ws_label names = {""};
    for (size_t i = 0; folder && i < folder->file_count; i++) {
        const ws_folder_file *file = &folder->files[i];
        const bool draws = strncmp(file->name.text, drawing, strlen(drawing)) == 0;
        if (file->edit_ran_at > (draws ? 0 : session->builds_before))
            ws_label_append(&names, "%s%s", names.text[0] ? ", " : "",
                            ws_base_name(file->name.text));
    }
    return names;
}

void ws_session_draw(ws_session *session, int pixel_width, int pixel_height) {
    ws_scene scene = {
        .catalog = session->options->request.catalog,
        .view = session->selection.view,
        .contender_count = session->player_count,
        .host = find_record(session, ws_workload_baseline(session->selection.task.workload)),
        .records = session->records,
        .record_count = session->record_count,
        .progress = session->progress,
        .playing = session->playing,
        .speed = session->speed,
        .camera = session->camera,
        .pointer = session->pointer,
        .overlay = session->overlay,
        .notice = session->notice.message[0] ? session->notice.message : NULL,
        .edited = edited_files(session),
        .notice_is_error = session->notice.status != WS_OK,
    };
    for (size_t i = 0; i < session->player_count; i++)
        scene.contenders[i] =
            (ws_contender){&session->players[i].playback, session->players[i].view_state};
    ws_canvas_begin(&session->canvas, pixel_width, pixel_height,
                    ws_scene_scale(pixel_width, pixel_height, session->options->scale));
    ws_draw_scene(&session->canvas, &scene, &session->feedback);
}
