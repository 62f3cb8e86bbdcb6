// This reads tokens and knows no scopes, since a wrong guess only costs a needless test.
#include "grade/literals.h"

#include "scope/rewrite/preprocess.h"

#include <math.h>

enum { MOST_NAMES = 256, DEEPEST = 16, LONGEST_OPERAND = 256 };

static const char comparisons[] = " == != < <= > >= case ";
static const char ends_of_operand[] = " ; , ? : = += -= { } && || == != < <= > >= return ";
static const char float_types[] = " float double half float2 float3 float4 vec2 vec3 vec4 ";
static const char integer_types[] =
    " int uint unsigned long ulong short ushort size_t ptrdiff_t int2 int3 int4 uint2 uint3 uint4 "
    "ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 ";
static const char group_words[] = " get_group_id get_num_groups gl_WorkGroupID gl_NumWorkGroups ";
static const char lane_words[] = " get_local_id get_local_size gl_LocalInvocationID "
                                 "gl_LocalInvocationIndex gl_WorkGroupSize ";

typedef enum kind { OTHER_TYPE, FLOAT_TYPE, INTEGER_TYPE } kind;

typedef struct name {
    const char *text;
    kind kind;
    bool is_set, is_constant;
    bool is_of_lane; // it follows only from constants and the place in the group, as a counter does
    int group_axis;  // from 1, if it is a group's number along one
    double value;
} name;

typedef struct reader {
    ws_pool pool;
    const ws_token *start;
    name names[MOST_NAMES];
    size_t name_count;
    double group_sides[2];
    const ws_token *last_first, *last_end; // of the latest constant
    double last_value;
    ws_literals found;
} reader;

// A part of the text that has a constant value. It is empty if `end` is NULL.
typedef struct constant {
    const ws_token *end;
    double value;
} constant;

static size_t index_of(const ws_literals *literals, double value) {
    size_t index = 0;
    while (index < literals->count && literals->items[index].value != value)
        index++;
    return index;
}

bool ws_has_literal(const ws_literals *literals, double value) {
    return index_of(literals, value) < literals->count;
}

// In a full list, one that is compared takes the place of one that is not.
static void add(ws_literals *found, double value, bool is_compared) {
    size_t at = index_of(found, value);
    if (value == 0 || !isfinite(value) || (at < found->count && !is_compared))
        return;
    if (at == found->count && found->count < WS_MOST_LITERALS)
        found->count++;
    else if (at == found->count && (!is_compared || found->items[--at].is_compared))
        return;
    for (; is_compared && at > 0 && !found->items[at - 1].is_compared; at--)
        found->items[at] = found->items[at - 1];
    found->items[at] = (ws_literal){value, is_compared};
}

static name *find_name(reader *self, const ws_token *token) {
    for (size_t i = 0; token->kind == WS_LEXEME_WORD && i < self->name_count; i++)
        if (ws_token_is(token, self->names[i].text))
            return &self->names[i];
    return NULL;
}

static bool is_hexadecimal(const char *number) {
    return number[0] == '0' && (number[1] == 'x' || number[1] == 'X');
}

static bool is_fraction(const ws_token *token) {
    return token->kind == WS_LEXEME_NUMBER &&
           strpbrk(token->text, is_hexadecimal(token->text) ? ".pP" : ".eE");
}

static kind kind_of_type(const ws_token *token) {
    const char *word =
        token->text + (ws_starts_with(token->text, "convert_") ? strlen("convert_") : 0);
    const ws_label type =
        ws_format("%.*s", (int)(word == token->text ? strlen(word) : strcspn(word, "_")), word);
    return ws_word_is_among(type.text, float_types)     ? FLOAT_TYPE
           : ws_word_is_among(type.text, integer_types) ? INTEGER_TYPE
                                                        : OTHER_TYPE;
}

static int precedence_of(const ws_token *sign) {
    return ws_token_is_among(sign, " * / ")   ? 3
           : ws_token_is_among(sign, " + - ") ? 2
                                              : ws_token_is(sign, "<<");
}

static double apply(const ws_token *sign, double left, double right) {
    switch (sign->text[0]) {
    case '*': return left * right;
    case '/': return right == 0 ? 0 : left / right;
    case '+': return left + right;
    case '-': return left - right;
    default: return left * exp2(right);
    }
}

static constant read_constant(reader *self, const ws_token *token, int least, int depth);

// NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST
static constant read_factor(reader *self, const ws_token *token, int depth) {
    const name *named = find_name(self, token);
    if (named && named->is_constant)
        return (constant){token + 1, named->value};
    if (token->kind == WS_LEXEME_NUMBER)
        return (constant){token + 1, is_fraction(token) ? strtod(token->text, NULL)
                                                        : (double)strtoull(token->text, NULL, 0)};
    if (depth >= DEEPEST || !ws_token_is_among(token, " - ( "))
        return (constant){0};
    if (ws_token_is(token, "-")) {
        const constant rest = read_factor(self, token + 1, depth + 1);
        return (constant){rest.end, -rest.value};
    }
    if (kind_of_type(token + 1) != OTHER_TYPE && ws_token_is(token + 2, ")"))
        return read_factor(self, token + 3, depth + 1);
    const constant inner = read_constant(self, token + 1, 1, depth + 1);
    return (constant){inner.end && ws_token_is(inner.end, ")") ? inner.end + 1 : NULL, inner.value};
}

// Reads as far as the signs have at least that precedence, and their operands are constant.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST
static constant read_constant(reader *self, const ws_token *token, int least, int depth) {
    constant left = read_factor(self, token, depth);
    while (left.end && depth < DEEPEST && precedence_of(left.end) >= least) {
        const constant right =
            read_constant(self, left.end + 1, precedence_of(left.end) + 1, depth + 1);
        if (!right.end)
            break;
        left = (constant){right.end, apply(left.end, left.value, right.value)};
    }
    return left;
}

// What the names in an operand say about it.
typedef struct operand {
    bool is_of_lane, has_float, is_scaled;
    int group_axis; // as in a name
} operand;

// Reads the operand that starts at the token, forwards or with a `step` of -1 backwards.
static operand read_operand(reader *self, const ws_token *token, int step) {
    operand found = {.is_of_lane = true};
    for (int depth = 0, length = 0;
         length < LONGEST_OPERAND && token > self->start && token->kind != WS_LEXEME_END;
         token += step, length++) {
        depth += step * (ws_token_is_among(token, " ( [ ") - ws_token_is_among(token, " ) ] "));
        if (depth < 0 || (depth == 0 && ws_token_is_among(token, ends_of_operand)))
            break;
        const name *named = find_name(self, token);
        const bool is_word = token->kind == WS_LEXEME_WORD && !ws_token_is(token - 1, ".");
        const kind type = is_word ? kind_of_type(token) : OTHER_TYPE;
        found.has_float |= is_fraction(token) || type == FLOAT_TYPE ||
                           (is_word && named && named->kind == FLOAT_TYPE);
        if (is_word && type == OTHER_TYPE && !ws_token_is_among(token, lane_words))
            found.is_of_lane &= named && named->is_of_lane;
        found.is_scaled |= ws_token_is_among(token, " * << ");
        if (ws_token_is_among(token, group_words) && ws_token_is_among(token + 1, " ( . "))
            found.group_axis = 1 + ws_token_is_among(token + 2, " 1 y ");
        else if (is_word && named && named->group_axis)
            found.group_axis = named->group_axis;
    }
    found.group_axis = found.is_scaled ? 0 : found.group_axis;
    return found;
}

static void declare(reader *self, const ws_token *token, kind type) {
    name *named = find_name(self, token);
    if (!named && self->name_count < MOST_NAMES)
        named = &self->names[self->name_count++];
    if (named)
        *named = (name){token->text, .kind = type};
}

// The token is the name, before an = or a sign such as +=.
static void assign(reader *self, const ws_token *token, name *named) {
    const operand source = read_operand(self, token + 2, 1);
    const constant value = read_constant(self, token + 2, 1, 0);
    self->found.rounds_floats |= named->kind == INTEGER_TYPE && source.has_float;
    named->is_constant = !named->is_set && value.end && ws_token_is_among(value.end, " ; , ");
    named->is_of_lane = source.is_of_lane && (named->is_of_lane || !named->is_set);
    named->group_axis = source.group_axis;
    named->value = value.value;
    named->is_set = true;
}

static void read_names(reader *self, const ws_token *token, kind *declared, kind *returned) {
    const kind type = token->kind == WS_LEXEME_WORD ? kind_of_type(token) : OTHER_TYPE;
    const bool is_cast = ws_token_is_among(token + 1, " ( ) ");
    if (type == INTEGER_TYPE && is_cast)
        self->found.rounds_floats |= read_operand(self, token + 2, 1).has_float;
    else if (ws_token_is(token, "return") && *returned == INTEGER_TYPE)
        self->found.rounds_floats |= read_operand(self, token + 1, 1).has_float;
    if (ws_token_is_among(token, " ; { ") || (type != OTHER_TYPE && !is_cast))
        *declared = type;
    if (token->kind != WS_LEXEME_WORD || type != OTHER_TYPE || ws_token_is(token - 1, "."))
        return;
    const bool follows_type =
        kind_of_type(token - 1) != OTHER_TYPE ||
        (ws_token_is(token - 1, "*") && kind_of_type(token - 2) != OTHER_TYPE);
    if (follows_type && ws_token_is(token + 1, "("))
        *returned = *declared;
    if (follows_type ||
        (*declared != OTHER_TYPE && ws_token_is(token - 1, ",") && ws_token_is(token + 1, "=")))
        declare(self, token, *declared);
    name *named = find_name(self, token);
    if (named && ws_token_is_among(token + 1, " = += -= *= /= "))
        assign(self, token, named);
    else if (named &&
             (ws_token_is_among(token + 1, " ++ -- ") || ws_token_is_among(token - 1, " ++ -- ")))
        named->is_constant = false;
}

// What the constant is compared with. With no comparison, that counts as of the lane.
static operand other_side(reader *self, const ws_token *first, const ws_token *end) {
    if (ws_token_is(first - 1, "case"))
        return (operand){0};
    if (ws_token_is_among(first - 1, comparisons))
        return read_operand(self, first - 2, -1);
    return ws_token_is_among(end, comparisons) ? read_operand(self, end + 1, 1)
                                               : (operand){.is_of_lane = true};
}

// For the 40 of `n / 16 == 40` it gives 640, and likewise with other signs, and for `2 * n == 40`.
// Otherwise it gives 0.
static double solve(const reader *self, const ws_token *first, double value) {
    const ws_token *end = self->last_end, *sign = self->last_first - 1;
    const double last = self->last_value;
    if (ws_token_is_among(end, " * + ") && end + 3 == first)
        sign = end;
    else if (end + 1 + ws_token_is(end, ")") != first)
        return 0;
    if (ws_token_is(self->last_first, "-")) // which was read as a part of the constant
        return value - last;
    return ws_token_is(sign, "*")    ? value / last
           : ws_token_is(sign, "/")  ? value * last
           : ws_token_is(sign, "+")  ? value - last
           : ws_token_is(sign, ">>") ? value * exp2(last)
                                     : 0;
}

// With `n % 16 == 7` it also takes a number that has the remainder, and is past a few tiles. With a
// group's number it takes the work-items before that group.
static void add_constant(reader *self, const ws_token *first, constant taken) {
    const operand other = other_side(self, first, taken.end);
    const bool compares = !other.is_of_lane;
    if (compares)
        add(&self->found, solve(self, first, taken.value), true);
    if (other.group_axis)
        add(&self->found, taken.value * self->group_sides[other.group_axis - 1], true);
    const bool is_mask = ws_token_is(first - 1, "&");
    add(&self->found, taken.value, compares && !is_mask && !ws_token_is(first - 1, "%"));
    const ws_token *sign = taken.end + ws_token_is(taken.end, ")");
    if ((is_mask || ws_token_is(first - 1, "%")) && ws_token_is(sign, "==") && taken.value >= 1 &&
        !read_operand(self, first - 2, -1).is_of_lane) {
        const constant remainder = read_constant(self, sign + 1, 1, 0);
        const double divisor = taken.value + is_mask;
        if (remainder.end)
            add(&self->found, divisor * (1 + ceil(128 / divisor)) + remainder.value, true);
    }
    if (first->kind == WS_LEXEME_NUMBER && is_hexadecimal(first->text) && !is_fraction(first) &&
        taken.end == first + 1 && taken.value >= 0x1p23 && taken.value < 0x1p32) {
        float as_float = 0; // the bits may be those of one
        memcpy(&as_float, &(uint32_t){(uint32_t)taken.value}, sizeof as_float);
        add(&self->found, as_float, compares);
    }
}

// The token is the first of a constant.
static void note_group_side(reader *self, const ws_token *first, double value) {
    const bool is_second = ws_token_is(first - 1, ",") && self->last_end == first - 1;
    const ws_token *word = (is_second ? self->last_first : first) - 2;
    if (ws_token_is_among(word, " reqd_work_group_size local_size_x local_size_y "))
        self->group_sides[is_second || ws_token_is(word, "local_size_y")] = value;
}

static void read_tokens(reader *self) {
    kind declared = OTHER_TYPE, returned = OTHER_TYPE;
    self->last_first = self->last_end = self->start + 2;
    for (const ws_token *token = self->start + 2; token->kind != WS_LEXEME_END; token++) {
        read_names(self, token, &declared, &returned);
        const constant taken = token < self->last_end || ws_token_is(token - 1, ".")
                                   ? (constant){0}
                                   : read_constant(self, token, 1, 0);
        if (taken.end) {
            add_constant(self, token, taken);
            note_group_side(self, token, taken.value);
            self->last_first = token;
            self->last_end = taken.end;
            self->last_value = taken.value;
        }
    }
}

// All that changes after setjmp belongs to the caller.
static void try_reading(reader *self, const char *text) {
    if (setjmp(self->pool.on_failure))
        return;
    // The two signs let the rest look back from any token of the text.
    self->start =
        ws_preprocess(&self->pool, ws_pool_print(&self->pool, ";;\n%s", text), 0).tokens.items;
    read_tokens(self);
}

ws_literals ws_find_literals(const char *text) {
    reader self = {.group_sides = {16, 16}};
    try_reading(&self, text);
    ws_pool_free(&self.pool);
    return self.found;
}
