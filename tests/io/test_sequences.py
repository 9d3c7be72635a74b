"""Recordings of PLUS and sequences of 3D Slicer give frames with their times."""

import nibabel
import nrrd
import numpy as np
import pytest

from image_files import noise

FRAMES = noise((4, 5, 6), "uint8")
EVEN, UNEVEN = [7.0, 7.251, 7.5, 7.75], [7.0, 7.25, 7.75, 8.0]
RAS = {"space": "right-anterior-superior"}


def stamps(times):
    return {f"Seq_Frame{n:04}_Timestamp": time for n, time in enumerate(times)}


def save_metaimage(files, fields, size="6 5 4"):
    start = {"NDims": len(size.split()), "DimSize": size, "ElementType": "MET_UCHAR"}
    text = "".join(f"{k} = {v}\n" for k, v in (start | fields).items())
    (files / "a.igs.mha").write_bytes(
        f"{text}ElementDataFile = LOCAL\n".encode() + FRAMES.tobytes()
    )
    return "a.igs.mha"


def frame_values(files, path, key):
    """The metadata of each frame, as a pipeline gets it."""
    words = ("math", "expr=k", f"k=@read.{key}", "type=float64")
    return nibabel.load(files.convert(path, "values.nii", *words)).get_fdata()[0, 0, 0].tolist()


@pytest.mark.parametrize(
    ("fields", "size", "step"),
    [
        ({"Kinds": "domain domain list"} | stamps(EVEN), "6 5 4", 0.25),
        ({"ElementSpacing": "1 1 0"} | stamps(UNEVEN), "6 5 4", None),
        ({"Kinds": "domain domain time"}, "6 5 4", None),
        ({"ElementSpacing": "1 1 1 1"} | stamps(EVEN), "6 5 1 4", 0.25),
    ],
)
def test_a_recording_in_metaimage(files, fields, size, step):
    path = save_metaimage(files, fields, size)
    assert files.info(path).get("time_step") == step
    np.testing.assert_array_equal(files.read(path).voxels, FRAMES[:, None], strict=True)


def test_a_volume_that_plus_wrote_stays_one(files):
    path = save_metaimage(files, {"Kinds": "domain domain domain"} | stamps([7]))
    np.testing.assert_array_equal(files.read(path).voxels, FRAMES, strict=True)


@pytest.mark.parametrize(
    "fields",
    [
        stamps(EVEN) | {"Seq_Frame0001_ImageStatus": "INVALID"},
        stamps(EVEN) | {"Seq_Frame0001_Timestamp": "soon"},
    ],
)
def test_a_lost_frame_is_in_doubt(files, refusal, fields):
    assert "accept=gaps" in refusal(save_metaimage(files, fields))
    assert files.read("a.igs.mha", "accept=gaps").voxels.shape == (4, 1, 5, 6)


@pytest.mark.parametrize(
    "fields",
    [
        {"kinds": ["domain", "domain", "list"]} | stamps(UNEVEN),
        {"space directions": np.eye(3)} | RAS | stamps(UNEVEN),
    ],
)
def test_a_recording_in_nrrd(files, fields):
    nrrd.write(str(files / "a.igs.nrrd"), FRAMES.T, fields)
    np.testing.assert_array_equal(files.read("a.igs.nrrd").voxels, FRAMES[:, None], strict=True)
    assert frame_values(files, "a.igs.nrrd", "timestamp") == UNEVEN


def save_sequence(files, axis, label, fields):
    volumes = noise((3, 4, 5, 6))

    def with_axis(own, others):
        return [*others[:axis], own, *others[axis:]]

    header = RAS | {
        "kinds": with_axis("list", ["domain"] * 3),
        "labels": with_axis(label, [""] * 3),
        "space directions": np.array(with_axis([np.nan] * 3, np.eye(3).tolist())),
    }
    nrrd.write(str(files / "a.seq.nrrd"), np.moveaxis(volumes.T, 3, axis), header | fields)
    np.testing.assert_array_equal(files.read("a.seq.nrrd").voxels, volumes, strict=True)
    return files.info("a.seq.nrrd").get("time_step")


@pytest.mark.parametrize(
    ("axis", "label", "fields", "step"),
    [
        (0, "time", {"axis 0 index values": "1 3 5"}, 2),
        (3, "time", {"axis 3 index values": "0 40 80", "units": ["", "", "", "ms"]}, 0.04),
        (0, "time", {"axis 0 index values": "0 1 5"}, None),
        (0, "visit", {"axis 0 index type": "text", "axis 0 index values": "a b%20c d"}, None),
        (0, "", {"MultiVolume.NumberOfFrames": 3}, None),
    ],
)
def test_a_sequence_of_slicer(files, axis, label, fields, step):
    assert save_sequence(files, axis, label, fields) == step


def test_an_index_that_is_no_time_gives_no_step(files):
    assert save_sequence(files, 3, "frame", {"axis 3 index values": "2 4 6"}) is None
    assert frame_values(files, "a.seq.nrrd", "index_value") == [2, 4, 6]
