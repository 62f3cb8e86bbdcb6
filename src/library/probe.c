// Tries out what the subgroup path relies on and no specification promises: that a work group's
// invocations fill its subgroups in order, and on NVIDIA's driver that atomics on one counter serve
// a subgroup's lanes from the lowest up. The core path relies on neither.
#include "library/device.h"

#include "base/random.h"
#include "gpu/gl/dispatcher.h"
#include "gpu/gl/objects.h"
#include "library/call.h"

GLuint ws_readable_buffer(const ws_gl *gl, size_t size, const void *data) {
    GLuint buffer = 0;
    gl->GenBuffers(1, &buffer);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    gl->BufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size, data, GL_STREAM_READ);
    return buffer;
}

bool ws_read_by_mapping(const ws_gl *gl, GLuint buffer, size_t size, void *data) {
    (gl->MemoryBarrier)(GL_BUFFER_UPDATE_BARRIER_BIT);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    const void *mapped =
        gl->MapBufferRange(GL_COPY_WRITE_BUFFER, 0, (GLsizeiptr)size, GL_MAP_READ_BIT);
    if (!mapped)
        return false;
    memcpy(data, mapped, size);
    gl->UnmapBuffer(GL_COPY_WRITE_BUFFER);
    return true;
}

// Runs the plan and frees it. Buffer i is filled from arrays[i] and read back there, unless that is
// NULL.
static bool run_probe_plan(ws_gl_dispatcher *dispatcher, ws_plan *plan,
                           void *const arrays[WS_MAX_BUFFERS]) {
    const ws_gl *gl = dispatcher->gl;
    bool ok = ws_plan_check(plan, NULL) && ws_gl_dispatcher_compile(dispatcher, plan, NULL);
    for (size_t i = 0; ok && i < plan->buffer_count; i++) {
        const size_t size = plan->buffers[i].size;
        if (size == 0)
            continue;
        dispatcher->places[i].buffer = arrays[i] ? ws_readable_buffer(gl, size, arrays[i])
                                                 : ws_gl_buffer_create(gl, size, "the probe", NULL);
        ok = dispatcher->places[i].buffer != 0;
    }
    for (size_t i = 0; ok && i < plan->pass_count; i++)
        ws_gl_dispatch(dispatcher, plan, &plan->passes[i]);
    for (size_t i = 0; i < plan->buffer_count; i++) {
        if (ok && arrays[i] && plan->buffers[i].size > 0)
            ok = ws_read_by_mapping(gl, dispatcher->places[i].buffer, plan->buffers[i].size,
                                    arrays[i]);
        ws_gl_buffer_destroy(gl, &dispatcher->places[i].buffer);
    }
    ws_plan_free(plan);
    return ok;
}

enum { INDEX_BITS = 10 };

// What one invocation of probe.comp writes.
typedef struct team_answers {
    uint32_t ballots[INDEX_BITS];
    uint32_t indices_before;
} team_answers;

static uint32_t right_ballot(uint32_t team_start, uint32_t team_size, uint32_t bit) {
    uint32_t ballot = 0;
    for (uint32_t lane = 0; lane < team_size; lane++)
        ballot |= (~(team_start + lane) >> bit & 1) << lane;
    return ballot;
}

static bool teams_are_in_order(ws_gl_dispatcher *dispatcher, const ws_sort_device *device) {
    const ws_tile_shape shape = device->radix_pairs_tile; // the largest work group that votes
    const ws_kernel kernel = {"shaders/sort/probe.comp", NULL,
                              ws_sort_pass_defines(&(ws_sort_planner){.device = *device}, shape)};
    // These zeros are uploaded, because memory from an earlier probe could hold the right answers.
    team_answers *found = ws_allocate(shape.group_size, sizeof *found, NULL);
    if (!found)
        return false;
    ws_plan plan = {0};
    ws_plan_add_buffer(&plan, (ws_buffer){"the answers", .size = shape.group_size * sizeof *found});
    ws_numbers_add_pass(&plan, kernel, 1, shape.group_size, 0,
                        (const char *[]){"the answers", NULL});
    bool is_right = run_probe_plan(dispatcher, &plan, (void *[WS_MAX_BUFFERS]){found});
    for (uint32_t i = 0, sum = 0; is_right && i < shape.group_size; sum += i++) {
        is_right = found[i].indices_before == sum;
        for (uint32_t bit = 0; bit < INDEX_BITS; bit++)
            is_right &= found[i].ballots[bit] ==
                        right_ballot(i - i % device->team_size, device->team_size, bit);
    }
    free(found);
    return is_right;
}

// Enough keys for several of the largest tiles, and for a segment that no work group sorts alone.
enum { PROBE_KEYS = 20011, PROBE_SEGMENTS = 4 };

typedef struct probe_sort {
    ws_sort_method method;
    bool has_values, has_segments, has_long_keys;
    bool is_one_tile;    // so that a single work group does all the digits
    bool has_short_tile; // the shape that the device takes for up to short_radix_max_count keys
    bool has_records;    // and keys that lie close enough together for three wide digits
} probe_sort;

// Between them, these run every shader that ranks keys by digit, each of the device's shapes of
// tile, and both widths of key.
static const probe_sort probe_sorts[] = {
    {WS_SORT_RADIX, .has_values = true},
    {WS_SORT_RADIX, .has_values = true, .has_short_tile = true},
    {WS_SORT_RADIX, .has_values = false},
    {WS_SORT_RADIX, .has_values = true, .has_long_keys = true},
    {WS_SORT_AUTO, .has_values = true, .has_records = true},
    {WS_SORT_AUTO, .has_values = true, .is_one_tile = true},
    {WS_SORT_AUTO, .has_values = true, .has_segments = true},
    {WS_SORT_RADIX, .has_values = true, .has_segments = true},
};

typedef struct probe_data {
    uint32_t keys[2 * PROBE_KEYS]; // a 64-bit key has the same number in both its words
    uint32_t values[PROBE_KEYS], offsets[PROBE_SEGMENTS + 1];
    uint64_t expected[PROBE_KEYS]; // key << 32 | position, so that qsort gives the stable order
} probe_data;

static int compare_expected(const void *left, const void *right) {
    const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

// From one run of 64 keys to the next, a digit has 1, 2, 4 and so on up to 256 values. So a
// subgroup's lanes meet on counters in every way, from all on one to hardly any.
static void make_probe_data(probe_data *data, uint32_t count, size_t words, probe_sort sort) {
    uint64_t random = count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t digit_mask = (1u << i / 64 % 9) - 1;
        const uint32_t key = (uint32_t)ws_random_next(&random) &
                             digit_mask * (sort.has_records ? 0x80402u : 0x01010101u);
        data->keys[words * i] = data->keys[words * i + words - 1] = key;
        data->values[i] = i;
        data->expected[i] = (uint64_t)key << 32 | i;
    }
    const uint32_t ends[PROBE_SEGMENTS] = {5, count / 32, count / 3, count};
    data->offsets[0] = 0;
    for (size_t i = 0; i < PROBE_SEGMENTS; i++) {
        data->offsets[i + 1] = sort.has_segments ? ends[i] : count;
        qsort(data->expected + data->offsets[i], data->offsets[i + 1] - data->offsets[i],
              sizeof data->expected[0], compare_expected);
    }
}

// Leaves the plan empty if the device never makes such a sort.
static void plan_probe_sort(ws_plan *plan, ws_sort_device device, probe_sort sort) {
    if ((sort.has_short_tile && device.short_radix_max_count == 0) ||
        (sort.has_records && device.records_max_count == 0))
        return;
    const ws_tile_shape single = device.single_tile;
    const uint32_t count = sort.is_one_tile ? single.group_size * single.items - 3
                                            : WS_MIN(PROBE_KEYS, device.sweep_max_count);
    // Moving these thresholds makes a few keys run the very programs that many keys would.
    device.multiway_max_count = PROBE_KEYS;
    if (sort.has_records)
        device.records_min_count = 0;
    if (!sort.has_short_tile)
        device.short_radix_max_count = 0;
    const ws_sort_params params = {.type = sort.has_long_keys ? WS_KEY_U64 : WS_KEY_U32,
                                   .count = count,
                                   .values = {.buffer = sort.has_values},
                                   .segment_offsets = {.buffer = sort.has_segments},
                                   .segment_count = sort.has_segments ? PROBE_SEGMENTS : 0,
                                   .method = sort.method};
    ws_plan_call(plan, &device, &(ws_sorter_call){WS_CALL_SORT, .sort = params});
}

static bool sorts_rightly(ws_gl_dispatcher *dispatcher, ws_plan *plan, probe_sort sort,
                          probe_data *data) {
    const size_t words = sort.has_long_keys ? 2 : 1;
    const uint32_t count = (uint32_t)(plan->buffers[WS_BUFFER_KEYS].size / 4 / words);
    make_probe_data(data, count, words, sort);
    void *const arrays[WS_MAX_BUFFERS] = {data->keys, data->values, data->offsets};
    bool is_right = run_probe_plan(dispatcher, plan, arrays);
    for (uint32_t i = 0; is_right && i < count; i++)
        is_right = data->keys[words * i] == data->expected[i] >> 32 &&
                   data->keys[words * i + words - 1] == data->expected[i] >> 32 &&
                   (!sort.has_values || data->values[i] == (uint32_t)data->expected[i]);
    return is_right;
}

static bool all_sorts_are_right(ws_gl_dispatcher *dispatcher, const ws_sort_device *device) {
    probe_data *data = ws_allocate(1, sizeof *data, NULL);
    ws_plan *plans = ws_allocate(WS_COUNT(probe_sorts), sizeof *plans, NULL);
    bool is_right = data && plans;
    for (size_t i = 0; is_right && i < WS_COUNT(probe_sorts); i++)
        plan_probe_sort(&plans[i], *device, probe_sorts[i]);
    ws_gl_dispatcher_compile_together(dispatcher, plans, is_right ? WS_COUNT(probe_sorts) : 0);
    for (size_t i = 0; plans && i < WS_COUNT(probe_sorts); i++) {
        if (is_right && plans[i].buffer_count > 0)
            is_right = sorts_rightly(dispatcher, &plans[i], probe_sorts[i], data);
        ws_plan_free(&plans[i]);
    }
    free(plans);
    free(data);
    return is_right;
}

bool ws_fall_back_if_unsound(const ws_gl *gl, const ws_gl_info *info, ws_sort_device *device,
                             ws_probe_extent extent) {
    if (device->path != WS_PATH_SUBGROUP)
        return false;
    ws_gl_dispatcher dispatcher = {
        gl, info, {ws_sort_files, .is_for_es = ws_gl_is_es(gl)}, .job_cost = WS_GL_JOB_COST};
    ws_gl_state state;
    bool is_sound = false;
    if (ws_gl_state_save(gl, &state, NULL)) {
        // The teams come first: with another layout, the sorts could write out of bounds.
        is_sound = teams_are_in_order(&dispatcher, device) &&
                   (extent == WS_PROBE_TEAMS || all_sorts_are_right(&dispatcher, device));
        ws_gl_state_restore(gl, &state);
    }
    ws_gl_dispatcher_free(&dispatcher, true);
    return !is_sound && ws_sort_device_choose(info, WS_PATH_CORE, device, NULL);
}
