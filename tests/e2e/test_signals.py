"""SIGTERM and SIGHUP do what Ctrl-C does, whether they go to the program or to its process group."""

import contextlib
import json
import os
import signal
import subprocess
import time
from pathlib import Path

from harness import PROGRAM, Case, environment, main
from solutions import solved

QUICK = "--repeat 1 --no-baseline"
ENDLESS_SWEEP = f"--bench pi --method fp32 --size 1000,1e15 {QUICK} --json report.json"
RECORD = "sort --size 4096 --method bitonic --window 320x240 --record"


def stop_group(process):
    with contextlib.suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)


def children_of(process):
    """Their ids by their names."""
    children = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):  # it has ended meanwhile
            name, rest = path.read_text().split("(", 1)[1].rsplit(")", 1)
            if int(rest.split()[1]) == process.pid:
                children[name] = int(path.parent.name)
    return children


def as_timeout_does(pid, number):
    os.kill(pid, number)
    os.killpg(pid, number)


class Signals(Case):
    def start(self, line, *before, env=None):
        process = self.enterContext(subprocess.Popen(
            [*before, PROGRAM, *line.split()], cwd=self.folder, env=environment(env), text=True, start_new_session=True,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT))
        self.addCleanup(stop_group, process)
        return process

    def wait_until(self, process, condition):
        while not condition():
            self.assertIsNone(process.poll())
            time.sleep(0.005)

    def wait_for_a_row(self, process):
        next(row for row in process.stdout if " ok: " in row)

    def assert_interrupted(self, process):
        self.assertEqual(process.wait(120), 130)
        self.assertRaises(ProcessLookupError, os.killpg, process.pid, 0)  # no child lives on

    def assert_only_the_old_file(self, name):
        self.assertEqual([(path.name, path.read_text()) for path in self.folder.iterdir()], [(name, "kept")])

    def test_a_sweep_reports_its_finished_rows(self):
        for send, number in ((os.kill, signal.SIGTERM), (os.killpg, signal.SIGHUP), (as_timeout_does, signal.SIGTERM)):
            with self.subTest(f"{send.__name__} {number.name}"):
                process = self.start(ENDLESS_SWEEP)
                self.wait_for_a_row(process)
                send(process.pid, number)
                self.assert_interrupted(process)
                row = json.loads((self.folder / "report.json").read_text())["benchmarks"][0]
                self.assertEqual((row["name"], row["verified"]), ("pi/fp32/1000", 1))
                (self.folder / "report.json").unlink()
                self.assertEqual(os.listdir(self.folder), [])

    def test_an_interrupted_run_does_not_become_the_base(self):
        self.warpscope(ENDLESS_SWEEP.replace(",1e15", ""))
        before = (self.folder / "report.json").read_text()
        process = self.start(f"{ENDLESS_SWEEP} --compare report.json --tolerance 10000")
        self.wait_for_a_row(process)
        process.terminate()
        self.assert_interrupted(process)
        self.assertEqual((self.folder / "report.json").read_text(), before)

    def test_a_part_of_the_marks_never_replaces_the_whole(self):
        (self.folder / "a.comp").write_text(solved("02"))
        (self.folder / "b.cl").write_text(solved("01"))
        reports = "--csv marks.csv --json marks.json --junit marks.xml"
        self.warpscope(f"--check a.comp b.cl {reports}")
        whole = {path: path.read_text() for path in self.folder.glob("marks.*")}
        process = self.start(f"--check {'a.comp ' * 500} {reports}")
        next(row for row in process.stdout if row.startswith("correct"))
        process.send_signal(signal.SIGINT)
        self.assert_interrupted(process)
        self.assertRegex(process.stdout.read(), r"(?s)not graded.*marks\.partial\.csv")
        self.warpscope(f"--check a.comp b.cl {reports}", status=3, env={"OCL_ICD_VENDORS": str(self.folder / "none")})
        self.assertEqual(len(whole), 3)
        for path, text in whole.items():
            self.assertEqual(path.read_text(), text)
            for tag in ("partial", "partial-2"):
                self.assertIn("a.comp", path.with_suffix(f".{tag}{path.suffix}").read_text())

    def test_nor_does_a_part_of_a_benchmark_or_of_a_driver_check(self):
        soak = "--conform select --size 9 --for 1h --junit report.xml"
        for line, name, sign in ((ENDLESS_SWEEP, "report.json", " ok: "), (soak, "report.xml", "after seed")):
            with self.subTest(line):
                (self.folder / name).write_text("kept")
                process = self.start(line)
                next(row for row in process.stdout if sign in row)
                process.terminate()
                self.assert_interrupted(process)
                self.assertEqual((self.folder / name).read_text(), "kept")
                self.assertRegex((self.folder / name.replace(".", ".partial.")).read_text(), "pi/fp32|select/")
        self.warpscope(ENDLESS_SWEEP, status=3, env={"OCL_ICD_VENDORS": str(self.folder / "none")})
        self.assertEqual((self.folder / "report.json").read_text(), "kept")

    def test_nohup_still_shields_a_run(self):
        process = self.start("--menu", "nohup")
        process.stdout.read(1)  # the prompt, so the program has set up its signals
        process.send_signal(signal.SIGHUP)
        process.communicate("1\nsort\nmerge\n16\n\n4\n", timeout=120)
        self.assertEqual(process.returncode, 0)

    def test_nohup_shields_the_encoder_too(self):
        process = self.start(f"{RECORD} new.mp4", "nohup")
        self.wait_until(process, lambda: "ffmpeg" in children_of(process))
        os.killpg(process.pid, signal.SIGHUP)
        self.assertEqual(process.wait(120), 0)
        self.assertEqual(os.listdir(self.folder), ["new.mp4"])

    def test_the_menu_ends_in_the_middle_of_an_answer(self):
        process = self.start("--menu")
        process.stdin.write("2\n1")
        process.stdin.flush()
        next(row for row in process.stdout if "the best" in row)
        process.terminate()
        self.assert_interrupted(process)

    def test_an_unfinished_output_is_dropped(self):
        (self.folder / "old.csv").write_text("kept")
        process = self.start(f"--bench sort --method radix --size 2e6 --type f64 {QUICK} --output old.csv")
        self.wait_for_a_row(process)
        self.wait_until(process, lambda: len(os.listdir(self.folder)) > 1)
        process.terminate()
        self.assert_interrupted(process)
        self.assert_only_the_old_file("old.csv")

    def test_an_unfinished_video_is_dropped(self):
        for name, send in (("old.mp4", os.kill), ("old.gif", os.killpg)):
            with self.subTest(name):
                (self.folder / name).write_text("kept")
                process = self.start(f"{RECORD} {name}")
                self.wait_until(process, lambda: "ffmpeg" in children_of(process))
                encoder = children_of(process)["ffmpeg"]
                send(process.pid, signal.SIGTERM)
                self.assert_interrupted(process)
                self.assertRaises(ProcessLookupError, os.kill, encoder, 0)  # it is in a group of its own
                self.assert_only_the_old_file(name)
                (self.folder / name).unlink()

    def test_insisting_ends_a_stuck_program_and_leaves_nothing(self):
        """An ffmpeg that leaves a process behind, which holds the pipe and never reads it, blocks the program."""
        (self.folder / "bin").mkdir()
        (self.folder / "bin/ffmpeg").write_text("#!/bin/sh\nexec 3<&0\ntail -f /dev/null --pid=$PPID <&3 &\nhead -c 1 >/dev/null\ntouch bin/started\n")
        (self.folder / "bin/ffmpeg").chmod(0o755)
        (self.folder / "old.mp4").write_text("kept")
        for number in (signal.SIGINT, signal.SIGTERM):
            with self.subTest(number.name):
                process = self.start(f"{RECORD} old.mp4", env={"PATH": f"{self.folder}/bin:{os.environ['PATH']}"})
                self.wait_until(process, (self.folder / "bin/started").exists)
                while process.poll() is None:
                    process.send_signal(number)
                    time.sleep(0.1)
                self.assertEqual(process.returncode, 130)
                self.assertEqual(sorted(os.listdir(self.folder)), ["bin", "old.mp4"])
                self.assertEqual((self.folder / "old.mp4").read_text(), "kept")
                (self.folder / "bin/started").unlink()


main()
