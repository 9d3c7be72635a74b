"""Time voxflow and its peers on the same data, compare their results, and print a table."""

import argparse
import importlib
import os
import pkgutil
import re
import sys
import tempfile
from pathlib import Path

import bench
from bench import suite
from bench.harness import contest, report
from bench.harness.rows import COPY, Figure, Row
from bench.harness.workload import Workload, cores, scan
from bench.suite import scaling
from voxflow import Error
from voxflow_testing import Device

DEFAULT_SCAN = Path("/usr/share/mricron/templates/ch2better.nii.gz")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    add = parser.add_argument
    add("patterns", nargs="*", help="run only rows whose name or module matches one of these")
    add("--suite", action="store_true", help="run the headline rows, against the specialists too")
    add("--scaling", action="store_true", help="run those rows also on ten times the voxels")
    add("--list", action="store_true", help="name the rows and stop")
    add("--device", help="as for voxflow; a GPU meets CuPy, and a CPU meets SimpleITK")
    add("--scan", type=Path, default=DEFAULT_SCAN, help="where ch2better.nii.gz is")
    add("--shrink", type=int, default=1, metavar="N", help="keep every Nth voxel, for a quick try")
    add("--no-peers", action="store_true", help="time only voxflow")
    add("--keep-caches", action="store_true", help="use programs that were compiled earlier")
    return parser.parse_args()


def rows_of(module: str) -> list[Row | Figure]:
    try:
        return list(getattr(importlib.import_module(f"bench.{module}"), "ROWS", []))
    except ModuleNotFoundError as error:
        print(f"Left out the rows of {module}: {error}", file=sys.stderr)
        return []


def select_rows(patterns: list[str]) -> list[Row | Figure]:
    wanted = re.compile("|".join(patterns))
    modules = [module.name for module in pkgutil.iter_modules(bench.__path__)]
    return [
        row
        for module in modules
        for row in rows_of(module)
        if wanted.search(row.name) or wanted.fullmatch(module)
    ]


def set_environment(threads: int, empty_caches: Path | None) -> None:
    """Libraries read these as they load."""
    for name in ("POCL_MAX_PTHREAD_COUNT", "ITK_GLOBAL_DEFAULT_NUMBER_OF_THREADS"):
        os.environ[name] = str(threads)
    if empty_caches:
        os.environ["VOXFLOW_CACHE_DIR"] = str(empty_caches / "voxflow")
        os.environ["POCL_CACHE_DIR"] = str(empty_caches / "pocl")
        os.environ["CUDA_CACHE_DISABLE"] = "1"


def run(rows: list[Row | Figure], work: Workload, with_peers: bool) -> bool:
    """Prints each row as it ends. False if one failed, or disagreed with a peer."""
    copy = contest.hold(COPY, work, with_peers)
    print(report.header(), report.line(copy, copy.ours.best_ms), sep="\n", flush=True)

    notes, sound = [], True
    for row in rows:
        try:
            if isinstance(row, Figure):
                notes.append(f"{row.name}: {row.measure(work)}")
                continue
            outcome = contest.hold(row, work, with_peers)
        except Exception as error:
            notes.append(f"{row.name} FAILED: {type(error).__name__}: {error}")
            sound = False
            continue
        print(report.line(outcome, copy.ours.best_ms), flush=True)
        notes += [f"{row.name}: could not run {peer}" for peer in outcome.absent]
        sound &= outcome.agrees
    print("", *(f"- {note}" for note in notes), sep="\n")
    return sound


def main() -> int:
    arguments = parse_arguments()
    rows = select_rows(arguments.patterns)
    headline = [r for name in suite.NAMES for r in rows if r.name == name and isinstance(r, Row)]
    if arguments.suite or arguments.scaling:
        rows = [*headline]
    if not rows:
        sys.exit("No row matches. --list names them all.")
    if arguments.list:
        print(*(row.name for row in rows), sep="\n")
        return 0

    threads = cores()
    with tempfile.TemporaryDirectory(prefix="voxflow-bench-") as folder:
        set_environment(threads, None if arguments.keep_caches else Path(folder))
        try:
            device = Device(arguments.device)
            work = Workload(device, arguments.scan, Path(folder), arguments.shrink)
            size = " x ".join(map(str, work.volume(scan).grid.size))
        except Error as error:
            sys.exit(str(error))
        # Khronos's loader cuts OCL_ICD_FILENAMES short as it reads it, and children need it whole.
        os.environ.update(dict(os.environ))
        print(f"{device.name}, {threads} host threads, {size} voxels\n")
        if arguments.scaling:
            scaling.run(headline, work)
            return 0
        if arguments.suite:
            return 0 if suite.run(headline, work) else 1
        return 0 if run(rows, work, not arguments.no_peers) else 1


if __name__ == "__main__":
    sys.exit(main())
