"""The sort library as other people's programs get it."""

import re
import shutil
import sys

from desktop import WindowCase
from harness import BUILD, SOURCE, main
from PIL import Image


class Installed(WindowCase):
    def setUp(self):
        super().setUp()
        self.prefix = self.folder / "prefix"
        self.command("cmake", "--install", BUILD, "--prefix", self.prefix)
        shutil.copytree(SOURCE / "examples/particles", self.folder / "example")

    def run_example(self, program):
        report = self.command(program, 2, "last.ppm", env=self.display).stdout
        self.assertRegex(report, r"^(\d{6}) of 1048576 particles in sight, \1 drawn, 0 out of order\n$")
        picture = Image.open(self.folder / "last.ppm").convert("L")
        self.assertGreater(picture.getpixel((480, 300)), 4 * picture.getpixel((5, 5)))  # the core, and the sky
        self.assertNotRegex(self.command("ldd", program).stdout, "OpenCL|freetype")

    def test_find_package(self):
        self.command("cmake", "-S", "example", "-B", "built", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.command("cmake", "--build", "built")
        self.run_example(self.folder / "built/particles")

    def test_pkg_config(self):
        search = {"PKG_CONFIG_PATH": str(next(self.prefix.rglob("pkgconfig")))}
        flags = self.command("pkg-config", "--cflags", "--libs", "warpscope", "glfw3", "opengl", env=search).stdout
        self.command("cc", "example/particles.c", '-DSHADERS="example"', *flags.split(), "-o", "particles")
        self.run_example(self.folder / "particles")

    def test_a_sorter_can_be_released_after_the_driver_is_unloaded(self):
        search = {"PKG_CONFIG_PATH": str(next(self.prefix.rglob("pkgconfig")))}
        flags = self.command("pkg-config", "--cflags", "--libs", "warpscope", "glfw3", env=search).stdout
        self.command("cc", SOURCE / "tests/library/late_release.c", *flags.split(), "-o", "late")
        self.command(self.folder / "late", env=self.display)

    def test_it_brings_only_its_public_names_and_needs_only_libc(self):
        public = re.findall(r"^WS_API .*?(ws_\w+)\(", next(self.prefix.rglob("sort.h")).read_text(), re.M)
        for name, table in (("libwarpscope-sort.a", "-g"), ("libwarpscope-sort.so.0", "-D")):
            listing = self.command("nm", table, next(self.prefix.rglob(name))).stdout
            symbols = [line.split()[-2:] for line in listing.splitlines() if " " in line]
            self.assertCountEqual([name for kind, name in symbols if kind not in "Uw"], public)
            for name in (name for kind, name in symbols if kind == "U"):
                self.assertNotRegex(name, r"^(gl|egl|cl[A-Z]|printf|puts|fprintf|exit|abort)")

    def test_python_sorts_through_the_shared_library(self):
        library = next(self.prefix.rglob("libwarpscope-sort.so.0"))
        self.assertIn("soname: [libwarpscope-sort.so.0]", self.command("readelf", "-d", library).stdout)
        result = self.command(sys.executable, SOURCE / "examples/python/sort.py", env={"LD_LIBRARY_PATH": str(library.parent)})
        self.assertEqual(result.stdout, "-1.0 0.25 2.5 7.0 40.0\n")


main()
