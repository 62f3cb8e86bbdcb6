"""Screenshots and recordings, judged by what they must contain."""

import re

import numpy as np
from PIL import Image

from harness import Case, main


def coloured(pixels):
    return pixels.max(axis=2) - pixels.min(axis=2) > 60


def near(pixels, colour):
    return np.abs(pixels - colour).sum(axis=2) < 12


RED, HIT, MISS, ACCENT = (0xFF, 0x64, 0x70), (0x55, 0xDC, 0xC0), (0x9A, 0x86, 0xFF), (0xFF, 0x9A, 0x4D)


class Pictures(Case):
    def bar_heights(self, line):
        heights = coloured(self.picture(f"sort {line}")[212:585, 76:940]).sum(axis=0)
        return np.median([heights[:-2], heights[1:-1], heights[2:]], axis=0)  # work-group borders are a pixel wide

    def test_sorted_bars_rise(self):
        self.assertLess(np.diff(self.bar_heights("--step 0")).min(), -100)
        for line in ("--method bitonic", "--method radix --size 100000 --type f64"):
            heights = self.bar_heights(f"{line} --step end")
            self.assertGreaterEqual(np.diff(heights).min(), -1)
            self.assertGreater(heights[-1] - heights[0], 300)
        self.assertLessEqual(np.diff(self.bar_heights("--descending --step end")).max(), 1)

    def test_hits_lie_inside_the_arc(self):
        board = self.picture("pi --step 16")[120:590, 60:675]
        rows, columns = np.nonzero(near(board, ACCENT))
        edge = rows.max() - rows.min()
        for colour, inside in ((HIT, True), (MISS, False)):
            y, x = np.nonzero(near(board, colour))
            radii = np.hypot(x - columns.min(), rows.max() - y) / edge
            self.assertGreater(len(radii), 500)
            self.assertTrue(radii.max() < 1.015 if inside else radii.min() > 0.985)

    def test_every_view_draws_and_changes(self):
        listing = self.warpscope("--list").stdout
        views = [view for line in re.findall(r"views: +(.*)", listing) for view in line.split(", ")]
        self.assertEqual(len(views), 14)
        for view in views:
            with self.subTest(view):
                early = self.picture(f"--view {view} --step 2 --window 800x600")[100:490, :520]
                late = self.picture(f"--view {view} --step end --window 800x600")[100:490, :520]
                self.assertGreater(coloured(late).sum(), 1000)
                self.assertGreater((early != late).any(axis=2).sum(), 1000)

    def test_a_wrong_result_is_red_and_its_pass_is_named(self):
        self.assertFalse(near(self.picture("sort --step end"), RED).any())
        cases = [("merge", "merge.comp", "    if (position >= count)", "    if (position >= count || (run_length == 4u && position % 8u == 1u))", 3),
                 ("bitonic", "bitonic.comp", "if (precedes(", "if (stride != 8u && precedes(", 7),
                 ("batched", "batched.comp", "position + stride, count", "position + stride - run_length / 64u, count", 7),
                 ("two-phase", "two_phase_search.comp", "low, high);", "low, run_length == 2u ? low : high);", 3)]
        for method, name, old, new, first in cases:
            with self.subTest(method):
                self.edit_source(f"shaders/sort/{name}", old, new)
                result = self.warpscope(f"sort --method {method} --step end --source-dir src --screenshot wrong.png", status=1)
                self.assertIn(f"pass {first} (", result.stderr)
                red = near(np.asarray(Image.open(self.folder / "wrong.png")).astype(int), RED)
                self.assertTrue(red[:, 980:].any() and red[200:615, :960].any())

    def test_recordings(self):
        line = "sort --size 8 --window 400x301 --record"
        for name, frames in (("a b;'.mp4", 180), ("-run.gif", 60)):
            self.warpscope(f"{line.rsplit(maxsplit=1)[0]}", f"--record={name}")
            probe = self.command("ffprobe", "-v", "error", "-count_frames", "-show_entries", "stream=nb_read_frames", "-of", "csv=p=0", f"./{name}")
            self.assertGreaterEqual(int(probe.stdout), frames)
        self.warpscope(f"{line} frames")
        pictures = sorted((self.folder / "frames").iterdir())
        self.assertEqual(pictures[0].name, "00001.png")
        self.assertNotEqual(pictures[0].read_bytes(), pictures[-1].read_bytes())

        self.assertIn("already", self.warpscope(f"{line} frames", status=2).stderr)

        (self.folder / "old.mp4").write_text("kept")
        self.assertIn("ffmpeg", self.warpscope(f"{line} old.mp4", status=2, env={"PATH": "/nowhere"}).stderr)
        self.assertEqual((self.folder / "old.mp4").read_text(), "kept")
        self.assertEqual(list(self.folder.glob(".warpscope*")), [])


main()
