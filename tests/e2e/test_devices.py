"""Devices that are old, small or watched over."""

from harness import Case, fault, main

ONCE = "--repeat 1 --no-baseline"


class OldDevices(Case):
    def test_one_below_opencl_1_2_is_passed_over(self):
        two = {**fault("first-is-old"), "POCL_DEVICES": "basic pthread"}
        line = f"--bench matmul --method naive --size 8 {ONCE}"
        self.assertRegex(self.warpscope(line, env=two).stdout, r"pthread.*\n  note: basic.* is passed over: it has OpenCL 1.1")
        self.assertIn("it has OpenCL 1.1", self.warpscope(f"{line} --device basic", env=two, status=3).stderr)
        self.assertIn("it has OpenCL 1.1", self.warpscope(line, env=fault("first-is-old"), status=3).stderr)
        self.assertRegex(self.warpscope("--devices", env=two).stdout, "passed over +it has OpenCL 1.1")


main()
