// The texts of tasks: finding one, its budget, and the copy that students get.
#include "kernel_file/task.h"

#include "io/file.h"
#include "os/files.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>

static const char blanks[] = " \t";

// Appends the word at the start of `text` in small letters, and gives what follows its blanks.
static const char *take_word(const char *text, ws_label *task) {
    for (; isalnum((unsigned char)*text) || *text == '-' || *text == '_'; text++)
        ws_label_append(task, "%c", tolower((unsigned char)*text));
    return text + strspn(text, blanks);
}

// It may be anywhere, since students put their names above that comment.
ws_label ws_task_named_in(const char *text) {
    static const char mark[] = "warpscope";
    ws_label task = {""};
    for (const char *at = text; *at && !task.text[0]; at++) {
        if (strnlen(at, strlen(mark)) < strlen(mark) ||
            !ws_span_is((ws_span){at, strlen(mark)}, mark))
            continue;
        const char *next = at + strlen(mark) + strspn(at + strlen(mark), blanks);
        if (*next++ != ':')
            continue;
        next = take_word(next + strspn(next, blanks), &task);
        const char *second = *next == '/' ? next + 1 + strspn(next + 1, blanks) : "";
        if (isalnum((unsigned char)*second)) {
            ws_label_append(&task, "/");
            take_word(second, &task);
        }
    }
    return task;
}

static ws_label name_of(const ws_embedded_file *exercise) {
    return ws_task_named_in((const char *)exercise->bytes);
}

// Course sites and browsers add to a file's name, as in "ada_07-scan (1).comp".
ws_label ws_task_of_file_name(const char *path) {
    for (const ws_embedded_file *exercise = ws_exercise_files; exercise->name; exercise++) {
        const char *name = ws_base_name(exercise->name);
        if (ws_contains_ignoring_case(ws_base_name(path),
                                      ws_format("%.*s", (int)strcspn(name, "."), name).text))
            return name_of(exercise);
    }
    return (ws_label){""};
}

// An exercise with a budget, such as "merge/search", also sets the task before its slash.
static const ws_embedded_file *exercise_for(const char *task) {
    for (const ws_embedded_file *exercise = ws_exercise_files; exercise->name; exercise++)
        if (ws_starts_with(ws_format("%s/", name_of(exercise).text).text,
                           ws_format("%s/", task).text))
            return exercise;
    return NULL;
}

bool ws_is_built_in_task(const char *name) {
    return exercise_for(name) != NULL;
}

ws_label ws_built_in_task(size_t index) {
    for (const ws_embedded_file *exercise = ws_exercise_files; exercise->name; exercise++) {
        const ws_label name = name_of(exercise),
                       plain = ws_format("%.*s", (int)strcspn(name.text, "/"), name.text);
        if (strchr(name.text, '/') && exercise_for(plain.text) == exercise && index-- == 0)
            return plain;
        if (index-- == 0)
            return name;
    }
    return (ws_label){""};
}

bool ws_task_find(const char *task, ws_file_summary *summary, ws_error *error) {
    const ws_embedded_file *exercise = exercise_for(task);
    if (!exercise && !ws_path_info(task).exists)
        return WS_FAIL(
            error, WS_ERROR_ARGUMENT,
            "there is no task or file called '%s'; warpscope --list has the built-in tasks", task);
    snprintf(summary->task, sizeof summary->task, "%.63s", exercise ? task : ws_base_name(task));
    summary->task_path = ws_format_path("%s", exercise ? exercise->name : task);
    return true;
}

// What follows the keyword if the line is "//! KEYWORD ...", and otherwise NULL.
static const char *after_keyword(const char *line, const char *keyword) {
    line += strspn(line, blanks);
    return ws_take_sign(&line, "//!") && ws_starts_with(line, keyword) &&
                   !isalnum((unsigned char)line[strlen(keyword)]) && ws_take_sign(&line, keyword) &&
                   *line != '='
               ? line + strspn(line, ": ")
               : NULL;
}

static void imply(ws_text *text, const char *measure, uint64_t most, const char *advice) {
    for (const char *line = text->chars; line; line = strchr(line, '\n'), line += line != NULL) {
        const char *own = after_keyword(line, "budget");
        most = own && ws_starts_with(own, measure) ? 0 : most;
    }
    if (most > 0)
        ws_text_print(text, "%s//! budget %s <= %" PRIu64 ": %s\n",
                      ws_ends_with(text->chars, "\n") ? "" : "\n", measure, most, advice);
}

bool ws_task_text(const char *path, ws_seriality implied, ws_text *text, ws_error *error) {
    if (!ws_lines_text(path, text, error))
        return false;
    imply(text, "span", implied.span, "share the work among more work-items");
    imply(text, "idle_lanes", implied.idle_lanes,
          "give every work-item a share, and launch none that has no work");
    imply(text, "imbalance", implied.imbalance, "let the whole group share the accesses evenly");
    imply(text, "serial_steps", implied.serial_steps, "let the whole group share this part");
    imply(text, "work", implied.work, "let no work-item repeat what another does");
    imply(text, "writes_each", implied.writes_each, "share the work among more work-items");
    imply(text, "lone_reads", implied.lone_reads, "let several work-items share these reads");
    return !text->failed || WS_FAIL(error, WS_ERROR_MEMORY, "out of memory");
}

// A built-in task is known by its name, so its copy does without the //! lines.
bool ws_task_student_copy(const char *path, const char *text, ws_text *copy, ws_error *error) {
    const bool keeps_lines = !ws_starts_with(path, WS_BUILT_IN_TASKS);
    uint32_t number = 1, opened_at = 0, parts = 0;
    for (const char *line = text; *line; number++) {
        const int length = (int)strcspn(line, "\n"), indent = (int)strspn(line, blanks);
        const char *hint = after_keyword(line, "solution"), *end = after_keyword(line, "end");
        if (hint ? opened_at : end && !opened_at)
            return WS_FAIL(error, WS_ERROR_FILE,
                           "%s:%u: each '//! solution' needs one '//! end' after it", path, number);
        if (hint)
            ws_text_print(copy, "%.*s// TODO%s%.*s\n", indent, line,
                          hint < line + length ? ": " : "", (int)(line + length - hint), hint);
        else if (!opened_at && (keeps_lines || !ws_starts_with(line + indent, "//!")))
            ws_text_print(copy, "%.*s\n", length, line);
        opened_at = hint ? number : end ? 0 : opened_at;
        parts += end != NULL;
        line += length + (line[length] == '\n');
    }
    if (opened_at)
        return WS_FAIL(error, WS_ERROR_FILE, "%s:%u: this '//! solution' has no '//! end'", path,
                       opened_at);
    if (parts == 0)
        return WS_FAIL(error, WS_ERROR_FILE,
                       "%s would give its solution away; put '//! solution' before the part that "
                       "students write, and '//! end' after it",
                       path);
    return !copy->failed || WS_FAIL(error, WS_ERROR_MEMORY, "out of memory");
}

ws_choices ws_choices_of(const ws_task *task, const ws_method *method) {
    const ws_workload *workload = task->workload;
    ws_choices choices = {.column = task->column, .seed = task->seed, .planted = task->planted};
    if (workload->path)
        choices.pattern = (uint32_t)ws_task_value(task, 0);
    for (size_t i = 1; workload->path && workload->options[i].name; i++) {
        if (!task->options[i].is_given)
            continue;
        choices.lets[choices.let_count].name = workload->options[i].name;
        choices.lets[choices.let_count++].value = (int64_t)task->options[i].value;
    }
    // A built-in task's lets are the sides of its size.
    const ws_size size = task->size;
    if (workload->resize || memcmp(&size, &method->own->sizes[0], sizeof size) == 0)
        return choices;
    for (size_t axis = 0; axis < ws_size_rank(size); axis++) {
        choices.lets[choices.let_count].name = method->own->lets[axis].name;
        choices.lets[choices.let_count++].value =
            (int64_t)(size.count ? size.count : size.shape[axis]);
    }
    return choices;
}

bool ws_read_budget(const ws_method *method, const ws_task *task, uint32_t lanes, ws_budget *budget,
                    ws_error *error) {
    const char *path = ws_is_submission(method) ? method->own->task_path.text : method->path;
    ws_choices choices = task ? ws_choices_of(task, method) : (ws_choices){0};
    choices.lanes = lanes;
    ws_text text = {0};
    ws_lines lines = {0};
    const bool ok = ws_task_text(path, method->own->implied, &text, error) &&
                    ws_lines_read(&lines, path, text.chars, &choices, error);
    *budget = lines.budget;
    ws_lines_free(&lines);
    ws_text_free(&text);
    return ok;
}
