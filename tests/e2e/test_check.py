"""--check: each submission gets its outcome, and each report is whole."""

import csv
import json
import os
import resource
from xml.etree import ElementTree

from harness import UNTRACEABLE, Case, main
from solutions import GAPS, line_of, solved

resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
os.environ["ASAN_OPTIONS"] = os.environ.get("ASAN_OPTIONS", "") + ":handle_segv=0"

FULL, READ = "barrier(CLK_LOCAL_MEM_FENCE); // full", "barrier(CLK_LOCAL_MEM_FENCE); // read"
ADD = "out[i] = in[i] + 1;"


class Check(Case):
    def check(self, *words, status=1):
        self.warpscope("--check", *words, "--json", "r.json", status=status)
        report = json.loads((self.folder / "r.json").read_text())
        self.assertEqual(report["check_version"], 1)
        return {row["path"]: row for row in report["submissions"]}

    def assert_outcomes(self, cases, *options):
        """Each case is a name, a text, an outcome, words of the message, and a part of the blamed line or None."""
        for name, text, *_ in cases:
            (self.folder / name).write_text(text)
        rows = self.check(*(case[0] for case in cases), *options)
        for name, text, outcome, words, part in cases:
            with self.subTest(name):
                self.assertEqual((rows[name]["outcome"], rows[name]["line"]), (outcome, part and line_of(text, part)), rows[name])
                self.assertRegex(rows[name]["message"], words)

    def test_mistakes_in_opencl(self):
        self.assert_outcomes([
            ("typo.cl", solved("01", "+ 1;", "+ one;"), "compile-error", "one", "+ one;"),
            ("renamed.cl", solved("01", "void add_one", "void plus"), "compile-error", "add_one.*plus", None),
            ("arguments.cl", solved("01", "uint count", "float count"), "compile-error", "argument 1 of add_one as uint", "void add_one"),
            ("huge.cl", solved("10", "TILE 16", "TILE 128"), "compile-error", "work group of 128 x 128", None),
            ("guard.cl", solved("01", "i >= count", "i > count"), "out-of-bounds", r"\[1\] in work-item 1, but \w+ has 1", ADD),
            ("row.cl", solved("10", "a_tile[y][i]", "a_tile[y][i + 1]"), "out-of-bounds", r"a_tile\[y\]\[16\]", "sum +="),
            ("early.cl", solved("10", "float sum = 0;", "if (row >= m) return; float sum = 0;"), "barrier", "ends without reaching", FULL),
            ("first.cl", solved("10", FULL, ""), "race", "with no barrier between", "sum +="),
            ("second.cl", solved("10", READ, ""), "race", "with no barrier between", "sum +="),
            ("fence.cl", solved("10", FULL, "barrier(CLK_GLOBAL_MEM_FENCE);"), "race", "lacks CLK_LOCAL_MEM_FENCE", "sum +="),
            ("counter.cl", solved("11", "atomic_inc(hits)", "++*hits"), "race", r"hits\[0\].* takes an atomic", "++*hits"),
            ("endless.cl", solved("01", ADD, "while (i < count) out[i] = 0;"), "timeout", "does not seem to end", "while (i <"),
            ("unset.cl", solved("10", "float sum = 0;", "float sum;"), "wrong", "declares sum, which is used before", "float sum;"),
            ("edge.cl", solved("08", "* rows + top", "* columns + top", "if (left + y <", "if (rows >= columns && left + y <"), "race", "writes it", "b[(left"),
            ("alone.cl", solved("03", "SIZE 64", "SIZE 1"), "compile-error", "groups of one lane", None),
            ("banks.cl", solved("09", "PADDING 4", "PADDING 1"), "over-budget", "4 words at once", "= tile[row]"),
            ("strided.cl", solved("08", GAPS["08-transpose.cl"], "if (top + y < rows && left + x < columns) b[(left + x) * rows + top + y] = tile[y][x];"),
             "over-budget", "budget for sectors", "b[(left"),
        ])

    def test_mistakes_in_glsl(self):
        self.assert_outcomes([
            ("typo.comp", solved("02", "2u *", "two *"), "compile-error", "two", "doubled[i] ="),
            ("renamed.comp", solved("02", "count", "n"), "compile-error", "does not set the uniform n; it sets count", "uniform uint"),
            ("signed.comp", solved("02", "uniform uint", "uniform int"), "compile-error", "'uniform uint count'", "uniform int"),
            ("binding.comp", solved("02", "binding = 1", "binding = 2"), "compile-error", "nothing at binding 2", "binding = 2"),
            ("branch.comp", solved("06", "stride];\n        barrier();", "stride];\n if (lane < stride) barrier();"), "barrier", "whole group", "stride) barrier"),
            ("lockstep.comp", solved("06", "barrier(); // the round", "if (stride > 8u) barrier(); //"), "race", "partial", "+= partial"),
            ("in_place.comp", solved("07", "barrier(); // all have read", ""), "race", "running", "uint earlier"),
            ("uncleared.comp", solved("05", "if (lane < 16u) own_bins[lane] = 0u;", ""), "wrong", "nobody has written it", "atomicAdd(own"),
            ("ties.comp", solved("13", "<= key", "< key"), "wrong", "not written.* no invocation writes it", None),
            ("serial.comp", solved("06", GAPS["06-reduce.comp"], "for (uint j = 1u; lane == 0u && j < 128u; j++) partial[0] += partial[j];"),
             "over-budget", "must follow one another", "partial[j]"),
            ("small.comp", solved("06", GAPS["06-reduce.comp"], "for (uint j = 1u; lane == 0u && j < 16u; j++) partial[0] += partial[j];", "= 128", "= 16"),
             "over-budget", "span is 24", "partial[j]"),
            ("wide.comp", solved("02", "doubled[i] = 2u * values[i];", "uint high; umulExtended(values[i], 2u, high, doubled[i]);"),
             "unchecked", "umulExtended with a result in a buffer", None),
            ("dash.comp", solved("02", "2u *", "2u – 0u +"), "compile-error", "the character –", "doubled[i] ="),
            ("unversioned.comp", solved("02", "#version 430 core", "", "in;\n\n", "in;\n"), "compile-error", "must start with #version", "buffer Input"),
            ("pasted.comp", solved("02", "uint i", "uint\u00a0i") + "\x1a", "correct", "^$", None),
            ("fenced.comp", solved("06", "barrier(); // the round", "memoryBarrierShared(); //"), "race", "a fence alone", "+= partial"),
            ("global.comp", solved("05", GAPS["05-histogram.comp"], "if (i < count) atomicAdd(bins[values[i]], 1u); // here"),
             "over-budget", "500 atomics", "// here"),
        ])

    def test_the_order_of_atomics_and_what_is_no_mistake(self):
        count, hit = "atomic_inc(hits);", "if (i < count && dot"
        lock = "for (bool done = false; !done;) if (!atomic_cmpxchg(&lock, 0, 1)) { total++; atomic_xchg(&lock, 0); done = true; }"
        clear = "__local uint lock, total; if (get_local_id(0) == 0) lock = total = 0; barrier(CLK_LOCAL_MEM_FENCE);"
        swapped = "uint j = (i ^ 1u) < count ? i ^ 1u : i; if (i < count) doubled[j] = 2u * values[j]; memoryBarrierBuffer(); barrier(); if (i >= count) return;"
        handed = solved("02", GAPS["02-guard.comp"], swapped, "2u * values[i]", "doubled[i] + 0u", "writeonly ", "")
        self.assert_outcomes([
            ("lost.cl", solved("11", count, "atomic_xchg(hits, atomic_or(hits, 0) + 1);"), "race", "another order", "atomic_xchg"),
            ("cleared.cl", solved("11", hit, "if (i == 0) atomic_xchg(hits, 0); " + hit), "race", "another order", count),
            ("lock.cl", solved("11", hit, clear + hit, count, lock + " barrier(CLK_LOCAL_MEM_FENCE); if (get_local_id(0) == 0) atomic_add(hits, total);"),
             "unchecked", "with a lock", None),
            ("failed.cl", solved("11", hit, clear + "atomic_cmpxchg(&lock, 7, 1); " + hit, count, "atomic_add(hits, 1 + lock);"), "correct", "^$", None),
            ("unused.cl", solved("01", "const uint i", "__local int spare[2]; const int unused = spare[1]; const uint i", "+ 1;", "+ 1 + (unused & 0);"),
             "correct", "does not reach the result", None),
            ("loose.comp", handed, "race", "declared coherent", "doubled[i] + 0u"),
            ("coherent.comp", handed.replace("binding = 1)", "binding = 1) coherent"), "correct", "^$", None),
        ])

    def test_what_cannot_be_traced_is_run_in_isolation(self):
        self.assert_outcomes([
            ("crash.cl", solved("01", ADD, UNTRACEABLE + "*(volatile __global int *)(size_t)(8 + i) = 1;"), "crash", "SIGSEGV", None),
            ("hang.cl", solved("01", ADD, UNTRACEABLE + "for (;;) *(volatile __global int *)out = 1;"), "timeout", "limit of 6 s", None),
            ("wrong.cl", solved("01", ADD, UNTRACEABLE + "out[i] = 0;"), "wrong", "= 0, expected .* inline assembly", None),
            ("overrun.cl", solved("01", ADD, UNTRACEABLE + ADD + "out[count] = 0;"), "out-of-bounds", "wrote past out", None),
            ("right.cl", solved("01", ADD, UNTRACEABLE + ADD), "unchecked", r"right.cl:\d+: inline assembly cannot be traced", None),
        ], "--timeout", "6")

    def test_files_as_people_hand_them_in(self):
        text = "// José, group 3\n" + solved("02", "// warpscope: guard", "/* Warpscope : Guard */")
        files = {"hw/a/x.comp": text.replace("\n", "\r\n").encode("utf-8-sig"), "hw/b/x.COMP.txt": text.encode("utf-16"),
                 'hw/c/=<&"é>.comp': text.encode("cp1252"), "hw/d/untitled.comp": b"void main() {}", "hw/d/empty.cl": b"",
                 "hw/d/._x.comp": b"\0\5", "hw/d/notes.txt": b"hello", "hw/e/other.cl": b"// warpscope: matmull\n", "none/readme.md": b""}
        for name, content in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(content)
        (self.folder / "hw/loop").symlink_to(".")
        rows = self.check("--csv", "r.csv", "hw", "none", "absent.cl", "--junit", "r.xml")
        self.assertEqual({path: row["outcome"] for path, row in rows.items()},
                         {**dict.fromkeys(list(files)[:3], "correct"),
                          **dict.fromkeys(["hw/d/empty.cl", "hw/d/untitled.comp", "hw/e/other.cl", "hw/loop", "none", "absent.cl"], "missing")})
        self.assertIn("'matmull'", rows["hw/e/other.cl"]["message"])
        self.assertTrue((self.folder / "r.csv").read_text().startswith("\ufeffpath,"))  # for Excel to show the é
        table = list(csv.DictReader((self.folder / "r.csv").read_text("utf-8-sig").splitlines()))
        self.assertEqual([(row["path"], row["outcome"]) for row in table], [(path, row["outcome"]) for path, row in rows.items()])
        cases = ElementTree.parse(self.folder / "r.xml").iter("testcase")
        self.assertEqual([(case.get("name"), case.find("failure") is None) for case in cases],
                         [(path, row["outcome"] == "correct") for path, row in rows.items()])

    def test_what_a_kernel_prints_stays_out_of_the_table(self):
        (self.folder / "a.cl").write_text(solved("01", ADD, ADD + 'printf("here\\n");'))
        result = self.warpscope("--check a.cl")
        self.assertNotIn("here\n", result.stdout + result.stderr)

    def test_bad_usage_loses_nothing(self):
        (self.folder / "a.comp").write_text(solved("02"))
        self.assertIn("needs the files", self.warpscope("--check", status=2).stderr)
        for line in ("--check . --json a.comp", "--bench --kernel a.comp --csv a.comp", "--trace a.comp"):
            self.warpscope(line, status=2)
        self.assertEqual((self.folder / "a.comp").read_text(), solved("02"))

    def test_a_missing_driver_is_not_the_students_fault(self):
        (self.folder / "a.cl").write_text(solved("01"))
        self.assertIn("OpenCL", self.warpscope("--check a.cl", status=3, env={"OCL_ICD_VENDORS": str(self.folder / "none")}).stderr)


main()
