#include "scope/run.h"

#include "os/process.h"
#include "scope/judge.h"
#include "scope/lockstep.h"

#include <pthread.h>

// What is quick to trace: so many accesses in a pass and in all, and for a sample also so many
// work-items, though always a few groups.
enum { QUICK_ACCESSES = 3 << 20, QUICK_ACCESSES_IN_ALL = 6 << 20, QUICK_ITEMS = 1 << 17 };
enum { LEAST_SAMPLE = 3 };

// The first batch has about so many work-items. Later ones aim at so many words of records, which
// still fit a processor's cache, but have enough groups to keep its cores busy.
enum { FIRST_ITEMS = 1 << 12, BATCH_WORDS = 2 << 20, LEAST_BATCH = 4 };

typedef struct run {
    ws_runs *runs;
    ws_trace *trace; // NULL if only the result is wanted
    ws_findings *suspects;
    ws_lockstep lockstep;
    uint64_t accesses, kept_accesses; // in all passes
    ws_run_end end;
    bool must_restart; // a batch had no room, after it had changed memory

    // The batch that a second thread is judging, while the device runs the next.
    struct {
        pthread_t thread;
        bool is_running, has_failed;
        struct walk *walk;
        ws_batch batch;
        uint32_t *records;
        ws_error error;
    } behind;
} run;

// The groups of one pass, and how far the run has come with them.
typedef struct walk {
    ws_traced_pass *pass;
    ws_judge judge;
    ws_chains chains;
    uint32_t *groups;
    size_t count, done;
    size_t batch_size;
    uint64_t accesses;
    size_t access_room, instruction_room, watched_room, kept_room; // of the pass's arrays
    bool must_be_quick, may_end_early;
} walk;

static bool too_large(ws_error *error) {
    return WS_FAIL(error, WS_ERROR_LIMIT, "at this size it does too much to be traced");
}

// Appends `count` items to an array of `length`, and returns where they are.
static void *append(void **array, size_t *length, size_t *room, const void *items, size_t count,
                    size_t size) {
    if (*length + count > *room || !*array) {
        const size_t larger_room = 2 * (*length + count) + 1;
        void *larger = realloc(*array, larger_room * size);
        if (!larger)
            return NULL;
        *array = larger;
        *room = larger_room;
    }
    char *end = (char *)*array + *length * size;
    *length += count;
    return count ? memcpy(end, items, count * size) : end;
}

#define APPEND(array, length, room, items, count)                                                  \
    append((void **)&(array), &(length), &(room), items, count, sizeof *(array))

static bool keep(walk *self, const ws_traced_pass *group, uint32_t number, ws_error *error) {
    ws_traced_pass *pass = self->pass;
    const uint32_t first_access = (uint32_t)pass->access_count,
                   first_word = (uint32_t)pass->watched_count;
    ws_access *accesses = APPEND(pass->accesses, pass->access_count, self->access_room,
                                 group->accesses, group->access_count);
    ws_instruction *instructions =
        APPEND(pass->instructions, pass->instruction_count, self->instruction_room,
               group->instructions, group->instruction_count);
    if (!accesses || !instructions ||
        !APPEND(pass->watched, pass->watched_count, self->watched_room, group->watched,
                group->watched_count) ||
        !APPEND(pass->kept_groups, pass->kept_count, self->kept_room, &number, 1))
        return WS_FAIL(error, WS_ERROR_MEMORY, "out of memory");
    for (size_t i = 0; i < group->instruction_count; i++)
        instructions[i].first += first_access;
    for (size_t i = 0; group->watched_count > 0 && i < group->access_count; i++)
        if (ws_site_of(pass, &accesses[i])->act == WS_ACT_WATCH)
            accesses[i].value += first_word;
    return true;
}

// A loop with a barrier in it shows itself by the last barrier that the copy allows.
static void find_endless_barrier(walk *self, const ws_traced_pass *group) {
    const ws_access *last = group->accesses + group->access_count;
    while (last > group->accesses && last[-1].barriers == WS_MOST_BARRIERS)
        if (ws_site_of(group, --last)->act == WS_ACT_BARRIER && last->item % group->lanes == 0)
            break;
    if (last < group->accesses + group->access_count &&
        ws_site_of(group, last)->act == WS_ACT_BARRIER)
        ws_judge_endless(&self->judge, last);
}

// The views show the first groups, and those that have something to show.
static bool judge_batch(run *self, walk *own, const ws_batch *batch, const uint32_t *records,
                        ws_error *error) {
    ws_traced_pass *group = &self->lockstep.group;
    const bool has_ended = !batch->is_full && !batch->is_endless && !batch->went_outside;
    if (!ws_lockstep_begin(&self->lockstep, own->pass, batch, records, error))
        return false;
    for (size_t slot = 0; slot < batch->group_count; slot++) {
        const size_t shown = own->judge.found.count + self->suspects->count;
        if (!ws_put_in_lockstep(&self->lockstep, slot, self->runs->warp, error) ||
            !ws_add_costs(self->trace, group, error) ||
            !ws_add_chains(&own->chains, self->trace, group, error) ||
            !ws_add_loads(&self->trace->totals, group, error) ||
            !ws_add_serial_steps(&own->chains, group, error) ||
            !ws_judge_group(&own->judge, group, has_ended, error))
            return false;
        if (batch->has_too_many_barriers)
            find_endless_barrier(own, group);
        own->accesses += group->access_count;
        self->accesses += group->access_count;
        const bool has_room = own->pass->access_count <= QUICK_ACCESSES &&
                              self->kept_accesses <= QUICK_ACCESSES_IN_ALL &&
                              own->pass->kept_count <= QUICK_ACCESSES;
        if (!has_room && own->pass->kept_count > 0 &&
            own->judge.found.count + self->suspects->count == shown)
            continue;
        self->kept_accesses += group->access_count;
        if (!keep(own, group, batch->groups[slot], error))
            return false;
    }
    if (batch->is_endless)
        ws_judge_endless(&own->judge, &batch->endless);
    return true;
}

static void *judge_behind(void *context) {
    run *self = context;
    ws_thread_prepare();
    self->behind.has_failed = !judge_batch(self, self->behind.walk, &self->behind.batch,
                                           self->behind.records, &self->behind.error);
    return NULL;
}

static bool catch_up(run *self, ws_error *error) {
    if (self->behind.is_running)
        pthread_join(self->behind.thread, NULL);
    self->behind.is_running = false;
    if (self->behind.has_failed)
        *error = self->behind.error;
    return !self->behind.has_failed;
}

// Where a trace is to be quick, what this batch shows decides whether there is another.
static bool start_judging(run *self, walk *own, const ws_batch *batch, ws_error *error) {
    ws_recorder *recorder = self->runs->recorder;
    uint32_t *records = recorder->records;
    if (own->must_be_quick || own->may_end_early || own->done == own->count)
        return judge_batch(self, own, batch, records, error);
    recorder->records = self->behind.records;
    self->behind.records = records;
    self->behind.walk = own;
    self->behind.batch = *batch;
    self->behind.is_running = pthread_create(&self->behind.thread, NULL, judge_behind, self) == 0;
    return self->behind.is_running || judge_batch(self, own, batch, records, error);
}

static int compare_groups(const void *left, const void *right) {
    const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static bool run_batch(run *self, walk *own, ws_error *error) {
    ws_runs *runs = self->runs;
    const size_t most = runs->most_groups ? runs->most_groups : SIZE_MAX;
    ws_batch batch = {own->groups + own->done,
                      .group_count =
                          WS_MIN(WS_MIN(own->batch_size, most),
                                 WS_MIN(own->count - own->done, ws_largest_batch(own->pass)))};
    qsort(own->groups + own->done, batch.group_count, sizeof *own->groups, compare_groups);
    if (!ws_run_batch(runs->recorder, own->pass, &batch, self->trace != NULL, error) ||
        !catch_up(self, error))
        return false;
    const bool is_endless = batch.is_endless || batch.has_too_many_barriers;
    if (batch.is_full && !is_endless && !batch.went_outside) {
        if (own->must_be_quick)
            return too_large(error);
        self->must_restart = batch.group_count > 1;
        runs->most_groups = ws_divide_up(batch.group_count, 8);
        if (self->must_restart)
            return true;
    }
    if (batch.went_outside || is_endless || batch.is_full)
        self->end = batch.went_outside ? WS_RUN_WENT_OUTSIDE : WS_RUN_STOPPED;
    own->done += batch.group_count;
    const size_t words = batch.word_count / WS_MAX(batch.group_count, 1) + 1;
    const size_t busy = WS_MIN(LEAST_BATCH, WS_RECORDER_WORDS / 2 / words);
    own->batch_size = WS_MAX(WS_MAX(WS_MIN(BATCH_WORDS / words, 8 * batch.group_count), busy), 1);
    if (!self->trace)
        return true;
    self->trace->is_cut_short = batch.went_outside || is_endless;
    self->trace->is_truncated = batch.is_full && !self->trace->is_cut_short;
    return start_judging(self, own, &batch, error);
}

static bool run_batches(run *self, walk *own, ws_error *error) {
    own->batch_size = WS_MAX(FIRST_ITEMS / own->pass->lanes, 1);
    while (own->done < own->count && self->end == WS_RUN_ENDED && !self->must_restart) {
        if (!run_batch(self, own, error))
            return false;
        if (self->behind.is_running)
            continue;
        const double expected =
            (double)own->accesses * (double)own->count / (double)WS_MAX(own->done, 1);
        if (own->must_be_quick && self->end == WS_RUN_ENDED &&
            (expected > QUICK_ACCESSES || self->accesses > QUICK_ACCESSES_IN_ALL))
            return too_large(error);
        if (own->may_end_early && own->done >= LEAST_SAMPLE && own->accesses > QUICK_ACCESSES / 2 &&
            expected > QUICK_ACCESSES)
            break;
    }
    return true;
}

static uint32_t *all_groups(size_t count, ws_error *error) {
    uint32_t *groups = ws_allocate(count, sizeof *groups, error);
    for (size_t i = 0; groups && i < count; i++)
        groups[i] = (uint32_t)i;
    return groups;
}

// Fills in the walk's groups, which the caller frees.
static bool choose_groups(const ws_runs *runs, walk *own, bool is_first, bool is_last,
                          ws_error *error) {
    const ws_traced_pass *pass = own->pass;
    const uint64_t wanted = runs->request->groups;
    own->count = pass->group_count;
    if (is_last && runs->groups) {
        own->count = runs->group_count;
        own->groups = ws_allocate(own->count, sizeof *own->groups, error);
        if (own->groups)
            memcpy(own->groups, runs->groups, own->count * sizeof *own->groups);
        return own->groups != NULL;
    }
    own->may_end_early = wanted == 0 && is_first && is_last && !runs->request->must_be_whole;
    own->must_be_quick = wanted == 0 && !own->may_end_early && !runs->groups;
    if (own->may_end_early)
        own->count = WS_MIN(own->count, WS_MAX(QUICK_ITEMS / pass->lanes, LEAST_SAMPLE));
    else if (is_last && wanted > 0)
        own->count = (size_t)WS_MIN(own->count, wanted);
    own->groups = own->may_end_early || own->count < pass->group_count
                      ? ws_choose_groups(pass->groups, own->count, error)
                      : all_groups(own->count, error);
    return own->groups != NULL;
}

// So that a late work-item also comes after the groups of other batches.
static void put_late_group_last(const ws_variation *variation, walk *own) {
    if (variation->order != WS_ORDER_ONE_LATE || variation->pass != own->pass->index)
        return;
    const uint32_t late = variation->late_item / own->pass->lanes;
    for (size_t i = 0; i + 1 < own->count; i++) {
        if (own->groups[i] == late) {
            own->groups[i] = own->groups[i + 1];
            own->groups[i + 1] = late;
        }
    }
}

static bool run_pass(run *self, ws_traced_pass *pass, bool is_first, bool is_last,
                     ws_error *error) {
    ws_runs *runs = self->runs;
    walk own = {pass, .judge = {self->trace, .suspects = self->suspects}};
    if (runs->recorder->traced->passes[pass->index].turns > WS_MOST_CL_TURNS / 8)
        return too_large(error);
    bool ok = ws_recorder_prepare(runs->recorder, pass, error) &&
              (ws_largest_batch(pass) > 0 || too_large(error)) &&
              choose_groups(runs, &own, is_first, is_last, error);
    if (ok)
        put_late_group_last(&runs->recorder->variation, &own);
    ok = ok && run_batches(self, &own, error);
    ok = catch_up(self, error) && ok;
    ws_detector_destroy(own.judge.detector);
    ws_chains_free(&own.chains);
    if (ok && self->trace && !self->must_restart) {
        self->trace->totals.span += own.chains.longest;
        self->trace->totals.serial_steps += ws_serial_steps(&own.chains);
        self->trace->totals.lane_steps += own.chains.longest_group * own.chains.lanes;
        self->trace->groups += pass->group_count;
        self->trace->groups_traced += own.done;
        ok = ws_judge_conclude(&own.judge, error);
        if (is_last && !runs->groups) {
            runs->groups = own.groups;
            runs->group_count = own.done;
            own.groups = NULL;
        }
    }
    free(own.groups);
    return ok;
}

static bool is_work(const ws_pass *pass) {
    return pass->kind == WS_PASS_DISPATCH && ws_volume(pass->groups) > 0;
}

static bool run_passes(run *self, ws_variation variation, ws_error *error) {
    ws_recorder *recorder = self->runs->recorder;
    const ws_plan *plan = recorder->traced;
    size_t remaining = 0;
    for (size_t i = 0; i < plan->run_length; i++)
        remaining += is_work(&plan->passes[i]);
    const size_t all = remaining;
    bool ok = ws_recorder_load(recorder, variation, error);
    for (size_t i = 0;
         ok && i < plan->run_length && self->end == WS_RUN_ENDED && !self->must_restart; i++) {
        if (plan->passes[i].kind == WS_PASS_COPY)
            ok = ws_recorder_copy(recorder, &plan->passes[i], error);
        if (!is_work(&plan->passes[i]))
            continue;
        ws_traced_pass unkept = {0};
        ws_traced_pass *pass =
            self->trace ? &self->trace->passes[self->trace->pass_count++] : &unkept;
        pass->index = i;
        ok = run_pass(self, pass, remaining == all, remaining == 1, error);
        remaining--;
    }
    ws_lockstep_free(&self->lockstep);
    free(self->behind.records);
    return ok &&
           (self->end != WS_RUN_ENDED || self->must_restart || ws_recorder_fetch(recorder, error));
}

ws_trace *ws_run_and_judge(ws_runs *runs, ws_variation variation, ws_findings *suspects,
                           ws_error *error) {
    for (;;) {
        run self = {runs, ws_allocate(1, sizeof(ws_trace), error), .suspects = suspects};
        if (!self.trace)
            return NULL;
        suspects->count = 0;
        self.trace->warp = runs->warp;
        self.trace->passes =
            ws_allocate(runs->recorder->traced->run_length, sizeof(ws_traced_pass), error);
        const bool ok = self.trace->passes && run_passes(&self, variation, error);
        if (ok && !self.must_restart)
            return self.trace;
        ws_trace_destroy(self.trace);
        if (!ok)
            return NULL;
    }
}

bool ws_run_again(ws_runs *runs, ws_variation variation, ws_run_end *end, ws_error *error) {
    run self;
    do {
        self = (run){.runs = runs};
        if (!run_passes(&self, variation, error))
            return false;
    } while (self.must_restart);
    *end = self.end;
    return true;
}
