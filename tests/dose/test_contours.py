"""dvh within contours, against closed forms and a planning system."""

import itertools
import json

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

import voxflow as vf
from dose.plans import Solid, circle, rectangle, rows_of, save_dose_of, save_structures

SOLIDS = [Solid("sphere"), *(Solid(kind, axis) for kind in ("cylinder", "cone") for axis in (1, 2))]


def measure(dose_path, **keys):
    dose = vf.read(dose_path)
    return rows_of(vf.dvh(dose, vf.read("rs.dcm", like=dose), **keys))


def errors_of_solids(step, phase, dose_spacing):
    """The steep test of Nelms et al., Med Phys 42:4435: 16 Gy at the centre, and 1 Gy a mm."""
    save_structures("rs.dcm", {f"{s.kind} {s.axis}": s.contours(step, phase) for s in SOLIDS})
    for axis in (1, 2):
        save_dose_of("rd.dcm", lambda *at, axis=axis: 16 + at[axis], 15, dose_spacing)
        for solid, (name, row) in zip(SOLIDS, measure("rd.dcm").items(), strict=True):
            for figure, exact in solid.figures(axis, 16, 1).items():
                yield (step, axis, name, figure), abs(row[figure] / exact - 1)


def test_spheres_cones_and_cylinders_in_linear_gradients():
    spacings = ((0.2, 0.5), (1, 1), (2, 2), (3, 3))
    errors = dict(itertools.chain(*(errors_of_solids(step, 0.5, dose) for step, dose in spacings)))
    assert len(errors) == 440
    misses = {key: error for key, error in errors.items() if not error <= 0.03}
    assert len(misses) <= 0.05 * len(errors), misses
    assert not [key for key in misses if key[3] in ("volume_ml", "mean", "d50")]


def test_a_sphere_ends_at_its_poles_wherever_the_planes_lie():
    sphere = Solid("sphere")
    save_structures("rs.dcm", {str(phase): sphere.contours(3, phase) for phase in (0.1, 0.7, 1)})
    for row in measure(save_dose_of("rd.dcm", lambda x, y, z: 16 - z, 15, 2.5)).values():
        exact = sphere.figures(2, 16, -1)
        assert {figure: row[figure] for figure in exact} == pytest.approx(exact, rel=0.03)


def test_oblique_contours():
    turn = Rotation.from_euler("xyz", (25, -35, 10), degrees=True).as_matrix()
    cylinder = Solid("cylinder")
    save_structures("rs.dcm", {"tilted": cylinder.contours(2)}, turn)
    save_dose_of("rd.dcm", lambda *at: 50 + np.tensordot(turn[:, 2], at, 1), 22, 2)
    row, exact = measure("rd.dcm")["tilted"], cylinder.figures(2, 50, 1)
    assert {figure: row[figure] for figure in exact} == pytest.approx(exact, rel=0.005)


@pytest.mark.filterwarnings("ignore:.*between the centres")
def test_holes_islands_gaps_and_thin_walls_keep_their_volume():
    heights = np.arange(-9, 10, 3)
    ring = np.pi * (10**2 - 9**2)
    structures = {
        "tube": ([circle(r, z) for z in heights for r in (10, 9)], 21 * ring),
        "leaning tube": ([circle(r, z, z / 2) for z in heights for r in (10, 9)], 21 * ring),
        "leaning wire": ([circle(1, z, z) for z in heights], 21 * np.pi),
        "island": (
            [*(rectangle((0, 9), (0, 9), z) for z in heights), rectangle((-9, -4), (0, 9), 0)],
            21 * 81 + 3 * 45,
        ),
        "gap": ([rectangle((0, 9), (0, 9), z) for z in (-9, -6, -3, 9, 12)], 15 * 81),
        "one plane": ([rectangle((0.1, 0.9), (0.1, 0.9), 0)], 3 * 0.64),
        "empty": ([], 0),
    }
    save_structures("rs.dcm", {name: contours for name, (contours, _) in structures.items()})
    rows = measure(save_dose_of("rd.dcm", lambda x, y, z: 30 + x, 18, 3))
    volumes = {name: 1000 * row["volume_ml"] for name, row in rows.items()}
    assert volumes == pytest.approx({name: mm3 for name, (_, mm3) in structures.items()}, rel=0.01)
    assert rows["one plane"]["mean"] == pytest.approx(30.5, abs=0.005)
    assert np.isnan(rows["empty"]["mean"])


def test_a_peak_of_one_voxel_is_found_but_not_in_a_hole():
    heights = np.arange(-9, 10, 3)
    structures = {
        "solid": [circle(14, z) for z in heights],
        "tube": [circle(r, z) for z in heights for r in (14, 6)],
    }
    save_structures("rs.dcm", structures)
    rows = measure(save_dose_of("rd.dcm", lambda x, y, z: 1 + 9 * (x**2 + y**2 + z**2 == 0), 18, 3))
    assert rows["solid"]["max"] == pytest.approx(10)
    assert rows["tube"]["max"] == pytest.approx(1)


@pytest.mark.filterwarnings("ignore:.*(beyond|tall)")
def test_contours_beyond_the_dose():
    """The grid ends at 10.5 mm."""
    structures = {
        "inside": [rectangle((0, 10), (0, 10), z) for z in (0, 3, 6)],
        "half": [rectangle((0.5, 20.5), (0, 10), z) for z in (0, 3, 6)],
        "tall": [rectangle((0, 10), (0, 10), z) for z in range(0, 22, 3)],
    }
    save_structures("rs.dcm", structures)
    save_dose_of("rd.dcm", lambda x, y, z: 8 + 0 * x, 9, 3)
    with pytest.warns(vf.FilterWarning, match="half: there is no dose for 50%"):
        rows = measure("rd.dcm")
    assert rows["inside"]["mean"] == pytest.approx(8)
    for name, ml in (("half", 1.8), ("tall", 2.4)):
        assert rows[name]["volume_ml"] == pytest.approx(ml, rel=0.005)
        assert np.isnan([rows[name][figure] for figure in ("min", "max", "mean", "d50")]).all()
        zero, skip = (measure("rd.dcm", outside=how)[name] for how in ("zero", "skip"))
        found = [(row["volume_ml"], row["outside_ml"], row["mean"]) for row in (zero, skip)]
        np.testing.assert_allclose(found, [(ml, ml / 2, 4), (ml / 2, ml / 2, 8)], rtol=0.005)
        assert (zero["min"], zero["d95"], zero["d5"]) == pytest.approx((0, 0, 8))


@pytest.mark.filterwarnings("ignore:.*beyond")
def test_voxels_that_were_cut_off_do_not_stand_for_the_structure():
    wide = {
        name: [rectangle((1, x), (1, 8), z) for z in (0, 3, 6)] for name, x in (("a", 8), ("b", 20))
    }
    dose = vf.read(save_dose_of("rd.dcm", lambda x, y, z: 8 + 0 * x, 9, 3))
    voxels = vf.cast(vf.read(save_structures("rs.dcm", wide), like=dose), type="int16")
    for outside in ("unknown", "zero"):
        with pytest.warns(vf.FilterWarning, match="b was cut off"):
            table = vf.dvh(dose, voxels, outside=outside)
        np.testing.assert_allclose(
            [table["mean"], table["volume_ml"]], [[8, np.nan], [0.324, np.nan]]
        )
    assert vf.dvh(dose, voxels, outside="skip")["mean"] == pytest.approx([8, 8])


def test_one_structure_can_be_picked():
    save_structures("rs.dcm", {s.kind: s.contours(2) for s in SOLIDS[::2]})
    dose = vf.read(save_dose_of("rd.dcm", lambda x, y, z: 16 + z, 15, 3))
    (row,) = rows_of(vf.dvh(dose, vf.read("rs.dcm", like=dose, segment="cone"))).values()
    exact = SOLIDS[4].figures(2, 16, 1)
    assert (row["volume_ml"], row["d95"]) == pytest.approx((exact["volume_ml"], exact["d95"]), 0.01)


def test_the_ready_pipeline_keeps_the_contours_as_a_filter(succeeds):
    save_structures("rs.dcm", {"small": Solid("cylinder", radius=2).contours(1)})
    dose = vf.read(save_dose_of("rd.dcm", lambda x, y, z: 16 + z, 15, 3))
    succeeds("apply", "rd.dcm", "plan_dvh", "structures=rs.dcm", "-o", "dvh.csv")
    for table in (vf.read("dvh.csv"), vf.plan_dvh(dose, vf.read("rs.dcm", like=dose))):
        assert table["volume_ml"] == pytest.approx([16 * np.pi / 1000], rel=0.005)


def save_rods():
    """Three rods of 0.036 ml, which the voxels of the dose that it returns do not resolve."""
    rods = {
        name: [rectangle((x, x + 2), (-1, 1), z) for z in range(-4, 5)]
        for name, x in (("a", -7), ("b", -1), ("c", 5))
    }
    save_structures("rs.dcm", rods)
    return vf.read(save_dose_of("rd.dcm", lambda x, y, z: 70 + z, 60, 1.5))


def test_apply_reads_a_structure_set_on_the_filters_first_input(succeeds):
    save_rods()
    succeeds("apply", "rd.dcm", "dvh", "structures=rs.dcm", "-o", "dvh.csv")
    assert vf.read("dvh.csv")["volume_ml"] == pytest.approx([0.036] * 3)
    succeeds("apply", "rd.dcm", "flip", "axis=x", "stats", "labels=rs.dcm", "-o", "stats.csv")
    assert list(vf.read("stats.csv")["name"]) == ["a", "b", "c"]


def test_apply_refuses_the_structure_set_of_another_scan(refusal):
    save_rods()
    save_structures("rs.dcm", {"a": [circle(4, 0)]}, frame_of_reference="1.9")
    assert "another scan" in refusal("apply", "rd.dcm", "dvh", "structures=rs.dcm")


@pytest.mark.parametrize("memory", ["1G", "1M"])
def test_labels_that_an_edit_leaves_keep_their_contours(succeeds, tmp_path, memory):
    save_rods()
    (tmp_path / "edit.flow").write_text("""version 2
        dose = read path=rd.dcm
        all = read path=rs.dcm like=dose
        picked = pick-labels all names=a,b,c
        left = drop-labels picked names=b
        named = rename-labels left names=a,2 to=first,gone
        figures = dvh dose named
        write figures path=dvh.csv
    """)
    succeeds("run", "edit.flow", "--device-memory", memory)
    assert vf.read("dvh.csv")["volume_ml"] == pytest.approx([0.036, 0, 0.036])


def test_merged_labels_have_only_voxels():
    dose = save_rods()
    merged = vf.merge_labels(vf.read("rs.dcm", like=dose), names="a,b")
    voxels = np.count_nonzero(np.asarray(merged) == 1)
    assert vf.dvh(dose, merged)["volume_ml"] == pytest.approx([voxels * 1.5**3 / 1000, 0.036])


@pytest.mark.filterwarnings("ignore:.*beyond")
def test_what_was_cut_off_stays_so_under_another_name():
    wide = {
        name: [rectangle(x, (1, 8), z) for z in (0, 3, 6)]
        for name, x in (("a", (-8, -1)), ("b", (1, 20)))
    }
    dose = vf.read(save_dose_of("rd.dcm", lambda x, y, z: 8 + 0 * x, 9, 3))
    voxels = vf.cast(vf.read(save_structures("rs.dcm", wide), like=dose), type="int16")
    for edited in (
        vf.rename_labels(voxels, names="b", to="new"),
        vf.merge_labels(voxels, names="a,b", to="new"),
    ):
        with pytest.warns(vf.FilterWarning, match="new was cut off"):
            assert np.isnan(vf.dvh(dose, edited)["mean"][-1])


def test_the_breast_plan_agrees_with_its_planning_system(shared_data, succeeds):
    folder = shared_data / "structures"
    answers = json.loads((folder / "expected.json").read_text())["dvh"]["breast/rtdose.dcm.gz"]
    dose, structures = folder / "breast/rtdose.dcm.gz", folder / "breast/rtss.dcm"
    succeeds("run", "plan_dvh", f"input={dose}", f"structures={structures}")
    rows = rows_of(vf.read("results/dvh.csv"))
    large = {name: a["planning_system"] for name, a in answers.items()}
    large = {name: stored for name, stored in large.items() if stored["volume_cc"] > 10}
    # The stored histogram of the body lacks 6% of the volume within its contours.
    body, stored = rows["BODY"], large.pop("BODY")
    assert body["mean"] * body["volume_ml"] == pytest.approx(
        stored["mean"] * stored["volume_cc"], rel=0.01
    )
    assert len(large) == 5
    for name, stored in large.items():
        assert rows[name]["mean"] == pytest.approx(stored["mean"], rel=0.01), name
        assert rows[name]["volume_ml"] == pytest.approx(stored["volume_cc"], rel=0.03), name
    assert rows["Areola"]["volume_ml"] == 0
