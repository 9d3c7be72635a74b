"""Beamformed ultrasound in UFF files, as `read` and FAST's streamer give it."""

import json

import h5py
import nibabel
import numpy as np
import pytest
from scipy import ndimage

from fpl.files import block, export, voxels

BEAMS, DEPTHS = np.linspace(-0.5, 0.4, 12), np.linspace(0.005, 0.06, 30)
IQ = np.random.default_rng(3).normal(size=(2, 12, 30, 2)).astype("f4")  # frame, beam, sample, part
LINEAR = {"x_axis": BEAMS / 50, "z_axis": DEPTHS}
SECTOR = {"azimuth_axis": BEAMS, "depth_axis": DEPTHS}


def save(axes, data=IQ, name="b_data", shape=(2, 1, 1, -1)):
    with h5py.File("a.uff", "a") as file:
        group = file.create_group(name)
        group["frame_rate"] = [[25.0]]
        for axis, values in axes.items():
            group[f"scan/{axis}"] = values[None]
        parts = (
            {"data/real": data[..., 0], "data/imag": data[..., 1]}
            if data.ndim == 4
            else {"data": data}
        )
        for part, values in parts.items():
            group.create_dataset(part, data=values.reshape(shape), compression="gzip")


def test_iq_data_are_two_components_in_millimetres(voxflow):
    save(LINEAR)
    assert voxflow("apply", "a.uff", "-o", "a.nii").returncode == 0
    np.testing.assert_array_equal(nibabel.load("a.nii").dataobj[:, :, 0], IQ.transpose(1, 2, 0, 3))
    described = json.loads(voxflow("info", "a.uff", "--json").stdout)
    np.testing.assert_allclose(described["spacing"][:2], [18 / 11, 55 / 29])
    np.testing.assert_allclose(described["origin"][:2], [-10, 5])
    assert described["time_step"] == 0.04


def test_one_of_several_groups_is_chosen(voxflow):
    grey = np.arange(720).reshape(2, 12, 30).astype(">u2")
    save(LINEAR)
    save(LINEAR, grey, "grey", (2, -1))
    assert "b_data, grey" in voxflow("apply", "a.uff", "-o", "a.nii").stderr
    assert voxflow("apply", "a.uff", "series=grey", "-o", "a.nii").returncode == 0
    np.testing.assert_array_equal(nibabel.load("a.nii").dataobj[:, :, 0], grey.transpose(1, 2, 0))


@pytest.mark.parametrize(
    ("axes", "shape", "cause"),
    [
        (LINEAR, (1, 2, 1, -1), "compound"),
        (LINEAR, (4, -1), "360 pixels"),
        (LINEAR | {"z_axis": DEPTHS**2}, (2, -1), "accept=geometry"),
        ({"x": BEAMS}, (2, -1), "neither"),
        ({}, (2, -1), "no beamformed data"),
    ],
)
def test_what_is_no_picture_is_refused(voxflow, axes, shape, cause):
    save(axes, shape=shape)
    result = voxflow("apply", "a.uff", "-o", "a.nii")
    assert result.returncode == 1
    assert cause in result.stderr
    assert len(result.stderr.splitlines()) == 1


@pytest.mark.parametrize("axes", [SECTOR, LINEAR], ids=["sector", "linear"])
def test_the_streamer_gives_a_b_mode_picture(command, axes):
    save(axes, IQ[:1], shape=(1, -1))
    command(block("a", "UFFStreamer", filename="a.uff") + export("a"))
    beams, depths = axes.values()
    along = np.linspace(0, 1, 1024)
    if axes is SECTOR:
        x = depths[-1] * np.interp(along, [0, 1], np.sin(beams[[0, -1]]))
        y = np.interp(along, [0, 1], [depths[0] * np.cos(beams[0]), depths[-1]])[:, None]
        beam, depth = np.arctan2(x, y), np.hypot(x, y)
    else:
        beam, depth = np.meshgrid(*(np.interp(along, [0, 1], a[[0, -1]]) for a in (beams, depths)))
    at = [(v - a[0]) / (a[1] - a[0]) for v, a in ((beam, beams), (depth, depths))]
    envelope = np.linalg.norm(IQ[0], axis=-1)
    decibels = ndimage.map_coordinates(
        20 * np.log10(envelope / envelope.max()), at, order=1, cval=-99
    )
    expected = np.clip((decibels + 70) / 60, 0, 1) * 255
    picture = voxels().squeeze()
    assert picture.dtype == np.uint8
    inside = decibels > -99
    np.testing.assert_allclose(picture[inside], expected[inside], atol=0.6)
    assert not picture[(at[0] < -1) | (at[0] > 12)].any()
