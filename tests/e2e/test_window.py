"""Drives the real window with xdotool."""

import signal

import numpy as np

from desktop import WindowCase
from harness import LAYER, main

STAGE = np.s_[100:650, :950]
PANEL_TITLE = np.s_[104:136, 990:1270]
METHODS = {
    "sort": ["merge", "bitonic", "batched", "two-phase"],
    "matmul": ["naive", "tiled", "tiled-dynamic", "image"],
    "pi": ["fp32", "fp64", "int32", "int64"],
}


def is_coloured(pixels):
    return (pixels.max(axis=2) - pixels.min(axis=2) > 60).sum() > 500


class Window(WindowCase):
    def watch_it_move(self):
        self.wait_until(lambda: is_coloured(self.pixels()[STAGE]), "there is a picture")
        before = self.pixels()[STAGE]
        self.wait_until(lambda: (self.pixels()[STAGE] != before).any(), "the picture moves")

    def test_the_tour_does_not_replace_the_users_result(self):
        (self.folder / "mine.txt").write_text("3\n1\n2\n")
        self.open("sort --input mine.txt --output sorted.txt --no-baseline --window 400x300")
        self.press("t", "F12")  # which waits until the first scene has run
        while "--view picture" not in self.line():
            pass
        self.quit()
        self.assertEqual((self.folder / "sorted.txt").read_text(), "1\n2\n3\n")

    def go_through_methods(self, workload):
        methods = METHODS[workload]
        self.wait_until(lambda: self.title() == f"warpscope: {workload} / {methods[0]}", "the workload shows")
        self.watch_it_move()
        for key, outgoing, incoming in zip(("F2", "F3", "F4", "F1"), methods, methods[1:] + methods[:1]):
            heading = self.pixels()[PANEL_TITLE]
            self.press(key)
            self.assertRegex(self.line(), rf"^{workload} / {outgoing}: .* in \d.*s, .*/s, verified$")
            self.wait_until(lambda: self.title() == f"warpscope: {workload} / {incoming}", "the title changes")
            self.wait_until(lambda: (self.pixels()[PANEL_TITLE] != heading).any(), "the panel changes")
            self.watch_it_move()

    def test_f_keys_in_every_workload(self):
        self.open("")
        self.go_through_methods("sort")
        for key, outgoing, workload in (("2", "sort", "matmul"), ("4", "matmul", "pi")):
            self.press(key)
            self.assertRegex(self.line(), f"^{outgoing} / ")
            self.go_through_methods(workload)
        self.quit()

    def test_shared_buffers_under_glx(self):
        self.open("matmul --interop share", env=LAYER)
        self.go_through_methods("matmul")
        self.quit()
        self.assertRegex(self.line(), "^matmul / naive")

    def test_ctrl_c_closes_it(self):
        self.open("sort --paused")
        self.process.send_signal(signal.SIGINT)
        self.assertEqual(self.process.wait(60), 130)

    def test_old_opengl_gets_advice(self):
        old = {**self.display, "MESA_GL_VERSION_OVERRIDE": "3.3"}
        self.assertRegex(self.warpscope("", status=3, env=old).stderr, "no OpenGL 4.3.*update")

    def test_a_screenshot_is_the_same_picture(self):
        line = "sort --method bitonic --step 9"
        expected = self.picture(line)[STAGE]
        self.open(line)
        self.wait_until(lambda: np.abs(self.pixels()[STAGE] - expected).mean() < 0.05, "the pictures agree")
        self.quit()


main()
