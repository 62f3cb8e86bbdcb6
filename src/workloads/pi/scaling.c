#include "workloads/pi/scaling.h"

#include <math.h>

// Least squares for time = serial + parallel / lanes. The errors are relative, or the slowest run
// would decide everything. Points past the best measure overhead, which the law knows nothing of.
static double serial_share(const ws_scaling_point *points, size_t count, uint64_t most_lanes) {
    double uu = 0, uv = 0, vv = 0, u_sum = 0, v_sum = 0;
    for (const ws_scaling_point *point = points; point < points + count; point++) {
        const double u = point->lanes <= most_lanes ? 1 / point->seconds : 0,
                     v = u / (double)point->lanes;
        uu += u * u;
        uv += u * v;
        vv += v * v;
        u_sum += u;
        v_sum += v;
    }
    if (uu * vv - uv * uv <= 1e-12 * uu * vv) // the fewest lanes were the best
        return 1;
    const double serial = u_sum * vv - v_sum * uv, parallel = v_sum * uu - u_sum * uv;
    return fmin(fmax(serial / (serial + parallel), 0), 1);
}

ws_scaling ws_scaling_fit(const ws_scaling_point *points, size_t count) {
    const ws_scaling_point *best = points, *fewest = points, *most = points;
    for (const ws_scaling_point *point = points; point < points + count; point++) {
        best = point->seconds < best->seconds ? point : best;
        fewest = point->lanes < fewest->lanes ? point : fewest;
        most = point->lanes > most->lanes ? point : most;
    }
    uint64_t saturation = best->lanes;
    for (const ws_scaling_point *point = points; point < points + count; point++)
        if (0.9 * point->seconds <= best->seconds && point->lanes < saturation)
            saturation = point->lanes;
    return (ws_scaling){serial_share(points, count, best->lanes), fewest->seconds / best->seconds,
                        fewest->lanes, saturation, saturation < most->lanes};
}
