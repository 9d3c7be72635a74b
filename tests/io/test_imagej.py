"""TIFF files as ImageJ itself opens them."""

import subprocess

import numpy as np
import tifffile

from image_files import noise

MACRO = """
setBatchMode(true);
names = split(getArgument(), ",");
for (i = 0; i < names.length; i++) {
    open(names[i]);
    getDimensions(width, height, channels, slices, frames);
    line = "size " + frames + " " + slices + " " + channels + " " + height + " " + width;
    for (n = 1; n <= nSlices; n++) {
        setSlice(n);
        for (p = 0; p < width * height; p++) {
            if (bitDepth == 24)
                value = getPixel(p % width, floor(p / width)) & 0xffffff;
            else
                value = getValue(p % width, floor(p / width));
            line = line + " " + d2s(value, -8);
        }
    }
    print(line);
}
"""


def open_in_imagej(folder, names):
    """The calibrated values of each file, indexed [frame, z, y, x, channel]."""
    (folder / "values.ijm").write_text(MACRO)
    java = ["java", "-XX:TieredStopAtLevel=1", f"-Duser.home={folder}"]
    imagej = ["-cp", "/usr/share/java/ij.jar", "ij.ImageJ", "-batch", "values.ijm"]
    paths = ",".join(str(folder / name) for name in names)
    command = ["xvfb-run", "--auto-servernum", "timeout", "100", *java, *imagej, paths]
    text = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout
    rows = [line.split()[1:] for line in text.splitlines() if line.startswith("size ")]
    assert len(rows) == len(names), text
    stacks = [np.array(row[5:], float).reshape([int(n) for n in row[:5]]) for row in rows]
    return [np.moveaxis(stack, 2, -1) for stack in stacks]


def test_imagej_opens_our_channels(files):
    cases = {}
    for dtype in ("uint8", "uint16", "int16", "float32"):
        for channels in (1, 2, 3, 4, 9):
            for frames, slices in (1, 1), (2, 3):
                voxels = noise((frames, slices, 2, 5, channels), dtype)
                np.save(files / "a.npy", voxels)
                cases[files.convert("a.npy", f"{len(cases)}.tif").name] = voxels
    for voxels, found in zip(cases.values(), open_in_imagej(files.folder, cases), strict=True):
        if voxels.dtype == "uint8" and found.shape[-1] == 1 and voxels.shape[-1] in (3, 4):
            found = found // (65536, 256, 1) % 256
            voxels = voxels[..., :3]
        np.testing.assert_allclose(found, voxels.astype(float), rtol=1e-7, strict=True)


def test_calibrations_give_the_values_that_imagej_shows(files):
    coefficients = {
        0: [-50, 0.5],
        1: [1, 2, 0.01],
        2: [1, 2, 0.01, -1e-4],
        3: [1, 2, 0.01, -1e-4, 1e-6],
        4: [2, 0.01],
        5: [2, 1.5],
        6: [3, 0.5],
        7: [10, 2, 100, 300],
        8: [20, 2, 1.5, 40],
        9: [1, 2, -5],
        10: [10, 2, 100, 200],
        11: [50, 0.01, 3],
        12: [1, 90, 120, 40],
        13: [50, 0.01, 3],
    }
    cases = [(d, f, c, {}) for f, c in coefficients.items() for d in ("uint8", "uint16")]
    cases += [("uint8", 21, [], {}), ("uint8", 0, [-50, 0.5], {"zeroclip": "true"})]
    pixels = np.array([[0, 1, 17, 99, 150], [201, 254, 255, 3, 60]])
    for number, (dtype, function, numbers, more) in enumerate(cases):
        keys = {"cf": function, "vunit": "things"} | {f"c{i}": c for i, c in enumerate(numbers)}
        tifffile.imwrite(
            files / f"{number}.tif", pixels.astype(dtype), imagej=True, metadata=keys | more
        )
    names = [f"{number}.tif" for number in range(len(cases))]
    for name, shown in zip(names, open_in_imagej(files.folder, names), strict=True):
        assert not np.array_equal(shown.squeeze(), pixels)
        np.testing.assert_allclose(files.read(name).voxels, shown.squeeze(), rtol=1e-6)
