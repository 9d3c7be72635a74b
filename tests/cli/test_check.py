"""voxflow check."""

import re

import pytest

LINES = (
    "param input",
    "scan = read path=$input",
    "smooth = gaussian scan sigma=1",
    "figures = stats smooth",
    "bright = threshold smooth lower=@figures.mean",
    "write bright path=results/out.nii",
)


def test_it_describes_each_node_and_writes_nothing(succeeds, flow, folder):
    outline = succeeds("check", flow(*LINES), "input=scan.nii").stdout
    assert re.search(r"smooth .*gaussian .*float32", outline)
    assert re.search(r"bright .*threshold .*uint8", outline)
    assert not (folder / "results").exists()


def test_a_param_without_a_value_is_only_a_warning(succeeds, flow):
    assert "input" in succeeds("check", flow(*LINES)).stderr


def test_it_finds_a_missing_input(fails, flow):
    assert "absent.nii" in fails(1, "check", flow(*LINES), "input=absent.nii")


def test_dot_has_an_edge_for_each_input_and_each_value(succeeds, flow):
    dot = succeeds("check", flow(*LINES), "input=scan.nii", "--dot").stdout
    assert dot.startswith("digraph")
    names = dict(re.findall(r'^ *(\w+) \[label="(\w+)', dot, re.MULTILINE))
    edges = {(names[tail], names[head]) for tail, head in re.findall(r"(\w+) -> (\w+)", dot)}
    assert edges > {
        ("scan", "smooth"),
        ("smooth", "figures"),
        ("smooth", "bright"),
        ("figures", "bright"),
    }
    assert len(edges) == 5


@pytest.mark.parametrize(
    ("source", "right", "wrong"),
    [
        ("stats scan percentiles=5,99.5", "p99_5", "p95_5"),
        ("histogram scan bins=1", "count", "cuont"),
        ("compare scan scan", "dice", "Dice"),
        ("otsu scan", "level.threshold", "level.treshold"),
        ("multi-otsu scan classes=3", "levels.threshold2", "levels.threshold3"),
        ("mesh-stats mesh", "area_mm2", "area"),
    ],
)
@pytest.mark.parametrize("path", ["scan.nii", "$unset"])
def test_it_finds_a_misspelt_column(succeeds, fails, flow, source, right, wrong, path):
    lines = ["param unset", f"scan = read path={path}", "mesh = surface scan", f"t = {source}"]
    succeeds("check", flow(*lines, f"x = threshold scan lower=@t.{right}"))
    message = fails(2, "check", flow(*lines, f"x = threshold scan lower=@t.{wrong}"))
    assert "test.flow:5:20:" in message
    assert f"no column '{wrong.split('.')[-1]}'; did you mean" in message


def test_columns_that_depend_on_an_unset_param_pass(succeeds, flow):
    lines = ["param input", "param p", "a = read path=$input", "t = stats a percentiles=$p"]
    succeeds("check", flow(*lines, "u = stats a", "x = clamp a min=@t.p7 max=@u.frame"))
