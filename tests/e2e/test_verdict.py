"""Wrong kernels, lazy drivers and false clocks never get "ok"."""

from harness import LAYER, Case, fault, main

ONCE = "--repeat 1 --no-baseline"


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


class Guards(Case):
    def message(self, line, **options):
        return self.report(f"{line} {ONCE} --source-dir src", status=1, **options)["benchmarks"][0]["error_message"]

    def test_a_row_past_the_product(self):
        self.edit_source("kernels/matmul/naive.cl", "row >= m", "row > m")
        for size in (7, 100):
            for env in (None, LAYER):
                with self.subTest(size=size, shared=bool(env)):
                    self.assertIn(f"it wrote past C: {4 * size} bytes", self.message(f"matmul --method naive --size {size}", env=env))

    def test_a_write_before_a_buffer(self):
        self.edit_source("kernels/matmul/naive.cl", "= sum;", "= sum; c[-3] += sum;")
        self.assertIn("it wrote before C: 4 bytes, 8 bytes or more from its start", self.message("matmul --method naive --size 9"))

    def test_a_packed_operand_has_zones(self):
        self.edit_source("kernels/matmul/tuned_cpu.cl", "for (size_t i = 0; i < k; i++)", "for (size_t i = 0; i < k + (first_row + ROWS >= m); i++)")
        self.assertIn("it wrote past the packed A", self.message("matmul --method tuned --path cpu --size 9"))

    def test_every_route_of_mat4_has_zones(self):
        self.edit_source("kernels/mat4/power.cl", "    Matrix m;", "    out[16 * count] = 1;\n    Matrix m;")
        rows = self.report(f"mat4 --size 5 --path gpu {ONCE} --source-dir src", status=1)["benchmarks"]
        self.assertEqual([row["error_message"][:24] for row in rows], ["it wrote past the output"] * 4)

    def test_the_lanes_of_pi_have_zones(self):
        self.edit_source("kernels/pi/seed.cl", "tallies[lane] = 0;", "tallies[lane] = tallies[pitch] = 0;")
        self.assertIn("it wrote past the tallies", self.message("pi --method fp32 --size 1e4"))


class Clocks(Case):
    def test_the_host_overrules_a_false_clock(self):
        for name in ("dummy-clock", "slow-clock", "fast-clock", "no-clock"):
            with self.subTest(name):
                result = self.report("matmul pi --method naive,fp32 --size 256 --no-baseline --repeat 3", env=fault(name))
                rows = result["benchmarks"] if name != "slow-clock" else result["benchmarks"][:1]
                for row in rows:
                    self.assertEqual((row["clock"], row["real_time"]), ("host", row["cpu_time"]))
                    self.assertIn("host's clock", row["note"])

    def test_the_table_says_so_too(self):
        table = self.warpscope(f"--bench matmul mat4 --method naive,copy --size 16 {ONCE}", env=fault("dummy-clock")).stdout
        self.assertIn("note: timed by the host's clock", table)
        self.assertIn("note: kernel_time is the whole round", table)


main()
