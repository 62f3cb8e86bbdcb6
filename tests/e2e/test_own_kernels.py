"""--kernel in the benchmark and in pictures, and the views that come from a trace."""

import numpy as np

from harness import UNTRACEABLE, Case, fault, main
from solutions import GAPS, solved

ONCE = "--repeat 1 --no-baseline --no-peaks"
FULL = "barrier(CLK_LOCAL_MEM_FENCE); // full"
GREEN, RED = (0x5F, 0xDC, 0x9C), (0xFF, 0x64, 0x70)
STAGE, PANEL = np.s_[100:620, :950], np.s_[400:650, 980:]


def shows(picture, colour):
    return (picture == colour).all(axis=2).any()


def differ(first, second):
    return (first != second).any(axis=2).sum()


class OwnCase(Case):
    def write(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(text)


class Benchmark(OwnCase):
    def test_they_are_methods_like_any_other(self):
        for name in ("mine.cl", "tiled.cl", "b/mine.cl"):
            self.write(name, solved("10"))
        self.write("sum.comp", solved("06"))
        report = self.report(f"--kernel mine.cl --kernel tiled.cl --kernel=b/mine.cl --kernel sum.comp --size 33 {ONCE} "
                             "--method tiled,mine,tiled.cl,mine.cl,sum")
        self.assertEqual([(row["name"], row["verified"]) for row in report["benchmarks"]],
                         [(f"matmul/{name}/33x33x33", 1) for name in ("tiled", "mine", "tiled.cl", "mine.cl")] + [("reduce/sum/33", 1)])
        self.assertEqual(report["context"]["edited"], ["mine.cl", "tiled.cl", "b/mine.cl", "sum.comp"])

    def test_a_race_that_this_device_hides_is_wrong(self):
        self.edit_source("kernels/matmul/tiled.cl", "0;\n        barrier(CLK_LOCAL_MEM_FENCE);", "0;")
        (row,) = self.report(f"matmul --method tiled --size 256 --source-dir src {ONCE} --output c.npy", status=1)["benchmarks"]
        self.assertRegex(row["error_message"], r"^tiled.cl:21 reads a_tile\[0\]\[\d+\] .* writes it at line 18, with no barrier between")
        self.assertFalse((self.folder / "c.npy").exists())

    def test_a_gpu_never_runs_what_goes_out_of_bounds(self):
        self.write("stray.cl", solved("01", "i >= count", "i > count"))
        (row,) = self.report(f"--kernel stray.cl --size 100 {ONCE}", status=1, env=fault("intel-gpu"))["benchmarks"]
        self.assertEqual((row["iterations"], row["verified"]), (0, 0))
        self.assertIn("has 100 elements", row["error_message"])

    def test_what_is_not_checked_or_over_budget_says_so(self):
        self.write("opaque.cl", solved("09", "const uint x", UNTRACEABLE + "const uint x"))
        self.write("banks.cl", solved("09", "PADDING 4", "PADDING 0"))
        rows = self.report(f"--kernel opaque.cl --kernel banks.cl --method opaque,banks --size 50 {ONCE}")["benchmarks"]
        self.assertRegex(rows[0]["note"], "(^|; )not checked for races: .*inline assembly")
        self.assertRegex(rows[1]["note"], "(^|; )over budget: ")

    def test_bad_files_and_choices(self):
        self.write("plain.cl", "__kernel void multiply() {}")
        self.write("renamed.cl", solved("10", "multiply", "product"))
        self.write("sum.comp", solved("06"))
        for line, words in (("--kernel absent.cl", "absent.cl"), ("--kernel plain.cl", "names no task"),
                            ("--kernel renamed.cl --method renamed", "no __kernel function called multiply"),
                            ("sort --method merge --kernel sum.comp", "none of your kernels ran")):
            with self.subTest(line):
                self.assertIn(words, self.warpscope(f"--bench {line} --size 8 {ONCE}", status=2).stderr)

    def test_a_renamed_uniform_in_an_edited_shader_is_named(self):
        self.edit_source("shaders/sort/merge.comp", "run_length", "run")
        (row,) = self.report(f"sort --method merge --size 100 --source-dir src {ONCE}", status=1)["benchmarks"]
        self.assertIn("uniform run, which the host does not set; if it stands for ", row["error_message"])


class Pictures(OwnCase):
    def test_every_exercise_has_a_picture(self):
        for name in GAPS:
            with self.subTest(name):
                self.write(name, solved(name))
                picture = self.picture(f"--kernel {name} --step end")
                self.assertTrue(shows(picture[PANEL], GREEN))
                self.assertGreater((np.ptp(picture[STAGE], axis=2) > 60).sum(), 1000)

    def test_the_transposes_make_their_point(self):
        for method, is_wasteful in (("naive", True), ("tiled", True), ("padded", False)):
            with self.subTest(method):
                self.assertEqual(shows(self.picture(f"transpose --method {method} --view scope")[STAGE], RED), is_wasteful)

    def test_the_scope_of_every_workload_steps_and_follows_its_focus(self):
        for line in ("sort --size 1024", "matmul --method tiled --race naive", "mat4", "pi", "reduce --size 300", "scan --size 600"):
            with self.subTest(line):
                early, late, moved = (self.picture(f"{line} --view scope {more}")[STAGE] for more in ("--step 1", "--step end", "--step 1 --focus 1,1,0,0"))
                self.assertGreater(min(differ(early, late), differ(early, moved)), 500)

    def test_a_finding_is_red_in_the_verdict_and_at_both_ends(self):
        self.write("racy.cl", solved("10", FULL, ""))
        picture = self.picture("--kernel racy.cl --view scope", status=1)
        self.assertTrue(shows(picture[PANEL], RED))
        tinted = picture[132:300, 26, 0] - picture[132:300, 26, 2] > 15  # below the heading, which is red too
        self.assertEqual(tinted.sum(), 2 * 16)

    def test_no_mistake_takes_the_picture_down(self):
        for body, words in (("out[i << 20] = 1;", "but out has"), ("while (i < count) out[i] = 1;", "does not seem to end"),
                            (UNTRACEABLE + "for (;;) *(volatile __global int *)out = 1;", "passed the limit of 6 s")):
            with self.subTest(body):
                self.write("bad.cl", solved("01", "out[i] = in[i] + 1;", body))
                self.assertIn(words, self.warpscope("--kernel bad.cl --timeout 6 --screenshot s.png", status=1).stderr)

    def test_views_follow_an_edit(self):
        """Each edit leaves the result right, so only a trace can tell."""
        for line, name, old, new in (
                ("matmul --method naive --view traffic", "kernels/matmul/naive.cl", "a[row * k + i]", "fmax(a[row * k + i], a[row * k + i])"),
                ("transpose --method padded", "kernels/transpose/padded.cl", "[TILE + 1]", "[TILE]"),
                ("sort --method bitonic --view network --step 3", "shaders/sort/bitonic.comp", "Key lower_key = load_key(lower)", "if (lower == 2u) load_key(count - 1u);\n Key lower_key = load_key(lower)"),
                ("sort --method batched --step 6", "shaders/sort/batched.comp", "invocation_index() * stride, count = key_count();\n    uint stop = min(position + stride,",
                 "invocation_index() * 2u * stride, count = key_count();\n    uint stop = min(position + 2u * stride,")):
            with self.subTest(line):
                before = self.picture(line)[STAGE]
                self.edit_source(name, old, new)
                self.assertGreater(differ(before, self.picture(f"{line} --source-dir src", status=int("network" in line))[STAGE]), 20)


main()
