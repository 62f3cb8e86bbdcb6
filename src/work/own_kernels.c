// Making a user's file a method: of the workload that has its task, or of one for its //! lines.
#include "work/catalog.h"

#include "os/files.h"

#include <stdio.h>

enum { MOST_KEYS = 10, LONGEST_SOURCE_NAME = 160, LONGEST_STEM = WS_METHOD_NAME_SIZE - 12 };

static ws_label name_without_budget(const char *task) {
    return ws_format("%.*s", (int)strcspn(task, "/"), task);
}

static bool is_built_in(const ws_file_summary *summary) {
    return ws_starts_with(summary->task_path.text, WS_BUILT_IN_TASKS);
}

const ws_workload *ws_catalog_host_of(const ws_catalog *catalog, const ws_file_summary *summary) {
    const ws_workload *named = ws_catalog_find(catalog, name_without_budget(summary->task).text);
    return named && named->plan_submission && is_built_in(summary) ? named : NULL;
}

// Those without views must stay last.
static ws_workload *insert_workload(ws_catalog *catalog, const ws_workload *owner) {
    WS_ASSERT(catalog->count + 2 < WS_MAX_WORKLOADS);
    const size_t place = catalog->shown_count, count = catalog->count;
    for (size_t i = count + 2; i > place; i--) {
        catalog->workloads[i] = catalog->workloads[i - 1];
        catalog->workloads[i].index = i;
    }
    catalog->count = place;
    ws_catalog_add(catalog, owner);
    catalog->count = count + 1;
    return &catalog->workloads[place];
}

// Makes a method's name: cut between UTF-8 characters, and with no comma, which --method splits at.
static ws_label plain_name(const char *name, size_t length, size_t longest) {
    length = WS_MIN(length, longest);
    while (length > 0 && ((unsigned char)name[length] & 0xc0) == 0x80)
        length--;
    ws_label plain = ws_format("%.*s", (int)length, name);
    for (char *letter = plain.text; *letter; letter++)
        if (*letter == ',' || (unsigned char)*letter < ' ' ||
            (*letter == ' ' && (letter == plain.text || !letter[1])))
            *letter = '_';
    return plain;
}

// The file's stem, unless that is taken: then its whole name, and then the stem with a number.
static ws_label choose_name(const ws_workload *workload, const char *base) {
    const char *dot = strrchr(base, '.');
    const ws_label stem =
        plain_name(base, dot && dot > base ? (size_t)(dot - base) : strlen(base), LONGEST_STEM);
    ws_label name = ws_workload_method(workload, stem.text)
                        ? plain_name(base, strlen(base), LONGEST_STEM)
                        : stem;
    for (unsigned number = 2; ws_workload_method(workload, name.text); number++)
        name = ws_format("%s-%u", stem.text, number);
    return name;
}

static ws_label choose_source_name(const ws_catalog *catalog, const char *path) {
    const char *base = ws_path_last_part(path);
    if (strlen(path) > LONGEST_SOURCE_NAME)
        return ws_format("…%zu/%s", catalog->kernel_count + 1,
                         plain_name(base, strlen(base), LONGEST_STEM).text);
    return ws_format("%s%s", ws_embedded_find(ws_app_files, path) ? "./" : "", path);
}

// The file's lets become options, unless the workload has them from an earlier file.
static void add_lets(ws_option *options, const ws_file_summary *summary) {
    for (size_t i = 0; i < summary->let_count; i++) {
        size_t place = 1;
        while (options[place].name && strcmp(options[place].name, summary->lets[i].name) != 0)
            place++;
        if (!options[place].name && place + 1 < WS_MAX_OPTIONS)
            options[place] = (ws_option){summary->lets[i].name,
                                         WS_OPTION_COUNT,
                                         "a let of the kernel file",
                                         .most = INT64_MAX,
                                         .usual = (uint64_t)summary->lets[i].values[0],
                                         .is_let = true};
    }
}

static bool share_workload(const ws_file_summary *a, const ws_file_summary *b) {
    return strcmp(a->task_path.text, b->task_path.text) == 0 &&
           (a->task[0] || a->arrays == b->arrays);
}

static ws_workload *workload_for_lines(ws_catalog *catalog, ws_own_kernel *kernel) {
    const ws_file_summary *summary = &kernel->summary;
    ws_own_kernel *first = catalog->kernels;
    while (!share_workload(&first->summary, summary))
        first++;
    if (first == kernel) {
        // With its extension, a file's name cannot be a built-in workload's.
        const ws_label base =
            name_without_budget(summary->task[0] ? summary->task : ws_path_last_part(kernel->path));
        const ws_label plain = plain_name(base.text, strlen(base.text), LONGEST_STEM);
        ws_label name = plain;
        for (unsigned number = 2; ws_catalog_find(catalog, name.text); number++)
            name = ws_format("%s-%u", plain.text, number);
        memcpy(kernel->workload_name, name.text, sizeof kernel->workload_name - 1);
        ws_workload model = *catalog->file_workload;
        model.name = model.title = kernel->workload_name;
        model.path = summary->task[0] ? summary->task_path.text : kernel->path;
        model.gpu_size = model.cpu_size = model.window_size = summary->sizes[0];
        if (is_built_in(summary)) { // its one let is its size
            model.resize = NULL;
            model.gpu_size.count = 1 << 20;
            model.cpu_size.count = 1 << 16;
            model.most_bits = 24;
            model.things = "elements";
            model.size_help = "a number of elements from 1 up";
        }
        kernel->options[0] = model.options[0];
        if (!summary->task[0]) // its picture is to show the input that its author chose
            kernel->options[0].implied = NULL;
        model.options = kernel->options;
        model.built_in = NULL;
        kernel->workload = insert_workload(catalog, &model)->index;
    }
    if (!is_built_in(summary))
        add_lets(first->options, summary);
    ws_workload *workload = &catalog->workloads[first->workload];
    workload->uses_opencl |= !summary->is_shader;
    return workload;
}

bool ws_catalog_add_kernel(ws_catalog *catalog, const char *path, const ws_file_summary *summary,
                           ws_error *error) {
    for (size_t i = 0; i < catalog->kernel_count; i++)
        if (strcmp(catalog->kernels[i].path, path) == 0)
            return true;
    if (catalog->kernel_count == WS_MAX_OWN_KERNELS)
        return WS_FAIL(error, WS_ERROR_LIMIT,
                       "--kernel takes at most %d files; --check takes any number",
                       WS_MAX_OWN_KERNELS);
    ws_own_kernel *kernel = &catalog->kernels[catalog->kernel_count];
    *kernel = (ws_own_kernel){path, choose_source_name(catalog, path), .summary = *summary};
    const ws_workload *host = ws_catalog_host_of(catalog, summary);
    ws_workload *workload =
        host ? &catalog->workloads[host->index] : workload_for_lines(catalog, kernel);
    ws_method method = catalog->file_workload->built_in[0];
    method.plan = host ? host->plan_submission : method.plan;
    method.summary = summary->about.text[0] ? kernel->summary.about.text : method.summary;
    method.is_shader = summary->is_shader;
    method.own = &kernel->summary;
    kernel->workload = workload->index;
    snprintf(kernel->name, sizeof kernel->name, "%.*s", WS_METHOD_NAME_SIZE - 1,
             choose_name(workload, ws_path_last_part(path)).text);
    const ws_label tab = plain_name(kernel->name, strlen(kernel->name), sizeof kernel->tab - 1);
    memcpy(kernel->tab, tab.text, sizeof kernel->tab);
    method.name = kernel->name;
    method.tab = kernel->tab;
    method.title = ws_path_last_part(path);
    method.role = ws_workload_key_count(workload) < MOST_KEYS ? WS_ROLE_METHOD : WS_ROLE_EXTRA;
    method.file = kernel->source.text;
    method.path = path;
    if (!ws_workload_add_method(workload, &method, error))
        return false;
    catalog->kernel_count++;
    return true;
}
