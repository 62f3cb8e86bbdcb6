// The grid view: its sums, its spare lanes and its divergence, against kernels whose answers are
// known.
#include "support/screen.h"

// Shows the kernel file in the grid view, with all of this warp's steps done. With 0 for
// both, the choice of warp is left to the program.
static screen *open_file(void **state, const char *name, const char *text, uint32_t group,
                         uint32_t warp) {
    screen *shown = open_screen(*state, "sort --size 2 --paused --no-baseline");
    drop(shown, scratch_file(name, text).text, NULL);
    shown->session->wanted.place.camera.focus = (ws_focus){group || warp, group, .warp = warp};
    press(shown, WS_DO_VIEW, 8);
    press(shown, WS_DO_SEEK, 1);
    return shown;
}

// 100 elements in groups of 64. The body has `i`, `in` and `out`.
static screen *open_kernel(void **state, const char *name, const char *body) {
    ws_text text = {0};
    const char *const parts[] = {
        "//! grid 100\n//! group 64\n//! in = int[100] random 0 99\n//! out = int[100] out\n"
        "__kernel void first(__global const int *in, __global int *out) {\n"
        "    const uint i = get_global_id(0);\n\n",
        body, "}\n"};
    for (size_t i = 0; i < WS_COUNT(parts); i++)
        ws_text_append(&text, parts[i], strlen(parts[i]));
    screen *shown = open_file(state, name, text.chars, 0, 0);
    free(text.chars);
    return shown;
}

// The centre of the text that is exactly this. Lanes have their numbers on them in each group in
// turn, and then above the chosen warp's rows; `skipped` says how many such texts to pass over.
static ws_point centre_of(const screen *shown, const char *text, size_t skipped) {
    for (size_t i = 0; i < shown->stage.count; i++)
        if (strcmp(shown->stage.texts[i].text.text, text) == 0 && skipped-- == 0)
            return ws_centre(shown->stage.texts[i].ink);
    fail_msg("no '%s'", text);
    return (ws_point){0};
}

static void point_at(screen *shown, ws_point point) {
    shown->session->wanted.pointer = point;
    look(shown);
}

// Whether a lane of warp 0 is lit in the row of this source, when there are two groups.
static bool is_lit(const screen *shown, const char *source, uint32_t lane) {
    const ws_rect spot = {centre_of(shown, ws_format("%u", lane).text, 2).x - 1,
                          centre_of(shown, source, 0).y - 1, 2, 2};
    return count_colour(shown, spot, shown->session->canvas.theme.hit) > 0;
}

static void assert_legible_at_every_size(screen *shown) {
    static const int sizes[][3] = {{800, 600, 100}, {1280, 720, 150}, {1280, 720, 100}};
    resize_screen(shown, 1, 1, 1);
    for (size_t i = 0; i < WS_COUNT(sizes); i++) {
        resize_screen(shown, sizes[i][0], sizes[i][1], sizes[i][2] / 100.0);
        assert_string_equal(find_illegible(shown).text, "");
    }
}

static void the_pointer_works_out_an_index_and_a_click_follows_its_warp(void **state) {
    screen *shown = open_kernel(state, "reverse.cl", "if (i < 100) out[99 - i] = in[i];\n");
    ASSERT_SHOWS(shown, "2 groups of 64 = 128 work-items");
    ASSERT_SHOWS(shown, "28 spare");
    ASSERT_SHOWS(shown, "get_local_id(0)");
    assert_null(find_text(shown, "diverges"));
    point_at(shown, centre_of(shown, "33", 1));
    ASSERT_SHOWS(shown, "global index 97");
    ASSERT_SHOWS(shown, "reads in[97]");
    ASSERT_SHOWS(shown, "writes out[2]");
    point_at(shown, centre_of(shown, "36", 1));
    ASSERT_SHOWS(shown, "global index 100");
    ASSERT_SHOWS(shown, "spare: no element");
    shown->session->wanted.click = shown->session->wanted.pointer;
    press(shown, WS_DO_CLICK, 0);
    point_at(shown, WS_NOWHERE);
    ASSERT_SHOWS(shown, "Warp 1 of group 1");
    ASSERT_SHOWS(shown, "global index 99"); // the last lane that has an element
    assert_legible_at_every_size(shown);
    close_screen(shown);
}

static void the_sides_of_a_branch_light_their_own_lanes_in_turn(void **state) {
    screen *shown = open_kernel(
        state, "odd.cl", "if (i >= 100) return;\nif (i % 2)\nout[i] = 1;\nelse\nout[i] = 2;\n");
    press(shown, WS_DO_SEEK, 0.5);
    ASSERT_SHOWS(shown, "Warp 0 of group 0 diverges");
    assert_true(is_lit(shown, "out[i] = 1;", 21));
    assert_false(is_lit(shown, "out[i] = 2;", 20));
    press(shown, WS_DO_SEEK, 1);
    for (uint32_t lane = 20; lane < 24; lane++) {
        assert_int_equal(is_lit(shown, "out[i] = 1;", lane), lane % 2 == 1);
        assert_int_equal(is_lit(shown, "out[i] = 2;", lane), lane % 2 == 0);
    }
    close_screen(shown);
}

static void lanes_that_lack_a_guard_are_not_called_spare(void **state) {
    screen *shown = open_kernel(state, "unguarded.cl", "out[i] = 1;\n");
    ASSERT_SHOWS(shown, "28 out of bounds");
    ASSERT_SHOWS(shown, "global index 100");
    assert_null(find_text(shown, "spare"));
    assert_legible_at_every_size(shown);
    close_screen(shown);
}

static void each_axis_has_its_own_sum(void **state) {
    screen *shown = open_file(
        state, "box.cl",
        "//! grid 16, 8, 6\n//! group 8, 4, 2\n//! offset 30, 0, 0\n"
        "//! out = int[48][16] out\n__kernel void box(__global int *out) {\n"
        "out[(get_global_id(2) * 8 + get_global_id(1)) * 16 + get_global_id(0) - 30] = 1;\n}\n",
        11, 1);
    ASSERT_SHOWS(shown, "2 × 2 × 3 groups of 8 × 4 × 2");
    ASSERT_SHOWS(shown, "index 43"); // 1 × 8 + 5 + 30
    ASSERT_SHOWS(shown, "index 5");  // 2 × 2 + 1
    ASSERT_SHOWS(shown, "writes out[717]");
    assert_legible_at_every_size(shown);
    close_screen(shown);
}

static void a_partial_trace_says_so(void **state) {
    screen *shown = open_file(state, "many.comp",
                              "#version 430 core\n//! grid 1000000\n//! ones = uint[1000000] out\n"
                              "layout(local_size_x = 64) in;\n"
                              "layout(std430, binding = 0) buffer Ones { uint ones[]; };\n"
                              "void main() { ones[gl_GlobalInvocationID.x] = 1u; }\n",
                              15624, 0);
    ASSERT_SHOWS(shown, "of 15,625 groups");
    ASSERT_SHOWS(shown, "gl_WorkGroupID.x");
    ASSERT_SHOWS(shown, "writes ones[999941]");
    assert_legible_at_every_size(shown);
    close_screen(shown);
}

int main(int argc, char **argv) {
    serve_if_worker(argc, argv);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pointer_works_out_an_index_and_a_click_follows_its_warp),
        cmocka_unit_test(the_sides_of_a_branch_light_their_own_lanes_in_turn),
        cmocka_unit_test(lanes_that_lack_a_guard_are_not_called_spare),
        cmocka_unit_test(each_axis_has_its_own_sum), cmocka_unit_test(a_partial_trace_says_so)};
    return cmocka_run_group_tests(tests, open_machine, close_machine);
}
