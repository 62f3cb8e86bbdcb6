"""--csv, --compare and --menu."""

import csv
import io
import json

import numpy as np

from harness import Case, main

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


class Menu(Case):
    def test_it_survives_nonsense_and_runs(self):
        answers = ["3", "x" * 5000, "1", "--help", "sort", "naive", "merge", "1.5", " 100 ", "", "2", "3", "4"]
        output = self.warpscope("--menu", input="\n".join(answers)).stdout
        for words in ("Nothing has run yet", "Please type", "no workload '--help'", "'naive' is not one of",
                      "not a whole number", "methods   merge"):
            self.assertIn(words, output)
        self.assertRegex(output, r"sort/merge/100 .*verified")

    def test_input_may_end_anywhere(self):
        for text in ("", "1", "1\npi\n\n"):
            self.assertNotIn("darts/s", self.warpscope("--menu", input=text).stdout)


main()
