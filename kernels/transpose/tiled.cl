// A work group reads a square of A into local memory by rows, and writes it to B by columns.
//
// Now neighbouring work-items both read and write neighbouring elements of global memory. But
// local memory has 32 banks, and a column of the tile lies all in one, so its reads take turns.
//
// Defined by the host: Element, which is float, or ulong for the types of 64 bits.

#define TILE 32
#ifndef ROWS // the host lowers it on a device whose work groups are small
#define ROWS 8
#endif

__kernel __attribute__((reqd_work_group_size(TILE, ROWS, 1))) void
transpose(uint rows, uint columns, __global const Element *a, __global Element *b) {
    __local Element tile[TILE][TILE];
    const uint top = get_group_id(1) * TILE, left = get_group_id(0) * TILE, x = get_local_id(0);
    for (uint y = get_local_id(1); y < TILE; y += ROWS)
        if (top + y < rows && left + x < columns)
            tile[y][x] = a[(top + y) * columns + left + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint y = get_local_id(1); y < TILE; y += ROWS)
        if (left + y < columns && top + x < rows)
            b[(left + y) * rows + top + x] = tile[x][y];
}
