#include "os/process.h"

#include <fcntl.h>
#include <locale.h>
#include <poll.h>
#include <unistd.h>
#include <uv.h>

static locale_t plain_locale; // made while there is one thread, and shared by all

void ws_process_prepare(void) {
    // Each call to open takes the lowest free descriptor, and opens it the wrong way round, so that
    // using the stream still fails.
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    plain_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    ws_thread_prepare();
}

void ws_thread_prepare(void) {
    uselocale(plain_locale);
}

bool ws_is_terminal(FILE *stream) {
    return uv_guess_handle(fileno(stream)) == UV_TTY;
}

FILE *ws_stdout_divert(void) {
    const int copy = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    if (copy < 0)
        return NULL;
    FILE *real = NULL;
    if (dup2(STDERR_FILENO, STDOUT_FILENO) >= 0)
        real = fdopen(copy, "wb");
    if (!real)
        close(copy);
    return real;
}

bool ws_stdout_reader_has_left(void) {
    struct pollfd output = {.fd = STDOUT_FILENO};
    return poll(&output, 1, 0) > 0 && (output.revents & (POLLERR | POLLHUP));
}
