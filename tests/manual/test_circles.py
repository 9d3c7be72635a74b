"""No files use one another in a circle. A source file and its header count as one."""

import ast
import re
from collections import defaultdict
from pathlib import Path

import numpy as np
from scipy.sparse.csgraph import connected_components

from manual.test_layers import OUTSIDE, ROOT, included, sources

COMMENT_OR_TEXT = re.compile(
    r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'""", re.S
)
# At the start of a line: a function with a body, or a variable with a value.
DEFINITION = re.compile(
    r"^(?!static|typedef|extern)\w[\w *]*?\b(\w+)(?:\([^;{}]*\)\n\{|(?:\[\w*\])? =)", re.MULTILINE
)
STATIC = re.compile(r"^static [\w *]*?\b(\w+)(?:\(|(?:\[\w*\])? =|;)", re.MULTILINE)


def circles(uses):
    """Each group of names that all lead to one another."""
    names = sorted({name for use in uses for name in use})
    index = {name: number for number, name in enumerate(names)}
    matrix = np.zeros((len(names), len(names)), bool)
    for user, used in uses:
        matrix[index[user], index[used]] = True
    count, group = connected_components(matrix, connection="strong")
    groups = ([names[i] for i in np.flatnonzero(group == number)] for number in range(count))
    return [members for members in groups if len(members) > 1]


def unit(file):
    return str(Path(file).with_suffix(""))


def c_files():
    return {file: text for top in OUTSIDE for file, text in sources(top).items()}


def includes():
    return {
        (unit(file), unit(header))
        for file, text in c_files().items()
        for header in included(file, text)
    }


def calls():
    """Also through a header that several files share, and also of variables."""
    code = {
        file: COMMENT_OR_TEXT.sub("", text)
        for file, text in c_files().items()
        if not file.endswith(".h")
    }
    homes = defaultdict(list)
    for file, text in code.items():
        for name in set(DEFINITION.findall(text)) - {"main"}:
            homes[name].append(file)
    for file, text in code.items():
        names = set(re.findall(r"(?<![.>\w])\w+", text)) - set(STATIC.findall(text))
        for name in names & homes.keys() - set(DEFINITION.findall(text)):
            near = [home for home in homes[name] if home.split("/")[0] == file.split("/")[0]]
            # Only the library's names start with vf_. The others are private to a program.
            for home in near or (homes[name] if name.startswith("vf_") else []):
                yield unit(file), unit(home), name


def imports(package):
    """Also those within functions."""
    for path in package.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom):
                for name in node.names:
                    module = package.parent / node.module.replace(".", "/")
                    options = (module / f"{name.name}.py", module.with_suffix(".py"))
                    yield str(path), str(next(filter(Path.exists, options), module / "__init__.py"))


def test_a_circle_is_found():
    assert circles({("a", "b"), ("b", "c"), ("c", "a"), ("c", "d"), ("d", "d")}) == [
        ["a", "b", "c"]
    ]


def test_no_c_files_include_or_call_one_another_in_a_circle():
    found = set(calls())
    assert ("core/executor/frames/stream", "core/executor/frames/step", "vf_run_step") in found
    assert ("core/executor/frames/step", "core/data/value", "vf_value_set") in found
    assert circles(includes() | {(user, used) for user, used, _ in found}) == []


def test_no_python_modules_import_one_another_in_a_circle():
    packages = [ROOT / "python/voxflow", ROOT / "python/voxflow_testing", ROOT / "bench"]
    uses = {use for package in packages for use in imports(package)}
    assert (str(packages[0] / "_flows.py"), str(packages[0] / "_graph.py")) in uses
    assert circles(uses) == []
