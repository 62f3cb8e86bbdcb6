// Windows runs the handler on a new thread for each event.
#include "os/interrupt.h"

#include "os/clock.h"

#include <io.h>
#include <windows.h>

static const double echo_seconds = 1;
// Windows ends the process when the handler of a closed console returns, or else after five
// seconds.
enum { CLOSING_MILLISECONDS = 4500 };

static BOOL WINAPI on_event(DWORD event) {
    static _Atomic double first_at;
    if (!ws_interrupted())
        first_at = ws_now();
    else if (ws_now() > first_at + echo_seconds)
        ws_interrupt_end_process();
    ws_interrupt_request();
    CancelIoEx(GetStdHandle(STD_INPUT_HANDLE), NULL); // the menu may be waiting for a line
    if (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT)
        return TRUE;
    Sleep(CLOSING_MILLISECONDS);
    ws_interrupt_end_process();
}

static BOOL WINAPI leave_to_parent(DWORD event) {
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(CLOSING_MILLISECONDS);
    return TRUE;
}

void ws_interrupt_install(void) {
    SetConsoleCtrlHandler(on_event, TRUE);
}

void ws_interrupt_ignore_signals(void) {
    SetConsoleCtrlHandler(leave_to_parent, TRUE);
}

int ws_interrupt_read_character(void) {
    unsigned char byte = 0;
    do {
        if (ws_interrupted() || _read(_fileno(stdin), &byte, 1) != 1)
            return EOF;
    } while (byte == '\r');
    return byte;
}
