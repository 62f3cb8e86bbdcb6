// warpscope: merge/search
//
// Task: keys[0] to keys[split - 1] are sorted, and so are the rest. Merge the two runs.
// Budget: 32 reads for each key.
// Hint: a key's place is its rank in its own run plus its rank in the other, which a binary search
// finds. Equal keys need different places, so let those of the first run go first.
#version 430 core

layout(local_size_x = 64) in;

layout(std430, binding = 0) readonly buffer Input { uint keys[]; };
layout(std430, binding = 1) writeonly buffer Output { uint merged[]; };

uniform uint count;
uniform uint split;

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i >= count)
        return;
    uint key = keys[i], place = i;
    // TODO: work out the place.
    merged[place] = key;
}
