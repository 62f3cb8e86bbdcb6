"""The releases' flags, names, reports and tuning cache, as recorded in tests/released."""

import json
import re
import sys

from harness import SOURCE, Case, main

sys.path.append(str(SOURCE / "tests/released"))
import observe
from observe import RELEASES


class Names(Case):
    def test_help_has_every_flag_and_choice(self):
        today = observe.flags_in(self.warpscope("--help").stdout)
        for release in RELEASES:
            for flag, choices in observe.flags_in((release / "help.txt").read_text()).items():
                with self.subTest(flag, release=release.name):
                    self.assertIn(flag, today)
                    self.assertLessEqual(set(choices), set(today[flag]))

    def test_list_has_every_name_under_the_same_key(self):
        today = self.warpscope("--list").stdout
        for release in RELEASES:
            listed = (release / "list.txt").read_text()
            self.assertLessEqual(observe.tasks_in(listed), observe.tasks_in(today))
            for name, then in observe.workloads_in(listed).items():
                with self.subTest(name, release=release.name):
                    self.assert_same_keys(observe.workloads_in(today)[name], then)

    def assert_same_keys(self, now, then):
        self.assertEqual(now["key"], then.pop("key"))
        self.assertLessEqual(then.pop("methods").items(), now["methods"].items())
        for kind, names in then.items():
            if kind in ("views", "patterns"):  # Shift+F1-F7 and D go by their order
                self.assertEqual(now[kind][:len(names)], names)
            self.assertLessEqual(set(names), set(now[kind]))

    def test_the_recorded_commands_use_every_flag_and_choice(self):
        lines, wanted = observe.ONCE, set()
        for release in RELEASES:
            lines = " ".join([lines, *observe.load(release / "cases.json"), *observe.load(release / "seeded.json"),
                              *observe.lines_of(release / "modes.txt")])
            wanted |= {f"{flag} {choice}".strip() for flag, choices in observe.flags_in((release / "help.txt").read_text()).items()
                       for choice in ("", *choices)}
        used_by_other_tests = {"--json", "--csv", "--compare", "--tolerance", "--tune", "--source-dir", "--interop share",
                               "--peaks", "--scenes", "--climb", "--expect-failures", "--failures"}
        self.assertEqual({words for words in wanted if not re.search(rf"{words}\b", lines)}, used_by_other_tests)


class Reports(Case):
    maxDiff = None

    def assert_has(self, today, then):
        self.assertEqual({key: today.get(key) for key in then}, then)

    def test_case_names_fields_and_columns(self):
        for release in RELEASES:
            self.assert_cases(observe.load(release / "cases.json"))

    def assert_cases(self, cases):
        context, common = cases.pop("context"), cases.pop("row")
        for line, then in cases.items():
            with self.subTest(line):
                now = observe.case(self.report, line, self.folder)
                self.assert_has(now["context"], context)
                for name, row in then["rows"].items():
                    self.assertIn(name, list(now["rows"]))
                    self.assert_has(now["rows"][name], {**common, **row, "run_name": name})
                for name, row in then["skipped"].items():
                    if name not in now["rows"]:  # another device or build may run it
                        self.assert_has(now["skipped"].get(name, {}), row)
                self.assertEqual(set(then["columns"].split(",")) - set(now["columns"].split(",")) - observe.BY_CHANCE, set())
                self.assertEqual(now["output"], then["output"])

    def compare(self, release, microseconds, status):
        """Against the release's report, with other times so that this machine's speed does not matter."""
        base = observe.load(release / "report.json")
        for row in base["benchmarks"]:
            row["real_time"] = microseconds
        (self.folder / "base.json").write_text(json.dumps(base))
        line = f"--bench {observe.COMPARED} --compare base.json --tolerance 25"
        table = self.warpscope(line, status=status).stdout
        for row in base["benchmarks"]:
            self.assertRegex(table, rf"{row['name']} .*\d%" + (" +SLOWER" if status else ""))

    def test_its_report_is_a_base(self):
        for release in RELEASES:
            with self.subTest(release.name):
                self.compare(release, 1e9, status=0)
                self.compare(release, 1e-3, status=4)


class Tuning(Case):
    def setUp(self):
        super().setUp()
        self.path = self.folder / "cache/warpscope/tuning.json"
        self.path.parent.mkdir(parents=True)
        self.env = {"XDG_CACHE_HOME": str(self.folder / "cache")}

    def restore_cache(self, release):
        self.cache = observe.load(release / "tuning.json")
        context = self.report(f"matmul --method naive --size 8 --no-baseline {observe.ONCE}")["context"]
        self.entry = self.cache["entries"][0]
        shapes = observe.load(release / "shapes.json")
        # The search began with the built-in shape, which would not show that the cache was read.
        self.entry.update(device=context["cl_device"], driver=context["cl_driver"], choice=shapes[self.entry["slot"]][-1])
        self.cache["entries"] = [self.entry] + [
            {**self.entry, "device": f"a device that likes {shape}", "slot": slot, "choice": shape}
            for slot in shapes for shape in shapes[slot]]
        self.path.write_text(json.dumps(self.cache))

    def test_its_cache_is_used(self):
        for release in RELEASES:
            self.restore_cache(release)
            (row,) = self.report(f"matmul --method tuned --size 8 --path gpu --no-baseline --no-peaks {observe.ONCE}", env=self.env)["benchmarks"]
            self.assertEqual((row["from_tuning"], row["tile_shape"], row["verified"]), (1, self.entry["choice"], 1))

    def test_an_unknown_entry_is_skipped_by_itself(self):
        self.restore_cache(RELEASES[-1])
        line = f"--bench matmul --method tuned --size 8 --path gpu --no-baseline --no-peaks {observe.ONCE} --json -"
        for choice, is_used in ((self.entry["choice"], 1), ("0x0x0/0x0", 0)):
            entries = [7, {**self.entry, "slot": "matmul/later/16"}, {**self.entry, "choice": choice}]
            self.path.write_text(json.dumps({**self.cache, "entries": entries}))
            result = self.warpscope(line, env=self.env)
            self.assertNotIn("damaged", result.stderr)
            self.assertEqual(json.loads(result.stdout)["benchmarks"][0]["from_tuning"], is_used)

    def test_a_later_search_adds_to_it(self):
        self.warpscope("--dump-source src")
        with open(self.folder / "src/kernels/matmul/tuned_cpu.cl", "a") as kernel:
            kernel.write("#if defined(ROWS) && ROWS != 6 && ROWS != 8\n#error a few shapes are enough\n#endif\n")
        for release in RELEASES:
            self.restore_cache(release)
            self.warpscope("--tune --size 8 --path cpu --device Portable --source-dir src", env=self.env)
            entries = json.loads(self.path.read_text())["entries"]
            for then in self.cache["entries"]:
                self.assertTrue(any(then.items() <= entry.items() for entry in entries), f"{then} is gone")
            self.assertGreater(len(entries), len(self.cache["entries"]))


main()
