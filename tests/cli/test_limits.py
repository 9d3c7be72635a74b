"""Pipelines at the stated limits work, and those past them are refused at little cost."""

import threading

import numpy as np
import pytest

import voxflow as vf
from caps import cap
from cli.files import SCAN, load
from fpl.files import block, export
from fpl.files import load as importer

READ = "n0 = read path=scan.nii"
NODES, LINE_BYTES = 4096, 16384


def chain(count, node):
    return [READ, *(f"n{i} = {node.replace('<', f'n{i - 1}')}" for i in range(1, count))]


def defaults(count, uses):
    return ["param p0 = x", *(f"param p{i} = {f'$p{i - 1}' * uses}" for i in range(1, count))]


def objects(count, kind="GaussianSmoothing"):
    steps = (block(f"n{i}", kind, f"n{i - 1}") for i in range(1, count - 1))
    return [importer("n0", "scan.nii"), *steps, export(f"n{count - 2}")]


def math(expression):
    return [READ, f'x = math n0 expr="{expression}"']


def checking(folder, name, lines):
    (folder / name).write_text("\n".join(lines))
    return "check", name


PAST = {
    "4 MiB": ("a.flow", lambda: ["#" * 1023] * 4097),
    "16384 bytes": ("a.flow", lambda: ["#" * (LINE_BYTES + 1)]),
    "4096 nodes": ("a.flow", lambda: chain(NODES + 1, "invert <")),
    "256 inputs and keys": ("a.flow", lambda: ["view" + " a" * 8000] * 250),
    "8 MiB in all": ("a.flow", lambda: defaults(40, 2)),
    "fill in at most": ("a.flow", lambda: ["param p=" + "x" * 16000, *chain(4000, "read path=$p")]),
    "each other at most 100 deep": ("a.flow", lambda: defaults(102, 1)),
    "nest at most 100 deep": ("a.flow", lambda: math("(" * 4000 + "a" + ")" * 4000)),
    "may nest": ("a.flow", lambda: math("-" * 8000 + "a")),
    "an expression may": ("a.flow", lambda: math("a**" * 2000 + "a")),
    "100 deep": ("a.flow", lambda: math("not " * 2000 + "a")),
    "8192 characters": ("a.flow", lambda: math("a+" * 4096 + "a")),
    "256 objects": ("a.fpl", lambda: objects(257)),
    "2048 statements": ("a.fpl", lambda: ["Attribute a b"] * 2049),
    "256 variables": ("a.fpl", lambda: [f"Attribute a @@v{i}=1@@" for i in range(257)]),
    "256 renderers": ("a.fpl", lambda: ["View v" + " r" * 8000] * 250),
    "256 bytes": ("a.fpl", lambda: [importer("n" * 257)]),
}


@pytest.mark.parametrize("limit", PAST)
def test_past_a_limit(fails, folder, limit):
    name, lines = PAST[limit]
    assert limit in fails(2, *checking(folder, name, lines()), preexec_fn=cap)


def test_a_file_without_an_end(fails):
    assert "4 MiB" in fails(2, "check", "/dev/zero", preexec_fn=cap)


MANY_KEYS = "expr=" + "+".join(f"k{i}" for i in range(30))
MANY_KEYS += "".join(f" k{i}=$p2046" for i in range(30))
AT = {
    "nodes": ("a.flow", lambda: chain(NODES, "math" + " <" * 16 + " expr=a")),
    "backwards": ("a.flow", lambda: chain(NODES, "invert <")[::-1]),
    "params": (
        "a.flow",
        lambda: [*(f"param p{i} = 1" for i in range(2047)), *chain(2049, f"math < {MANY_KEYS}")],
    ),
    "defaults": ("a.flow", lambda: [*defaults(100, 1), READ, "write n0 path=$p99.nii"]),
    "lines": ("a.flow", lambda: chain(255, "invert" + " " * (LINE_BYTES - 20) + "<")),
    "expressions": ("a.flow", lambda: chain(50, "math < expr=" + "a+" * 4095 + "a")),
    "nesting": ("a.flow", lambda: math("(" * 99 + "a" + ")" * 99)),
    "objects": ("a.fpl", lambda: objects(256)),
}


@pytest.mark.parametrize("limit", AT)
def test_at_a_limit(succeeds, folder, limit):
    name, lines = AT[limit]
    words = checking(folder, name, lines())
    assert "read path=scan.nii" in succeeds(*words, "--flow", preexec_fn=lambda: cap(5)).stdout


@pytest.mark.parametrize("memory", [None, "64K"])
def test_the_longest_chain_runs_on_a_thread_with_a_small_stack(flow, memory):
    pipeline = flow(*chain(NODES - 1, "flip < axis=x"), f"write n{NODES - 2} path=out.nii")
    before = threading.stack_size(1 << 20)
    try:
        thread = threading.Thread(target=vf.run, args=[pipeline], kwargs={"memory": memory})
        thread.start()
    finally:
        threading.stack_size(before)
    thread.join()
    np.testing.assert_array_equal(load("out.nii"), SCAN)


def test_a_bare_number_is_no_limit_on_memory(fails):
    assert "as in 1000M" in fails(2, "apply", "scan.nii", "-o", "out.nii", "--memory", "1000")


@pytest.mark.parametrize(
    "variables",
    [{"SLURM_MEM_PER_NODE": 100}, {"SLURM_MEM_PER_CPU": 25, "SLURM_CPUS_ON_NODE": 4}],
)
def test_a_slurm_job_keeps_to_the_memory_that_it_was_granted(fails, flow, variables):
    pipeline = flow(
        READ, "a = resample n0 size=500,500,500", "b = skeleton a", "write b path=b.nii"
    )
    assert "the limit is 80.0 MiB" in fails(1, "check", pipeline, env=variables)
