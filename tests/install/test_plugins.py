"""Plugins that work: the guide's, and those of other ages and languages."""

import json
import re
import signal
import sys

import numpy as np
import pytest
from scipy import ndimage

from checkout import CHECKOUT
from cli.files import SCAN, load, rows, save
from install.tools import SOURCES, User
from manual.pages import code, save_files
from releases.surface import kernel_names

VOXELS = SCAN - 100


@pytest.fixture(scope="module")
def guide(prefix, tmp_path_factory):
    """A user who has followed docs/plugins.md."""
    user = User(prefix, tmp_path_factory.mktemp("guide"))
    save(user.folder / "scan.nii", VOXELS)
    save_files("docs/plugins.md", user.folder)
    user.run("".join(code("docs/plugins.md", "sh")), CFLAGS="-Werror")
    user.env["VOXFLOW_PLUGIN_PATH"] = "build::no-such-folder:amplify/build/amplify.so"
    return user


def local_range(voxels, size):
    box = {"size": size, "mode": "nearest"}
    return ndimage.maximum_filter(voxels, **box) - ndimage.minimum_filter(voxels, **box)


def test_the_guides_commands_give_the_right_results(guide):
    np.testing.assert_array_equal(load(guide.folder / "amplified.nii"), VOXELS * 3)
    np.testing.assert_array_equal(load(guide.folder / "range.nii"), local_range(VOXELS, 5))
    assert rows(guide.folder / "count.csv") == [{"count": (VOXELS < 0).sum()}]


def test_the_guides_loop_gives_the_right_result(guide):
    expected = VOXELS.astype(float)
    for _ in range(5):
        expected = ndimage.gaussian_filter(expected, 1, mode="nearest")
        expected /= expected.max()
    np.testing.assert_allclose(load(guide.folder / "spread.nii"), expected, atol=1e-5)


@pytest.mark.parametrize("schedule", ["cpu", "gpu"])
def test_ctrl_c_stops_an_endless_loop(guide, schedule):
    (guide.folder / "endless.py").write_text(
        "import os, voxflow as vf\n"
        "scan = vf.read('scan.nii')\n"
        "def interrupt(node, done):\n"
        f"    if done > 0 and not sent: sent.append(os.kill(os.getpid(), {signal.SIGINT:d}))\n"
        "sent = []\n"
        "try:\n"
        "    with vf.report_progress(interrupt):\n"
        "        vf.spread(scan, times=10**12)\n"
        "except KeyboardInterrupt:\n"
        "    print(vf.stats(vf.spread(scan, times=2))['max'])\n"
    )
    settings = {"PYTHONPATH": CHECKOUT / "python", "VOXFLOW_SCHEDULE": schedule}
    assert guide.run(f"{sys.executable} endless.py", **settings).stdout == "[1.0]\n"


def test_plugins_get_help_and_checks(guide):
    names = [item["name"] for item in json.loads(guide.run("voxflow filters --json").stdout)]
    assert {"amplify", "local-range", "sort-pair", "count-negative", "gaussian"} <= set(names)
    assert "amplify.so" in guide.run("voxflow filters amplify").stdout
    assert "out of range" in guide.refusal(2, "voxflow apply scan.nii amplify gain=1e9 -o x.nii")
    assert "did you mean 'amplify'" in guide.refusal(2, "voxflow apply scan.nii amplfy -o x.nii")


def test_a_file_may_be_named_twice(guide):
    guide.run(
        "ln -sf build/sort-pair.so link.so; voxflow filters --plugin link.so --plugin link.so"
    )


def test_per_voxel_code_is_fused(guide):
    chain = "clamp min=0 amplify gain=4 offset=1 threshold lower=200"
    profile = guide.run(f"voxflow apply scan.nii {chain} -o fused.nii --profile").stderr
    assert re.search(r"^amplify .* threshold\b", profile, re.MULTILINE), profile
    expected = np.maximum(VOXELS, 0) * 4 + 1 >= 200
    np.testing.assert_array_equal(load(guide.folder / "fused.nii"), expected)


@pytest.mark.parametrize("schedule", ["cpu", "gpu"])
@pytest.mark.parametrize("limit", ["", "--device-memory 24K"])
def test_kernels_run_whole_and_in_tiles(guide, schedule, limit, tmp_path):
    """The scan has 22 KiB, so no node fits the limit with its output."""
    (tmp_path / "a.flow").write_text(
        "scan = read path=scan.nii\n"
        "range = local-range scan radius=1vox,1vox,2vox gain=0.25\n"
        "pair = sort-pair scan range\n"
        f"write pair.low path={tmp_path}/low.nii\n"
        f"write pair.high path={tmp_path}/high.nii\n"
    )
    guide.run(f"voxflow run {tmp_path}/a.flow {limit}", VOXFLOW_SCHEDULE=schedule)
    ranges = local_range(VOXELS, (3, 3, 5)) / 4
    np.testing.assert_array_equal(load(tmp_path / "low.nii"), np.minimum(VOXELS, ranges))
    np.testing.assert_array_equal(load(tmp_path / "high.nii"), np.maximum(VOXELS, ranges))


def test_a_host_filter_runs_in_tiles(user):
    voxels = np.random.default_rng(1).integers(0, 1000, (128, 128, 512)).astype(np.float32)
    save(user.folder / "large.nii", voxels)
    user.compile(SOURCES / "host_tiles.c", "lift.so", "-O2")
    result = user.run("voxflow apply large.nii lift -o out.nii --plugin lift.so --memory 32M")
    assert "this is a tile" in result.stderr
    numbers = np.arange(512)
    expected = voxels[..., np.maximum(numbers - 1, 0)] + numbers
    np.testing.assert_array_equal(load(user.folder / "out.nii"), expected)


def test_batch_takes_plugins(guide):
    (guide.folder / "cases.flow").write_text(
        "param input\nparam out\nscan = read path=$input\n"
        "more = amplify scan\nwrite more path=$out/more.nii\n"
    )
    batch = "voxflow batch cases.flow --inputs scan.nii --out cases"
    guide.run(f"{batch} --plugin amplify/build/amplify.so", VOXFLOW_PLUGIN_PATH="")
    [result] = (guide.folder / "cases").rglob("more.nii")
    np.testing.assert_array_equal(load(result), VOXELS * 2)


def test_python_takes_plugins_from_the_path(guide):
    script = "import voxflow as vf; vf.write(vf.local_range(vf.read('scan.nii')), 'python.nii')"
    guide.run(f'{sys.executable} -c "{script}"', PYTHONPATH=CHECKOUT / "python")
    np.testing.assert_array_equal(load(guide.folder / "python.nii"), local_range(VOXELS, 3))


def test_the_promised_kernel_names_exist():
    promised = set(kernel_names()) - {"GPU", "FP64", "LANES"}  # these come with each program
    kernels = ("core/program/prelude.cl", "filters/skeletons/neighbourhood.cl")
    text = "".join((CHECKOUT / path).read_text() for path in kernels)
    assert len(promised) > 20
    assert promised <= set(re.findall(r"#define (\w+)", text))


@pytest.mark.parametrize("age", ["-DSPARE=0", "-DSPARE=1"], ids=["shorter", "longer"])
def test_structs_of_another_size_are_understood(user, age):
    user.compile(SOURCES / "other_age.c", "old.so", age)
    described = json.loads(user.run("voxflow filters add --json --plugin old.so").stdout)
    assert [(p["name"], p["default"]) for p in described["params"]] == [("a", "1"), ("b", "2")]
    assert [port["optional"] for port in described["inputs"]] == [False]
    user.run("voxflow apply scan.nii add b=5 -o sum.csv --plugin old.so")
    assert rows(user.folder / "sum.csv") == [{"sum": 6}]


@pytest.mark.parametrize("limit", ["", "--device-memory 24K"])
def test_a_plugin_in_cpp(user, limit):
    flags = "-O2 -fvisibility=hidden"
    user.compile(SOURCES / "plugin.cpp", "cpp.so", flags, compiler="c++ -std=c++17")
    user.run(f"voxflow apply scan.nii fill with=two -o two.nii --plugin cpp.so {limit}")
    np.testing.assert_array_equal(load(user.folder / "two.nii"), np.full(SCAN.shape, 2))


@pytest.mark.parametrize("name", ["my-filter", "Mine_2", "'a folder/inner'"])
def test_new_plugin_takes_usual_names(user, name):
    advice = user.run(f"mkdir 'a folder'; voxflow new-plugin {name}").stdout
    build, use = (line for line in advice.splitlines() if line.startswith("  "))
    flags = "-Wextra -Wpedantic -Werror -Wno-missing-field-initializers"
    user.run(f"{build}\n{use.replace('scan.nii.gz', str(user.folder / 'scan.nii'))}", CFLAGS=flags)
    [result] = user.folder.rglob("result.nii.gz")
    np.testing.assert_array_equal(load(result), VOXELS * 3)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "one name is needed"),
        ("2fast", "cannot be a filter's name"),
        ("'two words'", "cannot be a filter's name"),
        ("glätten", "cannot be a filter's name"),
        ("test", "reserved"),
        ("fill_holes", "there is a filter called 'fill-holes'"),
        ("taken", "taken exists already"),
    ],
)
def test_new_plugin_refuses(user, words, message):
    (user.folder / "taken").mkdir()
    assert message in user.refusal(2, f"voxflow new-plugin {words}")
    assert sorted(path.name for path in user.folder.rglob("*")) == ["scan.nii", "taken"]
