"""--csv, --compare, --plot, colour and --menu."""

import csv
import io
import json
import pty
import subprocess

import numpy as np
from PIL import Image

from harness import PROGRAM, Case, environment, fault, main

CASE = "--bench matmul --method naive --size 40 --repeat 3 --no-baseline"


class Reports(Case):
    def base_with_times(self, factor, **context):
        """A real report with its times scaled, so that no assertion depends on this machine's speed."""
        report = self.report(CASE.removeprefix("--bench "))
        report["context"].update(context)
        report["benchmarks"][0].update(real_time=report["benchmarks"][0]["real_time"] * factor, spread=0)
        (self.folder / "base.json").write_text(json.dumps(report))

    def test_a_slow_down_is_status_4(self):
        self.base_with_times(1e-4)
        self.assertIn("SLOWER", self.warpscope(f"{CASE} --compare base.json", status=4).stdout)
        self.base_with_times(1e4, cl_device="Another GPU")
        self.assertIn("another device: Another GPU", self.warpscope(f"{CASE} --compare base.json").stdout)

    def test_only_a_passing_run_replaces_its_base(self):
        base = self.folder / "base.json"
        (self.folder / "link.json").symlink_to("base.json")
        for factor, more, status, env in ((1e-4, "--json base.json", 4, None), (1e-4, "--json link.json", 4, None),
                                          (1e4, "--json base.json", 1, fault("lazy-launch")),
                                          (1e4, "--json base.json", 3, fault("launch")),
                                          (1e4, "--json base.json --tile 8", 2, None)):
            with self.subTest(f"{more}: {status}"):
                self.base_with_times(factor)
                before = base.read_text()
                result = self.warpscope(f"{CASE} --compare base.json {more}", status=status, env=env)
                self.assertEqual(base.read_text(), before)
                self.assertIn("base.json is kept", result.stderr)
        self.warpscope(f"{CASE} --compare base.json --json base.json")
        self.assertNotEqual(base.read_text(), before)
        self.base_with_times(1e-4)
        self.warpscope(f"{CASE} --compare base.json --json other.json", status=4)
        self.assertTrue((self.folder / "other.json").exists())

    def test_unmatched_rows_and_bad_bases(self):
        self.base_with_times(1e4)
        self.assertRegex(self.warpscope(f"{CASE} --size 41 --compare base.json").stdout, "41x41x41 +unmatched")
        self.warpscope(f"{CASE} --tile 8 --compare base.json", status=2)
        for text in ("", "{}", "[1"):
            (self.folder / "base.json").write_text(text)
            self.assertIn("base.json", self.warpscope(f"{CASE} --compare base.json", status=2).stderr)

    def test_google_benchmarks_own_tool_reads_reports(self):
        for name in ("a.json", "b.json"):
            self.warpscope(f"{CASE} --json {name}")
        output = self.command("/usr/bin/python3", "/usr/share/benchmark/compare.py", "--no-color", "benchmarks", "a.json", "b.json").stdout
        self.assertRegex(output, r"matmul/naive/40x40x40 +[+-]\d")

    def test_a_file_name_stays_text(self):
        name = '=a,"b"\x1b.npy'
        np.save(self.folder / name, np.arange(9))
        result = self.warpscope("--bench --method merge --repeat 1 --no-baseline --csv - --json r.json --input", name)
        (row,) = csv.DictReader(io.StringIO(result.stdout))
        self.assertEqual(row["name"], 'sort/merge/9/input:=a,"b"\ufffd.npy/type:i64')
        self.assertEqual((row["verified"], row["passes"]), ("1", "4"))
        self.assertEqual(json.loads((self.folder / "r.json").read_text())["benchmarks"][0]["name"], row["name"])
        self.assertNotIn("\x1b", result.stderr)


class Presentation(Case):
    def plot(self, line, **options):
        self.warpscope(f"--bench {line} --repeat 1 --plot plot.png", **options)
        return np.asarray(Image.open(self.folder / "plot.png")).astype(int)

    def test_the_plot_has_a_mark_at_every_size(self):
        pixels = self.plot("sort --method radix --no-baseline --size 4096,256,1024 --window 900x600")
        self.assertEqual(pixels.shape, (600, 900, 3))
        thickness = (pixels.max(axis=2) - pixels.min(axis=2) > 100)[:, :820].sum(axis=0)
        columns = np.nonzero(thickness >= 6)[0]
        marks = [group.mean() for group in np.split(columns, np.nonzero(np.diff(columns) > 20)[0] + 1)]
        self.assertEqual(len(marks), 3)
        self.assertAlmostEqual(marks[1] - marks[0], marks[2] - marks[1], delta=3)  # the axis is logarithmic
        self.assertTrue(thickness[columns[0]:columns[-1]].all())

    def test_a_wrong_result_is_no_mark_but_a_warning(self):
        pixels = self.plot("matmul --method naive --no-baseline --size 8,16", status=1, env=fault("lazy-launch"))
        coloured = pixels.max(axis=2) - pixels.min(axis=2) > 100
        self.assertTrue(coloured[:60].any() and not coloured[60:].any())

    def on_a_terminal(self, **variables):
        ours, theirs = pty.openpty()
        with open(ours, "rb", 0) as screen, open(theirs, "wb") as terminal:
            subprocess.run([PROGRAM, *CASE.split()], stdout=terminal, check=True, timeout=120,
                           env=environment({"TERM": "xterm", "NO_COLOR": "", **variables}))
            text = b""
            while b"correct" not in text:
                text += screen.read(4096)
            return text

    def test_colour_follows_the_terminal(self):
        self.assertIn(b"\033[32m  ok", self.on_a_terminal())
        self.assertNotIn(b"\033", self.on_a_terminal(NO_COLOR="1"))
        self.assertNotIn(b"\033", self.on_a_terminal(TERM="dumb"))


class Menu(Case):
    def test_it_survives_nonsense_and_runs(self):
        answers = ["3", "x" * 5000, "1", "--help", "sort", "naive", "merge", "1.5", " 100 ", "bogus", "", "2", "3", "4"]
        output = self.warpscope("--menu", input="\n".join(answers)).stdout
        for words in ("Nothing has run yet", "Please type", "no workload '--help'", "'naive' is not one of",
                      "not a whole number", "matches 'bogus'", "methods   merge"):
            self.assertIn(words, output)
        self.assertRegex(output, r"sort/merge/100 .*verified")

    def test_input_may_end_anywhere(self):
        for text in ("", "1", "1\npi\n\n"):
            self.assertNotIn("darts/s", self.warpscope("--menu", input=text).stdout)


main()
