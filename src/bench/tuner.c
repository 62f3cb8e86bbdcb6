#include "bench/tuner.h"

#include "base/number.h"
#include "os/clock.h"
#include "os/interrupt.h"
#include "workloads/matmul/workload.h"

#include <math.h>
#include <string.h>

static const double search_seconds = 45, seconds_per_shape = 0.25;

typedef struct search {
    ws_terminal *terminal;
    ws_problem *problem;
    const ws_method *method;
    const ws_tile_slot *slot;
    ws_matmul_tile in_use; // before the search
    ws_tuned best;
    double best_rate;
    size_t wrong_count;
} search;

// The planner reads the machine's tuning, so a candidate is tried by putting it there.
static void try_shape(search *self, ws_matmul_tile tile) {
    ws_tuned entry = self->best;
    entry.choice = ws_tile_name(tile);
    ws_error error;
    ws_measurement measured = {0};
    ws_job *job = ws_tuning_set(&self->problem->machine->tuning, &entry, &error)
                      ? ws_job_create(self->problem, self->method, &error)
                      : NULL;
    // The planner passes over a tile that is too large for the device.
    const bool fits = job && memcmp(&((ws_matmul_job *)job)->tile, &tile, sizeof tile) == 0;
    if (job && !fits)
        ws_error_set(&error, WS_ERROR_LIMIT, "it is too large for this device");
    const bool ran = fits && ws_measure(job, &(ws_measure_params){.budget = seconds_per_shape},
                                        &measured, &error);
    ws_job_destroy(job);

    const double rate = ws_measurement_rate(&measured);
    ws_terminal_print(self->terminal, WS_INK_PLAIN, "  %-20s", entry.choice.text);
    if (!ran)
        ws_terminal_print(self->terminal, WS_INK_DIM, "does not run: %.*s\n",
                          (int)strcspn(error.message, "\n"), error.message);
    else if (!measured.verdict.correct)
        ws_terminal_print(self->terminal, WS_INK_RED, "WRONG: %s\n", measured.verdict.message.text);
    else
        ws_terminal_print(self->terminal, WS_INK_PLAIN, "%s\n", ws_format_rate(rate, "FLOP").text);
    self->wrong_count += ran && !measured.verdict.correct;
    if (ran && measured.verdict.correct && rate > self->best_rate) {
        self->best = entry;
        self->best_rate = rate;
    }
}

static bool find_slot(search *self, ws_error *error) {
    ws_job *job = ws_job_create(self->problem, self->method, error);
    if (!job)
        return false;
    self->slot = ws_tile_slot_find(((ws_matmul_job *)job)->tuning_slot);
    self->in_use = ((ws_matmul_job *)job)->tile;
    ws_job_destroy(job);
    return self->slot != NULL;
}

static bool tune_method(search *self, double deadline, ws_error *error) {
    ws_machine *machine = self->problem->machine;
    const ws_cl_device *device = &machine->bridge.cl.device;
    ws_terminal_print(self->terminal, WS_INK_BOLD, "%s · %s · %s\n", self->method->name,
                      ws_size_label(self->problem->size).text, device->name.text);
    if (!find_slot(self, error))
        return false;
    self->best =
        (ws_tuned){device->name, device->driver_version, ws_format("%s", self->slot->name), {""}};
    size_t count = 0;
    while (self->slot->candidates[count].rows)
        count++;
    try_shape(self, self->in_use); // first, so that running out of time loses nothing
    for (size_t i = 0; i < count && ws_now() < deadline && !ws_interrupted(); i++) {
        ws_terminal_progress(self->terminal, "tuning", (double)i / (double)count);
        if (memcmp(&self->slot->candidates[i], &self->in_use, sizeof self->in_use) != 0)
            try_shape(self, self->slot->candidates[i]);
    }
    if (self->best_rate == 0)
        return WS_FAIL(error, WS_ERROR_DEVICE,
                       "no tile shape gave a right result, so nothing is stored");
    if (self->wrong_count > 0)
        ws_complain(
            ws_format("warning: %zu of the shapes gave a wrong result, so the kernel or the "
                      "driver has a fault that the chosen shape may only hide",
                      self->wrong_count)
                .text);
    ws_terminal_print(self->terminal, WS_INK_GREEN, "  best: %s\n\n", self->best.choice.text);
    return ws_tuning_set(&machine->tuning, &self->best, error);
}

// From plenty of work for every compute unit down to too little.
static ws_sweep usual_sizes(const ws_cl_device *device) {
    if (!device->is_gpu)
        return (ws_sweep){{{.count = 1024}}, 1};
    const uint64_t edge = ws_round_up((uint64_t)sqrt(7000.0 * device->compute_units), 128);
    return (ws_sweep){{{.count = 3 * edge}, {.count = edge}, {.count = edge * 3 / 4}}, 3};
}

bool ws_tune_matmul(ws_machine *machine, const ws_request *request, ws_terminal *terminal,
                    ws_error *error) {
    const double end = ws_now() + search_seconds;
    const ws_bridge *bridge = ws_machine_cl(machine, error);
    if (!bridge)
        return false;
    const ws_sweep sizes = request->sizes.count ? request->sizes : usual_sizes(&bridge->cl.device);
    const size_t methods = bridge->cl.device.cuda_capability ? 2 : 1,
                 searches = sizes.count * methods;
    bool ok = true;
    for (size_t i = 0; ok && i < sizes.count && ws_now() < end && !ws_interrupted(); i++) {
        ws_problem *problem = ws_problem_create(&ws_matmul_workload, machine, &request->settings,
                                                sizes.items[i], error);
        ok = problem != NULL;
        for (size_t m = 0; ok && m < methods; m++) {
            search one = {terminal, problem,
                          .method = &ws_matmul_workload.methods[WS_MATMUL_TUNED + m]};
            const double share = (end - ws_now()) / (double)(searches - i * methods - m);
            ok =
                tune_method(&one, ws_now() + share, error) || error->status == WS_ERROR_UNSUPPORTED;
        }
        ws_problem_destroy(problem);
    }
    return ok;
}
