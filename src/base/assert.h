// For what only a mistake in the program can make false. It is checked in every build. The sort
// library does without, because it must never end its caller.
#ifndef WS_BASE_ASSERT_H
#define WS_BASE_ASSERT_H

#define WS_ASSERT(condition)                                                                       \
    ((condition) ? (void)0 : ws_assert_failed(__FILE__, __LINE__, #condition))

_Noreturn void ws_assert_failed(const char *file, int line, const char *condition);

#endif
