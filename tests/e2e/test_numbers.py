"""reduce, scan and transpose: against NumPy, on users' files, and with edited kernels."""

import shutil

import numpy as np

from harness import UNTRACEABLE_SHADER, Case, main

ONCE = "--repeat 1 --no-baseline --no-peaks"
METHODS = {"reduce": ["interleaved", "sequential", "atomic", "tuned"],
           "scan": ["hillis-steele", "blelloch", "three-pass", "tuned"],
           "transpose": ["naive", "tiled", "padded", "tuned"]}
TYPES = {np.int32: "i32", np.uint32: "u32", np.float32: "f32", np.int64: "i64", np.uint64: "u64", np.float64: "f64"}
RANDOM = np.random.default_rng(13)


def variants(workload):
    return [*METHODS[workload], "tuned --path gpu" if workload == "transpose" else "tuned --path core"]


def numbers(dtype, count):
    if np.issubdtype(dtype, np.floating):
        return RANDOM.uniform(-1, 1, count).astype(dtype)
    return RANDOM.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, count, dtype, endpoint=True)


class Numbers(Case):
    def output(self, line, values):
        np.save(self.folder / "in.npy", values)
        self.warpscope(f"--bench {line} --input in.npy --output out.npy {ONCE}")
        return np.load(self.folder / "out.npy")

    def edit(self, name, old, new):
        """The only edit in src/. It is not traced, so the verdict is the check's own."""
        shutil.rmtree(self.folder / "src", ignore_errors=True)
        self.edit_source(name, old, new)
        if name.startswith("shaders/"):
            with (self.folder / "src" / name).open("a") as file:
                file.write(UNTRACEABLE_SHADER)


class AgainstNumPy(Numbers):
    def assert_sums(self, found, values, summed):
        """With --type, whole numbers wrap. A lost float would be off by 0.5 on average."""
        self.assertEqual(found.dtype, values.dtype)
        if values.dtype.kind == "f":
            np.testing.assert_allclose(found.ravel(), summed(values, dtype=np.float64), rtol=0, atol=1e4 * np.finfo(values.dtype).eps)
        else:
            np.testing.assert_array_equal(found.ravel(), summed(values, dtype=values.dtype))

    def test_reduce(self):
        for dtype, name in TYPES.items():
            values = numbers(dtype, 4099)
            methods = [method for method in variants("reduce") if method != "atomic" or values.itemsize == 4]
            for method in methods:
                with self.subTest(f"{method} {name}"):
                    self.assert_sums(self.output(f"reduce --method {method} --type {name}", values), values, np.sum)
            for op, method in (("min", methods[-3]), ("max", "tuned")):
                with self.subTest(f"{op} {name}"):
                    found = self.output(f"reduce --method {method} --op {op}", values)
                    self.assertEqual(found.ravel().tolist(), [getattr(values, op)()])

    def test_scan(self):
        def exclusive(values, dtype):
            return np.cumsum(np.insert(values[:-1], 0, 0), dtype=dtype)

        for turn, (dtype, name) in enumerate(TYPES.items()):
            values = numbers(dtype, 4099)
            for index, method in enumerate(variants("scan")):
                option, summed = ("--exclusive", exclusive) if (turn + index) % 2 else ("", np.cumsum)
                with self.subTest(f"{method} {option} {name}"):
                    found = self.output(f"scan --method {method} --type {name} {option}", values)
                    self.assertEqual(found.shape, values.shape)
                    self.assert_sums(found, values, summed)

    def test_transpose_keeps_every_bit(self):
        special = np.array([np.nan, np.inf, -np.inf, -0.0, 1e-42], np.float32)
        cases = [(method, (67, 130)) for method in variants("transpose")] + [("tuned", (1, 70)), ("tiled", (70, 1))]
        for method, shape in cases:
            with self.subTest(f"{method} {shape}"):
                matrix = numbers(np.float32, shape)
                matrix.flat[:len(special)] = special
                found = self.output(f"transpose --method {method}", matrix)
                self.assertEqual(found.shape, shape[::-1])
                self.assertEqual(found.tobytes(), matrix.T.tobytes())
        matrix = np.asfortranarray(np.arange(15).reshape(3, 5))
        np.testing.assert_array_equal(self.output("transpose --method naive", matrix), matrix.T)

    def test_a_sum_that_wraps_says_so(self):
        for dtype, values, wanted in ((np.int32, [2**31 - 1, 1], -2**31), (np.uint32, [2**32 - 1, 3], 2)):
            np.save(self.folder / "in.npy", np.array(values, dtype))
            result = self.warpscope(f"--bench reduce --input in.npy --output out.txt --type {TYPES[dtype]} {ONCE}")
            self.assertIn("wraps around", result.stdout + result.stderr)
            self.assertEqual(int((self.folder / "out.txt").read_text()), wanted)
        result = self.warpscope(f"--bench reduce --size 9 {ONCE}")
        self.assertNotIn("wraps", result.stdout + result.stderr)

    def test_the_ends_of_each_type_are_extremes_too(self):
        for dtype, limits in ((np.int32, np.iinfo), (np.uint32, np.iinfo), (np.float32, np.finfo),
                              (np.int64, np.iinfo), (np.uint64, np.iinfo), (np.float64, np.finfo)):
            for op, value in (("min", limits(dtype).max), ("max", limits(dtype).min)):
                with self.subTest(f"{op} {value}"):
                    self.assertEqual(self.output(f"reduce --op {op}", np.full(5, value, dtype)).item(), value)


class Files(Numbers):
    def test_text_in_and_out(self):
        (self.folder / "in.csv").write_text("day,rain\n1,0.5\n2,-2\n3,4.25\n")
        for line, wanted in (("scan --column rain", [0.5, -1.5, 2.75]), ("reduce --column 1", 6),
                             ("transpose", [[1, 2, 3], [0.5, -2, 4.25]])):
            with self.subTest(line):
                self.warpscope(f"--bench {line} --input in.csv --output out.csv {ONCE}")
                self.assertEqual(np.loadtxt(self.folder / "out.csv", delimiter=",").tolist(), wanted)

    def test_what_cannot_be_used_is_refused_in_one_line(self):
        columns = [("", [1, np.nan], "value 2 is nan"), ("", [1, 2, -np.inf], "value 3 is -inf"),
                   ("--type f32", [1e300], "no finite FP32"), ("--type f32", [3e38, 3e38], "overflow FP32"),
                   ("", [1e308, 1e308], "overflow FP64"), ("", [-2**63, -1], "does not fit in i64"),
                   ("", np.array([2**64 - 1, 1], np.uint64), "does not fit in u64"),
                   ("", np.ones((2, 3)), "2x3.*--column"), ("", np.zeros(0), "not 0"),
                   ("--type i32", [1, 2**40], "value 2 .*would change as i32"), ("--type u32", [-1], "would change as u32"),
                   ("--type i32", [1.5], "would change as i32")]
        cases = [(f"{workload} {more}", values, words) for workload in ("reduce", "scan") for more, values, words in columns]
        cases += [("transpose", np.zeros((0, 3)), "in.npy"), ("transpose", np.ones((2, 2, 2)), "in.npy"),
                  ("transpose --type f32", [[1, 2], [1e300, 4]], "row 2, column 1 .*would change")]
        for line, values, words in cases:
            with self.subTest(f"{line} {values}"):
                np.save(self.folder / "in.npy", values)
                result = self.warpscope(f"--bench {line} --input in.npy --output out.npy {ONCE}", status=2)
                self.assertRegex(result.stderr, rf"\Awarpscope: .*{words}.*\n\Z")
                self.assertFalse((self.folder / "out.npy").exists())

    def test_bad_sizes_and_options_are_refused(self):
        for line, words in (("reduce --size 0", "not 0"), ("scan --size 3x4", "not the shape"), ("transpose --size 0x4", "size"),
                            ("transpose --size 2x3x4", "N or RxC"), ("reduce --type f16", "f32"),
                            ("reduce --op mean", "max"), ("reduce --exclusive", "--exclusive"),
                            ("scan --op min", "--op"), ("scan --size 2^33", "largest size|at most")):
            with self.subTest(line):
                self.assertRegex(self.warpscope(f"--bench {line} {ONCE}", status=2).stderr, rf"warpscope: .*({words})")


class Edits(Numbers):
    def assert_verified(self, line, wanted):
        rows = self.report(f"{line} --source-dir src {ONCE}", status=0 if wanted else 1)["benchmarks"]
        self.assertEqual({row["verified"] for row in rows}, {wanted}, rows)
        return rows

    def assert_all_wrong(self, workload, mistakes, options):
        for method, name, old, new in mistakes:
            self.edit(name, old, new)
            for option in options:
                with self.subTest(f"{method}: {new}: {option}"):
                    self.assert_verified(f"{workload} --method {method} {option}", 0)

    def test_reductions_that_lose_or_miscombine(self):
        self.assert_all_wrong("reduce", [
            ("interleaved", "shaders/reduce/interleaved.comp", "position < count", "position < count && position != 777u"),
            ("sequential", "shaders/reduce/sequential.comp", "position < count", "position < count - uint(count > 999u)"),
            ("sequential", "shaders/reduce/sequential.comp", "partial[lane + stride]", "partial[lane + stride - stride / 64u]"),
            ("atomic", "shaders/reduce/atomic.comp", "if (lane == 0u)", "if (lane == 0u && group != 5u)"),
            ("tuned", "shaders/reduce/quads.glsl", "rest > 2u ?", "rest > 3u ?"),
        ], ["--size 5003 --type u32", "--size 5003 --type f32 --pattern cancelling"])

    def test_scans_that_lose_or_miscombine(self):
        self.assert_all_wrong("scan", [
            ("hillis-steele", "shaders/scan/hillis_steele.comp", "position >= behind", "position > behind"),
            ("blelloch", "shaders/scan/blelloch.comp", "INCLUDE && index < count", "INCLUDE && index < count - 1u"),
            ("three-pass", "shaders/scan/sum_stretches.comp", "sum += values[position];", "if (position != 777u) sum += values[position];"),
            ("tuned --path software", "shaders/reduce/quads.glsl", "rest > 2u ?", "rest > 3u ?"),
            ("tuned --path core", "shaders/scan/look_back.comp", "sum_earlier_tiles(tile, total)", "sum_earlier_tiles(tile, total) * Number(tile != 1u)"),
        ], ["--size 5003 --type i32", "--size 5003 --type f32 --pattern random"])

    def test_equal_values_do_not_hide_a_wrong_index(self):
        self.edit("shaders/reduce/sequential.comp", "values[position]", "values[0]")
        (row,) = self.assert_verified("reduce --method sequential --size 4096 --pattern ones", 0)
        self.assertIn("on a test input", row["error_message"])

    def test_one_float_in_millions(self):
        """Rounding would hide it in the input that was asked for."""
        self.edit("shaders/reduce/quads.glsl", "rest > 2u ?", "rest > 3u ?")
        for line in ("reduce --size 17000003", "scan --size 3000003"):
            with self.subTest(line):
                (row,) = self.assert_verified(f"{line} --method tuned --type f32 --pattern random", 0)
                self.assertIn("on a test input", row["error_message"])

    def test_an_extreme_that_only_other_input_would_show(self):
        for old, new in (("position < count", "position < count - uint(count > 999u)"), (": NEUTRAL", ": Number(0)")):
            self.edit("shaders/reduce/sequential.comp", old, new)
            for options in ("--op min --type i32", "--op max --type f32"):
                with self.subTest(f"{new} {options}"):
                    (row,) = self.assert_verified(f"reduce --method sequential --size 5003 --pattern random {options}", 0)
                    self.assertIn("with its extreme at", row["error_message"])

    def test_an_extreme_that_skips_one_lane(self):
        for method, name, old, new in (("sequential", "sequential", "position < count", "position < count && lane != 64u"),
                                       ("atomic", "atomic", "position < count", "position < count && lane != 64u"),
                                       ("tuned", "tuned", "combine_lanes(fold", "combine_lanes(lane == 5u ? NEUTRAL : fold")):
            with self.subTest(method):
                self.edit(f"shaders/reduce/{name}.comp", old, new)
                (row,) = self.assert_verified(f"reduce --method {method} --op min --size 20000", 0)
                self.assertIn("with its extreme at", row["error_message"])
        self.edit("shaders/reduce/sequential.comp", "position < count", "count > position")
        self.assert_verified("reduce --method sequential --op max --type i64 --size 20000", 1)

    def test_an_extreme_that_skips_a_load_of_the_main_loop(self):
        self.edit("shaders/reduce/tuned.comp", "result = combine(result, loaded[i])",
                  "if (i != 1u || gl_LocalInvocationID.x != 1u) result = combine(result, loaded[i])")
        self.assert_verified("reduce --method tuned --op min --size 1e6 --path software", 0)

    def test_what_small_digits_would_hide(self):
        for old, new, options in (("? values[position]", "? Number(int(values[position]))", ("--type i64", "--type u64 --op max")),
                                  ("? values[position]", "? Number(float(values[position]))", ("--type f64", "--type f64 --op max")),
                                  (": NEUTRAL", ": Number(1000)", ("--op min", "--op min --type f32"))):
            self.edit("shaders/reduce/sequential.comp", old, new)
            for option in options:
                with self.subTest(f"{new} {option}"):
                    self.assert_verified(f"reduce --method sequential --size 5000 {option}", 0)

    def test_transposes_that_misplace(self):
        for method, old, new, words in (
                ("naive", "left + x < columns)", "left + x < columns && (top + y + 1) * (left + x + 1) < rows * columns)",
                 r"B\[64\]\[32\] is not written.* 1 of 2,145"),
                ("padded", "= tile[x][y]", "= tile[y][x]", r"B\[0\]\[1\] is"),
                ("tiled", "left + y < columns && ", "", "wrote past B")):
            with self.subTest(method):
                self.edit(f"kernels/transpose/{method}.cl", old, new)
                (row,) = self.assert_verified(f"transpose --method {method} --size 33x65", 0)
                self.assertRegex(row["error_message"], words)

    def test_another_group_size_is_followed(self):
        for workload, method, name, size in (
                ("reduce", "interleaved", "interleaved", 32), ("reduce", "atomic", "atomic", 512),
                ("scan", "hillis-steele", "hillis_steele", 48), ("scan", "blelloch", "blelloch", 16),
                ("scan", "three-pass", "scan_stretches", 64)):
            with self.subTest(method):
                self.edit(f"shaders/{workload}/{name}.comp", "layout(local_size_x =", f"layout(local_size_x = {size}) in; //")
                self.assert_verified(f"{workload} --method {method} --size 33,5003", 1)
        self.edit("shaders/reduce/sequential.comp", "local_size_x = 128", "local_size_x = 4")
        (row,) = self.assert_verified("reduce --method sequential --size 1025", 1)
        self.assertEqual(row["passes"], 6)
        self.edit("kernels/transpose/padded.cl", "#define TILE 32", "#define TILE 16")
        self.assert_verified("transpose --method padded --size 33x65", 1)

    def test_only_the_tree_insists_on_the_name_of_the_shared_array(self):
        self.edit("shaders/reduce/sequential.comp", "partial", "mine")
        self.assert_verified("reduce --method sequential --size 5003", 1)
        result = self.warpscope("reduce --method sequential --source-dir src --screenshot shot.png", status=3)
        self.assertIn("a shared array called `partial`", result.stderr)

    def test_a_scan_whose_tiles_never_hear_from_each_other_gives_the_same_bits(self):
        """Every tile then waits in vain, and sums all that come before it."""
        values = numbers(np.float32, 9001)
        line = "scan --method tuned --path core --type f32"
        usual = self.output(line, values)
        self.edit("shaders/scan/look_back.glsl", "entries[tile - 1u - distance]", "uvec2(NOTHING)")
        self.assertEqual(self.output(f"{line} --source-dir src", values).tobytes(), usual.tobytes())
        self.edit_source("shaders/scan/look_back.glsl", "before += sum_tile", "before -= sum_tile")
        self.assert_verified(f"{line} --size 9001", 0)


class Reports(Numbers):
    def test_a_row_has_its_result_and_passes(self):
        rows = self.report(f"reduce --size 20000 --pattern ramp {ONCE}")["benchmarks"]
        self.assertEqual([row["name"].split("/")[1] for row in rows], METHODS["reduce"])
        self.assertEqual([(row["result"], row["passes"]) for row in rows], [(200010000, passes) for passes in (3, 3, 2, 2)])
        self.assertFalse(any("max_error" in row for row in rows))
        rows = self.report(f"scan --size 1000 --path software {ONCE}")["benchmarks"]
        self.assertEqual([row["passes"] for row in rows], [10, 22, 3, 3])

    def test_max_error_is_the_distance_from_double_precision(self):
        values = numbers(np.float32, 5000)
        np.save(self.folder / "in.npy", values)
        (row,) = self.report(f"scan --method blelloch --type f32 --input in.npy --output out.npy {ONCE}")["benchmarks"]
        error = np.abs(np.load(self.folder / "out.npy") - np.cumsum(values, dtype=np.float64)).max()
        self.assertGreater(error, 0)
        self.assertAlmostEqual(row["max_error"] / error, 1, 5)

    def test_a_bare_method_name_chooses_every_workload_that_has_it(self):
        for words, wanted in (("--method naive,tiled", {"matmul/naive", "matmul/tiled", "transpose/naive", "transpose/tiled"}),
                              ("--method padded,blelloch", {"transpose/padded", "scan/blelloch"}),
                              ("scan transpose --method tuned", {"scan/tuned", "transpose/tuned"})):
            with self.subTest(words):
                rows = self.report(f"{words} --size 8 {ONCE}")["benchmarks"]
                self.assertEqual({"/".join(row["name"].split("/")[:2]) for row in rows}, wanted)


main()
