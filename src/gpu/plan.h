// A method as plain data: named buffers, and passes over them. It holds no driver handles, so it
// can be made and looked at with no device. gpu/runner.h does everything that is done to a plan.
//
// Every name must outlive the plan, as a string literal does.
#ifndef WS_GPU_PLAN_H
#define WS_GPU_PLAN_H

#include "base/core.h"

// "NAME=VALUE NAME=VALUE". A value has tabs for its spaces. One item may instead be the path of a
// file, which is included after the macros and with ./ lies beside the source, and one with a +
// before it is included last of all. Text that fills the array is refused by ws_source_expand, so
// it is never used cut short.
typedef struct ws_defines {
    char text[1024];
} ws_defines;

ws_defines ws_define(const char *format, ...) WS_PRINTF(1, 2);
void ws_define_more(ws_defines *defines, const char *format, ...) WS_PRINTF(2, 3);

// Where a buffer lies. A plan for OpenGL may use only the first three.
typedef enum ws_memory {
    WS_MEMORY_DEVICE,
    WS_MEMORY_IMAGE,          // on the device, as texels; see gpu/image.h
    WS_MEMORY_HOST,           // ordinary host memory, which copies can use but kernels cannot
    WS_MEMORY_PINNED,         // host memory from the driver, which can copy it faster
    WS_MEMORY_MAPPED,         // host and device take turns with it; the host has it between runs
    WS_MEMORY_SHARED_VIRTUAL, // as mapped memory, but at one address for host and device
} ws_memory;

// What a buffer holds when a run starts.
typedef enum ws_start {
    WS_START_AS_LEFT,  // by the last run; if the buffer has an input, no pass may change it
    WS_START_POISONED, // with WS_POISON in every word, so that an unwritten result shows
    WS_START_ZEROED,
    WS_START_WITH_INPUT, // which the passes may overwrite
} ws_start;

// A NaN as a float and as a double, and an unlikely integer.
enum { WS_POISON = 0x7ffbad0d };

// An array has layers, which count as its depth, or for WS_IMAGE_1D_ARRAY as its height. A cube has
// six.
typedef enum ws_image_kind {
    WS_IMAGE_2D,
    WS_IMAGE_1D,
    WS_IMAGE_3D,
    WS_IMAGE_1D_ARRAY,
    WS_IMAGE_2D_ARRAY,
    WS_IMAGE_BUFFER,
    WS_IMAGE_RECTANGLE, // OpenCL has none of the last three
    WS_IMAGE_CUBE,
    WS_IMAGE_CUBE_ARRAY
} ws_image_kind;

typedef struct ws_buffer {
    const char *name; // for messages: "C", or "the scratch keys"
    size_t size;      // in bytes; an empty buffer is never allocated
    ws_start start;
    ws_memory memory;
    const void *input; // optional: the host memory that the buffer is filled from
    void *output;      // optional: the host memory that it is copied to for the check

    bool is_constant; // no pass writes it, so its input is not restored between runs
    bool is_evidence; // only the check needs the output, so copying it is not timed
    bool is_drawn;    // the output comes through OpenGL if that shares it, to check the sharing too
    uint64_t reach;   // bytes past the end that a likely mistake writes, to size the guard zones
    size_t width;     // of an image in texels, or of a matrix in elements; otherwise 0

    // Only for an image, whose depth follows from its size. It is read and written only whole.
    size_t height;
    ws_image_kind image_kind;
    const struct ws_texel_format *format;

    // Optional, in bytes; a matrix without it has 4. OpenGL binds a buffer only at certain offsets,
    // so with this a shader takes any offset as a number of elements, in the uniform
    // first[binding].
    uint32_t element_size;
} ws_buffer;

typedef struct ws_kernel {
    const char *file;
    const char *entry; // the __kernel function's name; NULL for a shader
    ws_defines defines;
} ws_kernel;

typedef enum ws_arg_kind {
    WS_ARG_END,
    WS_ARG_BUFFER, // in OpenCL, one that names no buffer is a null pointer
    WS_ARG_UINT,
    WS_ARG_ULONG,      // a uvec2 in a shader
    WS_ARG_BYTES,      // a value of any type, as the kernel declares it; the library has none
    WS_ARG_LOCAL,      // local memory, of `value` bytes
    WS_ARG_FIRST_TURN, // the first iteration of this launch, as a ulong; see ws_pass.turns
    WS_ARG_TURNS,      // the iterations in this launch, as a uint
    WS_ARG_SAMPLER,    // in OpenCL; `value` has WS_SAMPLE_ bits

    // These give a buffer to a shader whatever bindings its text has, and the library has none. All
    // but the last go by the `name` of a block or a uniform.
    WS_ARG_STORAGE_BLOCK,
    WS_ARG_UNIFORM_BLOCK,
    WS_ARG_IMAGE,
    WS_ARG_TEXTURE,  // `value` has WS_SAMPLE_ bits
    WS_ARG_COUNTERS, // atomic counters; `value` is their binding
} ws_arg_kind;

// OpenCL takes arguments in their order, so there a name is optional. OpenGL binds the buffers in
// their order from binding 0, and sets the uniforms by name.
typedef struct ws_arg {
    ws_arg_kind kind;
    const char *name, *buffer;
    // The number itself, or for WS_ARG_BYTES the size. With a copy's target, it is the offset to
    // write at. With a shader's buffer, it is a number of elements to add to first[binding].
    uint64_t value;
    // For WS_ARG_BYTES; they must outlive the plan. A shader's are packed with no padding, matrices
    // column by column, and four for each bool.
    const void *bytes;
    // Optional, in bytes, for a block or for OpenCL's buffer: the part of it that the kernel is
    // given.
    uint32_t range_start, range_size;
} ws_arg;

#define WS_BUFFER(buffer_name) ((ws_arg){.kind = WS_ARG_BUFFER, .buffer = (buffer_name)})
#define WS_UINT(number) ((ws_arg){.kind = WS_ARG_UINT, .value = (number)})
#define WS_ULONG(number) ((ws_arg){.kind = WS_ARG_ULONG, .value = (number)})
#define WS_LOCAL(size) ((ws_arg){.kind = WS_ARG_LOCAL, .value = (size)})
#define WS_BYTES(arg_name, object)                                                                 \
    ((ws_arg){WS_ARG_BYTES, (arg_name), .value = sizeof(object), .bytes = &(object)})

// OpenGL has only dispatches and copies.
typedef enum ws_pass_kind {
    WS_PASS_DISPATCH,
    WS_PASS_COPY,  // all of the first buffer into the second; at least one is the host's
    WS_PASS_UNMAP, // hands a mapped buffer to the device
    WS_PASS_MAP,   // hands it back to the host, with its contents if it has an output
} ws_pass_kind;

enum { WS_MAX_ARGS = 24 };

// How many of a pass's first work groups may have work, when only the device knows how many
// elements are live: `groups` for every `elements` or part of them, and `extra` more. The pass must
// be right with any number of groups from there up. With no `elements`, it needs its whole grid.
typedef struct ws_live_grid {
    uint64_t elements;
    uint32_t groups, extra;
} ws_live_grid;

static inline ws_live_grid ws_group_for_every(uint64_t elements) {
    return (ws_live_grid){elements, .groups = 1};
}

typedef struct ws_pass {
    ws_pass_kind kind;
    size_t kernel; // its index in the plan
    // The grid, in work groups, and the work-items of each group. A shader's text gives its groups
    // their shape, so in OpenGL group_size[0] is their whole size, or 0 if the planner does not
    // care.
    size_t groups[3], group_size[3];
    uint32_t dimensions; // optional, in OpenCL: what get_work_dim() gives
    uint32_t offset[3];  // likewise for get_global_offset(); such a pass cannot be cut into slices
    ws_arg args[WS_MAX_ARGS];
    // Optional: a list of any length that takes the place of `args`, and must outlive the plan. It
    // is for a kernel that follows none of this project's conventions, so OpenGL sets no uniform
    // that is not listed, and launches the grid as it is.
    const ws_arg *listed_args;
    const uint8_t *bindings; // optional, in OpenGL: where each buffer is bound, if not in its order

    // In OpenGL, a bit for each binding that the shader can also read as a texture, on the image
    // unit of that number. A driver on which that is faster compiles it with TEXTURED defined.
    uint8_t textured;

    // About what one work group adds to a large dispatch on an H100, in nanoseconds. A runner uses
    // it to cut the dispatch into jobs too short for a desktop's watchdog. With 0, it never does.
    double group_cost;

    // In OpenGL, a grid of one row with more groups than an axis holds is folded into several rows.
    // If this is not 0, it is instead split into dispatches of at most this many groups.
    size_t most_groups;
    // In OpenGL, an indirect pass launches only the part of its one row that `live` gives.
    ws_live_grid live;
    bool is_indirect;
    // In OpenCL, the pass may be a slice along x and y of a larger dispatch, whose grid is
    // whole_groups. Otherwise these are 0.
    size_t first_group[2], whole_groups[2];

    // In OpenCL, a long loop inside the kernel may be spread over many launches, between which the
    // run can be stopped. A turn is one iteration of that loop. Otherwise these are 0.
    uint64_t first_turn, turns, turns_per_launch;

    bool is_for_picture; // it only feeds a view, so a timed run leaves it out
    int role;            // tells a view what the pass does; each planner has its own enum
    uint32_t items;      // the elements that each work-item handles, for views; or 0
} ws_pass;

static inline const ws_arg *ws_pass_args(const ws_pass *pass) {
    return pass->listed_args ? pass->listed_args : pass->args;
}

static inline uint32_t ws_pass_dimensions(const ws_pass *pass) {
    const uint32_t usual = pass->groups[2] * pass->group_size[2] > 1 ? 3 : 2;
    return pass->dimensions ? pass->dimensions : usual;
}

static inline size_t ws_volume(const size_t extents[3]) {
    return extents[0] * extents[1] * extents[2];
}

typedef struct ws_pass_range {
    size_t first, count;
} ws_pass_range;

// The passes that the window runs when the user steps forward once. Together, the steps give the
// same result as a run.
typedef struct ws_step {
    ws_pass_range passes;
    size_t part_of; // the index of the run's pass whose work this step does, or part of it
    double share;   // the step's share of that pass's time
    ws_label label, sentence;
    uint64_t groups; // optional: how many of its dispatch's work groups take part
} ws_step;

enum { WS_MAX_BUFFERS = 32, WS_MAX_KERNELS = 12 };

// The indirect dispatches that one run of ws_plan.grid_writer serves, and the bytes for each.
enum { WS_MAX_GRIDS = 64, WS_GRID_BYTES = 12 };

// Starts zeroed. If something cannot be added, `failed` is set, so check that once at the end.
typedef struct ws_plan {
    ws_buffer buffers[WS_MAX_BUFFERS];
    ws_kernel kernels[WS_MAX_KERNELS];
    ws_pass *passes;
    ws_step *steps;
    size_t buffer_count, kernel_count, pass_count, step_count;
    size_t run_length; // the passes, from the first, of a run; later ones serve steps or checks

    // For indirect passes: a pass of shaders/common/grids.comp, which the dispatcher puts before
    // them. Its first buffer gets their grids.
    ws_pass grid_writer;

    bool is_timed_by_host;   // a run starts and ends in host memory, so the host's clock times it
    bool skips_pass_times;   // in OpenCL, where timing each pass slows the launches down
    const char *if_rejected; // optional: why the method is skipped if it does not compile

    // In OpenGL, no guard zone is bound with a buffer, so that a shader's length() is the data's.
    bool binds_exactly;
    // In OpenGL, even the inputs and outputs are sparse buffers, where those are faster.
    bool has_sparse_arrays;

    bool has_optional_picture;   // if compiling fails, plan again without the passes for views
    bool has_fallback;           // if compiling fails, plan again, as the planner has other kernels
    bool failed;                 // something could not be added
    size_t pass_room, step_room; // the capacities of `passes` and `steps`
    ws_pass spare;               // stands in for a pass that could not be added
} ws_plan;

void ws_plan_clear(ws_plan *plan); // keeps its memory for the next plan
void ws_plan_free(ws_plan *plan);
bool ws_plan_check(const ws_plan *plan, ws_error *error);

void ws_plan_add_buffer(ws_plan *plan, ws_buffer buffer);

// Gives the kernel's index in the plan, and first adds it if it is new.
size_t ws_plan_kernel(ws_plan *plan, ws_kernel kernel);

// The result is valid until the next pass is added. An extent of 0 along y or z becomes 1.
ws_pass *ws_plan_add_pass(ws_plan *plan, ws_pass pass);

// Declares that the passes added so far are one whole run.
void ws_plan_end_run(ws_plan *plan);

void ws_plan_add_step(ws_plan *plan, const ws_step *step);

// Adds a step that is one whole pass of the run.
void ws_plan_show_pass(ws_plan *plan, size_t pass, const char *label, const char *sentence);

// Adds at most `most` steps that each do a slice of a pass's work groups, row by row.
void ws_plan_show_slices(ws_plan *plan, size_t pass, size_t most, const char *sentence);

// The index of the buffer, or plan->buffer_count if there is none of that name.
size_t ws_plan_find(const ws_plan *plan, const char *buffer);

// The step's first dispatch that is not only for a view.
const ws_pass *ws_step_dispatch(const ws_plan *plan, size_t step);

// The argument of that name. If there is none, it is all zeros.
ws_arg ws_pass_arg(const ws_pass *pass, const char *name);

// Changes the value of the argument of that name, or else adds it as a uint.
void ws_pass_set(ws_pass *pass, const char *name, uint64_t value);

#endif
