// F12: saves the picture, and prints the command that draws it again.
#include "window/capture.h"

#include "bench/request.h"
#include "bench/terminal.h"
#include "io/file.h"
#include "os/files.h"

#include <inttypes.h>

static ws_label rival_of(const ws_selection *selection) {
    const ws_task own = selection->task, rivals = ws_side_task(selection, 1);
    ws_label text = ws_format("%s", selection->rival->name);
    for (size_t i = 0; own.workload->options[i].name; i++) {
        const ws_option *option = &own.workload->options[i];
        if (ws_task_value(&own, i) != ws_task_value(&rivals, i))
            ws_label_append(&text, "/%s:%s", option->name,
                            ws_option_text(option, ws_task_value(&rivals, i)).text);
    }
    return text;
}

static void add_camera(ws_text *command, const ws_view *view, const ws_camera *camera) {
    if (camera->count > 0)
        ws_text_print(command, " --zoom %.10g,%.10g", camera->first, camera->count);
    if (view->orbits && (camera->yaw != 0 || camera->pitch != 0))
        ws_text_print(command, " --orbit=%.4g,%.4g", camera->yaw, camera->pitch);
    if (view->follows_warp && camera->focus.is_chosen)
        ws_text_print(command, " --focus %u,%u%s", camera->focus.group, camera->focus.warp,
                      camera->focus.has_cell
                          ? ws_format(",%u,%u", camera->focus.array, camera->focus.element).text
                          : "");
}

static void print_command(const ws_session *session, const char *path) {
    const ws_options *options = session->options;
    const ws_wanted *wanted = &session->wanted;
    const ws_selection *selection = &wanted->selection;
    ws_text command = {0};
    ws_text_print(&command, "warpscope %s", selection->task.workload->name);
    ws_command_add(&command, "--method", selection->method->name);
    ws_command_add(&command, "--race", selection->rival ? rival_of(selection).text : NULL);
    ws_command_add(&command, "--view", selection->view->name);
    if (selection->picture && selection->view->shows_picture)
        ws_command_add(&command, "--picture", selection->picture->path);
    if (wanted->shows_recorded && selection->view == &ws_roofline_view)
        ws_command_add(&command, "--beside", wanted->recorded_name);
    ws_task task = selection->task;
    // With --output the input is the benchmark's, which a picture has to ask for.
    if (!task.is_for_picture && task.files.count == 0 && task.workload->options[0].implied)
        ws_task_set(&task, 0, ws_task_value(&task, 0));
    ws_command_add_task(&command, &task);
    ws_command_add(&command, "--device", selection->device[0] ? selection->device : NULL);
    ws_command_add(&command, "--source-dir", options->source_dir);
    const ws_catalog *catalog = options->request.catalog;
    for (size_t i = 0; i < catalog->kernel_count; i++) // all of them, so that each keeps its name
        if (catalog->kernels[i].workload == selection->task.workload->index)
            ws_command_add(&command, "--kernel", catalog->kernels[i].path);
    if (options->warp)
        ws_text_print(&command, " --warp %" PRIu64, options->warp);
    ws_command_add(&command, "--theme",
                   wanted->theme || options->theme ? ws_theme_names[wanted->theme] : NULL);
    add_camera(&command, selection->view, &wanted->place.camera);
    if (wanted->presents)
        ws_text_print(&command, " --present");
    if (wanted->scale != 1)
        ws_text_print(&command, " --scale %g", wanted->scale);
    // The first method's last step may come long before the end of a race.
    ws_command_add(
        &command, "--step",
        selection->rival && wanted->place.progress >= 1
            ? "end"
            : ws_format("%zu", ws_timeline_done(&session->running.report.playbacks[0])).text);
    ws_text_print(&command, " --window %dx%d", wanted->width, wanted->height);
    ws_command_add(&command, "--screenshot", path);
    if (!command.failed)
        puts(command.chars);
    ws_stdout_flush();
    ws_text_free(&command);
}

void ws_save_snapshot(ws_session *session) {
    if (!session->running.report.playbacks[0].job) {
        ws_complain("F12 saved nothing, because nothing is running");
        return;
    }
    ws_label path;
    int number = 1;
    do
        path = ws_format("warpscope-%03d.png", number++);
    while (ws_path_info(path.text).exists);

    ws_error notice;
    if (ws_capture_png(session, session->wanted.width, session->wanted.height, path.text,
                       &notice)) {
        print_command(session, path.text);
        ws_error_set(&notice, WS_OK, "Saved %s", path.text);
    }
    ws_session_notify(session, &notice, notice.status == WS_OK ? 2 : 8);
}
