"""A crash or a hang costs one case, and --strict lets nothing go missing."""

import contextlib
import csv
import json
import os
import re
import resource
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
from PIL import Image

from harness import PROGRAM, SOURCE, UNTRACEABLE, Case, environment, fault, main

QUICK = "--size 16 --repeat 1 --no-baseline"
PRODUCTS = f"--bench matmul --method naive,tiled {QUICK} --json r.json"
BOTH_APIS = f"--bench sort matmul --method merge,naive,tiled {QUICK} --json r.json"
NAIVE = "kernels/matmul/naive.cl"
SEGFAULT = UNTRACEABLE + "*(volatile global float *)(size_t)(8 + row) = 1;"
ENDLESS = "for (;;) *(volatile global float *)c = 1;"
NO_GL = {"__EGL_VENDOR_LIBRARY_FILENAMES": "/nowhere.json"}

# These crashes are meant, so they need neither a core file nor a sanitizer's report.
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
os.environ["ASAN_OPTIONS"] = os.environ.get("ASAN_OPTIONS", "") + ":handle_segv=0"


def status_of(pid):
    """The fields of /proc/PID/stat from the state on, or None once the process has ended."""
    with contextlib.suppress(OSError):
        fields = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()
        return None if fields[0] == "Z" else fields


def cpu_ticks(pid):
    return sum(map(int, status_of(pid)[11:13]))


def stop_group(process):
    with contextlib.suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)


class WorkerCase(Case):
    def break_naive(self, statement):
        self.edit_source(NAIVE, "float sum = 0;", f"float sum = 0; {statement}")

    def saved(self):
        return json.loads((self.folder / "r.json").read_text())

    def assert_rows(self, *expected):
        """Each is None for a verified row, or a pattern for its error."""
        rows = self.saved()["benchmarks"]
        self.assertEqual(len(rows), len(expected), rows)
        for row, pattern in zip(rows, expected):
            self.assertEqual((row["verified"], row.get("error_occurred")), (0, True) if pattern else (1, None), row)
            if pattern:
                self.assertRegex(row["error_message"], pattern)


class Kernels(WorkerCase):
    def test_a_segfault_costs_one_case(self):
        self.break_naive(SEGFAULT)
        table = self.warpscope(f"{PRODUCTS} --source-dir src --csv r.csv --output c.npy", status=3).stdout
        self.assert_rows("ended by SIGSEGV while running", None)
        self.assertRegex(table, r"naive +CRASHED: ended by SIGSEGV")
        self.assertEqual(self.saved()["context"]["edited"], [NAIVE])
        self.assertTrue(self.saved()["context"]["cl_device"])
        row = next(csv.DictReader((self.folder / "r.csv").read_text().splitlines()))
        self.assertEqual((row["verified"], row["failure"]), ("0", "crash"))
        self.assertFalse((self.folder / "c.npy").exists())

    def test_a_segfault_that_the_trace_explains_is_a_wrong_result(self):
        self.break_naive(SEGFAULT.replace(UNTRACEABLE, ""))
        self.warpscope(f"{PRODUCTS} --source-dir src", status=1)
        self.assert_rows("naive.cl:11 writes through a pointer .* it ended by SIGSEGV", None)

    def test_an_endless_kernel_is_timed_out(self):
        self.warpscope(PRODUCTS.replace("r.json", "base.json"))
        self.break_naive(ENDLESS)
        table = self.warpscope(f"{PRODUCTS} --source-dir src --timeout 7.5 --compare base.json --tolerance 10000",
                               status=3).stdout
        self.assert_rows("passed the limit of 7.5 s while running; naive.cl:11 has a loop", None)
        self.assertEqual(self.saved()["benchmarks"][0]["failure"], "timeout")
        self.assertRegex(table, r"naive/16x16x16 +TIMED OUT")
        self.assertNotIn("unmatched", table)

    def test_a_new_worker_gets_standard_input_again(self):
        self.break_naive(SEGFAULT)
        (self.folder / "b.txt").write_text("3\n")
        self.warpscope("--bench --method naive,tiled --repeat 1 --input - --input b.txt --source-dir src --json r.json "
                       "--no-baseline", input="2\n", status=3)
        self.assert_rows("SIGSEGV", None)

    def test_a_sweep_and_its_plot_say_what_is_missing(self):
        self.break_naive(SEGFAULT)
        table = self.warpscope("--bench matmul --method naive --size 8,16 --repeat 1 --source-dir src --plot p.png",
                               status=3).stdout
        self.assertIn("(2 crashed or timed out)", table)
        red, green, _ = np.asarray(Image.open(self.folder / "p.png")).astype(int)[:80, 900:].transpose(2, 0, 1)
        self.assertTrue((red - green > 80).any())

    def test_allocating_counts(self):
        self.warpscope(f"--bench matmul --method naive {QUICK} --json r.json --interop copy --timeout 4", status=3,
                       env=fault("hang-in-buffer"))
        self.assert_rows("passed the limit of 4 s while compiling or allocating")

    def test_the_probe_does_not_count(self):
        """With no cache, llvmpipe takes several seconds to compile it."""
        self.warpscope("--bench sort --method bitonic --path subgroup --size 8 --repeat 1 --no-baseline --no-peaks "
                       "--timeout 2", env={"MESA_SHADER_CACHE_DISABLE": "true"})

    def test_bad_limits(self):
        for value in ("0", "-1", "nan", "soon"):
            self.assertIn("--timeout", self.warpscope(f"--bench --timeout {value}", status=2).stderr)


class Drivers(WorkerCase):
    def test_a_driver_that_dies_costs_only_its_own_cases(self):
        for name, how in (("abort-in-load", "SIGABRT while loading OpenCL"),
                          ("abort-in-open", "SIGABRT while opening the device"),
                          ("abort-in-buffer", "SIGABRT while compiling or allocating"),
                          ("abort-in-build", "SIGABRT while compiling"),
                          ("exit", "exit status 7 while running"),
                          ("babble", "damaged message while running")):
            with self.subTest(name):
                self.warpscope(f"{BOTH_APIS} --interop copy", status=3, env=fault(name))
                self.assert_rows(None, how, how)

    def test_opencl_does_without_a_gl_that_aborts(self):
        (self.folder / "driver.c").write_text("#include <stdlib.h>\nint __egl_Main(void) { abort(); }\n")
        self.command("cc", "-shared", "-fPIC", "-o", "driver.so", "driver.c")
        (self.folder / "driver.json").write_text(json.dumps(
            {"file_format_version": "1.0.0", "ICD": {"library_path": str(self.folder / "driver.so")}}))
        env = {"__EGL_VENDOR_LIBRARY_FILENAMES": str(self.folder / "driver.json")}
        result = self.warpscope(f"{BOTH_APIS} --plot p.png", status=3, env=env)
        self.assert_rows("SIGABRT while opening the device", None, None)
        self.assertIn("which matmul does without", result.stderr)

    def test_a_run_in_which_every_case_hangs_is_reported(self):
        self.break_naive("")
        self.warpscope(f"{PRODUCTS} --timeout 2 --source-dir src", status=3, env=fault("hang-in-open"))
        self.assert_rows("limit of 2 s while opening", "limit of 2 s while opening")

    def test_a_file_that_kills_its_compiler_is_named(self):
        self.break_naive("")
        self.warpscope(f"{PRODUCTS} --source-dir src", status=3, env=fault("abort-in-build"))
        self.assertEqual(self.saved()["context"]["edited"], [NAIVE])

    def test_closing_costs_no_row(self):
        for name, status in (("abort-in-close", 3), ("hang-in-close", 3), ("leak", 99)):
            with self.subTest(name):
                self.assertIn("while closing", self.warpscope(PRODUCTS, status=status, env=fault(name)).stderr)
                self.assert_rows(None, None)

    def test_only_a_wrong_result_brings_a_new_worker(self):
        """The layer ends each worker as it closes, so that they can be counted."""
        for statement, status, workers in (("", 3, 1), ("sum = 1;", 1, 2)):
            with self.subTest(statement):
                self.break_naive(statement)
                result = self.warpscope(f"{PRODUCTS} --source-dir src", status=status, env=fault("abort-in-close"))
                self.assertEqual(result.stderr.count("while closing"), workers)

    def test_the_menu_goes_on(self):
        answers = "1\nmatmul\nnaive\n16\n\n1\nsort\nmerge\n16\n\n3\n4\n"
        output = self.warpscope("--menu", input=answers, status=3, env=fault("abort-in-build")).stdout
        self.assertRegex(output, r"matmul/naive/16x16x16 +CRASHED: .*\n(.*\n)* +sort/merge/16 .*verified")


class Processes(WorkerCase):
    def start_endless(self):
        """Returns the program, and its worker's id once that is in the kernel."""
        self.break_naive(UNTRACEABLE + ENDLESS)
        process = self.enterContext(subprocess.Popen(
            [PROGRAM, *PRODUCTS.split(), "--source-dir", "src"], cwd=self.folder, text=True, start_new_session=True,
            env=environment(fault("intel-gpu")), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE))
        self.addCleanup(stop_group, process)
        return process, self.worker_in_kernel(process)

    def worker_in_kernel(self, process):
        next(line for line in process.stderr if "test layer: launch" in line)
        (worker,) = (int(path.name) for path in Path("/proc").glob("[0-9]*")
                     if (fields := status_of(path.name)) and int(fields[1]) == process.pid)
        return worker

    def test_a_worker_that_is_killed_three_times_costs_one_case(self):
        process, worker = self.start_endless()
        os.kill(worker, signal.SIGKILL)
        for _ in range(2):
            os.kill(self.worker_in_kernel(process), signal.SIGKILL)
        process.communicate(timeout=120)  # the layer prints each launch of the peaks, which can fill the pipe
        self.assertEqual(process.returncode, 3)
        self.assert_rows(None)
        self.assertRegex(self.saved()["context"]["skipped"][0]["reason"], "this machine is at fault.*SIGKILL while running")

    def test_the_parent_sleeps_without_drivers_and_takes_its_worker_with_it(self):
        process, worker = self.start_endless()
        before = cpu_ticks(process.pid)
        time.sleep(1)
        self.assertLessEqual(cpu_ticks(process.pid) - before, 1)
        self.assertIn("libpocl", Path(f"/proc/{worker}/maps").read_text())
        self.assertNotRegex(Path(f"/proc/{process.pid}/maps").read_text(), "libpocl|libEGL_mesa")
        process.kill()
        deadline = time.monotonic() + 20
        while status_of(worker) and time.monotonic() < deadline:
            time.sleep(0.01)
        self.assertIsNone(status_of(worker))

    def test_ctrl_c_in_an_endless_kernel_still_gives_a_report(self):
        process, worker = self.start_endless()
        os.killpg(process.pid, signal.SIGINT)
        self.assertEqual(process.wait(120), 130)
        self.assert_rows("did not stop when interrupted")
        self.assertIsNone(status_of(worker))

    def test_the_workers_argument_is_not_for_users(self):
        self.assertIn("unknown option", self.warpscope("--worker", status=2).stderr)


class Strict(WorkerCase):
    def test_a_vanished_gl_fails(self):
        line = f"--bench {QUICK} --json r.json"
        self.warpscope(line, env=NO_GL)
        self.assertIn("--strict: sort/merge/16 was skipped", self.warpscope(f"{line} --strict", status=3, env=NO_GL).stderr)

    def test_an_unmatched_row_of_the_base_fails_and_keeps_the_base(self):
        self.warpscope(PRODUCTS)
        compare = "--compare r.json --tolerance 10000"
        self.warpscope(f"{PRODUCTS} {compare} --strict")
        fewer = PRODUCTS.replace(",tiled", "")
        self.assertIn("no match for 1 of", self.warpscope(f"{fewer} {compare} --strict", status=3).stderr)
        self.assert_rows(None, None)
        self.warpscope(f"{fewer} {compare}")

    def test_the_manuals_job_passes(self):
        cases = re.search(r"CASES: >-\n(.*?)\n    steps:", (SOURCE / "docs/benchmarking.md").read_text(), re.S)[1]
        self.assertIn("--strict", cases)
        self.warpscope(f"{cases} --size 16 --repeat 1")


main()
