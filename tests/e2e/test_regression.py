"""--compare on real runs. CTest runs this alone, as a CI job would."""

from harness import Case, main

CASE = "--bench matmul --method naive --size 256 --no-baseline"
LOOP = "    for (uint i = 0; i < k; i++)\n"


class Regression(Case):
    def test_the_same_build_passes_and_three_times_the_work_fails(self):
        self.warpscope(f"{CASE} --json base.json")
        self.warpscope(f"{CASE} --compare base.json")
        self.edit_source("kernels/matmul/naive.cl", LOOP,
                         "    for (uint again = 0; again < 3; again++, sum *= again == 3)\n" + LOOP)
        self.assertIn("SLOWER", self.warpscope(f"{CASE} --compare base.json --source-dir src", status=4).stdout)


main()
