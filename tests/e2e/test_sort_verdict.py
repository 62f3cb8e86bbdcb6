"""A sort is called verified only if the host, and not the shaders or the driver, says so."""

import hashlib
import shutil

import numpy as np

from harness import Case, main

QUICK = "--repeat 1 --no-baseline"


class SortVerdict(Case):
    def row(self, line, **options):
        return self.report(f"sort {line} {QUICK}", **options)["benchmarks"][0]

    def assert_wrong(self, line, words, **options):
        row = self.row(line, status=1, **options)
        self.assertEqual(row["verified"], 0)
        self.assertIn(words, row["error_message"])

    def sorted_file(self):
        np.save(self.folder / "sorted.npy", np.arange(1, 1000, dtype=np.int32))
        return "--input sorted.npy"

    def test_a_seed_gives_the_data_that_it_gave_in_0_1_0(self):
        cases = {"--type i32 --seed 0": "55a77a3efb3f7de8",
                 "--type f32 --pattern gaussian --seed 7": "15d497299a338371",
                 "--type u64 --pattern nearly-sorted --seed 18446744073709551615": "1a5c84bb7be8673a",
                 "--type f64 --pattern organ-pipe --seed 4294967296": "adbf109264edf8ef"}
        for line, digest in cases.items():
            with self.subTest(line):
                self.warpscope(f"--bench sort --method qsort --size 1001 --repeat 1 --pairs {line} --output out.npy")
                data = np.load(self.folder / "out.npy").tobytes()
                self.assertEqual(hashlib.sha256(data).hexdigest()[:16], digest)

    def test_a_shader_that_stores_only_zeros_is_wrong(self):
        self.edit_source("shaders/sort/common.glsl", "position] = key;", "position] = Key(0u);")
        for pattern in ("random", "sorted", "equal"):
            with self.subTest(pattern):
                self.assert_wrong(f"--method merge --size 999 --pattern {pattern} --source-dir src",
                                  "the input that the GPU generated differs from the host's")
        self.assert_wrong(f"--method merge {self.sorted_file()} --source-dir src", "key 0 is 0, expected 1")

    def test_a_driver_that_runs_nothing_is_wrong(self):
        for data in ("--size 999", "--size 999 --pattern sorted", "--size 999 --pattern equal", self.sorted_file()):
            with self.subTest(data):
                self.assert_wrong(f"--method radix {data}", "may be running nothing", env={"GALLIUM_NOOP": "1"})

    def test_input_that_is_in_order_gets_a_finding(self):
        for data in ("--size 999 --pattern equal", "--size 999 --pattern reversed --descending", self.sorted_file()):
            with self.subTest(data):
                self.assertIn("does nothing would pass", self.row(f"--method merge {data}")["finding"])
        self.assertNotIn("finding", self.row("--method merge --size 999 --pattern sorted --descending"))

    def test_a_write_outside_an_array_is_wrong(self):
        merge = ("merge", "merge.comp", "    Key key = load_key(position);")
        cases = [(*merge, "if (run_length == 1u) store_key(count, Key(0u));", "past the scratch keys"),
                 (*merge, "if (run_length == 1u) store_value(~0u, 0u);", "before the scratch values"),
                 (*merge, "if (run_length == 2u) store_key(~0u, Key(0u));", "before the keys"),
                 (*merge, "if (run_length == 2u) store_value(count + 999u, 0u);", "past the values"),
                 ("two-phase", "two_phase_search.comp", "    uint next =", "work[count] = 0u;", "past the work tables"),
                 ("merge", "generate.comp", "    store_value(", "store_key(count, Key(0u));",
                  "generated the input, it wrote past the keys")]
        for method, name, line, stray, words in cases:
            with self.subTest(words):
                shutil.rmtree(self.folder / "src", ignore_errors=True)
                self.edit_source(f"shaders/sort/{name}", line, f"{stray}\n{line}")
                self.assert_wrong(f"--method {method} --size 999 --type u64 --pairs --source-dir src", words)

    def test_the_report_names_the_path_that_ran(self):
        """llvmpipe in the guise of a GPU whose subgroups would have 32 lanes."""
        narrow = {"force_gl_vendor": "AMD", "force_gl_renderer": "FakeGPU"}
        line = "--method radix --path subgroup --size 5000"
        self.assertEqual(self.row(line)["path"], "subgroup")
        row = self.row(line, env=narrow)
        self.assertEqual((row["path"], row["verified"]), ("core", 1))
        self.assertIn("subgroups failed their check", row["finding"])


main()
