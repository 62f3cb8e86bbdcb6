// Puts a submission in the place of its task's solution. A kernel's arguments go by their order,
// and a shader's memory by its bindings, so a student may choose the names.
#include "kernel_file/task.h"

#include <math.h>

// A submission as it has been read.
typedef struct submission {
    ws_file_origin origin;
    ws_lines lines;
    ws_signature signature;
} submission;

ws_file_origin ws_job_origin(const ws_job *job) {
    ws_machine *machine = job->problem->machine;
    return (ws_file_origin){machine, machine->sources, job->method->file, job->method->path,
                            ws_job_uses_opencl(job)};
}

static ws_label type_name(const ws_resource *resource) {
    static const char *const kinds[] = {[WS_RESOURCE_GLOBAL] = "a __global pointer",
                                        [WS_RESOURCE_LOCAL] = "a __local pointer",
                                        [WS_RESOURCE_STORAGE_BLOCK] = "a buffer",
                                        [WS_RESOURCE_UNIFORM_BLOCK] = "a uniform block",
                                        [WS_RESOURCE_COUNTER] = "an atomic counter"};
    const char *name = resource->type->tag ? resource->type->tag : resource->type->name;
    return ws_format("%s", kinds[resource->kind] ? kinds[resource->kind]
                           : name                ? name
                                                 : "the task's type");
}

// OpenCL takes a value as its bytes, so there a sign makes no difference.
static bool is_alike(const ws_resource *own, const ws_resource *given, bool minds_sign) {
    const ws_type *a = own->type, *b = given->type;
    if (own->kind != given->kind || own->kind != WS_RESOURCE_VALUE)
        return own->kind == given->kind &&
               (own->kind != WS_RESOURCE_IMAGE ||
                (a->image_kind == b->image_kind && a->is_texture == b->is_texture));
    const char number = (a->element ? a->element : a)->number,
               other = (b->element ? b->element : b)->number;
    return a->kind == b->kind && a->size == b->size &&
           (minds_sign ? number == other : (number == 'f') == (other == 'f'));
}

static void match_arguments(submission *self, const ws_signature *task) {
    const ws_signature *own = &self->signature;
    if (own->resource_count != task->resource_count)
        ws_refuse_line(&self->lines, ws_source_line(own->line),
                       "%s has %zu arguments, but the host passes it %zu", own->entry,
                       own->resource_count, task->resource_count);
    for (size_t i = 0; i < own->resource_count; i++)
        if (!is_alike(&own->resources[i], &task->resources[i], false))
            ws_refuse_line(&self->lines, ws_source_line(own->resources[i].line),
                           "declare argument %zu of %s as %s, since that is what the host passes",
                           i + 1, own->entry, type_name(&task->resources[i]).text);
}

// The task's resource that a shader's own stands for, or NULL.
static const ws_resource *counterpart(const ws_signature *task, const ws_resource *own) {
    const ws_resource *found = NULL;
    for (const ws_resource *given = task->resources; given < task->resources + task->resource_count;
         given++) {
        const bool has_slots =
            own->kind != WS_RESOURCE_VALUE && own->binding >= 0 && given->binding >= 0;
        if (given->kind != own->kind || given->type->is_texture != own->type->is_texture)
            continue;
        if (has_slots ? given->binding == own->binding : strcmp(given->name, own->name) == 0)
            return given;
        if (own->kind != WS_RESOURCE_VALUE && WS_MAX(given->binding, 0) == WS_MAX(own->binding, 0))
            found = given;
    }
    return found;
}

static void check_resource(submission *self, const ws_signature *task, const ws_resource *own) {
    const ws_resource *given = counterpart(task, own);
    const uint32_t line = ws_source_line(own->line);
    ws_label others = {""};
    for (size_t i = 0; i < task->resource_count; i++)
        if (task->resources[i].kind == own->kind)
            ws_label_add_item(&others, ", ", "%s",
                              (own->kind == WS_RESOURCE_VALUE
                                   ? ws_format("%s", task->resources[i].name)
                                   : ws_format("%d", task->resources[i].binding))
                                  .text);
    if (!given && !own->is_optional && own->kind == WS_RESOURCE_VALUE)
        ws_refuse_line(&self->lines, line, "the host does not set the uniform %s; it sets %s",
                       own->name, others.text[0] ? others.text : "none");
    if (!given && !own->is_optional)
        ws_refuse_line(&self->lines, line, "the host gives nothing at binding %d; it has %s",
                       own->binding, others.text[0] ? others.text : "none of this kind");
    if (given && !own->is_optional && !is_alike(own, given, true))
        ws_refuse_line(&self->lines, line,
                       "declare 'uniform %s %s', since that is the type that the host sets",
                       type_name(given).text, own->name);
}

// Whether the argument is the resource's, or that of one of its members.
static bool belongs_to(const ws_arg *arg, const ws_resource *resource) {
    return ws_starts_with(arg->name, resource->name) &&
           strchr(".[", arg->name[strlen(resource->name)]);
}

static const ws_arg *renamed(submission *self, ws_dispatch *dispatch, const ws_arg *args) {
    ws_pool *pool = &dispatch->lines.pool;
    ws_arg *list = NULL;
    size_t count = 0;
    for (size_t i = 0; i < self->signature.resource_count; i++) {
        const ws_resource *own = &self->signature.resources[i],
                          *given = counterpart(&dispatch->signature, own);
        for (const ws_arg *arg = args;
             given && is_alike(own, given, true) && arg->kind != WS_ARG_END; arg++) {
            if (!belongs_to(arg, given))
                continue;
            list = ws_pool_grow(pool, list, count, sizeof *list);
            list[count] = *arg;
            list[count++].name =
                ws_pool_print(pool, "%s%s", own->name, arg->name + strlen(given->name));
        }
    }
    list = ws_pool_grow(pool, list, count, sizeof *list);
    list[count] = (ws_arg){.kind = WS_ARG_END};
    return list;
}

static bool check_fit(submission *self, const ws_signature *task) {
    if (setjmp(self->lines.pool.on_failure))
        return ws_lines_failed(&self->lines);
    if (self->origin.is_opencl)
        match_arguments(self, task);
    for (size_t i = 0; !self->origin.is_opencl && i < self->signature.resource_count; i++)
        check_resource(self, task, &self->signature.resources[i]);
    return true;
}

// A grid that is fixed, and larger than every size that is tried, would pass them all. A smaller
// one is allowed, since one of those sizes shows whether the kernel loops over the rest.
static bool check_grid(const ws_lines *own, ws_size task_size, ws_error *error) {
    enum { ALWAYS_ALLOWED = 1 << 16, MOST_FOR_EACH = 64 };
    const double items = ws_size_volume(ws_lines_size(own)), needed = ws_size_volume(task_size);
    return !own->grid_line || items <= fmax(ALWAYS_ALLOWED, MOST_FOR_EACH * needed) ||
           WS_FAIL(error, WS_ERROR_FILE,
                   "%s:%u: this grid has %s work-items where the task's size is %s; make it follow "
                   "the task's lets",
                   own->path, own->grid_line, ws_format_count((uint64_t)items).text,
                   ws_size_name(task_size).text);
}

static bool substitute(submission *self, ws_dispatch *dispatch, const uint32_t group[3],
                       const ws_defines *defines) {
    ws_lines *lines = &dispatch->lines;
    if (setjmp(lines->pool.on_failure))
        return ws_lines_failed(lines);
    dispatch->file = self->origin.file;
    lines->path = self->origin.path;
    lines->defines = *defines;
    if (group[0] > 0)
        memcpy(dispatch->signature.group_size, group, sizeof dispatch->signature.group_size);
    lines->grid_line = self->lines.grid_line;
    if (self->lines.grid_line) {
        memcpy(lines->grid, self->lines.grid, sizeof lines->grid);
        lines->dimensions = self->lines.dimensions;
    }
    for (size_t i = 0; !self->origin.is_opencl && i < lines->repeat; i++)
        dispatch->args[i] = renamed(self, dispatch, dispatch->args[i]);
    return true;
}

// The task's lines and its solution's declarations say what the submission is compiled with.
static bool read_submission(submission *self, const ws_dispatch *task, ws_error *error) {
    ws_choices names = {.is_submission = true};
    for (const ws_let *let = task->lines.lets; let < task->lines.lets + task->lines.let_count;
         let++) {
        names.lets[names.let_count].name = let->name;
        names.lets[names.let_count++].value = let->value;
    }
    if (!ws_origin_lines(&self->origin, &names, &self->lines, error))
        return false;
    self->lines.defines = task->lines.defines;
    self->lines.entry = task->signature.entry;
    return ws_origin_signature(&self->origin, &self->lines, &self->signature, error) &&
           check_fit(self, &task->signature);
}

bool ws_submission_read(ws_dispatch *dispatch, const ws_job *job, ws_choices choices,
                        ws_error *error) {
    const ws_file_origin origin = ws_task_origin(job);
    submission self = {.origin = ws_job_origin(job)};
    ws_dispatch task = {0};
    bool ok = ws_origin_lines(&origin, &choices, &task.lines, error) &&
              ws_origin_signature(&origin, &task.lines, &task.signature, error) &&
              read_submission(&self, &task, error) &&
              check_grid(&self.lines, ws_lines_size(&task.lines), error);
    uint32_t group[3];
    for (size_t axis = 0; axis < 3; axis++)
        group[axis] = self.signature.group_size[0] ? self.signature.group_size[axis]
                                                   : (uint32_t)self.lines.group[axis];
    if (ok && task.lines.lanes_macro) {
        choices.lanes = group[0] * group[1] * group[2];
        ok = choices.lanes != 1 ||
             WS_FAIL(error, WS_ERROR_FILE,
                     "%s has work groups of one lane, which leaves the task nothing to do",
                     self.origin.file);
    }
    ok = ok && ws_task_solve(dispatch, job, &choices, error) &&
         substitute(&self, dispatch, group, &task.lines.defines);
    ws_dispatch_free(&task);
    ws_lines_free(&self.lines);
    ws_signature_free(&self.signature);
    return ok;
}

bool ws_submission_launch(ws_job *job, const char *entry, ws_size size, ws_pass *pass,
                          ws_error *error) {
    const ws_file_origin origin = ws_job_origin(job);
    ws_choices names = {.let_count = ws_size_rank(size), .is_submission = true};
    for (size_t axis = 0; axis < names.let_count; axis++) {
        names.lets[axis].name = job->method->own->lets[axis].name;
        names.lets[axis].value = (int64_t)(size.count ? size.count : size.shape[axis]);
    }
    ws_lines lines = {0};
    const bool ok =
        ws_origin_lines(&origin, &names, &lines, error) && check_grid(&lines, size, error);
    for (size_t axis = 0; ok && entry && lines.group_line && axis < 3; axis++)
        pass->group_size[axis] = (size_t)lines.group[axis];
    pass->kernel = ws_plan_kernel(&job->plan, ws_job_own_kernel(job, entry, pass));
    for (size_t axis = 0; ok && axis < 3; axis++)
        pass->groups[axis] =
            (size_t)ws_divide_up(lines.grid[axis], WS_MAX(pass->group_size[axis], 1));
    ws_lines_free(&lines);
    return ok;
}
