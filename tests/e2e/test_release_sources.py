"""A folder from each release's --dump-source, as it was and with edits."""

import json
import tarfile

from harness import SOURCE, Case, main

# For each method: a file, a piece of it, and a mistake to put there.
PRODUCTS = [
    ("naive", "kernels/matmul/naive.cl", "sum = 0;", "sum = 1;"),
    ("tiled", "kernels/matmul/tiled.cl", "sum = 0;", "sum = 1;"),
    ("tiled-dynamic", "kernels/matmul/tiled_dynamic.cl", "sum = 0;", "sum = 1;"),
    ("image", "kernels/matmul/image.cl", "sums = 0;", "sums = 1;"),
]
SORTS = [
    ("merge", "shaders/sort/merge.comp", "if (other_first)", "if (!other_first)"),
    ("bitonic", "shaders/sort/bitonic.comp", "precedes(upper_key, lower_key)", "precedes(lower_key, upper_key)"),
    ("batched", "shaders/sort/batched.comp", "&& left_goes_first", "&& !left_goes_first"),
    ("two-phase", "shaders/sort/two_phase_gather.comp", "move(load_key(source), source,", "move(load_key(position), position,"),
]
SEARCH = [("two-phase", "shaders/sort/two_phase_search.comp", "low, high);", "low, low);")]
REDUCTIONS = [(name, f"shaders/reduce/{name}.comp", "position < count ?", "position + 1u < count ?")
              for name in ("interleaved", "sequential", "atomic")]
SCANS = [
    ("hillis-steele", "shaders/scan/hillis_steele.comp", "position >= behind", "position > behind"),
    ("blelloch", "shaders/scan/blelloch.comp", "before + sums[left]", "sums[left]"),
]
TRANSPOSES = [
    ("naive", "kernels/transpose/naive.cl", "= a[", "= -a["),
    ("tiled", "kernels/transpose/tiled.cl", "= tile[x][y]", "= -tile[x][y]"),
    ("padded", "kernels/transpose/padded.cl", "= tile[x][y]", "= -tile[x][y]"),
]
SORT_HEADERS = ["shaders/sort/runs.glsl", "shaders/sort/two_phase.glsl", "shaders/sort/common.glsl"]

MATMUL = "matmul --size 8 --method naive,tiled,tiled-dynamic,image"
SORT = "sort --size 40 --method merge,bitonic,batched,two-phase"
SORT_OPTIONS = ("", "--pairs --type f64 --descending --segments 3")


def files_of(edits):
    return [name for _, name, _, _ in edits]


class ReleasedFolder:
    """What holds for the folder of every release."""

    def setUp(self):
        super().setUp()
        self.unpack()

    def unpack(self):
        with tarfile.open(SOURCE / "tests/released" / self.release / "source.tar.xz") as archive:
            archive.extractall(self.folder)

    def remark_on(self, names):
        for name in names:
            with open(self.folder / "src" / name, "a") as file:
                file.write("// Mine.\n")

    def spoil(self, edits):
        for _, name, old, new in edits:
            path = self.folder / "src" / name
            self.assertIn(old, path.read_text())
            path.write_text(path.read_text().replace(old, new))

    def assert_runs(self, line, edited=(), wrong=()):
        result = self.warpscope(f"--bench {line} --repeat 1 --no-baseline --source-dir src --json -", status=1 if wrong else 0)
        report = json.loads(result.stdout)
        self.assertCountEqual(report["context"]["edited"], edited)
        failed = [row for row in report["benchmarks"] if not row["verified"]]
        self.assertCountEqual([row["name"].split("/")[1] for row in failed], wrong)
        for row in failed:
            self.assertEqual((row["error_occurred"], type(row["error_message"])), (True, str))
        self.assertNotIn("warpscope: warning", result.stderr)  # of a file that is edited or astray, and did not run

    def assert_mistakes_show(self, line, edits):
        self.unpack()
        self.spoil(edits)
        self.assert_runs(line, files_of(edits), wrong=[method for method, _, _, _ in edits])

    def test_untouched_files_give_way(self):
        for line in ("sort matmul mat4 reduce scan transpose select --size 8", "pi --size 1000", "sort --size 999 --method radix --path subgroup"):
            with self.subTest(line):
                self.assert_runs(line)

    def test_edited_products(self):
        self.remark_on(files_of(PRODUCTS))
        self.assert_runs(MATMUL, files_of(PRODUCTS))
        self.assert_mistakes_show(MATMUL, PRODUCTS)

    def test_edited_sorts(self):
        for options in SORT_OPTIONS:
            with self.subTest(options):
                self.unpack()
                self.remark_on(files_of(SORTS + SEARCH))
                self.assert_runs(f"{SORT} {options}", files_of(SORTS + SEARCH))
                self.assert_mistakes_show(f"{SORT} {options}", SORTS)
                self.assert_mistakes_show(f"{SORT} {options}", SEARCH)


class First(ReleasedFolder, Case):
    release = "0.1.0"

    def test_edits_of_what_the_sorts_include(self):
        self.remark_on(SORT_HEADERS)
        for options in SORT_OPTIONS:
            with self.subTest(options):
                self.assert_runs(f"{SORT} {options}", SORT_HEADERS)

    def test_edited_tuned_sorts_mix_with_the_files_of_today(self):
        header, shaders = ["bitonic_fused.glsl"], ["bitonic_tile.comp", "bitonic_wide.comp"]
        mixes = [("bitonic-fused", files) for files in (header, shaders, header + shaders)] + [("merge-path", ["tile.glsl"])]
        for method, files in mixes:
            with self.subTest(files):
                names = [f"shaders/sort/{name}" for name in files]
                self.unpack()
                self.remark_on(names)
                self.assert_runs(f"sort --size 9001 --pairs --method {method}", names)


class Second(ReleasedFolder, Case):
    release = "0.2.0"

    def test_edited_reductions_scans_and_transposes(self):
        for workload, edits, choices in (("reduce --size 300 --pattern ramp", REDUCTIONS, ("", "--type f32 --op max")),
                                         ("scan --size 300 --pattern ones", SCANS, ("", "--type f32 --exclusive")),
                                         ("transpose --size 9x33", TRANSPOSES, ("",))):
            for options in choices:
                line = f"{workload} {options} --method {','.join(method for method, _, _, _ in edits)}"
                with self.subTest(line):
                    self.unpack()
                    self.remark_on(files_of(edits))
                    self.assert_runs(line, files_of(edits))
                    self.assert_mistakes_show(line, edits)


main()
