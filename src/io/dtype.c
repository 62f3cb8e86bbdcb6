// A description is a type's code, such as '<f4', or a record's list of fields. A field is
// (name, description), or for an array in each record (name, description, shape).
// A name may be (title, name). A field of raw bytes with an empty name is padding.
#include "io/dtype.h"

#include <stdlib.h>
#include <string.h>

static const uint64_t max_item_size = INT32_MAX; // as in NumPy

typedef struct scalar {
    char kind; // NumPy's letter, such as 'f'
    uint64_t size;
    bool is_big_endian;
} scalar;

// The whole item, or one field of a record.
typedef struct part {
    const ws_literal *base; // a type's code, or a list of fields
    uint64_t count;         // how often the base repeats
    uint64_t offset;        // from the start of the item, in bytes
} part;

typedef struct field {
    const ws_literal *name, *title; // the title may be NULL
    part contents;
} field;

// Reads any type with a fixed size: '<f4', '|b1', '<U5', '<M8[ns]'.
static bool read_scalar(const char *text, scalar *type, ws_error *error) {
    const bool has_order = strspn(text, "<>|=") > 0;
    const char *code = text + has_order;
    if (*code == 'O')
        return WS_REFUSE(error,
                         "it holds pickled Python objects; save the numbers alone, or convert them "
                         "with astype()");
    const size_t digits = strspn(code, "biufcmMSaUV") == 1 ? strspn(code + 1, "0123456789") : 0;
    const bool may_have_unit = *code == 'm' || *code == 'M';
    if (digits == 0 || digits > 10 || (code[1 + digits] != '\0' && !may_have_unit))
        return WS_REFUSE(error, "its dtype %.32s is not one that NumPy writes", text);
    const uint64_t length = strtoull(code + 1, NULL, 10);
    *type = (scalar){*code, *code == 'U' ? 4 * length : length, *text == '>'};
    return true;
}

static bool refuse_description(ws_error *error) {
    return WS_REFUSE(error, "its header has no valid dtype");
}

static bool repeat_by_shape(const ws_literal *shape, part *contents) {
    const ws_literal *extents = shape->items;
    for (size_t i = 0; i < shape->item_count; i++) {
        if (extents[i].kind != WS_LITERAL_COUNT || extents[i].number > max_item_size)
            return false;
        contents->count *= extents[i].number;
        if (contents->count > max_item_size)
            return false;
    }
    return shape->kind == WS_LITERAL_TUPLE;
}

static bool read_part(const ws_literal *descr, part *contents) {
    *contents = (part){descr, .count = 1};
    return descr->kind == WS_LITERAL_STRING || descr->kind == WS_LITERAL_LIST;
}

// Leaves the field's offset at 0.
static bool read_field(const ws_literal *entry, field *found) {
    if (entry->kind == WS_LITERAL_DICT || entry->item_count < 2 || entry->item_count > 3)
        return false;
    const ws_literal *name = &entry->items[0];
    const bool has_title = name->kind == WS_LITERAL_TUPLE && name->item_count == 2;
    found->title = has_title ? &name->items[0] : NULL;
    found->name = has_title ? &name->items[1] : name;
    if (found->name->kind != WS_LITERAL_STRING)
        return false;
    if (!read_part(&entry->items[1], &found->contents))
        return false;
    return entry->item_count == 2 || repeat_by_shape(&entry->items[2], &found->contents);
}

static bool is_one_record(part contents) {
    return contents.base->kind == WS_LITERAL_LIST && contents.count == 1;
}

static bool is_padding(const field *candidate) {
    const ws_literal *base = candidate->contents.base;
    return candidate->name->string.length == 0 && !candidate->title &&
           (base->kind == WS_LITERAL_STRING &&
            (strchr(base->string.chars, 'V') || candidate->contents.count != 1));
}

// NOLINTBEGIN(misc-no-recursion): records nest, and WS_LITERAL_MAX_DEPTH bounds how far.

// Checks the whole description on the way.
static bool measure(part contents, uint64_t *size, ws_error *error) {
    const ws_literal *base = contents.base;
    scalar type = {0};
    if (base->kind == WS_LITERAL_STRING && !read_scalar(base->string.chars, &type, error))
        return false;
    uint64_t base_size = type.size;
    for (size_t i = 0; i < base->item_count; i++) {
        field member;
        uint64_t member_size = 0;
        if (!read_field(&base->items[i], &member))
            return refuse_description(error);
        if (!measure(member.contents, &member_size, error))
            return false;
        base_size += member_size;
    }
    if (base_size > max_item_size || base_size * contents.count > max_item_size)
        return refuse_description(error);
    *size = base_size * contents.count;
    return true;
}

// Goes through the fields of a record that measure() has accepted.
typedef struct field_walk {
    part record;
    size_t index;
    uint64_t bytes_passed;
} field_walk;

// Passes over padding. False after the last field.
static bool next_field(field_walk *walk, field *found) {
    while (walk->index < walk->record.base->item_count) {
        uint64_t size = 0;
        if (!read_field(&walk->record.base->items[walk->index++], found))
            return false;
        measure(found->contents, &size, NULL);
        found->contents.offset = walk->record.offset + walk->bytes_passed;
        walk->bytes_passed += size;
        if (!is_padding(found))
            return true;
    }
    return false;
}

static bool find_by_number(part record, uint64_t number, field *found) {
    field_walk walk = {.record = record};
    for (uint64_t seen = 1; next_field(&walk, found); seen++)
        if (seen == number)
            return true;
    return false;
}

// A name may itself hold a dot, so the record's own fields are tried before the nested ones.
static bool find_by_name(part record, const char *name, field *found) {
    for (field_walk walk = {.record = record}; next_field(&walk, found);)
        if (ws_literal_is_string(found->name, name) ||
            (found->title && ws_literal_is_string(found->title, name)))
            return true;
    field outer;
    for (field_walk walk = {.record = record}; next_field(&walk, &outer);) {
        const ws_text *start = &outer.name->string;
        if (!is_one_record(outer.contents) || strlen(name) <= start->length ||
            memcmp(name, start->chars, start->length) != 0 || name[start->length] != '.')
            continue;
        if (find_by_name(outer.contents, name + start->length + 1, found))
            return true;
    }
    return false;
}

static void list_names(part record, const char *prefix, ws_label *names) {
    field member;
    for (field_walk walk = {.record = record}; next_field(&walk, &member);) {
        const char *name = member.name->string.chars;
        if (is_one_record(member.contents))
            list_names(member.contents, ws_format("%s%s.", prefix, name).text, names);
        else
            ws_label_append(names, "%s%s%s", *names->text ? ", " : "", prefix, name);
    }
}
// NOLINTEND(misc-no-recursion)

static bool find_field(part record, const ws_reading *reading, field *found) {
    if (!reading->column)
        return false;
    if (find_by_number(record, ws_reading_column_number(reading), found))
        return true;
    return find_by_name(record, reading->column, found);
}

static bool choose_field(part record, const ws_reading *reading, part *chosen, ws_error *error) {
    field found;
    if (find_field(record, reading, &found) && !is_one_record(found.contents)) {
        *chosen = found.contents;
        return true;
    }
    ws_label names = {""};
    list_names(record, "", &names);
    return WS_REFUSE(error, "it holds records; choose one of their fields with --column: %s",
                     names.text);
}

static bool is_plain_number(scalar type) {
    if (type.kind != WS_SIGNED && type.kind != WS_UNSIGNED && type.kind != WS_FLOAT)
        return false;
    return type.size == 2 || type.size == 4 || type.size == 8 ||
           (type.size == 1 && type.kind != WS_FLOAT);
}

bool ws_dtype_read(const ws_literal *descr, const ws_reading *reading, ws_dtype *dtype,
                   ws_error *error) {
    part item;
    uint64_t item_size = 0;
    if (!read_part(descr, &item))
        return refuse_description(error);
    if (!measure(item, &item_size, error))
        return false;
    part chosen = item;
    if (is_one_record(item) && !choose_field(item, reading, &chosen, error))
        return false;
    if (chosen.count != 1)
        return WS_REFUSE(error,
                         "%s holds an array in each item, not one number; save one column of it",
                         is_one_record(item) ? "that field" : "it");
    scalar type;
    if (!read_scalar(chosen.base->string.chars, &type, error))
        return false;
    if (!is_plain_number(type))
        return WS_REFUSE(
            error,
            "its dtype is %.16s, not an 8- to 64-bit integer or a 16- to 64-bit float; "
            "convert it with astype()",
            chosen.base->string.chars);
    *dtype = (ws_dtype){.element = {(ws_element_kind)type.kind, (uint32_t)type.size},
                        .is_big_endian = type.is_big_endian,
                        .is_record = is_one_record(item),
                        .item_size = item_size,
                        .offset = chosen.offset};
    return true;
}
