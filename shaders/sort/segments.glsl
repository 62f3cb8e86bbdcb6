// What the shaders share that sort each segment in the way that suits its length.
//
// Only the GPU knows the lengths, so it chooses. The array is cut into equal *windows*, and a work
// group of segment_sort.comp takes the segments that start in one. It sorts them on chip, unless
// one is longer than its tile. That one it cuts into tiles for a radix sort, and puts those on a
// list. The radix passes then work through the list, which may well be empty.

#include "common.glsl"

// The first words of the work buffer, which start as 0.
const uint IS_IN_DISORDER = 0u; // the offsets do not ascend, so nothing may be moved
const uint LONG_SEGMENTS = 1u, LISTED_TILES = 2u;
const uint TICKETS = 3u; // for each pass over the list, how many tiles have been handed out

// Where the other tables start in it.
uniform uint window_table; // the first segment that starts in each window, or after it
uniform uint tile_table;   // for each listed tile, the four words below
uniform uint bin_table;    // for each long segment, the size of every bin of every digit

const uint SEGMENT_BEGIN = 0u, SEGMENT_END = 1u, FIRST_TILE = 2u, BINS = 3u;

uint listed(uint tile, uint word) {
    return tile_table + 4u * tile + word;
}

uint start_of(uint segment) {
    return min(segment_offset(segment), key_count());
}

// The host cannot know how long the list is, and an idle work group is not free. So a pass has
// fewer groups than there may be tiles, and each takes up to this many, one after the other.
uniform uint turns;

shared uint ticket;

// Tiles are handed out in order. Gives false if none is left.
bool take_tile(uint pass, out uint tile) {
    barrier();
    if (gl_LocalInvocationID.x == 0u) {
        uint tiles = work[LISTED_TILES];
        uint drawn = tiles > 0u ? atomicAdd(work[TICKETS + pass], 1u) : 0u;
        ticket = drawn < tiles ? drawn : 0xffffffffu;
    }
    barrier();
    tile = ticket;
    return tile != 0xffffffffu;
}
