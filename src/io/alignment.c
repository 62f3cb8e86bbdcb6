// What the places of words say about the cells of a table that is aligned with spaces.
#include "io/table.h"

// A word's place in its line, in characters: where the spaces before it start, and where it does.
typedef struct word_place {
    const char *rest;
    size_t gap, start, end;
} word_place;

// Stops at a tab, a quote or a comment, after which places say nothing about cells.
static bool next_word(word_place *word) {
    const size_t spaces = strspn(word->rest, " "),
                 bytes = strcspn(word->rest + spaces, " \t\"#\r\n");
    *word = (word_place){word->rest + spaces, word->end, word->end + spaces, word->end + spaces};
    for (size_t i = 0; i < bytes; i++)
        word->end += (*word->rest++ & 0xc0) != 0x80;
    return bytes > 0;
}

// The "Lee" of "Ann Lee", or an unnamed index, is not padded and lies before a partner that is.
bool ws_name_is_shifted(const ws_text_row *names, const ws_text_row *row, size_t column) {
    word_place name = {names->cells.at - (names->mark ? 0 : names->indent), .end = names->mark},
               cell = {.rest = row->cells.at - row->indent};
    bool pads_names = false, pads_cells = false, is_split = false, is_apart = false;
    const size_t unnamed = names->width < row->width && next_word(&cell);
    for (size_t i = unnamed; next_word(&name) && next_word(&cell); i++) {
        const bool above = name.start > name.gap + 1, below = i > 0 && cell.start > cell.gap + 1;
        pads_names |= above;
        pads_cells |= below;
        if (i <= column && above != below)
            is_split |= above ? cell.end < name.start : name.end < cell.start;
        is_apart |= i == column && (cell.end <= name.start || name.end <= cell.start);
    }
    return pads_names && pads_cells && is_split && is_apart;
}

bool ws_has_uneven_gaps(const ws_text_row *row) {
    word_place word = {.rest = row->cells.at};
    bool has_narrow = false, has_wide = false;
    for (size_t i = 0; next_word(&word); i++) {
        has_narrow |= i > 0 && word.start == word.gap + 1;
        has_wide |= i > 0 && word.start > word.gap + 1;
    }
    return has_narrow && has_wide;
}

bool ws_name_is_lined_up(const ws_text_row *names, const ws_text_row *row, size_t column) {
    word_place name = {names->cells.at - (names->mark ? 0 : names->indent), .end = names->mark},
               cell = {.rest = row->cells.at - row->indent};
    bool is_padded = false, is_flush = false, are_all_flush = true;
    const size_t unnamed = names->width < row->width && next_word(&cell);
    for (size_t i = unnamed; next_word(&name) && next_word(&cell); i++) {
        const bool lines_up = name.start == cell.start || name.end == cell.end;
        is_padded |= name.start > name.gap + 1 || cell.start > cell.gap + 1;
        is_flush |= i == column && lines_up;
        are_all_flush &= lines_up || i == 0 || i > column + 1 || name.start == name.gap + 1;
    }
    return is_padded && is_flush && (are_all_flush || !ws_has_uneven_gaps(names));
}

// Whether the padded word ends flush with the other row's word before its own partner, as a value
// does after a label of two words.
static bool is_one_column_early(word_place word, word_place partner, word_place before) {
    return word.start > word.gap + 1 && before.gap > 0 && before.start > before.gap + 1 &&
           word.end == before.end && word.end < partner.start;
}

bool ws_has_blank_cell(const ws_text_row *above, const ws_text_row *row, bool spare_names) {
    word_place upper = {.rest = above->cells.at - above->indent},
               lower = {.rest = row->cells.at - row->indent};
    for (word_place before[2] = {upper, lower}; next_word(&upper) && next_word(&lower);
         before[0] = upper, before[1] = lower) {
        if (is_one_column_early(lower, upper, before[0]) ||
            is_one_column_early(upper, lower, before[1]))
            return true;
        const word_place left = upper.start < lower.start ? upper : lower,
                         right = upper.start < lower.start ? lower : upper;
        const bool is_in_gap = left.start >= right.gap && left.end < right.start &&
                               left.start - left.gap != right.start - right.gap;
        // The 15 of "iPhone 15" would stand in for a blank cell.
        const bool ends_label = left.gap > 0 && left.start == left.gap + 1 &&
                                left.end + 1 < right.start && right.gap > 0;
        if (is_in_gap && (spare_names || ends_label ||
                          (left.gap == right.gap && left.gap > 0 && left.start > left.gap + 1)))
            return true;
    }
    return false;
}

bool ws_may_be_digit_group(const ws_text_row *row, size_t column) {
    word_place cell = {.rest = row->cells.at - row->indent};
    bool is_padded = false, is_joined = false, may_lead = false;
    for (size_t i = 0; next_word(&cell); i++) {
        const size_t length = cell.end - cell.start;
        const char *text = cell.rest - length;
        const size_t sign = strspn(text, "+-"), digits = strspn(text + sign, "0123456789");
        is_padded |= cell.start > cell.gap + 1;
        is_joined |= (i == column || i == column + 1) && may_lead && cell.start == cell.gap + 1 &&
                     sign == 0 && digits == 3;
        may_lead = digits <= 3 && sign + digits == length;
    }
    return is_padded && is_joined;
}
