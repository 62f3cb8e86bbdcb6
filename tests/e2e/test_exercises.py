"""--exercises: each one needs work, and can be solved."""

import json

from harness import Case, main
from solutions import GAPS, solved


class Exercises(Case):
    def check(self, folder, status=1):
        self.warpscope("--check", folder, "--json", "r.json", status=status)
        return {row["path"]: row for row in json.loads((self.folder / "r.json").read_text())["submissions"]}

    def test_no_exercise_passes_as_it_comes_and_every_solution_does(self):
        self.warpscope("--exercises hw")
        rows = self.check("hw")
        self.assertEqual(list(rows), [f"hw/{name}" for name in GAPS])
        self.assertLessEqual({row["outcome"] for row in rows.values()}, {"wrong", "out-of-bounds", "over-budget"})
        listing = self.warpscope("--list").stdout
        for name in GAPS:
            self.assertIn(f"\n  {rows[f'hw/{name}']['task']} ", listing)
            (self.folder / "hw" / name).write_text(solved(name))
        self.assertIn("left 13", self.warpscope("--exercises hw").stdout)
        self.assertEqual({row["outcome"] for row in self.check("hw", status=0).values()}, {"correct"})


main()
