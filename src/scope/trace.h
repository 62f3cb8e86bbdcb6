// What one run of a method did to global and local memory, and what follows from it. A large
// dispatch may be traced only in part, and only some of the traced groups keep their accesses.
//
// A warp is consecutive work-items of a group, dimension 0 fastest. Its lanes are taken to move in
// step, and to meet again after each branch and each loop, whatever the device really does.
#ifndef WS_SCOPE_TRACE_H
#define WS_SCOPE_TRACE_H

#include "gpu/source.h"
#include "scope/copy.h"

enum {
    WS_USUAL_WARP = 32,
    WS_WIDEST_WARP = 128,
    WS_SECTOR_BYTES = 32,
    WS_BANKS = 32,
    WS_BANK_BYTES = 4
};

// What one work-item did at one site. Reaching a barrier counts as an access too, whose `offset`
// holds the barrier's WS_FENCES_ bits. So does a ws_watch, whose `offset` describes its numbers,
// and whose `value` is their index in the pass's `watched`.
typedef struct ws_access {
    uint32_t item;     // the work-item, counted through all the groups of the dispatch
    uint32_t offset;   // into the array, in bytes
    uint32_t value;    // that was read or written; of more than four bytes, a hash
    uint16_t site;     // an index into ws_copy.sites
    uint16_t caller;   // the site of the call that it is in, plus one; 0 in the kernel itself
    uint16_t barriers; // how many the work-item had passed
    // The rest of the group may touch the same place once it has passed this many barriers. It is
    // WS_NEVER if no later barrier orders this kind of memory.
    uint16_t published;
    uint8_t array, size; // an index into ws_copy.arrays, and the bytes that were touched
    // A hash of the word of an atomic, or 0: one whose result the work-item took before this
    // access, and one with which it may pass this access on afterwards, as in a lock.
    uint8_t acquired, released;
    // Out of bounds. `offset` then holds the index, and `value` the bound. For an image they hold
    // x, and y and z with 16 bits each.
    bool is_outside : 1;
    bool is_allowed : 1; // it is outside an image in GLSL, which defines what that does
    // It cannot race with an atomic, and changes nothing: a compare-and-swap that failed, or a
    // plain read that is only the first guess of one.
    bool is_atomic_read : 1;
    bool is_fenced : 1; // a fence of global memory follows it, apart from any barrier's
    bool is_change : 1; // its line both reads and writes the place, as `count++` does
} ws_access;

enum { WS_NEVER = UINT16_MAX };

// One instruction of one warp, with the accesses of the lanes that take part.
typedef struct ws_instruction {
    uint32_t first, group; // `first` is an index into the pass's accesses
    uint16_t count, warp;
    uint16_t cost; // sectors, or the most words that are asked of one bank; 0 if it has no access
} ws_instruction;

// A kernel's source, and its instrumented copy.
typedef struct ws_traced_kernel {
    struct ws_traced_kernel *next;
    ws_kernel origin; // its names point to the next two, since a trace outlives its plan
    ws_label file, entry;
    bool heeds_comments;
    ws_source source;
    ws_copy copy;
    ws_label name; // the file name under which the runner compiles the copy
    ws_defines defines;
} ws_traced_kernel;

// Where one of a kernel's variables lay in a pass.
typedef struct ws_extent {
    uint32_t memory; // the index of a plan's buffer; local arrays count on from WS_MAX_BUFFERS
    uint32_t start;  // in bytes, within that memory
    uint32_t size;   // in bytes; 0 if no buffer was bound
    uint32_t element_size;
    uint32_t columns;  // elements in a row, or 0 if it has no rows
    uint32_t rows;     // only of an image
    bool is_unwritten; // nobody has written it when the pass starts, so what it holds means nothing
} ws_extent;

enum { WS_MEMORIES = WS_MAX_BUFFERS + WS_NO_ARRAY };

typedef struct ws_traced_pass {
    size_t index; // in the plan
    const ws_traced_kernel *kernel;
    bool is_opencl;
    uint32_t groups[3], group_size[3];
    uint32_t group_count, lanes; // the products of those
    ws_extent extents[WS_NO_ARRAY + 1];
    uint32_t widest_element; // among the plan's buffers, in bytes; at least 4

    // Both arrays are ordered group by group, then from barrier to barrier, then warp by warp.
    ws_access *accesses;
    ws_instruction *instructions;
    size_t access_count, instruction_count;
    uint32_t *watched; // the words of the values of ws_watch
    size_t watched_count;
    uint32_t *kept_groups; // those that these arrays have, in their order
    size_t kept_count;
} ws_traced_pass;

// A mistake, or something that only may be one.
typedef struct ws_finding {
    ws_finding_kind kind;
    ws_label sentence;
    size_t pass;       // an index into the trace's passes
    uint32_t lines[2]; // numbered as in a ws_source; the second is 0 unless two sites are involved
    uint32_t callers[2]; // the lines that called the functions which have those lines, or 0
    ws_access ends[2];   // the accesses on those lines
    size_t end_count;
} ws_finding;

enum { WS_MOST_FINDINGS = 16 };

// It keeps only the worst, and only one of each kind for a pair of places. It starts zeroed.
typedef struct ws_findings {
    ws_finding items[WS_MOST_FINDINGS]; // the worst first
    size_t count;
} ws_findings;

// What one line does to one array, over the whole run.
typedef struct ws_line_cost {
    const ws_traced_kernel *kernel;
    uint32_t line;
    const ws_variable *array; // NULL for a barrier
    ws_act act;
    uint64_t accesses;   // one for each lane
    uint64_t requests;   // one for each warp
    uint64_t cost;       // the sum over the requests, in sectors or in passes over the banks
    uint64_t least_cost; // what `cost` would be if the lanes' bytes lay side by side
    uint32_t worst;      // the cost of its costliest request
    uint32_t first_byte, end_byte; // between which it has touched the block or argument
} ws_line_cost;

typedef struct ws_trace_totals {
    uint64_t accesses[2][3]; // by whether the memory is local, and by ws_act
    // The same for a budget, which a wide load must not get round: see ws_elements_in. An atomic
    // whose result is used also counts as a read.
    uint64_t elements[2][3];
    uint64_t elements_of_buffer[WS_MAX_BUFFERS][3];
    uint64_t barriers; // one for each work-item that reaches one
    uint64_t sectors;
    // The longest chain of accesses that must follow one another: in a work-item, through barriers,
    // through atomics on one address, and from one dispatch to the next. It counts elements too.
    uint64_t span;
    // Each group holds whole warps for as long as the longest group of its dispatch lasts, so one
    // that returns at once is idle. Of those steps of a lane, some make an access.
    uint64_t lane_steps, busy_steps;
    // The accesses to large global arrays, and what they would be if every work-item made as many
    // as the busiest eighth of its group do.
    uint64_t load, load_if_all_busiest;
    // The steps in which at most a quarter of a group works while the rest waits, apart from those
    // that a ragged edge explains.
    uint64_t serial_steps;
    uint32_t writes_each; // the most elements of global memory that one work-item writes
    // The most elements of large global arrays that a work-item reads, and the most that five of
    // one group each do. In a group of under 16, fewer than five stand for the others.
    uint32_t busiest_reads, common_reads;
    uint32_t worst_bank_conflict;
} ws_trace_totals;

typedef struct ws_trace {
    uint32_t warp;
    ws_traced_pass *passes; // the run's dispatches, up to the one that cut it short
    size_t pass_count;
    uint64_t groups, groups_traced; // of those passes
    // These cover the traced groups, and say nothing of the others.
    ws_line_cost *lines;
    size_t line_count;
    ws_trace_totals totals;
    ws_findings findings;
    ws_findings notes;    // what is worth knowing, and is no mistake
    ws_findings silenced; // by comments
    bool is_cut_short;    // by an access out of bounds or an endless loop
    bool is_truncated;    // a work group did more than there is room for, so only its start is here
} ws_trace;

// Whether the trace ran all of the plan, and so has its result.
static inline bool ws_trace_is_whole(const ws_trace *trace) {
    return !trace->is_cut_short && !trace->is_truncated && trace->groups_traced == trace->groups;
}

// Why a trace with no finding has stopped early.
static inline const char *ws_trace_obstacle(const ws_trace *trace) {
    return trace->is_truncated
               ? "a work group makes more than three million accesses, so only its start is traced"
               : "a loop that a comment silences is too long to be traced to its end";
}

// "all 12 work groups" or "256 of 8,160 work groups".
ws_label ws_trace_coverage(const ws_trace *trace);

void ws_trace_destroy(ws_trace *trace); // takes NULL, too

static inline const ws_site *ws_site_of(const ws_traced_pass *pass, const ws_access *access) {
    return &pass->kernel->copy.sites[access->site];
}

// Whether it is a read, a write or an atomic within bounds, and not a barrier or the like.
static inline bool ws_access_touches(const ws_traced_pass *pass, const ws_access *access) {
    return !access->is_outside && ws_site_of(pass, access)->act <= WS_ACT_ATOMIC;
}

static inline const ws_variable *ws_array_of_access(const ws_traced_pass *pass,
                                                    const ws_access *access) {
    return &pass->kernel->copy.arrays[access->array];
}

// An access that is wider than any element of the plan's buffers counts as several.
static inline uint32_t ws_elements_in(const ws_traced_pass *pass, const ws_access *access) {
    return access->size <= pass->widest_element
               ? 1
               : (uint32_t)ws_divide_up(access->size, pass->widest_element);
}

// Whether a barrier can order plain accesses to the array between work-items. In GLSL that takes
// `coherent`, for all but shared memory.
static inline bool ws_is_coherent(const ws_traced_pass *pass, const ws_variable *array) {
    return pass->is_opencl || array->space == WS_SPACE_LOCAL || array->is_coherent;
}

// The trace of a pass of the plan, or NULL.
const ws_traced_pass *ws_trace_pass(const ws_trace *trace, size_t index);

// The group that is nearest to this one among those whose accesses are kept.
uint32_t ws_nearest_kept_group(const ws_traced_pass *pass, uint32_t group);

// For messages. In order, these give "work-item (3, 0)", "(3, 0)", "a_tile[0][3]", "image(3, 0)",
// "reads" and "1.5".
ws_label ws_item_name(const ws_traced_pass *pass, uint32_t item);
ws_label ws_group_name(const ws_traced_pass *pass, uint32_t group);
ws_label ws_element_name(const ws_traced_pass *pass, uint32_t array, uint32_t offset);
ws_label ws_texel_name(const ws_traced_pass *pass, uint32_t array, int32_t x, int32_t y, int32_t z);
const char *ws_act_verb(ws_act act);
ws_label ws_value_name(const ws_traced_pass *pass,
                       const ws_access *access); // or empty; also of a ws_watch

static inline const char *ws_item_noun(const ws_traced_pass *pass) {
    return pass->is_opencl ? "work-item" : "invocation";
}

#endif
