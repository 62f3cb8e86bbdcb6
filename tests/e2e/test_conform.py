"""--conform finds planted faults, shrinks them, and hands over what repeats them."""

import re
import shlex
import signal
import subprocess
import time
import xml.etree.ElementTree as ElementTree
from itertools import combinations, product
from pathlib import Path

from harness import PROGRAM, SOURCE, UNTRACEABLE, Case, environment, fault, main

NAIVE, SUM = "kernels/matmul/naive.cl", "float sum = 0;"
ONE_PRODUCT = "matmul --method naive --pattern random --tile 16 --source-dir src"


class Conform(Case):
    def conform(self, line, **options):
        result = self.warpscope(f"--conform {line} --junit cases.xml", **options)
        self.cases = list(ElementTree.parse(self.folder / "cases.xml").iter("testcase"))
        self.names = [case.get("name") for case in self.cases]
        self.failed = [case.get("name") for case in self.cases if case.find("failure") is not None]
        return result.stdout

    def findings(self, folder="warpscope-failures-001"):
        return re.findall(r"^\d+\. (\S+)$", (self.folder / folder / "report.txt").read_text(), re.M)

    def types_of(self, workload):
        return re.search(rf"^{workload} .*?types: +([^\n]*)", self.warpscope("--list").stdout, re.M | re.S)[1].replace(",", "")

    def test_every_setup_runs_each_kind_of_size(self):
        self.conform("transpose --method naive")
        for pattern in ("pattern:index", ""):
            shapes = [[int(side) for side in name.split("/")[2].split("x")] for name in self.names if "".join(name.split("/")[3:]) == pattern]
            kinds = {(rows >= 96, rows % 2) for rows, columns in shapes if rows != columns and rows % 2 == columns % 2
                     and 8 <= min(rows, columns) and (rows >= 96) == (columns >= 96)}
            self.assertEqual(kinds, set(product((False, True), (0, 1))))

    def test_every_pair_runs_and_a_seed_gives_the_same_cases(self):
        self.conform("reduce --size 9")
        levels = {"method": "interleaved sequential atomic tuned", "pattern": "digits random ones ramp cancelling",
                  "type": self.types_of("reduce"), "op": "sum min max", "path": "auto subgroup core software"}
        impossible = set(product(["atomic"], ["i64", "u64", "f64"]))
        usual = {name: values.split()[0] for name, values in levels.items()}
        rows = [{**usual, "method": name.split("/")[1], **dict(part.split(":") for part in name.split("/")[3:])} for name in self.names]
        for first, second in combinations(levels, 2):
            if (first, second) != ("method", "path"):  # only tuned has paths
                self.assertEqual({(row[first], row[second]) for row in rows}, set(product(levels[first].split(), levels[second].split())) - impossible)
        noisy = [row for row in rows if row["pattern"] == "random"]
        for first, second in (("method", "type"), ("method", "op"), ("type", "op"), ("type", "path")):
            self.assertEqual({(row[first], row[second]) for row in noisy}, set(product(levels[first].split(), levels[second].split())) - impossible)
        self.assertLess(len(rows), 16 * len(levels["type"].split()) + 16)
        first = self.names
        self.conform("reduce --size 9")
        self.assertEqual(self.names, first)
        self.conform("select --seed 3")
        self.assertTrue(all("seed:3" in name.split("/") for name in self.names))

    def test_sizes_lie_around_the_edges_of_the_plan(self):
        self.conform("matmul --method naive --pattern random --tile 5")
        self.assertLessEqual({"4x4x4", "5x5x5", "6x6x6", "6x35x21", "19x35x6", "19x257x21"}, {name.split("/")[2] for name in self.names})
        self.conform("reduce --method sequential --pattern ones --type u32 --op sum")
        self.assertEqual(max(int(name.split("/")[2]) for name in self.names), 65535 * 128 + 1)

    def test_a_fault_of_one_size_is_found_and_can_be_repeated(self):
        self.edit_source(NAIVE, SUM, "float sum = k == 129;")
        shown = self.conform(ONE_PRODUCT, status=1)
        self.assertEqual(self.failed, ["matmul/naive/19x129x21", "matmul/naive/129x129x129"])
        self.assertEqual(self.findings(), ["matmul/naive/1x129x1"])
        (command,) = re.findall(r"finding 1: (.*)", shown)
        self.assertIn("WRONG", self.command(PROGRAM, *shlex.split(command)[1:], status=1).stdout)
        self.assertIn("k == 129", (self.folder / "warpscope-failures-001/1/1-naive.cl").read_text())

        listed = "--expect-failures warpscope-failures-001/failures.txt"
        self.assertIn("2 failed as expected", self.conform(f"{ONE_PRODUCT} {listed}"))
        self.assertEqual(self.failed, [])
        (self.folder / "src" / NAIVE).write_text((SOURCE / NAIVE).read_text())
        self.assertIn("now passes: matmul/naive/19x129x21\n", self.conform(f"{ONE_PRODUCT} {listed}"))

    def test_two_faults_are_two_findings(self):
        self.edit_source(NAIVE, SUM, "float sum = k == 3 || (k > 6 && get_local_size(0) == 5);")
        self.conform("matmul --method naive --pattern integers --tile 5 --size 3,9,11 --source-dir src", status=1)
        self.assertEqual(self.findings(), ["matmul/naive/1x3x1", "matmul/naive/1x7x1/tile:5"])

    def test_what_was_asked_for_and_not_checked_fails(self):
        self.conform("matmul --method tensor,naive --size 5 --pattern integers --tile 8", status=3)
        self.assertEqual(self.failed, ["matmul/tensor"])
        self.conform("select transpose --method tuned --size 5", status=3, env={"OCL_ICD_VENDORS": str(self.folder / "none")})
        self.assertEqual(self.failed, ["transpose"])
        self.edit_source(NAIVE, SUM, "float sum = 1;")
        self.assertIn("no method that ran", self.warpscope("--conform select --size 5 --source-dir src").stderr)

    def test_a_fault_of_one_type_or_one_path_is_found(self):
        self.edit_source("shaders/sort/keys.glsl", "pick(negative, ~key, key | SIGN_BIT)", "pick(negative && SIGN_BIT != Key(0x80000000u), ~key, key | SIGN_BIT)")
        self.conform("sort --method merge --size 300 --pattern random --segments 1 --lengths equal --pairs --descending --source-dir src --failures one", status=1)
        self.assertEqual([name.split("/")[-1] for name in self.failed], ["type:f32"])
        self.assertRegex(self.findings("one")[0], r"^sort/merge/\d/type:f32$")

        self.edit_source("kernels/transpose/tuned_gpu.cl", "barrier(CLK_LOCAL_MEM_FENCE);", "return;")
        self.conform("transpose --size 70 --method tuned --source-dir src --failures two", status=1)
        self.assertEqual(self.findings("two"), ["transpose/tuned/1x1/path:gpu"])

    def test_a_fault_that_only_a_caller_of_the_library_meets_is_found(self):
        self.edit_source("shaders/sort/keys.glsl", "& Key(bit_mask)", "")
        self.conform("library --call sort --algorithm merge --type u32 --path auto --size 99 --pairs --descending --segments 3 --source-dir src", status=1)
        self.assertTrue(self.failed and all("-bit:" in name for name in self.failed), self.failed)

    def test_a_crash_and_a_hang_each_cost_one_case(self):
        self.edit_source(NAIVE, SUM, f"{UNTRACEABLE} if (k == 3) *(volatile global int *)8 = 1; while (k == 5 && ((volatile global float *)c)[0] != 7.25f); {SUM}")
        self.warpscope("--conform " + ONE_PRODUCT, "--size", 2)  # so that compiling is not what takes too long
        self.conform(f"{ONE_PRODUCT} --size 2,3,4,5,6 --timeout 2", status=3)
        self.assertEqual([[part.get("type") for part in case] for case in self.cases], [[], ["crash"], [], ["timeout"], []])
        self.assertEqual(self.findings()[0], "matmul/naive/1x3x1")
        self.assertEqual(len(self.findings()), 2)
        self.assertIn("--timeout 2\n", (self.folder / "warpscope-failures-001/report.txt").read_text())

    def test_a_driver_that_runs_nothing_passes_no_case(self):
        self.conform("transpose --method naive --size 1,40", status=1, env=fault("lazy-launch"))
        self.assertEqual(self.failed, self.names)

    def test_no_case_inherits_the_arguments_of_an_earlier_one(self):
        self.conform("mat4 --method copy --size 1,2 --squarings 1 --pattern markov", env=fault("stale-arguments"))
        self.assertEqual((len(self.names), self.failed), (2, []))

    def test_a_soak_goes_through_seeds_in_flat_memory(self):
        process = subprocess.Popen([PROGRAM, *"--conform select --size 9,999 --for 8h --junit cases.xml".split()], cwd=self.folder,
                                   env=environment(), stdout=subprocess.PIPE, text=True)
        self.addCleanup(process.kill)
        sizes = []
        while len(sizes) < 25:
            if (line := process.stdout.readline()).startswith("after seed") or not line:
                sizes.append(int(Path(f"/proc/{process.pid}/statm").read_text().split()[1]))
        process.send_signal(signal.SIGINT)
        self.assertRegex(process.communicate(timeout=60)[0], r"In all: 4\d\d runs, 0 failed")
        self.assertEqual(process.returncode, 130)
        self.assertLess(sizes[-1] - sizes[4], 25)  # pages
        self.assertTrue((self.folder / "cases.xml").exists())
        start = time.monotonic()
        self.warpscope("--conform select --size 9 --for 1s")
        self.assertGreater(time.monotonic() - start, 1)

    def test_all_devices(self):
        self.conform("transpose select --method tuned --size 9 --pattern random --path auto --device all --gl-device all",
                     env={"POCL_DEVICES": "basic pthread"})
        groups = {case.get("classname") for case in self.cases}
        self.assertEqual(sorted(group.split()[0] for group in groups)[-2:], ["transpose", "transpose"])
        self.assertTrue(any(group.startswith("select on ") for group in groups))

    def test_bad_input_is_refused_and_nothing_is_lost(self):
        (self.folder / "known.txt").write_bytes("# ours\r\nselect/* # all of it\r\n".encode("utf-16"))
        self.assertIn("now passes: select/*", self.conform("select --size 9 --expect-failures known.txt"))
        (self.folder / "bad.txt").write_text("sort/radix/9\nradix 257\n")
        for line, cause in (("--expect-failures bad.txt", "bad.txt:2"), ("--expect-failures gone.txt", "gone.txt"), ("--for 90", "unit"),
                            ("--failures .", "not an empty folder"), ("--method qsort", "qsort"), ("--method radx", "radx"),
                            ("--failures bad.txt/x", "bad.txt/x"), ("--json x.json", "--json"),
                            ("--expect-failures known.txt --junit known.txt", "would be lost"), ("sort --method argsort --size 1x2", "shape")):
            self.assertIn(cause, self.warpscope(f"--conform {line}", status=2).stderr)
        self.assertIn("NVIDIA", self.warpscope("--conform matmul --method tensor --device 0:0", status=3).stderr)
        self.warpscope("--conform pi", status=3, env={"OCL_ICD_VENDORS": str(self.folder / "none")})


main()
