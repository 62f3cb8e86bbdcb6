"""Letter and sign keys under other keyboard layouts, and the keypad."""

import re

import numpy as np

from desktop import WindowCase
from harness import main

SPEED_LABEL = np.s_[562:586, 496:532]

# X11's codes for the keys that have these labels on a US keyboard.
CODES = {"2": 11, "7": 16, "r": 27, "o": 32, "p": 33, "[": 34, "]": 35, "d": 40, "h": 43, "j": 44, "v": 55, "/": 61,
         "0": 19, "-": 20, "8": 17, "9": 18, "m": 58, "shift": 50, "altgr": 92, "esc": 9, "f12": 96,
         "num": 77, "s": 39, "enter": 104, "kp1": 87, "kp2": 88, "kp3": 89, "kp4": 83, "kp5": 84, "kp6": 85, "kp7": 79, "kp8": 80, "kp9": 81}


class Keyboard(WindowCase):
    def setUp(self):
        super().setUp()
        self.open("sort --size 16 --paused --window 800x600")
        self.seed = 0
        self.wait_until(lambda: np.ptp(self.speed_label()) > 100, "the speed is shown")
        self.normal_speed = self.speed_label()

    def use_layout(self, layout, variant=""):
        self.command("setxkbmap", "-layout", layout, "-variant", variant, env=self.display)

    def type(self, *chords):
        """Presses keys by their place, then F12, and returns the command that F12 prints."""
        words = []
        for chord in (*chords, "f12"):
            codes = [f"{CODES[key]:02}" for key in chord.split("+")]  # one digit would be a character
            words += [word for code in codes for word in ("keydown", code)]
            words += [word for code in reversed(codes) for word in ("keyup", code)]
        self.xdotool(*words)
        self.wait_until(lambda: not self.lines.empty(), "it answers")
        command = self.line()
        self.assertRegex(command, "^warpscope sort ")
        return command

    def assert_reseeds_once(self, chord):
        self.seed += 1
        self.assertIn(f"--seed {self.seed} ", self.type(chord))

    def assert_open_overlays(self, *chords):
        """Esc closes an overlay. If there were none, after no action or after two, it would quit."""
        for chord in chords:
            self.type(chord, "esc")
        self.type()

    def speed_label(self):
        return self.pixels()[SPEED_LABEL]

    def assert_change_speed(self, slower, faster):
        self.type(faster)
        self.wait_until(lambda: (self.speed_label() != self.normal_speed).any(), "it is faster")
        self.type(slower)
        self.wait_until(lambda: (self.speed_label() == self.normal_speed).all(), "it is as slow as before")

    def test_other_scripts_go_by_the_us_labels(self):
        for layout in ("ru", "gr", "il", "ara"):
            self.use_layout(layout)
            self.assert_reseeds_once("r")
            self.assert_reseeds_once("shift+r")  # in Hebrew this types a Latin R as well
            self.assert_open_overlays("h", "p", "shift+/")
        self.use_layout("ru")
        self.assert_open_overlays("shift+7")  # its own question mark
        self.assert_change_speed("[", "]")
        self.assertRegex(self.type("d", "v"), "--race .*--pattern ")

    def test_latin_layouts_go_by_their_own_labels(self):
        self.use_layout("us", "dvorak")
        self.assert_reseeds_once("o")
        self.assertIn(f"--seed {self.seed} ", self.type("r", "esc"))  # that key is P here
        self.assert_open_overlays("j")
        self.use_layout("fr")
        self.assert_reseeds_once("r")
        self.assert_open_overlays("shift+m")
        self.use_layout("de")
        self.assert_open_overlays("shift+-")
        self.assert_change_speed("altgr+8", "altgr+9")
        self.use_layout("us", "dvp")
        self.assert_change_speed("2", "0")  # brackets, and not a change of workload

    def test_the_keypad_moves_or_with_num_lock_has_digits(self):
        for key, step in (("kp6", 1), ("kp3", 2), ("kp4", 1), ("kp5", 1), ("kp1", 4), ("kp9", 3), ("kp7", 0)):
            self.assertIn(f"--step {step} ", self.type(key))
        self.assertEqual([re.search(r"--size (\d+)", self.type(key))[1] for key in ("kp8", "kp2")], ["32", "16"])
        self.assertIn("--step 1 ", self.type("num", "shift+kp6"))
        self.assertIn("--size 42 ", self.type("s", "kp4", "kp2", "enter"))
        self.xdotool("key", CODES["kp2"])
        self.wait_until(lambda: "matmul" in self.title(), "the digit chooses a workload")


main()
