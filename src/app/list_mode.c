// --list and --dump-source: what is inside the program.
#include "app/modes.h"

#include "io/file.h"
#include "ui/view.h"

#include <string.h>
#include <unistd.h>

static void list_workload(const ws_workload *workload) {
    static const char *const roles[] = {
        [WS_ROLE_EXTRA] = "", [WS_ROLE_BASELINE] = "host", [WS_ROLE_PEER] = "peer"};
    const ws_method_list methods = ws_catalog_methods(workload);
    printf("%s (key %d)\n", workload->name, workload->key);
    for (ws_role role = WS_ROLE_METHOD; role <= WS_ROLE_PEER; role++) {
        for (size_t i = 0; i < methods.count; i++) {
            const ws_method *method = methods.items[i];
            if (method->role == role)
                printf("  %-5s %-14s %s\n",
                       roles[role] ? roles[role]
                                   : ws_format("F%td", method - workload->methods + 1).text,
                       method->name, method->title);
        }
    }
    printf("  views:    %s\n", ws_view_names(workload).text);
    if (workload->patterns[0])
        printf("  patterns: %s\n", ws_join_names(workload->patterns).text);
    if (workload->paths[0])
        printf("  paths:    %s\n", ws_join_names(workload->paths).text);
}

int ws_run_list(void) {
    for (size_t i = 0; i < WS_WORKLOAD_COUNT; i++) {
        if (i > 0)
            putchar('\n');
        list_workload(ws_workloads[i]);
    }
    return 0;
}

// A file that is there already may hold someone's edits, so it stays.
static bool dump_file(const char *folder, const ws_embedded_file *file, size_t *kept,
                      ws_error *error) {
    ws_text path = {0};
    ws_text_print(&path, "%s/%.*s", folder, (int)(strrchr(file->name, '/') - file->name),
                  file->name);
    bool ok = !path.failed && ws_make_folder(path.chars, error);
    ws_text_print(&path, "%s", strrchr(file->name, '/'));
    ws_output output;
    if (ok && access(path.chars, F_OK) == 0) {
        ++*kept;
    } else if (ok && ws_output_open(&output, path.chars, error)) {
        fwrite(file->bytes, 1, file->size, output.stream);
        ok = ws_output_close(&output, true, error);
    } else {
        ok = false;
    }
    ws_text_free(&path);
    return ok;
}

int ws_run_dump_source(const char *folder) {
    ws_error error = {WS_ERROR_MEMORY, "out of memory"};
    size_t count = 0, kept = 0;
    for (; ws_app_files[count].name; count++)
        if (!dump_file(folder, &ws_app_files[count], &kept, &error))
            return ws_exit_with(&error);
    printf("Wrote %zu files to %s", count - kept, folder);
    if (kept > 0)
        printf(", and left %zu that were there as they are", kept);
    puts(". Run them with --source-dir.");
    return 0;
}
