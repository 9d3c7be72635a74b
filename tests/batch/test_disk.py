"""What a power cut would leave: the order in which things reach the disk."""

import os
import subprocess
from pathlib import Path

from batch.cohort import FLOW, RECORD, make_scans


def test_data_comes_first_then_its_names_then_the_record_then_the_summary(batch, folder):
    source = Path(__file__).with_name("disk_log.c")
    subprocess.run(["cc", "-shared", "-fPIC", source, "-o", "shim.so"], check=True)
    more = "write mask path=$out/deep/mask.zarr\nwrite mask path=new/place/$case.nii\n"
    Path("test.flow").write_text(FLOW + more)
    words = ["--inputs", *make_scans(1), "--force"]
    batch(*words, out="warm")  # so that no kernel is compiled under the shim
    env = {
        "LD_PRELOAD": f"{os.environ.get('LD_PRELOAD', '')} {folder}/shim.so",
        "ASAN_OPTIONS": f"{os.environ.get('ASAN_OPTIONS', '')}:verify_asan_link_order=0",
        "DISK_LOG": str(folder / "disk.log"),
    }
    batch(*words, env=env)
    log = [line.split() for line in Path("disk.log").read_text().splitlines()]

    def renamed(path):
        """When it got its name, alone or with a folder above it."""
        path = Path(path).absolute()
        return max(i for i, (_, _, to) in enumerate(log) if path.is_relative_to(folder / to))

    def is_synced(path, after, before):
        return ["fsync", str(Path(path).stat().st_ino), "-"] in log[after:before]

    done = renamed(f"out/s00/{RECORD}")
    outputs = [path for path in Path("out/s00").rglob("*") if path.name != RECORD]
    for path in [*outputs, Path("new/place/s00.nii")]:
        assert is_synced(path, 0, renamed(path)), path
        assert renamed(path) < done
    assert is_synced("out/s00", max(map(renamed, outputs)), done)
    assert is_synced("new/place", renamed("new/place/s00.nii"), done)
    assert is_synced(f"out/s00/{RECORD}", 0, done)

    overviews = ["out/cohort_volume.csv", "out/summary.csv", "out/report.html"]
    assert is_synced("out/s00", done, min(map(renamed, overviews)))
    for path in overviews:
        assert is_synced(path, done, renamed(path))
    assert is_synced("out", max(map(renamed, overviews)), None)
    assert log.count(["fsync", str(Path("out/s00").stat().st_ino), "-"]) == 2
