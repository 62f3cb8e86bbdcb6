// Goes before a shader, in a copy that runs only for the picture. After each barrier(), every lane
// notes what it has in the shader's shared array `partial`.
//
// Defined by the host: WATCHED_LANES and WATCHED_ROUNDS, the columns and rows of the notes.

#include "numbers.glsl"

layout(std430, binding = 2) writeonly buffer Notes { Number notes[]; };

uniform uint first_note;

uint rounds_noted = 0u;

void note_round(Number value) {
    if (gl_GlobalInvocationID.x < WATCHED_LANES && rounds_noted < WATCHED_ROUNDS)
        notes[first_note + rounds_noted * WATCHED_LANES + gl_GlobalInvocationID.x] = value;
    rounds_noted++;
}

#define barrier() do { barrier(); note_round(partial[gl_LocalInvocationID.x]); barrier(); } while (false)
