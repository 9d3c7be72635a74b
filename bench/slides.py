"""Whole slides: through a network in bounded memory, and into a pyramid."""

import functools
import subprocess
from pathlib import Path

import tifffile

from bench.harness import generated_slide
from bench.harness.command import PROGRAM, run_program
from bench.harness.rows import Contender, Figure, Row, Run
from bench.harness.workload import Workload

LARGE, SMALL = 50_000, 12_000
MOST_BYTES = 2e9


@functools.cache
def slide(size: int, work: Workload) -> Path:
    return generated_slide.write_slide(work.folder / f"slide-{size}.svs", size)


def through_network(work: Workload) -> str:
    size = LARGE // work.shrink
    flow, output = work.folder / "slide.flow", work.folder / "slide-labels.tif"
    flow.write_text(generated_slide.FLOW, encoding="utf-8")
    model = generated_slide.write_model(work.folder / "slide.onnx")
    command = ["run", flow, f"input={slide(size, work)}", f"model={model}"]
    command += [f"output={output}", f"--device={work.device.index}", "--quiet"]
    cost = run_program(*command)
    seconds, peak = cost.seconds, cost.peak_bytes
    wrong = generated_slide.wrong_pixels(output, size)
    found = f"{size}² pixels in {seconds:.1f} s and {peak / 1e6:.0f} MB, {wrong} of them wrong"
    if wrong or peak > MOST_BYTES:
        raise AssertionError(found)
    return found


def convert_ours(keys: str, work: Workload) -> Run:
    source, target = slide(SMALL // work.shrink, work), work.folder / "pyramid-voxflow.tif"
    flow = work.folder / "pyramid.flow"
    flow.write_text(
        f"param a\nparam b\nslide = read path=$a\nwrite slide path=$b {keys}\n", "utf-8"
    )
    return functools.partial(execute, target, PROGRAM, "run", flow, f"a={source}", f"b={target}")


def convert_vips(options: str, work: Workload) -> Run:
    source, target = slide(SMALL // work.shrink, work), work.folder / "pyramid-vips.tif"
    options = f"tile,pyramid,tile-width=256,tile-height=256,{options}"
    return functools.partial(
        execute, target, "vips", "copy", f"{source}[rgb]", f"{target}[{options}]"
    )


def execute(target: Path, *command: str | Path) -> Path:
    subprocess.run(command, check=True)
    return target


def pyramid_row(name: str, keys: str, options: str, is_lossless: bool) -> Row:
    answer = functools.partial(tifffile.imread, key=0) if is_lossless else None
    return Row(
        f"slide to {name} pyramid",
        Contender("voxflow", functools.partial(convert_ours, keys), answer),
        [Contender("libvips", functools.partial(convert_vips, options), answer, "cpu")],
    )


ROWS = [
    pyramid_row("lossless", "", "compression=deflate,level=1", is_lossless=True),
    # libvips keeps RGB from quality 90 up, and halves the chroma as we do below it.
    pyramid_row("JPEG", "encoding=jpeg quality=85", "compression=jpeg,Q=85", is_lossless=False),
    Figure("slide through tissue, patches, a network and stitching", through_network),
]
