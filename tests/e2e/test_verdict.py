"""Wrong kernels, lazy drivers and false clocks never get "ok"."""

from harness import Case, fault, main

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
