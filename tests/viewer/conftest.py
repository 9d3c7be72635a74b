"""Every test here runs in a folder of its own, and has no display unless it opens a window."""

import shutil

import pytest

from viewer.phantoms import picture
from viewer.screen import Screen, Window


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    return tmp_path


@pytest.fixture
def screenshot(voxflow):
    """Takes the words of `view`, and returns the picture."""

    def take(words, size="200x200"):
        result = voxflow("view", *words.split(), "--screenshot", "shot.png", "--size", size)
        assert result.returncode == 0, result.stderr
        return picture("shot.png")

    return take


@pytest.fixture
def open_window(program, tmp_path_factory):
    """Takes the words of `view`. `prepare` gets the screen before the program starts."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.fail("install xvfb and xdotool", pytrace=False)
    screens, windows = [], []

    def start(words, size=(400, 430), prepare=None):
        screens.append(Screen(tmp_path_factory.mktemp("screen"), size))
        if prepare:
            prepare(screens[-1])
        windows.append(Window(screens[-1], program, words.split()))
        windows[-1].focus()
        return windows[-1]

    yield start
    for window in windows:
        window.process.kill()
        window.process.communicate()
    for screen in screens:
        screen.close()
