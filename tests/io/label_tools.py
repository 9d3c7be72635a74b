"""Names and colours of labels, as other libraries find them in the files that voxflow writes."""

from xml.etree import ElementTree

import nibabel
import numpy as np

VOXELS = np.arange(60, dtype=np.uint8).reshape(3, 4, 5) % 4


def save_labels(path, voxels=VOXELS, intent="label", extensions=(), kind=nibabel.Nifti1Image):
    image = kind(voxels.T, np.eye(4), dtype=voxels.dtype)
    image.header.set_intent(intent)
    for code, content in extensions:
        image.header.extensions.append(nibabel.nifti1.Nifti1Extension(code, content))
    path.parent.mkdir(parents=True, exist_ok=True)
    image.to_filename(path)
    return path


def caret_labels(path):
    """The name and the colour, or None, of each value. TotalSegmentator looks in the same place."""
    extensions = nibabel.load(path).header.extensions
    if not extensions:
        return {}
    root = ElementTree.fromstring(extensions[0].get_content())
    assert root.tag == "CaretExtension"
    return {
        int(label.get("Key")): (
            label.text,
            label.get("Red")
            and tuple(round(255 * float(label.get(part))) for part in ("Red", "Green", "Blue")),
        )
        for label in root.findall("VolumeInformation/LabelTable/Label")
    }


def labels_as_read(files, path, *keys):
    return caret_labels(files.convert(path, "as-read.nii", *keys))


def names_as_read(files, path, *keys):
    return {value: name for value, (name, _) in labels_as_read(files, path, *keys).items()}


def segments(header):
    """The keys of each segment in a header from pynrrd or SimpleITK."""
    found = []
    while f"Segment{len(found)}_ID" in header:
        start = f"Segment{len(found)}_"
        found.append({key[len(start) :]: header[key] for key in header if key.startswith(start)})
    return found
