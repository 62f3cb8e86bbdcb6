"""Wrong kernels, lazy drivers and false clocks never get "ok"."""

import numpy as np

from harness import LAYER, UNTRACEABLE, Case, fault, main

ONCE = "--repeat 1 --no-baseline --no-peaks"


class Repetitions(Case):
    def test_a_run_in_ten_that_is_wrong_is_counted(self):
        for line in ("matmul --method naive --size 16", "mat4 --method copy --size 16"):
            with self.subTest(line):
                row = self.report(f"{line} --no-baseline --repeat 205", env=fault("flaky-launch"), status=1)["benchmarks"][0]
                self.assertIn(row["wrong_runs"], (20, 21, 22))
                self.assertIn(f"in {row['wrong_runs']} of 205 runs", row["error_message"])

    def test_a_driver_that_runs_nothing_is_wrong_in_every_row(self):
        report = self.report(f"matmul mat4 pi --size 16 {ONCE}", env=fault("lazy-launch"), status=1)
        self.assertEqual({row["verified"] for row in report["benchmarks"]}, {0})


class Products(Case):
    PRODUCT = "a[row * k + i] * b[i * n + column]"

    def row(self, line, status):
        return self.report(f"matmul --method naive {line} {ONCE} --source-dir src", status=status)["benchmarks"][0]

    def edit(self, old, new):
        self.edit_source("kernels/matmul/naive.cl", old, new)

    def files(self, a, b):
        np.save(self.folder / "a.npy", np.float32(a))
        np.save(self.folder / "b.npy", np.float32(b))
        return "--input a.npy --input b.npy"

    def test_zeros_at_a_large_k(self):
        self.edit("= sum;", "= 0;")
        for size in ("8x262144x8", "64x262144x128"):
            self.assertRegex(self.row(f"--size {size}", 1)["error_message"], r"correct; C\[0\]\[\d\] is 0,")

    def test_the_last_hundredth_left_out(self):
        self.edit("i < k;", "i < k - k / 100;")
        self.assertIn("correct; C[0]", self.row("--size 8x65536x8", 1)["error_message"])

    def test_one_term_in_a_million_left_out(self):
        self.edit("uint i = 0;", "uint i = 1;")
        self.assertIn("in a test product", self.row("--size 2x1e6x2", 1)["error_message"])

    def test_one_term_counted_twice(self):
        self.edit("    c[row", "    sum += a[row * k + 77] * b[77 * n + column];\n    c[row")
        self.assertIn("whole numbers", self.row("--size 2x1e6x2", 1)["error_message"])

    def test_small_values_taken_for_zeros(self):
        self.edit("sum += a", "if (fabs(a[row * k + i]) > 0.25f) sum += a")
        self.assertIn("the input's own terms", self.row("--size 8x262144x8", 1)["error_message"])

    def now_and_then(self, statement, status):
        """PoCL keeps local memory from one launch to the next, so with one thread it can count them."""
        self.edit("    float sum = 0;", f"    volatile __local uint runs[1]; {UNTRACEABLE}\n    float sum = 0;")
        self.edit("    c[row", f"    if (row + column == 0 && ++runs[0] % 10 == 0) {statement};\n    c[row")
        return self.report("matmul --method naive --size 8x16384x8 --repeat 100 --no-baseline --source-dir src", status=status,
                           env={"POCL_MAX_PTHREAD_COUNT": "1"})["benchmarks"][0]

    def test_a_term_that_is_lost_now_and_then(self):
        row = self.now_and_then("sum -= a[0] * b[0]", 1)
        self.assertRegex(row["error_message"], "of 100 runs; .* fails now and then in a test product")

    def test_an_order_that_changes_now_and_then_is_only_a_finding(self):
        row = self.now_and_then("{ sum = 0; for (uint i = k; i-- > 0;) sum += a[i] * b[i * n]; }", 0)
        self.assertIn("of 100 runs gave other bits", row["finding"])

    def test_operands_rounded_to_tf32(self):
        self.edit(self.PRODUCT, "TF32(a[row * k + i]) * TF32(b[i * n + column])")
        self.edit("__kernel", "#define TF32(x) as_float((as_uint(x) + 0x1000) & ~0x1fff)\n__kernel")
        for size in ("16x512x16", "16x1024x16", "1x1024x1", "4x262144x4"):
            self.row(f"--size {size}", 1)

    def test_another_order_passes_on_positive_input(self):
        self.edit(self.PRODUCT, "a[row * k + k - 1 - i] * b[(k - 1 - i) * n + column]")
        chance = np.random.default_rng(1)
        for a, b in ((chance.random((3, 300000)), chance.random((300000, 3))), (np.full((3, 300000), 0.1), np.full((300000, 3), 0.3))):
            self.assertNotIn("finding", self.row(self.files(a, b), 0))

    def test_an_input_that_cannot_tell_says_so(self):
        self.warpscope("--dump-source src")
        for line in (([[1e8, 1.5, -1e8]], [[1], [1], [1]]), ([[0, 0]], [[1], [2]])):
            self.assertIn("cannot tell right from wrong", self.row(self.files(*line), 0)["finding"])
        self.edit("= sum;", "= 0;")
        self.assertIn("in a test product", self.row(self.files(*line), 1)["error_message"])

    def test_a_product_that_overflows_is_refused(self):
        result = self.warpscope(f"--bench --method naive {self.files([[3e38, 3e38]], [[1], [1]])} {ONCE}", status=2)
        self.assertIn("overflow FP32", result.stderr)

    def test_a_kernel_that_changes_its_input_spoils_no_other(self):
        self.edit("= sum;", "= sum; ((__global float *)b)[0] = 1e3f;")
        naive, tiled = self.report(f"matmul --method naive,tiled --size 1 {ONCE} --source-dir src", status=1)["benchmarks"]
        self.assertIn("it wrote into its input B", naive["error_message"])
        self.assertEqual(tiled["verified"], 1)


class Darts(Case):
    def test_one_lane_that_loses_hits_in_a_long_loop(self):
        self.edit_source("kernels/pi/plain.cl", "tallies[lane] = hits;", "tallies[lane] = hits - (lane == 77) * hits / 200;")
        row = self.report(f"pi --method int32 --layout global --rng mwc --size 2e8 {ONCE} --source-dir src", status=1)["benchmarks"][0]
        self.assertIn("lane 77 has", row["error_message"])
        self.assertNotIn("finding", row)

    def test_one_lane_that_throws_the_darts_of_another(self):
        self.edit_source("kernels/pi/seed.cl", "first_dart + lane * share", "first_dart + (lane == 78 ? 3 : lane) * share")
        row = self.report(f"pi --method int32 --rng mwc --size 2e8 {ONCE} --source-dir src", status=1)["benchmarks"][0]
        self.assertIn("lane 78 has", row["error_message"])


class Guards(Case):
    def message(self, line, **options):
        return self.report(f"{line} {ONCE} --source-dir src", status=1, **options)["benchmarks"][0]["error_message"]

    def test_a_row_past_the_product(self):
        self.edit_source("kernels/matmul/naive.cl", "row >= m", "row > m")
        for size in (7, 100):
            for env in (None, LAYER):
                with self.subTest(size=size, shared=bool(env)):
                    self.assertIn(f"it wrote past C: {4 * size} bytes", self.message(f"matmul --method naive --size {size}", env=env))

    def test_the_wrong_length_for_a_row(self):
        self.edit_source("kernels/matmul/naive.cl", "c[row * n + column]", "c[row * k + column]")
        for size in ("100x1000x100", "8x65536x8"):
            self.assertIn("it wrote past C", self.message(f"matmul --method naive --size {size}"))

    def test_a_tile_of_long_rows_past_the_product(self):
        self.edit_source("kernels/matmul/naive.cl", "row >= m || ", "")
        self.assertIn("it wrote past C: 18,000,000 bytes", self.message("matmul --method naive --size 1x8x300000"))

    def test_a_write_before_a_buffer(self):
        self.edit_source("kernels/matmul/naive.cl", "= sum;", "= sum; c[-3] += sum;")
        self.assertIn("it wrote before C: 4 bytes, 8 bytes or more from its start", self.message("matmul --method naive --size 9"))

    def test_a_packed_operand_has_zones(self):
        self.edit_source("kernels/matmul/tuned_cpu.cl", "for (size_t i = 0; i < k; i++)", "for (size_t i = 0; i < k + (first_row + ROWS >= m); i++)")
        self.assertIn("it wrote past the packed A", self.message("matmul --method tuned --path cpu --size 9"))

    def test_every_route_of_mat4_has_zones(self):
        self.edit_source("kernels/mat4/power.cl", "    Matrix m;", "    out[16 * count] = 1;\n    Matrix m;")
        rows = self.report(f"mat4 --size 5 --path gpu {ONCE} --source-dir src", status=1)["benchmarks"]
        self.assertEqual(["it wrote past the output" in row["error_message"] for row in rows], [True] * 4)

    def test_the_lanes_of_pi_have_zones(self):
        self.edit_source("kernels/pi/seed.cl", "tallies[lane] = 0;", "tallies[lane] = tallies[pitch] = 0;")
        self.assertIn("it wrote past the tallies", self.message("pi --method fp32 --size 1e4"))


class Pictures(Case):
    def test_slices_keep_the_numbers_of_their_groups(self):
        self.warpscope("--dump-source src")
        plain = self.picture("matmul --step end --source-dir src")
        self.edit_source("kernels/matmul/naive.cl", "column = get_global_id(0), row = get_global_id(1)",
                         "column = get_group_id(0) * get_local_size(0) + get_local_id(0) + get_global_offset(0),"
                         "row = get_group_id(1) * (get_global_size(1) / get_num_groups(1)) + get_local_id(1)")
        self.edit_source("kernels/matmul/naive.cl", "row >= m", "row >= m || get_num_groups(0) * 16 < n")
        edited = self.picture("matmul --step end --source-dir src")
        np.testing.assert_array_equal(edited[100:650, :950], plain[100:650, :950])
        self.assertFalse((edited[:48] == plain[:48]).all(), "the header does not name the edited file")
        self.picture("matmul --size 1024x8x1024 --source-dir src")

    def test_steps_and_the_whole_run_must_both_be_right(self):
        for condition, words in (("squarings == 1", "step by step"), ("squarings > 1", "after 100 squarings")):
            with self.subTest(condition):
                self.edit_source("kernels/mat4/power.cl", "uint i = 0; i < squarings", f"uint i = {condition}; i < squarings")
                self.assertIn(words, self.warpscope("mat4 --source-dir src --screenshot shot.png", status=1).stderr)
                (self.folder / "src/kernels/mat4/power.cl").unlink()

    def test_a_board_that_shows_other_darts(self):
        self.edit_source("kernels/pi/plot.cl", "inside = hit(dart)", "inside = 1")
        self.assertIn("the board shows", self.warpscope("pi --step end --source-dir src --screenshot shot.png", status=1).stderr)

    def test_the_output_is_the_result_at_any_step(self):
        self.warpscope(f"--bench mat4 --method copy --size 9 {ONCE} --output whole.npy")
        self.warpscope("mat4 --size 9 --step 0 --screenshot shot.png --output shown.npy")
        np.testing.assert_allclose(np.load(self.folder / "shown.npy"), np.load(self.folder / "whole.npy"), atol=1e-5, equal_nan=False)


class Clocks(Case):
    def test_the_host_overrules_a_false_clock(self):
        for name in ("dummy-clock", "slow-clock", "fast-clock", "no-clock"):
            with self.subTest(name):
                result = self.report("matmul pi --method naive,fp32 --size 256 --no-baseline --no-peaks --repeat 3", env=fault(name))
                rows = result["benchmarks"] if name != "slow-clock" else result["benchmarks"][:1]
                for row in rows:
                    self.assertEqual((row["clock"], row["real_time"]), ("host", row["cpu_time"]))
                    self.assertIn("host's clock", row["note"])

    def test_the_table_says_so_too(self):
        table = self.warpscope(f"--bench matmul mat4 --method naive,copy --size 16 {ONCE}", env=fault("dummy-clock")).stdout
        self.assertIn("note: timed by the host's clock", table)
        self.assertIn("note: kernel_time is the whole round", table)


main()
