"""What a release offers, as facts that every later one must still have. Run it to store them.

A line of surface.txt names a subject and its facts. Facts may be added, and limits may widen.
"""

import inspect
import json
import re
import subprocess
from pathlib import Path

import voxflow as vf
from checkout import CHECKOUT

HERE = Path(__file__).resolve().parent
HEADERS = CHECKOUT / "core/include/voxflow"


def output_of(*command):
    return subprocess.check_output(command, encoding="utf-8")


def needs(names):
    """One fact for all that a caller must give, so that a new demand changes it."""
    return f"needs={','.join(sorted(names))}"


def filters(program):
    for entry in json.loads(output_of(program, "filters", "--json")):
        required = [port["name"] for port in entry["inputs"] if not port["optional"]]
        facts = [needs(required + [key["name"] for key in entry["params"] if key["required"]])]
        for role in ("input", "output"):
            for index, port in enumerate(entry[f"{role}s"]):
                name = port["name"] + "..." * port["repeats"]
                facts += [f"{role}{index}={name}:{kind}" for kind in port["kind"].split(" or ")]
        if any(key["kind"] == "constants" for key in entry["params"]):
            # A new key would take the name of somebody's constant.
            facts.append("keys=" + ",".join(key["name"] for key in entry["params"]))
        yield f"filter {entry['name']}", facts
        for key in entry["params"]:
            limits = [f"{end}={key[end]:.10g}" for end in ("min", "max") if end in key]
            facts = [key["kind"], f"default={key.get('default', '')}", *limits]
            yield f"key {entry['name']} {key['name']}", facts + key.get("choices", [])


def commands(program):
    for name in re.findall(r"^  voxflow (\S+)", output_of(program, "--help"), re.MULTILINE):
        flags = re.findall(r"^  (?:(-\w), )?(--[\w-]+=?)", output_of(program, name, "--help"), re.M)
        yield f"command {name}", [flag for pair in flags for flag in pair if flag]


def printed_json(program):
    scan = HERE / "0.1.0/study/scans/first.nrrd"
    entry = json.loads(output_of(program, "filters", "gaussian", "--json"))
    for subject, fields in {
        "info": json.loads(output_of(program, "info", scan, "--json")),
        "devices": json.loads(output_of(program, "devices", "--json"))[-1],
        "filters": entry,
        "filters port": entry["inputs"][0],
        "filters key": entry["params"][0],
    }.items():
        yield f"json {subject}", list(fields)


def ready_pipelines():
    for path in sorted(CHECKOUT.glob("pipelines/*.flow")):
        text = path.read_text(encoding="utf-8")
        params = dict(re.findall(r"^param (\S+)(?: = (\S+))?", text, re.MULTILINE))
        written = re.findall(r"^write (\S+) path=\$out/(\S+)", text, re.MULTILINE)
        facts = [needs(name for name, default in params.items() if not default)]
        facts += [f"{name}={default}" for name, default in params.items() if default]
        yield f"pipeline {path.stem}", facts + [f"{node}:{file}" for node, file in written]


def parameters(function):
    given = inspect.signature(function).parameters.values()
    single = [p for p in given if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    yield needs(p.name for p in single if p.default is p.empty)
    for index, p in enumerate(given):
        place = "" if p.kind in (p.KEYWORD_ONLY, p.VAR_KEYWORD) else f"{index}:"
        default = "" if p.default is p.empty or p.default is None else f"={p.default!r}"
        yield place + p.name + default.replace(" ", "")


def python_names():
    for name in sorted(vf.__all__):
        value = getattr(vf, name)
        facts = parameters(value) if inspect.isfunction(value) else []
        if inspect.isclass(value) and value.__module__.startswith("voxflow"):
            facts = [f".{member}" for member in vars(value) if not member.startswith("_")]
            facts += parameters(value) if "__init__" in vars(value) else []
        yield f"python {name}", list(facts)


def macros():
    """scripts/check-abi sees the rest of the headers."""
    for path in sorted(HEADERS.glob("*.h")):
        yield from re.findall(r"^#define (VF_\w*[^_\W])[( ]", path.read_text(), re.MULTILINE)


def kernel_names():
    table = (CHECKOUT / "docs/plugins.md").read_text().partition("These names are promised")[2]
    return re.findall(r"[|,] `([A-Z][A-Z_\d]+)[`(]", table)


def surface(program):
    return dict(
        [
            *commands(program),
            *printed_json(program),
            *ready_pipelines(),
            *filters(program),
            *python_names(),
            ("c macros", sorted(set(macros()))),
            ("kernel names", kernel_names()),
        ]
    )


def stored(release):
    lines = (release / "surface.txt").read_text(encoding="utf-8").splitlines()
    return {subject: facts.split() for subject, _, facts in (line.partition(":") for line in lines)}


def limits(facts):
    named = dict(fact.split("=") for fact in facts if fact.startswith(("min=", "max=")))
    return float(named.get("min", "-inf")), float(named.get("max", "inf"))


def needed(facts):
    lists = (fact.removeprefix("needs=") for fact in facts if fact.startswith("needs="))
    return {name for names in lists for name in names.split(",") if name}


def broken_promises(before, now):
    for subject, facts in before.items():
        if subject not in now:
            yield f"{subject} is gone"
            continue
        lost = [fact for fact in facts if fact not in now[subject]]
        if needed(now[subject]) < needed(facts):
            lost = [fact for fact in lost if not fact.startswith("needs=")]
        if subject.startswith("key "):
            (least, most), (new_least, new_most) = limits(facts), limits(now[subject])
            lost = [fact for fact in lost if not fact.startswith(("min=", "max="))]
            lost += ["a part of its range"] * (new_least > least or new_most < most)
        yield from (f"{subject} lost {fact}" for fact in lost)


def joined_headers():
    """All of the public headers as one, without their comments."""
    seen = set()

    def text_of(name):
        if name in seen:
            return ""
        seen.add(name)
        text = re.sub(r"(?s) */\*.*?\*/", "", (HEADERS / name).read_text(encoding="utf-8"))
        return re.sub(r"#include <voxflow/(.*)>", lambda found: text_of(found[1]), text)

    text = "".join(text_of(path.name) for path in sorted(HEADERS.glob("*.h")))
    return "".join(
        re.sub(r" +", " ", line) + "\n" for line in text.replace("\\\n", "").splitlines() if line
    )


if __name__ == "__main__":
    folder = HERE / vf.__version__
    if (folder / "surface.txt").exists():
        raise SystemExit(f"{vf.__version__} is stored already: raise the version in meson.build")
    folder.mkdir(exist_ok=True)
    found = surface(CHECKOUT / "build/voxflow")
    lines = (" ".join([f"{subject}:", *facts]) + "\n" for subject, facts in found.items())
    (folder / "surface.txt").write_text("".join(lines), encoding="utf-8")
    (folder / "headers.txt").write_text(joined_headers(), encoding="utf-8")
