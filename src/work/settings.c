#include "work/settings.h"

#include "base/number.h"

#include <inttypes.h>

ws_label ws_size_name(ws_size size) {
    return size.m ? ws_format("%" PRIu64 "x%" PRIu64 "x%" PRIu64, size.m, size.k, size.n)
                  : ws_format("%" PRIu64, size.count);
}

ws_label ws_size_label(ws_size size) {
    return size.m ? ws_format("%" PRIu64 " × %" PRIu64 " × %" PRIu64, size.m, size.k, size.n)
                  : ws_format_count(size.count);
}

void ws_case_add(ws_case_options *options, const char *name, const char *value) {
    if (value && options->count < WS_COUNT(options->items))
        options->items[options->count++] = ws_format("%s:%s", name, value);
}

void ws_case_add_number(ws_case_options *options, const char *name, uint64_t value,
                        uint64_t default_value) {
    if (value != 0 && value != default_value)
        ws_case_add(options, name, ws_format("%" PRIu64, value).text);
}

void ws_case_add_choice(ws_case_options *options, const char *name, const char *const *names,
                        const char *chosen) {
    if (ws_choice(names, chosen) > 0)
        ws_case_add(options, name, chosen);
}
