"""voxflow filters."""

import re

from checkout import CHECKOUT
from cli.test_examples import FRAME_FILTERS
from reference.cases import all_cases

# These give or take transforms, or need real scans, which the reference suite cannot hold.
COMPARED_ELSEWHERE = {
    "python/test_transforms.py": "make-transform compose invert-transform jacobian to-field",
    "python/test_moving.py": "from-field",
    "alignment/test_fit_points.py": "fit-points",
    "alignment/test_icp.py": "icp",
    "bias/test_n4.py": "n4",
    "diffusion/test_fit_tensor.py": "fit-tensor",
    "labels/test_centre_lines.py": "centre-lines",
    "labels/test_shapes.py": "margin interpolate-slices",
    "dose/test_contours.py": "dvh",
    "dose/test_gamma.py": "gamma",
    "motion/test_motion_correct.py": "motion-correct",
    "registration/test_register.py": "register",
}


def test_the_list_has_each_filter_with_its_summary(succeeds, descriptors):
    listing = succeeds("filters").stdout
    for name, descriptor in descriptors.items():
        assert re.search(rf"^\s*{name} +{re.escape(descriptor['summary'])}", listing, re.MULTILINE)


def test_help_names_every_port_and_key(succeeds, descriptors):
    for name, descriptor in descriptors.items():
        shown = succeeds("filters", name).stdout
        for item in descriptor["inputs"] + descriptor["params"]:
            assert item["help"]
            assert item["name"] in shown or item["kind"] == "constants"


def test_a_mistyped_name_gets_the_nearest(fails):
    assert "'median'" in fails(2, "filters", "medain")


def test_each_filter_that_names_a_reference_is_in_the_suite(descriptors):
    tested = {case.flow.splitlines()[-1].split()[0] for case in all_cases()}
    for path, names in COMPARED_ELSEWHERE.items():
        assert (CHECKOUT / "tests" / path).exists()
        tested |= set(names.split())
    referenced = {name for name, entry in descriptors.items() if "reference" in entry}
    assert referenced - FRAME_FILTERS <= tested
