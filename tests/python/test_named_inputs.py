"""Inputs that a key names, and optional ones that are left out, in each front end."""

import subprocess
from pathlib import Path

import numpy as np
import pytest

import voxflow as vf

HERE = Path(__file__).resolve().parent
SOURCES = "a = read path=2.nii\nb = read path=3.nii\nc = read path=4.nii\nt = stats a\n"


@pytest.fixture(scope="module")
def plugins(program, tmp_path_factory):
    """By their ABI."""
    built = {abi: tmp_path_factory.mktemp("plugins") / "ports.so" for abi in (1, 2)}
    flags = [f"-I{HERE.parents[1]}/core/include", f"-L{program.parent}", "-lvoxflow", "-fPIC"]
    for abi, path in built.items():
        command = ["cc", "-shared", f"-DABI={abi}", HERE / "ports.c", *flags, "-o", path]
        subprocess.run(command, check=True)
    return built


@pytest.fixture(autouse=True)
def images(in_own_folder):
    """Each is as wide as its name says."""
    for width in (2, 3, 4):
        vf.write(vf.Image(np.ones((2, 2, width), "f4")), f"{width}.nii")


@pytest.fixture
def run_line(voxflow, plugins):
    def run(words, abi=2):
        Path("test.flow").write_text(f"{SOURCES}x = ports {words}\nwrite x path=out.csv\n")
        return voxflow("run", "test.flow", "--plugin", plugins[abi])

    return run


def written_row():
    return Path("out.csv").read_text().splitlines()[1]


@pytest.mark.parametrize(
    ("words", "row"),
    [
        ("a b c", "2,3,4,0,0,0,0"),
        ("a second-mask=b", "2,0,3,0,0,0,0"),
        ("second_mask=b c in=a", "2,4,3,0,0,0,0"),
        ("a t", "2,0,0,-1,0,0,0"),
        ("a t b", "2,3,0,-1,0,0,0"),
        ("a rows=t.out", "2,0,0,-1,0,0,0"),
        ("a level=7", "2,0,0,0,0,7,0"),
        ("a first-mask=7 rows=@t.max", "2,0,0,0,0,0,2"),
    ],
)
def test_a_pipeline_file(run_line, words, row):
    result = run_line(words)
    assert result.returncode == 0, result.stderr
    assert written_row() == row


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("a rows=b", "input 'rows' must be of the kind table, but 'b' is of the kind image"),
        ("a first-mask=t", "input 'first-mask' must be of the kind image"),
        ("t", "input 'in' must be of the kind image"),
        ("first-mask=b", "input 'in' is missing"),
        ("a first-mask=b first_mask=c", "input 'first-mask' is given twice"),
        ("a first-mask=missing", "no node is called 'missing'"),
    ],
)
def test_a_wrong_input_is_named(run_line, words, message):
    result = run_line(words)
    assert result.returncode == 2
    assert "test.flow:5:" in result.stderr
    assert message in result.stderr


def test_an_older_plugin_gets_no_input_after_one_that_is_left_out(run_line):
    assert run_line("a second-mask=b first-mask=c", abi=1).returncode == 0
    assert written_row() == "2,4,3,0,0,0,0"
    message = run_line("a second-mask=b", abi=1).stderr
    assert "input 'second-mask' can be given only together with 'first-mask'" in message


def test_on_the_command_line_the_key_takes_a_file(succeeds, plugins):
    words = ["ports", "second-mask=3.nii", "first-mask=7", "-o", "out.csv"]
    succeeds("apply", "2.nii", *words, "--plugin", plugins[2])
    assert written_row() == "2,0,3,0,0,0,1"


def test_in_python(python, plugins):
    code = """
import voxflow as vf
a, b, t = vf.read("2.nii"), vf.read("3.nii"), {"x": [1]}
for table in vf.ports(a, second_mask=b), vf.ports(a, t), vf.ports(a, None, b, rows=t):
    print(*(int(column[0]) for column in table.values()))
vf.ports(a, first_mask=t)
"""
    output, errors = python(code, VOXFLOW_PLUGIN_PATH=str(plugins[2].parent)).communicate()
    assert output.splitlines() == ["2 0 3 0 0 0 0", "2 0 0 -1 0 0 0", "2 0 3 -1 0 0 0"]
    assert "input 'first-mask' must be of the kind image" in errors
