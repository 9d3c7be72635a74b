"""Arrays and images of both versions, as Python's zarr writes them."""

import json
import shutil
from pathlib import Path

import numcodecs
import zarr
from zarr.codecs import BloscCodec, Crc32cCodec, GzipCodec, TransposeCodec

from seeds.bundles import VOXELS, bundle

LAYOUTS = [
    {"zarr_format": 2, "compressors": None, "order": "F"},
    {"zarr_format": 2, "compressors": numcodecs.Zlib(), "dtype": ">f4", "fill_value": float("nan")},
    {"compressors": BloscCodec(), "dimension_names": "czx"},
    {"compressors": [GzipCodec(), Crc32cCodec()], "filters": [TransposeCodec(order=(1, 2, 0))]},
    {"shards": (4, 4, 5), "dtype": "uint64", "fill_value": 2**64 - 1},
]
LABELS = {
    "colors": [{"label-value": 1, "rgba": [1, 2, 3, 255]}],
    "properties": [{"label-value": 2, "name": "a", "segment_layer": "0"}],
}
MULTISCALE = {
    "axes": [
        {"name": "t", "type": "time", "unit": "second"},
        {"name": "y", "type": "space", "orientation": {"value": "superior-to-inferior"}},
        {"name": "x", "type": "space", "unit": "micrometer"},
    ],
    "datasets": [
        {"path": "0", "coordinateTransformations": [{"type": "scale", "scale": [1, 2, 3]}]},
        {"path": "1"},
    ],
    "coordinateTransformations": [{"type": "translation", "translation": [0, 4, 5]}],
}
OWN = {"version": 1, "direction": [-1, 0, 0, 0, -1, 0, 0, 0, 1], "pivot": [1, 2, 3]}


def files_of(folder):
    """Metadata come first, and without the spaces that would take most mutations."""
    paths = [path for path in Path(folder).rglob("*") if path.is_file()]
    return {
        str(path): json.dumps(json.loads(path.read_text()), separators=",:")
        if "z" in path.name
        else path.read_bytes()
        for path in sorted(paths, key=lambda path: (len(path.parts), "z" not in path.name, path))
    }


def seeds():
    for number, layout in enumerate(LAYOUTS):
        options = {"shape": VOXELS.shape, "chunks": (2, 4, 5), "dtype": "int16"} | layout
        zarr.create_array(f"a{number}", **options)[...] = VOXELS
        yield bundle(files_of(f"a{number}"))
    zipped = shutil.make_archive("zipped", "zip", ".", f"a{len(LAYOUTS) - 1}")
    yield bundle({"a.zip": Path(zipped).read_bytes()})
    for version in (2, 3):
        for frames in (1, 3):
            name = f"b{version}{frames}"
            image = zarr.create_group(name, zarr_format=version).create_group("i")
            image.create_array("0", data=VOXELS[:frames], compressors=None)
            image.create_array("1", data=VOXELS[:frames, ::2, ::2], compressors=None)
            ome = {"multiscales": [MULTISCALE], "image-label": LABELS}
            image.attrs.update((ome if version == 2 else {"ome": ome}) | {"voxflow": OWN})
            files = files_of(name)
            yield bundle(files)
            yield bundle({key: files[key] for key in files if "/i/1/" in key} | files)
