"""The viewer's real window at 1920 x 1080. It has no peer, so these are plain times."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

from bench.harness.rows import Figure
from bench.harness.workload import GPU_SIZE, Workload

PROGRAM = Path(__file__).resolve().parent.parent / "build" / "bench" / "viewer-frames"
CPU_SIZE = 256


def time_window(work: Workload, side: int, sharing: bool) -> Any:
    server = [] if "DISPLAY" in os.environ else ["xvfb-run", "-a", "-s", "-screen 0 1920x1080x24"]
    choices = {"VOXFLOW_DEVICE": str(work.device.index), "VOXFLOW_GL_SHARING": str(int(sharing))}
    command = [*server, str(PROGRAM), str(work.scan_path), str(side)]
    return json.loads(subprocess.check_output(command, env=os.environ | choices))


def frame_times(work: Workload) -> str:
    side = (GPU_SIZE if work.device.is_gpu else CPU_SIZE) // work.shrink
    times = time_window(work, side, sharing=True)
    words = (
        f"{side}³ on {times['renderer']}: scrolling {1000 / times['scroll']:.0f}, volume rendering "
        f"{1000 / times['volume']:.1f} and maximum projection {1000 / times['mip']:.1f} full "
        f"frames a second; {times['slider']:.0f} ms from a slider to the finished four views"
    )
    if not times["shared"]:
        return f"{words}, with textures copied"
    copied = time_window(work, side, sharing=False)
    if copied["picture"] != times["picture"] or not times["mask_pixels"]:
        raise ValueError("shared and copied textures do not give the same picture of the mask")
    return f"{words} with textures shared, and {copied['slider']:.0f} ms copied, to the same pixels"


ROWS = [Figure("viewer", frame_times)]
