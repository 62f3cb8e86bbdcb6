#include "work/peaks.h"

#include <math.h>

const char *const ws_peak_names[WS_PEAK_COUNT + 1] = {
    "read", "write", "copy", "cache", "fp32", "fp64", "int32", "upload", "download", "launch"};

double ws_peaks_memory(const ws_peaks *peaks) {
    return fmax(peaks->rates[WS_PEAK_READ],
                fmax(peaks->rates[WS_PEAK_WRITE], peaks->rates[WS_PEAK_COPY]));
}

static double time_for(double amount, double rate) {
    return rate > 0 ? amount / rate : 0;
}

ws_limit ws_binding_limit(const ws_peaks *peaks, const ws_cost *cost, double seconds) {
    const double *rates = peaks->rates;
    const double in_memory = time_for(cost->bytes, ws_peaks_memory(peaks));
    const double launching = time_for(cost->dispatches, rates[WS_PEAK_LAUNCH]);
    // A run that is clearly faster than memory was served by the caches.
    const bool is_cached = in_memory > 1.1 * seconds;
    const ws_limit least_times[] = {
        {is_cached ? "cache" : "memory",
         is_cached ? time_for(cost->bytes, fmax(rates[WS_PEAK_CACHE], ws_peaks_memory(peaks)))
                   : in_memory},
        {ws_peak_names[cost->arithmetic], time_for(cost->operations, rates[cost->arithmetic])},
        {"transfer", fmin(time_for(cost->transferred, rates[WS_PEAK_UPLOAD]) +
                              time_for(cost->transferred, rates[WS_PEAK_DOWNLOAD]),
                          seconds)},
        // Launches overlap with work, so they bind only a run that they could nearly fill. A
        // device's own clock does not see all of a launch.
        {"launch", launching > seconds / 2 ? fmin(launching, seconds) : 0},
    };
    ws_limit nearest = {0};
    for (size_t i = 0; seconds > 0 && i < WS_COUNT(least_times); i++)
        if (least_times[i].share / seconds > nearest.share)
            nearest = (ws_limit){least_times[i].name, least_times[i].share / seconds};
    return nearest;
}
