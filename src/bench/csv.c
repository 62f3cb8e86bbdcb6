// The report as a table for spreadsheets: the columns that all rows have, then every further field.
#include "bench/report.h"

#include "bench/formats.h"

// The program's own sentences have a few signs that are not ASCII. They are spelt in ASCII, so
// that only a user's text can make the file need a byte-order mark.
static json_t *in_ascii(const char *sentence) {
    static const char *const signs[][2] = {{"µ", "u"}, {"×", "x"}, {"±", "+/-"}, {"…", "..."}};
    ws_text text = {0};
    while (*sentence) {
        size_t i = 0;
        while (i < WS_COUNT(signs) && !ws_starts_with(sentence, signs[i][0]))
            i++;
        const bool is_sign = i < WS_COUNT(signs);
        ws_text_append(&text, is_sign ? signs[i][1] : sentence, is_sign ? strlen(signs[i][1]) : 1);
        sentence += is_sign ? strlen(signs[i][0]) : 1;
    }
    json_t *string = ws_json_text(text.chars);
    ws_text_free(&text);
    return string;
}

// A table has no place for what the JSON report says once, so each row has that too.
static json_t *cells_of(const ws_report *report, const ws_row *row) {
    static const char *const sentences[] = {"verdict", "totals",    "finding",
                                            "note",    "overtakes", "scaling"};
    json_t *cells = ws_row_details(row);
    for (size_t i = 0; i < WS_COUNT(sentences); i++) {
        const char *sentence = json_string_value(json_object_get(cells, sentences[i]));
        if (sentence)
            json_object_set_new(cells, sentences[i], in_ascii(sentence));
    }
    ws_text edited = {0};
    for (const char *const *name = report->edited; *name; name++)
        ws_text_print(&edited, "%s%s", edited.length ? ", " : "", *name);
    if (edited.length)
        json_object_set_new(cells, "edited", ws_json_text(edited.chars));
    ws_text_free(&edited);
    if (!ws_row_ran(row))
        json_object_set_new(cells, "skipped", ws_json_text(row->skipped.chars));
    if (report->is_partial)
        json_object_set_new(cells, "partial", json_integer(1));
    return cells;
}

static const char *error_of(const ws_row *row) {
    return ws_row_ran(row) && !ws_row_passed(row) ? row->measurement.verdict.message.text : "";
}

static bool is_ascii(const ws_row *row, json_t *cells) {
    bool all = ws_csv_is_ascii(row->name.chars) && ws_csv_is_ascii(error_of(row));
    const char *name = NULL;
    json_t *cell = NULL;
    json_object_foreach(cells, name, cell) {
        all &= ws_csv_is_ascii(json_string_value(cell));
    }
    return all;
}

// JSON has an integer of 2^53 or more as text. It is no formula, and so needs no guard.
static bool is_negative_integer(const char *text) {
    return text[0] == '-' && text[1] && !text[1 + strspn(text + 1, "0123456789")];
}

static void put_cell(FILE *stream, const json_t *cell) {
    fputc(',', stream);
    if (json_is_string(cell) && is_negative_integer(json_string_value(cell)))
        fputs(json_string_value(cell), stream);
    else if (json_is_string(cell))
        ws_csv_put_text(stream, json_string_value(cell));
    else if (json_is_integer(cell))
        fprintf(stream, "%lld", (long long)json_integer_value(cell));
    else if (json_is_real(cell))
        fprintf(stream, "%.17g", json_real_value(cell));
}

static void put_row(FILE *stream, const ws_row *row, const json_t *cells, json_t *columns) {
    const ws_measurement *measured = &row->measurement;
    ws_csv_put_text(stream, row->name.chars);
    if (ws_row_ran(row))
        fprintf(stream, ",%u,%.3f,%.3f,us,%.9g,%.4g,%.3f,%.3f,%d,", measured->iterations,
                1e6 * measured->seconds, 1e6 * measured->wall_seconds,
                ws_measurement_rate(measured), measured->spread, 1e6 * measured->copy_seconds,
                1e6 * row->compile_seconds, ws_is_verified(&measured->verdict));
    else
        fputs(",,,,,,,,,,", stream);
    ws_csv_put_text(stream, error_of(row));
    for (void *at = json_object_iter(columns); at; at = json_object_iter_next(columns, at))
        put_cell(stream, json_object_get(cells, json_object_iter_key(at)));
    fputc('\n', stream);
}

bool ws_report_save_csv(const ws_report *report, const char *path, ws_error *error) {
    ws_output output;
    if (!ws_output_open(&output, path, error))
        return false;
    json_t *rows = json_array(), *columns = json_object(); // an object keeps its keys in order
    bool all_ascii = true, is_whole = true;
    for (const ws_row *row = report->rows; row < report->rows + report->count; row++) {
        json_t *cells = cells_of(report, row);
        all_ascii &= is_ascii(row, cells);
        is_whole &= json_object_update_missing(columns, cells) == 0;
        is_whole &= json_array_append_new(rows, cells) == 0;
    }
    ws_csv_begin(&output, all_ascii);
    fputs("name,iterations,real_time,cpu_time,time_unit,items_per_second,spread,copy_time,compile_"
          "time,verified,error_message",
          output.stream);
    for (void *at = json_object_iter(columns); at; at = json_object_iter_next(columns, at))
        fprintf(output.stream, ",%s", json_object_iter_key(at));
    fputc('\n', output.stream);
    for (size_t i = 0; i < report->count; i++)
        put_row(output.stream, &report->rows[i], json_array_get(rows, i), columns);
    json_decref(rows);
    json_decref(columns);
    return ws_output_close(
        &output, is_whole || WS_FAIL(error, WS_ERROR_MEMORY, "out of memory for the report"),
        error);
}
