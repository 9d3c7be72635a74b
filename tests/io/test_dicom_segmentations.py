"""Reading SEG, whose frames may come in any order and leave out what is empty."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pydicom.pixels import pack_bits

from dicom_tools import item, noise
from structure_tools import OBLIQUE, Scan, save, segmentation

MASKS = noise((2, 8, 30, 27), np.uint8, 0, 2)
MASKS[0, [0, 1, 4, 7]] = MASKS[1, [0, 2, 3, 4, 7]] = 0


def frames_of(masks):
    frames = [(n + 1, z, masks[n, z]) for n, z in np.argwhere(masks.any(axis=(2, 3))).tolist()]
    return [frames[index] for index in np.random.default_rng(3).permutation(len(frames))]


@pytest.fixture
def scan(tmp_path):
    return Scan(tmp_path / "ct", axes=OBLIQUE)


def test_sparse_segments_that_overlap(labels, scan, tmp_path):
    path = save(tmp_path / "apart/seg", segmentation(scan, frames_of(MASKS)))
    beside = save(scan.folder / "seg", segmentation(scan, frames_of(MASKS)))
    own = labels(path)
    assert_array_equal([own[1], own[2]], MASKS[:, 1:7])
    assert_allclose(own.origin, scan.world((0, 0, 1)), atol=1e-6)
    assert_allclose(own.steps, scan.steps.T, atol=1e-6)
    for read in (labels(path, f"like={scan.folder}"), labels(beside)):
        assert_array_equal([read[1], read[2]], MASKS)
        assert (read.names, read.warnings) == ({1: "part 1", 2: "part 2"}, "")
    assert_array_equal(labels(beside, "segment=part 2").layers[..., 0], 2 * MASKS[1])


def test_on_another_grid_each_voxel_takes_the_nearest_pixel(labels, scan, tmp_path):
    other = Scan(tmp_path / "pet", (20, 30, 27), spacing=(0.7, 0.8, 1), SeriesInstanceUID="1.9")
    path = save(tmp_path / "seg", segmentation(scan, frames_of(MASKS)))
    index = np.floor((other.centres() - scan.origin) @ np.linalg.inv(scan.steps).T + 0.50001)
    x, y, z = np.clip(index + 1, 0, np.array(scan.shape[::-1]) + 1).astype(int).T
    expected = np.pad(MASKS[0], 1)[z, y, x].reshape(other.shape)
    assert expected.sum() > 100
    assert_array_equal(labels(path, f"like={other.folder}")[1], expected)


def test_frames_fill_the_thinner_slices_of_another_series(labels, scan, tmp_path):
    thin = Scan(tmp_path / "thin", (38, 30, 27), OBLIQUE, (0.9, 1.1, 0.5), SeriesInstanceUID="1.9")
    path = save(tmp_path / "seg", segmentation(scan, frames_of(MASKS)))
    assert_array_equal(labels(path, f"like={thin.folder}")[1], MASKS[0].repeat(5, axis=0)[2:])


def test_finer_pixels_than_the_scan_are_kept(labels, scan, tmp_path):
    fine = Scan(tmp_path / "unused/deep", axes=OBLIQUE, spacing=(0.45, 0.55, 2.5))
    read = labels(save(scan.folder / "seg", segmentation(fine, frames_of(MASKS))))
    assert_array_equal(read[1], MASKS[0, 1:7])
    assert "keeps its own grid" in read.warnings


def test_fractions(labels, dicom, scan):
    def saved(masks):
        dataset = segmentation(scan, frames_of(masks), "FRACTIONAL", MaximumFractionalValue=200)
        return save(scan.folder / "seg", dataset)

    fractions = MASKS * noise(MASKS.shape, np.uint8, 0, 201)
    path = saved(fractions)
    assert_array_equal(np.moveaxis(labels(path).layers, -1, 0), fractions)
    assert dicom.info(path)["metadata"]["maximum_fraction"] == "200"
    assert_array_equal(labels(path, "segment=2").layers[..., 0], fractions[1])
    assert_array_equal(labels(path, "labels=true")[2], fractions[1] >= 100)
    assert_array_equal(labels(saved(200 * MASKS))[2], MASKS[1])


@pytest.mark.parametrize("padding", [0, 3])
def test_label_maps(labels, scan, padding):
    voxels = noise(scan.shape, np.uint8, 0, 4)
    voxels[[0, 4]] = padding
    frames = [(None, z, voxels[z]) for z in (7, 1, 2, 3, 5, 6)]
    dataset = segmentation(scan, frames, "LABELMAP")
    if padding:
        dataset.add_new("PixelPaddingValue", "US", padding)
    read = labels(save(scan.folder / "seg", dataset))
    assert_array_equal(read.layers[..., 0], np.array([4, 1, 2, 0])[voxels] if padding else voxels)
    assert read.names == {1: "part 1", 2: "part 2"} | ({4: "part 0"} if padding else {3: "part 3"})


def test_frames_that_each_start_at_a_whole_byte(labels, scan):
    frames = frames_of(MASKS)
    pixels = b"".join(pack_bits(frame[2], pad=False) for frame in frames)
    read = labels(save(scan.folder / "seg", segmentation(scan, frames, PixelData=pixels)))
    assert_array_equal([read[1], read[2]], MASKS)


def test_frames_without_positions_lie_on_the_images_that_they_name(labels, dicom, scan, tmp_path):
    frames = frames_of(MASKS)
    dataset = segmentation(scan, frames)
    for groups, (_, z, _) in zip(dataset.PerFrameFunctionalGroupsSequence, frames, strict=True):
        del groups.PlanePositionSequence
        groups.DerivationImageSequence = [item(SourceImageSequence=[scan.references()[z]])]
    assert_array_equal(labels(save(scan.folder / "seg", dataset))[2], MASKS[1])
    assert "no positions" in dicom.refusal(save(tmp_path / "apart/seg", dataset))


def test_refusals(dicom, scan, tmp_path):
    other = Scan(tmp_path / "other", FrameOfReferenceUID="1.8", SeriesInstanceUID="1.9")
    path = save(tmp_path / "apart/seg", segmentation(scan, frames_of(MASKS)))
    assert "belongs to another scan" in dicom.refusal(path, f"like={other.folder}")
    twice = segmentation(scan, [(1, 2, MASKS[0, 2]), (1, 2, MASKS[0, 3])])
    assert "several frames in one place" in dicom.refusal(save(path, twice))
    far = segmentation(scan, [(1, z, MASKS[0, 2]) for z in (0, 1, 10**6)])
    assert "past the limit" in dicom.refusal(save(path, far))
