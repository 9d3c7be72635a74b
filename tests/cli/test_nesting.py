"""Pipelines as filters. Expected voxels are NumPy's."""

import json
from pathlib import Path

import nibabel as nib
import numpy as np
import pytest

SCALE = """\
# Scales an image and adds to it. The sum is for checks.
param input
param gain = 2   # the factor
param offset = $gain
param out

image  = read path=$input
scaled = math image expr="a * g + o" g=$gain o=$offset type=float32
total  = stats scaled
output scaled
output sum = total   # one row
write scaled path=$out/never.nii
view scaled
"""
ADD = """\
param input
param extra = mask.nii
param other
a = read path=$input
b = read path=$other
c = read path=$extra
total = math a b c expr="a + 2 * b + 4 * c" type=float32
output total
"""
READ = "scan = read path=scan.nii"
WRITE = "write x path=out.nii"


def voxels(path):
    return np.asanyarray(nib.load(path).dataobj).astype(np.float64)


def save(path, *lines):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text("\n".join(lines) + "\n")


def passing(*lines):
    """A pipeline from `image` to `x`."""
    return "param input", "image = read path=$input", *lines, "output x"


@pytest.fixture(autouse=True)
def inner_files(folder):
    save("scale.flow", SCALE)
    save("add.flow", ADD)


@pytest.fixture
def scan():
    return voxels("scan.nii")


@pytest.fixture
def mask():
    return voxels("mask.nii")


def assert_written(expected):
    np.testing.assert_allclose(voxels("out.nii"), expected, rtol=1e-6)


@pytest.mark.parametrize(
    ("line", "gain", "offset"),
    [
        ("x = scale scan", 2, 2),
        ("x = scale.flow scan gain=3", 3, 3),
        ("x = ./scale.flow input=scan offset=$ten", 2, 10),
        ("x = scale input=scan.nii gain=1$ten", 110, 110),
    ],
)
def test_keys_and_defaults(succeeds, flow, folder, scan, line, gain, offset):
    result = succeeds("run", flow("param ten = 10", READ, line, WRITE))
    assert_written(scan * gain + offset)
    assert not result.stderr
    assert not list(folder.rglob("never.nii"))


def test_two_uses_keep_apart_from_each_other_and_from_outer_names(succeeds, flow, scan):
    lines = ["image = scale scan gain=3 offset=0", "scaled = scale image offset=1"]
    succeeds("run", flow("param gain = 9", READ, *lines, "write scaled.scaled path=out.nii"))
    assert_written(scan * 6 + 1)


def test_a_key_from_another_output(succeeds, flow, scan):
    succeeds("run", flow(READ, "y = scale scan", "x = scale scan gain=@y.sum.max", WRITE))
    assert_written((scan + 1) * (scan.max() * 2 + 2))


@pytest.mark.parametrize(
    ("words", "weights"),
    [
        ("scan mask", (1, 6)),
        ("mask scan scan", (6, 1)),
        ("mask extra=scan other=mask", (4, 3)),
        ("mask other=scan.nii", (2, 5)),
    ],
)
def test_further_inputs(succeeds, flow, scan, mask, words, weights):
    succeeds("run", flow(READ, "mask = read path=mask.nii", f"x = add {words}", WRITE))
    assert_written(weights[0] * scan + weights[1] * mask)


def test_an_inner_file_is_found_from_the_file_that_names_it(succeeds, scan):
    save("study/main.flow", READ, 'x = "my steps/outer.flow" scan', WRITE)
    save("study/my steps/outer.flow", *passing("y = scale image", "x = ../../scale.flow y"))
    save("study/my steps/scale.flow", *passing("x = math image expr=a+1 type=float32"))
    succeeds("run", "study/main.flow")
    assert_written((scan + 1) * 2 + 2)


def test_on_the_command_line(succeeds, scan, mask):
    words = ["scale", "gain=3", "./scale.flow", "offset=0", "add", "other=mask.nii"]
    succeeds("apply", "scan.nii", *words, "-o", "out.nii")
    assert_written((scan * 3 + 3) * 2 + 6 * mask)


def test_an_input_that_is_read_as_labels_is_not_blended(succeeds, flow):
    ramp = np.arange(512, dtype=np.float32).reshape(8, 8, 8) * 16
    nib.save(nib.Nifti1Image(ramp, np.eye(4)), "ramp.nii")
    lines = ["param input", "a = read path=$input labels=true", "x = resample a spacing=0.7"]
    save("finer.flow", *lines, "output x")
    succeeds("apply", "ramp.nii", "finer", "-o", "out.nii")
    assert np.isin(voxels("out.nii"), ramp).all()


def test_frames_flow_through(succeeds):
    series = np.arange(24, dtype=np.float32).reshape(2, 2, 2, 3)
    nib.save(nib.Nifti1Image(series, np.eye(4)), "series.nii")
    succeeds("apply", "series.nii", "scale", "-o", "out.nii")
    assert_written(series * 2 + 2)


def test_it_still_runs_by_itself(succeeds, scan):
    succeeds("run", "scale.flow", "input=scan.nii", "out=results")
    np.testing.assert_allclose(voxels("results/never.nii"), scan * 2 + 2)


def test_a_node_and_a_param_may_be_called_output(succeeds, flow, scan):
    lines = ["param output = out.nii", READ, "output = scale scan", "output output"]
    succeeds("run", flow(*lines, "write output path=$output"))
    assert_written(scan * 2 + 2)


def test_help_comes_from_the_comments(succeeds):
    described = json.loads(succeeds("filters", "scale", "--json").stdout)
    assert described["summary"] == "Scales an image and adds to it"
    assert [(port["name"], port["kind"]) for port in described["inputs"]] == [("input", "image")]
    assert [port["name"] for port in described["outputs"]] == ["scaled", "sum"]
    keys = [(key["name"], key["kind"], key["default"]) for key in described["params"]]
    assert keys == [("gain", "number", "2"), ("offset", "number", "2")]
    text = succeeds("filters", "scale.flow").stdout
    assert "the factor (number; default 2)" in text and "one row (table)" in text


def test_each_ready_pipeline_is_a_filter(succeeds):
    described = json.loads(succeeds("pipelines", "--json").stdout)
    files = sorted((Path(__file__).parents[2] / "pipelines").glob("*.flow"))
    assert [entry["name"] for entry in described] == [file.stem for file in files]
    assert {entry["inputs"][0]["name"] for entry in described} == {"input"}
    assert "separation" in succeeds("filters", "brain_mask").stdout


def test_a_check_needs_no_values_and_prints_what_was_written(succeeds, flow):
    lines = ["param input", "param gain", "scan = read path=$input", "x = scale scan gain=$gain"]
    name = flow(*lines, "output y = x.sum")
    assert "x/scaled" in succeeds("check", name).stdout
    assert succeeds("check", name, "--flow").stdout == Path(name).read_text()


class TestHiding:
    def test_a_file_hides_a_filter_but_not_from_itself(self, succeeds, scan):
        save("clamp.flow", *passing("y = clamp image max=50", "x = scale y"))
        result = succeeds("apply", "scan.nii", "clamp", "-o", "out.nii")
        assert_written(np.minimum(scan, 50) * 2 + 2)
        assert "this is the pipeline clamp.flow, which hides a filter" in result.stderr

    def test_a_key_of_the_hidden_filter_is_told_why_it_is_unknown(self, fails):
        save("clamp.flow", SCALE)
        assert "hides a filter" in fails(2, "apply", "scan.nii", "clamp", "max=1", "-o", "out.nii")

    def test_a_file_hides_a_ready_pipeline(self, succeeds, scan):
        save("vessels.flow", SCALE)
        assert "hides" in succeeds("apply", "scan.nii", "vessels", "-o", "out.nii").stderr
        assert_written(scan * 2 + 2)

    def test_a_ready_pipeline_keeps_its_filters(self, succeeds, flow):
        save("gaussian.flow", SCALE)
        result = succeeds("check", flow(READ, "x = lung_mask scan"))
        assert "x/smooth/" not in result.stdout and "x/smooth " in result.stdout

    @pytest.mark.parametrize("text", ["x = read path=mask.nii", 'x = read path="mask.nii'])
    def test_a_file_without_an_output_hides_nothing(self, succeeds, scan, text):
        save("clamp.flow", text)
        assert not succeeds("apply", "scan.nii", "clamp", "max=50", "-o", "out.nii").stderr
        assert_written(np.minimum(scan, 50))

    def test_a_slip_does_not_bring_the_hidden_filter_back(self, fails):
        save("clamp.flow", *passing('x = math image expr="a'))
        assert "clamp.flow:3:" in fails(2, "apply", "scan.nii", "clamp", "-o", "out.nii")


@pytest.mark.parametrize(
    ("status", "line", "message"),
    [
        (2, 'x = math image expr="a', "this quote is never closed"),
        (2, "x = gausian image", "did you mean 'gaussian'"),
        (2, "x = gaussian imag sigma=1", "no node is called 'imag'; did you mean 'image'"),
        (2, "x = gaussian scan sigma=1", "no node is called 'scan'"),
        (2, "x = gaussian image sigma=-1", "out of range"),
        (2, "x = gaussian image sigma=$sigma", "no param 'sigma'"),
        (2, "x = read path=$input/t1.nii", "here it must be text"),
        (2, "x = ./missing.flow image", "there is no file missing.flow"),
        (1, "x = require image value=1 min=2 otherwise=small", "small (1 is less than 2)"),
    ],
)
def test_an_error_names_each_line_on_the_way(fails, flow, status, line, message):
    save("inner.flow", *passing(line))
    save("middle.flow", *passing("", "x = inner image"))
    printed = fails(status, "run", flow(READ, "x = middle scan", WRITE)).splitlines()
    assert printed[0].startswith("voxflow: inner.flow:3:") and message in printed[0]
    assert printed[1] == f"  {line}"
    assert printed[3:] == [
        "  used at middle.flow:4: x = inner image",
        "  used at test.flow:2: x = middle scan",
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("x = scale scan gian=2", "unknown key 'gian'; did you mean 'gain'"),
        ("x = scale scan out=results", "unknown key 'out'"),
        ("x = scale scan gain=1 gain=2", "gain= is given twice"),
        ("x = scale scan scan", "one input too many"),
        ("x = scale sacn", "no node is called 'sacn'"),
        ("x = add scan", "input 'other' is missing"),
        ("x = brain_tissue scan", "model= is missing"),
        ("x = brain-mask scan", "did you mean 'brain_mask'"),
        ("x = test.flow scan", "test.flow declares no output"),
        ("output scan.nothing", "'scan' has no output 'nothing'"),
        ("output scan scan", "output 'scan' is declared twice"),
    ],
)
def test_a_wrong_use_is_told_at_its_line(fails, flow, line, message):
    printed = fails(2, "run", flow(READ, line))
    assert printed.startswith("voxflow: test.flow:2:") and message in printed


@pytest.mark.parametrize("check", ["require image min=1", "unused = require image min=1"])
def test_a_check_that_would_not_run_is_refused(fails, check):
    save("inner.flow", *passing(check, "x = scale image"))
    printed = fails(2, "apply", "scan.nii", "inner", "-o", "out.nii")
    assert "inner.flow:3:" in printed and "no output depends on this check" in printed


def test_a_ready_pipeline_guards_each_of_its_outputs(succeeds):
    for entry in json.loads(succeeds("pipelines", "--json").stdout):
        text = succeeds("pipelines", entry["name"]).stdout
        lines = [line for line in text.splitlines() if not line.startswith("output ")]
        outputs = [line for line in text.splitlines() if line.startswith("output ")]
        assert len(outputs) == len(entry["outputs"])
        for output in outputs:
            save("single.flow", *lines, output)
            keys = [f"{key['name']}=$unset" for key in entry["params"] if key["required"]]
            scans = ["scan" for port in entry["inputs"] if not port.get("optional")]
            use = f"x = single {' '.join(scans + keys)}"
            save("main.flow", "param unset", "scan = read path=$unset", use)
            if entry["name"] != "brain_tissue":  # which needs ONNX Runtime
                succeeds("check", "main.flow")


class TestLimits:
    def test_a_cycle_of_files(self, fails):
        save("a.flow", *passing("x = b image"))
        save("b.flow", *passing("x = ./a.flow image"))
        printed = fails(2, "apply", "scan.nii", "a", "-o", "out.nii")
        assert "b.flow:3:5: a.flow uses itself" in printed and "used at a.flow:3" in printed

    def test_a_cycle_of_nodes_that_compute_nothing(self, fails, flow):
        save("same.flow", "param input", "x = read path=$input", "output x")
        assert "cycle" in fails(2, "run", flow("x = same y", "y = same x", WRITE))

    def test_depth(self, succeeds, fails, flow):
        for level in range(33):
            save(f"p{level}.flow", *passing(f"x = p{level + 1} image"))
        save("p32.flow", *passing("x = clamp image max=1"))
        succeeds("check", flow(READ, "x = p1 scan"))
        assert "at most 32 deep" in fails(2, "check", flow(READ, "x = p0 scan"))
        assert "at most 32 deep" in fails(2, "check", flow(READ, "y = p1 scan", "x = p0 scan"))

    def test_doubling(self, fails):
        for level in range(30):
            save(f"p{level}.flow", *passing(f"y = p{level + 1} image", f"x = p{level + 1} y"))
        save("p30.flow", SCALE)
        assert "at most 4096 nodes" in fails(2, "apply", "scan.nii", "p0", "-o", "out.nii")

    def test_text_that_doubles(self, fails):
        for level in range(30):
            line = f"x = p{level + 1} image text=$text$text"
            save(f"p{level}.flow", "param text = aa", *passing(line))
        save("p30.flow", "param text", *passing("x = math image expr=$text"))
        assert "at most 8 MiB" in fails(2, "apply", "scan.nii", "p0", "-o", "out.nii")
