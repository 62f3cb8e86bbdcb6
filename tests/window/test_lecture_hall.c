// What is on the screen can be read from the back of a lecture hall, and does not mislead.
#include "support/screen.h"

#include "ui/scope/outline.h"

#include <ctype.h>

#define HALL "--window 1920x1080 --scale 1.5"

static void assert_legible(const screen *shown) {
    assert_string_equal(find_illegible(shown).text, "");
}

static const drawn_text *must_find(const screen *shown, const char *part) {
    ASSERT_SHOWS(shown, part);
    return find_text(shown, part);
}

// A dropped kernel's folder goes with its session, but the machine goes on to the next test.
static void a_finding_has_the_largest_words(void **state) {
    static const struct {
        const char *file, *middle, *heading;
    } cases[] = {{"racy.cl", "", "A data race on tile"},
                 {"parted.cl", "if (i < 9) barrier(CLK_LOCAL_MEM_FENCE);", "A barrier that"}};
    for (size_t i = 0; i < WS_COUNT(cases); i++) {
        const ws_label source = ws_format("//! grid 64\n//! group 64\n//! out = int[64] out\n"
                                          "kernel void k(global int *out) {\n"
                                          "local int tile[64];\nint i = get_local_id(0);\n"
                                          "tile[i] = i;\n%s\nout[i] = tile[63 - i];\n}\n",
                                          cases[i].middle);
        screen *shown = open_screen(*state, "reduce --paused --no-baseline --window 800x600");
        drop(shown, scratch_file(cases[i].file, source.text).text, NULL);
        press(shown, WS_DO_VIEW, (double)ws_scope_view.key - 1);
        press(shown, WS_DO_SEEK, 0.6);
        const drawn_text *heading = must_find(shown, cases[i].heading);
        for (size_t t = 0; t < shown->stage.count; t++)
            assert_true(&shown->stage.texts[t] == heading ||
                        shown->stage.texts[t].ink.height < heading->ink.height);
        close_screen(shown);
    }
}

// The listing draws word by word, so this compares all the stage's text with its spaces left out.
static bool shows_code(const screen *shown, const char *code) {
    ws_text all = {0}, wanted = {0};
    for (size_t i = 0; i < shown->stage.count; i++)
        ws_text_append(&all, shown->stage.texts[i].text.text,
                       strlen(shown->stage.texts[i].text.text));
    for (; *code; code++)
        ws_text_append(&wanted, code, *code != ' ');
    const bool is_there = all.chars && wanted.chars && strstr(all.chars, wanted.chars);
    ws_text_free(&all);
    ws_text_free(&wanted);
    return is_there;
}

static void the_scope_shows_whole_lines_and_what_encloses_them(void **state) {
    static const struct {
        const char *line, *code[4];
    } cases[] = {
        {"reduce --race sequential --step 4 " HALL,
         {"if (lane % (2u * stride) == 0u)", "if (lane < stride)", "stride > 0u; stride /= 2u) {",
          "partial[lane] = combine(partial[lane], partial[lane + stride]);"}},
        {"matmul --method tiled --size 16 --step 6 --window 1920x1080 --scale 2",
         {"start < k; start += TILE) {", "i < TILE; i++)", "sum += a_tile[y][i] * b_tile[i][x];"}},
        {"transpose --method tiled --size 32x32 --step 10 --window 800x600",
         {"if (left + y < columns && top + x < rows)",
          "b[(left + y) * rows + top + x] = tile[x][y];"}}};
    for (size_t i = 0; i < WS_COUNT(cases); i++) {
        screen *shown = open_screen(*state, "%s --view scope --no-baseline", cases[i].line);
        for (size_t c = 0; c < WS_COUNT(cases[i].code) && cases[i].code[c]; c++)
            REQUIRE(shows_code(shown, cases[i].code[c]), cases[i].code[c]);
        assert_legible(shown);
        close_screen(shown);
    }
}

static void nesting_is_found_without_indentation(void **state) {
    (void)state;
    static const struct {
        const char *text;
        uint32_t statement, control;
    } source[] = {{"for (;;) { // if (", 0, UINT32_MAX},
                  {"if (a &&", 1, 0},
                  {"b)", 1, 1},
                  {"x = 1;", 3, 1},
                  {"else {", 4, 1},
                  {"while (c) y = 2;", 5, 4},
                  {"z = 3; }", 6, 4},
                  {"w = 4; }", 7, 0},
                  {"v = 5;", 8, UINT32_MAX}};
    ws_code_line lines[WS_COUNT(source)];
    for (size_t i = 0; i < WS_COUNT(source); i++)
        lines[i] = (ws_code_line){.text = source[i].text};
    ws_outline(lines, WS_COUNT(lines));
    for (size_t i = 0; i < WS_COUNT(source); i++) {
        assert_int_equal(lines[i].statement, source[i].statement);
        assert_int_equal(lines[i].control, source[i].control);
    }
}

// The numbers between the tree's labels and its axis, or only those that read as `text`.
static size_t count_numbers(const screen *shown, const char *text) {
    const ws_rect tree = shown->session->running.report.stages.zoom_area;
    size_t count = 0;
    for (const drawn_text *one = shown->stage.texts; one < shown->stage.texts + shown->stage.count;
         one++)
        count +=
            ws_contains(tree, ws_centre(one->ink)) &&
            (text ? strcmp(one->text.text, text) == 0 : isdigit((unsigned char)one->text.text[0]));
    return count;
}

static ws_label write_reduction(const char *name, const char *rounds) {
    ws_text source = {0};
    ws_text_print(&source,
                  "// warpscope: reduce\n#version 430\nlayout(local_size_x = 16) in;\n"
                  "layout(std430, binding = 0) readonly buffer I { uint values[]; };\n"
                  "layout(std430, binding = 1) writeonly buffer O { uint sums[]; };\n"
                  "uniform uint count;\nshared uint pot[16];\nvoid main() {\n"
                  "uint i = gl_LocalInvocationID.x, at = gl_GlobalInvocationID.x;\n"
                  "uint own = at < count ? values[at] : 0u;\npot[i] = own;\nbarrier();\n%s\n"
                  "if (i == 0u) sums[gl_WorkGroupID.x] = pot[0];\n}\n",
                  rounds);
    const ws_label path = scratch_file(name, source.chars);
    ws_text_free(&source);
    return path;
}

static void a_users_reduction_has_a_tree(void **state) {
    // Two groups each sum 16 ones, and a second pass adds their sums.
    static const struct {
        const char *file, *rounds;
        size_t fours;
    } cases[] = {
        {"halves.comp",
         "for (uint s = 8u; s > 0u; s /= 2u) { if (i < s) pot[i] += pot[i + s]; barrier(); }", 8},
        {"register.comp",
         "for (uint s = 8u; s > 0u; s /= 2u) { if (i < s) pot[i] = own += pot[i + s]; barrier(); }",
         8},
        {"one-cell.comp", "if (i > 0u) atomicAdd(pot[0], own);\nbarrier();", 0}};
    for (size_t i = 0; i < WS_COUNT(cases); i++) {
        screen *shown = open_screen(*state, "reduce --pattern ones --paused --no-baseline");
        drop(shown, write_reduction(cases[i].file, cases[i].rounds).text, NULL);
        press(shown, WS_DO_VIEW, 0);
        press(shown, WS_DO_SEEK, 1);
        assert_string_equal(shown->session->running.report.stages.failure.message, "");
        assert_int_equal(count_numbers(shown, "4"), cases[i].fours);
        assert_int_equal(count_numbers(shown, "16"), 6); // as made, as written, and as loaded again
        assert_int_equal(count_numbers(shown, "32"), 2);
        assert_legible(shown);
        close_screen(shown);
    }
}

static void a_tree_shows_all_its_numbers_or_none(void **state) {
    screen *shown =
        open_screen(*state, "scan --method blelloch --step end --window 800x600 --no-baseline");
    const double columns = shown->session->running.report.stages.zoom_count;
    assert_int_equal(count_numbers(shown, NULL), 13 * (size_t)columns);
    ASSERT_SHOWS(shown, "drag to see all 32");
    assert_legible(shown);
    shown->session->wanted.place.camera.count = 32;
    look(shown);
    assert_int_equal(count_numbers(shown, NULL), 0);
    close_screen(shown);
}

static void a_reduction_counts_busy_lanes_among_the_whole_group(void **state) {
    screen *shown =
        open_screen(*state, "reduce --method sequential --step end --window 800x600 --no-baseline");
    ASSERT_SHOWS(shown, "of size 128");
    ASSERT_SHOWS(shown, "4 of 128 busy");
    ASSERT_SHOWS(shown, "lanes from 32 on have no input");
    assert_int_equal(count_numbers(shown, NULL), 32 + 31 + 1);
    assert_legible(shown);
    close_screen(shown);
}

static void no_roof_runs_through_a_label(void **state) {
    static const char *const labels[] = {"fp64 33.", "int32 33.", "image", "tiled", "tuned"};
    screen *shown = open_screen(*state, "matmul --beside h100 --window 800x600 --no-baseline");
    const ws_theme *theme = &shown->session->canvas.theme;
    for (size_t i = 0; i < WS_COUNT(labels); i++) {
        const ws_rect ink = must_find(shown, labels[i])->ink;
        REQUIRE(count_colour(shown, ink, theme->hit) + count_colour(shown, ink, theme->miss) == 0,
                labels[i]);
    }
    assert_legible(shown);
    close_screen(shown);
}

static void mathematical_signs_are_no_boxes(void **state) {
    screen *shown = open_screen(*state, "reduce --paused --no-baseline");
    ws_font *font = shown->session->canvas.font;
    for (ws_style style = 0; style < WS_STYLE_COUNT; style++) {
        const ws_glyph box = ws_font_glyph(font, style, 0x10FFFD, 0); // no face has this one
        for (const char *signs = "⊕⊗⌈⌉⌊⌋≤≥×√πΣ²₂→"; *signs;) {
            const char *sign = signs;
            const ws_glyph glyph = ws_font_glyph(font, style, ws_utf8_next(&signs), 0);
            REQUIRE(glyph.width > 0 && (glyph.advance != box.advance || glyph.height != box.height),
                    sign);
        }
    }
    close_screen(shown);
}

static void a_prefix_stands_apart_from_a_word(void **state) {
    (void)state;
    assert_string_equal(ws_format_rate(887e3, "keys").text, "887 k keys/s");
    assert_string_equal(ws_format_rate(887, "keys").text, "887 keys/s");
    assert_string_equal(ws_format_rate(887e9, "B").text, "887 GB/s");
    assert_string_equal(ws_format_rate(887e9, "FLOP").text, "887 GFLOP/s");
}

int main(int argc, char **argv) {
    serve_if_worker(argc, argv);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_finding_has_the_largest_words),
        cmocka_unit_test(the_scope_shows_whole_lines_and_what_encloses_them),
        cmocka_unit_test(nesting_is_found_without_indentation),
        cmocka_unit_test(a_users_reduction_has_a_tree),
        cmocka_unit_test(a_tree_shows_all_its_numbers_or_none),
        cmocka_unit_test(a_reduction_counts_busy_lanes_among_the_whole_group),
        cmocka_unit_test(no_roof_runs_through_a_label),
        cmocka_unit_test(mathematical_signs_are_no_boxes),
        cmocka_unit_test(a_prefix_stands_apart_from_a_word)};
    return cmocka_run_group_tests(tests, open_machine, close_machine);
}
