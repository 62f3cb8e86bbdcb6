"""A folder from each release's --dump-source, as it was and with edits."""

import json
import shutil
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


class Later(ReleasedFolder, Case):
    """Today's folder, as a later release whose files have changed would see it."""

    def unpack(self):
        shutil.rmtree(self.folder / "src", ignore_errors=True)
        self.warpscope("--dump-source src")

    def test_the_list_tells_old_files_from_edited_ones(self):
        def line_for(name):
            digest = 0xcbf29ce484222325
            for byte in name.encode() + (self.folder / "src" / name).read_bytes():
                digest = (digest ^ byte) * 0x100000001b3 % 2**64
            return f"{digest:016x} {name}\n"

        listing, naive, gone = self.folder / "src/dumped.txt", "kernels/matmul/naive.cl", "kernels/matmul/gone.cl"
        self.assertIn(line_for(naive), listing.read_text())
        self.spoil(PRODUCTS[:1])
        (self.folder / "src" / gone).write_text("// No later release has this.\n")
        listing.write_text(listing.read_text() + line_for(naive) + line_for(gone), newline="\r\n")
        (self.folder / "src/kernels/matmul/tiled.cl").unlink()
        self.warpscope("--dump-source src")
        self.assert_runs(MATMUL)
        self.remark_on([naive])
        self.assert_runs(MATMUL, [naive], wrong=["naive"])

    test_edited_products = test_edited_sorts = None  # other files test edits of today's sources


main()
