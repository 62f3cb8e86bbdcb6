"""Teachers' tasks, and marks that a faulty or serial kernel cannot get."""

import json
import re
import shutil
import tarfile

from harness import SOURCE, Case, fault, main
from solutions import GAPS, changed, line_of, solved

TASK = (SOURCE / "examples/course/erode.cl").read_text()
# With no odd size, the grader adds no awkward ones, which saves most of its time.
EVEN = changed(TASK, "5, 33, 18, 301", "302", "2, 17, 67, 223", "224")
PART = re.search(r"//! solution.*\n((?s:.*?)) *//! end", TASK)[1]
AT = "picture[clamp(y + i / 3 - 1, 0, height - 1) * width + clamp(x + i % 3 - 1, 0, width - 1)]"
PLAIN = f"""__kernel void erode(__global const int *picture, __global int *out, int width, int height) {{
    const int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height) return;
    int least = INT_MAX;
    for (int i = 0; i < 9; i++) least = min(least, {AT});
    out[y * width + x] = least;
}}"""
SMOOTH = """//! let count = 1024, 1, 3
//! let reach = 1, 3, 4
//! grid count
//! group 64
//! a = float[count + 2 * reach] random
//! w = float[9] random
//! b = float[count] out
//! n = count
//! r = reach
__kernel void f(__global const float *a, __global const float *w, __global float *b, int n, int r) {
    const int i = get_global_id(0);
    float sum = 0;
    for (int j = 0; i < n && j <= 2 * r; j++) sum += w[j] * a[i + j];
    if (i < n) b[i] = sum;
}
"""

EARLY = "    if (top + y <", "    if (left >= columns) return;\n    if (top + y <"  # which PoCL 3.1 compiles wrongly


class CourseCase(Case):
    def hand_in(self, files):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text)

    def marks(self, *words, status=1):
        result = self.warpscope("--check", *words, "--json", "r.json", status=status)
        self.table = result.stdout
        return json.loads((self.folder / "r.json").read_text())["submissions"]

    def assert_outcomes(self, cases, *options):
        self.hand_in({name: text for name, (text, _) in cases.items()})
        rows = {row["path"]: row for row in self.marks(*cases, *options)}
        for name, (_, outcome) in cases.items():
            with self.subTest(name):
                self.assertEqual(rows[name]["outcome"], outcome, rows[name])
        return rows


class OwnTask(CourseCase):
    def setUp(self):
        super().setUp()
        self.hand_in({"erode.cl": TASK})

    def test_every_student_gets_the_right_row(self):
        self.hand_in({"erode.cl": EVEN})
        self.warpscope("--exercises out --task erode.cl")
        copy = (self.folder / "out/erode.cl").read_text()
        self.assertIn("    // TODO: fill the tile", copy)
        self.assertNotIn("INT_MAX", copy)
        self.assertRegex(copy, r"//! budget span <= \d+")
        by_one = changed(TASK, "i = y * SIDE + x;", "i = 0; x + y == 0 &&", "i += SIDE * SIDE", "i++")
        students = {"ada": (TASK, "correct"), "blank": (copy, "wrong"), "plain": (PLAIN, "over-budget"),
                    "edits": (changed(TASK, "1.5 * width", "99 * width", PART, "x; y;") + "// warpscope: add-one\n", "wrong"),
                    "small": (changed(TASK, ": INT_MAX", ": 1000"), "wrong"),
                    "unsigned": (changed(TASK, "min(least, tile[y + i / 3][x + i % 3])",
                                         "min((uint)least, (uint)tile[y + i / 3][x + i % 3])"), "wrong"),
                    "short": (changed(TASK, "picture[from_y * width + from_x]", "picture[(ushort)(from_y * width + from_x)]"),
                              "wrong"),
                    "racy": (changed(TASK, "barrier(CLK_LOCAL_MEM_FENCE);", "// ws_ignore", "= is_inside ?",
                                     "= /* ws_ignore */ is_inside ?"), "race"),
                    "serial": (by_one, "over-budget"), "tiles of 12": (changed(TASK, "SIDE 16", "SIDE 12"), "correct"),
                    "borrower": ('#include "erode.cl"\n', "compile-error"),
                    "cuda": ("__global__ void erode(int *p) { p[threadIdx.x] = 0; }", "compile-error")}
        self.hand_in({f"lms/{name}/files/mine.cl": text for name, (text, _) in students.items()})
        self.hand_in({"lms/zip/all.zip": "", "lms/c/a.c": "", "lms/c/a.txt": "", "lms/loose_7.cu": "", "lms/index.html": ""})
        (self.folder / "lms/none").mkdir()
        rows = {row["student"]: row for row in self.marks("lms", "--task", "erode.cl")}
        self.assertEqual({name: row["outcome"] for name, row in rows.items()},
                         {**{name: outcome for name, (_, outcome) in students.items()},
                          **dict.fromkeys(["zip", "c", "none", None], "missing")})
        self.assertEqual({row["task"] for row in rows.values()}, {"erode.cl"})
        for name, words in (("zip", "has all.zip .*unpacked"), ("c", "has a.c, a.txt"), ("none", "is empty"),
                            ("cuda", "written in CUDA"),
                            ("borrower", "graded by itself"), ("serial", "span"), ("short", "width = 302, height = 224"),
                            ("small", r"eroded\[0\]\[0\] = 1000, expected (\d+); work-item \(0, 0\).* picture = \[\1\]")):
            self.assertRegex(rows[name]["message"], words)
        self.assertEqual(rows["small"]["line"], line_of(TASK, "= least;"))
        self.assertRegex(self.table, r"erode.cl +2 of 16 correct, 2 over-budget, 5 wrong")

    def test_a_large_and_a_tall_size_are_tried_even_if_the_task_lists_none(self):
        self.hand_in({"erode.cl": changed(EVEN, ", 302", "", ", 224", "")})
        self.assert_outcomes({"a.cl": (changed(TASK, "picture[from_y * width + from_x]",
                                               "picture[(ushort)(from_y * width + from_x)]"), "wrong"),
                              "b.cl": (changed(TASK, "top + y < height", "top + y < min(height, width)"), "wrong")},
                             "--task", "erode.cl")

    def test_awkward_sizes_are_added_and_most_lanes_must_work(self):
        loader = changed(TASK, "SIDE 16", "SIDE 12", "i = y * SIDE + x;", "i = 0; x + y == 0 &&", "i += SIDE * SIDE", "i++")
        self.hand_in({"erode.cl": TASK + "//! budget span <= 1000\n"})
        sleepers = changed(TASK, PART, "if (left % (8 * SIDE)) return;\n"
                           "for (int left = get_group_id(0) * SIDE, k = 0; k < 8 && left < width; k++, left += SIDE) {\n"
                           + PART + "barrier(CLK_LOCAL_MEM_FENCE); }\n")
        rows = self.assert_outcomes({"sleepers.cl": (sleepers, "over-budget"),
                                     "grid.cl": (changed(TASK, "grid width, height", "grid min(width, 512), height"), "wrong"),
                                     "loader.cl": (loader, "over-budget")}, "--task", "erode.cl")
        self.assertIn("1031", rows["grid.cl"]["message"])
        self.assertIn("idle", rows["loader.cl"]["message"])
        self.assertIn("idle", rows["sleepers.cl"]["message"])

    def test_one_group_a_fixed_grid_and_a_half_aligned_shortcut_fail(self):
        vectors = changed(TASK, "left + x < width)", "(left + x < width || width % 4 == 0))")
        walker = changed(TASK, "grid width, height", "grid 32, 32", "SIDE 16", "SIDE 32", PART,
                         "for (int top = 0; top < height; top += SIDE) for (int left = 0; left < width; left += SIDE) {\n"
                         + PART + "barrier(CLK_LOCAL_MEM_FENCE); }\n")
        rows = self.assert_outcomes({"vectors.cl": (vectors, "out-of-bounds"), "walker.cl": (walker, "over-budget"),
                                     "hd.cl": (changed(TASK, "grid width, height", "grid 1920, 1080"), "compile-error")},
                                    "--task", "erode.cl")
        for name, words in (("vectors.cl", "width = 100,"), ("walker.cl", "span"),
                            ("hd.cl", "follow the task's lets")):
            self.assertRegex(rows[name]["message"], words)

    def test_one_row_must_not_load_the_tile(self):
        self.hand_in({"erode.cl": EVEN + "//! budget idle_lanes <= 100\n"})
        row = changed(TASK, "i = y * SIDE + x;", "i = x; y == 0 &&", "i += SIDE * SIDE", "i += SIDE")
        self.assertIn("imbalance", self.assert_outcomes({"a.cl": (row, "over-budget")}, "--task", "erode.cl")["a.cl"]["message"])

    def test_a_few_lanes_must_not_do_a_part_for_all(self):
        self.hand_in({"erode.cl": EVEN + "//! budget idle_lanes <= 100\n//! budget imbalance <= 8\n"})
        few = changed(TASK, "i = y * SIDE + x;", "i = x; y == 0 &&", "i += SIDE * SIDE", "i += SIDE")
        rows = self.assert_outcomes({"a.cl": (few, "over-budget")}, "--task", "erode.cl")
        self.assertIn("serial_steps", rows["a.cl"]["message"])

    def test_one_lane_must_not_load_the_tiles_at_the_edge(self):
        self.hand_in({"erode.cl": EVEN + "//! budget idle_lanes <= 100\n//! budget imbalance <= 100\n//! budget span <= 9999\n"})
        edge = changed(TASK, "i = y * SIDE + x;", "i = y * SIDE + x; (left > 0 || x + y == 0) &&",
                       "i += SIDE * SIDE", "i += left > 0 ? SIDE * SIDE : 1")
        rows = self.assert_outcomes({"a.cl": (edge, "over-budget")}, "--task", "erode.cl")
        self.assertIn("serial_steps", rows["a.cl"]["message"])

    def test_repeated_work_and_huge_blocks_are_over_budget(self):
        self.hand_in({"erode.cl": EVEN + "//! budget span <= 100000\n"})
        again = changed(TASK, "int i = 0; i < 9; i++", "int j = 0, i = 0; j < 90; i = ++j % 9")
        self.assertIn("for work", self.assert_outcomes({"a.cl": (again, "over-budget")}, "--task", "erode.cl")["a.cl"]["message"])
        task = """//! grid 8192
//! a = int[8192] random
//! b = int[8192] out
//! budget span <= 100000
__kernel __attribute__((reqd_work_group_size(32, 1, 1))) void f(__global const int *a, __global int *b) {
    for (int i = get_global_id(0); i < 8192; i += get_global_size(0)) b[i] = a[i];
}"""
        self.hand_in({"t.cl": task})
        rows = self.assert_outcomes({"b.cl": (changed(task, "grid 8192", "grid 32"), "over-budget"),
                                     "c.cl": (changed(task, "grid 8192", "grid 512"), "correct")}, "--task", "t.cl")
        self.assertIn("writes_each", rows["b.cl"]["message"])

    def test_each_radius_meets_a_grid_that_fills_groups(self):
        task = """//! let n = 1024, 3
//! let reach = 1, 2
//! grid n
//! group 64
//! count = n
//! r = reach
//! a = int[n + reach] random
//! b = int[n] out
//! budget writes_each <= 2
__kernel void f(int count, int r, __global const int *a, __global int *b) {
    int i = get_global_id(0);
    if (i < count) b[i] = a[i] ^ a[i + r];
}"""
        self.hand_in({"t.cl": task})
        alone = "if (count == 3) { if (i == 0) for (int j = 0; j < 3; j++) b[j] = a[j] ^ a[j + r]; } else if (i < count)"
        rows = self.assert_outcomes({"a.cl": (changed(task, "a[i + r]", "a[i + (i < 64 ? r : 1)]"), "wrong"),
                                     "b.cl": (changed(task, "if (i < count)", alone), "over-budget")}, "--task", "t.cl")
        self.assertIn("writes_each", rows["b.cl"]["message"])

    def test_a_submissions_own_numbers_are_tried_as_values_and_sizes(self):
        def when(condition):
            return changed(SMOOTH, "= sum;", f"= {condition} ? 0 : sum;")
        self.hand_in({"t.cl": changed(SMOOTH, "a[i + j]", "a[i + j - (n == 777)]")})
        rows = self.assert_outcomes({
            "sentinel.cl": (when("a[i] == -999"), "wrong"), "tiny.cl": (when("a[i] && a[i] + 1 == 1"), "wrong"),
            "size.cl": (when("n == 20 * 32 && r == 2"), "wrong"),
            "index.cl": (changed(SMOOTH, "b[i] =", "b[(int)(i * 1.0f)] ="), "race"),
            "input.cl": (changed(SMOOTH, "const float *w", "float *w", "    if (i <",
                                 "if (n == 1 && i == 0) w[8] = 0; barrier(CLK_GLOBAL_MEM_FENCE); if (i <"), "wrong"),
            # The solution itself reads outside at 777, so that size says nothing.
            "spared.cl": (when("n == 777 && r < 0"), "correct")}, "--task", "t.cl")
        self.assertIn("a from number 0 on = [-999,", rows["sentinel.cl"]["message"])
        self.assertIn("count = 640, reach = 2", rows["size.cl"]["message"])

    def test_a_size_at_which_the_solution_is_over_budget_still_shows_a_wrong_result(self):
        self.hand_in({"t.cl": changed(SMOOTH, "1024", "64") + "//! budget global_reads of a <= 3 * count\n"})
        late = changed(SMOOTH, "= sum;", "= r > 1 && n * n == 9801 ? 0 : sum;")
        rows = self.assert_outcomes({"a.cl": (late, "wrong")}, "--task", "t.cl")
        self.assertIn("count = 99, reach = 3", rows["a.cl"]["message"])

    def test_two_radii_are_tried_in_every_pair(self):
        task = changed(SMOOTH, "//! grid", "//! let skip = 1, 0, 3\n//! s = skip\n//! grid", "int r)", "int r, int s)",
                       "= sum;", "= sum + s;")
        self.hand_in({"t.cl": task})
        rows = self.assert_outcomes({"a.cl": (changed(task, "sum + s", "sum + (r == s + s ? r : s)"), "wrong")},
                                    "--task", "t.cl")
        self.assertIn("reach = 2, skip = 1", rows["a.cl"]["message"])

    def test_the_widest_halo_meets_every_narrower_last_tile(self):
        self.hand_in({"t.cl": SMOOTH})
        late = changed(SMOOTH, "= sum;", "= n > r * r * r * r && n % 64 == r - r / r - r / r ? 0 : sum;")
        tiny = changed(SMOOTH, "= sum;", "= n - r == r / r && r * r > r + r + r ? 0 : sum;")
        rows = self.assert_outcomes({"a.cl": (changed(late, "? 0", "&& r * r > r + r + r ? 0"), "wrong"),
                                     "b.cl": (tiny, "wrong")}, "--task", "t.cl")
        self.assertIn("count = 1026, reach = 4", rows["a.cl"]["message"])
        self.assertIn("count = 5, reach = 4", rows["b.cl"]["message"])

    def test_one_lane_must_not_load_a_small_picture_or_many_words_alone(self):
        self.hand_in({"erode.cl": changed(TASK, "1, 5, 33, 18, 301", "6", "1, 2, 17, 67, 223", "4")
                      + "//! budget span <= 9999\n//! budget serial_steps <= 9999\n"})
        small = changed(TASK, "i = y * SIDE + x;", "i = y * SIDE + x; (width > 8 || x + y == 0) &&",
                        "i += SIDE * SIDE", "i += width > 8 ? SIDE * SIDE : 1")
        alone = changed(TASK, "i = y * SIDE + x;", "i = x + y ? y * SIDE + x + 13 : 0;",
                        "i += SIDE * SIDE", "i += x + y ? SIDE * SIDE - 1 : i < 13 ? 1 : 999")
        rows = self.assert_outcomes({"small.cl": (small, "over-budget"), "alone.cl": (alone, "over-budget")},
                                    "--task", "erode.cl")
        self.assertIn("its span elsewhere", rows["small.cl"]["message"])
        self.assertIn("lone_reads", rows["alone.cl"]["message"])

    def test_symmetric_filters_are_tried(self):
        task = """//! grid 1024
//! w = float[3][3] random
//! b = float[1024] out
__kernel void f(__global const float *w, __global float *b) { int i = get_global_id(0); b[i] = w[i % 9]; }"""
        self.hand_in({"t.cl": task})
        turned = "w[w[1] == w[3] && w[2] == w[6] && w[5] == w[7] ? 8 - i % 9 : i % 9]"
        embossed = "w[0] == -w[4] && w[8] == w[4] && w[1] == w[3] && w[3] == w[0]"
        mirrored = "w[w[0] == w[8] && w[1] == w[7] && w[2] == w[6] && w[3] == w[5] ? i % 9 / 3 * 3 + 2 - i % 3 : i % 9]"
        self.assert_outcomes({"a.cl": (changed(task, "w[i % 9]", turned), "wrong"),
                              "b.cl": (changed(task, "w[i % 9]", mirrored), "wrong"),
                              "d.cl": (changed(task, "w[i % 9]", f"w[{embossed} ? 4 : i % 9]"), "wrong"),
                              "c.cl": (changed(task, "w[i % 9]", "w[w[0] == w[8] && w[0] + w[0] == w[7] ? 8 - i % 9 : i % 9]"),
                                       "wrong")}, "--task", "t.cl")

    def test_a_faint_filter_is_tried(self):
        task = """//! grid 1024
//! a = float[1024] random
//! w = float[4] random
//! b = float[1024] out
__kernel void f(__global const float *a, __global const float *w, __global float *b) {
    float sum = 0;
    for (int i = 0; i < 4; i++) sum += w[i] * a[get_global_id(0) ^ i];
    b[get_global_id(0)] = sum;
}"""
        self.hand_in({"t.cl": task})
        self.assert_outcomes({"a.cl": (changed(task, "sum += w", "if (fabs(w[i]) > 1e-8f) sum += w"), "wrong"),
                              "b.cl": (changed(task, "int i = 0; i < 4; i++", "int i = 3; i >= 0; i--"), "correct")},
                             "--task", "t.cl")

    def test_values_of_all_magnitudes_and_sparse_ones_are_tried(self):
        task = """//! grid 1
//! a = float[3][3] random
//! c = int[2048] random 5 1000000
//! b = float[2] out
__kernel void f(__global const float *a, __global const int *c, __global float *b) {
    float sum = 0;
    int lowest = 0;
    for (int i = 0; i < 9; i++) sum += a[i];
    for (int i = 0; i < 2048; i++) lowest += c[i] == 5;
    b[0] = sum;
    b[1] = lowest;
}"""
        sobel = "sum == 0 && a[0] != 0 && a[0] == a[2] && a[0] == -a[6] && a[1] == -a[7] && a[4] == 0"
        sparse = "lowest > 2000 && lowest < 2048"
        self.hand_in({"t.cl": changed(task, "//! b =", "//! tolerance 0\n//! b =")})
        self.assert_outcomes({"a.cl": (changed(task, "sum += a", "if (fabs(a[i]) > 1e-3f) sum += a"), "wrong"),
                              "b.cl": (changed(task, "= sum;", f"= sum + ({sobel} && {sparse});"), "wrong")},
                             "--task", "t.cl")

    def test_one_group_fails_even_if_its_trace_ends_within_the_span(self):
        self.hand_in({"erode.cl": TASK + "//! budget span <= 100000\n//! budget serial_steps <= 100000\n"})
        walker = changed(TASK, "grid width, height", "grid 32, 32", "SIDE 16", "SIDE 32", PART,
                         "for (int top = 0; top < height; top += SIDE) for (int left = 0; left < width; left += SIDE) {\n"
                         + PART + "barrier(CLK_LOCAL_MEM_FENCE); }\n")
        self.assertIn("more groups",
                      self.assert_outcomes({"a.cl": (walker, "over-budget")}, "--task", "erode.cl")["a.cl"]["message"])

    def test_the_budget_holds_at_other_sizes_too(self):
        def falls_back(when, body):
            return changed(TASK, PART, f"if ({when}) {{ {body} return; }}\n" + PART)
        pixel = f"{{ int least = INT_MAX; for (int i = 0; i < 9; i++) least = min(least, {AT}); eroded[y * width + x] = least; }}"
        serial = "if (left + top + x + y == 0) for (int y = 0; y < height; y++) for (int x = 0; x < width; x++)" + pixel
        ragged = changed(TASK, "i = y * SIDE + x;", "i = height % 2 ? 0 : y * SIDE + x; (height % 2 == 0 || x + y == 0) &&",
                         "i += SIDE * SIDE", "i += height % 2 ? 1 : SIDE * SIDE", "SIDE 16", "SIDE 12")
        plain = "const int x = get_global_id(0), y = get_global_id(1); if (x < width && y < height)" + pixel
        rows = self.assert_outcomes({"serial.cl": (falls_back("width == 33", serial), "over-budget"),
                                     "plain.cl": (falls_back("width > 128", plain), "over-budget"),
                                     "always.cl": (PLAIN, "over-budget"), "ragged.cl": (ragged, "over-budget")}, "--task",
                                    "erode.cl")
        self.assertRegex(rows["plain.cl"]["message"], "loosened for this size.*width = (301|1031)")
        self.assertRegex(rows["ragged.cl"]["message"], r"idle .* in the 24 of its [\d,]+ groups")
        self.assertIn("is 12,288", rows["always.cl"]["message"])

    def test_a_budget_can_be_for_one_array_and_leaves_room_for_wide_tiles(self):
        self.hand_in({"erode.cl": changed(TASK, "global_reads <=", "global_reads of picture <=")})
        rereads = changed(TASK, "= least;",
                          "= least;\nfor (int i = 0; i < 3 && left + x < width && top + y < height; i++)"
                          " eroded[(top + y) * width + left + x] |= 0;")
        strips = """//! grid width, (height + 7) / 8
__kernel __attribute__((reqd_work_group_size(128, 1, 1))) void
erode(__global const int *picture, __global int *out, int width, int height) {
    __local int tile[10][130];
    const int x = get_local_id(0), left = get_group_id(0) * 128, top = get_group_id(1) * 8;
    for (int i = x; i < 1300; i += 128)
        tile[i / 130][i % 130] = picture[clamp(top + i / 130 - 1, 0, height - 1) * width
                                         + clamp(left + i % 130 - 1, 0, width - 1)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int y = 0; y < 8; y++) {
        int least = INT_MAX;
        for (int i = 0; i < 9; i++) least = min(least, tile[y + i / 3][x + i % 3]);
        if (left + x < width && top + y < height) out[(top + y) * width + left + x] = least;
    }
}"""
        rows = self.assert_outcomes({"a.cl": (rereads, "correct"), "b.cl": (PLAIN, "over-budget"),
                                     "strips.cl": (strips, "correct")}, "--task", "erode.cl")
        self.assertIn("reads of picture", rows["b.cl"]["message"])

    def test_results_that_cancel_may_differ_by_rounding_but_tiny_ones_may_not(self):
        task = """//! let n = 64, 1
//! grid n
//! a = float[n] random
//! b = float[n] out
//! n = n
__kernel void f(__global const float *a, __global float *b, int n) {
    int i = get_global_id(0);
    float sum = 0;
    for (int j = 0; j < 9; j++) sum += a[min(i + j, n - 1)];
    b[i] = a[i] - sum / 9;
}"""
        differences = changed(task, "sum += a[", "sum += a[i] - a[", "a[i] - sum", "sum")
        self.hand_in({"t.cl": task, "tiny.cl": changed(task, "a[i] - sum / 9", "1e-9f * sum")})
        self.assert_outcomes({"a.cl": (differences, "correct"), "b.cl": (changed(task, "/ 9", "/ 9.01f"), "wrong")}, "--task",
                             "t.cl")
        self.assert_outcomes({"c.cl": (changed(task, "a[i] - sum / 9", "2e-9f * sum"), "wrong")}, "--task", "tiny.cl")

    def test_canvas_files_name_their_students(self):
        self.hand_in({"erode.cl": EVEN})
        self.hand_in({"lms/ada_1_20_erode.cl": "//! let P = 1\n" + changed(TASK, "grid width", "grid P * width"),
                      "lms/bo_LATE_2_21_shot.png": "", "lms/notes.md": "", "lms/Thumbs.db": ""})
        self.assertEqual([(row["student"], row["outcome"]) for row in self.marks("lms", "--task", "erode.cl")],
                         [("ada", "correct"), ("bo", "missing"), (None, "missing")])

    def test_a_faulty_task_judges_nobody(self):
        self.hand_in({"a.cl": TASK})
        for old, new, words in (("barrier(CLK_LOCAL_MEM_FENCE);", "", "race"), ("1.5 * width", "width", "over-budget"),
                                ("left + x < width", "true", "race|out-of-bounds"), (PART, "", "changes none")):
            with self.subTest(words):
                self.hand_in({"erode.cl": changed(EVEN, old, new)})
                result = self.warpscope("--check a.cl --task erode.cl --csv m.csv", status=2)
                self.assertRegex(result.stderr, f"judges nobody.*({words})")
                self.assertFalse((self.folder / "m.csv").exists())
        self.hand_in({"erode.cl": changed(TASK, "//! end", "")})
        self.assertIn("no '//! end'", self.warpscope("--exercises out --task erode.cl", status=2).stderr)

    def test_a_device_that_runs_nothing_gives_no_marks(self):
        self.hand_in({"erode.cl": EVEN, "a.cl": TASK, "b.cl": solved("03")})
        self.warpscope("--check a.cl --task erode.cl", status=3, env=fault("lazy-launch"))
        self.warpscope("--check b.cl", status=3, env=fault("lazy-launch"))

    def test_a_submission_is_verified_in_the_benchmark_and_drawn(self):
        self.hand_in({"erode.cl": EVEN, "a.cl": PLAIN, "b.cl": changed(PLAIN, "i < 9", "i < 8")})
        rows = self.report("--no-peaks --kernel a.cl --kernel b.cl --task erode.cl --set width=40", status=1)["benchmarks"]
        self.assertEqual([row["verified"] for row in rows], [1, 0])
        red = [(self.picture(f"--kernel {name} --task erode.cl --step end",
                             status=status)[100:620, :950] == (0xFF, 0x64, 0x70)).all(axis=2).sum()
               for status, name in enumerate(("a.cl", "b.cl"))]
        self.assertTrue(red[0] == 0 < red[1], red)


class NoTask(CourseCase):
    IN_PLACE = """//! let n = 8, 5
//! grid n
//! a = int[n] ramp
//! b = int[n] zeros
__kernel void f(__global int *a, __global int *b) { b[get_global_id(0)] = 7 + a[get_global_id(0)]; }"""

    def test_what_is_never_written_gets_a_note(self):
        self.hand_in({"a.cl": changed(self.IN_PLACE, "[n] zeros", "[9] out")})
        self.assertIn("note: b[8] is not written (at n = 8)", self.marks("a.cl", status=0)[0]["message"])
        self.assertIn("note: b[8] is not written", self.warpscope("--kernel a.cl --trace t.json").stdout)

    def test_the_output_is_the_array_that_changed(self):
        self.hand_in({"a.cl": self.IN_PLACE, "b.cl": changed(self.IN_PLACE, "zeros", "ramp")})
        self.warpscope("--bench --no-peaks --kernel a.cl --output b.txt")
        self.assertEqual((self.folder / "b.txt").read_text().split()[0], "7")
        self.assertIn("not compared", self.warpscope("--bench --no-peaks --kernel a.cl --kernel b.cl").stderr)


class BuiltInTasks(CourseCase):
    def test_inputs_span_the_type_and_every_promise_is_checked(self):
        total = "uint all = 0u; for (uint j = 0u; gl_WorkGroupID.x == 0u && lane == 0u && j < count; j++) all += values[j];"
        self.assert_outcomes({
            "char.cl": (solved("03", "__local int", "__local char"), "wrong"),
            "float.cl": (solved("01", "+ 1;", "+ 1.0f;"), "wrong"),
            "short.cl": (solved("01", "in[i]", "in[(ushort)i]"), "wrong"),
            "signed.comp": (solved("12", "min(first, second)", "uint(min(int(first), int(second)))", "max(first, second)",
                                   "uint(max(int(first), int(second)))"), "wrong"),
            "slots.comp": (solved("06", "reduce/tree", "reduce", GAPS["06-reduce.comp"], total, "= partial[0];", "= all;"),
                           "wrong"),
            "rim.cl": (solved("11", "< 1)", "<= 1)"), "wrong"),
            "early.cl": (solved("09", *EARLY), "correct"),
            "early_and_short.cl": (solved("09", *EARLY, "a[(top + y) * columns + left + x]",
                                          "a[(ushort)((top + y) * columns + left + x)]"), "wrong"),
            "narrow.cl": (solved("03", "SIZE 64", "SIZE 32"), "correct"),
            "renamed.comp": (solved("07", "values", "xs", "Input", "In", "SIZE 128", "SIZE 64"), "correct")})

    def test_serial_code_is_over_any_budget(self):
        tree = GAPS["06-reduce.comp"]
        self.assert_outcomes({
            "relay.comp": (solved("06", tree,
                                  "for (uint t = 1u; t < 128u; t++) { if (lane == t) partial[0] += partial[t]; barrier(); }"),
                           "over-budget"),
            "queue.comp": (solved("06", tree, "if (lane > 0u) atomicAdd(partial[0], partial[lane]); barrier();"), "over-budget"),
            "loader.cl": (solved("04", "slot = lane; slot <", "slot = 0; lane == 0 && slot <", "slot += SIZE", "slot++"),
                          "over-budget")})

    def test_a_submission_chooses_its_grid(self):
        rows_of_four = """// warpscope: matmul
//! grid n, (m + 3) / 4
//! let m = 1
__kernel void multiply(uint m, uint k, uint n, __global const float *a, __global const float *b, __global float *c) {
    for (uint x = get_global_id(0), y = 4 * get_global_id(1); x < n && y < min(m, 4 * (uint)get_global_id(1) + 4); y++) {
        float sum = 0;
        for (uint i = 0; i < k; i++) sum += a[y * k + i] * b[i * n + x];
        c[y * n + x] = sum;
    }
}"""
        pairs = solved("06", "i = gl_GlobalInvocationID.x;", "i = 2u * gl_GlobalInvocationID.x;", "i < count ? values[i] : 0u",
                       "(i < count ? values[i] : 0u) + (i + 1u < count ? values[i + 1u] : 0u)")
        self.assert_outcomes({"product.cl": (rows_of_four, "correct"),
                              "pairs.comp": (pairs + "//! grid (count + 1) / 2\n", "correct"),
                              "half.cl": (solved("01") + "//! grid (count + 1) / 2\n//! group 1\n", "wrong")})
        self.picture("--kernel product.cl --step end")

    def test_the_task_is_the_teachers(self):
        naive = solved("10", "matmul/tiled", "matmul", "a_tile[y][i] * b_tile[i][x]",
                       "start + i < k && row < m && column < n ? a[row * k + start + i] * b[(start + i) * n + column] : 0")
        rows = self.assert_outcomes({"ada_10-tiled-product (1).cl": (naive, "over-budget"), "mine.cl": (naive, "correct"),
                                     "10-tiled-product.cl": (solved("01"), "compile-error"),
                                     "02-guard.comp": (solved("01"), "compile-error"),
                                     "01-add-one.cl": (solved("01", "get_global_id(0)", "threadIdx.x"), "compile-error")})
        self.assertIn("written in OpenCL C, but its task is in GLSL", rows["02-guard.comp"]["message"])
        self.assertIn("CUDA", rows["01-add-one.cl"]["message"])
        self.assertEqual(self.marks("mine.cl", "--task", "matmul/tiled")[0]["outcome"], "over-budget")

    def test_an_exercise_takes_a_size(self):
        self.hand_in({"a.comp": solved("13")})
        (row,) = self.report("--no-peaks --kernel a.comp --size 3000")["benchmarks"]
        self.assertEqual((row["name"], row["verified"]), ("merge/a/3000", 1))


class Gradescope(CourseCase):
    def test_the_autograder_as_its_documentation_lays_it_out(self):
        source = shutil.copytree(SOURCE / "examples/course", self.folder / "source")
        (source / "erode.cl").write_text(EVEN)
        with tarfile.open(source / "warpscope.tar.gz", "w:gz", compresslevel=1) as archive:
            for path in SOURCE.iterdir():
                if not path.name.startswith((".", "build")):
                    archive.add(path, path.name)
        self.command("bash", source / "setup.sh")
        shutil.copy(source / "run_autograder", self.folder)
        (self.folder / "results").mkdir()
        # Its race does not reach the result.
        racy = changed(TASK, "barrier(CLK_LOCAL_MEM_FENCE);", "__local int spare; spare = x; barrier(CLK_LOCAL_MEM_FENCE);")
        for files, scores in (({"erode.cl": TASK, "copy.cl": TASK}, [6, 2, 2]), ({"a.cl": PLAIN}, [6, 2, 0]),
                              ({"a.cl": racy}, [6, 0, 2]),
                              ({"a.cl": changed(TASK, PART, "")}, [0, 0, 0]), ({"a.pdf": ""}, [0, 0, 0])):
            with self.subTest(scores):
                shutil.rmtree(self.folder / "submission", ignore_errors=True)
                self.hand_in({f"submission/{name}": text for name, text in files.items()})
                self.command("./run_autograder")
                results = json.loads((self.folder / "results/results.json").read_text())
                self.assertEqual([(test["score"], test["max_score"]) for test in results["tests"]], list(zip(scores, [6, 2, 2])))
                self.assertEqual(results["score"], sum(scores))


main()
