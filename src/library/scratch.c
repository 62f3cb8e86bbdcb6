// A sorter's scratch memory, and where each of a plan's buffers lies in it.
#include "library/sorter.h"

#include "gpu/gl/objects.h"

size_t ws_sorter_scratch_size(const ws_sorter *sorter) {
    size_t size = 0;
    for (size_t i = 0; sorter && i < WS_MAX_BUFFERS; i++)
        size += sorter->scratch[i].size;
    return size;
}

bool ws_sorter_trim(ws_sorter *sorter, ws_error *error) {
    if (!ws_sorter_accepts(sorter, sorter, error))
        return false;
    for (size_t i = 0; i < WS_MAX_BUFFERS; i++) {
        ws_gl_buffer_destroy(&sorter->gl, &sorter->scratch[i].buffer);
        sorter->scratch[i].size = 0;
    }
    sorter->is_short_of_memory = false;
    return true;
}

enum { ENTRIES_SLOT = WS_MAX_BUFFERS - 1 };

// The old buffer goes first, so that the two need not fit together.
static bool replace_scratch(ws_sorter *sorter, size_t index, size_t size, ws_error *error) {
    GLuint *buffer = &sorter->scratch[index].buffer;
    if (index == ENTRIES_SLOT)
        sorter->known_bytes = 0;
    ws_gl_buffer_destroy(&sorter->gl, buffer);
    *buffer = ws_gl_scratch_create(&sorter->gl, &sorter->info, size, "scratch memory", error);
    sorter->scratch[index].size = *buffer ? size : 0;
    return *buffer != 0;
}

bool ws_sorter_reserve(ws_sorter *sorter, const size_t sizes[WS_MAX_BUFFERS], size_t percent_more,
                       ws_error *error) {
    for (size_t i = 0; i < WS_MAX_BUFFERS; i++) {
        const uint64_t had = sorter->scratch[i].size;
        if (sizes[i] <= had)
            continue;
        const uint64_t ample =
            WS_MIN(had + had * percent_more / 400 * 4, sorter->info.max_block_bytes);
        if (ample > sizes[i] && replace_scratch(sorter, i, (size_t)ample, NULL))
            continue;
        if (replace_scratch(sorter, i, sizes[i], error))
            continue;
        if (had > 0) // get the old size back, which ws_sorter_prepare may have promised
            replace_scratch(sorter, i, (size_t)had, NULL);
        return false;
    }
    return true;
}

// The caller's array that one of the plan's buffers stands for, or NULL for a scratch buffer.
static const ws_call_array *array_behind(const ws_sorter_call *call, const ws_buffer *buffer) {
    for (size_t i = 0; i < WS_CALL_ARRAYS && call->arrays[i].field; i++)
        if (strcmp(call->arrays[i].buffer, buffer->name) == 0)
            return &call->arrays[i];
    return NULL;
}

// Where records may be sorted, a smaller sort keeps its keys and values one after another in the
// records' buffer. Buffers of their own would add half again to a sorter that is prepared for both.
static bool shares_with_records(const ws_sorter *sorter, const ws_sorter_call *call,
                                size_t buffer) {
    return call->kind <= WS_CALL_ARGSORT && call->sort.count <= sorter->device.records_max_count &&
           (buffer == WS_BUFFER_KEYS || buffer == WS_BUFFER_SCRATCH_KEYS ||
            buffer == WS_BUFFER_SCRATCH_VALUES);
}

// Gives a scratch buffer of the plan its slot, and puts it after the `sizes[slot]` bytes that are
// taken there. Returns its offset.
static size_t take_room(const ws_sorter *sorter, const ws_sorter_call *call, size_t buffer,
                        size_t sizes[WS_MAX_BUFFERS], size_t *slot) {
    enum { ALIGNMENT = 256 }; // the most that a binding may need
    const ws_buffer *wanted = &sorter->plan.buffers[buffer];
    *slot = strcmp(wanted->name, WS_NUMBERS_ENTRIES) == 0 ? ENTRIES_SLOT
            : shares_with_records(sorter, call, buffer)   ? WS_BUFFER_SCRATCH_KEYS
                                                          : buffer;
    if (wanted->size == 0)
        return 0;
    const size_t offset = (size_t)ws_round_up(sizes[*slot], ALIGNMENT);
    sizes[*slot] = offset + wanted->size;
    return offset;
}

bool ws_sorter_measure(const ws_sorter *sorter, const ws_sorter_call *call,
                       size_t sizes[WS_MAX_BUFFERS], ws_error *error) {
    memset(sizes, 0, WS_MAX_BUFFERS * sizeof *sizes);
    for (size_t i = 0, slot = 0; i < sorter->plan.buffer_count; i++) {
        const ws_buffer *buffer = &sorter->plan.buffers[i];
        if (array_behind(call, buffer))
            continue;
        if (buffer->size > sorter->info.max_block_bytes)
            return WS_FAIL(
                error, WS_ERROR_LIMIT,
                "%s gives a shader %u storage blocks of at most %s bytes each, and %s need %s "
                "in one; use a smaller count",
                sorter->info.renderer.text, sorter->info.max_blocks,
                ws_format_count(sorter->info.max_block_bytes).text, buffer->name,
                ws_format_count(buffer->size).text);
        take_room(sorter, call, i, sizes, &slot);
    }
    return true;
}

// The plan clears its `size` bytes of entries only if earlier calls have not, or the epochs run
// out.
static void start_epoch(ws_sorter *sorter, size_t size) {
    if (size <= sorter->known_bytes && sorter->epoch < WS_LAST_EPOCH) {
        ws_skip_clearing(&sorter->plan, ++sorter->epoch);
    } else {
        sorter->epoch = 1;
        sorter->known_bytes = size;
    }
}

void ws_sorter_place(ws_sorter *sorter, const ws_sorter_call *call) {
    size_t sizes[WS_MAX_BUFFERS] = {0};
    for (size_t i = 0, slot = 0; i < sorter->plan.buffer_count; i++) {
        const ws_call_array *array = array_behind(call, &sorter->plan.buffers[i]);
        ws_gl_place *place = &sorter->dispatcher.places[i];
        place->offset = array ? array->at.offset : take_room(sorter, call, i, sizes, &slot);
        place->buffer = array ? array->at.buffer : sorter->scratch[slot].buffer;
    }
    if (sizes[ENTRIES_SLOT] > 0)
        start_epoch(sorter, sizes[ENTRIES_SLOT]);
}
