// The functions at the top of every instrumented kernel. scope/copy.h explains how the copy works,
// and the host defines that header's constants here. prelude.glsl does the same for shaders.

// No pointer of the kernel's is ever followed, so each array gets made-up addresses. They lie so
// far apart that an index which is badly wrong still tells which array it was meant for.
#define WS_APART (sizeof(size_t) == 8 ? 40 : 25)
#define WS_ADDRESS(array) (((size_t)(array)*2 + 3) << (WS_APART - 1))

// x is a hash of the calls and loop turns so far, and y the site of the latest call, plus one.
#define ws_route uint2

typedef struct {
    __global uint *memory;
    __global uchar *data;
    uint item, group;     // within this launch
    uint group_id[3];     // within the whole dispatch
    uint stops;           // the barriers and atomics that it has reached, in all launches
    uint stops_to_replay; // while above 0, the work-item only repeats earlier launches
    uint link;            // the word that holds where its next page of values is
    uint next, page_end;  // within its present page
    uint room, room_end;  // the words that it has reserved for records, and not yet used
    uint reserved;        // in this launch
    uint turns;
    uint copied; // elements, by the whole group's async_work_group_copy
    uint state;  // in which this launch leaves it
    bool has_stopped, has_no_room;
    bool has_last_record; // of the barrier or the mistake at which it stopped
    uint last_what, last_offset, last_bound;
    ws_route last_path;
} ws_work_item;

ws_work_item ws_begin(__global uint *memory, __global uchar *data) {
    ws_work_item self = {memory, data};
    self.group = get_group_id(0);
    const uint layer = self.group * get_local_size(2) + get_local_id(2);
    self.item = (layer * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
    uint number = memory[memory[WS_AT_GROUP_IDS] + self.group];
    for (uint axis = 0; axis < 3; axis++) {
        self.group_id[axis] = number % memory[WS_AT_GRID + axis];
        number /= memory[WS_AT_GRID + axis];
    }
    self.link = memory[WS_AT_ITEMS] + WS_ITEM_WORDS * self.item;
    const uint progress = memory[self.link + 1], state = progress % 4;
    self.stops = self.stops_to_replay = progress / 4;
    self.has_stopped =
        state == WS_ITEM_ENDED || (state == WS_ITEM_WAITING && !memory[WS_AT_RELEASES]) ||
        memory[WS_AT_ENDLESS_SITE] != 0 || memory[WS_AT_NEXT_RECORD] >= memory[WS_AT_RECORDS_END];
    self.state = self.has_stopped ? state : WS_ITEM_ENDED;
    return self;
}

size_t ws_group_id(const ws_work_item *self, uint axis) {
    return axis < 3 ? self->group_id[axis] : 0;
}

size_t ws_num_groups(const ws_work_item *self, uint axis) {
    return axis < 3 ? self->memory[WS_AT_GRID + axis] : 1;
}

size_t ws_global_offset(const ws_work_item *self, uint axis) {
    return axis < 3 ? self->memory[WS_AT_OFFSET + axis] : 0;
}

size_t ws_place_in_grid(const ws_work_item *self, uint axis) {
    return ws_group_id(self, axis) * get_local_size(axis) + get_local_id(axis);
}

size_t ws_global_id(const ws_work_item *self, uint axis) {
    return ws_global_offset(self, axis) + ws_place_in_grid(self, axis);
}

size_t ws_global_size(const ws_work_item *self, uint axis) {
    return ws_num_groups(self, axis) * get_local_size(axis);
}

size_t ws_global_linear_id(const ws_work_item *self) {
    const size_t row =
        ws_place_in_grid(self, 2) * ws_global_size(self, 1) + ws_place_in_grid(self, 1);
    return row * ws_global_size(self, 0) + ws_place_in_grid(self, 0);
}

uint ws_work_dim(const ws_work_item *self) {
    return self->memory[WS_AT_DIMENSIONS];
}

ws_route ws_mix(ws_route path, uint step) {
    const uint hash = (path.x ^ (step + 1) * 0x9e3779b1u) * 0x85ebca6bu;
    return (ws_route)(hash ^ hash >> 15, path.y);
}

ws_route ws_call(ws_route path, uint site) {
    return (ws_route)(ws_mix(path, site).x, site + 1);
}

bool ws_is_live(const ws_work_item *self) {
    return !self->has_stopped && self->stops_to_replay == 0;
}

bool ws_prints(const ws_work_item *self) {
    return ws_is_live(self) && self->memory[WS_AT_PRINTS];
}

uint ws_what(uint site, uint array, uint size) {
    return (site & ~WS_GOES_ON) | array << WS_ARRAY_SHIFT | size << WS_SIZE_SHIFT;
}

void ws_leave_gap(ws_work_item *self) {
    if (self->room < self->room_end)
        self->memory[self->room] = WS_GAP << WS_CALLER_SHIFT | (self->room_end - self->room);
}

// Cores that take turns at one counter spend most of their time waiting for it, so a busy work-item
// reserves ahead. Once the room is used up, all records go to one spare place.
uint ws_reserve(ws_work_item *self, uint words) {
    __global uint *memory = self->memory;
    if (!self->has_no_room && self->room + words > self->room_end) {
        const uint wanted = words + min(self->reserved, (uint)WS_MOST_AHEAD);
        ws_leave_gap(self);
        self->room = atomic_add(&memory[WS_AT_NEXT_RECORD], wanted);
        self->has_no_room = self->room >= memory[WS_AT_RECORDS_END];
        self->room_end = self->has_no_room ? 0 : self->room + wanted;
        self->reserved += wanted;
    }
    self->room += words;
    return self->has_no_room ? memory[WS_AT_RECORDS_END] + WS_SPARE_WORDS / 2 : self->room - words;
}

void ws_note(ws_work_item *self, uint what, ws_route path, uint offset, uint link, uint words,
             const uint *value) {
    __global uint *record = self->memory + ws_reserve(self, WS_RECORD_WORDS + words);
    record[WS_IN_ITEM] = self->item | path.y << WS_CALLER_SHIFT;
    record[WS_IN_WHAT] = what;
    record[WS_IN_PATH] = path.x;
    record[WS_IN_OFFSET] = offset;
    record[WS_IN_LINK] = link;
    for (uint i = 0; i < words; i++)
        record[WS_RECORD_WORDS + i] = value[i];
}

// A work-item that has stopped runs on to its end, but takes no turn and touches nothing.
void ws_stop(ws_work_item *self, uint what, ws_route path, uint offset, uint bound) {
    if (self->has_stopped)
        return;
    self->has_stopped = self->has_last_record = true;
    self->last_what = what;
    self->last_path = path;
    self->last_offset = offset;
    self->last_bound = bound;
}

void ws_go_outside(ws_work_item *self, uint site, uint what, ws_route path, uint offset,
                   uint bound) {
    if (!(site & WS_GOES_ON))
        ws_stop(self, what | WS_IS_OUTSIDE, path, offset, bound);
    else if (ws_is_live(self))
        ws_note(self, what | WS_IS_OUTSIDE, path, offset, bound, 0, 0);
}

void ws_end(ws_work_item *self) {
    __global uint *memory = self->memory;
    if (self->has_last_record) {
        ws_note(self, self->last_what, self->last_path, self->last_offset, self->last_bound, 0, 0);
        if (self->last_what & WS_IS_OUTSIDE)
            memory[WS_AT_WAS_OUT_OF_BOUNDS] = 1;
        else
            self->state = WS_ITEM_WAITING;
    }
    ws_leave_gap(self);
    __global uint *flag =
        &memory[self->state == WS_ITEM_WAITING ? WS_AT_IS_WAITING : WS_AT_IS_PAUSED];
    if ((self->state == WS_ITEM_WAITING || self->state == WS_ITEM_PAUSED) && !*flag)
        *flag = 1;
    memory[memory[WS_AT_ITEMS] + WS_ITEM_WORDS * self->item + 1] = 4 * self->stops + self->state;
}

uint ws_fences(uint flags) {
    return (flags & CLK_LOCAL_MEM_FENCE ? WS_FENCES_LOCAL : 0) |
           (flags & ~CLK_LOCAL_MEM_FENCE ? WS_FENCES_GLOBAL | WS_FENCES_IMAGES : 0);
}

// Counts a barrier or an atomic, and says whether this is the first launch to reach it.
bool ws_reach_stop(ws_work_item *self) {
    const bool is_new = ws_is_live(self);
    self->stops += is_new;
    self->stops_to_replay -= self->stops_to_replay > 0;
    return is_new;
}

void ws_barrier(ws_work_item *self, uint site, ws_route path, uint fences) {
    if (ws_reach_stop(self))
        ws_stop(self, site, path, fences, 0);
}

void ws_reach_atomic(ws_work_item *self) {
    const uint pauses = WS_REPLAYS ? self->memory[WS_AT_PAUSES] : 0;
    if (ws_reach_stop(self) && (pauses == WS_EVERYONE || pauses == self->item + 1)) {
        self->has_stopped = true;
        self->state = WS_ITEM_PAUSED;
    }
}

void ws_fence(ws_work_item *self, uint site, ws_route path, uint fences) {
    if (ws_is_live(self))
        ws_note(self, site, path, fences, 0, 0, 0);
}

// Once one work-item is found to be endless, the others need not use up their turns too.
bool ws_turn(ws_work_item *self, uint site, ws_route path) {
    if (self->has_stopped || ++self->turns % 1024 != 0)
        return !self->has_stopped;
    if (self->turns > WS_MOST_TURNS &&
        atomic_cmpxchg(&self->memory[WS_AT_ENDLESS_SITE], 0, site + 1) == 0)
        self->memory[WS_AT_ENDLESS_ITEM] = self->item | path.y << WS_CALLER_SHIFT;
    self->has_stopped = atomic_or(&self->memory[WS_AT_ENDLESS_SITE], 0) != 0;
    return !self->has_stopped;
}

uint ws_index(ws_work_item *self, uint site, ws_route path, long index, uint count,
              uint may_be_past_end) {
    if (index >= 0 && index < count + may_be_past_end)
        return index;
    ws_go_outside(self, site, ws_what(site, 0, 0), path, index, count);
    return 0;
}

uint ws_array_at(size_t address) {
    const size_t array = (address >> WS_APART) - 1;
    return array < WS_ARRAY_COUNT ? array : WS_NO_ARRAY;
}

bool ws_is_null(const ws_work_item *self, size_t address) {
    return self->memory[WS_AT_ARRAYS + 3 * ws_array_at(address) + 1] == 0;
}

long ws_offset(size_t address) {
    return (ptrdiff_t)(address - WS_ADDRESS(ws_array_at(address)));
}

// Turns a made-up address into a real one, or gives 0 if it is out of bounds or misaligned.
__global uchar *ws_locate(ws_work_item *self, uint site, ws_route path, size_t address,
                          uint alignment, uint size) {
    __global const uint *array = self->memory + WS_AT_ARRAYS + 3 * ws_array_at(address);
    const long offset = ws_offset(address);
    const bool is_inside = offset >= 0 && offset + size <= array[1];
    if (is_inside && (offset & (alignment - 1)) == 0)
        return self->data + array[0] + self->group * array[2] + offset;
    ws_go_outside(self, site, ws_what(site, ws_array_at(address), size), path, offset,
                  is_inside ? WS_MISALIGNED : 0);
    return 0;
}

// A page is a gap among the records. After the gap's own word come a link, and then values.
void ws_open_page(ws_work_item *self, uint page) {
    self->link = page + 1;
    self->next = page + 2;
    self->page_end = self->next + WS_MOST_VALUE_WORDS;
}

// A replay takes most of a trace's time, and would miss the cache at every read if it followed the
// records. So a work-item keeps the values that it has read side by side too, in pages of its own.
void ws_note_read(ws_work_item *self, uint what, ws_route path, uint offset, uint size,
                  const uint *value) {
    const uint words = (size + 3) / 4;
    ws_note(self, what, path, offset, 0, words, value);
    if (!WS_REPLAYS)
        return;
    if (self->next + words > self->page_end) {
        const uint page = ws_reserve(self, 2 + WS_MOST_VALUE_WORDS);
        self->memory[page] = WS_GAP << WS_CALLER_SHIFT | (2 + WS_MOST_VALUE_WORDS);
        self->memory[page + 1] = 0;
        self->memory[self->link] = page;
        ws_open_page(self, page);
    }
    for (uint i = 0; i < words; i++)
        self->memory[self->next++] = value[i];
}

// Fills `value` with what an earlier launch read, if the present page has that.
bool ws_replay_from_page(ws_work_item *self, uint size, uint *value) {
    if (self->next + (size + 3) / 4 > self->page_end)
        return false;
    for (uint i = 0; 4 * i < size; i++)
        value[i] = self->memory[self->next++];
    return true;
}

void ws_replay(ws_work_item *self, uint size, uint *value) {
    if (ws_replay_from_page(self, size, value) || self->memory[self->link] == 0)
        return;
    ws_open_page(self, self->memory[self->link]);
    ws_replay_from_page(self, size, value);
}

// Gives the real address if memory is to be read now. In a replay it gives 0, and fills `value`.
__global uchar *ws_begin_read(ws_work_item *self, uint site, ws_route path, size_t address,
                              uint alignment, uint size, uint *value) {
    if (self->has_stopped)
        return 0;
    if (self->stops_to_replay == 0)
        return ws_locate(self, site, path, address, alignment, size);
    if (!(site & WS_GOES_ON) || ws_locate(self, site, path, address, alignment, size))
        ws_replay(self, size, value);
    return 0;
}

void ws_end_read(ws_work_item *self, uint site, ws_route path, size_t address, uint size,
                 const uint *value) {
    ws_note_read(self, ws_what(site, ws_array_at(address), size), path, ws_offset(address), size,
                 value);
}

// These two are called from many places, and compile much faster if they are not copied there.
__attribute__((noinline)) void ws_load(ws_work_item *self, uint site, ws_route path, size_t address,
                                       uint alignment, uint size, uint *value) {
    __global const uchar *real = ws_begin_read(self, site, path, address, alignment, size, value);
    if (!real)
        return;
    for (uint i = 0; i < size; i++)
        value[i / 4] |= (uint)real[i] << i % 4 * 8;
    ws_end_read(self, site, path, address, size, value);
}

__attribute__((noinline)) void ws_write(ws_work_item *self, uint site, ws_route path,
                                        size_t address, uint alignment, uint size,
                                        const uint *value) {
    __global uchar *real =
        ws_is_live(self) ? ws_locate(self, site, path, address, alignment, size) : 0;
    if (!real)
        return;
    for (uint i = 0; i < size; i++)
        real[i] = value[i / 4] >> i % 4 * 8;
    ws_note(self, ws_what(site, ws_array_at(address), size), path, ws_offset(address), 0,
            (size + 3) / 4, value);
}

void ws_read(ws_work_item *self, uint site, ws_route path, size_t address, uint alignment,
             uint size, uint *value) {
    if (!WS_REPLAYS || self->stops_to_replay == 0 || site & WS_GOES_ON ||
        !ws_replay_from_page(self, size, value))
        ws_load(self, site, path, address, alignment, size, value);
}

#if WS_HAS_IMAGES
// A sampler cannot be looked into, so the copy passes its WS_SAMPLE_ bits along with it. Only two
// things matter here: whether it is defined outside the image, and how it scales coordinates.
#define ws_sampling(flags)                                                                         \
    (((flags)&CLK_NORMALIZED_COORDS_TRUE ? WS_SAMPLE_NORMALISED : 0) |                             \
     (((flags) & ~(CLK_NORMALIZED_COORDS_TRUE | CLK_FILTER_NEAREST | CLK_FILTER_LINEAR)) !=        \
      CLK_ADDRESS_NONE))

int3 ws_extents(const ws_work_item *self, uint array) {
    return as_int3(vload3(0, self->memory + WS_AT_ARRAYS + 3 * array));
}

// The texel that lies at the coordinates, of which the first `scaled` may be normalised.
int3 ws_nearest(const ws_work_item *self, uint array, uint sampling, int scaled, float3 at) {
    const float3 extents = convert_float3(ws_extents(self, array));
    const int3 is_scaled = (int3)(0, 1, 2) < (sampling & WS_SAMPLE_NORMALISED ? scaled : 0);
    return convert_int3_sat_rtn(select(at, at * extents, is_scaled));
}

// Says whether the texel is to be read or written now, and if so gives its index. Where a sampler
// defines what lies outside the image, the nearest texel stands for that.
bool ws_begin_texel(ws_work_item *self, uint site, ws_route path, uint array, uint sampling,
                    int3 at, uint *index, uint *replayed) {
    const int3 extents = ws_extents(self, array), inside = clamp(at, (int3)0, extents - 1);
    *index = (inside.z * extents.y + inside.y) * extents.x + inside.x;
    if (any(at != inside) && !(sampling & WS_SAMPLE_OUTSIDE_BITS)) {
        ws_go_outside(self, site, ws_what(site, array, 0), path, at.x,
                      (at.y & 0xffff) | at.z << 16);
        return false;
    }
    if (replayed && !self->has_stopped && self->stops_to_replay > 0)
        ws_replay(self, 16, replayed);
    return ws_is_live(self);
}

// Each use of an image gets a function from one of these. `place` is `at` as an int3.
#define WS_TEXEL_PARAMETERS ws_work_item *self, uint site, ws_route path, uint array, uint sampling
#define WS_TEXEL_READER(name, texel, parameters, place, call)                                      \
    __attribute__((overloadable)) texel name parameters {                                          \
        union {                                                                                    \
            uint words[4];                                                                         \
            texel value;                                                                           \
        } both = {{0}};                                                                            \
        uint index;                                                                                \
        if (ws_begin_texel(self, site, path, array, sampling, place, &index, both.words)) {        \
            both.value = call;                                                                     \
            ws_note_read(self, ws_what(site, array, 16), path, index, 16, both.words);             \
        }                                                                                          \
        return both.value;                                                                         \
    }
#define WS_TEXEL_WRITER(name, texel, parameters, place, call)                                      \
    void name parameters {                                                                         \
        union {                                                                                    \
            uint words[4];                                                                         \
            texel value;                                                                           \
        } both = {{0}};                                                                            \
        uint index;                                                                                \
        both.value = value;                                                                        \
        if (ws_begin_texel(self, site, path, array, sampling, place, &index, 0)) {                 \
            call;                                                                                  \
            ws_note(self, ws_what(site, array, 16), path, index, 0, 4, both.words);                \
        }                                                                                          \
    }
#endif

#if WS_HAS_WATCHES
// The rewriter does not know the type of every expression, so overloading has to tell.
#define WS_WATCHER(type, scalar, number, count)                                                    \
    __attribute__((overloadable)) void ws_note_value(ws_work_item *self, uint site, ws_route path, \
                                                     type value) {                                 \
        union {                                                                                    \
            uint words[WS_MOST_VALUE_WORDS];                                                       \
            type value;                                                                            \
        } both = {{0}};                                                                            \
        both.value = value;                                                                        \
        if (ws_is_live(self))                                                                      \
            ws_note(self, ws_what(site, 0, sizeof value), path,                                    \
                    number | count << WS_WATCH_COUNT_SHIFT |                                       \
                        sizeof(scalar) << WS_WATCH_SIZE_SHIFT,                                     \
                    0, (sizeof value + 3) / 4, both.words);                                        \
    }
// clang-format off
#define WS_WATCHERS(scalar, number)                                                                \
    WS_WATCHER(scalar, scalar, number, 1) WS_WATCHER(scalar##2, scalar, number, 2)                 \
    WS_WATCHER(scalar##3, scalar, number, 3) WS_WATCHER(scalar##4, scalar, number, 4)              \
    WS_WATCHER(scalar##8, scalar, number, 8) WS_WATCHER(scalar##16, scalar, number, 16)
WS_WATCHERS(char, 'i') WS_WATCHERS(short, 'i') WS_WATCHERS(int, 'i') WS_WATCHERS(long, 'i')
WS_WATCHERS(uchar, 'u') WS_WATCHERS(ushort, 'u') WS_WATCHERS(uint, 'u') WS_WATCHERS(ulong, 'u')
WS_WATCHERS(float, 'f')
#ifdef cl_khr_fp64
WS_WATCHERS(double, 'f')
#endif
// clang-format on
#endif
