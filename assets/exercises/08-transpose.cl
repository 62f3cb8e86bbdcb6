// warpscope: transpose/coalesced
//
// Task: set B to A turned over. A has `rows` rows of `columns` floats, and B the other way round.
// Budget: no wasted sectors, so neighbouring work-items must also write neighbouring elements.
// Hint: the group's square of A, at (top, left), goes to (left, top) in B. Write it there row by
// row, and read the tile column by column. Mind the edges of B.

#define TILE 16

__kernel __attribute__((reqd_work_group_size(TILE, TILE, 1))) void
transpose(uint rows, uint columns, __global const float *a, __global float *b) {
    __local float tile[TILE][TILE];
    const uint x = get_local_id(0), y = get_local_id(1);
    const uint top = get_group_id(1) * TILE, left = get_group_id(0) * TILE;
    if (top + y < rows && left + x < columns)
        tile[y][x] = a[(top + y) * columns + left + x];
    // TODO: wait for the tile, and write one element of B.
}
