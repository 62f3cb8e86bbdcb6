"""The releases' keys, and their flags beyond the benchmark's.

Shift+F1-F4 are pressed in test_interaction.py, and letters and signs in test_keyboard.py.
"""

import re
import shutil
import sys

from desktop import WindowCase
from harness import LAYER, SOURCE, main

sys.path.append(str(SOURCE / "tests/released"))
import observe
from observe import RELEASED, RELEASES


class Window(WindowCase):
    def after(self, *keys):
        """The workload and options of the command that F12 then prints."""
        self.press(*keys, "F12")
        while not (line := self.line()).startswith("warpscope "):
            pass
        return {"workload": line.split()[1], **dict(re.findall(r"--(\w+) (\S+)", line))}

    def test_digits_and_f_keys(self):
        self.open("--paused --size 8 --window 320x240")
        # The latest release has the keys of all, as test_release.py shows.
        for workload, listed in observe.workloads_in((RELEASES[-1] / "list.txt").read_text()).items():
            if not listed["key"]:
                continue
            self.assertEqual(self.after(listed["key"])["workload"], workload)
            for method, key in listed["methods"].items():
                if key.startswith("F") and method != "tensor":  # which few devices can run
                    self.assertEqual(self.after(key)["method"], method)
        self.assertEqual([self.after(*keys)["workload"] for keys in (["1", "Tab"], ["shift+Tab"])], ["matmul", "sort"])
        self.quit()

    def test_steps_sizes_and_full_screen(self):
        self.open("sort --paused --size 16 --window 320x240")
        for key, step in (("Right", 1), ("Next", 2), ("Left", 1), ("End", 4), ("Prior", 3), ("Home", 0)):
            self.assertEqual(self.after(key)["step"], str(step), key)
        self.press("space")
        self.wait_until(lambda: self.after()["step"] != "0", "it plays")
        self.assertEqual([self.after(key)["size"] for key in ("Up", "Down")], ["32", "16"])
        for size in ("1920x1080", "320x240"):
            self.press("F11")
            self.wait_until(lambda: self.after()["window"] == size, f"the window is {size}")
        self.quit()

    def test_modes_and_pictures(self):
        for line in (line for release in RELEASES for line in observe.lines_of(release / "modes.txt")):
            with self.subTest(line):
                shutil.rmtree(self.folder)
                shutil.copytree(RELEASED / "inputs", self.folder)
                self.warpscope(line, input="", env=self.display if "--frames" in line else None)
                self.assertEqual([path.name for path in self.folder.iterdir() if not (RELEASED / "inputs" / path.name).exists()],
                                 re.findall(r" (out\S*)", line))

    def test_shared_buffers(self):
        self.warpscope("matmul --size 8 --interop share --window 320x240 --frames 1", env={**self.display, **LAYER})


main()
