#include "work/peaks.h"

#include <math.h>

const char *const ws_peak_names[WS_PEAK_COUNT + 1] = {
    "read", "write", "copy", "cache", "fp32", "fp64", "int32", "upload", "download", "launch"};

double ws_peaks_memory(const ws_peaks *peaks) {
    return fmax(peaks->rates[WS_PEAK_READ],
                fmax(peaks->rates[WS_PEAK_WRITE], peaks->rates[WS_PEAK_COPY]));
}

bool ws_peaks_are_stale(const ws_peaks *peaks, double yardstick_seconds) {
    return yardstick_seconds > 0 &&
           (peaks->yardstick_seconds == 0 || peaks->yardstick_seconds > 1.25 * yardstick_seconds);
}

void ws_peaks_raise(ws_peaks *peaks, const ws_peaks *again) {
    for (size_t i = 0; i < WS_PEAK_COUNT; i++)
        peaks->rates[i] = fmax(peaks->rates[i], again->rates[i]);
    if (again->yardstick_seconds > 0 &&
        (peaks->yardstick_seconds == 0 || again->yardstick_seconds < peaks->yardstick_seconds))
        peaks->yardstick_seconds = again->yardstick_seconds;
}

static double time_for(double amount, double rate) {
    return rate > 0 ? amount / rate : 0;
}

// No API gives the size of the last cache. This is more than the 50 MB of an H100's.
static const double most_cached_bytes = 64 << 20;

static double time_in_memory(const ws_peaks *peaks, const ws_cost *cost) {
    const bool fits_cache = cost->data_bytes > 0 && cost->data_bytes < most_cached_bytes;
    return fits_cache ? 0 : time_for(cost->bytes - cost->reread_bytes, ws_peaks_memory(peaks));
}

ws_limit ws_binding_limit(const ws_peaks *peaks, const ws_cost *cost, double seconds) {
    if (!(seconds > 0) || cost->tensor_operations > 0) // the tensor cores' peak is not measured
        return (ws_limit){0};
    const double *rates = peaks->rates, memory = ws_peaks_memory(peaks);
    // Launches overlap with work, so they bind only a run that they could nearly fill. The device's
    // clock starts after the first.
    const double launching = time_for(cost->dispatches - 1, rates[WS_PEAK_LAUNCH]);
    // Nothing can beat the first two. A run that beats another shows that it does not apply: a
    // larger cache held the data, or the driver had queued the launches before the clock started.
    const struct {
        const char *name;
        double seconds;
        bool always_applies;
    } limits[] = {
        {ws_peak_names[cost->arithmetic], time_for(cost->operations, rates[cost->arithmetic]),
         true},
        {rates[WS_PEAK_CACHE] > memory ? "cache" : "memory",
         time_for(cost->bytes, fmax(rates[WS_PEAK_CACHE], memory)), true},
        {"memory", time_in_memory(peaks, cost), false},
        // The two directions can be used at once.
        {"transfer",
         time_for(cost->transferred, fmin(rates[WS_PEAK_UPLOAD], rates[WS_PEAK_DOWNLOAD])), false},
        {"launch", launching > seconds / 2 ? launching : 0, false},
    };
    ws_limit nearest = {0};
    for (size_t i = 0; i < WS_COUNT(limits); i++) {
        const double share = limits[i].seconds / seconds;
        if (share > 1 && limits[i].always_applies)
            return (ws_limit){.passed = limits[i].name};
        if (share <= 1 && share > 0 && share >= nearest.share)
            nearest = (ws_limit){.name = limits[i].name, .share = share};
    }
    return nearest;
}
