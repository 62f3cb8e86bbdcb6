"""The real window, on an X server of its own."""

import os
import queue
import struct
import subprocess
import threading
import time

import numpy as np

from harness import Case, environment


def start_display(add_cleanup):
    reader, writer = os.pipe()
    server = subprocess.Popen(["Xvfb", "-displayfd", str(writer), "-screen", "0", "1920x1080x24", "-noreset"],
                              pass_fds=[writer], stderr=subprocess.DEVNULL)
    os.close(writer)
    add_cleanup(server.wait)
    add_cleanup(server.terminate)
    with os.fdopen(reader) as pipe:
        return {"DISPLAY": ":" + pipe.readline().strip()}


class WindowCase(Case):
    def setUp(self):
        super().setUp()
        self.display = self.start_display()

    def start_display(self):
        return start_display(self.addCleanup)

    def open(self, line, *more, env=None):
        self.process = subprocess.Popen([*self.program(), *line.split(), *more], cwd=self.folder, text=True,
                                        env=environment({**self.display, **(env or {})}),
                                        stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.addCleanup(self.process.stdout.close)
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)
        self.lines = queue.Queue()
        threading.Thread(target=lambda: [self.lines.put(line.rstrip("\n")) for line in self.process.stdout],
                         daemon=True).start()
        self.window = self.xdotool("search", "--sync", "--onlyvisible", "--name", "warpscope: ")
        self.xdotool("mousemove", "--window", self.window, 700, 4, "windowfocus", self.window)

    def xdotool(self, *words):
        return self.command("xdotool", *words, env=self.display).stdout.strip()

    def press(self, *keys):
        self.xdotool("key", *keys)

    def title(self):
        return self.xdotool("getwindowname", self.window)

    def line(self):
        return self.lines.get(timeout=120)

    def pixels(self):
        dump = self.command("xwd", "-silent", "-id", self.window, env=self.display, text=False).stdout
        header = struct.unpack(">25I", dump[:100])
        width, height, depth, pitch = header[4], header[5], header[11] // 8, header[12]
        rows = np.frombuffer(dump[-height * pitch:], np.uint8).reshape(height, pitch)
        return rows[:, :width * depth].reshape(height, width, depth)[:, :, 2::-1].astype(int)

    def wait_until(self, condition, what):
        deadline = time.monotonic() + 120
        while not condition():
            self.assertIsNone(self.process.poll(), f"the program ended before {what}")
            self.assertLess(time.monotonic(), deadline, f"gave up waiting until {what}")
            time.sleep(0.05)

    def quit(self, status=0):
        self.press("Escape")
        self.assertEqual(self.process.wait(120), status)
