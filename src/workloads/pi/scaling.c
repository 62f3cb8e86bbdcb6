#include "workloads/pi/scaling.h"

#include "base/number.h"

#include <math.h>

// Least squares for time = serial + parallel / lanes. The errors are relative, or the slowest run
// would decide everything. Points past the best measure overhead, which the law knows nothing of.
static void fit_law(const ws_sweep_point *points, size_t count, const ws_sweep_point *best,
                    ws_scaling *fit) {
    double uu = 0, uv = 0, vv = 0, u_sum = 0, v_sum = 0;
    for (const ws_sweep_point *point = points; point < points + count; point++) {
        const double u = point->value <= best->value ? 1 / point->seconds : 0,
                     v = u / (double)point->value;
        uu += u * u;
        uv += u * v;
        vv += v * v;
        u_sum += u;
        v_sum += v;
    }
    fit->serial_share = 1;
    fit->one_lane_seconds = best->seconds;
    if (uu * vv - uv * uv <= 1e-12 * uu * vv) // the fewest lanes were the best
        return;
    const double serial = u_sum * vv - v_sum * uv, parallel = v_sum * uu - u_sum * uv;
    fit->serial_share = fmin(fmax(serial / (serial + parallel), 0), 1);
    fit->one_lane_seconds = (serial + parallel) / (uu * vv - uv * uv);
}

ws_scaling ws_scaling_fit(const ws_sweep_point *points, size_t count) {
    const ws_sweep_point *best = points, *fewest = points, *most = points;
    for (const ws_sweep_point *point = points; point < points + count; point++) {
        best = point->seconds < best->seconds ? point : best;
        fewest = point->value < fewest->value ? point : fewest;
        most = point->value > most->value ? point : most;
    }
    uint64_t saturation = best->value;
    for (const ws_sweep_point *point = points; point < points + count; point++)
        if (0.9 * point->seconds <= best->seconds && point->value < saturation)
            saturation = point->value;
    ws_scaling fit = {.best_speed_up = fewest->seconds / best->seconds,
                      fewest->value,
                      saturation,
                      saturation < most->value};
    fit_law(points, count, best, &fit);
    return fit;
}

double ws_scaling_seconds(const ws_sweep_point *points, size_t count, double lanes) {
    const ws_scaling fit = ws_scaling_fit(points, count);
    return fit.one_lane_seconds * (fit.serial_share + (1 - fit.serial_share) / lanes);
}

ws_label ws_summarise_scaling(const ws_sweep_point *points, size_t count, ws_fields *fields) {
    const ws_scaling fit = ws_scaling_fit(points, count);
    ws_fields_set_real(fields, "serial_share", fit.serial_share);
    if (fit.saturates)
        ws_fields_set_count(fields, "saturation_lanes", fit.saturation);
    return ws_format(
        "Amdahl fit with a serial share of %.3g; at best %s× as fast as with %s; %s at %s lanes",
        fit.serial_share, ws_format_figure(fit.best_speed_up).text,
        ws_format_count(fit.fewest_lanes).text, fit.saturates ? "saturates" : "not yet saturated",
        ws_format_count(fit.saturation).text);
}
