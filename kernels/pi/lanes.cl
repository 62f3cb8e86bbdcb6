// How the darts are split among lanes. Lane i owns the darts from i * share up to the next lane's,
// or to `darts`. A dispatch throws up to `quota` more in each lane, after the `done` thrown so far.

#include "generators.cl"

#define darts_for(lane) min((ulong)quota, sub_sat(darts, (lane)*share + done))
