// tiled.cl, with one unused element at the end of each row of the tile.
//
// Each row then starts one bank further on than the row above. So a column lies in 32 different
// banks, and is read in one go.
//
// Defined by the host: Element, which is float, or ulong for the types of 64 bits.

#define TILE 32
#ifndef ROWS // the host lowers it on a device whose work groups are small
#define ROWS 8
#endif

__kernel __attribute__((reqd_work_group_size(TILE, ROWS, 1))) void
transpose(uint rows, uint columns, __global const Element *a, __global Element *b) {
    __local Element tile[TILE][TILE + 1];
    const uint top = get_group_id(1) * TILE, left = get_group_id(0) * TILE, x = get_local_id(0);
    for (uint y = get_local_id(1); y < TILE; y += ROWS)
        if (top + y < rows && left + x < columns)
            tile[y][x] = a[(top + y) * columns + left + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint y = get_local_id(1); y < TILE; y += ROWS)
        if (left + y < columns && top + x < rows)
            b[(left + y) * rows + top + x] = tile[x][y];
}
