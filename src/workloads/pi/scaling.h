// How a run's time falls as lanes are added.
#ifndef WS_WORKLOADS_PI_SCALING_H
#define WS_WORKLOADS_PI_SCALING_H

#include "work/workload.h"

typedef struct ws_scaling {
    double serial_share;     // s in Amdahl's time = t1 * (s + (1 - s) / min(lanes, room))
    double one_lane_seconds; // t1
    double room;          // the lanes that the device runs at once, or infinity if no limit showed
    double best_speed_up; // measured, over the fewest lanes
    uint64_t fewest_lanes;
    uint64_t saturation; // the fewest lanes that reach 90% of the best rate
    bool saturates;      // false if that took the most lanes tried
} ws_scaling;

// Needs at least two points, with different lane counts.
ws_scaling ws_scaling_fit(const ws_sweep_point *points, size_t count);
double ws_fitted_seconds(const ws_scaling *fit, double lanes);
ws_label ws_describe_room(const ws_scaling *fit); // starts with " and", or is empty

// For a ws_option.
double ws_scaling_seconds(const ws_sweep_point *points, size_t count, double lanes);
ws_label ws_summarise_scaling(const ws_sweep_point *points, size_t count, ws_fields *fields);

#endif
