"""Pi's reports, long runs, sweeps and ranks."""

import json
import math
import os
import re
import signal
import subprocess
import time

from harness import BUILD, PROGRAM, Case, environment, main

MPIRUN = ["mpirun", "--oversubscribe", "--mca", "btl", "self,vader", "-n", "2"]
if os.geteuid() == 0:
    MPIRUN.append("--allow-run-as-root")


class Pi(Case):
    def row(self, line):
        return self.report(f"pi --no-baseline {line}")["benchmarks"][0]

    def test_loops_continue_the_stream(self):
        looped, single = self.row("--method fp32 --size 100001 --repeat 4"), self.row("--method fp32 --size 400004 --repeat 1")
        self.assertEqual((looped["darts"], looped["hits"]), (400004, single["hits"]))
        self.assertAlmostEqual(looped["estimate"], 4 * looped["hits"] / 400004)
        self.assertAlmostEqual(looped["z_score"], (looped["estimate"] - math.pi) / math.sqrt(math.pi * (4 - math.pi) / 400004))

    def test_classic_seeding_reports_one_loop(self):
        row = self.row("--method int32 --size 1e6 --lanes 1024 --seeding classic --repeat 3")
        self.assertEqual((row["name"], row["iterations"], row["darts"], row["hits"]),
                         ("pi/int32/1000000/lanes:1024/rng:mwc/seeding:classic", 3, 1000448, 785573))
        self.assertEqual(self.row("--method fp32 --size 1e4 --seeding classic --rng philox")["verified"], 1)

    def test_a_short_period_is_a_finding(self):
        row = self.row("--method fp32 --size 2e8 --rng shr3 --repeat 1")
        self.assertEqual(row["verified"], 1)
        self.assertIn("period", row["finding"])

    def test_ctrl_c_reports_what_was_thrown(self):
        self.row("--method fp32 --size 1e8 --repeat 1")  # so that the kernels are compiled
        line = "--bench pi --method fp32 --size 1e13 --json -"
        with subprocess.Popen([PROGRAM, *line.split()], env=environment(), text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            while "loop" not in process.stderr.readline():
                self.assertIsNone(process.poll())
            time.sleep(3)
            process.send_signal(signal.SIGINT)
            report = json.loads(process.communicate(timeout=120)[0])
        row = report["benchmarks"][1]
        self.assertEqual((process.returncode, row["verified"]), (130, 1))
        self.assertTrue(0 < row["darts"] < 1e13)
        self.assertAlmostEqual(row["estimate"], math.pi, delta=0.01)

    def test_a_loop_that_would_take_hours_is_an_estimate(self):
        result = self.warpscope("--bench pi --method loop --size 1e13 --json -")
        row = json.loads(result.stdout)["benchmarks"][0]
        self.assertEqual((row["name"], row["estimated"], row["verified"]), ("pi/loop/10000000000000", 1, 1))
        self.assertAlmostEqual(row["items_per_second"] * row["real_time"] / 1e19, 1, places=5)
        self.assertRegex(result.stderr, r"loop +≈.* an estimate from [\d,]+ darts")
        self.assertNotIn("estimated", self.row("--method loop --size 1e6"))

    def test_a_lane_sweep_gives_one_count_and_a_fit(self):
        result = self.warpscope("--bench pi --method fp32 --size 1e6 --lanes 1..2^7 --repeat 1 --json -")
        rows = json.loads(result.stdout)["benchmarks"]
        self.assertEqual(len({row["name"] for row in rows}), 9)
        self.assertEqual(len({row["hits"] for row in rows}), 1)
        self.assertTrue(0 <= rows[-1]["serial_share"] <= 1)
        self.assertRegex(result.stderr, r"fp32: Amdahl fit .*saturate")

    def test_two_ranks_count_what_one_device_does(self):
        for line in ("--size 1000001 --method fp32", "--size 777777 --method int64 --rng kiss --seed 5"):
            output = self.command(*MPIRUN, BUILD / "warpscope-mpi", *line.split()).stdout
            self.assertEqual(len(re.findall(r"rank \d: .* ok", output)), 2)
            self.assertIn(f"in all: {self.row(line + ' --repeat 1')['hits']:,} hits", output)
        self.command(*MPIRUN, BUILD / "warpscope-mpi", "--seeding", "classic", status=2)
        self.assertNotIn("libmpi", self.command("ldd", PROGRAM).stdout)


main()
