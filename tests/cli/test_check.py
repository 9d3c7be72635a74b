"""voxflow check."""

import re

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
