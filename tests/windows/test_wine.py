"""The program from the Windows .zip, under Wine. scripts/windows.sh --test runs this."""

import io
import json
import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

import numpy as np
from PIL import Image

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from desktop import WindowCase, start_display
from harness import UNTRACEABLE, environment, main

WINDOWS_BUILD = Path(os.environ["WARPSCOPE_WINDOWS_BUILD"])
GREEN, RED = (0x5F, 0xDC, 0x9C), (0xFF, 0x64, 0x70)
WINE = {"WINEPREFIX": str(WINDOWS_BUILD / "wine"), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml=",
        "LC_ALL": "C.UTF-8"}
# Debian has no ffmpeg for Windows. This stand-in copies its input to the file that it is given.
ENCODER = """
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
int main(int count, char **words) {
    static char block[65536];
    FILE *file = fopen(words[count - 1] + strlen("file:"), "wb");
    _setmode(0, _O_BINARY);
    for (size_t size; file && (size = fread(block, 1, sizeof block, stdin));) fwrite(block, 1, size, file);
    return !file;
}
"""
COMPLAINER = '#include <stdio.h>\nint main(void) { fputs("no such codec\\n", stderr); return 1; }'
# Holds a file open as Excel does, until its input ends.
HOLDER = """
#include <stdio.h>
#include <windows.h>
int main(int count, char **words) {
    HANDLE file = CreateFileA(words[1], GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    puts(file == INVALID_HANDLE_VALUE ? "failed" : "held");
    fflush(stdout);
    return getchar() != EOF;
}
"""


def setUpModule():
    global UNPACKED, DISPLAY
    scratch = tempfile.TemporaryDirectory(suffix=" Programme ü")
    unittest.addModuleCleanup(scratch.cleanup)
    zipfile.ZipFile(max(WINDOWS_BUILD.glob("warpscope-*.zip"), key=os.path.getmtime)).extractall(scratch.name)
    (UNPACKED,) = Path(scratch.name).iterdir()
    DISPLAY = start_display(unittest.addModuleCleanup)
    wine = environment({**WINE, **DISPLAY})
    unittest.addModuleCleanup(subprocess.run, ["wineserver", "-k"], env=wine)
    # Wine's own processes start now and stay, so that they hold no test's pipes open.
    Path(WINE["WINEPREFIX"]).mkdir(exist_ok=True)
    for words in (["wineserver", "-p"], ["wineboot", "-u"]):
        subprocess.run(words, env=wine, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


class Wine(WindowCase):
    def start_display(self):
        return {**WINE, **DISPLAY}

    def program(self):
        return ["wine", UNPACKED / "warpscope.exe"]

    def warpscope(self, line, *more, env=None, **options):
        return super().warpscope(line, *more, env={**self.display, **(env or {})}, **options)

    def shows(self, colour):
        return (self.pixels()[400:, 980:] == colour).all(axis=2).any()

    def test_the_zip_is_complete_and_needs_only_windows(self):
        for name in ("README.md", "docs/window.md", "LICENSE", "FONT-LICENCES", "licences/libuv1.txt", "dropin/warpscope.c"):
            self.assertTrue((UNPACKED / name).is_file(), name)
        headers = self.command("x86_64-w64-mingw32-objdump", "-p", UNPACKED / "warpscope.exe").stdout
        self.assertLessEqual({name.lower() for name in re.findall(r"DLL Name: (\w+)", headers)},
                             {"advapi32", "dbghelp", "gdi32", "iphlpapi", "kernel32", "msvcrt", "ole32", "opengl32", "shell32", "user32", "userenv", "ws2_32"})
        self.assertRegex(headers, "(?s)AmdPowerXpressRequestHighPerformance.*NvOptimusEnablement")

    def test_every_workload_is_verified(self):
        rows = self.report("sort mat4 pi reduce scan select --size 3000 --repeat 1 --no-peaks")["benchmarks"]
        report = self.report("matmul transpose --size 70 --repeat 1 --no-peaks")
        self.assertEqual(report["context"]["gl_context"], "wgl")
        self.assertGreaterEqual(len(rows + report["benchmarks"]), 40)
        self.assertEqual([row["name"] for row in rows + report["benchmarks"] if not row["verified"]], [])

    def test_without_opencl_it_sorts_and_says_what_to_install(self):
        bare = {"WINEDLLOVERRIDES": "mscoree,mshtml,opencl="}
        self.assertIn("µs", self.warpscope("--bench sort --method radix --size 99 --no-peaks", env=bare).stdout)
        self.assertIn("NVIDIA, AMD or Intel", self.warpscope("--devices", env=bare).stdout)
        self.assertIn("install", self.warpscope("pi --screenshot shot.png", env=bare, status=3).stderr)

    def test_any_name_and_any_encoding(self):
        (self.folder / "数据 é").mkdir()
        for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"):
            (self.folder / "数据 é/цены.csv").write_bytes("n;größe\r\n1;3,5\r\n2;1,25\r\n".encode(encoding))
            self.warpscope("--bench sort --method radix --no-peaks --column größe --input", "数据 é\\цены.csv", "--output", "数据 é\\🙂.csv")
            np.testing.assert_array_equal(np.loadtxt(self.folder / "数据 é/🙂.csv"), [1.25, 3.5])
        self.assertEqual(len(list((self.folder / "数据 é").iterdir())), 2)
        self.assertIn("No such file", self.warpscope("--bench sort --size 9 --json", "gone\\x.json", status=2).stderr)

    def test_output_can_go_to_nul(self):
        self.warpscope("--bench sort --method radix --size 9 --no-peaks --json NUL --csv nul --output NUL")
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_binary_data_passes_through_the_streams(self):
        keys, sent = np.array([0x0A0D1A0A, 10, 26, 13, 0x1A1A1A1A], np.uint32), io.BytesIO()
        np.save(sent, keys)
        result = self.warpscope("--bench sort --method radix --no-peaks --input - --output -", input=sent.getvalue(), text=False)
        np.testing.assert_array_equal(np.load(io.BytesIO(result.stdout)), np.sort(keys))

    def test_the_console_gets_whole_characters_and_colour(self):
        line = shlex.join([*map(str, self.program()), *"--bench reduce --size 99 --method tuned --no-peaks".split()])
        shown = self.command("script", "-qec", line, "/dev/null", env={**self.display, "TERM": "xterm"}, stdin=subprocess.DEVNULL).stdout
        self.assertIn("µs", shown)
        self.assertIn("\033[32m", shown)
        self.assertNotIn("\ufffd", shown)

    def test_the_cache_is_in_local_app_data(self):
        caches = list(Path(WINE["WINEPREFIX"]).glob("drive_c/users/*/AppData/Local"))
        for old in (path for cache in caches for path in cache.glob("warpscope/*")):
            old.unlink()
        self.warpscope("--bench reduce --method tuned --size 9")
        self.assertEqual(len([path for cache in caches for path in cache.glob("warpscope/*.json")]), 1)

    def test_a_screenshot_and_a_recording(self):
        self.assertTrue((self.picture("matmul --method tiled --view scope") == GREEN).all(axis=2).any())
        self.warpscope("sort --size 8 --window 400x300 --seconds 0.1 --no-baseline --record", "a\\b\\frames")
        self.assertEqual(np.asarray(Image.open(self.folder / "a/b/frames/00001.png")).shape, (300, 400, 3))
        line = "sort --size 8 --window 400x300 --seconds 0.1 --no-baseline --record fïlm.mp4"
        self.assertIn("ffmpeg", self.warpscope(line, status=2).stderr)
        self.command("x86_64-w64-mingw32-gcc-posix", "-x", "c", "-", "-o", "ffmpeg.exe", input=ENCODER)
        self.warpscope(line)
        self.assertEqual((self.folder / "fïlm.mp4").stat().st_size, len(list(self.folder.glob("a/b/frames/*"))) * 400 * 300 * 3)

    def test_f_keys_switch_methods(self):
        self.open("sort")
        for key, method in (("F2", "bitonic"), ("F3", "batched"), ("F4", "two-phase"), ("F1", "merge")):
            self.press(key)
            self.wait_until(lambda: self.title() == f"warpscope: sort / {method}" and self.shows(GREEN), f"{method} is verified")
        self.quit()

    def test_a_live_edit_turns_the_verdict(self):
        self.warpscope("--dump-source src")
        self.open("matmul --source-dir src")
        self.wait_until(lambda: self.shows(GREEN), "it is verified")
        self.edit_source("kernels/matmul/naive.cl", "float sum = 0;", "float sum = 1;")
        self.wait_until(lambda: self.shows(RED), "it is wrong")
        self.quit(status=1)

    def test_grading(self):
        self.warpscope("--dump-source src")
        right = "// warpscope: matmul\n#define TILE 16\n" + (self.folder / "src/kernels/matmul/tiled.cl").read_text()
        (self.folder / "hw").mkdir()
        for name, text in (("Zoë", right), ("racy", right.replace("barrier(CLK_LOCAL_MEM_FENCE);", ""))):
            (self.folder / f"hw/{name}.cl").write_text(text, newline="\r\n")
        graded = json.loads(self.warpscope("--json - --check", "hw\\*.cl", status=1).stdout)["submissions"]
        self.assertEqual({row["path"]: row["outcome"] for row in graded}, {"hw\\Zoë.cl": "correct", "hw\\racy.cl": "race"})
        self.assertIn("matmul/Zoë/16x16x16", self.warpscope("--bench --method Zoë --size 16 --no-peaks --csv - --kernel", "hw\\Zoë.cl").stdout)

    def test_conform_gives_a_command_for_windows(self):
        self.edit_source("kernels/matmul/naive.cl", "float sum = 0;", "float sum = 1;")
        shown = self.warpscope("--conform matmul --method naive --size 3 --pattern integers --tile 8 --source-dir", "src\\", status=1)
        self.assertIn('--source-dir "src\\\\" ', shown.stdout)
        self.assertIn("only one thing", self.warpscope("--bench reduce --size 9 --json r.json --csv R.JSON", status=2).stderr)

    def test_a_printed_command_gives_a_shell_nothing_to_expand(self):
        self.edit_source("kernels/matmul/naive.cl", "float sum = 0;", "float sum = 1;")
        (self.folder / "src").rename(self.folder / "%OS% $HOME`n\u201d")
        shown = self.warpscope("--conform matmul --method naive --size 3 --pattern integers --tile 8 --source-dir",
                               "%OS% $HOME`n\u201d", status=1)
        word = re.search('--source-dir (".*") ', shown.stdout)[1]
        self.assertEqual(word, '"$([char]37)OS$([char]37) $([char]36)HOME$([char]96)n$([char]8221)"')
        (self.folder / "echo.bat").write_text(f"@echo {word}\n")
        self.assertEqual(self.command("wine", "cmd", "/c", ".\\echo.bat", env=self.display).stdout.strip(), word)
        (self.folder / "scenes.txt").write_text(f"sort --input {word}\n")
        self.assertIn("%OS% $HOME`n\u201d", self.warpscope("--scenes scenes.txt --record frames", status=2).stderr)

    def test_the_encoders_messages_reach_the_console(self):
        self.command("x86_64-w64-mingw32-gcc-posix", "-x", "c", "-", "-o", "ffmpeg.exe", input=COMPLAINER)
        line = shlex.join([*map(str, self.program()), *"sort --size 8 --window 400x300 --seconds 0.1 --record a.mp4".split()])
        shown = self.command("script", "-qec", line, "/dev/null", env={**self.display, "TERM": "xterm"},
                             stdin=subprocess.DEVNULL, status=2).stdout
        self.assertIn("codec", re.sub(r"\033\[[\d?]*\w", "", shown))

    def test_a_report_whose_file_is_open_elsewhere_is_kept(self):
        self.command("x86_64-w64-mingw32-gcc-posix", "-x", "c", "-", "-o", "holder.exe", input=HOLDER)
        (self.folder / "r.csv").write_text("old")
        with subprocess.Popen(["wine", "holder.exe", "r.csv"], cwd=self.folder, env=environment(self.display), text=True,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
            self.assertEqual(holder.stdout.readline(), "held\n")
            result = self.warpscope("--bench sort --method radix --size 9 --no-peaks --csv r.csv", status=2)
        self.assertIn("the new file is r.new.csv", result.stderr)
        self.assertEqual((self.folder / "r.csv").read_text(), "old")
        self.assertIn("sort/radix/9", (self.folder / "r.new.csv").read_text())

    def test_a_crash_or_a_hang_costs_one_case(self):
        # The crash is on one of PoCL's own threads, so Wine cannot say what kind it was.
        for fault, how in (("*(volatile global int *)8 = 1;", "ended"), ("while (((volatile global float *)c)[0] != 7.25f);", "limit")):
            self.edit_source("kernels/matmul/naive.cl", "float sum = 0;", f"{UNTRACEABLE} {fault} float sum = 0;")
            rows = self.report("matmul --method naive,tiled --size 16 --no-baseline --no-peaks --timeout 4 --source-dir src", status=3)["benchmarks"]
            self.assertEqual([row["verified"] for row in rows], [0, 1])
            self.assertIn(how, rows[0]["error_message"])
            (self.folder / "src/kernels/matmul/naive.cl").unlink()

    def test_ctrl_c_keeps_the_finished_rows(self):
        process = subprocess.Popen([*self.program(), *"--bench sort --size 2^10..2^22 --no-peaks --json rows.json".split()],
                                   cwd=self.folder, env=environment(self.display), stdout=subprocess.PIPE, text=True)
        self.addCleanup(process.kill)
        while "ok: " not in (line := process.stdout.readline()):
            self.assertNotEqual(line, "")
        process.send_signal(signal.SIGINT)  # which Wine turns into the console's event
        process.communicate(timeout=60)
        self.assertEqual(process.returncode, 130)
        self.assertGreater(len(json.loads((self.folder / "rows.json").read_text())["benchmarks"]), 0)


main()
