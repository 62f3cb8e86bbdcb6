"""A program written against the release's header, with today's library."""

import sys

from harness import BUILD, SOURCE, Case, main

sys.path.append(str(SOURCE / "tests/released"))
import observe
from observe import RELEASED


class Program(Case):
    maxDiff = None

    def test_it_prints_what_it_did_with_either_header(self):
        prefix = self.folder / "prefix"
        self.command("cmake", "--install", BUILD, "--prefix", prefix)
        for headers in (RELEASED / "include", prefix / "include"):
            with self.subTest(headers=headers):
                self.assertEqual(observe.program_output(headers, prefix, self.folder), (RELEASED / "program.txt").read_text())


main()
