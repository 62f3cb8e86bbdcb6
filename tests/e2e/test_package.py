"""The Debian package, and the library as a subproject."""

import gzip
import os
import re

from harness import BUILD, SOURCE, Case, main

CONSUMER = """cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES C)
include(FetchContent)
FetchContent_Declare(warpscope SOURCE_DIR "{source}")
FetchContent_MakeAvailable(warpscope)
add_executable(consumer main.c)
target_link_libraries(consumer PRIVATE warpscope::sort)
"""
MAIN = """#include <stdio.h>
#include <warpscope/sort.h>
int main(void) {
    ws_error error;
    return ws_sorter_create(&(ws_sorter_params){0}, &error) || puts(error.message) < 0;
}
"""


class Package(Case):
    def completions(self, line):
        script = ('source usr/share/bash-completion/completions/warpscope; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1));'
                  '_warpscope "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]}"')
        return self.command("bash", "-c", script, "bash", "usr/bin/warpscope", *line.split(" ")).stdout.strip()

    def test_the_deb_is_complete_and_stands_alone(self):
        self.command("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", "made", "-D", "CPACK_DEBIAN_COMPRESSION_TYPE=none")
        (package,) = (self.folder / "made").glob("warpscope_*.deb")
        needs = self.command("dpkg-deb", "--field", package, "Depends").stdout
        self.assertIn("libglfw3", needs)
        self.assertNotRegex(needs, "mpi|fonts|blas")
        self.command("dpkg-deb", "--extract", package, ".")
        usr = self.folder / "usr"
        for name in ("sort.h", "libwarpscope-sort.a", "libwarpscope-sort.so.0", "warpscope.c", "warpscope.h",
                     "warpscope-config.cmake", "warpscope.pc", "warpscope.svg", "using.md"):
            self.assertTrue(any(usr.rglob(name)), name)
        self.assertRegex((usr / "share/doc/warpscope/FONT-LICENCES").read_text(), r"(?s)Inter.*JetBrains.*OPEN FONT LICENSE")
        self.assertEqual(self.command("desktop-file-validate", usr / "share/applications/warpscope.desktop").stdout, "")

        program = usr / "bin/warpscope"
        self.assertNotIn(bytes(SOURCE) + b"/", program.read_bytes())
        self.command(program, "pi", "--screenshot", "pi.png")

        page = gzip.decompress((usr / "share/man/man1/warpscope.1.gz").read_bytes()).decode()
        manual = self.command("groff", "-man", "-ww", "-Tascii", "-P-cbou", input=page)
        self.assertEqual(manual.stderr, "")
        for option in re.findall(r"^  (--\S+)", self.command(program, "--help").stdout, re.M):
            self.assertRegex(manual.stdout, rf"\n {{7}}{option}\s")

        for line, expected in (("--to", "--tolerance --tour"), ("--bench mat", "matmul mat4"), ("--type f", "f32 f64"),
                               ("sort --method radix,bi", "radix,bitonic radix,bitonic-fused"), ("--method au", "auto"), ("--race q", ""),
                               ("pi --view b", "board"), ("--pattern wa", "waves"), ("--size ", ""), ("--input ", ""),
                               ("--method Op", ""), ("--check a.cl so", "")):
            self.assertEqual(self.completions(line), expected, line)

    def test_fetchcontent_needs_no_window_no_opencl_and_no_python(self):
        (self.folder / "CMakeLists.txt").write_text(CONSUMER.format(source=SOURCE))
        (self.folder / "main.c").write_text(MAIN)
        hidden = self.folder / "hidden"  # these come before the system's headers
        for header in ("GLFW/glfw3.h", "CL/cl.h", "EGL/egl.h", "GL/gl.h", "GL/glcorearb.h", "cglm/cglm.h", "png.h", "jansson.h"):
            (hidden / header).parent.mkdir(parents=True, exist_ok=True)
            (hidden / header).write_text("#error not installed\n")
        for name in ("python", "python3", "glad"):
            (hidden / name).symlink_to("/bin/false")
        env = {"PATH": f"{hidden}:{os.environ['PATH']}", "PKG_CONFIG_LIBDIR": str(hidden), "CFLAGS": f"-I{hidden}"}
        self.command("cmake", "-S", ".", "-B", "built", env=env)
        self.command("cmake", "--build", "built", env=env)
        self.assertIn("get_proc_address", self.command("built/consumer").stdout)
        self.assertNotRegex(self.command("ldd", "built/consumer").stdout, "GL|glfw|OpenCL")


main()
