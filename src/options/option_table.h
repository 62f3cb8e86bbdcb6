// The options that belong to no workload. Their table drives both the parser and --help.
#ifndef WS_OPTIONS_OPTION_TABLE_H
#define WS_OPTIONS_OPTION_TABLE_H

#include "options/options.h"

typedef enum ws_option_row {
    WS_ROW_HEADING,
    WS_ROW_MODE,
    WS_ROW_FLAG,
    WS_ROW_TEXT,
    WS_ROW_CHOICE,
    WS_ROW_COUNT,
    WS_ROW_SPECIAL
} ws_option_row;

typedef struct ws_general_option {
    ws_option_row kind;
    const char *name, *value, *help;
    size_t at;      // the field's offset, or the ws_mode
    unsigned modes; // a bit for each ws_mode that uses it; 0 for all
    const char *const *choices;
    uint64_t least, most;
    bool (*parse)(ws_options *options, const char *value, ws_error *error);
} ws_general_option;

extern const ws_general_option ws_general_options[];
extern const size_t ws_general_option_count;

// What the value of a workload's option is called, by its kind.
extern const char *const ws_value_names[];

// The modes in which a workload's option is used.
unsigned ws_modes_of_workload_option(bool steers_tuning);
// The bits that hold for this command line.
unsigned ws_active_modes(const ws_options *options);

#endif
