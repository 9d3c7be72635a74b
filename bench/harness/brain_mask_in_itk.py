"""pipelines/brain_mask.flow as a SimpleITK script. Prints its seconds, without the import."""

import sys
import time
from pathlib import Path
from typing import Any

import SimpleITK as sitk

SEPARATION = 4


def reach(mask: Any, mm: float) -> list[int]:
    return [round(mm / spacing - 0.5) or 1 for spacing in mask.GetSpacing()]


def dilate(mask: Any, mm: float) -> Any:
    return sitk.DilateObjectMorphology(mask, reach(mask, mm))


def erode(mask: Any, mm: float) -> Any:
    return sitk.BinaryErode(mask, reach(mask, mm))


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


def main(source: Path, out: Path) -> None:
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
    main(*map(Path, sys.argv[1:]))
    print(time.perf_counter() - start)
