"""Programs written against the releases' headers, with today's library."""

import sys

from harness import BUILD, SOURCE, Case, main

sys.path.append(str(SOURCE / "tests/released"))
import observe
from observe import RELEASES


class Program(Case):
    maxDiff = None

    def test_it_prints_what_it_did_with_either_header(self):
        prefix = self.folder / "prefix"
        self.command("cmake", "--install", BUILD, "--prefix", prefix)
        for release in RELEASES:
            for headers in (release / "include", prefix / "include"):
                with self.subTest(release.name, headers=headers):
                    self.assertEqual(observe.program_output(release, headers, prefix, self.folder), (release / "program.txt").read_text())

    def test_it_runs_with_the_shared_library(self):
        prefix = self.folder / "prefix"
        self.command("cmake", "--install", BUILD, "--prefix", prefix)
        library = next(prefix.rglob("libwarpscope-sort.so.0"))
        for release in RELEASES:
            self.command("cc", f"-I{release}/include", release / "program.c", library, "-lEGL", "-lOpenGL", "-o", "program")
            result = self.command(self.folder / "program", env={"LD_LIBRARY_PATH": str(library.parent)})
            self.assertEqual(result.stdout, (release / "program.txt").read_text())


main()
