#include "work/yardstick.h"

#include "base/number.h"
#include "os/clock.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

enum { MOST_THREADS = 64, CHUNKS_PER_THREAD = 64, STEPS_PER_CHUNK = 20000, CHAINS = 8 };

typedef struct work {
    atomic_long chunks_left;
    atomic_uint_fast64_t sum; // keeps the compiler from dropping the arithmetic
} work;

// Independent chains fill the core's units, so this feels a sibling hyperthread as kernels do.
static void *take_chunks(void *argument) {
    work *shared = argument;
    uint64_t chains[CHAINS] = {1, 2, 3, 4, 5, 6, 7, 8};
    while (atomic_fetch_sub(&shared->chunks_left, 1) > 0)
        for (uint64_t step = 0; step < STEPS_PER_CHUNK; step++)
            for (size_t i = 0; i < CHAINS; i++)
                chains[i] = (chains[i] ^ chains[i] >> 7) * UINT64_C(0x9e3779b97f4a7c15) + step;
    for (size_t i = 0; i < CHAINS; i++)
        atomic_fetch_add(&shared->sum, chains[i]);
    return NULL;
}

double ws_yardstick_seconds(void) {
    const long cores = sysconf(_SC_NPROCESSORS_ONLN),
               count = WS_MIN(WS_MAX(cores, 1), MOST_THREADS);
    work shared = {.chunks_left = count * CHUNKS_PER_THREAD};
    pthread_t threads[MOST_THREADS];
    long started = 0;
    const double start = ws_now();
    while (started + 1 < count &&
           pthread_create(&threads[started], NULL, take_chunks, &shared) == 0)
        started++;
    take_chunks(&shared);
    while (started > 0)
        pthread_join(threads[--started], NULL);
    return ws_now() - start;
}
