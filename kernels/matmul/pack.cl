// Copies that give the GPU kernels whole, aligned blocks, so their inner loops check no bounds.
//
// Defined by the host: PACK_ROWS, which is 8 unless the device takes only small work groups.

#define PACK_EDGE 32

// A work group turns one square of `from` over, through local memory, so that both its reads and
// its writes run along rows. `to` is padded with zeros.
__kernel __attribute__((reqd_work_group_size(PACK_EDGE, PACK_ROWS, 1))) void
transpose(uint rows, uint columns, __global const float *restrict from, uint to_rows,
          uint to_columns, __global float *restrict to) {
    __local float square[PACK_EDGE][PACK_EDGE + 1]; // the extra column avoids bank conflicts
    const uint x = get_local_id(0), y = get_local_id(1);
    const uint left = get_group_id(0) * PACK_EDGE, top = get_group_id(1) * PACK_EDGE;
#pragma unroll
    for (uint i = 0; i < PACK_EDGE; i += PACK_ROWS) {
        const uint row = top + i + y, column = left + x;
        square[i + y][x] = row < rows && column < columns ? from[row * columns + column] : 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint i = 0; i < PACK_EDGE; i += PACK_ROWS) {
        const uint row = left + i + y, column = top + x;
        if (row < to_rows && column < to_columns)
            to[row * to_columns + column] = square[x][i + y];
    }
}

// A work-item copies a few elements of one column into a larger matrix, padded with zeros.
__kernel __attribute__((reqd_work_group_size(PACK_EDGE, PACK_ROWS, 1))) void
pad(uint rows, uint columns, __global const float *restrict from, uint to_rows, uint to_columns,
    __global float *restrict to) {
    const uint column = get_global_id(0);
#pragma unroll
    for (uint i = 0; i < PACK_EDGE; i += PACK_ROWS) {
        const uint row = get_group_id(1) * PACK_EDGE + i + get_local_id(1);
        if (row < to_rows && column < to_columns)
            to[row * to_columns + column] =
                row < rows && column < columns ? from[row * columns + column] : 0;
    }
}
