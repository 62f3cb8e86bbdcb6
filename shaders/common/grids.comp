#version 430 core
// An invocation writes the grid of one indirect dispatch, so that it has only the work groups that
// the live count needs. A dispatch is a whole pass, or a slice of a long one.

layout(local_size_x = 64) in; // WS_MAX_GRIDS

layout(std430, binding = 0) writeonly buffer Grids { uint grids[]; };
layout(std430, binding = 1) readonly buffer Count { uint count_in[]; };

uniform uint first[8]; // where the words start in each binding
uniform uint bound;
uniform uint longest_row;

// The pass needs y groups for every x elements. Then z is added, which is negative where earlier
// slices have taken groups, and the slice has at most w. See ws_live_grid.
uniform uvec4 slices[64];

void main() {
    uint index = gl_LocalInvocationID.x;
    uvec4 slice = slices[index];
    if (slice.w == 0u)
        return;
    uint live = min(count_in[first[1]], bound);
    int wanted = int((live + slice.x - 1u) / slice.x * slice.y + slice.z);
    uint groups = uint(clamp(wanted, 0, int(slice.w)));

    // A long grid is folded into rows just as the host folds a direct one.
    uint rows = max((groups + longest_row - 1u) / longest_row, 1u);
    grids[3u * index] = (groups + rows - 1u) / rows;
    grids[3u * index + 1u] = rows;
    grids[3u * index + 2u] = 1u;
}
