// The signs that a text table could be split into cells in another way than the one that was
// chosen.
#ifndef WS_IO_SPLIT_DOUBTS_H
#define WS_IO_SPLIT_DOUBTS_H

#include "io/table.h"

// The title or header just above the typical rows, or NULL.
const ws_text_row *ws_sample_heading(const ws_sample *sample);

bool ws_heading_fits(const ws_sample *sample);

// Of the lines that read as one number, 1,000 and 1,234.5 are less like lists than 100,200 is.
bool ws_is_unlike_list(ws_span number);

// Whether the digits around this comma make a number, as in "-1,5 €" but not in "10:30,5".
bool ws_is_within_number(ws_span line, const char *comma, ws_mark mark);

bool ws_has_inner_space(ws_span cell);

// Between tabs, the space in "1 200" may group thousands or separate cells. Only a cell such as
// "1 20" shows that spaces separate.
bool ws_check_spaces_between_tabs(const ws_sample *by_tabs, ws_error *error);

// Fails if the sample of `text` has no numbers, or could be split otherwise. `given` says that the
// user or the file named the separator.
bool ws_check_split(const ws_sample *sample, const char *text, bool given,
                    const ws_reading *reading, ws_error *error);

#endif
