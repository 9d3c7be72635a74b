"""A plugin's filters as functions. Each test has its own process, since plugins stay loaded."""

import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
USE = """
one, two = (vf.Image(numpy.full((2, 2), value, "f4")) for value in (1, 10))
print(numpy.asarray(vf.weigh_two(one, with_=two, lambda_=2, and_=3, base_line=100))[0, 0])
print("weigh_two" in vf.__all__, "lambda_: The weight of the first" in vf.weigh_two.__doc__)
"""


@pytest.fixture
def plugin(program, tmp_path):
    path = tmp_path / "plugins" / "weigh.so"
    path.parent.mkdir()
    flags = [f"-I{HERE.parents[1]}/core/include", f"-L{program.parent}", "-lvoxflow"]
    subprocess.run(["cc", "-shared", "-fPIC", HERE / "weigh.c", *flags, "-o", path], check=True)
    return path


def test_a_plugin_by_its_file(python, plugin):
    child = python("import numpy, voxflow as vf; vf.load_plugin('plugins/weigh.so')" + USE)
    assert child.communicate() == ("132.0\nTrue True\n", "")


def test_a_plugin_from_the_environment(python, plugin):
    child = python("import numpy, voxflow as vf" + USE, VOXFLOW_PLUGIN_PATH=str(plugin.parent))
    assert child.communicate() == ("132.0\nTrue True\n", "")


def test_a_file_that_is_no_plugin_is_named(python, tmp_path):
    Path("notes.so").write_text("Not a plugin.\n" * 10)
    by_call = python("import voxflow; voxflow.load_plugin('notes.so')")
    by_environment = python("import voxflow", VOXFLOW_PLUGIN_PATH=str(tmp_path))
    for child in (by_call, by_environment):
        last_line = child.communicate()[1].splitlines()[-1]
        assert "Error" in last_line and "notes.so" in last_line
