#include "base/cancel.h"

static _Thread_local const atomic_bool *own_flag;

void ws_cancel_when(const atomic_bool *flag) {
    own_flag = flag;
}

bool ws_cancelled(void) {
    return own_flag && atomic_load(own_flag);
}

bool ws_can_be_cancelled(void) {
    return own_flag;
}
