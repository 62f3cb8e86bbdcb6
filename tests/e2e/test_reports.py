"""What the table says, the JSON and CSV reports say too, and a spreadsheet reads them as text."""

import csv
import json
import re
import signal
import subprocess

import numpy as np

from harness import PROGRAM, Case, environment, main

ONCE = "--repeat 1 --no-peaks"
SORT = f"--bench sort --method merge {ONCE}"
PLAIN_BLAS = """
void cblas_sgemm(int order, int turn_a, int turn_b, int m, int n, int k, float alpha, const float *a, int a_pitch,
                 const float *b, int b_pitch, float beta, float *c, int c_pitch) {
    for (int i = 0; i < m * n; i++) {
        c[i] = 0;
        for (int j = 0; j < k; j++)
            c[i] += a[i / n * k + j] * b[j * n + i % n];
    }
}
"""


class ReportCase(Case):
    def run_all(self, line, *more, **options):
        """Gives the table, and the rows of each report by their names."""
        table = self.warpscope(line, *more, "--json", "r.json", "--csv", "r.csv", **options).stdout
        report = json.loads((self.folder / "r.json").read_text())
        with open(self.folder / "r.csv", newline="", encoding="utf-8-sig") as file:
            cells = list(csv.DictReader(file))
        both = (report["benchmarks"] + report["context"]["skipped"], cells)
        return table, *({row["name"]: row for row in rows} for rows in both)


class Contents(ReportCase):
    def test_every_sentence_of_the_table_is_in_both_reports(self):
        table, rows, cells = self.run_all(f"--bench pi mat4 --method fp32,copy --size 256,512 --lanes 1,2,4 {ONCE}")
        self.assertEqual(list(rows), list(cells))
        for field, pattern in (("verdict", r"  ok: (.*)"), ("totals", r"\n    in all: (.*)"), ("note", r"\n    note: (.*)"),
                               ("scaling", r"\n  fp32: (.*)"), ("overtakes", r"copies aside\n  \S+ +(.*)")):
            with self.subTest(field):
                said = set(re.findall(pattern, table))
                self.assertTrue(said)
                self.assertEqual({row[field] for row in rows.values() if field in row}, said)
                in_ascii = {text.translate({ord("µ"): "u", ord("×"): "x", ord("±"): "+/-"}) for text in said}
                self.assertEqual({row[field] for row in cells.values() if row[field]}, in_ascii)
        self.assertTrue((self.folder / "r.csv").read_bytes().startswith(b"name,"))

    def test_ratios_name_what_they_are_against(self):
        table, rows, cells = self.run_all(f"--bench matmul --method naive --size 40 {ONCE}")
        loop, blas, naive = rows.values()
        self.assertIn("vs loop", table)
        self.assertIn(f"against cblas (OpenBLAS, {blas['kernel']} kernel): naive", table)
        self.assertEqual(naive["host"], "loop")
        for field, other in (("vs_host", loop), ("vs_cblas", blas)):
            self.assertAlmostEqual(naive[field] * other["items_per_second"] / naive["items_per_second"], 1)
            self.assertEqual(float(cells[naive["name"]][field]), naive[field])

    def test_nothing_is_set_against_the_reference_blas(self):
        for name, source in (("libopenblas.so.0", "int unrelated;"), ("libcblas.so.3", PLAIN_BLAS)):
            self.command("cc", "-shared", "-fPIC", "-xc", "-", "-o", name, input=source)
        only_these = {"LD_LIBRARY_PATH": str(self.folder)}
        table, rows, _ = self.run_all(f"--bench matmul --method naive --size 40 {ONCE}", env=only_these)
        _, blas, naive = rows.values()
        self.assertEqual((blas["verified"], blas["library"]), (1, "libcblas.so.3"))
        self.assertIn("libcblas.so.3 seems to be the reference BLAS", table)
        self.assertNotIn("against cblas", table)
        self.assertNotIn("vs_cblas", naive)

    def test_how_long_named_files_were_read_is_told_in_full(self):
        names = [f"{letter * 200}.csv" for letter in "ab"]
        for name in names:
            (self.folder / name).write_text("row;x;y\nfirst;1,5;2\nsecond;3;4\n")
        table, *reports = self.run_all(f"--bench matmul --method naive {ONCE} --input {names[0]} --input {names[1]}")
        note = "; ".join(f"{name}: column 1 taken as labels, from line 2, with decimal commas" for name in names)
        self.assertIn(f"  note: {note}", table)
        for rows in reports:
            self.assertEqual({row["input_note"][:len(note)] for row in rows.values()}, {note})

    def test_a_skipped_case_has_a_row(self):
        table, rows, cells = self.run_all(f"--bench --size 8 {ONCE}", env={"OCL_ICD_VENDORS": str(self.folder)})
        name = "matmul/naive/8x8x8"
        self.assertIn(f"matmul skipped: {cells[name]['skipped']}\n", table)
        self.assertEqual((rows[name]["reason"], cells[name]["real_time"]), (cells[name]["skipped"], ""))
        self.assertEqual(cells["sort/merge/8"]["skipped"], "")

    def test_the_comparison_is_reported(self):
        base = self.report(f"sort --method merge --size 8 {ONCE}")
        base["benchmarks"] = [{**base["benchmarks"][1], "real_time": 1e-3, "yardstick_time": 0}]
        (self.folder / "base.json").write_text(json.dumps(base))
        for rows in self.run_all(f"{SORT} --size 8 --compare base.json", status=4)[1:]:
            self.assertEqual(int(rows["sort/merge/8"]["slower"]), 1)
            self.assertEqual(rows["sort/qsort/8"]["comparison"], "unmatched in that report")


class Spreadsheets(ReportCase):
    def test_a_large_negative_sum_stays_a_number(self):
        (self.folder / "a.txt").write_text(f"{-2 ** 60}\n-3\n")
        self.warpscope("--bench reduce --method tuned --input a.txt --repeat 1 --no-peaks --no-baseline --csv r.csv")
        self.assertIn(f",{-2 ** 60 - 3}", (self.folder / "r.csv").read_text())

    def test_no_cell_is_a_formula_whatever_is_split_on(self):
        name = 'a;=2+2;"+1; @b\t=3\n-4,=5.npy'
        np.save(self.folder / name, np.arange(9))
        self.run_all(f"{SORT} --input", name)
        text = (self.folder / "r.csv").read_text()
        self.assertIn("2+2", text)
        splits = [*csv.reader(text.splitlines(True))] + [re.split("[;\t]", line) for line in text.splitlines()]
        self.assertEqual([cell for row in splits for cell in row if re.match(r'[ "]*[=+@-]', cell)], [])

    def test_only_a_file_that_needs_it_has_a_byte_order_mark(self):
        for name, start in (("Miller.npy", b"name,"), ("Müller.npy", b"\xef\xbb\xbfname,")):
            np.save(self.folder / name, np.arange(9))
            self.assertIn(name, "".join(self.run_all(f"{SORT} --input", name)[2]))
            self.assertTrue((self.folder / "r.csv").read_bytes().startswith(start))
        self.assertTrue(self.warpscope(f"{SORT} --input Müller.npy --csv -").stdout.startswith("name,"))


class Incomplete(ReportCase):
    LINE = f"--bench pi --method fp32 --no-baseline {ONCE}"

    def setUp(self):
        super().setUp()
        self.run_all(f"{self.LINE} --size 1000")
        self.before = self.files()

    def files(self):
        return [(self.folder / name).read_text() for name in ("r.json", "r.csv")]

    def assert_kept(self):
        self.assertEqual(self.files(), self.before)
        self.assertTrue(json.loads((self.folder / "r.partial.json").read_text())["context"]["partial"])
        self.assertIn("pi/fp32/2000", (self.folder / "r.partial.csv").read_text())

    def test_an_interrupted_run_keeps_the_older_reports(self):
        line = f"{self.LINE} --size 2000,1e15 --json r.json --csv r.csv"
        with subprocess.Popen([PROGRAM, *line.split()], cwd=self.folder, env=environment(), text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            next(row for row in process.stdout if " ok: " in row)
            process.send_signal(signal.SIGINT)
            self.assertIn("r.csv is kept as it was", process.communicate(timeout=120)[1])
        self.assert_kept()

    def test_so_does_a_run_without_its_device(self):
        self.run_all(f"{self.LINE} --size 2000", status=3, env={"OCL_ICD_VENDORS": str(self.folder)})
        self.assert_kept()

    def test_and_one_in_which_a_method_could_not_run(self):
        self.run_all(f"{self.LINE} matmul --method tensor --size 2000 --device Portable", status=3)
        self.assert_kept()


main()
