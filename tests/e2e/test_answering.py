"""The window goes on while the engine is busy, or stuck for good."""

import signal
import time

import numpy as np

from desktop import WindowCase
from harness import fault, main

STAGE = np.s_[100:650, :950]
METHOD_TABS = np.s_[52:92, :800]
GREEN, RED, ACCENT = (0x5F, 0xDC, 0x9C), (0xFF, 0x64, 0x70), (0xFF, 0x9A, 0x4D)
# No device throws this many darts within a test's patience.
ENDLESS_PI = "pi --size 2^44"


class Answering(WindowCase):
    def wait_for_change(self, part, what):
        before = self.pixels()[part]
        self.wait_until(lambda: (self.pixels()[part] != before).any(), what)

    def is_verified(self):
        return (self.pixels()[500:, 980:] == GREEN).all(axis=2).any()

    def is_measuring(self):
        """The step counter shows only while there is a job."""
        return np.abs(self.pixels()[250:272, 980:] - ACCENT).sum(axis=2).min() < 120

    def test_a_compiler_that_hangs(self):
        self.open("matmul --interop copy", env=fault("hang-in-build"))
        for _ in range(3):
            self.wait_for_change(STAGE, "the ring turns")
        tabs = self.pixels()[METHOD_TABS]
        self.press("F2")
        self.wait_until(lambda: self.title() == "warpscope: matmul / tiled", "the title changes")
        self.wait_until(lambda: (self.pixels()[METHOD_TABS] != tabs).any(), "the tab is chosen")
        self.press("h", "p", "Escape")
        self.xdotool("windowsize", self.window, 900, 600)
        self.wait_until(lambda: np.ptp(self.pixels()[540:, 800:]) > 100, "the footer is in its new place")
        self.quit()
        self.assertRegex(self.line(), "left before it was timed")

    def test_f12_does_not_hold_the_window_for_good(self):
        self.open("matmul --interop copy", env=fault("hang-in-build"))
        self.press("F12", "F2")
        self.assertIn("F12 saved nothing", self.line())
        self.press("F12", "Escape")
        self.assertIn("still working on F12's picture", self.line())
        self.process.send_signal(signal.SIGINT)
        self.assertEqual(self.process.wait(60), 130)

    def test_a_newer_choice_cancels_an_endless_one(self):
        self.open(ENDLESS_PI)
        time.sleep(2)
        self.press("1")
        self.wait_until(self.is_verified, "the sort is measured")
        self.assertRegex(self.line(), "^pi / fp32: .* left before it was timed")
        self.quit()

    def test_a_refused_choice_gives_the_last_one_back(self):
        self.open("matmul --device Portable --paused")
        self.press("Right", "Right", "F12")
        before = self.line()
        self.assertIn("--step 2 ", before)
        self.press("F6", "F12")  # only NVIDIA's GPUs can run it
        self.assertEqual(self.line().split()[:-1], before.split()[:-1])
        self.assertEqual(self.title(), "warpscope: matmul / naive")
        self.press("1", "F12")
        while not self.line().startswith("warpscope sort"):
            pass
        self.process.send_signal(signal.SIGSTOP)
        self.press("2", "F2", "Up", "F6", "F12")
        self.process.send_signal(signal.SIGCONT)
        self.assertRegex(self.line(), "^sort / merge")
        self.assertIn("--method tiled --view tiles --size 128x96x256", self.line())

    def test_the_last_good_kernel_outlasts_a_cancelled_reload(self):
        self.edit_source("kernels/matmul/naive.cl", "float sum = 0;", "float sum = 0.0f;")
        self.open("matmul --size 700 --paused --source-dir src")
        self.wait_until(self.is_verified, "it is measured")
        self.press("Up", "Up", "Up")
        time.sleep(0.5)
        self.edit_source("kernels/matmul/naive.cl", "0.0f", "broken")
        self.wait_until(lambda: (self.pixels()[STAGE] == RED).all(axis=2).any(), "the error is shown")
        self.wait_until(lambda: self.is_verified() or self.is_measuring(), "the old kernel runs")

    def test_a_view_that_does_not_compile_says_so(self):
        self.edit_source("shaders/view/summarise.comp", "void main", "oops void main")
        self.open("sort --size 100000 --zoom 0,100000 --paused --source-dir src")
        for key in ("shift+F2", "shift+F3"):
            self.wait_until(lambda: (self.pixels()[STAGE] == RED).all(axis=2).any(), "the error is shown")
            self.press(key, "F12")
        self.wait_until(lambda: not (self.pixels()[STAGE] == RED).all(axis=2).any(), "another view is shown")
        self.quit()

    def test_files_that_were_asked_for_are_written_after_escape(self):
        self.open("matmul --size 300 --output c.npy --paused")
        self.press("F12")
        self.assertRegex(self.line(), "^warpscope matmul")
        self.press("Up", "F12")
        self.quit()
        self.assertEqual(np.load(self.folder / "c.npy").shape, (600, 600))
        self.assertTrue((self.folder / "warpscope-002.png").exists())


main()
