// OpenCL's built-in functions that take a pointer into memory, tell a work-item its place, or
// print.
#include "scope/rewrite/grammar.h"

// The element of `type` that lies `index` steps of `step` elements on from the pointer.
static ws_expression element_at(ws_parser *parser, ws_expression pointer, const char *index,
                                uint32_t step) {
    pointer.text = WS_JOIN(parser, "(%s) + %u * (size_t)(%s)", pointer.text, step, index);
    return ws_dereference(parser, pointer);
}

// vloadN and vstoreN, whose last two arguments are an index and a pointer. Their forms for half
// convert, which they do in private memory here.
static ws_expression move_vector(ws_parser *parser, const ws_function_call *call) {
    const ws_expression *index = &call->arguments[call->count - 2], *pointer = index + 1;
    const char *digits = call->name + strcspn(call->name, "0123456789");
    const uint32_t width = *digits ? (uint32_t)strtoul(digits, NULL, 10) : 1;
    const bool is_half = strstr(call->name, "_half"), is_load = call->count == 2;
    ws_expression lvalue = element_at(parser, *pointer, index->text,
                                      width + (width == 3 && strstr(call->name, "a_half")));
    lvalue.type = ws_vector_of(
        &parser->types, is_half ? ws_type_named(&parser->types, "ushort") : lvalue.type, width);
    if (!is_half)
        return is_load ? ws_evaluate(parser, lvalue)
                       : ws_store(parser, lvalue, call->arguments[0].text);
    const char *bits = ws_add_temporary(parser, lvalue.type->name);
    if (is_load)
        return ws_untyped(WS_JOIN(parser, "(%s = %s, %s(0, (half *)&%s))", bits,
                                  ws_evaluate(parser, lvalue).text, call->name, bits));
    return ws_untyped(WS_JOIN(parser, "(%s(%s, 0, (half *)&%s), %s)", call->name,
                              call->arguments[0].text, bits, ws_store(parser, lvalue, bits).text));
}

// A function such as fract, which writes a second result through its last argument.
static ws_expression write_second_result(ws_parser *parser, const ws_function_call *call) {
    ws_function_call others = *call;
    const ws_expression lvalue = ws_dereference(parser, call->arguments[--others.count]);
    const char *second = ws_add_temporary(parser, ws_type_text(parser, lvalue.type));
    const char *text = WS_JOIN(parser, "%s(%s, &%s)", call->name,
                               ws_join_arguments(parser, &others, 0, ""), second);
    const char *first = ws_unique_name(parser, "result");
    return ws_untyped(WS_JOIN(parser, "({ __typeof__(%s) %s = %s; %s; %s; })", text, first, text,
                              ws_store(parser, lvalue, second).text, first));
}

// The group's work-items share the copying, and wait_group_events is a barrier. Each takes its
// neighbour's elements, since a work-item must not rely on having copied its own. A copy goes on
// with the work-item at which the last one ended, so that short ones are spread too.
static ws_expression copy_as_group(ws_parser *parser, const ws_function_call *call) {
    const ws_expression *to = call->arguments, *from = to + 1;
    const char *stride = call->count == 5 ? call->arguments[3].text : "1";
    const bool gathers = to->type->space == WS_SPACE_LOCAL;
    if (!ws_type_is_traced_pointer(to->type) || !ws_type_is_traced_pointer(from->type))
        ws_give_up(parser->pool, "this form of %s", call->name);
    const char *name = ws_unique_name(parser, "copy"), *outer_path = parser->path;
    parser->path = "ws_path";
    parser->pool->line = call->line;
    const ws_expression source = element_at(parser, (ws_expression){"from", .type = from->type},
                                            gathers ? "i * stride" : "i", 1);
    const ws_expression target = element_at(parser, (ws_expression){"to", .type = to->type},
                                            gathers ? "i" : "i * stride", 1);
    const char *move = ws_store(parser, target, ws_evaluate(parser, source).text).text;
    const char *type = ws_type_text(parser, target.type), *turn = ws_count_turn(parser);
    ws_text_print(
        &parser->file,
        "uint %s(ws_work_item *ws_self, ws_route ws_path, __global %s *to, "
        "const __global %s *from, size_t count, size_t stride) {\n"
        "const uint lanes = get_local_size(0) * get_local_size(1) * get_local_size(2);\n"
        "for (size_t i = (ws_self->item + 1 + lanes - ws_self->copied) %% lanes; "
        " i < count && %s; i += lanes)\n"
        "ws_path.x++, %s;\nws_self->copied = (ws_self->copied + count) %% lanes;\nreturn 0;\n}\n",
        name, type, type, turn, move);
    parser->path = outer_path;
    return ws_untyped(WS_JOIN(parser, "%s(ws_self, %s, %s, %s, %s, %s)", name, outer_path, to->text,
                              from->text, call->arguments[2].text, stride));
}

ws_expression ws_rewrite_opencl_call(ws_parser *parser, const ws_function_call *call) {
    const char *name = call->name;
    const bool ends_in_memory =
        call->count >= 2 && ws_type_is_traced_pointer(call->arguments[call->count - 1].type);
    if (ends_in_memory && (ws_starts_with(name, "vload") || ws_starts_with(name, "vstore")))
        return move_vector(parser, call);
    if (ends_in_memory && ws_word_is_among(name, " fract modf sincos frexp remquo lgamma_r "))
        return write_second_result(parser, call);
    if (call->count >= 4 && ws_starts_with(name, "async_work_group_"))
        return copy_as_group(parser, call);
    // The copy's launch has only some of the groups, so these cannot be left to the driver.
    if (ws_word_is_among(name, " get_global_id get_group_id get_num_groups get_global_size "
                               "get_global_linear_id get_global_offset get_work_dim "))
        return ws_untyped(WS_JOIN(parser, "ws_%s(%s)", name + strlen("get_"),
                                  ws_join_arguments(parser, call, 0, "ws_self")));
    if (!ws_word_is_among(name, " printf prefetch "))
        return (ws_expression){0};
    const char *arguments = ws_join_arguments(parser, call, 0, "");
    if (strcmp(name, "prefetch") == 0)
        return ws_untyped(WS_JOIN(parser, "(%s, 0)", arguments));
    parser->copy->prints = true;
    return ws_untyped(
        WS_JOIN(parser, "(ws_prints(ws_self) ? printf(%s) : (%s, 0))", arguments, arguments));
}
