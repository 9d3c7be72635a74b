"""Statements, variables, messages and the commands that take .fpl files."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import voxflow as vf
from checkout import CHECKOUT
from fpl.files import assert_same, block, export, load, noise, save, voxels

SCAN = noise((20, 27))
SCRIPT = CHECKOUT / "scripts" / "document_fast.py"
BRIGHT = """\
PipelineName "Bright parts, for @@ nobody"
PipelineDescription Thresholds a scan
PipelineOutputData mask bright 0
Attribute classes "Dark;Bright"

ProcessObject scan ImageFileImporter
Attribute filename @@scan@@
ProcessObject bright BinaryThresholding

# a blank line and a comment end no block
Attribute lower-threshold 3
Attribute lower-threshold @@low=100@@
Input 0 scan
"""
SAVE = export("bright", '@@stem=$CURRENT_PATH$/my mask@@".mhd"')


@pytest.fixture(autouse=True)
def scan(folder):
    save("a.mhd", SCAN)


def from_level(low, image=SCAN):
    return (image >= low).astype("u1")


@pytest.mark.parametrize(
    "text",
    [
        BRIGHT + SAVE,
        "\ufeff" + (BRIGHT + SAVE).replace("\n", " \r\n\t"),
        BRIGHT.replace(" ", "\t ") + SAVE,
        BRIGHT.replace("Attribute lower-threshold @@low=100@@\n", "")
        + "Attribute lower-threshold 100,5\nAttribute classes a;b\n"
        + SAVE,
        "Frobnicate this\n" + load("scan", "gone.mhd") + BRIGHT + SAVE,
        BRIGHT + SAVE + load("unused", "gone.mhd"),
    ],
    ids=["plain", "windows", "tabs", "late attributes", "reused id", "unused object"],
)
def test_text_rules(command, text):
    command(text, "--scan", "a.mhd")
    assert_same(voxels("my mask.mhd"), from_level(100))


def test_windows_paths_with_spaces(command, folder):
    (folder / "my scans").mkdir()
    other = save("my scans/b.mhd", SCAN[::-1])
    text = load("b", r'"$CURRENT_PATH$\my scans\b.mhd"') + export("b", r"@@to=my scans\c@@")
    command("\ufeff" + text.replace("\n", "\r\n"))
    assert_same(voxels("my scans/c.mhd"), other)


def test_an_undeclared_source_says_what_to_add(command):
    assert "needs a PipelineInputData line" in command(export("stream"), status=2).stderr


def test_an_unused_object_that_fails_changes_no_other(command):
    volume = save("v.mhd", noise((4, 5, 6)))
    unused = load("gone") + block("blur", "GaussianSmoothing", "gone")
    command(unused + load("v") + block("t", "ImageTransposer", "v", axes="2 1 0") + export("t"))
    assert_same(voxels(), volume.T)


def test_variables_in_both_forms_and_unused_ones(command):
    words = "--low", "-5", "low=30", "--verbose", "--stem", "$x=@@y@@", "--lwo", "1", "--profile"
    messages = command(BRIGHT + SAVE, "scan=a.mhd", *words).stderr
    assert "no variable 'lwo'" in messages
    assert "compile_ms" in messages
    assert_same(voxels("$x=@@y@@.mhd"), from_level(30))


def test_a_variable_wins_over_a_flag_of_its_name(command):
    text = BRIGHT.replace("@@low=", "@@device=") + export("bright", "@@a=x=@@@@b=@@@@a@@")
    command(text, "--scan", "a.mhd", "--device", "40", "--device=cpu")
    assert_same(voxels("x=x=.mhd"), from_level(40))


def test_a_value_adds_no_words_or_nodes(command, folder):
    sneaked = "7\n" + export("scan", "sneaked.mhd")
    command(BRIGHT + SAVE, "--scan", "a.mhd", "--low", sneaked)
    assert not (folder / "sneaked.mhd").exists()
    assert "a.mhd start=1" in command(BRIGHT + SAVE, "--scan", "a.mhd start=1", status=1).stderr
    text = BRIGHT + export("@@source@@")
    assert "'bright 0'" in command(text, "scan=a.mhd", "source=bright 0", status=2).stderr


def test_folders(voxflow, folder):
    (folder / "sub").mkdir()
    text = load("a", "$TEST_DATA_PATH$a.mhd") + export("a", "$CURRENT_PATH$copy")
    (folder / "sub" / "x.FPL").write_text(text)
    assert voxflow("run", "sub/x.FPL", "--TEST_DATA_PATH", folder).returncode == 0
    assert_same(voxels("sub/copy.mhd"), SCAN)


@pytest.mark.parametrize(
    ("lines", "place", "message"),
    [
        ("ProcessObject x BoundingBoxNetwork", "1:17", "BoundingBoxNetwork is not supported"),
        ("ProcessObject x Dilatoin", "1:17", "did you mean 'Dilation'"),
        ("Atribute threshold 70", "1:1", "did you mean 'Attribute'"),
        ("ProcessObject x Dilation\nInput 0 scan\nAttribute kernel-sise 5", "3:23", "did you mean"),
        ("ProcessObject x", "1:16", "a word is missing"),
        ("ProcessObject x Dilation", "1:15", "needs `Input 0`"),
        ("ProcessObject x ImageResizer\nInput 0 scan", "1:15", "needs `Attribute size`"),
        ("ProcessObject x Dilation\nAttribute kernel 3", "2:18", "no attribute 'kernel'"),
        ("ProcessObject x Dilation\nAttribute kernel-size 4\nInput 0 scan", "2:23", "must be odd"),
        ("ProcessObject x Dilation\nAttribute kernel-size\nInput 0 scan", "2:22", "has no value"),
        ("ProcessObject x Erosion\nAttribute kernel-size @@k@@\nInput 0 scan", "2:23", "--k VALUE"),
        ("ProcessObject x ImageFlipper\nAttribute depth 1\nInput 0 scan", "2:17", "true or false"),
        ("ProcessObject x Dilation\nInput 0 later", "2:9", "no earlier object is called 'later'"),
        ("ProcessObject x Dilation\nInput 1 scan", "2:9", "no input port 1"),
        ("ProcessObject x Dilation\nInput 0 scan 1", "2:9", "no output port 1"),
        ("PipelineOutputData x nowhere 0", "1:22", "'nowhere'"),
        ("Attribute a @@open", "1:1", "never closed"),
    ],
)
def test_mistakes_name_their_line_before_any_work(command, folder, lines, place, message):
    before = BRIGHT + SAVE
    line, column = place.split(":")
    shown = command(before + lines, "--scan", "a.mhd", status=2).stderr
    assert f"test.fpl:{before.count(chr(10)) + int(line)}:{column}: " in shown
    assert message in shown
    assert not (folder / "my mask.mhd").exists()


def test_a_missing_path_is_an_error_to_run_and_a_warning_to_check(command):
    assert "test.fpl:7:" in command(BRIGHT + SAVE, status=2).stderr
    assert "'scan' has no value" in command(BRIGHT + SAVE, name="check").stderr


def test_the_flow_keeps_paths_as_params(command, voxflow, folder):
    stem = "it's #1 $x"
    flow = command(BRIGHT + SAVE, "--flow", "--low", 9, "--stem", stem, name="check").stdout
    (folder / "same.flow").write_text(flow)
    assert voxflow("run", "same.flow", "scan=a.mhd").returncode == 0
    assert_same(voxels(f"{stem}.mhd"), from_level(9))


def test_batch_sets_variables_and_saves_outputs(command, folder):
    other = save("b.mhd", SCAN[::-1])
    command(BRIGHT, "--inputs", "a.mhd", "b.mhd", "--out", "r", "--low", 50, name="batch")
    assert_same(voxels("r/b/mask.nrrd"), from_level(50, other))
    (folder / "t.csv").write_text("case,scan,low\none,a.mhd,10\ntwo,b.mhd,200\n")
    command(BRIGHT + export("bright", "@@out@@/m"), "--table", "t.csv", "--out", "s", name="batch")
    assert_same(voxels("s/one/m.mhd"), from_level(10))
    assert_same(voxels("s/two/m.mhd"), from_level(200, other))


def test_python_supplies_data_and_takes_outputs(folder):
    threshold = block("t", "BinaryThresholding", "given", lower_threshold="@@low@@")
    outputs = "PipelineOutputData mask t 0\nPipelineOutputData again t 0"
    (folder / "x.fpl").write_text(f'PipelineInputData given "A scan"\n{threshold}{outputs}')
    results = vf.run("x.fpl", given=vf.read("a.mhd"), low=77)
    assert_same(np.asarray(results["mask"]), from_level(77))
    assert_same(np.asarray(results["again"]), from_level(77))


@pytest.mark.parametrize(
    ("shown", "line"),
    [
        ("", "view scan mask window=0,200 opacity=0.25"),
        ("View v over\nAttribute 2Dmode true", "view mask opacity=0.25"),
        ("View v over\nWindow w SimpleWindow2D\nInput 0 under", "view scan window=0,200"),
        ("Window w SlicerWindow\nInput 0 scan\nInput 1 bright", "view scan mask"),
    ],
)
def test_renderers_become_a_view_that_run_skips(command, shown, line):
    renderers = (
        "Renderer under ImageRenderer\nAttribute window 200\nAttribute level 100\nInput 0 scan\n"
        "Renderer over SegmentationRenderer\nAttribute opacity 0.25\nInput 0 bright 0\n"
        'Attribute label-colors "1" "red"\n'
    )
    text = BRIGHT + SAVE + renderers + shown
    assert command(text, "scan=a.mhd", "--flow", name="check").stdout.endswith(f"= {line}\n")
    command(text, "scan=a.mhd")
    assert_same(voxels("my mask.mhd"), from_level(100))


def test_a_heatmap_is_shown_as_classes(command):
    text = load("a") + "Renderer h HeatmapRenderer\nAttribute min-confidence 0.25\nInput 0 a"
    words = " ".join(command(text, "--flow", name="check").stdout.split())
    assert words.endswith("h-argmax = argmax a threshold=0.25 h-view = view h-argmax")


def test_view_draws_the_renderers(command):
    text = BRIGHT + "Renderer r ImageRenderer\nInput 0 scan"
    command(text, "--scan", "a.mhd", "--screenshot", "v.png", "--size", "200x150", name="view")
    picture = np.asarray(Image.open("v.png"))
    assert picture.shape[:2] == (150, 200)
    assert len(np.unique(picture)) > 100


def test_the_table_of_types_is_current():
    result = subprocess.run([sys.executable, SCRIPT, "--check"], capture_output=True, check=False)
    assert result.returncode == 0, result.stderr


def test_every_supported_type_is_tested():
    tests = "".join(path.read_text() for path in Path(__file__).parent.glob("test_*.py"))
    rows = (SCRIPT.parents[1] / "docs" / "fast.md").read_text().splitlines()
    names = [row.split("`")[1] for row in rows if "` | yes" in row or "` | differs" in row]
    assert len(names) > 50
    assert [name for name in names if f'"{name}"' not in tests] == []
