"""The .flow language, through voxflow run."""

import json

import numpy as np
import pytest

from cli.files import MASK, SCAN, SPACING, load, rows

READ = "scan = read path=scan.nii"
CLAMP_TO_PARAM = (READ, "low = clamp scan max=$top", "write low path=out.nii")


def test_images_and_tables_from_one_graph(succeeds, flow, folder):
    pipeline = flow(
        "# Bright voxels, and their volume",
        "param input",
        "param out = results",
        "",
        "scan   = read path=$input",
        "bright = threshold scan lower=90  # inclusive",
        "volume = stats scan bright",
        "write bright path=$out/masks/bright.nii.gz",
        "write volume path=$out/volume.csv",
        "write volume path=$out/volume.json",
        "view scan bright",
    )
    succeeds("run", pipeline, "input=scan.nii")
    bright = SCAN >= 90
    np.testing.assert_array_equal(load("results/masks/bright.nii.gz"), bright)
    [row] = rows(folder / "results/volume.csv")
    assert row["volume_ml"] == pytest.approx(bright.sum() * np.prod(SPACING) / 1000)
    [record] = json.loads((folder / "results/volume.json").read_text())
    assert record["count"] == bright.sum()


@pytest.mark.parametrize(("settings", "top"), [([], 80), (["top=30"], 30)])
def test_a_param_has_its_default_until_it_is_set(succeeds, flow, settings, top):
    succeeds("run", flow("param top = 80", *CLAMP_TO_PARAM), *settings)
    np.testing.assert_array_equal(load("out.nii"), SCAN.clip(max=top))


def test_a_param_without_a_value_is_named(fails, flow):
    assert "top" in fails(2, "run", flow("param top", *CLAMP_TO_PARAM))


def test_a_mistyped_param_gets_the_nearest_name(fails, flow):
    message = fails(2, "run", flow("param top = 80", *CLAMP_TO_PARAM), "topp=3")
    assert "'topp'" in message
    assert "'top'" in message


@pytest.mark.parametrize(
    ("written", "path"),
    [
        ('"two words.nii"', "two words.nii"),
        ('"no # comment.nii"', "no # comment.nii"),
        ("${case}_mask.nii", "p01_mask.nii"),
        ("$case/$case.nii", "p01/p01.nii"),
        ('"$case again.nii"', "p01 again.nii"),
        ("größe.nii", "größe.nii"),
    ],
)
def test_quotes_and_params_in_a_value(succeeds, flow, written, path):
    succeeds("run", flow("param case = p01", READ, f"write scan path={written}"))
    np.testing.assert_array_equal(load(path), SCAN)


@pytest.mark.parametrize(
    "value", ["a path=b", 'a" "b', "a\nwrite scan path=b", "$name", "@scan.x", "a # b"]
)
def test_a_value_never_adds_words_or_nodes(succeeds, flow, folder, value):
    succeeds("run", flow("param name", READ, "write scan path=$name.nii"), f"name={value}")
    assert {path.name for path in folder.glob("*.nii")} == {"scan.nii", "mask.nii", f"{value}.nii"}


def test_a_path_may_start_at_home(succeeds, flow, folder):
    succeeds("run", flow(READ, "write scan path=~/out.nii"), env={"HOME": folder / "home"})
    np.testing.assert_array_equal(load("home/out.nii"), SCAN)


def test_a_list_has_commas(succeeds, flow):
    succeeds("run", flow(READ, "small = resample scan size=7,6,5", "write small path=out.nii"))
    assert load("out.nii").shape == (7, 6, 5)


def test_a_key_takes_a_value_from_a_table(succeeds, flow):
    pipeline = flow(
        READ,
        "mask = read path=mask.nii",
        "inside = stats scan mask",
        "bright = threshold scan lower=@inside.mean",
        'scores = math scan expr="(a - mean) / std" mean=@inside.mean std=@inside.std',
        "write bright path=bright.nii",
        "write scores path=scores.nii",
    )
    succeeds("run", pipeline)
    inside = SCAN[MASK == 1].astype(float)
    np.testing.assert_array_equal(load("bright.nii"), inside.mean() <= SCAN)
    expected = (SCAN - inside.mean()) / inside.std(ddof=1)
    np.testing.assert_allclose(load("scores.nii"), expected, atol=1e-5)


def test_a_constant_may_be_called_as_a_function_is(succeeds, flow):
    line = 'x = math scan expr="max(a, max) - min" max=100 min=1'
    succeeds("run", flow(READ, line, "write x path=out.nii"))
    np.testing.assert_array_equal(load("out.nii"), SCAN.clip(min=100) - 1)


def test_a_value_needs_a_table_of_one_row(fails, flow):
    pipeline = flow(
        READ,
        "bands = cast scan type=uint8",
        "each = stats scan bands",
        "bright = threshold scan lower=@each.mean",
        "write bright path=out.nii",
    )
    assert "row" in fails(1, "run", pipeline)


def test_a_port_may_be_named(succeeds, flow):
    port = json.loads(succeeds("filters", "clamp", "--json").stdout)["outputs"][0]["name"]
    succeeds("run", flow(READ, "low = clamp scan max=80", f"write low.{port} path=out.nii"))
    np.testing.assert_array_equal(load("out.nii"), SCAN.clip(max=80))


def test_a_node_may_be_used_before_its_line(succeeds, flow):
    succeeds("run", flow("write low path=out.nii", "low = clamp scan max=80", READ))
    np.testing.assert_array_equal(load("out.nii"), SCAN.clip(max=80))


def test_a_file_from_a_windows_editor(succeeds, folder):
    text = (
        "\ufeffparam top = 80\r\nscan\t=\tread path=scan.nii\r\n\r\n\tlow=clamp scan max=$top\r\n"
    )
    (folder / "test.flow").write_bytes(f"{text}write low path=out.nii".encode())
    succeeds("run", "test.flow")
    np.testing.assert_array_equal(load("out.nii"), SCAN.clip(max=80))


@pytest.mark.parametrize("command", ["run", "check"])
@pytest.mark.parametrize(
    ("line", "culprit", "hint"),
    [
        ("x = gausian scan sigma=1", "gausian", "'gaussian'"),
        ("x = gaussian scan sigm=1", "sigm", "'sigma'"),
        ("x = gaussian scam sigma=1", "scam", "'scan'"),
        ("x = gaussian scan sigma=$widht", "sigma", "'width'"),
        ("x = gaussian scan sigma=-1", "sigma", "range"),
        ("x = gaussian scan sigma=wide", "sigma", "number"),
        ("x = gaussian scan.nothing sigma=1", "scan.nothing", "nothing"),
        ("x = threshold scan lower=@scam.mean", "lower", "'scan'"),
        ("x = cast scan type=float", "type", "float32"),
        ('x = math scan expr="a + 1', '"', "quote"),
        ("größe = gausian scan", "gausian", "'gaussian'"),
        ("scan = gaussian scan sigma=1", "scan", "scan"),
    ],
)
def test_an_error_shows_its_place_and_a_hint(fails, flow, command, line, culprit, hint):
    message = fails(2, command, flow("param width = 1", READ, line, "write scan path=out.nii"))
    first, shown, *_ = message.splitlines()
    assert f"test.flow:3:{line.index(culprit) + 1}:" in first
    assert hint in first
    assert shown.strip() == line
