#include "pi/statistics.h"

#include "base/number.h"

#include <math.h>

static double sigma_of(uint64_t darts) {
    return sqrt(WS_PI * (4 - WS_PI) / (double)darts);
}

ws_estimate ws_estimate_pi(uint64_t hits, uint64_t darts) {
    if (darts == 0)
        return (ws_estimate){0};
    const double value = 4 * (double)hits / (double)darts, sigma = sigma_of(darts);
    return (ws_estimate){value, sigma, 1.959964 * sigma, (value - WS_PI) / sigma};
}

ws_label ws_estimate_label(ws_estimate estimate) {
    const int digits = estimate.margin > 0 ? 1 - (int)floor(log10(estimate.margin)) : 0;
    return ws_format("%.*f ± %.*f", digits, estimate.value, digits, estimate.margin);
}

ws_label ws_estimate_limits(ws_generator generator, ws_dart_type type, uint64_t darts) {
    ws_label limits = {""};
    if (type == WS_INT32 && darts > 0 && WS_GRID_LIMIT - WS_PI > sigma_of(darts))
        ws_label_append(&limits, "the 15-bit grid's bias outweighs chance: it converges to %.10f",
                        WS_GRID_LIMIT);
    // A dart takes two outputs.
    const bool repeats = (generator == WS_SHR3 && darts > 306706140 / 2) ||
                         (generator == WS_CONG && darts > UINT64_C(1) << 31);
    if (repeats)
        ws_label_append(&limits, "%s%s, so more darts add nothing and the interval is too narrow",
                        limits.text[0] ? "; " : "",
                        generator == WS_SHR3 ? "SHR3's period is at most 306,706,140 outputs"
                                             : "CONG's period is 2^32 outputs");
    return limits;
}

ws_label ws_describe_hits(uint64_t hits, uint64_t darts) {
    const ws_estimate estimate = ws_estimate_pi(hits, darts);
    return ws_format("%s hits in %s darts: %s, z = %+.2f", ws_format_count(hits).text,
                     ws_format_count(darts).text, ws_estimate_label(estimate).text,
                     estimate.z_score);
}
