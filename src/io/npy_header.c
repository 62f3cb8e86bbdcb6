// Reads the header of a .npy file, which is the text of a Python dictionary such as
//     {'descr': '<f4', 'fortran_order': False, 'shape': (3, 4)}
//
// The value of 'descr' is a type's code, such as '<f4', or a record's list of fields. A field is
// (name, descr), or (name, descr, shape) if each record holds an array there. A name may be
// (title, name). The parser keeps nothing of a record but the wanted field and the list of names.
#include "io/reading.h"

#include <stdio.h>

enum { MOST_DEPTH = 100 };                        // of nested records; Python parses no deeper
static const uint64_t most_item_size = INT32_MAX; // as in NumPy

// A whole item, or one field of a record.
typedef struct field {
    char code[20];         // such as "<f4"; empty for a record
    uint64_t count;        // of the elements, if the field is an array; otherwise 1
    uint64_t size, offset; // in bytes: of one element, and from the start of the item
} field;

// The search for the field that --column asks for.
typedef struct field_search {
    field best;
    int depth; // of `best` among the records; -1 if found by its number, and MOST_DEPTH if not yet
    bool has_namesake; // the wanted number is also the name of a field in another place
    ws_label names;    // of the fields that could be chosen, for a message
} field_search;

typedef struct parser {
    const char *at;
    bool is_utf8;
    const ws_reading *reading;
    field_search search;
    ws_error fault; // set if there is more to say than that the text is malformed
} parser;

static bool take(parser *self, const char *token) {
    self->at += strspn(self->at, " \t\r\n");
    if (!ws_starts_with(self->at, token))
        return false;
    self->at += strlen(token);
    return true;
}

// Takes the comma after an item of a list. The last item needs none.
static bool end_item(parser *self, char closing) {
    return take(self, ",") || *self->at == closing;
}

static void append_utf8(ws_text *text, uint32_t character) {
    static const uint32_t first_bytes[] = {0, 0xc0, 0xe0, 0xf0};
    const size_t extra =
        (size_t)(character >= 0x80) + (size_t)(character >= 0x800) + (size_t)(character >= 0x10000);
    char bytes[4];
    for (size_t i = extra; i > 0; i--, character >>= 6)
        bytes[i] = (char)(0x80 | (character & 0x3f));
    bytes[0] = (char)(first_bytes[extra] | character);
    ws_text_append(text, bytes, extra + 1);
}

// Reads what follows a backslash. These are the escapes that Python's repr() writes.
static bool take_escape(parser *self, uint32_t *character) {
    static const char letters[] = "\\'\"nrt", meanings[] = "\\'\"\n\r\t";
    const char letter = *self->at, *simple = memchr(letters, letter, sizeof letters - 1);
    const size_t digits = letter == 'x' ? 2 : letter == 'u' ? 4 : letter == 'U' ? 8 : 0;
    if (!simple && (digits == 0 || strspn(self->at + 1, "0123456789abcdefABCDEF") < digits))
        return false;
    *character =
        simple ? (uint32_t)meanings[simple - letters]
               : (uint32_t)strtoul(ws_format("%.*s", (int)digits, self->at + 1).text, NULL, 16);
    self->at += 1 + digits;
    return *character <= 0x10ffff;
}

// Appends the string as UTF-8. The caller frees `string` even if this fails.
static bool take_string(parser *self, ws_text *string) {
    take(self, "u"); // Python 2 wrote this before a string
    const char quote = *self->at;
    if (quote != '\'' && quote != '"')
        return false;
    ws_text_append(string, "", 0);
    for (self->at++; *self->at != quote;) {
        if (*self->at == '\0')
            return false;
        uint32_t character = self->is_utf8 ? ws_utf8_next(&self->at) : (unsigned char)*self->at++;
        if (character == '\\' && !take_escape(self, &character))
            return false;
        append_utf8(string, character);
    }
    self->at++;
    return !string->failed;
}

// Takes a string that is known to be short, and cuts it if it is not.
static bool take_label(parser *self, ws_label *label) {
    ws_text string = {0};
    const bool ok = take_string(self, &string);
    *label = ws_format("%s", ok ? string.chars : "");
    ws_text_free(&string);
    return ok;
}

typedef struct shape {
    size_t rank;
    uint64_t extents[WS_MOST_AXES]; // the first ones; the first two are 1 if it lacks them
    double count;                   // the product of all extents, which may pass 64 bits
} shape;

static bool take_shape(parser *self, shape *found) {
    if (!take(self, "("))
        return false;
    for (*found = (shape){0, {1, 1}, 1}; !take(self, ")"); found->rank++) {
        const size_t digits = strspn(self->at, "0123456789");
        uint64_t extent = 0;
        if (!ws_parse_count(self->at, digits, &extent))
            return false;
        if (found->rank < WS_COUNT(found->extents))
            found->extents[found->rank] = extent;
        found->count *= (double)extent;
        self->at += digits + (self->at[digits] == 'L'); // Python 2's mark of a long integer
        if (!end_item(self, ')'))
            return false;
    }
    return true;
}

// Takes the code of any type that has a fixed size: '<f4', '|b1', '<U5' or '<M8[ns]'.
static bool take_code(parser *self, field *type) {
    ws_label code;
    if (!take_label(self, &code))
        return false;
    const char *kind = code.text + (strspn(code.text, "<>|=") > 0);
    if (*kind == 'O')
        return WS_REFUSE(&self->fault, "it holds pickled Python objects; save the numbers alone, "
                                       "or convert them with astype()");
    const size_t digits = strspn(kind, "biufcmMSaUV") == 1 ? strspn(kind + 1, "0123456789") : 0;
    const bool may_have_unit = *kind == 'm' || *kind == 'M';
    if (digits == 0 || digits > 10 || (kind[1 + digits] != '\0' && !may_have_unit))
        return WS_REFUSE(&self->fault, "its dtype %.32s is not one that NumPy writes", code.text);
    snprintf(type->code, sizeof type->code, "%.19s", code.text);
    type->size = strtoull(kind + 1, NULL, 10) * (*kind == 'U' ? 4 : 1);
    return type->size <= most_item_size;
}

// Where a record lies among the records that hold it.
typedef struct nesting {
    int depth;
    ws_label prefix;    // of its fields' full names, such as "outer."
    const char *wanted; // the rest of --column after that prefix, or NULL if it starts otherwise
} nesting;

static bool is_called(const ws_text *name, const char *wanted) {
    return name->chars && wanted && name->length == strlen(wanted) && !strcmp(name->chars, wanted);
}

static nesting nested_in(const nesting *outer, const ws_text *name) {
    const char *wanted = outer->wanted;
    const bool leads_there = wanted && strlen(wanted) > name->length &&
                             !memcmp(wanted, name->chars, name->length) &&
                             wanted[name->length] == '.';
    return (nesting){outer->depth + 1, ws_format("%s%s.", outer->prefix.text, name->chars),
                     leads_there ? wanted + name->length + 1 : NULL};
}

// NOLINTBEGIN(misc-no-recursion): records nest, and MOST_DEPTH bounds how far.
static bool take_descr(parser *self, const nesting *place, field *type);

// The caller frees `title` and `name` even if this fails.
static bool take_field(parser *self, const nesting *place, ws_text *title, ws_text *name,
                       field *member) {
    if (!take(self, "("))
        return false;
    const bool is_named = take(self, "(") ? take_string(self, title) && take(self, ",") &&
                                                take_string(self, name) && take(self, ")")
                                          : take_string(self, name);
    if (!is_named || !take(self, ","))
        return false;
    const field_search before = self->search;
    const nesting inside = nested_in(place, name);
    if (!take_descr(self, &inside, member) || !end_item(self, ')'))
        return false;
    shape array = {.count = 1};
    if (!take(self, ")") && !(take_shape(self, &array) && end_item(self, ')') && take(self, ")") &&
                              array.count <= (double)most_item_size))
        return false;
    member->count = (uint64_t)array.count;
    if (member->count != 1) // the fields of an array of records cannot be chosen
        self->search = before;
    return true;
}

// A name may itself hold a dot, so a record's own field wins over a nested one.
static void consider_field(field_search *search, const nesting *place, const char *name,
                           const field *member, int depth) {
    if (depth < search->depth) {
        search->best = *member;
        search->depth = depth;
    }
    if (member->code[0] || member->count != 1)
        ws_label_add_item(&search->names, ", ", "%s%s", place->prefix.text, name);
}

// Fills in the code and the size of `type`, whose offset must be set.
static bool take_descr(parser *self, const nesting *place, field *type) {
    if (!take(self, "["))
        return take_code(self, type);
    const uint64_t wanted_number = place->depth == 0 ? ws_reading_column_number(self->reading) : 0;
    bool ok = place->depth < MOST_DEPTH;
    for (uint64_t number = 0; ok && !take(self, "]");) {
        ws_text title = {0}, name = {0};
        field member = {.offset = type->offset + type->size};
        ok = take_field(self, place, &title, &name, &member) && end_item(self, ']');
        const bool is_padding = name.length == 0 && !title.chars && member.code[0] &&
                                (strchr(member.code, 'V') || member.count != 1);
        const bool has_name = is_called(&name, place->wanted) || is_called(&title, place->wanted);
        const int depth = has_name ? place->depth : MOST_DEPTH;
        if (ok && !is_padding)
            consider_field(&self->search, place, name.chars, &member,
                           ++number == wanted_number ? -1 : depth);
        self->search.has_namesake |= has_name && wanted_number > 0 && number != wanted_number;
        type->size += member.size * member.count;
        ok = ok && type->size <= most_item_size;
        ws_text_free(&title);
        ws_text_free(&name);
    }
    return ok;
}
// NOLINTEND(misc-no-recursion)

// Takes the whole text, in which each of the three keys must come once.
static bool take_dictionary(parser *self, field *item, shape *array, bool *is_fortran_order) {
    enum { DESCR, SHAPE, ORDER };
    static const char *const keys[] = {"descr", "shape", "fortran_order", NULL};
    bool has[] = {false, false, false}, ok = take(self, "{");
    for (ws_label name; ok && !take(self, "}"); ok = ok && end_item(self, '}')) {
        const int key = take_label(self, &name) ? ws_name_index(keys, name.text) : -1;
        if (key < 0 || has[key] || !take(self, ":"))
            return false;
        has[key] = true;
        if (key == DESCR)
            ok = take_descr(self, &(nesting){.wanted = self->reading->column}, item);
        else if (key == SHAPE)
            ok = take_shape(self, array);
        else
            ok = (*is_fortran_order = take(self, "True")) || take(self, "False");
    }
    return ok && has[DESCR] && has[SHAPE] && has[ORDER] && !self->at[strspn(self->at, " \t\r\n")];
}

static bool read_element(const field *chosen, ws_npy_header *header, ws_error *error) {
    const char kind = chosen->code[strspn(chosen->code, "<>|=")];
    const uint64_t size = chosen->size;
    if (chosen->count != 1)
        return WS_REFUSE(
            error, "that field holds an array in each item, not one number; save one column of it");
    if (!(size == 1 && strchr("iub", kind)) &&
        !((size == 2 || size == 4 || size == 8) && strchr("iuf", kind)))
        return WS_REFUSE(error,
                         "its dtype is %.16s, not an 8- to 64-bit integer or a 16- to 64-bit "
                         "float; convert it with astype()",
                         chosen->code);
    header->is_boolean = kind == 'b';
    header->shape.element =
        (ws_element){header->is_boolean ? WS_SIGNED : (ws_element_kind)kind, (uint32_t)size};
    header->is_big_endian = chosen->code[0] == '>';
    header->offset = chosen->offset;
    return true;
}

bool ws_npy_header_parse(const char *text, bool is_utf8, const ws_reading *reading,
                         ws_npy_header *header, ws_error *error) {
    parser self = {text, is_utf8, reading, .search.depth = MOST_DEPTH};
    field item = {.count = 1};
    shape array = {0};
    bool is_fortran_order = false;
    if (!take_dictionary(&self, &item, &array, &is_fortran_order))
        return self.fault.status != WS_OK
                   ? WS_REFUSE(error, "%s", self.fault.message)
                   : WS_REFUSE(error,
                               "its header cannot be read: NumPy writes nothing like its byte %td",
                               self.at - text + 1);
    if (array.rank > (reading->takes_any_rank ? WS_MOST_AXES : 2))
        return WS_REFUSE(error,
                         "it has more than two dimensions; reshape it to a vector or a matrix");
    *header = (ws_npy_header){
        {.is_matrix = array.rank == 2, .rows = array.extents[0], .columns = array.extents[1]},
        is_fortran_order,
        .is_record = !item.code[0],
        .item_size = item.size};
    if (array.rank > 2 && (is_fortran_order || array.count > 0x1p53))
        return WS_REFUSE(error,
                         "it is huge, or in Fortran's order; save numpy.ascontiguousarray of it");
    if (array.rank > 2) {
        header->shape = (ws_array){.is_matrix = true,
                                   .rows = 1,
                                   .columns = array.extents[array.rank - 1],
                                   .rank = array.rank};
        for (size_t axis = 0; axis < array.rank; axis++) {
            header->shape.shape[axis] = array.extents[axis];
            header->shape.rows *= axis + 1 < array.rank ? array.extents[axis] : 1;
        }
    }
    const field *chosen = header->is_record ? &self.search.best : &item;
    if (!chosen->code[0] && (self.search.depth == MOST_DEPTH || chosen->count == 1))
        return WS_REFUSE(error, "it holds records; choose one of their fields with --column: %s",
                         self.search.names.text);
    if (self.search.depth < 0 && self.search.has_namesake)
        return WS_REFUSE(error,
                         "--column %s could be a position or the name of a field; save that field "
                         "by itself, or rename the fields",
                         reading->column);
    return read_element(chosen, header, error);
}
