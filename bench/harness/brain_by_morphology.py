"""brain_by_morphology.flow as a SimpleITK script. Prints its seconds, without the import."""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import SimpleITK as sitk

SEPARATION = 4

Morphology = Callable[[Any, float], Any]


def reach(mask: Any, mm: float) -> list[int]:
    return [round(mm / spacing - 0.5) or 1 for spacing in mask.GetSpacing()]


def squared_distance(mask: Any, to: int) -> Any:
    return sitk.SignedMaurerDistanceMap(mask, False, True, True, backgroundValue=1 - to)


# Dilation and erosion in two ways, since either may be faster.
FORMS: dict[str, tuple[Morphology, Morphology]] = {
    "balls": (
        lambda mask, mm: sitk.DilateObjectMorphology(mask, reach(mask, mm)),
        lambda mask, mm: sitk.BinaryErode(mask, reach(mask, mm)),
    ),
    "distances": (
        lambda mask, mm: squared_distance(mask, to=1) <= mm**2,
        lambda mask, mm: squared_distance(mask, to=0) > mm**2,
    ),
}


def measure(image: Any, mask: Any) -> Any:
    measured = sitk.LabelStatisticsImageFilter()
    measured.UseHistogramsOff()
    measured.Execute(image, mask)
    return measured


def save_picture(scan: Any, mask: Any, path: Path) -> None:
    x, y, z = (count // 2 for count in scan.GetSize())
    cuts = [(image[x, :, :], image[:, y, :], image[:, :, z]) for image in (scan, mask)]
    grey, labels = (sitk.Tile(each, [3, 1]) for each in cuts)
    grey = sitk.Cast(sitk.RescaleIntensity(grey), sitk.sitkUInt8)
    sitk.WriteImage(sitk.LabelOverlay(grey, labels), path)


def main(source: Path, out: Path, form: str) -> None:
    dilate, erode = FORMS[form]
    scan = sitk.ReadImage(source)
    smooth = sitk.SmoothingRecursiveGaussian(scan, 1)
    mean = measure(smooth, sitk.OtsuThreshold(smooth, 0, 1, 256)).GetMean(1)
    tissue = sitk.BinaryThreshold(smooth, 0.7 * mean, 1.5 * mean)
    del smooth

    mask = sitk.RelabelComponent(sitk.ConnectedComponent(erode(tissue, SEPARATION))) == 1
    mask = dilate(dilate(mask, SEPARATION), 1.5) & tissue
    mask = sitk.BinaryFillhole(erode(dilate(mask, 5), 5))

    out.mkdir(exist_ok=True)
    sitk.WriteImage(mask, out / "brain_mask.nii.gz")
    volume = measure(scan, mask)
    (out / "volumes.csv").write_text(f"count,mean\n{volume.GetCount(1)},{volume.GetMean(1)}\n")
    save_picture(scan, mask, out / "brain_mask.png")


if __name__ == "__main__":
    start = time.perf_counter()
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3])
    print(time.perf_counter() - start)
