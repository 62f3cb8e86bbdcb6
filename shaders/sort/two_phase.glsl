// The table that the two phases share: work[p] says how many of the merged keys before
// position p come from the left run.

#include "runs.glsl"

uniform uint run_length;

// The two ends need no search, and are not stored.
uint known_split(Runs runs, uint position) {
    if (position == runs.begin)
        return 0u;
    return position == runs.end ? runs.middle - runs.begin : work[position];
}
