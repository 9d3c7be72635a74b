"""The type stubs of the Python package, which document_filters.py writes."""

import runpy
import textwrap
from inspect import Parameter, Signature
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).resolve().parent.parent / "python" / "voxflow"
STUBS = PACKAGE / "__init__.pyi"

# Importing the package would need NumPy and the library.
_signatures = runpy.run_path(str(PACKAGE / "_signatures.py"))

HEAD = """\
# Written by scripts/document_filters.py. Edit the filters' descriptors instead.
from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any, Literal, overload

from voxflow._errors import Error as Error, FilterWarning as FilterWarning
from voxflow._filters import load_pipeline as load_pipeline
from voxflow._flows import run as run
from voxflow._nibabel import from_nibabel as from_nibabel, to_nibabel as to_nibabel
from voxflow._simpleitk import from_simpleitk as from_simpleitk, to_simpleitk as to_simpleitk
from voxflow._tables import Table as Table, TableLike
from voxflow._device import devices as devices, use_device as use_device
from voxflow._device import wait_for_devices as wait_for_devices
from voxflow._progress import report_progress as report_progress
from voxflow._image import Image as Image
from voxflow._labels import Label as Label
from voxflow._mesh import Mesh as Mesh
from voxflow._transform import Transform as Transform

__version__: str

def load_plugin(path: str | PathLike[str]) -> None: ...
"""


def overloads(entry: dict[str, Any]) -> list[Signature]:
    """One signature, or two if `all_outputs` decides what is returned."""
    source, signature = _signatures["Source"], _signatures["signature"](entry)
    if "all_outputs" not in signature.parameters:
        return [signature]

    def where_it_is(flag: bool, returns: str) -> Signature:
        parameters = dict(signature.parameters)
        parameters["all_outputs"] = parameters["all_outputs"].replace(
            annotation=source(f"Literal[{flag}]"), default=flag and Parameter.empty
        )
        return Signature(list(parameters.values()), return_annotation=source(returns))

    types = _signatures["output_types"](entry)
    return [where_it_is(False, types[0]), where_it_is(True, f"tuple[{', '.join(types)}]")]


def definition(name: str, entry: dict[str, Any]) -> str:
    text = _signatures["docstring"](entry).replace("\\", r"\\").replace('"""', r"\"\"\"")
    body = textwrap.indent(f'"""{text}\n"""', "    ")
    signatures = overloads(entry)
    decorator = "@overload\n" if len(signatures) > 1 else ""
    return "".join(f"{decorator}def {name}{signature}:\n{body}\n" for signature in signatures)


def stub_text(descriptors: list[dict[str, Any]]) -> str:
    named = [(_signatures["function_name"](entry), entry) for entry in descriptors]
    return "\n".join([HEAD, *(definition(name, entry) for name, entry in named if name)])
