"""MPI ranks with command lines of their own."""

import os

from harness import BUILD, Case, main

MPIRUN = ["mpirun", "--oversubscribe", "--mca", "btl", "self,vader", "--timeout", "120",
          "--mca", "odls_base_sigkill_timeout", "0"]  # or it rests for seconds after a failure
if os.geteuid() == 0:
    MPIRUN.append("--allow-run-as-root")


class Ranks(Case):
    def run_two(self, first, second, **options):
        rank = ["-n", "1", BUILD / "warpscope-mpi"]
        return self.command(*MPIRUN, *rank, *first.split(), ":", *rank, *second.split(), **options)

    def test_one_bad_command_line_ends_every_rank(self):
        for first, second, words in (("", "--bogus", "rank 1: --bogus is not an option"),
                                     ("--rng none", "", "rank 0: --rng"),
                                     ("", "--help", "rank 1 has --help")):
            with self.subTest(words):
                self.assertIn(words, self.run_two(first, second, status=2).stderr)

    def test_hits_of_different_streams_are_not_added_up(self):
        for second in ("--seed 1", "--size 2000", "--method int32"):
            with self.subTest(second):
                result = self.run_two("", second, status=2)
                self.assertRegex(result.stderr, f"rank 1 has .*{second}.*, but rank 0")
                self.assertNotIn("in all", result.stdout)

    def test_ranks_may_differ_in_what_changes_no_dart(self):
        self.assertIn("in all", self.run_two("--size 1000 --lanes 64", "--size 1e3 --method fp32 --seed 0").stdout)


main()
