#include "ui/view.h"
const ws_view ws_scope_view = {.name = "scope"};
