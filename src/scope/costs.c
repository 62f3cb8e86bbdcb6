// What accesses cost: sectors of global memory, and conflicts between banks of local memory.
#include "scope/judge.h"

#include "base/checked.h"

// Lanes mostly ask in rising order, which makes an insertion the quickest way to keep it.
static size_t insert(uint32_t *units, size_t count, uint32_t unit) {
    size_t place = count;
    if (count == 0 || units[count - 1] < unit) {
        units[count] = unit;
        return count + 1;
    }
    while (place > 0 && units[place - 1] > unit)
        place--;
    if (place > 0 && units[place - 1] == unit)
        return count;
    memmove(units + place + 1, units + place, (count - place) * sizeof *units);
    units[place] = unit;
    return count + 1;
}

size_t ws_instruction_units(const ws_traced_pass *pass, const ws_instruction *instruction,
                            uint32_t units[WS_MOST_UNITS]) {
    const ws_access *first = &pass->accesses[instruction->first];
    const uint32_t start = pass->extents[first->array].start;
    const uint32_t shift = ws_log2_up(
        ws_array_of_access(pass, first)->space == WS_SPACE_LOCAL ? WS_BANK_BYTES : WS_SECTOR_BYTES);
    size_t count = 0;
    for (const ws_access *access = first; access < first + instruction->count; access++)
        for (uint32_t unit = (start + access->offset) >> shift;
             unit << shift < start + access->offset + access->size; unit++)
            count = insert(units, count, unit);
    return count;
}

static uint16_t cost_of(const ws_traced_pass *pass, const ws_instruction *instruction,
                        bool is_local) {
    uint32_t units[WS_MOST_UNITS];
    const size_t count = ws_instruction_units(pass, instruction, units);
    uint16_t asked[WS_BANKS] = {0}, most = 0;
    for (size_t i = 0; is_local && i < count; i++)
        if (++asked[units[i] % WS_BANKS] > most)
            most++;
    return is_local ? most : (uint16_t)count;
}

uint64_t ws_least_cost(const ws_traced_pass *pass, const ws_instruction *instruction) {
    const ws_access *first = &pass->accesses[instruction->first];
    const bool is_local = ws_array_of_access(pass, first)->space == WS_SPACE_LOCAL;
    return ws_divide_up((uint64_t)instruction->count * first->size,
                        is_local ? WS_BANKS * WS_BANK_BYTES : WS_SECTOR_BYTES);
}

// One file may be built into several kernels, and its lines are still the same lines.
static bool is_same_line(const ws_line_cost *a, const ws_line_cost *b) {
    if (a->act != b->act || ws_source_line(a->line) != ws_source_line(b->line))
        return false;
    if (a->array != b->array &&
        (!a->array || !b->array || strcmp(a->array->name, b->array->name) != 0 ||
         a->array->space != b->array->space))
        return false;
    return (a->kernel == b->kernel && a->line == b->line) ||
           strcmp(ws_source_file(&a->kernel->source, a->line),
                  ws_source_file(&b->kernel->source, b->line)) == 0;
}

static ws_line_cost *find_line(ws_trace *trace, const ws_line_cost *wanted, ws_error *error) {
    for (size_t i = 0; i < trace->line_count; i++)
        if (is_same_line(&trace->lines[i], wanted))
            return &trace->lines[i];
    ws_line_cost *larger =
        ws_list_with_room(trace->lines, trace->line_count, sizeof *larger, error);
    if (!larger)
        return NULL;
    trace->lines = larger;
    larger[trace->line_count] = *wanted;
    return &larger[trace->line_count++];
}

static void add_to_totals(ws_trace_totals *totals, const ws_traced_pass *group,
                          const ws_instruction *instruction) {
    const ws_access *first = &group->accesses[instruction->first];
    const ws_site *site = ws_site_of(group, first);
    if (!ws_access_touches(group, first)) {
        totals->barriers += instruction->count;
        return;
    }
    const bool is_local = ws_array_of_access(group, first)->space == WS_SPACE_LOCAL;
    const uint64_t elements = (uint64_t)instruction->count * ws_elements_in(group, first);
    totals->accesses[is_local][site->act] += instruction->count;
    totals->elements[is_local][site->act] += elements;
    totals->elements[is_local][WS_ACT_READ] += site->uses_result ? elements : 0;
    const uint32_t memory = group->extents[first->array].memory;
    if (memory < WS_MAX_BUFFERS) {
        totals->elements_of_buffer[memory][site->act] += elements;
        totals->elements_of_buffer[memory][WS_ACT_READ] += site->uses_result ? elements : 0;
    }
    if (is_local)
        totals->worst_bank_conflict = WS_MAX(totals->worst_bank_conflict, instruction->cost);
    else
        totals->sectors += instruction->cost;
}

bool ws_add_costs(ws_trace *trace, ws_traced_pass *group, ws_error *error) {
    for (ws_instruction *instruction = group->instructions;
         instruction < group->instructions + group->instruction_count; instruction++) {
        const ws_access *first = &group->accesses[instruction->first];
        const ws_site *site = ws_site_of(group, first);
        if (first->is_outside || site->act == WS_ACT_WATCH)
            continue;
        const ws_variable *array =
            ws_access_touches(group, first) ? ws_array_of_access(group, first) : NULL;
        ws_line_cost *line = find_line(
            trace,
            &(ws_line_cost){group->kernel, site->line, array, site->act, .first_byte = UINT32_MAX},
            error);
        if (!line)
            return false;
        instruction->cost = array ? cost_of(group, instruction, array->space == WS_SPACE_LOCAL) : 0;
        line->accesses += instruction->count;
        line->requests++;
        line->cost += instruction->cost;
        line->least_cost += array ? ws_least_cost(group, instruction) : 0;
        line->worst = WS_MAX(line->worst, instruction->cost);
        for (const ws_access *access = first; array && access < first + instruction->count;
             access++) {
            line->first_byte = WS_MIN(line->first_byte, array->offset + access->offset);
            line->end_byte = WS_MAX(line->end_byte, array->offset + access->offset + access->size);
        }
        add_to_totals(&trace->totals, group, instruction);
    }
    return true;
}

ws_label ws_cost_label(ws_space space, double cost) {
    if (space == WS_SPACE_LOCAL)
        return cost > 1 ? ws_format("%.0f-way conflict", cost) : ws_format("no conflict");
    return ws_format("%.3g sector%s", cost, cost == 1 ? "" : "s");
}

ws_label ws_line_cost_label(const ws_line_cost *line) {
    if (!line->array)
        return (ws_label){""};
    const ws_space space = line->array->space;
    return ws_cost_label(
        space, space == WS_SPACE_LOCAL ? line->worst : (double)line->cost / (double)line->requests);
}
