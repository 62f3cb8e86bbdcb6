// The padded tile, made larger and moved four elements at a time.
//
// A work-item starts all its loads before it uses any, so that memory always has work queued. Whole
// tiles check no bounds, and use vectors if the rows of both matrices start on a multiple of four.
//
// Defined by the host: TILE, GROUP_SIZE and ALIGNED; Element, and its vector Element4.

#define QUADS (TILE / 4)                  // in a row of the tile
#define LOADS (TILE * QUADS / GROUP_SIZE) // for each work-item

static inline Element4 load_four(__global const Element *from) {
#if ALIGNED
    return *(__global const Element4 *)from;
#else
    return (Element4)(from[0], from[QUADS], from[2 * QUADS], from[3 * QUADS]);
#endif
}

static inline void store_four(Element4 four, __global Element *to) {
#if ALIGNED
    *(__global Element4 *)to = four;
#else
    to[0] = four.x, to[QUADS] = four.y, to[2 * QUADS] = four.z, to[3 * QUADS] = four.w;
#endif
}

// Without vectors, a work-item's four lie apart, so that its neighbours' lie next to them.
#define APART (ALIGNED ? 1 : QUADS)

__kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
transpose(uint rows, uint columns, __global const Element *a, __global Element *b) {
    __local Element tile[TILE][TILE + 1];
    const uint top = get_group_id(0) * TILE, left = get_group_id(1) * TILE, item = get_local_id(0);
    const uint x = item % QUADS * (ALIGNED ? 4 : 1), first_y = item / QUADS;
    const bool is_whole = top + TILE <= rows && left + TILE <= columns;
    a += top * columns + left;
    b += left * rows + top;
    if (is_whole) {
        Element4 loaded[LOADS];
        for (uint i = 0; i < LOADS; i++)
            loaded[i] = load_four(a + (first_y + i * (TILE / LOADS)) * columns + x);
        for (uint i = 0; i < LOADS; i++) {
            __local Element *to = &tile[first_y + i * (TILE / LOADS)][x];
            to[0] = loaded[i].x, to[APART] = loaded[i].y;
            to[2 * APART] = loaded[i].z, to[3 * APART] = loaded[i].w;
        }
    }
    const uint height = min(rows - top, (uint)TILE), width = min(columns - left, (uint)TILE);
    for (uint i = item; !is_whole && i < height * width; i += GROUP_SIZE)
        tile[i / width][i % width] = a[i / width * columns + i % width];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = 0; is_whole && i < LOADS; i++) {
        const uint y = first_y + i * (TILE / LOADS);
        const Element4 four = {tile[x][y], tile[x + APART][y], tile[x + 2 * APART][y],
                               tile[x + 3 * APART][y]};
        store_four(four, b + y * rows + x);
    }
    for (uint i = item; !is_whole && i < height * width; i += GROUP_SIZE)
        b[i / height * rows + i % height] = tile[i % height][i / height];
}
