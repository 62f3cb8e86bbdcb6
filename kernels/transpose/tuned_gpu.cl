// The padded tile, made larger and shaped to suit the matrix.
//
// A work-item starts all its loads before it uses any, so that memory always has work queued. If
// the rows of both matrices start on a multiple of four, whole tiles move as vectors.
//
// Defined by the host: HEIGHT and WIDTH of a tile of A, GROUP_SIZE and ALIGNED; Element, and its
// vector Element4.

#define LOADS (HEIGHT * WIDTH / GROUP_SIZE) // for each work-item

// A warp reads several columns of a low tile at once, and those must lie in different banks too.
#define PITCH (WIDTH + (HEIGHT < 32 ? 32 / HEIGHT : 1))

static inline void load_vectors(__global const Element *a, uint columns, __local Element *tile) {
    const uint y = get_local_id(0) / (WIDTH / 4), x = get_local_id(0) % (WIDTH / 4) * 4;
    const uint leap = GROUP_SIZE / (WIDTH / 4);
    Element4 loaded[LOADS / 4];
    for (uint i = 0; i < LOADS / 4; i++)
        loaded[i] = *(__global const Element4 *)(a + (y + i * leap) * columns + x);
    for (uint i = 0; i < LOADS / 4; i++) {
        __local Element *to = tile + (y + i * leap) * PITCH + x;
        to[0] = loaded[i].x, to[1] = loaded[i].y, to[2] = loaded[i].z, to[3] = loaded[i].w;
    }
}

static inline void store_vectors(__local const Element *tile, __global Element *b, uint rows) {
    const uint y = get_local_id(0) % (HEIGHT / 4) * 4;
    for (uint i = 0; i < LOADS / 4; i++) {
        const uint x = (i * GROUP_SIZE + get_local_id(0)) / (HEIGHT / 4);
        __local const Element *from = tile + y * PITCH + x;
        *(__global Element4 *)(b + x * rows + y) =
            (Element4)(from[0], from[PITCH], from[2 * PITCH], from[3 * PITCH]);
    }
}

static inline void load_singly(__global const Element *a, uint columns, uint2 size,
                               __local Element *tile) {
    Element loaded[LOADS];
#pragma unroll
    for (uint i = 0; i < LOADS; i++) {
        const uint at = i * GROUP_SIZE + get_local_id(0), y = at / WIDTH, x = at % WIDTH;
        loaded[i] = y < size.y && x < size.x ? a[y * columns + x] : 0;
    }
#pragma unroll
    for (uint i = 0; i < LOADS; i++) {
        const uint at = i * GROUP_SIZE + get_local_id(0);
        tile[at / WIDTH * PITCH + at % WIDTH] = loaded[i];
    }
}

static inline void store_singly(__local const Element *tile, __global Element *b, uint rows,
                                uint2 size) {
#pragma unroll
    for (uint i = 0; i < LOADS; i++) {
        const uint at = i * GROUP_SIZE + get_local_id(0), x = at / HEIGHT, y = at % HEIGHT;
        if (y < size.y && x < size.x)
            b[x * rows + y] = tile[y * PITCH + x];
    }
}

__kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
transpose(uint rows, uint columns, __global const Element *a, __global Element *b) {
    __local Element tile[HEIGHT * PITCH];
    const uint top = get_group_id(0) * HEIGHT, left = get_group_id(1) * WIDTH;
    const uint2 size = (uint2)(columns - left, rows - top);
    const bool takes_vectors = ALIGNED && size.y >= HEIGHT && size.x >= WIDTH;
    a += top * columns + left;
    b += left * rows + top;
    if (takes_vectors)
        load_vectors(a, columns, tile);
    else
        load_singly(a, columns, size, tile);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (takes_vectors)
        store_vectors(tile, b, rows);
    else
        store_singly(tile, b, rows, size);
}
