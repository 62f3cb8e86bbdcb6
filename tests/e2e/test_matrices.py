"""The tuner and its cache, peers, limits, and mat4's rounds."""

import json

from harness import Case, main

PRODUCT = "matmul --method tuned --size 64 --repeat 1 --no-baseline --no-peaks"


class Tuner(Case):
    def setUp(self):
        super().setUp()
        self.env = {"XDG_CACHE_HOME": str(self.folder / "cache")}
        self.cache = self.folder / "cache/warpscope/tuning.json"

    def test_the_winner_is_right_stored_and_used(self):
        self.edit_source("kernels/matmul/tuned_cpu.cl", "i < k; i++, a", "i < (ROWS == 4 ? 1 : k); i++, a")  # fast and wrong
        result = self.warpscope("--tune --size 200 --source-dir src --path cpu", env=self.env)
        self.assertRegex(result.stdout, r"\n  4x\S+ +WRONG")
        self.assertIn("of the shapes gave a wrong result", result.stderr)
        stored = json.loads(self.cache.read_text())
        (entry,) = stored["entries"]
        self.assertFalse(entry["choice"].startswith("4x"))
        row = self.report(f"{PRODUCT} --path cpu", env=self.env)["benchmarks"][0]
        self.assertEqual((row["tile_shape"], row["from_tuning"]), (entry["choice"], 1))

        entry["driver"] = "an older one"
        self.cache.write_text(json.dumps(stored))
        self.assertEqual(self.report(f"{PRODUCT} --path cpu", env=self.env)["benchmarks"][0]["from_tuning"], 0)

    def test_a_path_that_the_device_lacks_is_not_tuned(self):
        self.assertIn("tensor is unavailable", self.warpscope("--tune --size 64 --path wgmma", env=self.env, status=3).stderr)
        self.assertEqual(list(self.folder.rglob("tuning.json")), [])

    def test_a_damaged_cache_is_ignored_with_a_warning(self):
        self.cache.parent.mkdir(parents=True)
        for text in ("", "{\"tuning_ver", "[]"):
            self.cache.write_text(text)
            self.assertIn("ignoring the damaged", self.warpscope(f"--bench {PRODUCT}", env=self.env).stderr)


class Products(Case):
    def test_peers_are_verified_or_skipped_with_a_reason(self):
        report = self.report("matmul --size 33x20x47 --peers --repeat 1 --device Portable")
        verified = {row["name"].split("/")[1] for row in report["benchmarks"] if row["verified"]}
        self.assertLessEqual({"loop", "cblas", "clblast", "tuned"}, verified)
        skipped = {entry["name"]: entry["reason"] for entry in report["context"]["skipped"]}
        self.assertIn("unavailable", skipped["matmul/tensor/33x20x47"])
        self.warpscope("--bench matmul --size 8 --method tensor --device Portable", status=3)

    def test_limits_are_named(self):
        self.assertRegex(self.warpscope("--bench matmul --size 1x1x200000 --method image", status=2).stderr, r"end at \d+x\d+")
        self.assertIn("largest tile", self.warpscope("--bench matmul --size 8 --tile 999", status=2).stderr)


class Mat4(Case):
    def test_each_round_and_the_totals_are_printed(self):
        table = self.warpscope("--bench mat4 --size 500 --method tuned --repeat 4").stdout
        self.assertRegex(table, r"round 4 .*× +100\.00% match the host, 500 finite")
        self.assertRegex(table, r"2,000 of 2,000 matrices match.*compiled in")

    def test_zeros_do_not_hide_a_missing_term(self):
        self.edit_source("kernels/mat4/square.h", "        if (renormalise) {", "out[row] = m.at[row][row] * m.at[row][row];\nif (renormalise) {")
        row = self.report("mat4 --size 50 --method copy --no-baseline --source-dir src", status=1)["benchmarks"][0]
        self.assertIn("after 3 squarings", row["error_message"])

    def test_infinities_do_not_hide_a_wrong_kernel(self):
        line = "mat4 --size 50 --method copy --pattern integers --no-baseline"
        self.assertEqual(self.report(line)["benchmarks"][0]["finite"], 0)
        self.edit_source("kernels/mat4/square.h", "m.at[row][3] * m.at[3][column]", "m.at[row][3]")
        row = self.report(f"{line} --source-dir src", status=1)["benchmarks"][0]
        self.assertIn("after 3 squarings", row["error_message"])


main()
