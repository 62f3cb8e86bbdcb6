// This same program, started again, and a two-way pipe to it. os/parent.h is the other end.
// It shares our standard output, standard error and process group, and never outlives us. An
// interrupt is passed on to it. Waiting for it uses no CPU. Run one at a time.
#ifndef WS_OS_CHANNEL_H
#define WS_OS_CHANNEL_H

#include "base/text.h"

// The most that it may take to end, and to answer after an interrupt.
enum { WS_CHANNEL_PATIENCE_SECONDS = 10 };

typedef struct ws_channel ws_channel;

typedef struct ws_channel_end {
    bool is_late;       // it was killed, because its time was up
    bool was_disturbed; // something else killed it, or had stopped it when its time was up
    bool was_idle;      // it had run for less than half of that time
    int64_t status;
    int signal; // the one that ended it, or 0
} ws_channel_end;

// `argument` is the only one that it gets. If it is muted, all that it prints is dropped. On
// failure, the message is only the system's reason.
ws_channel *ws_channel_start(const char *argument, bool is_muted, ws_error *error);

// Limits the time that all calls from now on may wait, taken together. It may be INFINITY.
// Time in which a busy machine kept the process from running does not count, and neither does time
// in which this one was suspended.
void ws_channel_allow(ws_channel *channel, double seconds);

// Each waits for all the bytes, and fails if the process has ended, its time is up or the thread's
// work is cancelled. After a
// failure, only ws_channel_finish may be called.
bool ws_channel_send(ws_channel *channel, const void *bytes, size_t size);
bool ws_channel_receive(ws_channel *channel, void *bytes, size_t size);

void ws_channel_kill(ws_channel *channel);

// Closes the pipe, waits for the process to end or kills it, and frees the channel.
ws_channel_end ws_channel_finish(ws_channel *channel);

#endif
