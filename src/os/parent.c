#include "os/parent.h"

#include "os/interrupt.h"
#include "os/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>
#include <uv.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

static bool read_all(int descriptor, char *bytes, size_t size) {
    while (size > 0) {
        const ssize_t count = read(descriptor, bytes, size);
        if (count < 0 && errno == EINTR)
            continue;
        if (count <= 0)
            return false;
        bytes += count;
        size -= (size_t)count;
    }
    return true;
}

// It has a thread of its own, because the main one may be waiting for a kernel that never ends.
static void watch_lifeline(void *unused) {
    (void)unused;
    ws_thread_prepare();
    for (char byte = 0; read_all(WS_PARENT_LIFELINE, &byte, 1);)
        ws_interrupt_request();
    _exit(WS_STATUS_INTERRUPTED);
}

bool ws_parent_attach(void) {
    for (int descriptor = WS_PARENT_DATA; descriptor <= WS_PARENT_LIFELINE; descriptor++) {
        if (uv_guess_handle(descriptor) != UV_NAMED_PIPE)
            return false;
        fcntl(descriptor, F_SETFD, FD_CLOEXEC); // drivers start linkers
    }
    ws_interrupt_ignore_signals();
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL); // works even in a process that is stopped or damaged
#endif
    uv_thread_t thread;
    return uv_thread_create(&thread, watch_lifeline, NULL) == 0;
}

bool ws_parent_send(const void *bytes, size_t size) {
    for (const char *next = bytes; size > 0;) {
        const ssize_t count = write(WS_PARENT_DATA, next, size);
        if (count < 0 && errno == EINTR)
            continue;
        if (count < 0)
            return false;
        next += count;
        size -= (size_t)count;
    }
    return true;
}

bool ws_parent_receive(void *bytes, size_t size) {
    return read_all(WS_PARENT_DATA, bytes, size);
}
