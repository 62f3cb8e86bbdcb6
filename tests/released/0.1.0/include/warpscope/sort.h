/* Sorts keys, or key-value pairs, in an OpenGL buffer. Needs OpenGL 4.3 and nothing else.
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
 * Context   A sorter belongs to the context that was current when it was made. That context must
 *           be current for every call, ws_sorter_destroy included.
 * Barriers  A call sees what earlier shaders wrote: it issues that barrier itself. Afterwards you
 *           owe glMemoryBarrier for the way you read the result, as after any compute shader:
 *           GL_SHADER_STORAGE_BARRIER_BIT for a shader, GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT or
 *           GL_ELEMENT_ARRAY_BARRIER_BIT for a draw, GL_BUFFER_UPDATE_BARRIER_BIT for a read-back.
 * State     Calls only queue work. They restore the program and the bindings that they change,
 *           leave glGetError alone, and never read back, print or exit.
 * Warm-up   A call compiles the shaders and grows the scratch buffers that it needs, and the
 *           sorter keeps them: making it again allocates nothing. If the count varies from frame
 *           to frame, give a fixed bound and a device_count.
 * Order     As in NumPy, -0 and +0 are equal and NaNs go last, here in both directions. Every key
 *           keeps its bits. All but the bitonic methods are stable, descending too.
 */
#ifndef WARPSCOPE_SORT_H
#define WARPSCOPE_SORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <warpscope/error.h>

#if defined(__GNUC__)
#define WS_API __attribute__((visibility("default")))
#else
#define WS_API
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

/* Fails with WS_ERROR_UNSUPPORTED without a current OpenGL 4.3 context, or if the driver lacks
 * the path asked for. */
WS_API ws_sorter *ws_sorter_create(const ws_sorter_params *params, ws_error *error);

/* Releases the sorter's programs and buffers. Takes NULL, too. */
WS_API void ws_sorter_destroy(ws_sorter *sorter);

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
    WS_SORT_RADIX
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
     * is sorted by itself. Keys outside all segments stay where they are. */
    ws_buffer_ref segment_offsets;
    size_t segment_count;

    /* Only bits [begin_bit, end_bit) decide the order, which saves radix passes. An end_bit of 0
     * is the key's width. Signed and float keys are mapped to ordered unsigned ones first. */
    uint32_t begin_bit, end_bit;

    /* A uint32 that the GPU reads as the count. `count` is then its upper bound. */
    ws_buffer_ref device_count;

    ws_sort_method method;
    uint32_t stride; /* WS_SORT_BATCHED's outputs per invocation: 1 to 1024, by default 16 */
} ws_sort_params;

/* Sorts in place. On failure nothing has been queued and the buffers are unchanged:
 *   WS_ERROR_ARGUMENT  a field is out of range, or an array is misaligned, overlaps another or
 *                      does not fit its buffer
 *   WS_ERROR_LIMIT     the count is above ws_sorter_max_count
 *   WS_ERROR_MEMORY    there is no room for scratch buffers
 *   WS_ERROR_DEVICE    the driver rejected a shader */
WS_API bool ws_sort(ws_sorter *sorter, const ws_sort_params *params, ws_error *error);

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
    WS_PATTERN_GAUSSIAN
} ws_pattern;

/* Makes the same keys on every device: integers over their whole range, floats in [-1, 1).
 * Values, if any, become 0, 1, 2, ... */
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
