"""Poor and failing drivers and machines: a sentence, the right status, and no crash."""

import ctypes
import json
import os
import signal
import subprocess
import time
from pathlib import Path

from desktop import start_display
from harness import LAYER, PROGRAM, Case, environment, fault, main

PRODUCT = "--bench matmul --size 16 --repeat 1 --no-baseline"
SORT = "--bench sort --size 16 --repeat 1 --method merge"


class Faults(Case):
    def test_opencl_faults(self):
        cases = [("no-device", PRODUCT, "find no device; install"),
                 ("no-images", f"{PRODUCT} --method image", "has no images; choose"),
                 ("no-fp64", "--bench pi --size 16 --method fp64", "no double precision; int64"),
                 ("allocation", f"{PRODUCT} --interop copy", "try a smaller size"),
                 ("allocation", "--bench mat4 pi --size 16 --method copy,fp32", "try a smaller size"),
                 ("launch", f"{PRODUCT} --method naive", "while launching"),
                 ("launch", "--bench mat4 pi --size 16 --method mapped,svm,fp32", "while launching")]
        for name, line, words in cases:
            with self.subTest(name):
                self.assertIn(words, self.warpscope(line, status=3, env=fault(name)).stderr)

    def test_guard_zones_are_not_copied_while_their_buffer_is_mapped(self):
        line = "mat4 --method mapped,tuned --size 16 --repeat 2 --no-baseline --no-peaks"
        self.assertEqual([row["verified"] for row in self.report(line, env=LAYER)["benchmarks"]], [1, 1])

    def test_an_implied_method_is_skipped(self):
        report = self.report("pi --size 16 --repeat 1", env=fault("no-fp64"))
        self.assertEqual([entry["name"] for entry in report["context"]["skipped"]], ["pi/fp64/16"])

    def test_old_opengl(self):
        old = {"MESA_GL_VERSION_OVERRIDE": "3.3", "__EGL_VENDOR_LIBRARY_FILENAMES": "/usr/share/glvnd/egl_vendor.d/50_mesa.json"}
        self.assertIn("OpenGL 4.3", self.warpscope(SORT, status=3, env=old).stderr)
        self.warpscope(f"{PRODUCT} --method naive", env=old)

    def test_a_compile_error_shows_the_log_and_stops_no_other_case(self):
        self.edit_source("shaders/sort/merge.comp", "Key key =", "Kee key =")
        result = self.warpscope(f"{SORT},bitonic --source-dir src", status=3)
        self.assertRegex(result.stderr, r"does not compile:\nshaders/sort/merge.comp:\d+: ")
        self.assertRegex(result.stdout, r"bitonic .* ok")

    def test_opencl_works_with_a_home_that_cannot_be_written(self):
        env = {k: v for k, v in environment().items() if k not in ("POCL_CACHE_DIR", "XDG_CACHE_HOME")}
        result = subprocess.run([PROGRAM, *PRODUCT.split(), "--method", "naive"], capture_output=True, timeout=120,
                                env={**env, "HOME": "/proc/self", "TMPDIR": str(self.folder)})
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_recording_replaces_no_frame_of_a_trimmed_one(self):
        (self.folder / "00002.png").write_text("kept")
        self.assertIn("holds a recording", self.warpscope("sort --size 8 --seconds 0.1 --record .", status=2).stderr)
        self.assertEqual([path.read_text() for path in self.folder.iterdir()], ["kept"])

    def test_a_closed_pipe_loses_no_report(self):
        reader, writer = os.pipe()
        os.close(reader)
        with os.fdopen(writer) as pipe:
            for target, status in (("r.json", 0), ("-", 2)):
                result = subprocess.run([PROGRAM, *SORT.split(), "--json", target], cwd=self.folder, stdout=pipe,
                                        stderr=subprocess.PIPE, env=environment(), timeout=120)
                self.assertEqual(result.returncode, status, result.stderr)
        self.assertEqual(len(json.loads((self.folder / "r.json").read_text())["benchmarks"]), 2)

    def test_text_that_cannot_be_printed_is_status_2(self):
        for line in (f"{SORT} --json r.json --output keys.txt", "--help", "--version", "--list", "--devices", "--menu",
                     "--tune sort", "--dump-source src"):
            with self.subTest(line):
                result = self.command("sh", "-c", f'"$0" {line} >/dev/full', PROGRAM, status=2, input="4\n")
                self.assertIn("cannot write standard output", result.stderr)
        self.assertEqual(len(json.loads((self.folder / "r.json").read_text())["benchmarks"]), 2)
        self.assertEqual(len((self.folder / "keys.txt").read_text().split()), 16)

    def test_a_closed_stream_is_not_handed_to_a_file(self):
        self.command("sh", "-c", f'"$0" {SORT} --json r.json >&-', PROGRAM, status=2)
        self.assertEqual(len(json.loads((self.folder / "r.json").read_text())["benchmarks"]), 2)
        self.assertEqual(len(json.loads(self.command("sh", "-c", f'"$0" {SORT} --json - 2>&-', PROGRAM).stdout)["benchmarks"]), 2)

    def test_a_kernels_printf_stays_out_of_every_output(self):
        self.edit_source("kernels/matmul/naive.cl", "float sum = 0;",
                         'float sum = 0; if (row == 0) printf("from the kernel\\n");')
        product = f"{PRODUCT} --method naive"
        for line, start in ((f"{product} --json -", b"{"), (f"{product} --json /dev/stdout", b"{"),
                            (f"{product} --csv - --json /dev/stderr", b"name,"), (f"{product} --output -", b""),
                            ("matmul --size 16 --window 320x240 --screenshot -", b"\x89PNG")):
            with self.subTest(line):
                result = self.warpscope(f"{line} --source-dir src", text=False)
                self.assertIn(b"from the kernel", result.stderr)
                self.assertNotIn(b"from the kernel", result.stdout)
                self.assertTrue(result.stdout and result.stdout.startswith(start), result.stdout[:40])
                self.assertEqual(b"report_version" in result.stdout, start == b"{")

    def test_a_decimal_comma_locale_changes_nothing(self):
        self.command("localedef", "-i", "de_DE", "-f", "ISO-8859-1", self.folder / "de_DE")
        german = {**fault("locale"), "LOCPATH": str(self.folder), "LC_ALL": "de_DE"}
        self.assertEqual(self.command("/usr/bin/printf", "%.1f", 1, env=german).stdout, "1,0")
        (self.folder / "a.txt").write_text("1.5\n")
        table = self.warpscope("--bench --method naive --repeat 1 --input a.txt --input a.txt --output c.txt "
                               "--json r.json --csv r.csv", env=german).stdout
        self.assertIn("1.00×", table)
        self.assertEqual((self.folder / "c.txt").read_text(), "2.25\n")
        row = json.loads((self.folder / "r.json").read_text())["benchmarks"][0]
        self.assertIn(f",{row['real_time']:.3f},", (self.folder / "r.csv").read_text())
        self.warpscope("--bench mat4 pi --size 16 --repeat 1 --method tuned,fp32", env=german)

    def test_ctrl_c_while_waiting_for_an_answer(self):
        with subprocess.Popen([PROGRAM, "--menu"], env=environment(), stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE) as process:
            self.addCleanup(process.kill)
            while process.stdout.read(1) not in (b":", b""):
                pass
            time.sleep(0.2)
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(20), 130)


class Wayland(Case):
    def test_the_window_opens_or_says_why_not(self):
        env = {"XDG_RUNTIME_DIR": str(self.folder), "WAYLAND_DISPLAY": "test"}
        Path("/tmp/.X11-unix").mkdir(mode=0o1777, exist_ok=True)
        # GLFW 3.4 crashes on a compositor with no keyboard or mouse, so this one sits in an X window.
        with subprocess.Popen(["weston", "--backend=x11-backend.so", "--use-pixman", "--xwayland", "--socket=test"],
                              env=environment({**env, **start_display(self.addCleanup)}), stderr=subprocess.PIPE, text=True) as compositor:
            try:
                display = next(line.split()[-1] for line in compositor.stderr if "listening on display" in line)
                self.assertIn("3 frames", self.warpscope("--frames 3", env={**env, "DISPLAY": display}).stdout)
                glfw = ctypes.CDLL("libglfw.so.3")
                glfw.glfwGetVersionString.restype = ctypes.c_char_p
                if b"Wayland" in glfw.glfwGetVersionString():
                    self.assertIn("3 frames", self.warpscope("--frames 3", env=env).stdout)
                else:
                    self.assertRegex(self.warpscope("", status=3, env=env).stderr, "Xwayland.*libglfw3-wayland")
            finally:
                compositor.terminate()


main()
