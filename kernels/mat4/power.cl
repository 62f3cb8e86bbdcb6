// A work-item squares WIDTH matrices again and again, in registers.
//
// With a WIDTH of 1 that suits a GPU. A CPU's vector unit would have to shuffle such a matrix
// about; given the same element of 16 matrices in each vector, it only multiplies and adds.
//
// Defined by the host: WIDTH (1 or 16) and RENORMALISE.

#if WIDTH == 1
typedef float Number;
#define load_number(index, pointer) (pointer)[index]
#define store_number(value, index, pointer) (pointer)[index] = (value)
#else
typedef float16 Number;
#define load_number vload16
#define store_number vstore16
#endif

#define UNROLL _Pragma("unroll")
#define INLINE inline
#include "square.h"

// Past the end, the last matrix stands in, and is not stored.
__kernel void power(uint count, uint squarings, __global const float *in, __global float *out) {
    const size_t first = get_global_id(0) * WIDTH;
    if (first >= count)
        return;
    const uint own = min((uint)WIDTH, (uint)(count - first));
    float elements[16][WIDTH];
    for (uint lane = 0; lane < WIDTH; lane++)
        UNROLL for (uint i = 0; i < 16; i++) elements[i][lane] =
            in[16 * (first + min(lane, own - 1)) + i];

    Matrix m;
    UNROLL for (uint i = 0; i < 16; i++) m.at[i / 4][i % 4] = load_number(0, elements[i]);
    for (uint i = 0; i < squarings; i++)
        m = square(m, RENORMALISE);
    UNROLL for (uint i = 0; i < 16; i++) store_number(m.at[i / 4][i % 4], 0, elements[i]);

    for (uint lane = 0; lane < WIDTH && lane < own; lane++)
        UNROLL for (uint i = 0; i < 16; i++) out[16 * (first + lane) + i] = elements[i][lane];
}
