#include "scope/rewrite/constants.h"

#include <stdlib.h>

void ws_fold_literal(ws_value *result) {
    char *end = NULL;
    result->constant = (int64_t)strtoull(result->text, &end, 0);
    result->is_constant = end != result->text && end[strspn(end, "uUlL")] == '\0';
}

void ws_fold_unary(ws_value *result, char sign, ws_value operand) {
    const uint64_t value = (uint64_t)operand.constant;
    result->is_constant = operand.is_constant;
    switch (sign) {
    case '-': result->constant = (int64_t)(0 - value); break;
    case '~': result->constant = (int64_t)~value; break;
    case '!': result->constant = !value; break;
    default: result->constant = operand.constant;
    }
}

static bool compare(int64_t left, const char *sign, int64_t right) {
    if (left == right)
        return sign[1] == '=' && *sign != '!';
    return *sign == '!' || *sign == (left < right ? '<' : '>');
}

// Unsigned arithmetic wraps, where signed arithmetic could be undefined.
static int64_t calculate(int64_t left, const char *sign, int64_t right) {
    const uint64_t a = (uint64_t)left, b = (uint64_t)right;
    const bool is_doubled = sign[1] == sign[0];
    switch (*sign) {
    case '+': return (int64_t)(a + b);
    case '-': return (int64_t)(a - b);
    case '*': return (int64_t)(a * b);
    case '/': return left / right;
    case '%': return left % right;
    case '&': return is_doubled ? a && b : (int64_t)(a & b);
    case '|': return is_doubled ? a || b : (int64_t)(a | b);
    case '^': return is_doubled ? !a != !b : (int64_t)(a ^ b);
    case '<': return is_doubled ? (int64_t)(a << b % 64) : compare(left, sign, right);
    case '>': return is_doubled ? (int64_t)(a >> b % 64) : compare(left, sign, right);
    default: return compare(left, sign, right);
    }
}

void ws_fold_binary(ws_value *result, ws_value left, const char *sign, ws_value right) {
    const bool is_decided = strcmp(sign, left.constant ? "||" : "&&") == 0;
    const bool divides_badly = (*sign == '/' || *sign == '%') && right.constant <= 0;
    result->is_constant = left.is_constant && (right.is_constant || is_decided) && !divides_badly;
    result->constant = result->is_constant ? calculate(left.constant, sign, right.constant) : 0;
}
