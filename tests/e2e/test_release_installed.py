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

    def test_it_runs_with_the_shared_library(self):
        prefix = self.folder / "prefix"
        self.command("cmake", "--install", BUILD, "--prefix", prefix)
        library = next(prefix.rglob("libwarpscope-sort.so.0"))
        self.command("cc", f"-I{RELEASED}/include", RELEASED / "program.c", library, "-lEGL", "-lOpenGL", "-o", "program")
        result = self.command(self.folder / "program", env={"LD_LIBRARY_PATH": str(library.parent)})
        self.assertEqual(result.stdout, (RELEASED / "program.txt").read_text())


main()
