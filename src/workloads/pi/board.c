// Records where darts land, for the window.
#include "workloads/pi/workload.h"

#include "base/number.h"

#include <stdlib.h>

enum { MAX_PLOTTED_PER_STEP = 1 << 20, GROUP_SIZE = 16 };

bool ws_pi_watch(ws_job *base, ws_error *error) {
    ws_pi_job *job = (ws_pi_job *)base;
    ws_pi_board *board = &job->board;
    const ws_bridge *bridge = &base->problem->machine->bridge;
    const ws_cl_buffer cells = {.name = "the board",
                                .size = sizeof(cl_uint2) * WS_BOARD_EDGE * WS_BOARD_EDGE};
    const ws_cl_buffer marks = {.name = "the darts", .size = sizeof(cl_uint4) * WS_BOARD_MARKS};
    if (!ws_bridge_buffer_create(&board->cells, bridge, cells, error) ||
        !ws_bridge_buffer_create(&board->marks, bridge, marks, error) ||
        !ws_pi_compile(job, &board->program, "kernels/pi/plot.cl", 1,
                       (ws_dart_type)base->method->variant, error))
        return false;
    board->plot = ws_cl_program_kernel(&board->program, "plot", error);
    return board->plot != NULL;
}

void ws_pi_board_destroy(ws_pi_board *board) {
    ws_bridge_buffer_destroy(&board->cells);
    ws_bridge_buffer_destroy(&board->marks);
    ws_cl_program_destroy(&board->program);
}

static void touch(ws_pi_board *board) {
    ws_bridge_touch(&board->cells);
    ws_bridge_touch(&board->marks);
}

bool ws_pi_board_clear(ws_pi_job *job, ws_error *error) {
    ws_pi_board *board = &job->board;
    board->plotted = 0;
    touch(board);
    return ws_cl_fill(ws_pi_cl_of(job), board->cells.cl.memory, board->cells.cl.size, 0, error) &&
           ws_cl_fill(ws_pi_cl_of(job), board->marks.cl.memory, board->marks.cl.size, 0, error);
}

bool ws_pi_board_plot(ws_pi_job *job, uint64_t new_depth, ws_error *error) {
    ws_pi_board *board = &job->board;
    const ws_deal *deal = &job->darts.deal;
    const uint64_t quota =
        WS_MIN(new_depth - job->depth, ws_divide_up(MAX_PLOTTED_PER_STEP, deal->lanes));
    ws_cl_pass pass = ws_pi_throw_pass(job, (uint32_t)quota);
    pass.kernel = board->plot;
    pass.group_size[0] =
        WS_MIN(ws_cl_kernel_group_limit(ws_pi_cl_of(job), board->plot), GROUP_SIZE);
    pass.groups[0] = (size_t)ws_divide_up(deal->lanes, pass.group_size[0]);
    pass.args[7] = WS_MEMORY(board->cells.cl.memory);
    pass.args[8] = WS_MEMORY(board->marks.cl.memory);
    pass.args[9] = (ws_cl_arg){0};
    board->plotted += ws_deal_darts(deal, job->depth + quota) - ws_deal_darts(deal, job->depth);
    touch(board);
    return ws_cl_run(ws_pi_cl_of(job), &pass, 1, NULL, error);
}

bool ws_pi_board_check(ws_pi_job *job, ws_label *mismatch, ws_error *error) {
    ws_pi_board *board = &job->board;
    uint32_t *cells = ws_allocate(board->cells.cl.size, 1, error);
    const bool ok = cells && ws_bridge_read(&board->cells, cells, error);
    uint64_t darts = 0, hits = 0;
    for (size_t i = 0; ok && i < board->cells.cl.size / sizeof *cells; i++) {
        darts += cells[i];
        hits += i % 2 ? cells[i] : 0;
    }
    free(cells);
    const bool shows_all = board->plotted == job->darts.darts;
    if (ok && (darts != board->plotted || (shows_all && hits != job->darts.hits)))
        *mismatch = ws_format("the board shows %s hits in %s darts, which is not what was thrown",
                              ws_format_count(hits).text, ws_format_count(darts).text);
    return ok;
}
