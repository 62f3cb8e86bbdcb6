"""--source-dir: what runs is what the user thinks runs, however the files were saved."""

import json
import shutil

from harness import SOURCE, Case, main

NAIVE = "matmul --method naive --size 8 --repeat 1 --no-baseline --source-dir src"
MERGE = "sort --method merge --size 8 --repeat 1 --no-baseline --source-dir src"


class Sources(Case):
    def put(self, name, data):
        path = self.folder / "src" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data.encode() if isinstance(data, str) else data)

    def built_in(self, name):
        return (SOURCE / name).read_text()

    def test_only_the_edited_files_that_ran_are_listed(self):
        self.warpscope("--dump-source src")
        self.assertEqual(self.report(NAIVE)["context"]["edited"], [])
        self.edit_source("kernels/matmul/tiled.cl", "sum = 0", "sum = 0.0f")
        self.edit_source("kernels/matmul/naive.cl", "__kernel", '#include "mine.cl"\n__kernel')
        self.put("kernels/matmul/mine.cl", "#define UNUSED\n")
        result = self.warpscope(f"--bench {NAIVE} --json -")
        self.assertEqual(json.loads(result.stdout)["context"]["edited"], ["kernels/matmul/naive.cl", "kernels/matmul/mine.cl"])
        self.assertIn("Ran the edited kernels/matmul/naive.cl", result.stderr)
        self.assertEqual([line for line in result.stderr.splitlines() if "warning" in line],
                         ["warpscope: warning: kernels/matmul/tiled.cl is edited, but no method that ran uses it"])

    def test_an_edit_that_only_the_window_would_run_gets_a_warning(self):
        """The window cuts a few keys into several tiles, and the benchmark does not."""
        self.warpscope("--dump-source src")
        self.edit_source("shaders/sort/partition.comp", "void main", "garbage main")
        result = self.warpscope("--bench sort --method merge-path --size 200 --repeat 1 --source-dir src")
        self.assertIn("partition.comp is edited, but no method that ran uses it", result.stderr)

    def test_includes_as_people_write_them(self):
        self.put("kernels/common.h", "#define ZERO 0\n")
        self.edit_source("kernels/matmul/naive.cl", "    float sum = 0;",
                         '  #  include "../common.h"\n/*\n#include "gone.h"\n*/\n    float sum = ZERO;')
        self.assertEqual(len(self.report(NAIVE)["context"]["edited"]), 2)
        self.edit_source("kernels/matmul/naive.cl", '/*\n#include "gone.h"\n*/', '#include "gone.h"')
        self.assertIn("there is no source file kernels/matmul/gone.h", self.warpscope(f"--bench {NAIVE}", status=3).stderr)

    def test_a_lone_kernel_in_the_wrong_place_is_refused(self):
        for name in ("naive.cl", "matmul/naive.cl", "kernels/matmul/Naive.cl", "Kernels/matmul/naive.cl", "kernels/matmul/naive.cl.txt"):
            with self.subTest(name):
                self.put(name, self.built_in("kernels/matmul/naive.cl"))
                self.assertIn(f"src/{name} will not run; it belongs at src/kernels/matmul/naive.cl",
                              self.warpscope(f"--bench {NAIVE}", status=2).stderr)
                shutil.rmtree(self.folder / "src")

    def test_a_stray_among_others_gets_a_warning(self):
        self.warpscope("--dump-source src")
        for name in ("kernels/matmul/faster.cl", "notes.txt", "kernels/matmul/naive.cl~"):
            self.put(name, "")
        (warning,) = self.warpscope(f"--bench {NAIVE}").stderr.splitlines()
        self.assertIn("faster.cl will not run", warning)

    def test_a_folder_that_the_run_never_reads_is_refused(self):
        self.put("kernels/matmul/tiled.cl", self.built_in("kernels/matmul/tiled.cl"))
        self.assertIn("no method that ran uses any file", self.warpscope(f"--bench {NAIVE} --output c.npy", status=2).stderr)
        self.assertFalse((self.folder / "c.npy").exists())
        self.warpscope("matmul --source-dir src --screenshot shot.png", status=2)

    def test_a_file_that_cannot_be_read_is_not_passed_over(self):
        self.put("kernels/matmul/naive.cl", b"\x7fELF\0\0\0\1")
        self.assertIn("is not text", self.warpscope(f"--bench {NAIVE}", status=2).stderr)
        (self.folder / "src/kernels/matmul/naive.cl").unlink()
        (self.folder / "src/kernels/matmul/naive.cl").symlink_to("gone.cl")
        self.assertIn("cannot read", self.warpscope(f"--bench {NAIVE}", status=2).stderr)

    def test_files_as_editors_save_them(self):
        for line, name in ((NAIVE, "kernels/matmul/naive.cl"), (MERGE, "shaders/sort/merge.comp")):
            for encoding, ending in (("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("latin-1", "\r")):
                for remark, edited in (("// Größe\n", [name]), ("", [])):
                    with self.subTest(name=name, encoding=encoding, edited=edited):
                        self.put(name, (self.built_in(name) + remark).replace("\n", ending).encode(encoding))
                        self.assertEqual(self.report(line)["context"]["edited"], edited)


main()
