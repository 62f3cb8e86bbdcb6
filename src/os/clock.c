#include "os/clock.h"

#include <uv.h>

double ws_now(void) {
    return 1e-9 * (double)uv_hrtime();
}

// Some drivers' timestamps are dummies, as those of rusticl 22 are.
bool ws_clock_contradicts(double host_seconds, double device_seconds) {
    // No host waits less than this for a kernel.
    const double shortest_wait = 2e-6;
    // What sending the work and waking up afterwards may add on the host.
    const double overhead = 1e-3;
    const bool impossible = device_seconds < WS_SHORTEST_KERNEL && host_seconds > shortest_wait;
    const bool too_short = 2 * device_seconds + overhead < host_seconds;
    const bool too_long = device_seconds > 1.05 * host_seconds + shortest_wait;
    return impossible || too_short || too_long;
}
