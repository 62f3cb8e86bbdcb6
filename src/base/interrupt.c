#include "base/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <time.h>
#include <unistd.h>

// The program's one global: a signal handler can reach nothing else. Zero until interrupted.
static atomic_long interrupted_at;

static void note_interrupt(int signal_number) {
    const long now = (long)time(NULL);
    long first = 0;
    // Tools such as timeout send one interrupt twice, which must not count as insisting.
    if (!atomic_compare_exchange_strong(&interrupted_at, &first, now) && now > first + 1)
        _exit(128 + signal_number);
}

void ws_interrupt_wakes_reads(bool wakes) {
    const struct sigaction action = {.sa_handler = note_interrupt,
                                     .sa_flags = wakes ? 0 : SA_RESTART};
    sigaction(SIGINT, &action, NULL);
}

void ws_interrupt_install(void) {
    ws_interrupt_wakes_reads(false);
}

bool ws_interrupted(void) {
    return atomic_load(&interrupted_at) != 0;
}
