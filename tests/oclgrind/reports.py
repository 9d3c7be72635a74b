"""Reading Oclgrind's log, and the few races that are meant."""

import re
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
SOURCES = [path for top in ("core", "filters", "io") for path in (CHECKOUT / top).rglob("*.c*")]

# Plain accesses to one aligned word that may meet each other, or an atomic. OpenCL 1.2 has no
# atomic load or store, and a read-modify-write in their place would make work-items queue.
MEANT = {
    "labelling.cl": [
        # Union-find: whichever parent is read, old or new, is an ancestor.
        r"parent\[(run|above|root)\]|root = parent\[i\]|parent\[i\] = root",
        # All write the same value, and look first so as to leave the cache line shared.
        r"!result\[component\]|result\[component\] = 1",
    ],
    "level_set.cl": [r"\*last_change"],  # likewise
    # A look before atomic_max: the value only grows, so a stale one costs only the atomic.
    "log_compress.cl": [r"> \*peak"],
    "mask_box.cl": [r"> \*greatest"],
    "pack.cl": [r"& ~\*halves"],  # before atomic_or
    "tally.cl": [r"\*\(volatile global uint \*\)entry <"],
}


def is_meant(report):
    places = re.findall(r"At line (\d+) \(column \d+\) of (\S+):", report)

    def is_listed(number, name):
        [path] = [path for path in SOURCES if path.name == name]
        line = path.read_text().splitlines()[int(number) - 1]
        return any(re.search(access, line) for access in ["atomic_", *MEANT[name]])

    return (
        "data race at global memory" in report
        and len(places) == 2
        and all(name in MEANT and is_listed(number, name) for number, name in places)
    )


def faults_in(log):
    """The reports, one for each set of places in the source."""
    reports = [report for report in re.split(r"\n(?=\S)", log) if report.strip()]
    distinct = {tuple(re.findall(r"At line.*", report)) or report: report for report in reports}
    return [report for report in distinct.values() if not is_meant(report)]
