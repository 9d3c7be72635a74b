"""What an image's space and vectors mean, by the rules of the library's readers and writers."""

import re

from voxflow._image import Image

SPACE_KEY, VECTORS_KEY = "nifti_space", "vector_convention"
SPACE_NOTE, VECTORS_NOTE = "voxflow_space", "voxflow_vectors"
UNKNOWN, ASSUMED = "unknown", "assumed"
SPACES = (UNKNOWN, "scanner", "aligned", "talairach", "mni", "template")  # by NIfTI's codes
ALIGNED = SPACES.index("aligned")
DISPLACEMENT_INTENT, _POINTS_INTENT = 1006, 1008
_FSL_WARP_INTENTS = range(2006, 2019)
_SPM_DESCRIPTION = re.compile(r"(inverse )?deformation( field)?\s*$", re.IGNORECASE)


def nifti_space(code: int, description: str) -> str:
    """Other programs keep our note when they give a code, so it only qualifies "aligned"."""
    if code == ALIGNED and SPACE_NOTE in description:
        return ASSUMED
    return SPACES[code] if 0 <= code < len(SPACES) else UNKNOWN


def nifti_vectors(intent: int, name: str, description: str, components: int) -> str | None:
    """The convention of the vectors as they are stored; None for LPS or for no vectors."""
    if intent == DISPLACEMENT_INTENT:
        return "RAS"
    if intent == _POINTS_INTENT:
        return "positions"
    if intent in _FSL_WARP_INTENTS:
        return "FSL"
    if components > 1 and name == "NREG_TRANS":
        return "NiftyReg"
    if components > 1 and (name == "Mapping" or _SPM_DESCRIPTION.match(description)):
        return "SPM"
    noted = re.search(rf"{VECTORS_NOTE}=(\w+)", description)
    return noted[1] if noted else None


def noted(image: Image, space: str | None, vectors: str | None) -> Image:
    """Give a new image those of the two that are known."""
    metadata = {SPACE_KEY: space, VECTORS_KEY: vectors}
    image.__setstate__([{key.encode(): value.encode() for key, value in metadata.items() if value}])
    return image


def notes_of(image: Image) -> dict[str, str]:
    """What `write` puts among a header's free keys."""
    notes = {
        SPACE_NOTE: image.metadata.get(SPACE_KEY),
        VECTORS_NOTE: image.metadata.get(VECTORS_KEY),
    }
    return {key: value for key, value in notes.items() if value and value != "scanner"}


def nifti_description(image: Image) -> str:
    """The notes for what NIfTI's codes cannot say."""
    notes = notes_of(image)
    if notes.pop(SPACE_NOTE, None) in (UNKNOWN, ASSUMED):
        notes[SPACE_NOTE] = ASSUMED
    return " ".join(f"{key}={value}" for key, value in notes.items())
