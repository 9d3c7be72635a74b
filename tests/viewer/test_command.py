"""The words and messages of `voxflow view`."""

from pathlib import Path

import pytest

from viewer.phantoms import ramp, save


@pytest.fixture(autouse=True)
def scan(folder):
    save("scan.nii", ramp(2))
    Path("a.flow").write_text("param input\nscan = read path=$input\n", encoding="ascii")


def test_a_missing_display_points_to_screenshot(voxflow):
    result = voxflow("view", "scan.nii")
    assert result.returncode == 1
    assert "no display" in result.stderr and "--screenshot" in result.stderr


def test_a_missing_driver_is_named(voxflow):
    hidden = {"__EGL_VENDOR_LIBRARY_FILENAMES": "none.json"}
    result = voxflow("view", "scan.nii", "--screenshot", "a.png", env=hidden)
    assert result.returncode == 1 and "libegl-mesa0" in result.stderr


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ("", 2, "name what to show"),
        ("absent.nii", 1, "absent.nii"),
        ("scan.nii --size 9x9", 2, "--size"),
        ("scan.nii layout=axil", 2, "axial"),
        ("scan.nii window=5,1", 2, "low and then a high"),
        ("labels=true scan.nii", 2, "must follow"),
        ("scan.nii a.flow", 2, "must come first"),
        ("scan.nii " * 17, 2, "at most 16"),
        ("a.flow", 2, "input=VALUE"),
    ],
)
def test_wrong_words_are_refused(voxflow, words, status, cause):
    result = voxflow("view", *words.split(), "--screenshot", "a.png")
    assert result.returncode == status and cause in result.stderr
    assert not Path("a.png").exists()


def test_any_file_name_shows_and_the_profile_says_how(voxflow):
    name = "Hämatom $1 #2.nii"
    Path("scan.nii").rename(name)
    for words in ([name, name], ["a.flow", f"input={name}"]):
        result = voxflow("view", *words, "--screenshot", "a.png", "--size", "64x64", "--profile")
        assert result.returncode == 0 and "copied" in result.stderr, result.stderr


@pytest.mark.parametrize("view", ["", "view scan big big.table points"])
def test_a_pipeline_that_is_used_counts_as_one_node(voxflow, view):
    Path("points.csv").write_text("x,y,z\n1,2,3\n")
    Path("inner.flow").write_text(
        "param input\nscan = read path=$input\nmask = threshold scan lower=1\n"
        "table = stats scan mask\noutput mask\noutput table\n"
    )
    Path("a.flow").write_text(
        f"scan = read path=scan.nii\npoints = read path=points.csv\nbig = inner.flow scan\n{view}\n"
    )
    result = voxflow("view", "a.flow", "--screenshot", "a.png", "--size", "64x64", "--profile")
    assert result.returncode == 0, result.stderr
    drawn = [line.split()[0] for line in result.stderr.splitlines() if "copied" in line]
    assert drawn == ["scan", "big"]
    assert "big/" not in result.stderr


def test_other_commands_load_no_graphics_library(voxflow):
    result = voxflow("apply", "scan.nii", "snapshot", "-o", "a.png", env={"LD_DEBUG": "files"})
    assert result.returncode == 0 and "libvoxflow" in result.stderr
    for library in ("libGL", "libEGL", "libX11", "libglfw", "libepoxy", "viewer.so"):
        assert library not in result.stderr
