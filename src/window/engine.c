#include "window/engine.h"

#include "base/cancel.h"
#include "io/file.h"
#include "os/clock.h"

#include <stdio.h>

// How long a turn runs steps before it draws, in a window and without one.
static const double hurried_seconds = 0.012, unhurried_seconds = 0.1;
// A baseline that would take longer than this is timed on a part of the task.
static const double baseline_seconds = 0.2;

bool ws_engine_open(ws_engine *engine, const ws_options *options, ws_machine *machine,
                    ws_error *error) {
    *engine = (ws_engine){
        .options = options, .machine = machine, .vetter = {options, .folder = machine->folder}};
    return ws_canvas_create(&engine->canvas, &machine->context->gl, &machine->sources,
                            ws_choice(ws_theme_names, options->theme), error);
}

void ws_engine_use_folder(ws_engine *engine, ws_source_folder *folder) {
    engine->machine->folder = folder;
    engine->machine->sources.edits = &folder->edits;
    engine->vetter = (ws_vetter){engine->options, .folder = folder};
    engine->builds_before_reload = 0;
    engine->jobs.selection = (ws_selection){0}; // so that no order matches the old jobs
}

// `kept` is a problem that other jobs go on using, or NULL.
static void close_jobs(ws_engine_jobs *jobs, const ws_problem *kept) {
    ws_player_close(&jobs->players[0]);
    ws_player_close(&jobs->players[1]);
    ws_problem_destroy(jobs->rivals_problem);
    if (jobs->problem != kept)
        ws_problem_destroy(jobs->problem);
    *jobs = (ws_engine_jobs){0};
}

static void replace_jobs(ws_engine *engine, const ws_engine_jobs *next) {
    ws_sweeper_close(&engine->sweeper);
    close_jobs(&engine->jobs, next->problem);
    engine->jobs = *next;
    engine->agreed = (ws_agreement){0};
}

void ws_engine_close(ws_engine *engine) {
    const ws_gl *gl = engine->canvas.gl;
    replace_jobs(engine, &(ws_engine_jobs){0});
    engine->machine->cl_choice = engine->options->device;
    ws_picture_destroy(&engine->pictures[0], gl);
    ws_picture_destroy(&engine->pictures[1], gl);
    ws_canvas_destroy(&engine->canvas);
}

static bool vet(ws_engine *engine, const ws_selection *wanted, const ws_method *method,
                ws_examination *found, ws_error *error) {
    engine->activity = "Checking the source in a process of its own…";
    return ws_vet(&engine->vetter, wanted, method, found, error);
}

// Makes `*problem` too, if that is NULL. Close the player even if this fails.
static bool open_side(ws_engine *engine, const ws_selection *side, ws_problem **problem,
                      ws_player *player, ws_error *error) {
    ws_examination found;
    if (!vet(engine, side, side->method, &found, error))
        return false;
    engine->activity = "Making the input…";
    if (!*problem)
        *problem = ws_problem_create(&side->task, engine->machine, error);
    if (!*problem || !ws_player_open(player, *problem, side->method, &found, side->view,
                                     &engine->canvas, &engine->activity, error))
        return false;
    player->is_unhurried = engine->options->mode != WS_MODE_WINDOW;
    return true;
}

static bool open_rival(ws_engine *engine, ws_engine_jobs *jobs, ws_error *error) {
    for (ws_selection *race = &jobs->selection; race->rival;
         race->rival = ws_selection_next_rival(race)) {
        const ws_selection rival = ws_selection_of_rival(race);
        if (open_side(engine, &rival,
                      ws_is_same_problem(race, &rival) ? &jobs->problem : &jobs->rivals_problem,
                      &jobs->players[1], error))
            return true;
        ws_player_close(&jobs->players[1]);
        if (!race->takes_any_rival || ws_cancelled())
            return false;
    }
    return true;
}

// Nothing can stay on a device that is closed, so a change of device drops the old jobs first.
static void choose_device(ws_engine *engine, const ws_selection *wanted) {
    ws_machine *machine = engine->machine;
    const char *current = machine->cl_choice ? machine->cl_choice : "";
    if (!wanted->task.workload->uses_opencl ||
        strncmp(wanted->device, current, sizeof wanted->device - 1) == 0)
        return;
    replace_jobs(engine, &(ws_engine_jobs){0});
    ws_machine_close_opencl(machine);
    memcpy(engine->device, wanted->device, sizeof engine->device);
    machine->cl_choice = engine->device[0] ? engine->device : NULL;
}

static void list_devices(ws_engine *engine) {
    ws_device_choices *choices = &engine->device_choices;
    ws_cl_devices list = {0};
    if (!engine->jobs.problem->task.workload->uses_opencl || !ws_cl_list_devices(&list, NULL))
        return;
    choices->count = 0;
    for (const ws_cl_device *device = list.devices; device < list.devices + list.count; device++) {
        if (device->flaw.text[0] || choices->count == WS_COUNT(choices->names))
            continue;
        if (device->id == engine->jobs.problem->device.cl.id)
            choices->current = choices->count;
        snprintf(choices->places[choices->count], sizeof choices->places[0], "%u:%u",
                 device->platform_index % 100, device->device_index % 100);
        choices->names[choices->count++] = device->name;
    }
    free(list.devices);
}

// The new jobs are made before the old ones go, so that after a refusal the session can fall back
// to the old ones without having them compiled and measured again.
static bool change_jobs(ws_engine *engine, const ws_engine_order *order, ws_error *error) {
    const ws_selection *wanted = &order->selection;
    const ws_source_folder *folder = engine->machine->folder;
    const bool reloads = order->reloads != engine->reloads;
    engine->activity = "Compiling…";
    if (reloads && folder) {
        engine->builds_before_reload = folder->builds;
        if (!ws_canvas_build_programs(&engine->canvas, error))
            return false;
    }
    choose_device(engine, wanted);
    const bool keeps_problem = !reloads && ws_is_same_problem(wanted, &engine->jobs.selection);
    ws_engine_jobs next = {*wanted, keeps_problem ? engine->jobs.problem : NULL,
                           .builds_before = folder ? folder->builds : 0};
    if (!open_side(engine, wanted, &next.problem, &next.players[0], error) ||
        !open_rival(engine, &next, error)) {
        close_jobs(&next, engine->jobs.problem);
        return false;
    }
    next.players[0].keeps_result =
        engine->options->output && wanted->task.workload == engine->options->request.workloads[0];
    replace_jobs(engine, &next);
    engine->reloads = order->reloads;
    if (!keeps_problem)
        list_devices(engine);
    *error = (ws_error){0}; // a rival that gave way to another may have left one
    return true;
}

// The sources must not change between being vetted and being compiled, so they are pinned.
static bool change_to_vetted(ws_engine *engine, const ws_engine_order *order,
                             ws_engine_report *report) {
    ws_source_folder *folder = engine->machine->folder;
    if (!folder)
        return change_jobs(engine, order, &report->refusal);
    folder->goes_back = order->uses_last_build;
    if (!order->uses_last_build)
        engine->vetter.digest = ws_source_folder_pin(folder);
    const bool ok = change_jobs(engine, order, &report->refusal);
    folder->is_pinned = folder->goes_back = false;
    report->is_source_at_fault =
        !ok && (engine->vetter.has_refused || report->refusal.status == WS_ERROR_FILE);
    return ok;
}

static size_t side_count(const ws_engine *engine) {
    return ws_side_count(&engine->jobs.selection);
}

// Gives the engine the jobs and the view that the order selects, or else fills in the refusal.
static bool accept_order(ws_engine *engine, const ws_engine_order *order,
                         ws_engine_report *report) {
    const ws_selection *wanted = &order->selection;
    if (order->reloads != engine->reloads || !ws_is_same_jobs(wanted, &engine->jobs.selection))
        return change_to_vetted(engine, order, report);
    for (size_t i = 0; i < side_count(engine); i++) {
        if (engine->jobs.players[i].view == wanted->view)
            continue;
        engine->activity = "Compiling…";
        engine->agreed = (ws_agreement){0};
        if (!ws_player_set_view(&engine->jobs.players[i], wanted->view, &report->refusal))
            return false;
    }
    engine->jobs.selection = *wanted;
    return true;
}

// Returns whether every side is measured.
static bool copy_playbacks(const ws_engine *engine, ws_engine_report *report) {
    for (size_t i = 0; i < 2; i++)
        report->playbacks[i] = engine->jobs.players[i].playback;
    return ws_all_measured(report->playbacks);
}

static void find_peaks(ws_engine *engine, ws_device_peaks *found) {
    const ws_device *device = &engine->jobs.problem->device;
    const bool is_opencl = engine->jobs.selection.task.workload->uses_opencl;
    found->device = is_opencl ? device->cl.name : device->gl.renderer;
    found->driver = is_opencl ? device->cl.driver_version : device->gl.version;
    if (ws_peaks_load(found, is_opencl))
        return;
    engine->activity = "Measuring this device's peaks, once…";
    found->peaks = ws_measure_peaks(ws_catalog_peaks(engine->options->request.catalog, is_opencl),
                                    engine->machine);
    ws_peaks_save(found, is_opencl, &(ws_error){0}); // if this fails, they are measured again
}

// The scope needs its trace at once, but any other view is first drawn without one. Returns whether
// no trace is left to make.
static bool trace(ws_engine *engine, const ws_engine_order *order, ws_error *error) {
    bool is_done = true;
    for (size_t i = 0; i < side_count(engine); i++) {
        ws_player *player = &engine->jobs.players[i];
        // The counts stand in the panel and above a race's sides.
        player->shows_counts =
            side_count(engine) == 2 ? player->view->draw != NULL : !order->presents;
        if (ws_player_lacks_trace(player) &&
            (player->view->follows_warp || player->playback.is_observed))
            ws_player_trace(player, (uint32_t)engine->options->warp, engine->options->groups);
        is_done &=
            ws_player_focus(player, order->camera.focus, error) && !ws_player_lacks_trace(player);
    }
    return is_done;
}

// Times one more point of a sweep, if the view or the order wants one. Returns whether none did.
static bool sweep(ws_engine *engine, const ws_engine_order *order, ws_engine_report *report) {
    for (size_t i = 0; i < side_count(engine); i++) {
        ws_player *player = &engine->jobs.players[i];
        if (!player->view->swept_option || player->playback.is_swept)
            continue;
        engine->activity = "Timing a sweep…";
        ws_sweeper_next_value(&engine->sweeper, &player->playback, player->view->swept_option);
        return false;
    }
    const ws_playback *shown = &engine->jobs.players[0].playback;
    const ws_problem *problem = engine->jobs.problem;
    const ws_workload *workload = problem->task.workload;
    const bool seeks_speed =
        order->sweep_goal == WS_SWEEP_UNTIL_FULL && side_count(engine) == 1 &&
        order->host.iterations > 0 &&
        fmax(ws_size_volume(problem->task.size), ws_size_volume(engine->sweeper.size)) <
            ws_size_volume(problem->on_gpu ? workload->gpu_size : workload->cpu_size);
    if (engine->sweeper.is_over || !ws_can_sweep(shown->job) ||
        !shown->measurement.verdict.correct ||
        !(seeks_speed || order->sweep_goal == WS_SWEEP_ALL_QUICK_SIZES))
        return true;
    engine->activity = "Timing larger sizes…";
    ws_sweeper_next_size(&engine->sweeper, shown->job, &report->swept);
    return false;
}

// Measures the jobs, and then takes them towards the order's progress. Returns whether there is
// something to draw. The baseline is timed a turn after the jobs, so that the picture comes sooner.
static bool work(ws_engine *engine, const ws_engine_order *order, ws_engine_report *report) {
    ws_engine_jobs *jobs = &engine->jobs;
    if (order->wants_peaks)
        find_peaks(engine, &report->peaks);
    bool needs_baseline = order->host.iterations == 0 && !jobs->has_tried_baseline &&
                          !engine->options->request.no_baseline &&
                          ws_workload_baseline(jobs->selection.task.workload);
    if (needs_baseline && copy_playbacks(engine, report)) {
        engine->activity = "Timing the host…";
        if (!ws_estimate_baseline(jobs->problem, baseline_seconds, &report->host, NULL))
            report->host = (ws_measurement){0};
        jobs->has_tried_baseline = true;
        needs_baseline = false;
    }
    const double deadline =
        ws_now() + (jobs->players[0].is_unhurried ? unhurried_seconds : hurried_seconds);
    for (size_t i = 0; i < side_count(engine); i++)
        if (!ws_player_measure(&jobs->players[i], deadline, &report->failure))
            return false;
    if (!copy_playbacks(engine, report))
        return false;
    report->is_settled = trace(engine, order, &report->failure) && !needs_baseline;
    copy_playbacks(engine, report);
    for (size_t i = 0; i < side_count(engine); i++) {
        const double position = ws_position_at(report->playbacks, i, order->progress);
        if (!ws_player_move(&jobs->players[i], position, deadline, &report->failure))
            return false;
        report->is_settled &= ws_player_is_at(&jobs->players[i], position);
    }
    // A sweep needs the baseline's time, and one that was measured just now comes with the next
    // order.
    report->is_settled =
        report->is_settled && report->host.iterations == 0 && sweep(engine, order, report);
    return true;
}

static void draw_stages(ws_engine *engine, const ws_engine_order *order, const ws_measurement *host,
                        ws_stages *stages) {
    ws_canvas *canvas = &engine->canvas;
    ws_canvas_begin(canvas, order->width, order->height,
                    ws_frame_scale(order->width, order->height, order->scale));
    const ws_frame_layout layout = ws_lay_out(canvas->bounds, side_count(engine), order->presents);
    const ws_rect part = layout.picture;
    const float scale = canvas->scale;
    *stages = (ws_stages){
        .part = {part.x * scale, part.y * scale, part.width * scale, part.height * scale}};
    for (size_t i = 0; i < side_count(engine); i++) {
        const ws_player *player = &engine->jobs.players[i];
        if (player->view_failure.status != WS_OK)
            stages->failure = player->view_failure;
        ws_draw_stage(player->view, player->view_state,
                      (ws_stage){.canvas = canvas,
                                 .area = layout.stages[i],
                                 .playback = &player->playback,
                                 .host = host->iterations ? host : NULL,
                                 .picture = order->selection.picture,
                                 .camera = order->camera,
                                 .pointer = order->pointer,
                                 .agreed = &engine->agreed},
                      stages);
    }
    ws_canvas_flush(canvas);
}

// Adopts the axes and the rows of legend that the views asked for. Returns whether they were
// already drawn with those.
static bool agree(ws_engine *engine, const ws_agreement *asked) {
    ws_agreement *agreed = &engine->agreed;
    bool was_agreed = asked->legend_rows <= WS_MAX(agreed->legend_rows, 1);
    agreed->legend_rows = asked->legend_rows;
    for (size_t i = 0; side_count(engine) == 2 && i < WS_SHARED_FIGURES; i++) {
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
    ws_picture_begin(&engine->pictures[0], canvas->gl, order->width, order->height);
    if (canvas->pixel_width != order->width ||
        canvas->scale != ws_frame_scale(order->width, order->height, order->scale))
        engine->agreed = (ws_agreement){0};
    for (int attempt = 0; attempt < 3; attempt++) {
        draw_stages(engine, order, report->host.iterations ? &report->host : &order->host, stages);
        if (agree(engine, &stages->asked))
            break;
    }
    for (size_t i = 0; i < side_count(engine); i++)
        engine->jobs.players[i].must_rewind |= stages->wants_replay;
    report->is_settled &= !stages->wants_replay;
    stages->picture = engine->pictures[0];
    engine->pictures[0] = engine->pictures[1];
    engine->pictures[1] = stages->picture;
}

// The edited files that went into the jobs, or into the shaders that draw. The canvas's shaders are
// built before any job is, so they count from the last reload.
static ws_label edited_files(const ws_engine *engine) {
    const ws_source_folder *folder = engine->machine->folder;
    ws_label names = {""};
    for (size_t i = 0; folder && i < folder->file_count; i++) {
        const ws_folder_file *file = &folder->files[i];
        const bool draws = ws_is_drawing_shader(file->name.text);
        if (file->edit_ran_at > (draws ? engine->builds_before_reload : engine->jobs.builds_before))
            ws_label_add_item(&names, ", ", "%s", ws_base_name(file->name.text));
    }
    return names;
}

static void describe(ws_engine *engine, ws_engine_report *report) {
    ws_player *first = &engine->jobs.players[0];
    copy_playbacks(engine, report);
    report->selection = engine->jobs.selection;
    report->selection.takes_any_rival = false; // the rival is settled now
    report->device_choices = engine->device_choices;
    report->facts = ws_facts_of(first->playback.job);
    report->facts.largest = engine->sweeper.largest;
    report->facts.edited = edited_files(engine);
    if (!first->keeps_result || !first->playback.measured)
        return;
    report->output_is_wrong = !first->playback.measurement.verdict.correct;
    report->output = first->result;
    first->result = (ws_array){0};
}

void ws_engine_turn(ws_engine *engine, const ws_engine_order *order, ws_engine_report *report) {
    const ws_gl *gl = engine->canvas.gl;
    *report = (ws_engine_report){0};
    const bool is_accepted = accept_order(engine, order, report);
    WS_ASSERT(is_accepted == (report->refusal.status == WS_OK) || ws_cancelled());
    if (is_accepted && work(engine, order, report) && order->width > 0 && order->height > 0 &&
        order->selection.view->draw)
        draw(engine, order, report);
    if (is_accepted && report->failure.status == WS_OK)
        ws_gl_check(gl, "drawing", &report->failure);
    gl->Finish(); // only then can another context use the picture
    if (ws_cancelled()) {
        replace_jobs(engine, &(ws_engine_jobs){0});
        *report = (ws_engine_report){0};
    } else if (is_accepted) {
        describe(engine, report);
    }
}
