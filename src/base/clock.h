#ifndef WS_BASE_CLOCK_H
#define WS_BASE_CLOCK_H

// Seconds on a clock that never steps back. Only differences mean anything.
double ws_now(void);

#endif
