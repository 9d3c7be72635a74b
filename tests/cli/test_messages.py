"""Help, --profile, --quiet and progress."""

import contextlib
import os
import pty
import re
import subprocess

import pytest

COMMANDS = ["apply", "run", "check", "info", "filters", "devices"]


def test_help_names_each_command(succeeds):
    shown = succeeds("--help").stdout
    assert [command for command in COMMANDS if command not in shown] == []


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help(succeeds, command):
    assert f"voxflow {command}" in succeeds(command, "--help").stdout


def test_version(succeeds):
    assert re.fullmatch(r"voxflow \d+\.\d+\.\d+\n", succeeds("--version").stdout)


def test_profile_shows_each_node_and_what_was_fused(succeeds, flow):
    pipeline = flow(
        "scan = read path=scan.nii",
        "smooth = gaussian scan sigma=1",
        "limited = clamp smooth max=150",
        "bright = threshold limited lower=90",
        "write bright path=out.nii",
    )
    header, *lines = succeeds("run", pipeline, "--profile").stderr.splitlines()
    for column in ("ms", "device", "uploaded", "downloaded", "fused"):
        assert column in header
    nodes = {line.split()[0]: line for line in lines if line}
    assert {"scan", "smooth", "limited", "bright"} <= set(nodes)
    assert "bright" in nodes["limited"]
    assert "bright" not in nodes["smooth"]


def test_quiet_hides_warnings_but_not_errors(succeeds, fails):
    command = ("apply", "scan.nii", "dilate", "radius=0.2", "-o", "out.nii")
    assert succeeds(*command).stderr
    assert not succeeds(*command, "--quiet").stderr
    assert "absent.nii" in fails(1, "apply", "absent.nii", "-o", "out.nii", "--quiet")


@pytest.fixture
def on_a_terminal(program, tmp_path_factory):
    """Returns what a terminal gets from a job that is long because it has to compile."""

    def run(*options, keys=()):
        caches = tmp_path_factory.mktemp("caches")
        env = {"TERM": "xterm", "VOXFLOW_CACHE_DIR": caches, "POCL_CACHE_DIR": caches}
        words = [
            "apply",
            "scan.nii",
            *keys,
            "clamp",
            "min=1",
            "gaussian",
            "sigma=1",
            "-o",
            "out.nii",
        ]
        screen, terminal = pty.openpty()
        shown = b""
        with subprocess.Popen(
            [program, *words, *options], stderr=terminal, env=os.environ | env
        ) as job:
            os.close(terminal)
            with contextlib.suppress(OSError):  # how Linux says that the other end has closed
                while chunk := os.read(screen, 4096):
                    shown += chunk
        os.close(screen)
        assert job.returncode == 0, shown
        return shown.decode()

    return run


def test_progress_rewrites_one_line_of_a_terminal(on_a_terminal):
    shown = on_a_terminal()
    assert re.search(r"\r.*\d+%", shown)
    assert "\n" not in shown


def test_progress_counts_the_frames_of_a_stream_of_unknown_length(on_a_terminal):
    shown = on_a_terminal(keys=("rate=1000",))
    assert "\rframe 1 " in shown


def test_quiet_hides_progress(on_a_terminal):
    assert on_a_terminal("--quiet") == ""
