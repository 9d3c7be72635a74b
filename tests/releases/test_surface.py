"""Nothing that a release offered is gone or changed, but for the breaks that were decided on."""

import pytest

from releases.surface import HERE, broken_promises, stored, surface


@pytest.mark.parametrize("release", sorted(path.parent.name for path in HERE.glob("*/surface.txt")))
def test_all_that_was_released_is_here(program, release):
    lines = (HERE / "breaks.txt").read_text(encoding="utf-8").splitlines()
    decided = [line.removeprefix(f"{release}: ") for line in lines if line.startswith(release)]
    assert sorted(broken_promises(stored(HERE / release), surface(program))) == sorted(decided)


@pytest.mark.parametrize(
    ("facts", "broken"),
    [
        ("default=1 min=0 max=9 new", []),
        ("default=1 max=10", []),
        ("default=2 min=0 max=9", ["key a b lost default=1"]),
        ("default=1 min=1 max=9", ["key a b lost a part of its range"]),
        (None, ["key a b is gone"]),
    ],
)
def test_only_additions_pass(facts, broken):
    now = {"key a b": facts.split()} if facts else {}
    assert list(broken_promises({"key a b": ["default=1", "min=0", "max=9"]}, now)) == broken


@pytest.mark.parametrize(("needs", "is_broken"), [("a", False), ("a,c", True), ("a,b,c", True)])
def test_only_fewer_demands_pass(needs, is_broken):
    assert any(broken_promises({"f": ["needs=a,b"]}, {"f": [f"needs={needs}"]})) == is_broken
