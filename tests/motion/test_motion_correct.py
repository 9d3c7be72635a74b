"""`motion-correct` finds known motions, or refuses."""

import nibabel
import numpy as np
import pytest
import SimpleITK as sitk
from scipy import ndimage
from scipy.spatial.transform import Rotation

import voxflow as vf
from cli.files import load, rows
from motion.phantom import OBLIQUE, Grid, errors, motion, moved

GRID = Grid()
PARAMETERS = np.vstack([np.zeros(6), np.random.default_rng(2).normal(0, 1.5, (3, 6))])
MOTIONS = [motion(each[:3], each[3:]) for each in PARAMETERS]
FRAMES = GRID.frames(MOTIONS)
IN_HEAD = GRID.points[FRAMES[0] > 300]
COLUMNS = ["trans_x", "trans_y", "trans_z", "rot_x", "rot_y", "rot_z"]
CLOSE = 0.03  # mm: a hundredth of a voxel
NOISE = np.random.default_rng(3).normal(size=FRAMES.shape)


def correct(*images, **keys):
    return vf.motion_correct(*images, **keys, all_outputs=True)


def worst_error(transforms, motions=MOTIONS, points=IN_HEAD):
    return max(errors([np.linalg.inv(each.matrix) for each in transforms], motions, points))


def test_the_table_has_the_parameters_and_powers_displacement():
    _, transforms, table = correct(GRID.image(FRAMES))
    assert worst_error(transforms) < CLOSE
    np.testing.assert_allclose(np.transpose([table[c] for c in COLUMNS]), PARAMETERS, atol=0.02)
    change = abs(np.diff(PARAMETERS, axis=0, prepend=0))
    displacement = change[:, :3].sum(1) + 50 * np.radians(change[:, 3:]).sum(1)
    np.testing.assert_allclose(table["framewise_displacement"], displacement, atol=0.05)
    assert min(table["similarity"]) > 0.99

    last = [table[column][-1] for column in COLUMNS]
    again = vf.make_transform(GRID.image(FRAMES[0]), translate=last[:3], rotate=last[3:])
    np.testing.assert_allclose(again.matrix, transforms[-1].inverse().matrix, atol=1e-6)


def test_each_frame_is_interpolated_once_and_the_same_each_time():
    out, transforms, _ = correct(GRID.image(FRAMES))
    for frame, result, transform in zip(FRAMES, np.asarray(out), transforms, strict=True):
        source = vf.to_simpleitk(GRID.image(frame))
        expected = sitk.Resample(source, vf.to_simpleitk(transform), sitk.sitkBSpline)
        np.testing.assert_allclose(result, sitk.GetArrayFromImage(expected), atol=0.02)
    np.testing.assert_array_equal(vf.motion_correct(GRID.image(FRAMES)), out)


def test_large_jumps():
    jumps = [motion(), motion((15, -12, 9), (12, -9, 6)), motion((-22, 18, -9), (-25, 20, 40))]
    jumps.append(motion((1, 0, 0)))
    assert worst_error(correct(GRID.image(GRID.frames(jumps)))[1], jumps) < 0.1


def with_dark_slice(frames):
    frames[2, 14] = 0
    frames[3, 15, 20, 20] = 1e7
    return frames


@pytest.mark.parametrize(
    ("change", "allowed"),
    [
        (lambda f: f * np.reshape([1, 0.5, 1.2, 900], (4, 1, 1, 1)) + 80, CLOSE),
        (lambda f: f * np.linspace(1, [1, 1.2, 0.8, 1.1], f.shape[-1]).T[:, None, None], CLOSE),
        (lambda f: f * 1e-12, CLOSE),
        (lambda f: f + 1e5, CLOSE),
        (lambda f: f + 60 * NOISE, 0.3),
        (lambda f: np.where(NOISE > 1.6, np.nan, np.where(NOISE < -3, np.inf, f)), 0.1),
        (lambda f: np.where(f[0] < 5, np.nan, f), 0.05),
        (with_dark_slice, 0.1),
    ],
    ids=["drift", "slope", "tiny", "offset", "noise", "scattered NaN", "NaN around", "artefacts"],
)
def test_what_is_no_motion(change, allowed):
    assert worst_error(correct(GRID.image(change(FRAMES.copy())))[1]) < allowed


@pytest.mark.parametrize(
    "grid", [Grid((70, 75, 64), (2, 2, 2), np.eye(3)), Grid((30, 32, 12), (4.5, 4.5, 5), offset=4)]
)
def test_a_reference_on_another_grid(grid):
    still = grid.frames([motion()])[0]
    out, transforms, _ = correct(GRID.image(FRAMES), grid.image(still))
    assert worst_error(transforms) < 0.05
    assert (out.size, out.spacing) == (grid.size, grid.spacing)
    assert abs(np.asarray(out) - still)[:, still > 300].mean() < 2


def test_one_image_with_a_reference():
    _, transform, table = correct(GRID.image(FRAMES[1]), GRID.image(FRAMES[0]))
    assert worst_error([transform], MOTIONS[1:2]) < CLOSE
    assert list(table["framewise_displacement"]) == [0]


@pytest.mark.parametrize(
    ("size", "direction"),
    [((300, 280, 1), np.eye(3)), ((300, 280, 1), OBLIQUE), ((1, 61, 50), OBLIQUE)],
)
def test_a_slice_moves_within_its_plane(size, direction):
    grid = Grid(size, (160 / max(size),) * 3, direction)
    normal, (across, down) = direction[:, size.index(1)], direction.T[np.array(size) > 1]
    motions = [
        motion(x * across + y * down, Rotation.from_rotvec(turn * normal).as_euler("xyz", True))
        for x, y, turn in [(0, 0, 0), (1.3, -0.4, 0.03), (-18, 14, 1.7)]
    ]
    frames = grid.frames(motions)
    out, transforms, _ = correct(grid.image(frames))
    matrices = [np.eye(4) for _ in motions]
    for matrix, transform in zip(matrices, transforms, strict=True):
        axes = [0, 1, 3] if len(transform.matrix) == 3 else range(4)
        matrix[np.ix_(axes, axes)] = transform.inverse().matrix
    assert max(errors(matrices, motions, grid.points[frames[0] > 300])) < 0.02
    assert abs(np.asarray(out) - frames[0])[:, frames[0] > 300].mean() < 1


@pytest.mark.parametrize(
    ("index", "frame", "said"),
    [
        (2, 0, "frame 2 is blank"),
        (2, 7, "frame 2 is blank"),
        (1, np.nan, "frame 1 is blank"),
        (0, 7, "the first frame is blank"),
        (3, 300 * NOISE[0], "frame 3 could not be aligned"),
        (3, 900 - FRAMES[3], "frame 3 could not be aligned"),
        (1, ndimage.affine_transform(FRAMES[1], [1.3] * 3, [-4, -7, -6]), "frame 1 could not be"),
    ],
    ids=["zeros", "constant", "NaN", "first", "noise", "other contrast", "other head"],
)
def test_a_frame_that_cannot_be_aligned(index, frame, said):
    frames = FRAMES.copy()
    frames[index] = frame
    with pytest.raises(vf.Error, match=said):
        correct(GRID.image(frames))


def test_inputs_that_are_refused():
    flat, tilted = (Grid((40, 40, 1), direction=axes) for axes in (np.eye(3), OBLIQUE))
    flat, tilted = (grid.image(grid.frames([motion()])[0]) for grid in (flat, tilted))
    for images, said in [
        ([GRID.image(FRAMES[0])], "no frames"),
        ([GRID.image(FRAMES[:, 13:16])], "3 slices are too few"),
        ([GRID.image(FRAMES), flat], "all volumes, or all slices"),
        ([tilted, flat], "lies in another"),
        ([vf.Image(np.uint8(FRAMES > 300), time_step=1, labels=True)], "labels"),
    ]:
        with pytest.raises(vf.Error, match=said):
            correct(*images)


def test_files_with_grids_of_their_own_keep_the_first_as_reference(succeeds, tmp_path):
    for number, grid in enumerate([GRID, Grid((50, 50, 40), (3, 3, 3)), Grid(offset=3)]):
        vf.write(grid.image(grid.frames([MOTIONS[number]])[0]), f"{number}.nii")
    lines = ["run = read path=%d.nii", "steady = motion-correct run"]
    (tmp_path / "a.flow").write_text("\n".join([*lines, "write steady.motion path=a.csv"]))
    succeeds("run", "a.flow")
    found = [[row[column] for column in COLUMNS] for row in rows(tmp_path / "a.csv")]
    np.testing.assert_allclose(found, PARAMETERS[:3], atol=0.03)


@pytest.mark.parametrize(
    "env",
    [{}, {"VOXFLOW_SCHEDULE": "gpu", "POCL_MAX_WORK_GROUP_SIZE": 64}],
    ids=["own", "small gpu"],
)
def test_a_real_run_under_known_motions(succeeds, shared_data, tmp_path, env):
    source = shared_data / "registration/fmri/moved.nii.gz"
    lines = [f"run = read path={source} count={4 if env else 20}", "steady = motion-correct run"]
    lines += ["write steady.transform path=all.tfm", "write steady path=steady.nii"]
    lines += ["moved = transform run by=steady.transform interpolation=cubic"]
    (tmp_path / "a.flow").write_text("\n".join([*lines, "write moved path=moved.nii"]))
    succeeds("run", "a.flow", env=env)

    text = (tmp_path / "all.tfm").read_text().splitlines()
    numbers = np.array([t.split()[1:] for t in text if t.startswith("Parameters:")], float)
    assert {t for t in text if t.startswith("Fixed")} == {"FixedParameters: 0 0 0"}
    found = [np.column_stack([each[:9].reshape(3, 3), each[9:]]) for each in numbers]
    true = np.loadtxt(source.with_name("moved-truth.txt")).reshape(-1, 3, 4)[: len(found)]
    first = load(source)[..., 0]
    to_lps = np.diag([-1, -1, 1, 1]) @ nibabel.load(source).affine
    assert max(errors(found, true, moved(np.argwhere(first > first.mean()), to_lps))) < 0.015
    assert abs(load("steady.nii").astype(int) - load("moved.nii")).max() <= 1
