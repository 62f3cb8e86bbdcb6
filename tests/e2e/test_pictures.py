"""Screenshots and recordings, judged by what they must contain."""

import json
import re

import numpy as np
from PIL import Image

from harness import Case, main


def coloured(pixels):
    return pixels.max(axis=2) - pixels.min(axis=2) > 60


def near(pixels, colour):
    return np.abs(pixels - colour).sum(axis=2) < 12


RED, HIT, MISS, ACCENT = (0xFF, 0x64, 0x70), (0x55, 0xDC, 0xC0), (0x9A, 0x86, 0xFF), (0xFF, 0x9A, 0x4D)
GREEN = (0x5F, 0xDC, 0x9C)


class Pictures(Case):
    def bar_heights(self, line):
        heights = coloured(self.picture(f"sort {line}")[270:585, 76:940]).sum(axis=0)
        return np.median([heights[:-2], heights[1:-1], heights[2:]], axis=0)  # work-group borders are a pixel wide

    def test_sorted_bars_rise(self):
        self.assertLess(np.diff(self.bar_heights("--step 0")).min(), -100)
        for line in ("--method bitonic", "--method radix --size 100000 --type f64"):
            heights = self.bar_heights(f"{line} --step end")
            self.assertGreaterEqual(np.diff(heights).min(), -1)
            self.assertGreater(heights[-1] - heights[0], 280)
        self.assertLessEqual(np.diff(self.bar_heights("--descending --step end")).max(), 1)

    def test_hits_lie_inside_the_arc(self):
        board = self.picture("pi --step 16")[120:590, 60:565]
        rows, columns = np.nonzero(near(board, ACCENT))
        edge = rows.max() - rows.min()
        for colour, inside in ((HIT, True), (MISS, False)):
            y, x = np.nonzero(near(board, colour))
            radii = np.hypot(x - columns.min(), rows.max() - y) / edge
            self.assertGreater(len(radii), 500)
            self.assertTrue(radii.max() < 1.015 if inside else radii.min() > 0.985)

    def test_every_view_draws_and_changes(self):
        listing = self.warpscope("--list").stdout
        lists = dict(re.findall(r"^(\S+) \(key.*?views: +([^\n]*)", listing, re.M | re.S))
        self.assertEqual([names for names in lists.values() if "roofline" not in names], [])
        # The views that are left out do not follow the steps, or have tests of their own. The first four workloads are found by a view's name.
        views = [f"{workload if index >= 4 else ''} --view {view}"
                 for index, (workload, names) in enumerate(lists.items())
                 for view in names.split(", ") if view not in ("roofline", "scope", "grid", "transfers", "scaling")]
        self.assertGreaterEqual(len(views), 20)
        for view in views:
            with self.subTest(view):
                early = self.picture(f"{view} --step 2 --window 800x600")[100:490, :520]
                late = self.picture(f"{view} --step end --window 800x600")[100:490, :520]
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


class Ladders(Case):
    def stage(self, line, **options):
        return self.picture(f"{line} --window 800x600", **options)[100:490, :530]

    def test_every_method_ends_verified_in_a_race(self):
        for line in ("reduce --method interleaved --race atomic --size 1", "reduce --method tuned --race sequential --size 20001 --type f32 --op min",
                     "scan --method hillis-steele --race blelloch --size 1 --exclusive", "scan --method tuned --race three-pass --size 20001 --path core",
                     "scan --method tuned --race blelloch --size 77 --view history --type f32 --pattern cancelling",
                     "transpose --method naive --race tuned --size 1x300", "transpose --method tiled --race padded --size 65x33"):
            with self.subTest(line):
                pixels = self.picture(f"{line} --step end --window 800x600")
                self.assertFalse(near(pixels, RED).any())
                for half in np.hsplit(pixels[100:530], 2):
                    self.assertTrue(near(half, GREEN).any())
                    self.assertGreater(coloured(half[60:]).sum(), 200)

    def test_pictures_show_what_the_kernel_did(self):
        for line, name, old, new in (
                ("reduce --method sequential", "shaders/reduce/sequential.comp", "partial[lane + stride]", "partial[lane]"),
                ("scan --method blelloch", "shaders/scan/blelloch.comp", "sums[left] = before;", ""),
                ("scan --view history", "shaders/scan/hillis_steele.comp", "shift + stride", "shift + 1u"),
                ("transpose --method tiled", "kernels/transpose/tiled.cl", "= tile[x][y]", "= tile[y][x]")):
            with self.subTest(line):
                right = self.stage(f"{line} --step end")
                self.edit_source(name, old, new)
                wrong = self.picture(f"{line} --step end --window 800x600 --source-dir src", status=1)
                self.assertTrue(near(wrong, RED).any())
                self.assertGreater((wrong[100:490, :530] != right).any(axis=2).sum(), 500)

    def test_the_history_of_a_scan_ends_rising(self):
        stage = self.stage("scan --view history --pattern ones --step end")
        rows, columns = np.nonzero(near(stage[:350], ACCENT))  # the frame around the last step
        brightness = stage[(rows.min() + rows.max()) // 2, columns.min() + 4:columns.max() - 4] @ (0.21, 0.72, 0.07)
        self.assertGreaterEqual(np.diff(brightness).min(), -1)
        self.assertGreater(brightness[-1] - brightness[0], 100)


class Scenes(Case):
    LINES = ["# A lecture", "", "warpscope sort --size 8 --step 1 --seconds 0.2 --window 99x99 --screenshot warpscope-001.png # Café #1",
             "reduce --input 'my numbers.txt' --seconds 0.2"]

    def write(self, lines, encoding="utf-8", newline="\n"):
        (self.folder / "talk").mkdir(exist_ok=True)
        (self.folder / "talk/my numbers.txt").write_text("3\n1\n2\n")
        (self.folder / "talk/scenes.txt").write_bytes(newline.join(lines).encode(encoding))

    def record(self, name):
        self.warpscope(f"--scenes talk/scenes.txt --no-baseline --window 400x300 --record {name}")
        return [np.asarray(Image.open(path)) for path in sorted((self.folder / name).iterdir())]

    def test_scenes_are_recorded_however_the_file_was_saved(self):
        self.write(self.LINES)
        frames = self.record("plain")
        self.assertAlmostEqual(len(frames), 30 * (0.2 + 0.2 + 1.2), delta=6)
        caption = np.s_[-30:]
        self.assertTrue((frames[0][caption] != frames[-1][caption]).any())
        for encoding in ("utf-8-sig", "utf-16"):
            self.write(self.LINES, encoding, "\r\n")
            np.testing.assert_array_equal(self.record(encoding)[0][caption], frames[0][caption])

    def test_a_caption_from_windows_keeps_its_quotes(self):
        captions = []
        for encoding in ("utf-8", "cp1252"):
            self.write(["reduce --size 8 --paused --seconds 0.1 # “Half” – it’s €5…"], encoding)
            captions.append(self.record(encoding)[0][-30:])
        np.testing.assert_array_equal(*captions)

    def test_a_film_that_lacks_a_scene_fails(self):
        self.write(["reduce --size 8 --paused --seconds 0.1", "matmul --method tiled --tile 1000"])
        result = self.warpscope("--scenes talk/scenes.txt --record film --window 400x300", status=2)
        self.assertIn("talk/scenes.txt:2 is left out", result.stderr)

    def test_a_bad_line_is_named_before_anything_starts(self):
        for line, cause in (("sort --method bubble", "bubble"), ("sort –size 8", "long dash"), ("sort --input gone.txt", "gone.txt"),
                            ("sort --input 'open", "quote"), ("sort A caption", "#"), ("sort --bench", "--bench"),
                            ("matmul --race tiled/tile:0", "tile"), ("pi --view bars", "bars")):
            with self.subTest(line):
                self.write([*self.LINES, line])
                message = self.warpscope("--scenes talk/scenes.txt --record film", status=2).stderr
                self.assertIn("talk/scenes.txt:5: ", message)
                self.assertIn(cause, message)
                self.assertFalse((self.folder / "film").exists())
        self.write(["# only this"])
        self.assertIn("no scene", self.warpscope("--scenes talk/scenes.txt", status=2).stderr)

    def test_a_sweep_of_lanes_is_plotted_with_its_fit(self):
        self.warpscope("--bench pi --method fp32 --size 1e5 --lanes 1..64 --repeat 3 --no-baseline --no-peaks --plot lanes.png")
        pixels = np.asarray(Image.open(self.folder / "lanes.png").convert("RGB")).astype(int)
        self.assertGreater(coloured(pixels).any(axis=0).mean(), 0.7)


class Roofline(Case):
    def stage(self, line):
        return self.picture(f"{line} --view roofline --window 1280x720")[140:584, :960]

    def test_every_workload_has_roofs_and_a_dot_both_here_and_recorded(self):
        for workload in re.findall(r"^(\S+) \(key", self.warpscope("--list").stdout, re.M):
            with self.subTest(workload):
                for half in np.hsplit(self.stage(f"{workload} --beside h100"), 2):
                    self.assertGreater(near(half, HIT).sum(), 200)
                    self.assertGreater(near(half, ACCENT).sum(), 50)

    def test_a_report_of_ones_own_is_drawn_from_its_figures(self):
        report = self.report("transpose --method naive --size 64 --repeat 1 --no-baseline")
        report["context"]["peaks"]["opencl"] = dict.fromkeys(report["context"]["peaks"]["opencl"], 1e13)
        (row,) = report["benchmarks"]
        heights = []
        for rate, verified in ((1e11, 1), (1e9, 1), (1e11, 0)):
            row.update(operations_per_second=rate, bytes_per_second=8 * rate, verified=verified)
            (self.folder / "mine.json").write_text(json.dumps(report))
            heights.append(np.nonzero(near(self.stage("transpose --beside mine.json")[:, 480:], ACCENT))[0])
        self.assertLess(heights[0].max(), heights[1].min())
        self.assertEqual(len(heights[2]), 0)

    def test_a_bad_report_is_refused(self):
        line = "reduce --view roofline --screenshot shot.png --beside"
        self.assertIn("h200", self.warpscope(f"{line} h200", status=2).stderr)
        peakless = json.dumps(self.report("reduce --size 9 --repeat 1 --no-peaks"))
        for text in ("", "[1", "{}", '{"context": {"peaks": 3}, "benchmarks": [1, {"name": "/"}]}', peakless):
            (self.folder / "bad.json").write_text(text)
            message = self.warpscope(f"{line} bad.json", status=2).stderr
            self.assertIn("bad.json", message)
        self.assertIn("peaks", message)
        self.assertFalse((self.folder / "shot.png").exists())


main()
