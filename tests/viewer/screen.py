"""A private X server, and the viewer's window on it as a user sees and works it."""

import os
import struct
import subprocess
import time

import numpy as np

PATIENCE = 240  # seconds; only so that a hang ends
PER_MM = 400 * 0.92 / 32  # of a phantom in a view of 400 pixels
ERROR_CARD, ACCENT = (58, 21, 22), (86, 164, 255)


def wait_for(condition, what):
    """Returns the first true value of `condition`."""
    end = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < end, f"waited in vain for {what}"
        time.sleep(0.05)
    return result


class Screen:
    def __init__(self, folder, size):
        self.size = size
        self._file = folder / "Xvfb_screen0"
        reader, writer = os.pipe()
        command = f"Xvfb -displayfd {writer} -noreset -screen 0 {size[0]}x{size[1]}x24 -fbdir"
        self._server = subprocess.Popen(
            [*command.split(), folder, "-nolisten", "tcp", "-nocursor"],
            pass_fds=[writer],
            stderr=subprocess.DEVNULL,
        )
        os.close(writer)
        with os.fdopen(reader) as pipe:
            self.name = ":" + pipe.readline().strip()
        self.environment = os.environ | {"DISPLAY": self.name}

    def close(self):
        self._server.terminate()
        self._server.wait()

    def pixels(self):
        """Rows of RGB, from the server's XWD file."""
        data = self._file.read_bytes()
        header = struct.unpack(">25I", data[:100])
        start = header[0] + 12 * header[19]
        return np.frombuffer(data, np.uint8, offset=start).reshape(*self.size[::-1], 4)[..., 2::-1]

    def do(self, *words):
        """Runs xdotool, and returns what it prints."""
        command = ["xdotool", *" ".join(map(str, words)).split()]
        return subprocess.run(
            command, env=self.environment, capture_output=True, text=True, check=False
        ).stdout.strip()


class Window:
    def __init__(self, screen, program, arguments):
        self.screen = screen
        self.process = subprocess.Popen(
            [program, "view", *map(str, arguments), "--size", "{}x{}".format(*screen.size)],
            env=screen.environment,
            stderr=subprocess.PIPE,
            text=True,
        )

    def focus(self):
        """There is no window manager to do it."""
        find = "search --onlyvisible --name voxflow$"
        self.id = self.until(lambda _: self.screen.do(find), "the window")
        self.screen.do("windowfocus --sync", self.id)

    def until(self, condition, what):
        """Waits until the window's pixels meet the condition."""

        def is_met():
            assert self.process.poll() is None, self.process.stderr.read()
            return condition(self.screen.pixels().astype(int))

        return wait_for(is_met, what)

    def until_grey(self, point, level):
        x, y = point
        self.until(lambda pixels: np.abs(pixels[y, x] - level).max() <= 2, f"{level} at {point}")

    def until_title(self, title):
        self.until(lambda _: self.screen.do("getwindowname", self.id) == title, title)

    def press(self, *keys):
        self.screen.do("key", *keys)

    def click(self, point, button=1, times=1):
        self.screen.do("mousemove", *point, "click --delay 20 --repeat", times, button)

    def drag(self, start, end, button=1):
        self.screen.do(
            "mousemove", *start, "mousedown", button, "mousemove", *end, "mouseup", button
        )

    def quit(self):
        self.press("ctrl+q")
        return self.until_ended()

    def until_ended(self):
        """Returns what the program printed."""
        _, messages = self.process.communicate(timeout=PATIENCE)
        assert self.process.returncode == 0, messages
        return messages
