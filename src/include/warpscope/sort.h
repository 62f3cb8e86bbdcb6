/* Sorts, selects, reduces and scans arrays in OpenGL buffers. Needs OpenGL 4.3 or OpenGL ES 3.1,
 * and nothing else.
 *
 *     ws_error error;
 *     ws_sorter *sorter = ws_sorter_create(
 *         &(ws_sorter_params){.get_proc_address = glfwGetProcAddress}, &error);
 *
 *     ws_sort(sorter, &(ws_sort_params){.keys = {depths}, .values = {indices},
 *                                       .type = WS_KEY_F32, .count = count}, &error);
 *     glMemoryBarrier(GL_ELEMENT_ARRAY_BARRIER_BIT);
 *
 *     ws_sorter_destroy(sorter);
 *
 * Zero is the default in every field.
 *
 * Context   A sorter belongs to the context that was current when it was made. That context, or
 *           one that shares its objects, must be current for every call. Otherwise, and once the
 *           context is lost, calls fail. One thread at a time may use a sorter.
 * Barriers  A call sees what earlier shaders wrote: it issues that barrier itself. Afterwards you
 *           owe glMemoryBarrier for the way you read the result, as after any compute shader:
 *           GL_SHADER_STORAGE_BARRIER_BIT for a shader, GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT or
 *           GL_ELEMENT_ARRAY_BARRIER_BIT for a draw, GL_COMMAND_BARRIER_BIT for an indirect count,
 *           GL_BUFFER_UPDATE_BARRIER_BIT for a read-back.
 * State     A call either queues all of its work, or returns false having changed nothing. It
 *           restores the program (even one deleted while current), the chosen subroutines and the
 *           buffer, texture and image bindings, and pauses transform feedback for as long as it
 *           needs to. It leaves glGetError alone, and never prints or exits. Only ws_sorter_create
 *           reads back.
 * Long work A desktop resets a GPU that spends two seconds on one job, so calls split long
 *           dispatches and now and then call glFlush. They never wait.
 * Warm-up   A call compiles the shaders and grows the scratch buffers that it needs, and the
 *           sorter keeps them: making it again allocates nothing. Another count may need others,
 *           which stalls a frame. ws_sorter_prepare does it all beforehand.
 * Order     As in NumPy, -0 and +0 are equal and NaNs go last, here in both directions. Every key
 *           keeps its bits. All but the bitonic methods are stable, descending too.
 *
 * OpenGL gives no way to detect these states, so avoid them:
 *   - Conditional rendering. It discards compute work just as it does draws: the call returns
 *     true, and has done nothing. In a NO_WAIT mode it may have done a part, which loses keys.
 *   - A context that is lost after the call has returned, before its work is done.
 *   - Arrays in uncommitted pages of a sparse buffer, and arrays that something else writes during
 *     the call's work: another context, OpenCL, or the host through a persistent mapping.
 * And it gives no way to restore these:
 *   - A storage, copy, indirect, buffer-texture or image binding of an object that a sharing
 *     context has deleted. It ends up empty, or holds the object that has since got the same name.
 *   - The subroutines chosen in a pipeline's program whose last link failed. They are reset.
 *   - The error flag, where the driver itself sets it: when it runs out of memory, in a lost
 *     context, and between glBegin and glEnd. The call fails in all three.
 */
#ifndef WARPSCOPE_SORT_H
#define WARPSCOPE_SORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <warpscope/error.h>

#define WARPSCOPE_VERSION_MAJOR 0
#define WARPSCOPE_VERSION_MINOR 3
#define WARPSCOPE_VERSION_PATCH 0

/* Define it yourself to export the functions from a DLL of yours, or to hide them. */
#ifndef WS_API
#if defined(__GNUC__) && !defined(_WIN32)
#define WS_API __attribute__((visibility("default")))
#else
#define WS_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ws_sorter ws_sorter;

/* How the radix sort finds a key's place. */
typedef enum ws_sort_path {
    WS_PATH_AUTO,
    WS_PATH_SUBGROUP, /* ballots: GL_KHR_shader_subgroup or GL_ARB_shader_ballot */
    WS_PATH_CORE,     /* shared memory only: any GPU */
    WS_PATH_SOFTWARE  /* no barriers: drivers that run on the CPU */
} ws_sort_path;

typedef void (*ws_gl_function)(void);

typedef struct ws_sorter_params {
    /* Required: glfwGetProcAddress, eglGetProcAddress, or the like. */
    ws_gl_function (*get_proc_address)(const char *name);
    ws_sort_path path;
} ws_sorter_params;

/* Fails with WS_ERROR_UNSUPPORTED without a current context of OpenGL 4.3 or OpenGL ES 3.1, or if
 * the driver lacks the path asked for.
 *
 * The subgroup path relies on orders of lanes that no specification promises. So before it takes
 * that path, it runs a few small sorts and compares their results with the host's. If one differs,
 * or the context's state keeps it from running, the sorter takes WS_PATH_CORE, which relies on
 * nothing of the kind. Compiling those sorts takes seconds until the driver has them in its cache.
 */
WS_API ws_sorter *ws_sorter_create(const ws_sorter_params *params, ws_error *error);

/* The path that the sorter really takes. */
WS_API ws_sort_path ws_sorter_path(const ws_sorter *sorter);

/* Releases the sorter's programs and buffers. If its context is not current it releases only host
 * memory, and the rest goes when that context does. It calls OpenGL to find that out, so the driver
 * must still be loaded: call it before glfwTerminate or SDL_Quit. Takes NULL, too. */
WS_API void ws_sorter_destroy(ws_sorter *sorter);

/* Releases only the sorter's host memory, and calls no GL function. So it is safe at any time, even
 * after the driver has been unloaded. The rest goes when the context does. Takes NULL, too. */
WS_API void ws_sorter_abandon(ws_sorter *sorter);

typedef enum ws_key_type {
    WS_KEY_I32,
    WS_KEY_U32,
    WS_KEY_F32,
    WS_KEY_I64,
    WS_KEY_U64,
    WS_KEY_F64
} ws_key_type;

typedef enum ws_sort_method {
    WS_SORT_AUTO, /* the fastest stable method for the count and the device */
    WS_SORT_MERGE,
    WS_SORT_BITONIC,
    WS_SORT_BATCHED,
    WS_SORT_TWO_PHASE,
    WS_SORT_BITONIC_FUSED,
    WS_SORT_MERGE_PATH,
    WS_SORT_RADIX,
    WS_SORT_BUCKETS /* with 64-bit keys or segments, the same as WS_SORT_AUTO */
} ws_sort_method;

/* Where an array starts. The offset is in bytes, and a multiple of the element's size. */
typedef struct ws_buffer_ref {
    uint32_t buffer; /* a GL buffer name; 0 means none */
    size_t offset;
} ws_buffer_ref;

typedef struct ws_sort_params {
    ws_buffer_ref keys;
    ws_key_type type;
    size_t count;

    ws_buffer_ref values; /* one 32-bit value per key, which moves with it */
    bool descending;

    /* segment_count + 1 ascending uint32 positions. Segment i is [offsets[i], offsets[i + 1]) and
     * is sorted by itself. Keys outside all segments stay where they are, and a position beyond
     * the count means the count. If the positions do not ascend the order is unspecified, but no
     * key is lost or parted from its value, and nothing outside the arrays is written. */
    ws_buffer_ref segment_offsets;
    size_t segment_count;

    /* Only bits [begin_bit, end_bit) decide the order, which saves radix passes. An end_bit of 0
     * is the key's width. Signed and float keys are mapped to ordered unsigned ones first. */
    uint32_t begin_bit, end_bit;

    /* A uint32 that the GPU reads as the count. `count` is then its upper bound, and the keys and
     * values past the live ones stay as they are. */
    ws_buffer_ref device_count;

    ws_sort_method method;
    uint32_t stride; /* WS_SORT_BATCHED's outputs per invocation: 1 to 1024, by default 16 */
} ws_sort_params;

/* Sorts in place. On failure nothing has been queued and the buffers are unchanged:
 *   WS_ERROR_ARGUMENT     a field is out of range, or an array is misaligned, overlaps another,
 *                         does not fit its buffer, or is mapped without GL_MAP_PERSISTENT_BIT
 *   WS_ERROR_UNSUPPORTED  the sorter's context is not current or is lost, the current program
 *                         failed its last link, or a display list is being recorded
 *   WS_ERROR_LIMIT        the count is above ws_sorter_max_count, or passes another limit of the
 *                         driver's, which the message names
 *   WS_ERROR_MEMORY       there is no room for scratch buffers
 *   WS_ERROR_DEVICE       the driver rejected a shader */
WS_API bool ws_sort(ws_sorter *sorter, const ws_sort_params *params, ws_error *error);

typedef struct ws_argsort_params {
    ws_buffer_ref keys; /* the first one; they are only read */
    ws_key_type type;
    size_t count;
    ws_buffer_ref order; /* gets a uint32 for each key */
    bool descending;

    /* Bytes from one key to the next, for keys inside structs: a multiple of the key's size, which
     * is also the default. */
    size_t key_stride;

    /* As for ws_sort. With segments too, the positions in `order` count from the first key. */
    ws_buffer_ref segment_offsets;
    size_t segment_count;
    uint32_t begin_bit, end_bit;
    ws_buffer_ref device_count;
} ws_argsort_params;

/* Sets order[i] to the position of the key that a stable sort would put at i, which makes `order`
 * an index buffer. Fails as ws_sort does. */
WS_API bool ws_argsort(ws_sorter *sorter, const ws_argsort_params *params, ws_error *error);

typedef struct ws_select_params {
    ws_buffer_ref input; /* with none, `output` gets the positions of the kept flags, as uint32 */
    size_t element_size; /* in bytes: a multiple of 4 up to 4096, and by default 4 */
    size_t count;

    /* A uint32 for each element, which is kept if that has any bit of flag_mask. They may lie
     * inside the elements. */
    ws_buffer_ref flags;
    size_t flag_stride; /* bytes from one flag to the next: a multiple of 4, and by default 4 */
    uint32_t flag_mask; /* by default all bits */

    ws_buffer_ref
        output; /* has room for `count` elements; those past the kept ones stay as they are */

    /* Gets the number kept, as a uint32: for another call's device_count, or an indirect command.
     * It may be this call's own device_count. */
    ws_buffer_ref selected_count;

    ws_buffer_ref device_count; /* as for ws_sort */
} ws_select_params;

/* Copies the flagged elements to `output`, in their order. Every offset is a multiple of 4. Fails
 * as ws_sort does. */
WS_API bool ws_select(ws_sorter *sorter, const ws_select_params *params, ws_error *error);

typedef enum ws_operation { WS_OP_SUM, WS_OP_MIN, WS_OP_MAX } ws_operation;

typedef struct ws_reduce_params {
    ws_buffer_ref input;
    ws_key_type type;
    size_t count;
    ws_buffer_ref result; /* gets one number of that type */
    ws_operation operation;
    ws_buffer_ref device_count; /* as for ws_sort */
} ws_reduce_params;

/* Finds the sum, the least or the greatest. Of no numbers, that is 0, the type's greatest and its
 * least, which for floats are infinite. Fails as ws_sort does.
 *
 * Here and in ws_scan, sums are made in `type`, so integers wrap at its width. Floats are added in
 * an order that depends only on `count` and the device, so the same call always rounds alike.
 * OpenGL lets a driver take a denormal for zero, and choose between a NaN and a number in a least
 * or greatest.
 *
 * The 64-bit types fail with WS_ERROR_UNSUPPORTED on OpenGL ES, and the two integer ones also
 * without GL_ARB_gpu_shader_int64. */
WS_API bool ws_reduce(ws_sorter *sorter, const ws_reduce_params *params, ws_error *error);

typedef struct ws_scan_params {
    ws_buffer_ref input;
    ws_key_type type;
    size_t count;
    ws_buffer_ref output;       /* may be the input itself, which costs a copy */
    bool exclusive;             /* leaves each number out of its own sum, so the first is 0 */
    ws_buffer_ref device_count; /* as for ws_sort */
} ws_scan_params;

/* Writes the running sums. This and ws_reduce are fastest at offsets that are multiples of four
 * numbers. Fails as ws_sort does. */
WS_API bool ws_scan(ws_sorter *sorter, const ws_scan_params *params, ws_error *error);

/* The calls that you will make, each with the largest count and segment_count that it will have.
 * Leave the others NULL. Of a buffer, only whether it is given matters, so it need not exist yet.
 * But a scan in place is a call of its own kind, known by its input and output being the same. */
typedef struct ws_prepare_params {
    const ws_sort_params *sort;
    const ws_argsort_params *argsort;
    const ws_select_params *select;
    const ws_reduce_params *reduce;
    const ws_scan_params *scan;
    const ws_sort_params *keys; /* for the four ws_keys_ functions */
} ws_prepare_params;

/* Compiles and allocates all that those calls can need. Afterwards they do neither, with any
 * buffers and offsets, and any count up to the one given. It may take seconds. Call it again for
 * other calls, such as a sort of another type or range of bits: what it has prepared stays
 * prepared. */
WS_API bool ws_sorter_prepare(ws_sorter *sorter, const ws_prepare_params *params, ws_error *error);

/* Gives back all scratch memory, prepared or not, and keeps the shaders. Work that is already
 * queued still finishes. Fails only if the sorter's context is not current. */
WS_API bool ws_sorter_trim(ws_sorter *sorter, ws_error *error);

/* The most keys of this type that the driver can bind at offset 0. */
WS_API size_t ws_sorter_max_count(const ws_sorter *sorter, ws_key_type type);

/* Bytes of device memory that the sorter holds. */
WS_API size_t ws_sorter_scratch_size(const ws_sorter *sorter);

/* The functions below work on the keys that `params` describes, and fail as ws_sort does. */

/* Sets every key to the one that `key` points to. */
WS_API bool ws_keys_fill(ws_sorter *sorter, const ws_sort_params *params, const void *key,
                         ws_error *error);

typedef enum ws_pattern {
    WS_PATTERN_RANDOM,
    WS_PATTERN_SORTED,
    WS_PATTERN_REVERSED,
    WS_PATTERN_NEARLY_SORTED,
    WS_PATTERN_FEW_UNIQUE,
    WS_PATTERN_EQUAL,
    WS_PATTERN_SAWTOOTH,
    WS_PATTERN_ORGAN_PIPE,
    WS_PATTERN_GAUSSIAN,
    WS_PATTERN_DEPTHS /* of a scanned scene: a dense object, three thin walls and a sparse tail */
} ws_pattern;

/* Makes the same keys on every device: integers over their whole range, floats in [-1, 1), or as
 * depths from 2 to 256. Values, if any, become 0, 1, 2, ... */
WS_API bool ws_keys_generate(ws_sorter *sorter, const ws_sort_params *params, ws_pattern pattern,
                             uint64_t seed, ws_error *error);

/* What a check writes to `result`, a place in a buffer of yours. */
typedef struct ws_check_result {
    uint32_t failures;      /* keys that fail the check */
    uint32_t first_failure; /* the first one's position, or UINT32_MAX */
} ws_check_result;

/* A key fails unless it has the same bits as the one that `key` points to. */
WS_API bool ws_keys_check_equal(ws_sorter *sorter, const ws_sort_params *params, const void *key,
                                ws_buffer_ref result, ws_error *error);

/* A key fails if ws_sort, given the same `params`, would put it before its left neighbour. */
WS_API bool ws_keys_check_sorted(ws_sorter *sorter, const ws_sort_params *params,
                                 ws_buffer_ref result, ws_error *error);

#ifdef __cplusplus
}
#endif

#endif
