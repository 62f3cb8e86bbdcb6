// A work-item throws the darts of WIDTH lanes: one on a GPU, a vector of them on a CPU.
//
// Darts touch no memory, so only the instruction count matters. Against plain.cl, this counts in
// 32 bits, unrolls its loop, and uses both darts of each Philox block.

#include "lanes.cl"

#define BURST 8 // darts per turn of the fast loop

#if GENERATOR == PHILOX
// The stream must be at an even dart. While the block number's high word stays the same, the
// compiler lifts three of Philox's twenty multiplications out of the loop.
Word throw_bursts(Stream *stream, uint bursts) {
    const Word low = stream->z >> 1 | stream->w << 31, high = stream->w >> 1;
    Word hits = 0;
    for (uint burst = 0; burst < bursts; burst++) {
#pragma unroll
        for (uint i = 0; i < BURST / 2; i++) {
            Dart even, odd;
            philox(low + burst * (BURST / 2) + i, high, stream->c, stream->j, &even, &odd);
            hits += hit(even) + hit(odd);
        }
    }
    advance_philox(stream, bursts * BURST);
    return hits;
}

// How many of the next darts throw_bursts can take.
Word clear_run(const Stream *stream) {
    return (stream->z & 1u) == 1u ? (Word)0 : ~stream->z;
}
#else
Word throw_bursts(Stream *stream, uint bursts) {
    Word hits = 0;
    for (uint burst = 0; burst < bursts; burst++) {
#pragma unroll
        for (uint i = 0; i < BURST; i++)
            hits += hit(next_dart(stream));
    }
    return hits;
}

Word clear_run(const Stream *stream) {
    return (Word)UINT_MAX;
}
#endif

uint least(Word values) {
    uint elements[WIDTH], result = UINT_MAX;
    store_wide(values, 0, elements);
    for (uint i = 0; i < WIDTH; i++)
        result = min(result, elements[i]);
    return result;
}

__kernel void throw_tuned(uint lanes, uint pitch, ulong darts, ulong share, ulong done, uint quota,
                          __global uint *streams, __global ulong *tallies, ulong seed) {
    const uint index = get_global_id(0), first_lane = index * WIDTH;
    if (first_lane >= lanes)
        return;
    uint counts[WIDTH];
    for (uint i = 0; i < WIDTH; i++)
        counts[i] = darts_for(first_lane + i);
    const Word count = load_wide(0, counts);

    Stream stream = load_stream(streams, pitch, index);
#if GENERATOR == PHILOX
    // The stream has this key already. As an argument it is known to be the same in every lane,
    // and the twenty round keys then cost neither registers nor instructions.
    stream.c = (uint)seed;
    stream.j = (uint)(seed >> 32);
#endif
    Word hits = 0;
    // The first lane has the most darts. A lane that has thrown its last keeps in step unseen.
    for (uint thrown = 0; thrown < counts[0];) {
        const Word left = count > thrown ? count - thrown : (Word)UINT_MAX;
        const uint bursts = least(min(left, clear_run(&stream))) / BURST;
        const Word scored = bursts > 0 ? throw_bursts(&stream, bursts) : hit(next_dart(&stream));
        hits += count > thrown ? scored : (Word)0;
        thrown += bursts > 0 ? bursts * BURST : 1;
    }
    store_stream(stream, streams, pitch, index);
    store_wide(load_wide(index, tallies) + to_long(hits), index, tallies);
}
