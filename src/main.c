#include "cli/modes.h"
#include "window/scenes.h"

#include "io/cache.h"
#include "io/file.h"
#include "os/channel.h"
#include "os/driver_cache.h"
#include "os/interrupt.h"
#include "os/process.h"
#include "worker/protocol.h"

static int run_mode(const ws_options *options, ws_source_folder *folder, ws_machine *machine) {
    switch (options->mode) {
    case WS_MODE_WINDOW: return ws_run_window(options, machine);
    case WS_MODE_BENCH:
    case WS_MODE_PEAKS: return ws_run_bench(options, folder, machine);
    case WS_MODE_SCREENSHOT:
    case WS_MODE_RECORD: return ws_run_picture(options, machine);
    case WS_MODE_MENU: return ws_run_menu(options);
    case WS_MODE_TRACE: return ws_run_trace(options, machine);
    case WS_MODE_CHECK: return ws_run_check(options);
    case WS_MODE_CONFORM: return ws_run_conform(options, folder);
    case WS_MODE_INSPECT: return ws_run_inspect(options);
    case WS_MODE_TUNE: return ws_run_tune(options, machine);
    case WS_MODE_DEVICES: return ws_run_devices(machine);
    case WS_MODE_DUMP_SOURCE: return ws_run_dump_source(options->mode_path);
    case WS_MODE_EXERCISES: return ws_run_exercises(options);
    case WS_MODE_LIST: return ws_run_list(options->request.catalog);
    case WS_MODE_VERSION: puts("warpscope " WS_VERSION); return 0;
    case WS_MODE_HELP: break;
    }
    ws_print_help(options->request.catalog, stdout);
    return 0;
}

static bool will_use_opencl_here(const ws_options *options) {
    const bool has_worker = options->mode == WS_MODE_BENCH || options->mode == WS_MODE_PEAKS ||
                            options->mode == WS_MODE_MENU || options->mode == WS_MODE_CHECK ||
                            options->mode == WS_MODE_CONFORM || options->mode == WS_MODE_INSPECT;
    return options->mode <= WS_MODE_DEVICES && !has_worker &&
           (ws_request_uses_opencl(&options->request) || options->scenes || options->tours ||
            !options->chooses_work);
}

static int vet_task_of_kernels(const ws_options *options, ws_catalog *catalog) {
    ws_seriality implied = {0};
    const int status = options->kernel_count > 0 ? ws_vet_given_task(options, &implied) : 0;
    for (size_t i = 0; i < catalog->kernel_count; i++)
        if (ws_options_name_kernel(options, &catalog->kernels[i]))
            catalog->kernels[i].summary.implied = implied;
    return status;
}

static int run_on_machine(const ws_options *options, ws_catalog *catalog,
                          ws_source_folder *folder) {
    ws_error error;
    ws_machine machine = {
        .gl_choice = options->gl_device,
        .cl_choice = options->device,
        .interop = (ws_interop)ws_choice(ws_interop_names, options->interop),
        .sources = {ws_app_files, .edits = folder ? &folder->edits : NULL},
        .folder = folder,
        .without_guards = options->no_guards,
    };
    if (options->mode <= WS_MODE_TUNE && !ws_tuning_load(&machine.tuning, &error))
        ws_complain("%s", error.message); // the built-in shapes still work
    ws_interrupt_install();
    ws_file_path cache =
        options->mode <= WS_MODE_DEVICES ? ws_driver_cache_provide() : (ws_file_path){""};
    if (will_use_opencl_here(options))
        ws_cl_load_drivers();
    int status = vet_task_of_kernels(options, catalog);
    status = status ? status : run_mode(options, folder, &machine);
    if (!machine.is_abandoned)
        ws_machine_close(&machine);
    ws_driver_cache_remove(&cache, false);
    if (!ws_stdout_check(&error))
        status = ws_exit_with(&error);
    if (machine.is_abandoned)
        _Exit(status); // the drivers' exit handlers would wait for the thread, or crash it
    ws_tuning_free(&machine.tuning);
    return status;
}

static int run_with_files(ws_options *options, ws_catalog *catalog, ws_loaded_files *inputs) {
    ws_error error;
    if (!ws_prepare_outputs(options, &error) || !ws_load_inputs(options, inputs, &error))
        return ws_exit_with(&error);
    if (!options->source_dir && catalog->kernel_count == 0)
        return run_on_machine(options, catalog, NULL);
    ws_source_folder *folder = ws_source_folder_open(options->source_dir, catalog, &error);
    const int status = folder && ws_check_source_places(folder, &error)
                           ? run_on_machine(options, catalog, folder)
                           : ws_exit_with(&error);
    ws_source_folder_close(folder);
    return status;
}

// The kernels of --kernel and of the user's scenes are added to the catalog first, since parsing
// looks up methods in it. Those of the built-in tour are added only where it is the thing to be
// shown.
static bool read_options(ws_options *options, ws_catalog *catalog, ws_scenes *scenes, int argc,
                         char **argv, ws_error *error) {
    const char *const *command = NULL;
    if (!ws_split_off_command(&argc, argv, &command, error) ||
        !ws_add_own_kernels(catalog, argc, argv, error))
        return false;
    const char *path = ws_find_scenes_option(catalog, argc, argv);
    if ((path && !ws_scenes_read(scenes, path, catalog, error)) ||
        !ws_options_parse(options, catalog, argc, argv, error))
        return false;
    if (options->climbs || options->image || ws_is_slide(&options->slide))
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "%s on a line of --scenes",
                       options->climbs ? "--climb goes" : "--title, --text and --image go");
    options->command = command;
    options->scene_list = scenes;
    const bool shows_scenes = options->mode == WS_MODE_WINDOW || path || options->tours;
    return !shows_scenes || options->mode == WS_MODE_HELP ||
           ((path || ws_scenes_read_tour(scenes, ws_opens_with_tour(options), catalog, error)) &&
            ws_scenes_prepare(scenes, options, error));
}

static int run_command_line(int argc, char **argv, ws_loaded_files *inputs) {
    ws_error error;
    ws_catalog catalog = {0};
    ws_add_built_in_workloads(&catalog);
    if (argc == 2 && strcmp(argv[1], WS_WORKER_ARGUMENT) == 0 && ws_parent_attach())
        return ws_serve(&catalog);
    ws_options options = {0};
    ws_scenes scenes = {0};
    const bool ok = read_options(&options, &catalog, &scenes, argc, argv, &error);
    const int status = ok ? run_with_files(&options, &catalog, inputs) : ws_exit_with(&error);
    ws_scenes_free(&scenes);
    free(options.paths);
    return status;
}

int main(int argc, char **argv) {
    ws_process_prepare();
    ws_loaded_files inputs = {0};
    const int status = run_command_line(argc, argv, &inputs);
    ws_loaded_files_free(&inputs);
    if (status != 0 && argc == 1) // as when it was started by a double click
        ws_process_let_user_read();
    return status;
}
