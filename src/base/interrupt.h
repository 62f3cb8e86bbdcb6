// Ctrl-C as a request that long loops look at, so that finished work is still reported.
#ifndef WS_BASE_INTERRUPT_H
#define WS_BASE_INTERRUPT_H

#include <stdbool.h>

// The first Ctrl-C only sets the flag; a later one ends the process.
void ws_interrupt_install(void);
bool ws_interrupted(void);

// Drivers expect their system calls to resume after a signal. A wait for the user should not.
void ws_interrupt_wakes_reads(bool wakes);

#endif
