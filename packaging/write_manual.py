#!/usr/bin/env python3
"""Write the man page from the program's own help: write_manual.py PROGRAM OUTPUT."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ENVIRONMENT = {
    "VOXFLOW_CACHE_DIR": "Where compiled kernels are kept, instead of ~/.cache/voxflow.",
    "VOXFLOW_DEVICE": "The device to use when --device is not given.",
    "VOXFLOW_DICOMWEB_CA": "A PEM file with the authority that a server's certificate is from.",
    "VOXFLOW_DICOMWEB_HOST": "The one DICOMweb server that gets the credentials: https://HOST.",
    "VOXFLOW_DICOMWEB_PASSWORD": "The password of VOXFLOW_DICOMWEB_USER.",
    "VOXFLOW_DICOMWEB_TIMEOUT": "The seconds for which a server may be silent, instead of 120.",
    "VOXFLOW_DICOMWEB_TOKEN": "A bearer token for that server.",
    "VOXFLOW_DICOMWEB_USER": "A user of that server, in place of a token.",
    "VOXFLOW_ONNXRUNTIME": "The ONNX Runtime library for networks, or a folder that holds it.",
    "VOXFLOW_PLUGIN_PATH": "Plugins, and folders of plugins, to load. Colons separate them.",
    "VOXFLOW_REBUILD": "If 1, kernels are compiled again and replace those that are kept.",
}


def escape(text: str) -> str:
    text = text.replace("\\", r"\e").replace("-", r"\-").replace("`", r"\(ga")
    return r"\&" + re.sub(r"[^ -~]", lambda match: rf"\[u{ord(match[0]):04X}]", text)


def entry(term: str, meaning: str) -> str:
    return f".TP\n\\fB{escape(term)}\\fR\n{escape(meaning)}"


def write_page(program: str) -> Iterator[str]:
    def ask(*words: str) -> str:
        environment = os.environ | {"VOXFLOW_PLUGIN_PATH": ""}
        return subprocess.check_output([program, *words], env=environment, encoding="utf-8")

    usage = ask("--help")
    commands = re.findall(r"^  voxflow (\S+) ?(.*)\n +(.*)", usage, re.MULTILINE)
    yield f'.TH VOXFLOW 1 "" "{ask("--version").strip()}"\n.nh\n.ad l'
    yield ".SH NAME\nvoxflow \\- " + usage.splitlines()[0].removeprefix("voxflow ").rstrip(".")
    yield ".SH SYNOPSIS"
    for name, words, _ in commands:
        yield f".HP\n\\fBvoxflow {escape(name)}\\fR {escape(words)}"
    yield ".SH COMMANDS"
    for name, _, summary in commands:
        yield f".SS {escape(name)}\n{escape(summary)}."
        flags = re.findall(r"^  (-\S+(?: --\S+)?) +(.*)", ask(name, "--help"), re.MULTILINE)
        yield from (entry(flag, meaning) for flag, meaning in flags if "--help" not in flag)
    yield ".SH FILTERS\n\\fBvoxflow filters NAME\\fR explains a filter's inputs and keys."
    for item in json.loads(ask("filters", "--json")):
        yield entry(item["name"], item["summary"])
    yield ".SH ENVIRONMENT"
    yield from (entry(name, meaning) for name, meaning in ENVIRONMENT.items())
    yield ".SH EXIT STATUS\n" + escape(usage.partition("Exit status: ")[2].splitlines()[0])
    yield ".SH EXAMPLES\n.nf"
    yield escape("voxflow apply scan/ gaussian sigma=1 threshold lower=90 -o mask.nii.gz")
    yield escape("voxflow run brain_mask input=head.nii.gz out=results")
    yield ".fi"


if __name__ == "__main__":
    Path(sys.argv[2]).write_text("\n".join(write_page(sys.argv[1])) + "\n", encoding="ascii")
