// Devices' peaks as JSON, and the file that keeps them so that each device is measured only once.
#ifndef WS_BENCH_PEAKS_CACHE_H
#define WS_BENCH_PEAKS_CACHE_H

#include "work/peaks.h"

struct json_t;

// A device as one API sees it.
typedef struct ws_device_peaks {
    ws_label device, driver;
    ws_peaks peaks;
    bool were_measured_again; // in this run
} ws_device_peaks;

// An object with a rate for each known peak.
struct json_t *ws_peaks_to_json(const ws_peaks *peaks);
ws_peaks ws_peaks_from_json(const struct json_t *object);

// Whether all are known but FP64, which a device may lack.
bool ws_peaks_are_whole(const ws_peaks *peaks);

// False if the file has nothing whole for this device and driver.
bool ws_peaks_load(ws_device_peaks *wanted, bool is_opencl);
// Keeps only whole peaks. A damaged file is replaced.
bool ws_peaks_save(const ws_device_peaks *measured, bool is_opencl, ws_error *error);

#endif
