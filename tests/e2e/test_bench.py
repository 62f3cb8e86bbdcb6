"""--bench, --devices and the command line."""

import numpy as np

from harness import LAYER, Case, fault, main

QUICK = "--repeat 1 --no-baseline"


class Bench(Case):
    def test_report_has_the_documented_fields(self):
        report = self.report("sort --method radix --size 1e3,0 --type f32 --pairs --pattern sorted --repeat 2")
        self.assertEqual(report["context"]["report_version"], 1)
        self.assertEqual(report["context"]["gl_context"], "egl")
        self.assertEqual([row["name"] for row in report["benchmarks"]],
                         [f"sort/{method}/{size}/pairs:1/pattern:sorted/type:f32"
                          for size in (1000, 0) for method in ("qsort", "radix")])
        row = report["benchmarks"][1]
        self.assertEqual((row["run_name"], row["run_type"], row["iterations"], row["threads"],
                          row["time_unit"], row["verified"]), (row["name"], "iteration", 2, 1, "us", 1))
        self.assertAlmostEqual(row["items_per_second"] * row["real_time"] / 1e6, 1000, delta=1)
        self.assertGreaterEqual(row["cpu_time"], row["real_time"])
        self.assertLessEqual({"spread", "copy_time", "compile_time"}, row.keys())

    def test_table_has_the_baseline_and_a_verdict(self):
        table = self.warpscope("--bench matmul --size 40x30x20 --pattern integers --method naive").stdout
        self.assertRegex(table, r"\n  loop .* 1\.00×")
        self.assertRegex(table, r"\n  naive .*FLOP/s .*× +\S+ \w?B/s +[\d.<]+% \w+ +ok: 800/800 correct\n")
        self.assertNotIn("\033", table)

    def test_a_size_given_twice_is_one_row(self):
        self.assertEqual(len(self.report(f"matmul --method naive --size 8,8x8x8,2^3 {QUICK}")["benchmarks"]), 1)

    def test_a_device_that_is_not_there(self):
        for option in ("--device", "--gl-device"):
            self.assertIn("matches 'nonsense'", self.warpscope(f"--bench pi --size 9 {option} nonsense", status=3).stderr)

    def test_wrong_shaders_and_kernels_are_caught(self):
        cases = [
            ("sort --method merge --size 999", "shaders/sort/merge.comp",  # loses a key
             "    move(key, position,", "    if (position != 7u) move(key, position,", "expected"),
            ("matmul --method naive --size 20", "kernels/matmul/naive.cl",  # leaves one unwritten
             "c[row * n + column] =", "if (row + column < 38) c[row * n + column] =", "C[19][19] is nan"),
            ("matmul --method tiled --size 20", "kernels/matmul/tiled.cl",
             "column] = sum", "column] = row == 2 && column == 3 ? NAN : sum", "C[2][3] is nan"),
            ("pi --method fp32 --size 1e5", "kernels/pi/plain.cl",
             "*sum = scratch[0]", "*sum = scratch[0] + 1", "hits, expected"),
        ]
        for line, name, old, new, words in cases:
            with self.subTest(name):
                self.edit_source(name, old, new)
                row = self.report(f"{line} {QUICK} --source-dir src", status=1)["benchmarks"][0]
                self.assertEqual((row["verified"], row["error_occurred"]), (0, True))
                self.assertIn(words, row["error_message"])

    def test_kernels_that_never_run_are_caught(self):
        for line in ("matmul --method tuned --size 20", "pi --method fp32 --size 1e3"):
            self.warpscope(f"--bench {line} {QUICK}", status=1, env=fault("lazy-launch"))

    def test_bad_usage_gets_one_line(self):
        cases = {
            "--bnch": "unknown option", "--sizes 3": "did you mean --size?", "--bench sorts": "unknown workload",
            "--bench --size": "needs a value", "--bench --size 1.5": "not a whole number",
            "--bench --size 1,000": "1_000_000", "--bench sort --size 2x2x2": "not the shape",
            "--bench matmul --size 0": "at least one row", "--bench sort --method naive": "merge, bitonic",
            "--bench sort --type i16": "i32, u32", "--bench --repeat 0": "from 1 to",
            "--bench sort --pattern waves": "sawtooth", "--bench sort --tile 8": "matmul only",
            "--bench --devices": "cannot go with", "--json r.json": "without --bench",
            "--bench sort --json - --output -": "only one thing", "--bench --input none.npy": "cannot read",
            "--bench sort --json none/r.json": "cannot write", "--bench sort --size 2^40": "largest size that fits",
            "--bench matmul --size 1e6": "allows at most", "pi --view bars": "board",
            "--bench --plot p.svg": "PNG only", "--bench --column 1": "without --input",
        }
        for line, words in cases.items():
            with self.subTest(line):
                result = self.warpscope(line, status=2)
                self.assertRegex(result.stderr, r"\Awarpscope: [^\n]+\n\Z")
                self.assertIn(words, result.stderr)

    def test_an_option_that_steers_no_chosen_method_gets_a_warning(self):
        idle = "warpscope: warning: --path {} makes no difference to this run; it is for {}\n"
        cases = {
            "matmul --method tuned --path wgmma": idle.format("wgmma", "tensor"),
            "sort reduce --method merge,atomic --path core": idle.format("core", "radix, buckets, auto, argsort"),
            "sort reduce --method merge,radix,atomic --path core": "",
            "sort reduce --method merge,tuned --path core": "",
            "sort --method merge --path auto": "",
            "sort --method radix --stride 16,4": "warpscope: warning: --stride 16 makes no difference to this run; it is for batched\n",
            "library --op max": "warpscope: warning: --op max makes no difference to this run with its other options\n",
        }
        for line, warning in cases.items():
            with self.subTest(line):
                self.assertEqual(self.warpscope(f"--bench {line} --size 8 {QUICK}").stderr, warning)

    def test_lengths_without_segments_get_a_note(self):
        line = f"--bench sort --method merge --size 8 --lengths power-law {QUICK}"
        self.assertIn("without --segments", self.warpscope(line).stdout)
        self.assertNotIn("without --segments", self.warpscope(f"{line} --segments 2").stdout)

    def test_help_list_and_devices(self):
        self.assertIn("Examples", self.warpscope("--help").stdout)
        self.assertRegex(self.warpscope("--version").stdout, r"^warpscope \d+\.\d+\.\d+$")
        self.assertRegex(self.warpscope("--list").stdout, r"F7 +radix")
        devices = self.warpscope("--devices").stdout
        for field in ("platform", "type", "vendor", "device version", "driver version", "OpenCL C version",
                      "compute units", "work-group size", "work-item sizes", "shared memory", "from OpenCL 0:0"):
            self.assertRegex(devices, rf"\n +{field} +\S")


class Bridge(Case):
    SMALL = f"matmul --method tiled,tuned --size 50 {QUICK} --device Portable"

    def test_a_driver_without_sharing_copies(self):
        self.assertEqual(self.report(self.SMALL)["context"]["interop"], "copy")
        refusal = self.warpscope(f"--bench {self.SMALL} --interop share", status=3).stderr
        self.assertIn("cannot share with OpenGL: the OpenCL driver names no device", refusal)

    def test_shared_results_are_verified_through_gl(self):
        self.assertEqual(self.report(self.SMALL, env=LAYER)["context"]["interop"], "share")
        self.assertEqual(self.report(f"{self.SMALL} --interop copy", env=LAYER)["context"]["interop"], "copy")
        self.assertIn("shared: ", self.warpscope("--devices", env=LAYER).stdout)

    def test_shared_and_copied_pictures_are_the_same(self):
        stage = np.s_[100:650, :950]
        for line in ("matmul --method tiled", "pi --step 12", "pi --step end"):
            with self.subTest(line):
                np.testing.assert_array_equal(self.picture(f"{line} --interop share", env=LAYER)[stage],
                                              self.picture(f"{line} --interop copy")[stage])

    def test_sharing_that_fails_falls_back(self):
        for name in ("share-fails", "share-loses-data"):
            self.assertEqual(self.report(self.SMALL, env=fault(name))["context"]["interop"], "copy")
            self.assertIn("copied: the driver offers sharing, but", self.warpscope("--devices", env=fault(name)).stdout)

    def test_sorting_needs_no_opencl(self):
        nothing = {"OCL_ICD_VENDORS": str(self.folder)}
        report = self.report(f"--size 100 {QUICK}", env=nothing)
        self.assertEqual({row["name"].split("/")[0] for row in report["benchmarks"]}, {"sort", "reduce", "scan", "select"})
        self.assertIn("pocl-opencl-icd", report["context"]["skipped"][0]["reason"])
        self.assertIn("pocl-opencl-icd", self.warpscope("--bench pi", status=3, env=nothing).stderr)
        self.picture("sort", env=nothing)

    def test_without_a_display_the_message_says_what_works(self):
        self.assertRegex(self.warpscope("", status=3).stderr, "--bench.*--screenshot")


main()
