"""The driver of the sweeps, and the state of a folder."""

import itertools
import json
import os
import select
import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

import nibabel
import numpy as np

WRITES = "open pwrite fsync close mkdir linkat rename"
ALLOCATIONS = "aligned_alloc posix_memalign mmap"


def save(path, voxels):
    nibabel.save(nibabel.Nifti1Image(voxels, np.eye(4)), path)


def noise(shape, seed=0, dtype=np.uint8):
    return np.random.default_rng(seed).integers(1, 200, shape).astype(dtype)


def contents(folder="out"):
    """Each path with its bytes, or None for a folder. Hidden ones count too."""
    paths = [Path(folder), *sorted(Path(folder).rglob("*"))] if Path(folder).exists() else []
    return {path: None if path.is_dir() else path.read_bytes() for path in paths}


def restore(state, folder="out"):
    shutil.rmtree(folder, ignore_errors=True)
    for path, data in state.items():
        path.mkdir() if data is None else path.write_bytes(data)


def essence(state):
    """Without what differs each time that it is written: a DICOM file's UIDs and times."""
    return {path: data[-100:] if path.suffix == ".dcm" else data for path, data in state.items()}


class Driver:
    """A process that runs these lines again and again."""

    def __init__(self, program, lines, device_bytes=0, host_bytes=0, **env):
        Path("test.flow").write_text("\n".join(lines))
        driver = program.parent / "tests/faults/fault-driver"
        self.process = subprocess.Popen(
            [driver, "test.flow", str(device_bytes), str(host_bytes)],
            env=os.environ | {"POCL_WORK_GROUP_SPECIALIZATION": "0", "TMPDIR": "."} | env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        if failure:
            self.process.kill()
        self.process.communicate()
        assert failure or self.process.returncode == 0

    def run(self, order=""):
        print(order, file=self.process.stdin, flush=True)
        assert select.select([self.process.stdout], [], [], 600)[0], f"it hangs on {order}"
        line = self.process.stdout.readline()
        assert line, f"it died with {self.process.wait()} on {order}"
        answer = SimpleNamespace(order=order, **json.loads(line))
        assert answer.voxel_bytes == 0, answer
        assert bool(answer.status) == bool(answer.message), answer
        return answer

    def succeed(self):
        answer = self.run()
        assert answer.status == 0, answer
        return answer

    def sweep(self, how, code, calls, before):
        """Fails each of the calls in turn, with the folder `out` as `before`."""
        clean = self.succeed()
        for nth in itertools.count(1):
            restore(before)
            answer = self.run(f"{how} {code} {nth} {calls}")
            assert answer.descriptors == clean.descriptors, answer
            if not answer.hit:
                break
            yield answer
        assert nth > 1
        assert answer.status == 0, answer
        assert answer.opencl_objects == clean.opencl_objects
