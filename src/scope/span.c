// How parallel a pass is. Its span is how long it would take with a processor for every work-item,
// if each access took one step. Atomics on one word go one after another, from when the first of
// them is ready.
#include "scope/judge.h"

typedef struct chain {
    uint32_t start, length;
} chain;

typedef struct ws_atomic_word {
    uint32_t stretch; // that `own` is for
    chain own, all;   // the second is through all groups, and only for global memory
} atomic_word;

static bool is_global(const ws_traced_pass *group, const ws_access *access) {
    return group->extents[access->array].memory < WS_MAX_BUFFERS;
}

static uint64_t extend(chain *self, uint32_t ready) {
    self->start = self->length++ == 0 ? ready : WS_MIN(self->start, ready);
    return (uint64_t)self->start + self->length;
}

static atomic_word *word_of(ws_chains *self, const ws_traced_pass *group, const ws_access *access,
                            ws_error *error) {
    const ws_extent *extent = &group->extents[access->array];
    atomic_word **words = &self->words[extent->memory];
    if (!*words) {
        size_t size = 0;
        for (const ws_extent *other = group->extents; other < group->extents + WS_NO_ARRAY; other++)
            if (other->memory == extent->memory)
                size = WS_MAX(size, (size_t)other->start + other->size);
        *words = ws_allocate(size / 4 + 1, sizeof **words, error);
    }
    return *words ? &(*words)[(extent->start + access->offset) / 4] : NULL;
}

bool ws_add_chains(ws_chains *chains, ws_trace *trace, const ws_traced_pass *group,
                   ws_error *error) {
    uint32_t *depths = ws_allocate(group->lanes, sizeof *depths, error);
    uint32_t barriers = UINT32_MAX, start = 0, end = 0; // of the present stretch
    bool ok = depths != NULL;
    for (size_t i = 0; ok && i < group->instruction_count; i++) {
        const ws_instruction *instruction = &group->instructions[i];
        const ws_access *first = &group->accesses[instruction->first];
        if (first->barriers != barriers) {
            barriers = first->barriers;
            start = end;
            chains->stretch++;
        }
        if (!ws_access_touches(group, first))
            continue;
        const bool is_atomic = ws_site_of(group, first)->act == WS_ACT_ATOMIC;
        const uint32_t steps = ws_elements_in(group, first);
        trace->totals.busy_steps += (uint64_t)steps * instruction->count;
        for (const ws_access *access = first; ok && access < first + instruction->count; access++) {
            uint32_t *depth = &depths[access->item - instruction->group * group->lanes];
            const uint32_t ready = WS_MAX(*depth, start);
            *depth = ready + steps;
            end = WS_MAX(end, *depth);
            atomic_word *word = is_atomic ? word_of(chains, group, access, error) : NULL;
            ok = word || !is_atomic;
            if (!word)
                continue;
            word->own.length = word->stretch == chains->stretch ? word->own.length : 0;
            word->stretch = chains->stretch;
            const uint64_t own = extend(&word->own, ready), all = extend(&word->all, ready);
            end = WS_MAX(end, (uint32_t)own);
            if (is_global(group, access))
                chains->longest = WS_MAX(chains->longest, all);
        }
    }
    chains->longest = WS_MAX(chains->longest, end);
    chains->longest_group = WS_MAX(chains->longest_group, end);
    chains->lanes += ws_round_up(group->lanes, trace->warp);
    free(depths);
    return ok;
}

// Small arrays, such as a filter, are left out: one work-item may well fetch those for its group.
static bool is_of_large_array(const ws_traced_pass *group, const ws_access *access) {
    enum { SMALL_GLOBAL_BYTES = 1024, SMALL_LOCAL_BYTES = 1000 };
    const ws_extent *extent = &group->extents[access->array];
    return extent->size > (is_global(group, access) ? SMALL_GLOBAL_BYTES : SMALL_LOCAL_BYTES);
}

static int busiest_first(const void *left, const void *right) {
    const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a < b) - (a > b);
}

bool ws_add_loads(ws_trace_totals *totals, const ws_traced_pass *group, ws_error *error) {
    uint32_t *loads = ws_allocate(3 * (size_t)group->lanes, sizeof *loads, error);
    if (!loads)
        return false;
    uint32_t *reads = loads + 2 * (size_t)group->lanes;
    for (const ws_access *access = group->accesses; access < group->accesses + group->access_count;
         access++) {
        if (!ws_access_touches(group, access) || !is_global(group, access))
            continue;
        uint32_t *load = &loads[access->item % group->lanes], *writes = load + group->lanes;
        *load += is_of_large_array(group, access) ? ws_elements_in(group, access) : 0;
        *writes +=
            ws_site_of(group, access)->act == WS_ACT_WRITE ? ws_elements_in(group, access) : 0;
        if (is_of_large_array(group, access) && ws_site_of(group, access)->act == WS_ACT_READ)
            reads[access->item % group->lanes] += ws_elements_in(group, access);
        totals->writes_each = WS_MAX(totals->writes_each, *writes);
    }
    qsort(reads, group->lanes, sizeof *reads, busiest_first);
    totals->busiest_reads = WS_MAX(totals->busiest_reads, reads[0]);
    totals->common_reads = WS_MAX(totals->common_reads, reads[WS_MIN(group->lanes / 4, 4)]);
    qsort(loads, group->lanes, sizeof *loads, busiest_first);
    const uint32_t eighth = WS_MAX(group->lanes / 8, 1);
    for (uint32_t i = 0; i < group->lanes; i++) {
        totals->load += loads[i];
        totals->load_if_all_busiest += i < eighth ? (uint64_t)loads[i] * group->lanes / eighth : 0;
    }
    free(loads);
    return true;
}

// Ends a stretch between barriers, and clears the counts. Its serial steps are those that the
// busiest lane goes on for after three quarters of the group have finished.
static void end_stretch(uint32_t *steps, uint32_t lanes, uint64_t *shared, uint64_t *serial) {
    qsort(steps, lanes, sizeof *steps, busiest_first);
    *shared += steps[lanes / 4];
    *serial += steps[0] - steps[lanes / 4];
    memset(steps, 0, lanes * sizeof *steps);
}

bool ws_add_serial_steps(ws_chains *chains, const ws_traced_pass *group, ws_error *error) {
    uint32_t *steps = ws_allocate(group->lanes, sizeof *steps, error);
    if (!steps)
        return false;
    uint64_t shared = 0, serial = 0;
    uint32_t barriers = 0;
    bool has_work = false;
    for (size_t i = 0; i < group->instruction_count; i++) {
        const ws_instruction *instruction = &group->instructions[i];
        const ws_access *first = &group->accesses[instruction->first];
        if (!ws_access_touches(group, first) || !is_of_large_array(group, first))
            continue;
        if (first->barriers != barriers)
            end_stretch(steps, group->lanes, &shared, &serial);
        barriers = first->barriers;
        has_work = true;
        for (const ws_access *access = first; access < first + instruction->count; access++)
            steps[access->item % group->lanes] += ws_elements_in(group, first);
    }
    end_stretch(steps, group->lanes, &shared, &serial);
    chains->most_serial_steps = WS_MAX(chains->most_serial_steps, serial);
    chains->most_shared_steps = WS_MAX(chains->most_shared_steps, shared);
    if (has_work && (!chains->has_work || serial < chains->fewest_serial_steps))
        chains->fewest_serial_steps = serial;
    chains->has_work |= has_work;
    free(steps);
    return true;
}

// At a ragged edge a few lanes work alone, but for no longer than a whole group's lanes do.
uint64_t ws_serial_steps(const ws_chains *chains) {
    return WS_MAX(chains->fewest_serial_steps + chains->most_shared_steps,
                  chains->most_serial_steps) -
           chains->most_shared_steps;
}

void ws_chains_free(ws_chains *chains) {
    for (size_t i = 0; i < WS_MEMORIES; i++)
        free(chains->words[i]);
}
