"""The sort library as other people's programs get it."""

import shutil

from desktop import WindowCase
from harness import BUILD, SOURCE, main


class Installed(WindowCase):
    def setUp(self):
        super().setUp()
        self.prefix = self.folder / "prefix"
        self.command("cmake", "--install", BUILD, "--prefix", self.prefix)
        shutil.copytree(SOURCE / "examples/particles", self.folder / "example")

    def run_example(self, program):
        self.assertEqual(self.command(program, 2, env=self.display).stdout, "0 of 1048576 particles out of order\n")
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

    def test_it_brings_only_its_own_names_and_needs_only_libc(self):
        library = next(self.prefix.rglob("libwarpscope-sort.a"))
        symbols = [line.split()[-2:] for line in self.command("nm", "-g", library).stdout.splitlines() if " " in line]
        self.assertEqual([name for kind, name in symbols if kind != "U" and not name.startswith("ws_")], [])
        for name in (name for kind, name in symbols if kind == "U"):
            self.assertNotRegex(name, r"^(gl|egl|cl[A-Z]|printf|puts|fprintf|exit|abort)")


main()
