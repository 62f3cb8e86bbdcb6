"""Clicks, F12, live editing, idling, and a monkey at the keyboard."""

import random
import re
import shlex
import signal
import subprocess
import threading
import time
from pathlib import Path

import numpy as np
from PIL import Image

from desktop import WindowCase
from harness import PROGRAM, environment, main

STAGE = np.s_[100:650, :950]
GREEN, RED = (0x5F, 0xDC, 0x9C), (0xFF, 0x64, 0x70)


class Interaction(WindowCase):
    def shows(self, colour, part):
        return (self.pixels()[part] == colour).all(axis=2).any()

    def is_verified(self):
        return self.shows(GREEN, np.s_[500:, 980:])

    def test_clicks_and_f12(self):
        self.open("sort --paused")
        self.wait_until(self.is_verified, "it is measured")
        self.xdotool("mousemove", "--window", self.window, 130, 72, "click", 1)
        self.assertRegex(self.line(), "^sort / merge")
        self.xdotool("mousemove", "--window", self.window, 540, 688, "click", 1)
        self.press("shift+F2", "r", "F12")
        self.assertEqual(self.title(), "warpscope: sort / bitonic")
        words = shlex.split(self.line())
        self.assertRegex(" ".join(words), "--method bitonic --view history --size 256 --seed 1 --step")
        saved = np.asarray(Image.open(self.folder / words[-1]))
        self.command(PROGRAM, *words[1:-1], "again.png")
        np.testing.assert_array_equal(saved[STAGE], np.asarray(Image.open(self.folder / "again.png"))[STAGE])

    def test_the_window_opens_on_the_tour_until_a_key_takes_over(self):
        self.open("--no-baseline")
        self.assertEqual(self.title(), "warpscope: sort / radix")
        self.press("Next", "Next", "Next")
        self.wait_until(lambda: self.title() == "warpscope: sort / bitonic", "the clicker has turned three pages")
        self.press("z", "Home", "F12")
        # A page that was turned at once may have a line of its own.
        command = next(line for line in iter(self.line, None) if line.startswith("warpscope"))
        self.assertRegex(command, "--method bitonic --view network .*--step 0 ")
        self.quit()

    def test_one_escape_ends_no_lecture_and_no_single_key_a_kiosk(self):
        (self.folder / "talk.txt").write_text("reduce --paused\nscan --paused\n")
        for option, keys, last in (("--present", ["Escape", "z", "Escape"], ["Escape", "Escape"]),
                                   ("--kiosk", ["Escape", "Escape", "F12", "F11", "t"], ["ctrl+q"])):
            self.open(f"--scenes talk.txt {option} --no-baseline --window 400x300")
            self.press(*keys, "Next")
            self.wait_until(lambda: "scan" in self.title(), "the page has turned")
            self.press(*last)
            self.assertEqual(self.process.wait(120), 0)
        self.assertEqual(list(self.folder.glob("*.png")), [])

    def test_settings_take_keys_that_come_all_at_once(self):
        self.open("matmul --method tiled --paused")
        # With no delay at all, GLFW would take a second press of a key for an echo of the first.
        self.xdotool("key", "--delay", 3, *"s 4 0 x 2 4 x 8 Return Down z Down z Down Left s F12".split())
        self.assertRegex(self.line(), "^warpscope matmul --method tiled .*--size 40x24x8 --tile 8 ")
        self.quit()

    def test_saving_a_kernel_reloads_it(self):
        self.warpscope("--dump-source src")
        self.open("matmul --source-dir src")
        self.wait_until(self.is_verified, "it is measured")
        self.edit_source("kernels/matmul/naive.cl", "float sum = 0;", "float sum = zero;")
        text = (self.folder / "src/kernels/matmul/naive.cl").read_text()
        place = f"kernels/matmul/naive.cl:{text[:text.index('zero;')].count(chr(10)) + 1}: "
        while place not in self.line():
            pass
        self.wait_until(lambda: self.shows(RED, STAGE), "the error is on the screen")
        self.assertTrue(self.is_verified())
        self.edit_source("kernels/matmul/naive.cl", "__global float *c)", "__global float *c, uint zero)")
        while "7 arguments, but the host passes it 6" not in self.line():  # it compiles, but the host has no such argument
            pass
        self.edit_source("kernels/matmul/naive.cl", "= zero;", "= row == 5;")
        self.edit_source("kernels/matmul/naive.cl", ", uint zero)", ")")
        self.wait_until(lambda: self.shows(RED, np.s_[400:, 980:]), "the verdict is red")
        self.edit_source("kernels/matmul/naive.cl", "= row == 5;", "= 0;")
        self.wait_until(self.is_verified, "it is right again")
        self.quit()

    def test_a_save_while_the_window_starts_is_not_missed(self):
        self.edit_source("kernels/matmul/naive.cl", "    float sum = 0;", '    float sum = 0; if (row + column == 0) printf("running\\n");')
        process = subprocess.Popen([PROGRAM, *"matmul --size 400 --step 1 --source-dir src".split()], cwd=self.folder,
                                   env=environment(self.display), stdout=subprocess.PIPE, text=True)
        self.addCleanup(process.stdout.close)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        self.assertEqual(process.stdout.readline(), "running\n")  # it is measured before the window shows
        process.send_signal(signal.SIGSTOP)
        self.edit_source("kernels/matmul/naive.cl", "running", "reloaded")
        process.send_signal(signal.SIGCONT)
        watchdog = threading.Timer(120, process.kill)
        watchdog.start()
        self.addCleanup(watchdog.cancel)
        self.assertIn("reloaded\n", process.stdout)

    def test_a_race_passes_over_methods_that_cannot_run(self):
        self.open("matmul --device Portable")
        self.press("v", "F12")
        self.assertIn("--race tuned", self.line())
        self.press("p", "p", "h", "Escape")  # closes the help, and no more
        self.quit()

    def cpu_ticks(self):
        return sum(map(int, Path(f"/proc/{self.process.pid}/stat").read_text().split()[13:15]))

    def test_a_paused_window_rests(self):
        self.open("sort --paused")
        self.wait_until(self.is_verified, "it is measured")
        time.sleep(1)
        before = self.cpu_ticks()
        time.sleep(2)
        self.assertLess(self.cpu_ticks() - before, 5)

    def test_frames_are_counted(self):
        self.assertRegex(self.warpscope("pi --frames 5", env=self.display).stdout, r"5 frames at 1280x720: [\d.]+ frames/s")

    def resident_megabytes(self):
        return int(re.search(r"RssAnon:\s+(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1]) / 1024

    def press_in_one_frame(self, *keys):
        self.process.send_signal(signal.SIGSTOP)
        self.press(*keys)
        self.process.send_signal(signal.SIGCONT)

    def wait_for_f12(self):
        """It prints a command once all the keys before it have been taken."""
        while not (line := self.line()).startswith("warpscope "):
            self.assertIsNone(self.process.poll())
        return line

    def test_a_switch_in_the_same_frame_as_each_view(self):
        self.open("--window 640x400 --paused")
        switches = ["r", "F2", "Up", "F1", "Down"]
        for workload, views in (("1", "history network density bars"), ("2", "traffic cube error tiles"),
                                ("3", "rounds mosaic"), ("4", "convergence lanes generator board")):
            self.press(workload, "Right", "F12")
            self.wait_for_f12()
            for index, view in enumerate(views.split(), 1):
                switches.append(switches.pop(0))
                self.press_in_one_frame(f"shift+F{index % len(views.split()) + 1}", switches[0], "Right", "F12")
                self.assertIn(f"--view {view} ", self.wait_for_f12())
        self.quit()

    def test_keys_lead_to_the_roofline_and_the_recorded_gpu(self):
        self.open("--paused --window 800x600")
        for keys, has, lacks in ((["5", "shift+F6"], "reduce .*--view roofline", "--beside"), (["b"], "--beside h100", "tree"),
                                 (["b"], "--view roofline", "--beside"), (["6", "shift+F2"], "scan .*--view history", "roofline"),
                                 (["7", "b"], "transpose .*--view roofline.*--beside h100", "tiles")):
            self.press(*keys, "F12")
            command = self.wait_for_f12()
            self.assertRegex(command, has)
            self.assertNotIn(lacks, command)
        self.quit()

    def monkey(self, chance, presses):
        cheap = ["space", "Left", "Right", "Prior", "Next", "Home", "End", "bracketleft", "bracketright", "p", "h", "question"]
        views = [f"shift+F{i}" for i in range(1, 7)]
        costly = [f"F{i}" for i in range(1, 8)] + ["1", "2", "3", "4", "5", "6", "7", "Tab", "r", "v", "b"]
        for _ in range(presses // 50):
            keys = [chance.choice(chance.choices([cheap, views, costly], [84, 10, 6])[0]) for _ in range(47)]
            self.press_in_one_frame(*keys, *chance.sample(["Up", "Down"], 2), "F12")
            self.xdotool("windowsize", self.window, chance.randrange(320, 1100), chance.randrange(240, 800),
                         "mousemove", "--window", self.window, chance.randrange(320), chance.randrange(100, 170), "click", chance.choice([4, 5]))
            self.wait_for_f12()

    def test_random_keys_and_resizes(self):
        """A GL error ends the program, so surviving shows that there was none."""
        self.open("", env={"MALLOC_ARENA_MAX": "1"})
        # A leak grows in every round. What a driver compiles, it keeps, but that comes only once.
        sizes = []
        while len(sizes) < 2 or sizes[-1] > sizes[-2] + 32:
            self.assertLess(len(sizes), 5, f"megabytes after each round: {sizes}")
            self.monkey(random.Random(1), 700)
            sizes.append(self.resident_megabytes())
        self.quit()


main()
