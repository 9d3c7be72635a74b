"""Pipeline files and device descriptions as editors save them, and as they come from a page."""

import json

import numpy as np
import pytest

from cli.files import SCAN, load, save

FLOW = """\
# Größe
param top = 80.5
scan = read path="my scans/é.nii"
low = math scan expr="min(a, top) - 1" top=$top
write low path=out.nii
"""
FPL = """\
PipelineDescription "Größe, the “best” one"
ProcessObject scan NIFTIImporter
Attribute filename "my scans/é.nii"
ProcessObject low IntensityClipping
Attribute min -1
Attribute max 80.5
Input 0 scan
ProcessObject out ImageFileExporter
Attribute filename out.nii
Input 0 low
"""
FILES = {"a.flow": (FLOW, SCAN.clip(max=80.5) - 1), "a.fpl": (FPL, SCAN.clip(max=80.5))}


def spaced_with(space):
    return lambda text: text.replace(" ", space).replace(f"my{space}", "my ").encode()


HARMLESS = {
    "clean": str.encode,
    "BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "indents": lambda text: text.replace("\n", " \t\n\n\t ").encode(),
    "joined files": lambda text: text.replace("\n", "\n\ufeff").encode(),
    "tabs": spaced_with("\t"),
    "no-break spaces": spaced_with("\u00a0"),
    "narrow spaces": spaced_with("\u202f"),
    "zero-width spaces": spaced_with(" \u200b"),
    "Latin-1 remark": lambda text: "# größer\n".encode("latin-1") + text.encode(),
}
HARMFUL = {
    "UTF-16": lambda text: text.encode("utf-16"),
    "Latin-1": lambda text: text.encode("cp1252"),
    "typographic quote": lambda text: text.replace('"my scans/é.nii"', "“my scans/é.nii”").encode(),
    "„ is": lambda text: text.replace("out.nii", "„out.nii“").encode(),
    "U+2212": lambda text: text.replace(" -", " \u2212").encode(),
    "U+2013": lambda text: text.replace(" 80.5", " \u201380.5").encode(),
}


@pytest.fixture(autouse=True)
def scan(folder):
    (folder / "my scans").mkdir()
    save("my scans/é.nii", SCAN)


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("form", HARMLESS)
def test_a_harmless_form_changes_nothing(succeeds, folder, name, form):
    text, expected = FILES[name]
    (folder / name).write_bytes(HARMLESS[form](text))
    assert not succeeds("run", name).stderr
    np.testing.assert_array_equal(load("out.nii"), expected)


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("cause", HARMFUL)
def test_a_harmful_form_is_named(fails, folder, name, cause):
    (folder / name).write_bytes(HARMFUL[cause](FILES[name][0]))
    assert cause in fails(2, "run", name)


def test_a_decimal_comma_in_a_constant_is_named(fails, flow):
    assert "point for decimals" in fails(2, "run", flow(FLOW.replace("80.5", "80,5")))


@pytest.fixture
def description(succeeds):
    return succeeds("devices", "--device", "cpu", "--json").stdout


def test_a_description_from_a_windows_editor(succeeds, folder, description):
    (folder / "é d.json").write_bytes(HARMLESS["BOM and CRLF"](description))
    chosen = succeeds("devices", "--device", "é d.json", "--json").stdout
    assert json.loads(chosen) == json.loads(description)


@pytest.mark.parametrize(
    ("cause", "form"),
    [
        ("UTF-16", HARMFUL["UTF-16"]),
        ("U+00A0", spaced_with("\u00a0")),
        ("U+201C", lambda text: text.replace('"name"', "“name”").encode()),
        ("not UTF-8", lambda text: text.replace("vendor", "é").encode("latin-1")),
    ],
)
def test_a_spoilt_description_is_named(fails, folder, description, cause, form):
    (folder / "d.json").write_bytes(form(description))
    assert cause in fails(1, "devices", "--device", "d.json")
