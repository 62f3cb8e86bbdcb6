// A thread waits for the signals, in place of a handler such as libuv's. The compilers inside
// drivers put their own handlers over a program's, and those let a second signal that follows at
// once kill the process.
#include "os/interrupt.h"

#include "base/error.h"
#include "os/clock.h"
#include "os/files.h"
#include "os/process.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

// Tools such as timeout send one signal twice, which must not count as insisting.
static const double echo_seconds = 1;
static const double patience_seconds = 60;

static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};

// Signals belong to the whole process, and so does this.
static struct {
    sigset_t signals;
    atomic_bool is_interrupted;
    pthread_mutex_t lock; // for the fields below
    const char *temporary;
    void (*notify)(void *listener);
    void *listener;
} watch = {.lock = PTHREAD_MUTEX_INITIALIZER};

// Returns the signal's number, or -1 if none came for a second.
static int next_signal(void) {
    return sigtimedwait(&watch.signals, NULL, &(struct timespec){.tv_sec = 1});
}

void ws_interrupt_request(void) {
    pthread_mutex_lock(&watch.lock);
    atomic_store(&watch.is_interrupted, true);
    if (watch.notify)
        watch.notify(watch.listener);
    pthread_mutex_unlock(&watch.lock);
}

static _Noreturn void end_process(void) {
    pthread_mutex_lock(&watch.lock); // for good, so that no new file is made
    if (watch.temporary)
        unlink(watch.temporary);
    _exit(WS_STATUS_INTERRUPTED);
}

static void *wait_for_signals(void *unused) {
    (void)unused;
    ws_thread_prepare();
    int first = 0;
    sigwait(&watch.signals, &first);
    const double start = ws_now();
    ws_interrupt_request();
    for (;;) {
        const bool is_repeated = next_signal() > 0;
        const double waited = ws_now() - start;
        if ((is_repeated && waited > echo_seconds) ||
            (first != SIGINT && waited > patience_seconds))
            end_process();
    }
}

static bool is_ignored(int signal_number) {
    struct sigaction action;
    sigaction(signal_number, NULL, &action);
    return action.sa_handler == SIG_IGN;
}

static void settle_other_signals(void) {
    // A reader that leaves early, or a file past its limit, is then a write that fails.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    // If the parent left this ignored or blocked, nobody could learn how a child process ended.
    signal(SIGCHLD, SIG_DFL);
    sigset_t ended;
    sigemptyset(&ended);
    sigaddset(&ended, SIGCHLD);
    pthread_sigmask(SIG_UNBLOCK, &ended, NULL);
}

// Returns the mask as it was.
static sigset_t block_signals(void) {
    sigset_t blocked, before;
    sigemptyset(&blocked);
    for (size_t i = 0; i < WS_COUNT(numbers); i++)
        sigaddset(&blocked, numbers[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    return before;
}

void ws_interrupt_ignore_signals(void) {
    settle_other_signals();
    block_signals();
}

void ws_interrupt_install(void) {
    settle_other_signals();
    sigemptyset(&watch.signals);
    // A script's background jobs start with SIGINT ignored, and it may still want to send one.
    signal(SIGINT, SIG_DFL);
    for (size_t i = 0; i < WS_COUNT(numbers); i++)
        if (!is_ignored(numbers[i])) // as SIGHUP is under nohup
            sigaddset(&watch.signals, numbers[i]);
    const sigset_t before = block_signals();
    pthread_t thread;
    if (pthread_create(&thread, NULL, wait_for_signals, NULL) == 0)
        pthread_detach(thread);
    else
        pthread_sigmask(SIG_SETMASK, &before, NULL); // the process must remain stoppable
}

bool ws_interrupted(void) {
    return atomic_load(&watch.is_interrupted);
}

// libuv cannot wait for a standard input that is a file, and makes a pipe non-blocking for all the
// processes that share it.
int ws_interrupt_read_character(void) {
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    while (!ws_interrupted()) {
        const int ready = poll(&input, 1, 100);
        if (ready == 0 || (ready < 0 && errno == EINTR))
            continue;
        unsigned char byte = 0;
        const ssize_t count = read(STDIN_FILENO, &byte, 1);
        return count == 1 ? byte : EOF;
    }
    return EOF;
}

FILE *ws_interrupt_make_temporary(const char *path, const ws_file_info *model) {
    pthread_mutex_lock(&watch.lock);
    FILE *stream = ws_stream_create(path, model);
    watch.temporary = stream ? path : NULL;
    pthread_mutex_unlock(&watch.lock);
    return stream;
}

void ws_interrupt_release_temporary(void) {
    pthread_mutex_lock(&watch.lock);
    watch.temporary = NULL;
    pthread_mutex_unlock(&watch.lock);
}

void ws_interrupt_set_listener(void (*notify)(void *listener), void *listener) {
    pthread_mutex_lock(&watch.lock);
    watch.notify = notify;
    watch.listener = listener;
    if (notify && ws_interrupted())
        notify(listener);
    pthread_mutex_unlock(&watch.lock);
}
