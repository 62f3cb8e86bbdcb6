#version 430 core
// Selection on a software driver, where barriers are slow: each invocation walks a stretch of its
// own. One pass counts what each stretch keeps, and the next writes it.

#include "flags.glsl"

uniform uint stretch; // elements for each invocation
uniform bool only_counts;

void write_element(uint position, uint place) {
#if WORDS == 0
    words_out[first[1] + place] = position;
#else
    const uint words = uint(WORDS);
    for (uint i = 0u; i < words; i++)
        words_out[first[1] + place * words + i] = words_in[first[0] + position * words + i];
#endif
}

void main() {
    uint index = (first_group + gl_WorkGroupID.x) * GROUP_SIZE + gl_LocalInvocationID.x;
    uint begin = index * stretch, end = min(begin + stretch, element_count()), kept = 0u;
    if (begin >= end)
        return;
    if (only_counts) {
        for (uint position = begin; position < end; position++)
            kept += uint(is_kept(position));
        entries[index].x = kept;
        return;
    }
    for (uint earlier = 0u; earlier < index; earlier++)
        kept += entries[earlier].x;
    for (uint position = begin; position < end; position++)
        if (is_kept(position))
            write_element(position, kept++);
    if (end == element_count())
        kept_in_all = kept;
}
