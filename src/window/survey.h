// Timing the shown method on tasks that the user did not choose: at other sizes, to say from which
// it beats the host, and at other values of an option. Each call times one, so that turns stay
// short.
#ifndef WS_WINDOW_SURVEY_H
#define WS_WINDOW_SURVEY_H

#include "window/selection.h"

// Starts zeroed.
typedef struct ws_survey {
    ws_runner spare; // keeps the programs from one task to the next
    ws_size size;    // the latest, or zeroed
    bool is_over;
    ws_crossover crossover;
} ws_survey;

// One size's times. Both are zeroed if it could not be run.
typedef struct ws_survey_point {
    ws_size size;
    ws_measurement own, host;
} ws_survey_point;

// A user's source has been cleared to run only on the task that is shown.
bool ws_can_survey(const ws_job *shown);

void ws_survey_next_size(ws_survey *survey, const ws_job *shown, ws_survey_point *point);

// Adds a point to the playback's sweep of that option, or marks it as whole.
void ws_survey_next_value(ws_survey *survey, ws_playback *playback, const char *option);

void ws_survey_close(ws_survey *survey); // and zeroes it

#endif
