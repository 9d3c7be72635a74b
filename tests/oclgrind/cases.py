"""What runs under Oclgrind: each filter, with the keys and types that pick other kernel text.

A case is a chain of filters with `|` between them, and names its inputs as inputs.py does.
"""

from oclgrind.inputs import PICTURES, VOLUMES

INTERPOLATIONS = ("linear", "nearest")

PER_VOXEL = [
    "cast scan type=uint8",
    "cast doubles type=int16",
    "cast rgb type=float32",
    "clamp shorts min=-100 max=200",
    "threshold holey lower=90",
    "mask rgb mask",
    'math scan mask expr="where(b, sqrt(a), a / 3)" | clamp min=5 | cast type=int16',
    "invert bytes",
    "window scan level=100 width=50",
    "rescale shorts max=255 type=uint8",
    "normalize scan mask",
    "normalize scan percentiles=1,99",
]

INTENSITY = [
    "colormap scan map=jet",
    "colour bytes",
    "grey rgb",
    "grey rgba",
    "split rgb component=1",
    "split rgba component=2,1,0",
    "split pairs component=1",
    "merge scan second",
    "merge bytes mask seeds",
    "merge scan second scan second scan",
    "argmax field",
    "clahe scan tile=13vox bins=32",
    "histogram scan bins=17",
    "histogram bytes mask",
    "histogram holey bins=5000",
    "histogram-matching scan second bins=64 points=7",
    "log-compress scan",
    "log-compress pairs",
    "log-compress frames peak=stream",
]

SMOOTHING = [
    "gaussian scan sigma=1",
    "median holey radius=1vox",
    "median bytes radius=1vox",
    "median rgb radius=1",
    "vector-median pairs radius=1vox",
    "bilateral scan sigma=0.7 range-sigma=20",
    "non-local-means scan strength=15 radius=1 patch-radius=1",
    "curvature-diffusion scan iterations=2",
]

FEATURES = [
    "gradient scan sigma=0",
    "gradient-magnitude scan sigma=0",
    "gradient-magnitude pairs sigma=0",
    "convolve scan weights normalize=true",
]

MORPHOLOGY = [
    "dilate seeds radius=2vox",
    "erode solid radius=2vox",
    "open mask radius=2",
    "close mask radius=2",
    "dilate seeds radius=31vox",
    "erode solid radius=33vox",
    "dilate holey radius=1",
    "distance mask",
    "distance mask signed=true",
    "distance solid",
    "contour mask",
    "contour labels",
    "fill-holes mask",
    "fill-holes mask axis=x",
    "skeleton mask",
    "grey-dilate scan radius=2vox",
    "grey-erode shorts radius=2",
    "grey-open scan radius=1",
    "grey-close scan radius=1",
    "top-hat scan radius=2",
]

LABELS = [
    "dilate labels radius=2vox",
    "dilate labels radius=40vox",
    "erode labels radius=2vox",
    "erode labels radius=33vox",
    "open labels radius=1vox",
    "close labels radius=1vox",
    "fill-holes labels",
    "largest labels",
    "components sparse connectivity=26",
    "margin labels by=2",
    "margin mask by=-1.5",
    "interpolate-slices seeds",
    "centre-lines mask",
    "pick-labels labels names=1,3",
    "drop-labels labels names=2",
    "merge-labels labels names=1,2",
    "rename-labels labels names=1 to=liver",
]

SEGMENTATION = [
    "otsu scan",
    "otsu bytes",
    "otsu shorts",
    "multi-otsu scan classes=3 bins=32",
    "components mask",
    "components seeds min-size=2",
    "largest mask count=2",
    "clear-border mask",
    "hysteresis scan lower=95 upper=130",
    "region-grow scan seeds lower=90",
    "relabel labels",
    "relabel sparse from=1000003 to=7",
    "level-set scan seeds lower=90 upper=250 iterations=3",
    "watershed scan labels",
]

MEASURES = [
    "stats scan",
    "stats bytes",
    "stats doubles labels",
    "stats holey sparse",
    "stats shorts labels centroid=true box=true percentiles=5,50",
    "stats scan percentiles=50",
    "compare mask seeds",
    "compare labels mask tolerance=2 lesions=true",
]

GEOMETRY = [
    *(f"resample scan spacing=1.37 interpolation={method}" for method in INTERPOLATIONS),
    *(f"transform scan path=$turn interpolation={method} outside=0" for method in INTERPOLATIONS),
    *(f"warp scan field interpolation={method} outside=0" for method in INTERPOLATIONS),
    *(f"resample scan spacing=2vox interpolation={method}" for method in INTERPOLATIONS),
    "resample bytes spacing=0.9",
    "resample labels spacing=1.37",
    "transform labels path=$turn outside=0",
    "warp labels field outside=0",
    "merge scan second scan second scan | warp field interpolation=linear outside=0",
    "resample rgb spacing=2.3 interpolation=linear",
    "crop scan seeds margin=1",
    *(f"pad scan margin=2vox edge={edge}" for edge in ("constant", "nearest", "mirror")),
    "pad rgb margin=1vox edge=mirror",
    "flip bytes axis=x",
    "flip rgb axis=x",
    "flip scan axis=y",
    "slice scan axis=x",
    "reorient scan to=ALS",
    "place scan second",
    *(f"project scan axis={axis} method={method}" for axis in "xy" for method in ("max", "mean")),
    "project bytes axis=x method=min",
    "project rgb axis=y method=sum",
    "snapshot scan mask size=33",
]

FRAMES = [
    *(f"reduce-frames frames method={method}" for method in ("mean", "max", "std", "median")),
    *(f"temporal frames method={method} frames=2" for method in ("mean", "weighted-mean", "max")),
    "temporal frames frames=4 start=repeat",
    "delay frames",
    "frame frames index=1",
]

# A GPU blurs a whole tile for each slice, however small, which takes Oclgrind long.
ON_FEW_SLICES = [
    "gaussian bytes sigma=5vox",
    "gaussian doubles sigma=0.3",
    "gaussian pairs sigma=0.3",
    "sharpen scan sigma=0.3",
    "mean scan radius=1vox",
    "gradient scan sigma=0.3",
    "gradient-magnitude scan sigma=0.3",
    "laplacian-of-gaussian scan sigma=0.3",
    "canny scan sigma=0.3 lower=2 upper=6",
    "vesselness scan sigmas=0.3,0.4 gamma=20",
    "vesselness scan sigmas=0.3",
    "resample scan spacing=1.37 interpolation=cubic",
    "transform scan path=$turn interpolation=cubic",
    "warp scan field interpolation=cubic",
    "resample holey spacing=1.37 interpolation=cubic",
    "transform holey path=$turn interpolation=cubic",
    "warp holey field interpolation=cubic",
    "merge holey scan | warp field interpolation=cubic",
    "require mask min=0",
    "smooth-labels labels sigma=0.3",
]

TRANSFORMS = [
    "compose bend bend | to-field",
    "invert-transform bend | jacobian scan",
    "make-transform scan rotate=5 | compose bend | jacobian log=true",
    "from-field bend | to-field",
    "transform scan path=$splines outside=0",
]

ON_FEW_VOXELS = ["median bytes radius=2vox", "median scan radius=2vox", "median bytes radius=3vox"]

ON_VOLUMES = [
    "components mask connectivity=18",
    "components mask connectivity=26",
    "contour mask connectivity=26",
    "fill-holes mask axis=z",
    "project scan axis=z method=sum",
    "permute scan order=z,x,y",
    "permute rgb order=y,x,z",
    "permute bytes order=x,z,y",
    "slice scan normal=0,1,1",
    "surface scan level=100",
    "surface mask",
    "surface labels | mesh-stats",
    "surface mask | smooth-mesh iterations=3",
    "surface mask | mesh-stats",
    "surface mask | mesh-to-mask scan",
]

ON_PICTURES = [
    # `initial` spares the search, and labels do not show the last bits of the transform.
    "register labels labels solid solid bend metric=information model=deformable",
    "register labels labels solid solid bend model=deformable",
    "components mask connectivity=8",
    "permute bytes order=y,x",
    "warp scan pairs outside=0",
    *(f"block-matching scan second radius=1vox search=1vox metric={m}" for m in ("sad", "ncc")),
    "block-matching frames radius=1vox search=1vox metric=ssd",
    "fit-tensor dwi",
    "scan-convert scan angle=60 size=33,19",
    "scan-convert labels angle=60 size=33,19",
    "scan-convert rgb width=30 steer=10 size=33,19",
]

ON_ALL = [*PER_VOXEL, *INTENSITY, *SMOOTHING, *FEATURES, *MORPHOLOGY, *SEGMENTATION]
ON_ALL += [*LABELS, *MEASURES, *GEOMETRY, *FRAMES]

# Limits on the device's memory, for cases whose kernels differ in tiles.
IN_TILES = {"warp second field outside=0": "100K"}

# The grids of each case.
CASES = (
    dict.fromkeys(ON_ALL, VOLUMES | PICTURES)
    | dict.fromkeys(ON_FEW_SLICES, ("wide", "flat"))
    | dict.fromkeys(TRANSFORMS, ("small", "flat"))
    | dict.fromkeys(ON_FEW_VOXELS, ("small",))
    | {"n4 scan iterations=1,1": ("wide",), "n4 holey mask shrink=2 iterations=1": ("flat",)}
    | {"gamma holey second distance=1": ("small", "sliver", "flat")}
    | {"motion-correct drifting interpolation=linear": ("long",)}
    | dict.fromkeys(IN_TILES, ("large",))
    | dict.fromkeys(ON_VOLUMES, VOLUMES)
    | dict.fromkeys(ON_PICTURES, PICTURES)
)
