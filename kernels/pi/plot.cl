// For the window: a work-item draws the darts that its lane is about to throw. It reads the same
// stream and makes the same test as the kernel that counts them, and leaves the stream as it was.

#include "lanes.cl"

// The low halves of a dart from another generator, to compare with: CONG beside Philox, and Philox
// beside the rest.
uint companion(uint number) {
    Dart dart;
#if GENERATOR == PHILOX
    Stream stream = {0, 0, number, 0}; // over its period, CONG passes through every state
    dart.x = next_cong(&stream);
    dart.y = next_cong(&stream);
#else
    Dart unused;
    philox(number, 0, 0, 0, &dart, &unused);
#endif
    return (dart.x & 0xffffu) | dart.y << 16;
}

// `cells` holds a count of misses and one of hits for each of EDGE x EDGE squares. `marks` lists
// the first darts one by one, as x, y, 1 for a miss or 2 for a hit, and a companion.
__kernel void plot(uint lanes, uint pitch, ulong darts, ulong share, ulong done, uint quota,
                   __global const uint *streams, __global uint *cells, __global uint4 *marks) {
    const uint lane = get_global_id(0);
    if (lane >= lanes)
        return;
    Stream stream = load_stream(streams, pitch, lane);
    const ulong count = darts_for(lane);
    for (ulong i = 0; i < count; i++) {
        const Dart dart = next_dart(&stream);
        const uint inside = hit(dart);
        atomic_inc(
            &cells[2 * (mul_hi(dart.y, (uint)EDGE) * EDGE + mul_hi(dart.x, (uint)EDGE)) + inside]);
        const ulong mark = (done + i) * lanes + lane;
        if (mark < MARKS)
            marks[mark] = (uint4)(dart.x, dart.y, 1 + inside, companion(mark));
    }
}
