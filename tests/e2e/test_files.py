"""Users' files, in and out, with NumPy as the judge."""

import io
import itertools
import os
import resource
import shutil
import signal
import subprocess
import time

import numpy as np

from desktop import WindowCase
from harness import BUILD, PROGRAM, Case, environment, fault, main

QUICK = "--repeat 1 --no-baseline"
SORT = f"--bench sort --method merge {QUICK}"
PRODUCT = f"--bench matmul --method naive {QUICK}"


class Npy(Case):
    def test_numpy_agrees_with_every_type(self):
        random = np.random.default_rng(1)
        for dtype in ("i4", "u4", "f4", "i8", "u8", "f8"):
            with self.subTest(dtype):
                keys = np.frombuffer(random.bytes(8 * 5003), dtype)
                np.save(self.folder / "keys.npy", keys)
                self.warpscope("--bench sort --method radix --repeat 1 --input keys.npy --output sorted.npy")
                result = np.load(self.folder / "sorted.npy")
                self.assertEqual(result.dtype, keys.dtype)
                self.assertEqual(result.tobytes(), keys[np.argsort(keys, kind="stable")].tobytes())

    def test_pairs_give_each_keys_position(self):
        keys = np.random.default_rng(3).integers(-9, 9, 500).astype(">i2")
        np.save(self.folder / "keys.npy", keys)
        self.warpscope(f"--bench sort --method auto --pairs {QUICK} --input keys.npy --output sorted.npy")
        result = np.load(self.folder / "sorted.npy")
        np.testing.assert_array_equal(result["position"], np.argsort(keys, kind="stable"))
        np.testing.assert_array_equal(result["key"], np.sort(keys))
        np.save(self.folder / "keys.npy", keys.reshape(2, 250))
        self.assertIn("one row or one column", self.warpscope("--bench --input keys.npy", status=2).stderr)

    def test_numpy_agrees_with_a_product(self):
        random = np.random.default_rng(2)
        a, b = random.normal(size=(37, 50)), random.normal(size=(50, 41))
        np.save(self.folder / "a.npy", a)
        np.save(self.folder / "b.npy", b)
        table = self.warpscope(f"--bench matmul --method tuned {QUICK} --input a.npy --input b.npy --output c.npy")
        self.assertIn("rounded to FP32", table.stdout)
        np.testing.assert_allclose(np.load(self.folder / "c.npy"), a @ b, atol=1e-4)

    def test_every_layout_that_numpy_writes(self):
        np.save(self.folder / "eye.npy", np.eye(3))
        dtypes = ["i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8"]
        versions, orders = itertools.cycle([(1, 0), (2, 0), (3, 0)]), itertools.cycle("CFFC")
        for dtype, end in itertools.product(dtypes, "<>"):
            with self.subTest(end + dtype):
                limits = np.finfo(dtype) if dtype[0] == "f" else np.iinfo(dtype)
                least = getattr(limits, "smallest_subnormal", 1)
                table = np.array([[1, limits.max, 2], [3, least, 4], [5, limits.min, 6]], end + dtype, order=next(orders))
                with open(self.folder / "table.npy", "wb") as file:
                    np.lib.format.write_array(file, table, next(versions))
                self.warpscope(f"{SORT} --input table.npy --column 2 --output sorted.npy")
                result = np.load(self.folder / "sorted.npy")
                self.assertEqual((result.dtype, result.tolist()), (np.dtype(dtype), sorted(table[:, 1].tolist())))
        matrix = np.arange(6, dtype=">f2").reshape(3, 2).T
        np.save(self.folder / "a.npy", matrix)
        self.assertNotIn("rounded", self.warpscope(f"{PRODUCT} --input a.npy --input eye.npy --output c.npy").stdout)
        np.testing.assert_array_equal(np.load(self.folder / "c.npy"), matrix)
        self.assertRegex(self.warpscope(f"{PRODUCT} --input eye.npy --input a.npy", status=2).stderr, "3x3 and a.npy is 2x3")

    def test_a_column_of_one_row_in_fortran_order(self):
        with open(self.folder / "row.npy", "wb") as file:
            np.lib.format.write_array_header_1_0(file, {"descr": "<i4", "fortran_order": True, "shape": (1, 3)})
            file.write(np.array([30, 10, 20], "<i4").tobytes())
        self.warpscope(f"{SORT} --input row.npy --column 2 --output out.txt")
        self.assertEqual((self.folder / "out.txt").read_text(), "10\n")

    def test_a_field_of_records(self):
        np.save(self.folder / "r.npy", np.array([("ab", 2.5), ("c", -1)], [("shape", "U3"), ("v", ">f4")]))
        self.assertIn("shape, v", self.warpscope(f"{SORT} --input r.npy", status=2).stderr)
        self.warpscope(f"{SORT} --input r.npy --column v --output out.txt")
        self.assertEqual((self.folder / "out.txt").read_text(), "-1.0\n2.5\n")

    def test_a_number_that_names_another_field_is_refused(self):
        np.save(self.folder / "r.npy", np.rec.fromarrays([[0, 1], [10, 40], [20, 50]], names="index,0,1"))
        self.assertIn("a position or the name", self.warpscope(f"{SORT} --input r.npy --column 1", status=2).stderr)

    def test_the_report_says_why_a_spoilt_product_is_not_written(self):
        (self.folder / "a.csv").write_text("1e8,1,-1e8\n")
        (self.folder / "b.csv").write_text("1\n1\n1\n")
        self.warpscope(f"--bench matmul --method tuned {QUICK} --input a.csv --input b.csv --output c.npy --json r.json",
                       status=2)
        self.assertIn("largely rounding error", (self.folder / "r.json").read_text())

    def test_booleans_are_0_and_1(self):
        np.save(self.folder / "mask.npy", np.frombuffer(bytes([1, 0, 255, 1]), bool))
        self.warpscope(f"--bench scan --method tuned {QUICK} --input mask.npy --output out.npy")
        result = np.load(self.folder / "out.npy")
        self.assertEqual((result.dtype, result.tolist()), (np.int64, [1, 1, 2, 3]))

    def test_a_product_of_booleans_is_not_written(self):
        np.save(self.folder / "mask.npy", np.ones((2, 2), bool))
        done = self.warpscope(f"--bench matmul --method naive {QUICK} --input mask.npy --input mask.npy --output c.csv", status=2)
        self.assertIn("astype(int)", done.stderr)
        self.assertFalse((self.folder / "c.csv").exists())

    def test_a_small_product_of_integers_is_exact(self):
        np.save(self.folder / "a.npy", np.array([[16777216, 1, -16777000]]))
        np.save(self.folder / "b.npy", np.ones((3, 1), int))
        self.warpscope(f"--bench matmul --method naive {QUICK} --input a.npy --input b.npy --output c.npy")
        self.assertEqual(np.load(self.folder / "c.npy").tolist(), [[217]])

    def test_other_arrays_are_refused(self):
        for array, words in ((np.zeros(2, complex), "<c16"), (np.zeros((2, 2, 2)), "reshape"), (np.array(["a"]), "astype")):
            np.save(self.folder / "bad.npy", array)
            self.assertIn(words, self.warpscope(f"{SORT} --input bad.npy", status=2).stderr)

    def test_a_header_is_judged_before_the_data_is_read(self):
        for count, held, words in ((2**40, 2**33, "claims 1099511627776 bytes"), (2**33, 2**33, "the limit is 1,073,741,824")):
            with open(self.folder / "huge.npy", "wb") as file:
                np.lib.format.write_array_header_1_0(file, {"descr": "|u1", "fortran_order": False, "shape": (count,)})
                file.truncate(file.tell() + held)  # a hole, which takes no room
            self.assertIn(words, self.warpscope(f"{SORT} --input huge.npy", status=2).stderr)
        self.assertLess(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024, 2**32)


class Text(Case):
    def test_a_spreadsheets_column_in_every_encoding(self):
        text = "Bericht 2024\r\n\r\nName;Größe;Anzahl\r\n\"A; B\";1.234,5;1\r\nC;-0,25;2\r\n"
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"):
            with self.subTest(encoding):
                result = self.warpscope(f"{SORT} --input - --column größe --pairs --output -",
                                        input=text.encode(encoding), text=False)
                self.assertEqual(result.stdout, b"key,position\n-0.25,1\n1234.5,0\n")
                self.assertRegex(result.stderr, rb"note: stdin: column 2 .*from line 4, with decimal commas")
        for damaged in (text.encode("utf-16")[:-1], (text + "# end").encode("utf-16") + b"7\n", b"PK\x03\x04\x00\x00"):
            self.assertIn(b"save it as CSV", self.warpscope(f"{SORT} --input -", input=damaged, text=False, status=2).stderr)

    def test_a_name_with_quotes_in_it(self):
        for header, name in (('id,"size ""cm"""', 'size "cm"'), ("id,'Ann''s'", "ann's"), ('"a""b",a""b', 'a""b'),
                             ('id,"size ""cm"""', 'size ""cm""')):
            with self.subTest(name):
                result = self.warpscope(f"{SORT} --input - --output - --column", name, input=f"{header}\n1,2.5\n2,-1\n3,0.5\n")
                self.assertEqual(result.stdout, "-1.0\n0.5\n2.5\n")
        self.assertIn('size "cm"', self.warpscope(f"{SORT} --input -", input='id,"size ""cm"""\n1,2.5\n3,4.5\n', status=2).stderr)

    def test_output_reads_back_to_the_same_values(self):
        random = np.random.default_rng(4)
        for dtype, extension in (("f8", "csv"), ("f4", "txt"), ("f2", "tsv"), ("u8", "csv"), ("i8", "TXT")):
            with self.subTest(dtype):
                keys = np.frombuffer(random.bytes(8 * 500), dtype)
                np.save(self.folder / "keys.npy", keys)
                self.warpscope(f"{SORT} --input keys.npy --output out.{extension}")
                self.warpscope(f"{SORT} --input out.{extension} --output again.npy")
                widened = np.sort(keys).astype(dtype[0] + "8")
                np.testing.assert_array_equal(np.loadtxt(self.folder / f"out.{extension}", widened.dtype), widened)
                np.testing.assert_array_equal(np.load(self.folder / "again.npy"), widened)

    def test_a_type_that_would_change_a_value_is_refused(self):
        self.assertIn("would change as f32", self.warpscope(f"{SORT} --input - --type f32", input="0.5 0.1", status=2).stderr)

    def test_a_product_of_text_files(self):
        a = np.random.default_rng(5).normal(size=(4, 2))
        np.savetxt(self.folder / "a.dat", a, header="x y")
        (self.folder / "b.csv").write_text("1,2\n3,4\n")
        result = self.warpscope(f"{PRODUCT} --input a.dat --input b.csv --output -")
        self.assertIn("a.dat was rounded to FP32", result.stderr)
        np.testing.assert_allclose(np.loadtxt(io.StringIO(result.stdout), delimiter=","), a @ [[1, 2], [3, 4]], atol=1e-5)


def fill_the_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (2**24, 2**24))  # drivers need some room


class Output(Case):
    def test_a_failure_leaves_the_old_file(self):
        (self.folder / "old.csv").write_text("kept")
        full = self.warpscope(f"--bench sort --method radix --size 1e6 --type i64 {QUICK} --output old.csv", status=2,
                              preexec_fn=fill_the_disk)
        self.assertIn("cannot write old.csv", full.stderr)
        self.warpscope(f"{PRODUCT} --size 4 --output old.csv", status=1, env=fault("lazy-launch"))
        self.warpscope(f"{PRODUCT} --size 4 --output old.csv", status=3, env=fault("launch"))
        self.warpscope("matmul --screenshot /dev/null --output old.csv", status=1, env=fault("lazy-launch"))
        self.assertEqual([(path.name, path.read_text()) for path in self.folder.iterdir()], [("old.csv", "kept")])
        self.assertIn("No space left", self.warpscope(f"{SORT} --size 4 --output /dev/full", status=2).stderr)

    def test_ctrl_c_while_writing_leaves_the_old_file(self):
        (self.folder / "old.csv").write_text("kept")
        line = f"--bench sort --method radix --size 2e6 --type f64 {QUICK} --output old.csv"
        with subprocess.Popen([PROGRAM, *line.split()], cwd=self.folder, env=environment(), text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            next(row for row in process.stdout if " ok: " in row)
            while len(os.listdir(self.folder)) < 2:
                self.assertIsNone(process.poll())
                time.sleep(0.01)
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(120), 130)
        self.assertEqual([(path.name, path.read_text()) for path in self.folder.iterdir()], [("old.csv", "kept")])

    def test_no_output_replaces_an_input_or_another(self):
        (self.folder / "keys.csv").write_text("2\n1\n")
        os.symlink("keys.csv", self.folder / "link.csv")
        for line in ("--output link.csv", "--csv ./keys.csv", "--json new --csv ./new", "--json - --csv /dev/stdout"):
            self.warpscope(f"{SORT} --input keys.csv {line}", status=2)
        self.assertIn("would be lost", self.warpscope(f"{SORT} --compare keys.csv --csv keys.csv", status=2).stderr)
        self.assertEqual((self.folder / "keys.csv").read_text(), "2\n1\n")

    def test_dev_stdout_adds_to_a_redirected_file(self):
        (self.folder / "log").write_text("old\n")
        self.command("sh", "-c", f'"$0" {SORT} --input - --output /dev/stdout >>log', PROGRAM, input="2 1")
        self.assertEqual((self.folder / "log").read_text(), "old\n1\n2\n")


class Recording(Case):
    LINE = "sort --size 4 --window 320x240 --step end --record"

    def assert_fails_and_keeps(self, name, **options):
        (self.folder / name).write_text("kept")
        before = sorted(os.listdir(self.folder))
        self.assertIn(f"failed to write {name}", self.warpscope(f"{self.LINE} {name}", status=2, **options).stderr)
        self.assertEqual((self.folder / name).read_bytes(), b"kept")
        self.assertEqual(sorted(os.listdir(self.folder)), before)

    def with_ffmpeg(self, script):
        (self.folder / "ffmpeg").write_text(f"#!/bin/sh\n{script}\n")
        (self.folder / "ffmpeg").chmod(0o755)
        return {"PATH": f"{self.folder}:{os.environ['PATH']}"}

    def test_a_file_size_limit_leaves_the_old_video(self):
        limited = self.with_ffmpeg(f'trap "" XFSZ; ulimit -f 2; exec {shutil.which("ffmpeg")} "$@"')
        for name in ("old.mp4", "old.gif"):
            self.assert_fails_and_keeps(name, env=limited)

    def test_a_full_disk_is_noticed(self):
        for name in ("full.mp4", "full.gif"):
            os.symlink("/dev/full", self.folder / name)
            self.warpscope(f"{self.LINE} {name}", status=2)

    def test_an_encoder_that_dies_leaves_the_old_video(self):
        for script in ("echo stub", "cat >/dev/null; echo stub; kill -KILL $$"):
            self.assert_fails_and_keeps("old.mp4", env=self.with_ffmpeg(script))

    def test_a_failed_folder_of_frames_is_cleared(self):
        (self.folder / "frames/00003.png").mkdir(parents=True)
        self.warpscope(f"{self.LINE} frames", status=2)
        self.assertEqual(os.listdir(self.folder / "frames"), ["00003.png"])

    def test_a_video_replaces_no_input_or_output(self):
        (self.folder / "keys.gif").write_text("2\n1\n")
        self.assertIn("would be lost", self.warpscope("sort --input keys.gif --record keys.gif", status=2).stderr)
        self.assertIn("only one thing", self.warpscope(f"{self.LINE} v.gif --output v.gif", status=2).stderr)


class Window(WindowCase):
    def test_it_sorts_a_file_and_writes_the_result(self):
        name = "it's\x1b $(a).csv"
        (self.folder / name).write_text("a,--b\n1,3\n2,1\n3,2\n")
        self.open("--column=--b --output sorted.txt --input", name)
        self.press("F7", "F12")
        self.assertRegex(self.line(), "^sort / merge: 3 keys")
        command = self.line()
        self.press("4")
        self.quit()
        self.assertEqual((self.folder / "sorted.txt").read_text(), "1\n2\n3\n")
        self.assertNotIn("\x1b", command)
        self.command("bash", "-c", f"{command} --output again.txt", env={"PATH": str(BUILD) + os.pathsep + os.environ["PATH"]})
        self.assertEqual((self.folder / "again.txt").read_text(), "1\n2\n3\n")


main()
