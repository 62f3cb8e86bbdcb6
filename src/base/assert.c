#include "base/assert.h"

#include <stdio.h>
#include <stdlib.h>

_Noreturn void ws_assert_failed(const char *file, int line, const char *condition) {
    fprintf(stderr, "warpscope: this is a bug: %s is false at %s:%d\n", condition, file, line);
    abort();
}
