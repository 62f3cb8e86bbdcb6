"""What users stored with a release still opens, and what their scripts read is still written."""

import json
import shutil
import sys
import tarfile

from harness import SOURCE, Case, main

sys.path.append(str(SOURCE / "tests/released"))
import observe  # noqa: E402
from observe import RELEASED, releases_with  # noqa: E402


class Files(Case):
    maxDiff = None

    def assert_outline(self, today, then):
        self.assertEqual({name: {key: today.get(name, {}).get(key) for key in row} for name, row in then.items()}, then)

    def unpack(self, archive):
        with tarfile.open(archive) as files:
            files.extractall(self.folder)

    def test_its_peaks_are_used_and_kept(self):
        line = "sort matmul --method merge,naive --size 8 --no-baseline --repeat 1"
        here = self.report(f"{line} --no-peaks")["context"]
        devices = {"gl": f"OpenGL: {here['gl_device']}, {here['gl_driver']}",
                   "opencl": f"OpenCL: {here['cl_device']}, {here['cl_driver']}"}
        path, env = self.folder / "cache/warpscope/peaks.json", {"XDG_CACHE_HOME": str(self.folder / "cache")}
        path.parent.mkdir(parents=True)
        for release in releases_with("peaks.json"):
            cache = observe.load(release / "peaks.json")
            # A CPU's peaks are measured again and the higher ones kept, so these are made too high for any machine.
            rates = {"gl" if name.startswith("OpenGL") else "opencl": {peak: 1000 * rate for peak, rate in peaks.items()}
                     for name, peaks in cache["devices"].items()}
            cache["devices"] = {"OpenCL: another, 1": rates["opencl"], **{devices[api]: rates[api] for api in devices}}
            path.write_text(json.dumps(cache))
            self.assert_outline(self.report(line, env=env)["context"]["peaks"], rates)

            report = json.loads(self.warpscope("--peaks --repeat 1 --json -", env=env).stdout)
            self.assert_outline(observe.peak_rows(report), observe.load(release / "peak_rows.json"))
            self.assertEqual(observe.load(path)["devices"]["OpenCL: another, 1"], rates["opencl"])

    def test_its_report_is_shown_beside_the_roofline(self):
        for release in releases_with("peaks.json"):
            shutil.copy(release / "report.json", self.folder)
            line = "matmul --method naive --size 8 --window 800x600 --screenshot shot.png --beside report.json"
            self.assertNotIn("report.json", self.warpscope(line).stderr)

    def test_a_trace_has_its_fields(self):
        for release in releases_with("trace.json"):
            self.unpack(release / "source.tar.xz")
            observe.remove_barrier(self.folder)
            self.warpscope(f"{observe.TRACED} --trace trace.json", status=1)
            self.assert_outline(observe.trace(observe.load(self.folder / "trace.json")), observe.load(release / "trace.json"))

    def test_its_exercises_get_the_same_marks_as_written_and_solved(self):
        for release in releases_with("exercises.tar.xz"):
            self.unpack(release / "exercises.tar.xz")
            self.warpscope(observe.GRADED, status=1)
            self.assert_outline(observe.marks(self.folder), observe.load(release / "marks.json"))

    def test_its_list_of_failures_names_the_same_cases(self):
        for release in releases_with("failures.txt"):
            self.unpack(release / "source.tar.xz")
            observe.remove_barrier(self.folder)
            (self.folder / "known.txt").write_text("# Ours.\ntranspose/tiled/* # all of it\n")
            for known in (release / "failures.txt", "known.txt"):
                shown = self.warpscope(f"--conform {observe.FAULTY} --type f32 --expect-failures", known).stdout
                self.assertIn("0 failed, 2 failed as expected", shown)

    def test_its_scenes_are_all_filmed(self):
        for release in releases_with("scenes.txt"):
            talk = shutil.copytree(RELEASED / "inputs", self.folder / release.name)
            shutil.copy(release / "scenes.txt", talk)
            result = self.warpscope(f"--scenes {talk.name}/scenes.txt --window 320x240 --no-baseline --record {talk.name}/film")
            self.assertNotIn("left out", result.stderr)
            self.assertGreater(len(list((talk / "film").iterdir())), len(observe.lines_of(talk / "scenes.txt")))


main()
