#include "kernel_file/adding.h"

#include "base/random.h"
#include "io/file.h"
#include "io/source_folder.h"
#include "kernel_file/task.h"
#include "scope/rewrite/preprocess.h"

#include <math.h>
#include <stdio.h>

bool ws_is_kernel_name(const char *path) {
    const char *dot = strchr(path, '.');
    while (dot && !ws_span_is_one_of((ws_span){dot, strlen(dot)}, ".cl, .comp, .cl.txt, .comp.txt"))
        dot = strchr(dot + 1, '.');
    return dot != NULL;
}

typedef enum language { UNKNOWN, OPENCL, GLSL, CUDA } language;

// By the words of its code, outside comments.
static language language_of(const char *text) {
    language found = UNKNOWN;
    for (ws_lexeme next = ws_lex(&text); next.kind != WS_LEXEME_END; next = ws_lex(&text)) {
        if (next.kind != WS_LEXEME_WORD)
            continue;
        if (ws_span_is(next.text, "__kernel"))
            return OPENCL;
        if (ws_span_is(next.text, "local_size_x"))
            return GLSL;
        if (ws_span_is(next.text, "__global__"))
            found = CUDA;
        else if (found == UNKNOWN && ws_span_is_one_of(next.text, "get_global_id, get_local_id"))
            found = OPENCL;
    }
    return found;
}

static bool is_shader(const char *path, const char *text) {
    return !ws_has_extension(path, ".cl") &&
           (ws_has_extension(path, ".comp") || strstr(text, "#version") ||
            language_of(text) == GLSL);
}

static bool check_language(const char *path, const char *text, const ws_file_summary *summary,
                           ws_error *error) {
    static const char *const names[] = {"", "OpenCL C", "GLSL", "CUDA"};
    const language found = language_of(text), wanted = summary->is_shader ? GLSL : OPENCL;
    return found == UNKNOWN || found == wanted ||
           WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                   "%s is written in %s, but %s %s; the manual's teaching.md has a table of their "
                   "words",
                   path, names[found],
                   summary->task[0] ? "its task is in" : "a file of this name must be in",
                   names[wanted]);
}

static uint64_t mixed(uint64_t hash, uint64_t value) {
    hash ^= value;
    return ws_random_next(&hash);
}

// Names do not count, and nor do the two languages' spellings of a type.
static uint64_t hash_of_arrays(const ws_lines *lines) {
    uint64_t hashes[2] = {0}; // of the inputs and of the outputs, each in their order
    for (const ws_assignment *line = lines->assignments;
         line < lines->assignments + lines->assignment_count; line++) {
        if (!line->type || line->fill == WS_FILL_NONE)
            continue;
        const ws_element element = line->format ? line->format->element : line->element;
        uint64_t count = line->format ? line->format->channels : WS_MAX(line->components, 1);
        for (size_t axis = 0; axis < line->rank; axis++)
            count *= line->shape[axis];
        uint64_t *hash = &hashes[line->fill == WS_FILL_OUT];
        *hash = mixed(mixed(mixed(mixed(*hash, count), element.kind), element.size), line->fill);
        *hash = mixed(mixed(*hash, (uint64_t)(int64_t)fmodl(1024 * line->low, 0x1p62L)),
                      (uint64_t)(int64_t)fmodl(1024 * line->high, 0x1p62L));
        for (const char *letter = line->path ? ws_base_name(line->path) : ""; *letter; letter++)
            *hash = mixed(*hash, (unsigned char)*letter);
    }
    return mixed(hashes[0], ~hashes[1]);
}

static void summarise(const ws_lines *lines, ws_file_summary *summary) {
    summary->arrays = hash_of_arrays(lines);
    summary->sizes[0] = ws_lines_size(lines);
    summary->column_count = lines->column_count;
    summary->has_budget = lines->has_budget;
    summary->about = ws_format("%s", lines->about ? lines->about : "");
    memcpy(summary->scores, lines->scores, sizeof summary->scores);
    for (const ws_let *let = lines->lets; let < lines->lets + lines->let_count; let++) {
        if (let->is_from_file || let->formula)
            continue;
        snprintf(summary->lets[summary->let_count].name, WS_LET_NAME_SIZE, "%s", let->name);
        summary->lets[summary->let_count++].values[0] = let->value;
    }
}

static void keep_values(ws_lines *lines, uint32_t column, ws_file_summary *summary) {
    for (size_t i = 0; i < summary->let_count; i++)
        summary->lets[i].values[column] = ws_find_let(lines, summary->lets[i].name)->value;
}

static ws_size size_from_lets(const ws_lines *lines, size_t rank) {
    ws_size size = {0};
    for (size_t axis = 0; axis < rank; axis++)
        *(rank == 1 ? &size.count : &size.shape[axis]) = (uint64_t)lines->lets[axis].value;
    return size;
}

bool ws_task_summarise(const ws_catalog *catalog, const char *task, ws_file_summary *summary,
                       ws_error *error) {
    const char *path = summary->task_path.text;
    ws_text text = {0};
    *summary = (ws_file_summary){.column_count = 1};
    bool ok = ws_task_find(task, summary, error) && ws_lines_text(path, &text, error);
    const ws_workload *host = ws_catalog_host_of(catalog, summary);
    for (uint32_t column = 0; ok && column < summary->column_count; column++) {
        ws_lines lines = {0};
        ok = ws_lines_read(&lines, path, text.chars, &(ws_choices){.column = column}, error) &&
             (lines.grid_line || WS_FAIL(error, WS_ERROR_FILE,
                                         "%s is no task, since it has no '//! grid' line; --kernel "
                                         "suggests the lines for it",
                                         path));
        if (ok && column == 0)
            summarise(&lines, summary);
        if (ok)
            keep_values(&lines, column, summary);
        summary->sizes[column] =
            host ? size_from_lets(&lines, ws_size_rank(host->window_size)) : ws_lines_size(&lines);
        ws_lines_free(&lines);
    }
    summary->is_shader = ok && is_shader(path, text.chars);
    summary->has_budget &= !ws_starts_with(path, WS_BUILT_IN_TASKS) || strchr(task, '/');
    ws_text_free(&text);
    return ok;
}

// The file is read through a catalog of its own, so that what it includes is found.
static bool read_signature(const char *path, const ws_file_summary *summary,
                           const ws_catalog *model, ws_signature *signature, ws_label *entry_line,
                           ws_error *error) {
    ws_catalog *catalog = ws_allocate(1, sizeof *catalog, error);
    if (!catalog)
        return false;
    catalog->file_workload = model->file_workload;
    ws_source_folder *folder = ws_catalog_add_kernel(catalog, path, summary, error)
                                   ? ws_source_folder_open(NULL, catalog, error)
                                   : NULL;
    ws_source source = {0};
    bool ok = folder && ws_source_expand(&(ws_sources){ws_app_files, .edits = &folder->edits},
                                         catalog->kernels[0].source.text, "", &source, error);
    if (ok && !ws_signature_read(&source, !summary->is_shader, NULL, (ws_assumptions){0}, signature,
                                 error)) {
        const ws_label kernels = signature->kernels,
                       first = ws_format("%.*s", (int)strcspn(kernels.text, ","), kernels.text);
        ws_signature_free(signature);
        ok = first.text[0] &&
             ws_signature_read(&source, true, first.text, (ws_assumptions){0}, signature, error);
        *entry_line = ws_format("\n//! entry %s // one of %s", first.text, kernels.text);
    }
    ws_text_free(&source.text);
    ws_source_folder_close(folder);
    free(catalog);
    return ok;
}

static bool suggest_lines(const char *path, const ws_file_summary *summary,
                          const ws_catalog *catalog, ws_error *error) {
    ws_signature signature = {0};
    ws_label entry_line = {""};
    ws_text lines = {0};
    if (read_signature(path, summary, catalog, &signature, &entry_line, error)) {
        ws_suggest_lines(&signature, &lines);
        ws_error_set(error, WS_ERROR_ARGUMENT,
                     "%s names no task, and has no //! lines that say how to launch it. Add these, "
                     "and change their values to suit it:\n%s%s",
                     path, entry_line.text, lines.chars ? lines.chars : "");
    } else {
        ws_error_set(error, WS_ERROR_ARGUMENT,
                     "%s names no task, as in '// warpscope: matmul', and has no //! lines. None "
                     "can be suggested: %s",
                     path, error->message);
    }
    ws_text_free(&lines);
    ws_signature_free(&signature);
    return false;
}

static bool summarise_lines(const ws_catalog *catalog, const char *path, const char *text,
                            ws_file_summary *summary, ws_error *error) {
    ws_lines lines = {0};
    summary->is_shader = is_shader(path, text);
    bool ok = check_language(path, text, summary, error) &&
              ws_lines_read(&lines, path, text, &(ws_choices){0}, error);
    if (ok) {
        summarise(&lines, summary);
        ok = lines.count > 0 || suggest_lines(path, summary, catalog, error);
    }
    ws_lines_free(&lines);
    return ok;
}

bool ws_kernel_file_summarise(const ws_catalog *catalog, const char *path, const char *task,
                              ws_file_summary *summary, ws_error *error) {
    ws_text text = {0};
    *summary = (ws_file_summary){0};
    if (task && *task && !ws_task_summarise(catalog, task, summary, error))
        return false;
    if (ws_is_stream(path))
        return WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "a kernel must be a file, since it is read more than once");
    if (!ws_source_file_read(path, &text, error))
        return false;
    const ws_label named = task ? (ws_label){""} : ws_task_named_in(text.chars);
    bool ok = !named.text[0] ||
              (ws_is_built_in_task(named.text)
                   ? ws_task_summarise(catalog, named.text, summary, error)
                   : WS_FAIL(error, WS_ERROR_ARGUMENT,
                             "%s names the task '%s', which does not exist; warpscope --list has "
                             "the built-in tasks, and --task takes a teacher's",
                             path, named.text));
    ok = ok && (summary->task[0] ? check_language(path, text.chars, summary, error)
                                 : summarise_lines(catalog, path, text.chars, summary, error));
    ws_text_free(&text);
    return ok;
}

bool ws_kernel_file_add(ws_catalog *catalog, const char *path, const char *task, ws_error *error) {
    ws_file_summary summary;
    return ws_kernel_file_summarise(catalog, path, task, &summary, error) &&
           ws_catalog_add_kernel(catalog, path, &summary, error);
}

bool ws_kernel_file_reads(const char *path, const char *other) {
    ws_text text = {0};
    ws_lines lines = {0};
    ws_error error;
    bool reads = false;
    if (ws_source_file_read(path, &text, &error))
        ws_lines_read(&lines, path, text.chars, &(ws_choices){0}, &error);
    for (size_t i = 0; i < lines.assignment_count; i++)
        reads |= lines.assignments[i].path && ws_is_same_file(lines.assignments[i].path, other);
    ws_lines_free(&lines);
    ws_text_free(&text);
    return reads;
}
