#include "base/array.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool ws_array_allocate(ws_array *array, ws_error *error) {
    array->data = ws_allocate(ws_array_count(array), array->element.size, error);
    return array->data != NULL;
}

void ws_array_free(ws_array *array) {
    free(array->data);
    free(array->positions);
    *array = (ws_array){0};
}

static double half_to_double(uint16_t bits) {
    const int exponent = bits >> 10 & 31, fraction = bits & 1023;
    double magnitude = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
    if (exponent == 31)
        magnitude = fraction ? NAN : INFINITY;
    return bits >> 15 ? -magnitude : magnitude;
}

static uint16_t double_to_half(double value) {
    const double magnitude = fabs(value);
    long bits = isnan(value) ? 0x7e00 : 0x7c00;
    if (magnitude < 65520) {
        const int exponent = magnitude < 0x1p-14 ? -14 : ilogb(magnitude);
        bits = (exponent + 14) * 1024L + lrint(ldexp(magnitude, 10 - exponent));
    }
    return (uint16_t)(bits | (signbit(value) ? 0x8000 : 0));
}

long double ws_array_get(const ws_array *array, size_t index) {
    const void *data = array->data;
    const uint32_t size = array->element.size;
    if (array->element.kind == WS_FLOAT) {
        if (size == 2)
            return half_to_double(((const uint16_t *)data)[index]);
        return size == 4 ? ((const float *)data)[index] : ((const double *)data)[index];
    }
    uint64_t bits = 0;
    memcpy(&bits, (const char *)data + index * size, size);
    const uint64_t sign = UINT64_C(1) << (8 * size - 1);
    if (array->element.kind == WS_SIGNED && bits >= sign)
        return (long double)(bits - sign) - (long double)sign;
    return (long double)bits;
}

static void set_integer(ws_array *array, size_t index, long double value) {
    const uint32_t size = array->element.size;
    const uint64_t all_bits = UINT64_MAX >> (64 - 8 * size);
    const bool is_signed = array->element.kind == WS_SIGNED;
    const long double most = (long double)(is_signed ? all_bits >> 1 : all_bits);
    const long double least = is_signed ? -most - 1 : 0;
    uint64_t bits = 0;
    if (value < 0)
        bits = (uint64_t)llrintl(value < least ? least : value);
    else if (value > 0)
        bits = (uint64_t)rintl(value > most ? most : value);
    memcpy((char *)array->data + index * size, &bits, size);
}

bool ws_array_set(ws_array *array, size_t index, long double value) {
    if (array->element.kind != WS_FLOAT)
        set_integer(array, index, value);
    else if (array->element.size == 2)
        ((uint16_t *)array->data)[index] = double_to_half((double)value);
    else if (array->element.size == 4)
        ((float *)array->data)[index] = (float)value;
    else
        ((double *)array->data)[index] = (double)value;
    const long double stored = ws_array_get(array, index);
    return isnan(value) ? isnan(stored) : stored == value && !signbit(stored) == !signbit(value);
}

bool ws_array_convert(const ws_array *from, ws_element element, ws_array *to, size_t *inexact,
                      ws_error *error) {
    const size_t count = ws_array_count(from);
    *to = *from;
    to->element = element;
    to->positions = NULL;
    *inexact = count;
    if (!ws_array_allocate(to, error))
        return false;
    if (element.kind == from->element.kind && element.size == from->element.size) {
        memcpy(to->data, from->data, count * element.size); // keeps the bits of every NaN
        return true;
    }
    for (size_t i = count; i-- > 0;)
        if (!ws_array_set(to, i, ws_array_get(from, i)))
            *inexact = i;
    return true;
}
