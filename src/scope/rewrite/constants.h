// Whole numbers that are known before the kernel runs, for the sizes of arrays and for #if.
#ifndef WS_SCOPE_REWRITE_CONSTANTS_H
#define WS_SCOPE_REWRITE_CONSTANTS_H

#include "scope/rewrite/parser.h"

// Each sets `is_constant` and `constant` of the result.
void ws_fold_literal(ws_value *result);
void ws_fold_unary(ws_value *result, char sign, ws_value operand);
void ws_fold_binary(ws_value *result, ws_value left, const char *sign, ws_value right);

#endif
