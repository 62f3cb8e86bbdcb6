// The report as a table for spreadsheets: the columns that all rows have, then every further field.
#include "bench/report.h"

#include "bench/formats.h"
#include "io/file.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { MOST_FIELDS = 64 };

static void put_field(FILE *stream, const ws_fields *fields, const char *name) {
    for (const ws_field *field = fields->items; field < fields->items + fields->count; field++) {
        if (strcmp(field->name, name) != 0)
            continue;
        if (field->kind == WS_FIELD_TEXT)
            ws_csv_put_text(stream, field->text);
        else if (field->kind == WS_FIELD_COUNT)
            fprintf(stream, "%" PRIu64, field->count);
        else if (isfinite(field->real))
            fprintf(stream, "%.15g", field->real);
    }
}

static void put_row(FILE *stream, const ws_row *row, const char *const *names) {
    const ws_measurement *measured = &row->measurement;
    ws_csv_put_text(stream, row->name.chars);
    fprintf(stream, ",%u,%.3f,%.3f,us,%.9g,%.4g,%.3f,%.3f,%d,", measured->iterations,
            1e6 * measured->seconds, 1e6 * measured->wall_seconds, ws_measurement_rate(measured),
            measured->spread, 1e6 * measured->copy_seconds, 1e6 * row->compile_seconds,
            measured->verdict.correct);
    ws_csv_put_text(stream, measured->verdict.correct ? "" : measured->verdict.message.text);
    for (; *names; names++) {
        fputc(',', stream);
        put_field(stream, &row->fields, *names);
    }
    fputc('\n', stream);
}

bool ws_report_save_csv(const ws_report *report, const char *path, ws_error *error) {
    const char *names[MOST_FIELDS + 1] = {0};
    size_t count = 0;
    for (const ws_row *row = report->rows; row < report->rows + report->count; row++)
        for (size_t i = 0; i < row->fields.count && count < MOST_FIELDS; i++)
            if (ws_name_index(names, row->fields.items[i].name) < 0)
                names[count++] = row->fields.items[i].name;
    ws_output output;
    if (!ws_output_open(&output, path, error))
        return false;
    fputs("name,iterations,real_time,cpu_time,time_unit,items_per_second,spread,copy_time,compile_"
          "time,verified,error_message",
          output.stream);
    for (size_t i = 0; i < count; i++)
        fprintf(output.stream, ",%s", names[i]);
    fputc('\n', output.stream);
    for (const ws_row *row = report->rows; row < report->rows + report->count; row++)
        if (ws_row_ran(row))
            put_row(output.stream, row, names);
    return ws_output_close(&output, true, error);
}
