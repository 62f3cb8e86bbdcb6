"""A seed gives the data that it gave in each release."""

import sys

from harness import SOURCE, Case, main

sys.path.append(str(SOURCE / "tests/released"))
import observe


class Seeds(Case):
    def test_every_pattern_key_type_and_generator(self):
        for release in observe.RELEASES:
            for line, then in observe.load(release / "seeded.json").items():
                if line.startswith(("reduce", "scan")) and "--type" not in line:
                    line += " --type i32"  # the changelog's step for a sum that wraps
                with self.subTest(line):
                    self.assertEqual(observe.seeded(self.report, line, self.folder), then)


main()
