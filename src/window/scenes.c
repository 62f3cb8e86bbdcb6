#include "window/scenes.h"

#include "io/file.h"
#include "io/source_folder.h"
#include "os/files.h"

enum { MOST_SCENES = 1000, LONGEST_CAPTION = 240 };

ws_scene ws_scene_of(const ws_options *options) {
    return (ws_scene){
        .selection = ws_selection_initial(options, options->request.workloads[0]),
        .camera = {options->zoom[0], options->zoom[1] > 0 ? fmax(options->zoom[1], 1) : 0,
                   (float)options->orbit[0], (float)options->orbit[1], options->focus},
        .has_step = options->has_step,
        .is_paused = options->paused,
        .climbs = options->climbs,
        .presents = options->presents,
        .step = options->step,
        .seconds = options->seconds,
        .scale = options->has_scale ? options->scale : 0,
        .theme = options->theme,
        .beside = options->beside};
}

static bool blame_line(const ws_scenes *scenes, size_t number, ws_error *error) {
    const ws_status status = error->status == WS_ERROR_MEMORY ? error->status : WS_ERROR_ARGUMENT;
    return WS_FAIL(error, status, "%s:%zu: %s", scenes->name, number, error->message);
}

// Makes the words a command line that starts with the program's name, and drops --screenshot and
// --window, which F12 prints. A file that is not where the line says is looked for beside the
// scenes.
static void tidy_words(const ws_scenes *scenes, ws_scene_line *line) {
    static const char *const of_picture[] = {"--screenshot", "--window", NULL};
    static const char *const of_files[] = {"--kernel",  "--input", "--beside", "--source-dir",
                                           "--picture", "--image", NULL};
    static char program[] = "warpscope";
    const ws_shell_words given = line->words;
    ws_shell_words *kept = &line->words;
    const char *first = ws_base_name(given.words[0]);
    const bool names_program = strcmp(first, program) == 0 || strcmp(first, "warpscope.exe") == 0;
    kept->words[0] = program;
    kept->count = 1;
    for (size_t i = names_program; i < given.count && kept->count < WS_MOST_WORDS; i++) {
        char *word = given.words[i];
        if (ws_name_index(of_picture, word) >= 0) {
            i++;
            continue;
        }
        ws_text *beside = &line->found_paths[i];
        if (i > 0 && ws_name_index(of_files, given.words[i - 1]) >= 0 && !ws_path_info(word).exists)
            ws_text_print(beside, "%.*s%s", (int)(ws_base_name(scenes->name) - scenes->name),
                          scenes->name, word);
        kept->words[kept->count++] =
            beside->chars && ws_path_info(beside->chars).exists ? beside->chars : word;
    }
}

static bool add_line(ws_scenes *scenes, char *text, size_t number, ws_catalog *catalog,
                     ws_error *error) {
    ws_shell_words words;
    if (!ws_split_words(text, &words, error))
        return false;
    if (words.count == 0)
        return true;
    if (words.comment && ws_utf8_length(words.comment) > LONGEST_CAPTION)
        return WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "the caption has %zu characters, and there is room for %d",
                       ws_utf8_length(words.comment), LONGEST_CAPTION);
    for (size_t i = 0; i < words.count; i++)
        if (strstr(words.words[i], "–") == words.words[i] ||
            strstr(words.words[i], "—") == words.words[i])
            return WS_FAIL(
                error, WS_ERROR_ARGUMENT,
                "'%s' starts with a long dash, as pasted text often does; type two hyphens",
                words.words[i]);
    if (scenes->count == MOST_SCENES)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "a file has at most %d scenes", MOST_SCENES);
    ws_scene_line *lines = ws_list_with_room(scenes->lines, scenes->count, sizeof *lines, error);
    if (!lines)
        return false;
    scenes->lines = lines;
    ws_scene_line *line = &lines[scenes->count++];
    *line = (ws_scene_line){number, .words = words};
    tidy_words(scenes, line);
    return ws_add_own_kernels(catalog, (int)line->words.count, line->words.words, error);
}

static bool add_lines(ws_scenes *scenes, bool with_kernels, ws_catalog *catalog, ws_error *error) {
    scenes->catalog = catalog;
    char *text = scenes->text.chars;
    for (char *tab = text; (tab = strchr(tab, '\t'));) // no font has a letter for it
        *tab = ' ';
    for (size_t number = 1; text; number++) {
        char *end = strchr(text, '\n');
        if (end)
            *end = '\0';
        if ((with_kernels || !strstr(text, "--kernel")) &&
            !add_line(scenes, text, number, catalog, error))
            return blame_line(scenes, number, error);
        text = end ? end + 1 : NULL;
    }
    return scenes->count > 0 ||
           WS_FAIL(error, WS_ERROR_ARGUMENT,
                   "%s has no scene; write a line such as: sort --method bitonic # A caption",
                   scenes->name);
}

bool ws_scenes_read(ws_scenes *scenes, const char *path, ws_catalog *catalog, ws_error *error) {
    scenes->name = path;
    return ws_source_file_read(path, &scenes->text, error) &&
           add_lines(scenes, true, catalog, error);
}

bool ws_scenes_read_tour(ws_scenes *scenes, bool with_kernels, ws_catalog *catalog,
                         ws_error *error) {
    scenes->name = "the tour";
    return ws_source_file_read(WS_BUILT_IN_TOUR "scenes.txt", &scenes->text, error) &&
           add_lines(scenes, with_kernels, catalog, error);
}

// The first option that is about the whole run, and not about one scene.
static const char *misplaced_option(const ws_options *own) {
    const struct {
        bool is_given;
        const char *name;
    } options[] = {{own->mode_option, own->mode_option},
                   {own->mode == WS_MODE_HELP, "--help"},
                   {own->scenes, "--scenes"},
                   {own->is_kiosk, "--kiosk"},
                   {own->tours, "--tour"},
                   {own->output, "--output"},
                   {own->frames, "--frames"},
                   {own->gl_device, "--gl-device"},
                   {own->interop, "--interop"},
                   {own->timeout > 0, "--timeout"}};
    for (size_t i = 0; i < WS_COUNT(options); i++)
        if (options[i].is_given)
            return options[i].name;
    return NULL;
}

static bool check_own(const ws_options *own, ws_options *shared, ws_error *error) {
    const char *misplaced = misplaced_option(own);
    if (misplaced)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "%s does not belong in a scene", misplaced);
    if (own->climbs && (own->has_step || own->request.files.count > 0))
        return WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "--climb plays generated input, so it goes with neither --step nor --input");
    if ((own->image || ws_is_slide(&own->slide)) && own->chooses_work)
        return WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "a slide shows no work, so give the work a line of its own");
    if (own->warp && shared->warp && own->warp != shared->warp)
        return WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "--warp is %u elsewhere, and all scenes must share it",
                       (unsigned)shared->warp);
    shared->warp = own->warp ? own->warp : shared->warp;
    if (own->source_dir && shared->source_dir && strcmp(own->source_dir, shared->source_dir) != 0)
        return WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "--source-dir is '%s' elsewhere, and all scenes must share it",
                       shared->source_dir);
    shared->source_dir = own->source_dir ? own->source_dir : shared->source_dir;
    ws_results *recorded = own->beside ? ws_allocate(1, sizeof *recorded, error) : NULL;
    const bool ok = !own->beside || (recorded && ws_recorded_load(recorded, own->beside,
                                                                  own->request.catalog, error));
    free(recorded);
    return ok;
}

static bool prepare_line(ws_scene_line *line, ws_options *shared, ws_options *own,
                         ws_error *error) {
    const bool is_parsed = ws_options_parse(own, shared->request.catalog, (int)line->words.count,
                                            line->words.words, error);
    free(own->paths);
    if (!is_parsed && !line->words.comment && strstr(error->message, "unknown workload"))
        return WS_FAIL(error, error->status,
                       "%s. Put quotes around words with spaces. A caption goes after a #, on its "
                       "scene's line",
                       error->message);
    if (!is_parsed || !check_own(own, shared, error))
        return false;
    if (!ws_load_inputs(own, &line->files, error))
        return false;
    own->device = own->device ? own->device : shared->device;
    line->scene = ws_scene_of(own);
    line->scene.caption = line->words.comment ? line->words.comment : "";
    line->scene.slide = own->slide;
    line->scene.slide.image = own->image ? own->loaded_picture : NULL;
    return ws_task_fit_size(&line->scene.selection.task, error);
}

static void look_past_slides(ws_scenes *scenes) {
    for (size_t i = scenes->count; i-- > 0;) {
        ws_scene *scene = &scenes->lines[i].scene;
        if (!ws_is_slide(&scene->slide))
            continue;
        scene->is_paused = true;
        scene->selection.picture = NULL;
        if (i + 1 < scenes->count)
            scene->selection = scenes->lines[i + 1].scene.selection;
    }
}

bool ws_scenes_prepare(ws_scenes *scenes, ws_options *options, ws_error *error) {
    ws_options *own = ws_allocate(1, sizeof *own, error);
    bool ok = own != NULL;
    for (ws_scene_line *line = scenes->lines; ok && line < scenes->lines + scenes->count; line++)
        ok = prepare_line(line, options, own, error) || blame_line(scenes, line->number, error);
    free(own);
    if (ok)
        look_past_slides(scenes);
    return ok;
}

void ws_scenes_free(ws_scenes *scenes) {
    for (ws_scene_line *line = scenes->lines; line < scenes->lines + scenes->count; line++) {
        for (size_t i = 0; i < WS_MOST_WORDS; i++)
            ws_text_free(&line->found_paths[i]);
        ws_loaded_files_free(&line->files);
    }
    free(scenes->lines);
    ws_text_free(&scenes->text);
    *scenes = (ws_scenes){0};
}
