#include "app/engine.h"

#include "base/cancel.h"
#include "io/file.h"
#include "os/clock.h"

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
    ws_problem_destroy(engine->problem);
    engine->problem = NULL;
    engine->player_count = 0;
    engine->selection = (ws_selection){0};
}

void ws_engine_close(ws_engine *engine) {
    const ws_gl *gl = engine->canvas.gl;
    drop_problem(engine);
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

static bool open_rival(ws_engine *engine, ws_player *player, ws_problem *problem,
                       ws_selection *wanted, bool takes_any, ws_error *error) {
    for (; wanted->rival; wanted->rival = ws_selection_next_rival(wanted)) {
        ws_clearance clearance;
        if (vet(engine, wanted, wanted->rival, &clearance, error) &&
            ws_player_open(player, problem, wanted->rival, &clearance, wanted->view,
                           &engine->canvas, &engine->activity, error))
            return true;
        ws_player_close(player);
        if (!takes_any || ws_cancelled())
            return false;
    }
    return true;
}

// The new players are made before the old ones go, so that a failure leaves those running.
static bool change_players(ws_engine *engine, const ws_engine_order *order, ws_error *error) {
    ws_selection wanted = order->selection;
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
    bool ok = ws_player_open(&players[0], problem, wanted.method, &clearance, wanted.view,
                             &engine->canvas, &engine->activity, error);
    ok = ok && open_rival(engine, &players[1], problem, &wanted, order->takes_any_rival, error);
    close_players(ok ? engine->players : players);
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
    return true;
}

// After a cancelled turn there are no old players to keep, and their files may since be broken.
static void go_back(ws_engine *engine) {
    ws_source_folder *folder = engine->machine->folder;
    if (!folder || engine->problem || !engine->reported.method)
        return;
    folder->goes_back = true;
    change_players(engine, &(ws_engine_order){.selection = engine->reported}, &(ws_error){0});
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

// The baseline waits for the turn after the first picture, so that the picture comes sooner.
static bool work(ws_engine *engine, const ws_engine_order *order, ws_engine_report *report) {
    const bool is_hurried = engine->options->mode == WS_MODE_WINDOW;
    copy_playbacks(engine, report);
    if (order->wants_peaks)
        find_peaks(engine, &report->peaks);
    bool needs_baseline = order->host.iterations == 0 && !engine->has_tried_baseline;
    if (needs_baseline && ws_all_measured(report->playbacks)) {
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
    return true;
}

static void draw(ws_engine *engine, const ws_engine_order *order, ws_engine_report *report) {
    ws_canvas *canvas = &engine->canvas;
    ws_stages *stages = &report->stages;
    const ws_measurement *host = report->host.iterations ? &report->host : &order->host;
    const float scale = ws_scene_scale(order->width, order->height, engine->options->scale);
    engine->activity = "Drawing…";
    ws_picture_begin(&engine->pictures[0], canvas->gl, engine->framebuffer, order->width,
                     order->height);
    ws_canvas_begin(canvas, order->width, order->height, scale);
    const ws_layout layout = ws_lay_out(canvas->bounds, engine->player_count);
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
                                 .pointer = order->pointer},
                      stages);
    }
    ws_canvas_flush(canvas);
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
