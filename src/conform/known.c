#include "conform/known.h"

#include "io/source_folder.h"
#include "io/words.h"

#include <stdlib.h>
#include <string.h>

static bool matches(const char *pattern, const char *name) {
    const char *after_star = NULL, *resume = NULL;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            resume = name;
        } else if (*pattern == *name) {
            pattern++;
            name++;
        } else if (after_star) { // the star takes one more character
            pattern = after_star;
            name = ++resume;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

static bool add_line(ws_known *known, char *line, const ws_catalog *catalog, ws_error *error) {
    ws_words split;
    if (!ws_split_words(line, &split, error))
        return false;
    if (split.count == 0)
        return true;
    const char *pattern = split.words[0];
    const size_t length = strcspn(pattern, "/*");
    const bool starts_well =
        pattern[length] == '*' ||
        (pattern[length] == '/' &&
         ws_catalog_find(catalog, ws_format("%.*s", (int)length, pattern).text));
    if (split.count > 1 || !starts_well)
        return WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "a line is one case's name, such as sort/radix/257/type:f64 or "
                       "sort/radix/*; a remark goes after a #");
    known->items[known->count++] = (ws_known_failure){.pattern = pattern};
    return true;
}

bool ws_known_read(ws_known *known, const char *path, const ws_catalog *catalog, ws_error *error) {
    if (!ws_source_file_read(path, &known->text, error))
        return false;
    known->items = ws_allocate(known->text.length / 2 + 1, sizeof *known->items, error);
    char *line = known->text.chars;
    for (size_t number = 1; known->items && line; number++) {
        char *end = strchr(line, '\n');
        if (end)
            *end = '\0';
        if (!add_line(known, line, catalog, error))
            return WS_FAIL(error, WS_ERROR_ARGUMENT, "%s:%zu: %s", path, number, error->message);
        line = end ? end + 1 : NULL;
    }
    return known->items != NULL;
}

void ws_known_free(ws_known *known) {
    ws_text_free(&known->text);
    free(known->items);
}

bool ws_known_note(ws_known *known, const char *name, bool has_failed) {
    bool is_named = false;
    for (size_t i = 0; i < known->count; i++) {
        if (!matches(known->items[i].pattern, name))
            continue;
        is_named = true;
        known->items[i].failed += has_failed;
        known->items[i].passed += !has_failed;
    }
    return is_named;
}
