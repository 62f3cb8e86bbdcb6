// A work group moves one square of A to its mirrored place in B, element by element.
//
// Neighbouring work-items read neighbouring elements, which memory serves in one go. But their
// writes lie a whole row of B apart, so each of those is served by itself.
//
// Defined by the host: Element, which is float, or ulong for the types of 64 bits.

#define TILE 32
#ifndef ROWS // the host lowers it on a device whose work groups are small
#define ROWS 8
#endif

__kernel __attribute__((reqd_work_group_size(TILE, ROWS, 1))) void
transpose(uint rows, uint columns, __global const Element *a, __global Element *b) {
    const uint top = get_group_id(1) * TILE, left = get_group_id(0) * TILE, x = get_local_id(0);
    for (uint y = get_local_id(1); y < TILE; y += ROWS)
        if (top + y < rows && left + x < columns)
            b[(left + x) * rows + top + y] = a[(top + y) * columns + left + x];
}
