// The inside of a worker process: the only part of the benchmark that touches a driver.
#ifndef WS_WORKER_SERVER_H
#define WS_WORKER_SERVER_H

#include "work/catalog.h"

// Carries out the parent's orders until there are no more, and returns the exit status.
// It follows ws_parent_attach.
int ws_serve(ws_catalog *catalog);

#endif
