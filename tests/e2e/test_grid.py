"""--view grid with a user's kernel file, from the command line to the picture."""

import numpy as np

from harness import Case, main

ACTIVE, SPARE = (0x55, 0xDC, 0xC0), (0xFF, 0x9A, 0x4D)
KERNEL = """//! grid {grid}
//! group {group}
//! out = int[{height}][{width}] out
__kernel void mark(__global int *out) {{
    const uint x = get_global_id(0), y = get_global_id(1), i = y * {width} + x;
    if (x >= {width} || y >= {height})
        return;
    if ({branch})
        out[i] = 1;
    else
        out[i] = 2;
}}
"""


class Grid(Case):
    def stage(self, width, height=1, branch="x % 4 == 0", focus="0,0"):
        grid, group = (width, 64) if height == 1 else (f"{width}, {height}", "8, 8")
        (self.folder / "k.cl").write_text(KERNEL.format(grid=grid, group=group, width=width, height=height, branch=branch))
        return self.picture(f"--kernel k.cl --view grid --present --step end --focus {focus}")[:595]  # without the legend

    def lit(self, stage):
        """How many lanes are lit in each row of the warp, from the top."""
        starts = np.diff((stage[380:] == ACTIVE).all(axis=2).astype(int), axis=1) == 1
        counts = starts.sum(axis=1)
        return [int(counts[y + 4]) for y in range(1, len(counts) - 4) if counts[y] and not counts[y - 1]]

    def spare_pixels(self, stage):
        return (stage[56:340] == SPARE).all(axis=2).sum()

    def test_a_branch_takes_two_turns_only_if_it_parts_a_warp(self):
        self.assertEqual(sorted(self.lit(self.stage(128))), [8, 24])
        stage = self.stage(128, branch="x < 32")
        self.assertEqual(self.lit(stage), [32])
        self.assertEqual(self.spare_pixels(stage), 0)

    def test_spare_lanes_are_marked_and_stay_idle(self):
        for width, height, focus, lit in ((100, 1, "1,1", [1, 3]), (20, 12, "2,0", [4, 12])):
            with self.subTest(height=height):
                stage = self.stage(width, height, focus=focus)
                self.assertGreater(self.spare_pixels(stage), 1000)
                self.assertEqual(sorted(self.lit(stage)), lit)


main()
