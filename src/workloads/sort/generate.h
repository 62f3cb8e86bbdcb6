// Generated input, made on the host. It is bit for bit what shaders/sort/generate.comp makes.
#ifndef WS_WORKLOADS_SORT_GENERATE_H
#define WS_WORKLOADS_SORT_GENERATE_H

#include "workloads/sort/reference.h"

// Fills keys->keys, and leaves the values alone.
void ws_host_keys_generate(ws_host_keys *keys, ws_key_type type, ws_pattern pattern, uint64_t seed);

#endif
