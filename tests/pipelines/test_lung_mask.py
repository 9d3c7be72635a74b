"""pipelines/lung_mask.flow, on a lung that the field of view cuts and on a whole chest."""

import csv

import numpy as np
import pytest
import SimpleITK as sitk

from checkout import CHECKOUT
from fpl.files import voxels
from pipelines.likeness import dice

PIPELINE = CHECKOUT / "pipelines" / "lung_mask.flow"


@pytest.fixture
def lung_mask(voxflow, tmp_path):
    def run(scan):
        result = voxflow("run", PIPELINE, f"input={scan}", f"out={tmp_path}")
        assert result.returncode == 0, result.stderr
        assert (tmp_path / "lung_mask.png").exists()
        return voxels(tmp_path / "lung_mask.nii.gz") != 0

    return run


def test_a_cut_lung_matches_its_published_mask(lung_mask, shared_data, tmp_path):
    mask = lung_mask(shared_data / "volumes" / "ct-lung.mha")
    assert dice(mask, voxels(shared_data / "metaimage" / "lung-mask.mha") != 0) > 0.95
    (row,) = csv.DictReader((tmp_path / "volumes.csv").read_text().splitlines())
    assert float(row["volume_ml"]) == pytest.approx(mask.sum() * 1.366**2 * 2.5 / 1000)


def test_a_thin_chest_wall_keeps_the_room_out(lung_mask, shared_data, tmp_path):
    """The cut lung and its mirror image, with air right up to where the wall was cut."""

    def doubled(name, outside):
        half = voxels(shared_data / name)
        whole = np.concatenate([half, half[..., ::-1]], axis=2)
        return np.pad(whole, ((0, 0), (30, 30), (30, 30)), constant_values=outside)

    image = sitk.GetImageFromArray(doubled("volumes/ct-lung.mha", -1000))
    image.SetSpacing((1.366, 1.366, 2.5))
    sitk.WriteImage(image, tmp_path / "chest.mha")
    published = doubled("metaimage/lung-mask.mha", 0) != 0
    assert dice(lung_mask(tmp_path / "chest.mha"), published) > 0.95


@pytest.mark.parametrize("with_airways", [True, False])
def test_a_whole_chest_gives_its_lungs_alone(lung_mask, tmp_path, with_airways):
    z, y, x = np.ogrid[-150:150:4, -160:160:2.5, -200:200:2.5]

    def ellipsoid(centre, radii):
        return sum(((v - c) / r) ** 2 for v, c, r in zip((x, y, z), centre, radii, strict=True)) < 1

    lungs = ellipsoid((-75, 0, 20), (55, 70, 100)) | ellipsoid((75, 0, 20), (50, 65, 95))
    trachea = ellipsoid((0, 0, 150), (9, 9, 110)) | ellipsoid((0, 0, 55), (70, 7, 9))
    airways = trachea & with_airways
    bowel_gas = ellipsoid((50, -20, -120), (40, 35, 22))
    scan = np.where(ellipsoid((0, 0, 0), (160, 110, np.inf)), 30, -1000)
    scan[ellipsoid((0, 128, 0), (180, 20, np.inf))] = 200  # the couch, which the body touches
    scan[ellipsoid((0, 128, 0), (176, 17, np.inf))] = -900
    scan[lungs] = -850
    scan[airways | bowel_gas] = -1000
    scan += np.random.default_rng(1).integers(-40, 40, scan.shape)
    image = sitk.GetImageFromArray(scan.astype(np.int16))
    image.SetSpacing((2.5, 2.5, 4))
    sitk.WriteImage(image, tmp_path / "chest.mha")

    mask = lung_mask(tmp_path / "chest.mha")
    assert dice(mask, lungs | airways) > 0.99
    assert not (mask & bowel_gas).any()


def test_an_upper_abdomen_gives_the_lungs_bases_and_no_colon(lung_mask, shared_data):
    mask = lung_mask(shared_data / "nifti" / "ct-small.nii.gz")
    organs = voxels(shared_data / "nifti" / "ct-small-labels.nii.gz")
    lobes, stomach_and_bowel = range(10, 15), (6, 18, 19, 20)  # TotalSegmentator's numbers
    assert dice(mask, np.isin(organs, lobes)) > 0.9
    assert not (mask & np.isin(organs, stomach_and_bowel)).any()


@pytest.mark.parametrize(("slices_averaged", "noise"), [(1, 60), (2, 0)])
def test_an_abdomen_without_lung_fails(voxflow, shared_data, tmp_path, slices_averaged, noise):
    scan = voxels(shared_data / "volumes" / "ct-abdomen.nii.gz")[:70]
    scan = scan.reshape(-1, slices_averaged, *scan.shape[1:]).mean(axis=1)
    scan += np.random.default_rng(0).normal(0, noise, scan.shape)
    image = sitk.GetImageFromArray(scan.astype(np.int16))
    image.SetSpacing((3, 3, 3 * slices_averaged))
    sitk.WriteImage(image, tmp_path / "abdomen.mha")
    result = voxflow("run", PIPELINE, "input=abdomen.mha", cwd=tmp_path)
    assert result.returncode == 1
    assert "(0 ml is less than 20)" in result.stderr
    assert "warning" not in result.stderr
