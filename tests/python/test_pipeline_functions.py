"""Pipelines as functions."""

import inspect
from pathlib import Path

import numpy as np
import pytest

import voxflow as vf

BLEND = """\
# Mixes two images.
param input
param other
param own-share = 0.5   # of the first
a = read path=$input
b = read path=$other
mixed = math a b expr="w * a + (1 - w) * b" w=${own-share}
level = stats mixed
output mixed level
write mixed path=never.nii
"""


@pytest.fixture(autouse=True)
def blend_file(in_own_folder):
    Path("my blend.flow").write_text(BLEND)


def test_a_file_as_a_function(scan, voxels, monkeypatch):
    blend = vf.load_pipeline("my blend.flow")
    monkeypatch.chdir(Path.cwd().parent)
    other = vf.math(scan, expr="a + 8")
    np.testing.assert_allclose(blend(scan, other), voxels + 4, rtol=1e-5)
    mixed, level = blend(scan, other=other, own_share=0.75, all_outputs=True)
    np.testing.assert_allclose(mixed, voxels + 2, rtol=1e-5)
    assert level["max"] == pytest.approx([voxels.max() + 2])
    assert mixed.origin == scan.origin
    assert inspect.signature(blend).parameters["own_share"].default == 0.5
    assert "own_share: of the first" in blend.__doc__
    assert not Path("never.nii").exists()


def test_a_file_without_an_output_is_refused():
    Path("plain.flow").write_text("a = read path=a.nii\n")
    with pytest.raises(vf.Error, match="declares no output"):
        vf.load_pipeline("plain.flow")


def test_a_file_in_the_current_folder_hides_no_function(scan, voxels):
    Path("clamp.flow").write_text(BLEND)
    np.testing.assert_array_equal(vf.clamp(scan, max=50), np.minimum(voxels, 50))


def test_a_ready_pipeline_refuses_an_implausible_scan(scan):
    with pytest.raises(vf.Error, match=r"(?s)preprocess\.flow:\d+:.*no CT in Hounsfield units"):
        vf.preprocess(scan, spacing=2)


def test_data_reach_a_param_that_an_inner_pipeline_reads(scan, voxels):
    lines = ["param input", "param second", "scan = read path=$input"]
    Path("outer.flow").write_text("\n".join([*lines, 'x = "my blend" scan other=$second']))
    results = vf.run("outer.flow", input=scan, second=vf.math(scan, expr="a + 8"))
    assert list(results) == ["scan", "x"]
    np.testing.assert_allclose(results["x"], voxels + 4, rtol=1e-5)
    assert results["x.level"]["min"] == pytest.approx([voxels.min() + 4])
