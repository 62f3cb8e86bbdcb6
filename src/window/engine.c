#include "window/engine.h"

#include "base/cancel.h"
#include "base/number.h"
#include "io/file.h"
#include "os/clock.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// How long a turn runs steps before it draws, in a window and without one.
static const double hurried_seconds = 0.012, unhurried_seconds = 0.1;
static const double baseline_seconds = 0.2;

bool ws_engine_open(ws_engine *engine, const ws_options *options, ws_machine *machine,
                    ws_error *error) {
    const ws_gl *gl = &machine->context->gl;
    *engine = (ws_engine){
        .options = options, .machine = machine, .vetter = {options, .folder = machine->folder}};
    gl->GenFramebuffers(1, &engine->framebuffer);
    return ws_canvas_create(&engine->canvas, gl, &machine->sources,
                            ws_choice(ws_theme_names, options->theme), error);
}

static void close_players(ws_player players[2]) {
    ws_player_close(&players[0]);
    ws_player_close(&players[1]);
}

static void drop_problem(ws_engine *engine) {
    close_players(engine->players);
    ws_survey_close(&engine->survey);
    ws_problem_destroy(engine->problem);
    ws_problem_destroy(engine->rivals_problem);
    engine->problem = engine->rivals_problem = NULL;
    engine->player_count = 0;
    engine->selection = (ws_selection){0};
}

void ws_engine_close(ws_engine *engine) {
    const ws_gl *gl = engine->canvas.gl;
    drop_problem(engine);
    engine->machine->cl_choice = engine->options->device;
    gl->DeleteFramebuffers(1, &engine->framebuffer);
    ws_picture_destroy(&engine->pictures[0], gl);
    ws_picture_destroy(&engine->pictures[1], gl);
    ws_canvas_destroy(&engine->canvas);
}

static bool vet(ws_engine *engine, const ws_selection *wanted, const ws_method *method,
                ws_clearance *clearance, ws_error *error) {
    engine->activity = "Checking the source in a process of its own…";
    return ws_vet(&engine->vetter, wanted, method, clearance, error);
}

// `own` is set if the rival needs a problem of its own.
static bool open_rival(ws_engine *engine, ws_player *player, ws_problem *problem, ws_problem **own,
                       ws_selection *wanted, bool takes_any, ws_error *error) {
    const ws_selection rival = ws_selection_of_rival(wanted);
    if (wanted->rival && !ws_is_same_problem(wanted, &rival))
        problem = *own = ws_problem_create(&rival.task, engine->machine, error);
    for (; problem && wanted->rival; wanted->rival = ws_selection_next_rival(wanted)) {
        ws_clearance clearance;
        if (vet(engine, &rival, wanted->rival, &clearance, error) &&
            ws_player_open(player, problem, wanted->rival, &clearance, wanted->view,
                           &engine->canvas, &engine->activity, error))
            return true;
        ws_player_close(player);
        if (!takes_any || ws_cancelled())
            return false;
    }
    return problem != NULL;
}

// Nothing can stay on a device that is closed, so a failure is mended by going back.
static void choose_device(ws_engine *engine, const ws_selection *wanted) {
    ws_machine *machine = engine->machine;
    const char *current = machine->cl_choice ? machine->cl_choice : "";
    if (!wanted->task.workload->uses_opencl ||
        strncmp(wanted->device, current, sizeof wanted->device - 1) == 0)
        return;
    drop_problem(engine);
    ws_machine_close_opencl(machine);
    memcpy(engine->device, wanted->device, sizeof engine->device);
    machine->cl_choice = engine->device[0] ? engine->device : NULL;
}

static void list_devices(ws_engine *engine) {
    ws_device_choices *choices = &engine->device_choices;
    ws_cl_devices list = {0};
    if (!engine->problem->task.workload->uses_opencl || !ws_cl_list_devices(&list, NULL))
        return;
    choices->count = 0;
    for (const ws_cl_device *device = list.devices; device < list.devices + list.count; device++) {
        if (device->flaw.text[0] || choices->count == WS_COUNT(choices->names))
            continue;
        if (device->id == engine->problem->device.cl.id)
            choices->current = choices->count;
        snprintf(choices->places[choices->count], sizeof choices->places[0], "%u:%u",
                 device->platform_index % 100, device->device_index % 100);
        choices->names[choices->count++] = device->name;
    }
    free(list.devices);
}

// The new players are made before the old ones go, so that a failure leaves those running.
static bool change_players(ws_engine *engine, const ws_engine_order *order, ws_error *error) {
    ws_selection wanted = order->selection;
    choose_device(engine, &wanted);
    const bool keeps_problem = !order->rebuilds && ws_is_same_problem(&wanted, &engine->selection);
    const ws_options *options = engine->options;
    const ws_source_folder *folder = engine->machine->folder;
    const uint64_t builds = folder ? folder->builds : 0;
    ws_clearance clearance;
    if (!vet(engine, &wanted, wanted.method, &clearance, error))
        return false;
    engine->activity = "Making the input…";
    ws_problem *problem =
        keeps_problem ? engine->problem : ws_problem_create(&wanted.task, engine->machine, error);
    if (!problem)
        return false;
    ws_player players[2] = {0};
    ws_problem *rivals_problem = NULL;
    bool ok = ws_player_open(&players[0], problem, wanted.method, &clearance, wanted.view,
                             &engine->canvas, &engine->activity, error);
    ok = ok && open_rival(engine, &players[1], problem, &rivals_problem, &wanted,
                          order->takes_any_rival, error);
    close_players(ok ? engine->players : players);
    ws_problem_destroy(ok ? engine->rivals_problem : rivals_problem);
    if (!keeps_problem)
        ws_problem_destroy(ok ? engine->problem : problem);
    if (!ok)
        return false;
    for (size_t i = 0; i < 2; i++) {
        engine->players[i] = players[i];
        engine->players[i].is_unhurried = options->mode != WS_MODE_WINDOW;
    }
    engine->players[0].keeps_result =
        options->output && wanted.task.workload == options->request.workloads[0];
    engine->player_count = ws_contender_count(&wanted);
    engine->selection = wanted;
    engine->problem = problem;
    engine->rivals_problem = rivals_problem;
    engine->agreed = (ws_agreement){0};
    ws_survey_close(&engine->survey);
    if (!keeps_problem)
        list_devices(engine);
    engine->builds_before = builds;
    engine->has_tried_baseline = false;
    return true;
}

// The sources must not change between being vetted and being compiled.
static bool change_to_vetted(ws_engine *engine, const ws_engine_order *order,
                             ws_engine_report *report) {
    ws_source_folder *folder = engine->machine->folder;
    if (!folder)
        return change_players(engine, order, &report->refusal);
    engine->vetter.digest = ws_source_folder_pin(folder);
    const bool ok = change_players(engine, order, &report->refusal);
    folder->is_pinned = false;
    report->awaits_fix =
        !ok && (engine->vetter.has_refused || report->refusal.status == WS_ERROR_FILE);
    return ok;
}

static bool follow(ws_engine *engine, const ws_engine_order *order, ws_engine_report *report) {
    const ws_selection *wanted = &order->selection;
    ws_error *error = &report->refusal;
    engine->activity = "Compiling…";
    if (order->rebuilds)
        engine->builds_before_reload = engine->machine->folder->builds;
    if (order->rebuilds && !ws_canvas_build_programs(&engine->canvas, error))
        return false;
    if (order->rebuilds || !ws_is_same_jobs(wanted, &engine->selection))
        return change_to_vetted(engine, order, report);
    for (size_t i = 0; i < engine->player_count; i++)
        if (engine->players[i].view != wanted->view &&
            !ws_player_set_view(&engine->players[i], wanted->view, error))
            return false;
    engine->selection.view = wanted->view;
    engine->selection.is_from_tour = wanted->is_from_tour;
    engine->agreed = (ws_agreement){0};
    return true;
}

// After a cancelled turn there are no old players to keep, and their files may since be broken.
static void go_back(ws_engine *engine) {
    ws_source_folder *folder = engine->machine->folder;
    if (engine->problem || !engine->reported.method)
        return;
    if (folder)
        folder->goes_back = true;
    change_players(engine, &(ws_engine_order){.selection = engine->reported}, &(ws_error){0});
    if (folder)
        folder->goes_back = false;
}

static void copy_playbacks(const ws_engine *engine, ws_engine_report *report) {
    for (size_t i = 0; i < 2; i++)
        report->playbacks[i] = engine->players[i].playback;
}

static void find_peaks(ws_engine *engine, ws_device_peaks *found) {
    const ws_device *device = &engine->problem->device;
    const bool is_opencl = engine->selection.task.workload->uses_opencl;
    found->device = is_opencl ? device->cl.name : device->gl.renderer;
    found->driver = is_opencl ? device->cl.driver_version : device->gl.version;
    if (ws_peaks_load(found, is_opencl))
        return;
    engine->activity = "Measuring this device's peaks, once…";
    found->peaks = ws_measure_peaks(ws_catalog_probe(engine->options->request.catalog, is_opencl),
                                    engine->machine);
    ws_peaks_save(found, is_opencl, &(ws_error){0}); // they can be measured again
}

// Only the scope waits for a trace. Gives whether none is left to make.
static bool trace(ws_engine *engine, const ws_engine_order *order, ws_error *error) {
    bool is_done = true;
    for (ws_player *player = engine->players; player < engine->players + engine->player_count;
         player++) {
        if (ws_player_lacks_trace(player) &&
            (player->view == &ws_scope_view || player->playback.is_observed))
            ws_player_trace(player, (uint32_t)engine->options->warp);
        is_done &=
            ws_player_focus(player, order->camera.focus, error) && !ws_player_lacks_trace(player);
    }
    return is_done;
}

// Times one more task, if any is wanted. Gives whether none was.
static bool survey(ws_engine *engine, const ws_engine_order *order, ws_engine_report *report) {
    for (ws_player *player = engine->players; player < engine->players + engine->player_count;
         player++) {
        if (!player->view->swept_option || player->playback.is_swept)
            continue;
        engine->activity = "Timing a sweep…";
        ws_survey_next_value(&engine->survey, &player->playback, player->view->swept_option);
        return false;
    }
    const ws_playback *shown = &engine->players[0].playback;
    const bool seeks_a_win = order->curiosity == WS_UNTIL_IT_WINS && engine->player_count == 1 &&
                             engine->survey.crossover.kind == WS_CROSSOVER_UNKNOWN &&
                             order->host.iterations > 0 &&
                             order->host.seconds < shown->measurement.seconds;
    if (engine->survey.is_over || !ws_can_survey(shown->job) ||
        !shown->measurement.verdict.correct ||
        !(seeks_a_win || order->curiosity == WS_ALL_QUICK_SIZES))
        return true;
    engine->activity = "Timing larger sizes…";
    ws_survey_next_size(&engine->survey, shown->job, &report->surveyed);
    return false;
}

// The baseline waits for the turn after the first picture, so that the picture comes sooner.
static bool work(ws_engine *engine, const ws_engine_order *order, ws_engine_report *report) {
    const bool is_hurried = engine->options->mode == WS_MODE_WINDOW;
    copy_playbacks(engine, report);
    if (order->wants_peaks)
        find_peaks(engine, &report->peaks);
    bool needs_baseline = order->host.iterations == 0 && !engine->has_tried_baseline &&
                          !engine->options->request.no_baseline;
    const bool was_measured = ws_all_measured(report->playbacks);
    if (needs_baseline && was_measured) {
        engine->activity = "Timing the host…";
        if (!ws_estimate_baseline(engine->problem, baseline_seconds, &report->host, NULL))
            report->host = (ws_measurement){0};
        engine->has_tried_baseline = true;
        needs_baseline = false;
    }
    const double deadline = ws_now() + (is_hurried ? hurried_seconds : unhurried_seconds);
    for (size_t i = 0; i < engine->player_count; i++)
        if (!ws_player_measure(&engine->players[i], deadline, &report->failure))
            return false;
    copy_playbacks(engine, report);
    if (!ws_all_measured(report->playbacks))
        return true;
    report->is_settled = trace(engine, order, &report->failure) && !needs_baseline;
    copy_playbacks(engine, report);
    for (size_t i = 0; i < engine->player_count; i++) {
        const double position = ws_position_at(report->playbacks, i, order->progress);
        if (!ws_player_move(&engine->players[i], position, deadline, &report->failure))
            return false;
        report->is_settled &= ws_player_is_at(&engine->players[i], position);
    }
    // The next order brings back a baseline that was timed in this turn.
    report->is_settled =
        report->is_settled && report->host.iterations == 0 && survey(engine, order, report);
    return true;
}

static void draw_stages(ws_engine *engine, const ws_engine_order *order, const ws_measurement *host,
                        ws_stages *stages) {
    ws_canvas *canvas = &engine->canvas;
    ws_canvas_begin(canvas, order->width, order->height,
                    ws_scene_scale(order->width, order->height, order->scale));
    const ws_layout layout = ws_lay_out(canvas->bounds, engine->player_count);
    *stages = (ws_stages){0};
    for (size_t i = 0; i < engine->player_count; i++) {
        const ws_player *player = &engine->players[i];
        if (player->view_failure.status != WS_OK)
            stages->failure = player->view_failure;
        ws_draw_stage(player->view, player->view_state,
                      (ws_stage){.canvas = canvas,
                                 .area = layout.stages[i],
                                 .playback = &player->playback,
                                 .host = host->iterations ? host : NULL,
                                 .camera = order->camera,
                                 .pointer = order->pointer,
                                 .agreed = &engine->agreed},
                      stages);
    }
    ws_canvas_flush(canvas);
}

// Gives whether the stages were drawn with what they now ask for.
static bool agree(ws_engine *engine, const ws_agreement *asked) {
    ws_agreement *agreed = &engine->agreed;
    bool was_agreed = asked->legend_rows <= WS_MAX(agreed->legend_rows, 1);
    agreed->legend_rows = asked->legend_rows;
    for (size_t i = 0; engine->player_count == 2 && i < WS_SHARED_FIGURES; i++) {
        was_agreed &= agreed->figures[i] == asked->figures[i];
        agreed->figures[i] = asked->figures[i];
    }
    return was_agreed;
}

static void draw(ws_engine *engine, const ws_engine_order *order, ws_engine_report *report) {
    ws_canvas *canvas = &engine->canvas;
    ws_stages *stages = &report->stages;
    engine->activity = "Drawing…";
    ws_canvas_set_theme(canvas, order->theme);
    ws_picture_begin(&engine->pictures[0], canvas->gl, engine->framebuffer, order->width,
                     order->height);
    if (canvas->pixel_width != order->width ||
        canvas->scale != ws_scene_scale(order->width, order->height, order->scale))
        engine->agreed = (ws_agreement){0};
    for (int attempt = 0; attempt < 3; attempt++) {
        draw_stages(engine, order, report->host.iterations ? &report->host : &order->host, stages);
        if (agree(engine, &stages->asked))
            break;
    }
    const ws_layout layout = ws_lay_out(canvas->bounds, engine->player_count);
    const float scale = canvas->scale;
    for (size_t i = 0; i < engine->player_count; i++)
        engine->players[i].must_rewind |= stages->wants_replay;
    report->is_settled &= !stages->wants_replay;
    const ws_rect part = layout.picture;
    stages->part =
        (ws_rect){part.x * scale, part.y * scale, part.width * scale, part.height * scale};
    stages->picture = engine->pictures[0];
    engine->pictures[0] = engine->pictures[1];
    engine->pictures[1] = stages->picture;
}

// Those of the players, and those that draw, which are built before any player is.
static ws_label edited_files(const ws_engine *engine) {
    const ws_source_folder *folder = engine->machine->folder;
    ws_label names = {""};
    for (size_t i = 0; folder && i < folder->file_count; i++) {
        const ws_folder_file *file = &folder->files[i];
        const bool draws = ws_is_drawing_shader(file->name.text);
        if (file->edit_ran_at > (draws ? engine->builds_before_reload : engine->builds_before))
            ws_label_append(&names, "%s%s", names.text[0] ? ", " : "",
                            ws_base_name(file->name.text));
    }
    return names;
}

static void describe(ws_engine *engine, ws_engine_report *report) {
    ws_player *first = &engine->players[0];
    copy_playbacks(engine, report);
    report->selection = engine->reported = engine->selection;
    report->devices = ws_describe_devices(engine->problem);
    report->sharing = ws_describe_sharing(engine->problem);
    report->device_choices = engine->device_choices;
    report->crossover = engine->survey.crossover;
    report->footnote = ws_footnote(first->playback.job);
    report->edited = edited_files(engine);
    if (!first->keeps_result || !first->playback.measured)
        return;
    report->is_result_wrong = !first->playback.measurement.verdict.correct;
    report->result = first->result;
    first->result = (ws_array){0};
}

void ws_engine_turn(ws_engine *engine, const ws_engine_order *order, ws_engine_report *report) {
    const ws_gl *gl = engine->canvas.gl;
    *report = (ws_engine_report){0};
    const bool is_refused = order->choice != engine->choice && !follow(engine, order, report);
    engine->choice = order->choice;
    if (is_refused)
        go_back(engine);
    else
        report->refusal = (ws_error){0}; // of a rival that gave way
    if (engine->problem && !is_refused && work(engine, order, report)) {
        if (order->width > 0 && order->height > 0 && engine->selection.view->draw &&
            ws_all_measured(report->playbacks))
            draw(engine, order, report);
        ws_gl_check(gl, "drawing", &report->failure);
    }
    gl->Finish(); // only then can another context use the picture
    if (ws_cancelled()) {
        drop_problem(engine);
        *report = (ws_engine_report){0};
    }
    if (engine->problem)
        describe(engine, report);
}
