// Cases that a submission's own numbers suggest. No fixed list of inputs and sizes has the -999 or
// the 640 that one kernel treats specially, but that kernel's text does.
#include "grade/search.h"

static ws_literals literals_of(const ws_search *self, ws_sources sources, const char *file) {
    ws_source source = {0};
    ws_literals found = {0};
    if (ws_source_expand(&sources, file, self->lines.defines.text, &source, NULL)) {
        found = ws_find_literals(source.text.chars);
        ws_text_free(&source.text);
    }
    return found;
}

bool ws_try_suggestions(ws_grader *grader, ws_error *error) {
    const char *task = grader->method->own->task_path.text;
    if (!grader->is_right)
        return true;
    ws_search *self = ws_allocate(1, sizeof *self, error);
    if (!self)
        return false;
    self->grader = grader;
    self->error = error;
    bool ok = ws_lines_text(task, &self->task_text, error) &&
              ws_lines_read(&self->lines, task, self->task_text.chars, &(ws_choices){0}, error);
    if (ok) {
        const ws_sources handed_in = {ws_app_files, .edits = &grader->worker->setup.folder->edits};
        self->own = literals_of(self, handed_in, grader->method->file);
        self->solutions = literals_of(self, ws_sources_by_path(), task);
        ws_search_values(self);
        if (grader->grading->added_sizes & ws_size_bit(WS_SIZE_AWKWARD))
            ws_search_sizes(self);
        ok = !self->has_failed;
    }
    ws_lines_free(&self->lines);
    ws_text_free(&self->task_text);
    free(self);
    return ok;
}
