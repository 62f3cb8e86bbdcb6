#include "work/verdict.h"

#include "base/checked.h"

#include <stdio.h>
#include <string.h>

void ws_verdict_overrule(ws_verdict *verdict, const char *reason) {
    if (!*reason)
        return;
    // Only whole clauses of the old message are kept, since a number that is cut off would mislead.
    const char *old = verdict->correct ? "" : verdict->message.text;
    size_t length = strlen(old);
    while (length > 0 && (strlen(reason) + length + 2 >= sizeof verdict->message.text ||
                          (old[length] && old[length] != ';')))
        length--;
    verdict->message = ws_format("%s%s%.*s", reason, length ? "; " : "", (int)length, old);
    verdict->correct = false;
}

static void set_field(ws_fields *fields, const char *name, ws_field field) {
    WS_ASSERT(strlen(name) < sizeof field.name);
    snprintf(field.name, sizeof field.name, "%s", name);
    size_t i = 0;
    while (i < fields->count && strcmp(fields->items[i].name, field.name) != 0)
        i++;
    if (i == WS_COUNT(fields->items))
        return;
    fields->items[i] = field;
    fields->count += i == fields->count;
}

void ws_fields_set_real(ws_fields *fields, const char *name, double value) {
    set_field(fields, name, (ws_field){.kind = WS_FIELD_REAL, .real = value});
}

void ws_fields_set_count(ws_fields *fields, const char *name, uint64_t value) {
    set_field(fields, name, (ws_field){.kind = WS_FIELD_COUNT, .count = value});
}

void ws_fields_set_text(ws_fields *fields, const char *name, const char *value) {
    ws_field field = {.kind = WS_FIELD_TEXT};
    snprintf(field.text, sizeof field.text, "%s", value);
    set_field(fields, name, field);
}
