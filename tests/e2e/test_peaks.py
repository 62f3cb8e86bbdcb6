"""--peaks, its cache, and the limit that each row is set against."""

import json
import re

from harness import Case, fault, main

PEAKS = ["read", "write", "copy", "cache", "fp32", "fp64", "int32", "upload", "download", "launch"]
SUM = "reduce --method tuned --size 1000 --repeat 1"
TURN = "transpose --method tiled --size 30x50 --repeat 1"


class Peaks(Case):
    def setUp(self):
        super().setUp()
        self.env = {"XDG_CACHE_HOME": str(self.folder / "cache")}
        self.cache = self.folder / "cache/warpscope/peaks.json"

    def bench(self, line, **options):
        return self.report(line, env=self.env, **options)

    def peaks(self, status=0):
        return json.loads(self.warpscope("--peaks --repeat 1 --json -", env=self.env, status=status).stdout)

    def cached(self):
        return {name.split(":")[0]: {peak: rates[peak] for peak in PEAKS}
                for name, rates in json.loads(self.cache.read_text())["devices"].items()}

    def pretend(self, yardstick_time=1, **rates):
        """Caches both devices as so fast that only these rates can bind."""
        context = self.bench("reduce transpose --method tuned --size 1 --repeat 1 --no-peaks")["context"]
        rates = {**dict.fromkeys(PEAKS, 1e25), **rates}
        devices = {f"{name}: {context[f'{api}_device']}, {context[f'{api}_driver']}": {**rates, "yardstick_time": yardstick_time}
                   for name, api in (("OpenGL", "gl"), ("OpenCL", "cl"))}
        self.cache.parent.mkdir(parents=True, exist_ok=True)
        self.cache.write_text(json.dumps({"peaks_version": 1, "devices": devices}))
        return rates

    def test_every_peak_is_verified_reported_and_cached(self):
        self.pretend()
        report = self.peaks()
        rows = {tuple(row["name"].split("/")[:2]): row for row in report["benchmarks"]}
        self.assertEqual(list(rows), [(f"peaks-{api}", peak) for api in ("gl", "opencl") for peak in PEAKS])
        peaks = report["context"]["peaks"]
        for (probe, peak), row in rows.items():
            with self.subTest(row["name"]):
                rate = row["items_per_second"]
                self.assertEqual(row["verified"], 1)
                self.assertAlmostEqual(peaks[probe.removeprefix("peaks-")][peak], rate, delta=1)
                if peak == "launch":
                    self.assertAlmostEqual(row["latency"] * rate / 1e6, 1)
                elif peak in ("fp32", "fp64", "int32"):
                    self.assertAlmostEqual(row["operations_per_second"] / rate, 1)
                    self.assertEqual(row["arithmetic"], peak)
                else:
                    self.assertAlmostEqual(row["bytes_per_second"] / rate, 1)
        self.assertEqual(self.cached(), {"OpenGL": peaks["gl"], "OpenCL": peaks["opencl"]})

    def test_a_comparison_goes_by_rates_since_the_work_varies(self):
        report = self.peaks()
        for time_factor, rate_factor, status in ((1e-6, 1e-3, 0), (1e3, 1e3, 4)):
            rows = [{**row, "real_time": row["real_time"] * time_factor, "items_per_second": row["items_per_second"] * rate_factor}
                    for row in report["benchmarks"] if "gl/fp32" in row["name"]]
            (self.folder / "base.json").write_text(json.dumps({**report, "benchmarks": rows}))
            self.warpscope("--peaks --repeat 1 --compare base.json", env=self.env, status=status)

    def test_kernels_that_never_run_are_wrong_and_are_not_cached(self):
        self.env.update(fault("lazy-launch"))
        report = self.peaks(status=1)
        wrong = {tuple(row["name"].split("/")[:2]) for row in report["benchmarks"] if not row["verified"]}
        self.assertEqual(wrong, {("peaks-opencl", peak) for peak in PEAKS if peak not in ("upload", "download")})
        self.assertEqual(list(report["context"]["peaks"]["opencl"]), ["upload", "download"])
        self.assertEqual(list(self.cached()), ["OpenGL"])

    def test_a_damaged_cache_is_measured_again_once(self):
        self.pretend()
        self.cache.write_text(self.cache.read_text()[:99])
        first = self.bench(SUM)["context"]["peaks"]
        self.assertEqual(list(first["gl"]), PEAKS)
        self.assertEqual(self.cached(), {"OpenGL": first["gl"]})
        self.cache.write_text(re.sub(r'(?<="yardstick_time": )[\d.]+', "1", self.cache.read_text()))  # the load may fall
        self.assertEqual(self.bench(SUM)["context"]["peaks"], first)

    def test_a_peak_that_a_run_passes_is_measured_again(self):
        self.pretend(fp32=1e3)
        report = self.bench("matmul --method naive --size 64 --repeat 1 --no-baseline")
        (row,), peaks = report["benchmarks"], report["context"]["peaks"]["opencl"]
        self.assertEqual((row["limit"], peaks["read"]), ("fp32", 1e25))
        self.assertLess(row["limit_share"], 1)
        self.assertEqual(self.cached()["OpenCL"], peaks)

    def test_peaks_from_a_busier_machine_are_measured_again(self):
        for microseconds, is_stale in ((1, False), (0, True), (1e9, True)):
            self.pretend(fp64=1, yardstick_time=microseconds)
            self.assertEqual(self.bench(TURN)["context"]["peaks"]["opencl"]["fp64"] > 1, is_stale)
        self.assertNotIn("1000000000.0", self.cache.read_text().partition("OpenCL")[2])

    def test_a_products_strips_do_not_count_against_memory(self):
        self.pretend(read=1e15, write=1e15, copy=1e15)
        (row,) = self.bench("matmul --method naive --size 4096x4096x2 --repeat 1 --no-baseline")["benchmarks"]
        self.assertEqual(row["limit"], "memory")
        self.assertAlmostEqual(row["limit_share"] * row["real_time"] * 1e9 / (4 * 4096 * 4100), 1, 3)

    def test_rates_that_cannot_be_are_not_believed(self):
        self.pretend(read=-1, write="fast", copy=1e300)
        measured = self.bench(TURN)["context"]["peaks"]["opencl"]
        self.assertEqual([peak for peak in PEAKS if not 1 <= measured[peak] < 1e20], [])
        self.assertEqual(self.cached()["OpenCL"], measured)

    def test_no_peaks_neither_measures_nor_looks(self):
        for is_cached in (False, True):
            report = self.bench(f"{SUM} --no-peaks")
            self.assertEqual(self.cache.exists(), is_cached)
            self.assertEqual(report["context"]["peaks"], {"gl": {}, "opencl": {}})
            for row in report["benchmarks"]:
                self.assertGreater(row["bytes_per_second"], 0)
                self.assertEqual({"limit", "limit_share"} & set(row), set())
            self.pretend()

    def test_a_row_is_set_against_the_limit_that_binds_it(self):
        memory = {**dict.fromkeys(("read", "write", "copy"), 1e14), "cache": 1e15}
        for line, rates, limit, field in ((TURN, memory, "cache", "bytes_per_second"),
                                          (SUM, {"int32": 1e15}, "int32", "operations_per_second"),
                                          (f"{SUM} --type f32", {"fp32": 1e15}, "fp32", "operations_per_second")):
            with self.subTest(limit):
                rates = self.pretend(**rates)
                report = self.bench(line)
                host, row = report["benchmarks"]
                self.assertIn(rates, report["context"]["peaks"].values())
                self.assertNotIn("limit", host)
                self.assertEqual(row["limit"], limit)
                self.assertAlmostEqual(row["limit_share"] * 1e15 / row[field], 1)
                self.assertRegex(self.warpscope(f"--bench {line}", env=self.env).stdout, rf"\d% {limit} .*ok: ")

    def test_bytes_and_operations_follow_from_the_size(self):
        for line, moved, operations in ((TURN, 8 * 1500, 1500),
                                        ("reduce --method sequential --size 1024", 4 * (1024 + 8 + 8 + 1), 1024),
                                        ("scan --method hillis-steele --size 1024", 12 * 1024 * 10, 1024),
                                        ("scan --method tuned --path core --size 1024", 8 * 1024, 1024),
                                        ("matmul --method naive --size 2x3x5", 4 * (2 * 30 + 10), 2 * 30)):
            with self.subTest(line):
                (row,) = self.bench(f"{line} --repeat 1 --no-baseline --no-peaks")["benchmarks"]
                self.assertAlmostEqual(row["bytes_per_second"] * row["real_time"] / 1e6 / moved, 1, 2)
                self.assertAlmostEqual(row["operations_per_second"] * row["real_time"] / 1e6 / operations, 1, 2)

    def test_a_wrong_row_has_no_share_of_a_limit(self):
        self.pretend(read=1e9, write=1e9, copy=1e9)
        (row,) = self.report(f"{TURN} --no-baseline", env={**self.env, **fault("lazy-launch")}, status=1)["benchmarks"]
        self.assertEqual((row["verified"], row.get("limit_share")), (0, None))

    def test_what_does_not_apply_is_refused(self):
        for more in ("sort", "--size 5", "--method read", "--no-peaks"):
            self.assertIn("--peaks", self.warpscope(f"--peaks {more}", env=self.env, status=2).stderr)


main()
