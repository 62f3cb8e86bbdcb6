"""Devices that are old, small or watched over."""

import re

import numpy as np

from harness import Case, fault, main

ONCE = "--repeat 1 --no-baseline --no-peaks"


class OldDevices(Case):
    def test_one_below_opencl_1_2_is_passed_over(self):
        two = {**fault("first-is-old"), "POCL_DEVICES": "basic pthread"}
        line = f"--bench matmul --method naive --size 8 {ONCE}"
        self.assertRegex(self.warpscope(line, env=two).stdout, r"(pthread|cpu)-.*\n  note: (basic|cpu-minimal).* is passed over: it has OpenCL 1.1")
        self.assertIn("it has OpenCL 1.1", self.warpscope(f"{line} --device 0:0", env=two, status=3).stderr)
        self.assertIn("it has OpenCL 1.1", self.warpscope(line, env=fault("first-is-old"), status=3).stderr)
        self.assertRegex(self.warpscope("--devices", env=two).stdout, "passed over +it has OpenCL 1.1")


class SmallDevices(Case):
    def test_defaults_shrink_to_the_device_and_to_each_kernel(self):
        for env in ({"POCL_MAX_WORK_GROUP_SIZE": "64"}, fault("small-kernels")):
            with self.subTest(env):
                report = self.report(f"matmul mat4 pi --size 70 --path gpu --method naive,tiled,image,tuned,fp32 {ONCE}", env=env)
                self.assertEqual([row["verified"] for row in report["benchmarks"]], [1] * 6)
                report = self.report(f"transpose --size 70x132 --path gpu {ONCE}", env=env)
                self.assertEqual([row["verified"] for row in report["benchmarks"]], [1] * 4)
                self.assertIn("the largest tile is", self.warpscope(f"--bench matmul --size 8 --method naive --tile 16 {ONCE}",
                                                                    env=env, status=2).stderr)


class WatchedGpus(Case):
    def jobs(self, line):
        """The work-items in each job, on what passes for an integrated GPU."""
        log = self.warpscope(f"--bench {line} {ONCE}", env=fault("intel-gpu")).stderr
        return [sum(map(int, re.findall(r"launch (\d+)", job))) for job in log.split("flush")]

    def test_a_long_product_is_split_and_its_groups_keep_their_numbers(self):
        # As the host reckons, a second's work for a slow GPU. This kernel skips the zeros instead.
        np.save(self.folder / "a.npy", np.eye(2048, 4096, dtype=np.float32))
        np.save(self.folder / "b.npy", np.arange(4096 * 2048, dtype=np.float32).reshape(4096, 2048) % 7)
        self.edit_source("kernels/matmul/naive.cl", "row = get_global_id(1)",
                         "row = (get_num_groups(1) - 1 - get_group_id(1)) * get_local_size(1) + get_local_id(1)")
        self.edit_source("kernels/matmul/naive.cl", "uint i = 0; i < k;", "uint i = row; i <= row;")
        jobs = self.jobs("--method naive --input a.npy --input b.npy --source-dir src")
        self.assertLess(max(jobs) * 2 * 4096, 2.4e10)

    def test_seeding_many_lanes_is_split(self):
        first, second = self.jobs("pi --method int32 --size 5e6 --lanes 5e6 --rng mwc --seeding classic")[:2]
        self.assertEqual((first, first + second), (4e6, 5e6))

    def test_a_depth_that_cannot_be_split_is_refused(self):
        self.assertIn("reset", self.warpscope(f"--bench matmul --method naive --size 1x5e6x1 {ONCE}",
                                              env=fault("intel-gpu"), status=2).stderr)

    def test_intel_gets_a_tile_that_does_not_spill(self):
        row = self.report(f"matmul --method tuned --size 256x16x256 --path gpu {ONCE}", env=fault("intel-gpu"))["benchmarks"][0]
        self.assertEqual(row["tile_shape"], "32x64x16/4x4")
        row = self.report(f"matmul --method tuned --size 256x16x256 {ONCE}", env=fault("intel-gpu"))["benchmarks"][0]
        self.assertRegex(f"{row['path']} {row['tile_shape']}", "^direct .*/4x4$")


main()
