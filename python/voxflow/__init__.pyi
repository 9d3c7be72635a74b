# Written by scripts/document_filters.py. Edit the filters' descriptors instead.
from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any, Literal, overload

from voxflow._errors import Error as Error, FilterWarning as FilterWarning
from voxflow._filters import load_pipeline as load_pipeline
from voxflow._flows import run as run
from voxflow._nibabel import from_nibabel as from_nibabel, to_nibabel as to_nibabel
from voxflow._simpleitk import from_simpleitk as from_simpleitk, to_simpleitk as to_simpleitk
from voxflow._tables import Table as Table, TableLike
from voxflow._device import devices as devices, use_device as use_device
from voxflow._device import wait_for_devices as wait_for_devices
from voxflow._progress import report_progress as report_progress
from voxflow._image import Image as Image
from voxflow._labels import Label as Label
from voxflow._mesh import Mesh as Mesh
from voxflow._transform import Transform as Transform

__version__: str

def load_plugin(path: str | PathLike[str]) -> None: ...

def argmax(image: Image, *, threshold: float | None = None, ties: Literal['first', 'last'] = 'first', device: str | int | None = None) -> Image:
    """Label each voxel with the number of its highest component.

    Components count from 0, but a single one is the score of label 1. NaN never wins.

    Args:
        image: A score for each class
        threshold: Give 0 unless the highest score is above this
        ties: Which of equal scores wins
        device: Where it runs, if not where use_device says

    Returns:
        out: uint8 labels, or uint16 past 256 components

    Same result as: numpy.argmax.
    """

def bilateral(image: Image, *, sigma: float | str | Iterable[float | str] = 1, range_sigma: float = 50, device: str | int | None = None) -> Image:
    """Blur among similar values only, which keeps edges.

    A neighbour counts if it is in a box of 2.5 sigma, rounded up, and differs by less than 4
    range-sigma. Its weight is computed, where ITK reads it from a table of 100 steps by
    default. The edge voxels repeat beyond the border. NaN and infinities give NaN, and do not
    spread.

    Args:
        image: Any image; components are filtered apart
        sigma: Standard deviation of the blur (from 0 to 10000; mm, or voxels as "2vox"; one
            value, or one per axis with x first)
        range_sigma: Standard deviation in value; much larger steps stay sharp (from 1e-18 to
            1e+18)
        device: Where it runs, if not where use_device says

    Returns:
        out: The smoothed image as float32

    Same result as: sitk.Bilateral(image, sigma, range_sigma, 10**6) on a float64 copy.
    """

def block_matching(image: Image, earlier: Image | None = None, *, radius: float | str | Iterable[float | str] = '5vox', search: float | str | Iterable[float | str] = '5vox', metric: Literal['sad', 'ssd', 'ncc'] = 'sad', lag: int = 1, subvoxel: bool = True, reverse: bool = False, units: Literal['mm', 'vox'] = 'mm', device: str | int | None = None) -> Image:
    """Find how far the tissue at each voxel has moved since an earlier frame.

    The block around each voxel is compared with the earlier image at every shift in the search
    box. Of equal matches the shortest wins, so flat areas stand still, as do the first `lag`
    frames. The edge voxels repeat beyond the border, and a block that holds NaN matches
    nothing.

    Args:
        image: Frames, or the later image
        earlier: What to compare with, if not an earlier frame
        radius: How far a block reaches from its centre (from 0 to 10000; mm, or voxels as
            "2vox"; one value, or one per axis with x first)
        search: The greatest motion along an axis that can be found (from 0 to 10000; mm, or
            voxels as "2vox"; one value, or one per axis with x first)
        metric: The sum of absolute or of squared differences, or the normalised correlation,
            which allows for a change of brightness
        lag: Without a second input, how many frames to look back (from 1 to 1024)
        subvoxel: Refine a match that is not perfect, by a parabola along each axis
        reverse: Point back to the match, so that `warp` brings the earlier image onto this one
        units: mm along L, P and S, or voxels along the image's own axes
        device: Where it runs, if not where use_device says

    Returns:
        out: float32 vectors: towards left, posterior, superior

    Same result as: the least of scipy.ndimage.correlate over all shifts, near ties aside.
    """

def brain_surface(image: Image, *, separation: float | str | Iterable[float | str] = 4, device: str | int | None = None) -> Mesh:
    """Find the surface of the brain in a T1 scan of a head.

    The surface takes in the ventricles, the sulci and the fluid next to the cortex. It needs no
    template or model, and no correction of bias, and the head may lie in any orientation. It
    fails if what it finds lacks the border, the fluid or the shape of a brain. It works at 2
    mm, on the host, and ends near where the scan does. The ready pipeline `brain_mask` makes a
    mask of it.

    Args:
        image: A T1-weighted MR volume
        separation: More cuts wider bridges to the scalp, and gives a smoother surface (from 0
            to 20; mm, or voxels as "2vox"; one value, or one per axis with x first)
        device: Where it runs, if not where use_device says

    Returns:
        out: A closed surface
    """

def canny(image: Image, *, sigma: float | str | Iterable[float | str] = 1, lower: float, upper: float, device: str | int | None = None) -> Image:
    """Mark thin edges, where the slope is steepest.

    Edges join through faces, edges and corners of voxels. Derivatives are per mm, where ITK's
    are per voxel, and lack the 0.0001 that ITK adds to a squared slope, so they suit values of
    any scale. A sheared grid is refused. A constant image has no edges, and there are none as
    far as NaN spreads.

    Args:
        image: A scalar image
        sigma: Standard deviation of the Gaussian blur that comes first; 0 for none (from 0 to
            10000; mm, or voxels as "2vox"; one value, or one per axis with x first)
        lower: An edge goes on while its slope per mm is above this (from 0)
        upper: An edge must somewhere have a slope per mm above this (from 0)
        device: Where it runs, if not where use_device says

    Returns:
        out: A uint8 mask

    Same result as: sitk.CannyEdgeDetection(variance=0) after gaussian, at a spacing of 1 mm.
    """

def cast(image: Image, *, type: Literal['uint8', 'int8', 'uint16', 'int16', 'uint32', 'int32', 'uint64', 'int64', 'float32', 'float64'], device: str | int | None = None) -> Image:
    """Change the pixel type.

    Conversion to an integer type rounds half to even and saturates, and NaN becomes 0. A
    warning counts the values that are clipped, and the integers that a floating type rounds. If
    the image holds labels, whether or not it says so, both are refused.

    Args:
        image: Any image
        type: The new pixel type
        device: Where it runs, if not where use_device says

    Returns:
        out: The same values in the new type

    Same result as: numpy.rint and numpy.clip, then astype.
    """

@overload
def centre_lines(image: Image, *, min_length: float = 0, labels: Literal['auto', 'separate', 'joined'] = 'auto', device: str | int | None = None, all_outputs: Literal[False] = False) -> Table:
    """Find the branches of a tubular mask or label, with their lengths and radii.

    A branch runs between two numbered nodes, which are forks or free ends, and loops are kept.
    Free ends reach the surface. The radius is that of a circle with the area of the cross-
    section. Within a fork, and where a section is not compact, a point has the depth below the
    surface instead, which the branch's figures leave out. A bump that ends within two radii of
    a line makes no branch. Cavities make loops, so use `fill-holes` first.

    Args:
        image: A mask or labels
        min_length: Drop branches with a free end that are shorter, in mm (from 0 to 1000000)
        labels: Take each label by itself, or all as one mask; auto separates what is marked as
            labels or looks like them
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        out: A row for each branch: label, branch, from_node, to_node, free_ends, length_mm,
            radius_mm, min_radius_mm and max_radius_mm
        points: Points along the branches: label, branch, x, y, z, radius_mm and along_mm

    Same result as: the axes and radii of analytic tubes.
    """
@overload
def centre_lines(image: Image, *, min_length: float = 0, labels: Literal['auto', 'separate', 'joined'] = 'auto', device: str | int | None = None, all_outputs: Literal[True]) -> tuple[Table, Table]:
    """Find the branches of a tubular mask or label, with their lengths and radii.

    A branch runs between two numbered nodes, which are forks or free ends, and loops are kept.
    Free ends reach the surface. The radius is that of a circle with the area of the cross-
    section. Within a fork, and where a section is not compact, a point has the depth below the
    surface instead, which the branch's figures leave out. A bump that ends within two radii of
    a line makes no branch. Cavities make loops, so use `fill-holes` first.

    Args:
        image: A mask or labels
        min_length: Drop branches with a free end that are shorter, in mm (from 0 to 1000000)
        labels: Take each label by itself, or all as one mask; auto separates what is marked as
            labels or looks like them
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        out: A row for each branch: label, branch, from_node, to_node, free_ends, length_mm,
            radius_mm, min_radius_mm and max_radius_mm
        points: Points along the branches: label, branch, x, y, z, radius_mm and along_mm

    Same result as: the axes and radii of analytic tubes.
    """

def clahe(image: Image, *, tile: float | str | Iterable[float | str] | None = None, clip_limit: float = 0.01, bins: int = 256, device: str | int | None = None) -> Image:
    """Raise local contrast by contrast-limited adaptive histogram equalization.

    The bins span the finite values, whatever their range. NaN counts as the least value, and a
    constant image gives 0. A tile is at least a voxel and at most the image. scikit-image cuts
    its result to 16,384 levels; this does not. What it measures, it measures in each frame of
    4D data alone.

    Args:
        image: A scalar image
        tile: The size of the tiles; by default an eighth of the image (from 0 to 1000000000;
            mm, or voxels as "2vox"; one value, or one per axis with x first)
        clip_limit: The share of a tile that one bin may hold; more gives more contrast, 0 no
            limit (from 0 to 1)
        bins: Bins of each tile's histogram (from 2 to 4096)
        device: Where it runs, if not where use_device says

    Returns:
        out: float32 values from 0 to 1

    Same result as: skimage.exposure.equalize_adapthist.
    """

def clamp(image: Image, *, min: float | None = None, max: float | None = None, device: str | int | None = None) -> Image:
    """Limit values to a range.

    Either bound may be left out. The type is kept, and so is NaN.

    Args:
        image: Any image
        min: The least value kept
        max: The greatest value kept
        device: Where it runs, if not where use_device says

    Returns:
        out: The limited values

    Same result as: numpy.clip.
    """

def classify(*inputs_: Image, model: str | PathLike[str], layout: str | None = None, output_layout: str | None = None, fit: Literal['exact', 'slide', 'resize', 'pad', 'width'] = 'exact', window: int | Iterable[int] | None = None, overlap: float = 0.5, multiple: int = 1, outside: float = 0, scale: float | Iterable[float] = 1, offset: float | Iterable[float] = 0, inputs: str | None = None, output: str | None = None, ignore: int | Iterable[int] | None = None, batch: int | None = None, provider: Literal['auto', 'cpu', 'gpu'] = 'auto', result: Literal['raw', 'softmax', 'sigmoid'] = 'raw', names: str | None = None, device: str | int | None = None) -> Table:
    """Score an image, or each of its windows or slices, with an ONNX classifier.

    A row has the centre x, y and z in LPS mm, the best class from 0, its name and score, and
    then each class's score, as score_NAME. For a map of the scores, give the same model to
    `infer`.

    Args:
        inputs_: An image for each input of the model; components are channels
        model: An ONNX file
        layout: The axes of the model's input, such as nczyx, nyxc or ncxyz; by default x is the
            last in space, and the model shows where the channels are
        output_layout: The axes of its output, if they are in another order
        fit: For a model of a fixed size: refuse another, slide a window of that size, stretch
            to it, pad to it, or scale evenly to its width and pad or cut the rest
        window: Slide a window of so many voxels, one value or x,y or x,y,z (from 1 to 65536)
        overlap: The share of a window that the next one covers too (from 0 to 0.9)
        multiple: Pad the sizes that the model leaves free to a multiple of this (from 1 to
            4096)
        outside: The value to pad with, before scale and offset
        scale: The model gets value * scale + offset; one value, or one per component
        offset: See scale
        inputs: The model's inputs that the images go to, by name; by default in its own order
        output: The model's output, by name or counted from 0; by default the first
        ignore: Output channels to leave out, from 0; the others are numbered anew (from 0 to
            65535)
        batch: Windows or slices in one call of the model; by default what suits the provider
            (from 1 to 4096)
        provider: Where the model runs; auto is a GPU if ONNX Runtime can use one
        result: What to make of the scores
        names: A name for each class, with commas
        device: Where it runs, if not where use_device says

    Returns:
        out: A row for the image, or for each window or slice
    """

def clear_border(image: Image, *, axis: Literal['x', 'y', 'z', '0', '1', '2'] | None = None, connectivity: int = 6, device: str | int | None = None) -> Image:
    """Remove the connected parts of a mask that touch the image's border.

    Axes of one voxel have no border, so an image of one voxel is kept. To clear labels, apply
    the result to them with `mask`.

    Args:
        image: A mask
        axis: Clear each slice across this axis of the image by itself
        connectivity: Neighbours that join: 6, 18 or 26; in 2D, 4 or 8 (from 4 to 26)
        device: Where it runs, if not where use_device says

    Returns:
        out: A uint8 mask

    Same result as: skimage.segmentation.clear_border of a mask, with connectivity=26.
    """

def close(image: Image, *, radius: float | str | Iterable[float | str] = '1vox', labels: Literal['auto', 'separate', 'joined'] = 'auto', device: str | int | None = None) -> Image:
    """Fill the gaps in a mask or in each label that a ball does not fit into.

    A label takes only background, and the lower of two takes what both would.

    Args:
        image: A mask or labels
        radius: The radius of the ball (from 0 to 1000000; mm, or voxels as "2vox"; one value,
            or one per axis with x first)
        labels: Take each label by itself, or all as one mask; auto separates what is marked as
            labels or looks like them
        device: Where it runs, if not where use_device says

    Returns:
        out: A uint8 mask, or labels of the input's type

    Same result as: dilate, then erode.
    """

def colormap(image: Image, *, map: Literal['grey', 'red', 'green', 'blue', 'hot', 'cool', 'copper', 'jet'] = 'hot', lower: float | None = None, upper: float | None = None, device: str | int | None = None) -> Image:
    """Show values as colours.

    Values beyond lower and upper get the colour of that end. NaN and a constant image get the
    first colour. Channels are rounded, where ITK truncates. What it measures, it measures in
    each frame of 4D data alone.

    Args:
        image: A scalar image
        map: The colours
        lower: The value that gets the first colour; by default the least
        upper: The value that gets the last colour; by default the greatest
        device: Where it runs, if not where use_device says

    Returns:
        out: uint8 red, green and blue

    Same result as: sitk.ScalarToRGBColormap.
    """

def colour(image: Image, *, device: str | int | None = None) -> Image:
    """Turn grey into equal red, green and blue.

    A colour image stays as it is, and alpha is dropped. For false colours, see `colormap`.

    Args:
        image: Grey or RGB, with or without alpha
        device: Where it runs, if not where use_device says

    Returns:
        out: Three components of the same type

    Same result as: skimage.color.gray2rgb.
    """

def compare(image: Image, reference: Image, *, tolerance: float = 1, lesions: bool = False, connectivity: int = 26, device: str | int | None = None) -> Table:
    """Score the agreement of two segmentations, per label.

    The columns are label, dice, hausdorff_mm, hausdorff95_mm, mean_surface_distance_mm, frame
    for 4D data, surface_dice, hausdorff95_max_mm, sensitivity, precision, volume_ml,
    reference_volume_ml and volume_difference_ml, which is the first volume less the second. A
    label's surface is its voxels that share a face with another label or with the image's
    border; axes of one voxel have no faces. Each surface voxel of either image is measured to
    the nearest one of the other, from centre to centre. The first three distances are the
    maximum, the 95th percentile and the mean of both directions pooled. hausdorff95_max_mm is
    the larger of the two directions' own 95th percentiles, and surface_dice the share of all
    surface voxels within the tolerance, both as in MONAI; DeepMind's surface-distance weights
    by area, and so differs. ITK's Hausdorff distance is between solids instead, so the two can
    differ for hollow shapes. With lesions=true, lesions_found and lesions_missed count the
    connected parts of the reference's label that share a voxel with the input's, or none, and
    lesions_false those of the input's that share none. A label that one image lacks has a Dice
    of 0, infinite distances, and NaN for the share of its absent voxels. Label 0 has no row. A
    mask of 0 and 1 and one of 0 and 255 or 65535 are scored as one label. Named labels have
    name after label, and are paired by name if the images number them differently.

    Args:
        image: Whole numbers that name regions
        reference: The labels to compare with
        tolerance: For surface_dice: how many mm apart two surfaces still agree (from 0 to
            1000000)
        lesions: Also count each label's connected parts that were found, missed or false
        connectivity: Neighbours that join in a lesion: 6, 18 or 26; in 2D, also 4 or 8 (from 4
            to 26)
        device: Where it runs, if not where use_device says

    Returns:
        out: A row per label of either image

    Same result as: sitk.LabelOverlapMeasuresImageFilter for Dice;
    scipy.ndimage.distance_transform_edt between what binary_erosion removes; MONAI's
    compute_surface_dice and compute_hausdorff_distance; scipy.ndimage.label.
    """

def components(image: Image, *, connectivity: int = 6, min_size: int = 0, labels: Literal['auto', 'separate', 'joined'] = 'auto', device: str | int | None = None) -> Image:
    """Number the connected parts of a mask or of each label, the largest first.

    Parts of equal size are numbered in the order of their first voxels. Each has the name and
    colour of the label that it comes from.

    Args:
        image: A mask or labels
        connectivity: Neighbours that join: 6, 18 or 26; in 2D, 4 or 8 (from 4 to 26)
        min_size: Drop components of fewer voxels (from 0)
        labels: Take each label by itself, or all as one mask; auto separates what is marked as
            labels or looks like them
        device: Where it runs, if not where use_device says

    Returns:
        out: uint32 labels

    Same result as: scipy.ndimage.label, numbered as sitk.RelabelComponent does.
    """

def compose(first: Image | Transform | Sequence[Transform], *then: Image | Transform | Sequence[Transform], device: str | int | None = None) -> Transform:
    """Join transforms in the order that the image moves.

    The result moves an image by the first, then by the second, and so on, and `transform`
    applies it with one interpolation. From ANTs, give the affine and then the warp. An order is
    refused if the grids show that it is wrong.

    Args:
        first: A transform, or a displacement field
        then: Those that follow
        device: Where it runs, if not where use_device says

    Returns:
        out: The chain

    Same result as: sitk.CompositeTransform, in the same order.
    """

def contour(image: Image, *, connectivity: int = 6, device: str | int | None = None) -> Image:
    """Keep the outermost voxels of a mask, or of each label.

    A voxel stays if a neighbour is outside, or has another label. The image's border makes no
    contour. Only an image that is marked as labels keeps its values.

    Args:
        image: A mask or labels
        connectivity: Neighbours that join: 6, 18 or 26; in 2D, 4 or 8 (from 4 to 26)
        device: Where it runs, if not where use_device says

    Returns:
        out: A uint8 mask, or labels of the input's type

    Same result as: sitk.BinaryContour, and for labels sitk.LabelContour.
    """

def convolve(image: Image, kernel: Image | None = None, *, normalize: bool = False, weights: float | Iterable[float] | None = None, size: int | Iterable[int] | None = None, device: str | int | None = None) -> Image:
    """Convolve with a kernel image.

    The kernel is applied voxel for voxel along the image's own axes, whatever its spacing and
    direction. Its centre is the voxel at half its size, rounded down. The edge voxels repeat
    beyond the border, and NaN spreads through weights other than 0. The sums are direct, so
    beyond a few thousand weights an FFT is faster.

    Args:
        image: Any image
        kernel: The weights
        normalize: Divide the kernel by its sum
        weights: A small kernel in place of the second input, with x running fastest
        size: The size of that kernel along x, y and z; by default it is one row (from 1 to 64)
        device: Where it runs, if not where use_device says

    Returns:
        out: The weighted sums as float32

    Same result as: scipy.ndimage.convolve(mode="nearest"), and sitk.Convolution.
    """

def crop(image: Image, mask: Image | None = None, *, start: int | Iterable[int] | None = None, size: int | Iterable[int] | None = None, from_: float | Iterable[float] | None = None, to: float | Iterable[float] | None = None, margin: float | str | Iterable[float | str] = 0, device: str | int | None = None) -> Image:
    """Keep a box, or the box around a mask.

    Every voxel keeps its place in the world. A box with a `start` must lie within the image,
    and without a `size` reaches its end. A `size` alone keeps the middle, and all of a shorter
    axis. A box in the world keeps the voxels whose centres it holds; in an oblique image, the
    box of indices around it. The margin rounds half up to voxels. An empty mask keeps the whole
    image, with a warning.

    Args:
        image: Any image
        mask: What to keep
        start: The index of the box's first voxel, one value or one per axis (from 0 to
            268435456)
        size: The box's size in voxels, one value or one per axis (from 1 to 268435456)
        from_: A corner of a box in the world, in LPS mm (from -1000000000 to 1000000000)
        to: The opposite corner (from -1000000000 to 1000000000)
        margin: How much more to keep on each side, as far as the image goes (from 0 to 1000000;
            mm, or voxels as "2vox"; one value, or one per axis with x first)
        device: Where it runs, if not where use_device says

    Returns:
        out: The voxels in the box

    Same result as: sitk.RegionOfInterest, with a mask's box from scipy.ndimage.find_objects.
    """

def curvature_diffusion(image: Image, *, iterations: int = 5, conductance: float = 3, time_step: float | None = None, device: str | int | None = None) -> Image:
    """Smooth along edges but not across them, by curvature anisotropic diffusion.

    ITK's default time step is fixed, where ours follows the spacing. NaN, infinities and their
    neighbours keep their values and add nothing to the mean gradient; in ITK one NaN spoils the
    whole image.

    Args:
        image: Any image; components are filtered apart
        iterations: Steps to take (from 1 to 10000)
        conductance: Edges steeper than this many times the root-mean-square gradient are kept
            (from 0 to 1000000)
        time_step: The length of a step; by default the longest stable one, which is the least
            spacing over 16, or over 8 in 2D (from 0 to 1000000)
        device: Where it runs, if not where use_device says

    Returns:
        out: The smoothed image as float32

    Same result as: sitk.CurvatureAnisotropicDiffusion.
    """

def delay(image: Image, *, frames: int = 1, device: str | int | None = None) -> Image:
    """Give an earlier frame in place of each frame.

    The first frame stands for those before it. With `math` this gives differences between
    frames, and with `merge` a sequence as the channels for a network.

    Args:
        image: Frames
        frames: How far to look back (from 0 to 1024)
        device: Where it runs, if not where use_device says

    Returns:
        out: The same frames, later
    """

def dilate(image: Image, *, radius: float | str | Iterable[float | str] = '1vox', labels: Literal['auto', 'separate', 'joined'] = 'auto', device: str | int | None = None) -> Image:
    """Grow a mask by a ball, or labels without overlap.

    The ball holds the voxels whose centres lie within the radius; on thick slices `margin` is
    truer. Labels grow only into the background, where each voxel goes to the nearest, and of
    two as near to the lower.

    Args:
        image: A mask or labels
        radius: The radius of the ball (from 0 to 1000000; mm, or voxels as "2vox"; one value,
            or one per axis with x first)
        labels: Take each label by itself, or all as one mask; auto separates what is marked as
            labels or looks like them
        device: Where it runs, if not where use_device says

    Returns:
        out: A uint8 mask, or labels of the input's type

    Same result as: scipy.ndimage.binary_dilation, and for labels
    skimage.segmentation.expand_labels.
    """

def distance(image: Image, *, signed: bool = False, device: str | int | None = None) -> Image:
    """Measure from each inside voxel to the nearest outside one.

    Distances are exact, between voxel centres. What lies beyond the image does not count as
    outside, so a full mask gives infinity. A sheared grid is refused.

    Args:
        image: A mask
        signed: Negative inside, and outside the distance to the nearest inside voxel
        device: Where it runs, if not where use_device says

    Returns:
        out: float32 millimetres

    Same result as: scipy.ndimage.distance_transform_edt(sampling=spacing).
    """

def drop_labels(image: Image, *, names: str, device: str | int | None = None) -> Image:
    """Turn the listed labels into background.

    Names are found as by `pick-labels`. Layers that are left empty go.

    Args:
        image: Labels
        names: Names or values, with commas between them; * stands for any text
        device: Where it runs, if not where use_device says

    Returns:
        out: Labels of the input's type

    Same result as: numpy.isin.
    """

@overload
def dvh(dose: Image, structures: Image, *, figures: str | None = None, prescription: float | None = None, outside: Literal['unknown', 'zero', 'skip'] = 'unknown', step: float | None = None, device: str | int | None = None, all_outputs: Literal[False] = False) -> Table:
    """Measure the dose in each structure: dose-volume histograms and their figures.

    The columns are label, name, volume_ml, min, max, mean, d99, d98, d95, d50, d5, d2 and d1,
    then those that the keys add, and frame for 4D data. d95 is the greatest dose that 95% of
    the volume gets. Structures that come straight from a structure set are measured within
    their contours, and others in their voxels. They may overlap, and lie on another grid than
    the dose, which is interpolated linearly. An empty structure has NaN for its doses, and so
    has one that reaches beyond the dose's grid.

    Args:
        dose: A dose, in Gy
        structures: Whole numbers that name regions
        figures: Further columns, such as D2cc,D90%,V20Gy,V95%
        prescription: The dose that V95% means 95% of (from 1e-30 to 1e+30)
        outside: The dose beyond its grid: it makes a structure's figures NaN, counts as 0, or
            that part of the structure is left out
        step: Between the doses of the curve; else a round one that gives at most 1000 steps
            (from 1e-30 to 1e+30)
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        out: A row per structure
        curve: label, name, dose, and the volume_ml and volume_percent that get it
        plot: An RGB picture of the curves

    Same result as: closed forms for spheres, cones and cylinders; for voxels, NumPy's quantile
    with method="inverted_cdf", from the top.
    """
@overload
def dvh(dose: Image, structures: Image, *, figures: str | None = None, prescription: float | None = None, outside: Literal['unknown', 'zero', 'skip'] = 'unknown', step: float | None = None, device: str | int | None = None, all_outputs: Literal[True]) -> tuple[Table, Table, Image]:
    """Measure the dose in each structure: dose-volume histograms and their figures.

    The columns are label, name, volume_ml, min, max, mean, d99, d98, d95, d50, d5, d2 and d1,
    then those that the keys add, and frame for 4D data. d95 is the greatest dose that 95% of
    the volume gets. Structures that come straight from a structure set are measured within
    their contours, and others in their voxels. They may overlap, and lie on another grid than
    the dose, which is interpolated linearly. An empty structure has NaN for its doses, and so
    has one that reaches beyond the dose's grid.

    Args:
        dose: A dose, in Gy
        structures: Whole numbers that name regions
        figures: Further columns, such as D2cc,D90%,V20Gy,V95%
        prescription: The dose that V95% means 95% of (from 1e-30 to 1e+30)
        outside: The dose beyond its grid: it makes a structure's figures NaN, counts as 0, or
            that part of the structure is left out
        step: Between the doses of the curve; else a round one that gives at most 1000 steps
            (from 1e-30 to 1e+30)
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        out: A row per structure
        curve: label, name, dose, and the volume_ml and volume_percent that get it
        plot: An RGB picture of the curves

    Same result as: closed forms for spheres, cones and cylinders; for voxels, NumPy's quantile
    with method="inverted_cdf", from the top.
    """

def erode(image: Image, *, radius: float | str | Iterable[float | str] = '1vox', labels: Literal['auto', 'separate', 'joined'] = 'auto', device: str | int | None = None) -> Image:
    """Shrink a mask or each label by a ball; the image's border does not erode.

    A label also shrinks where it touches another.

    Args:
        image: A mask or labels
        radius: The radius of the ball (from 0 to 1000000; mm, or voxels as "2vox"; one value,
            or one per axis with x first)
        labels: Take each label by itself, or all as one mask; auto separates what is marked as
            labels or looks like them
        device: Where it runs, if not where use_device says

    Returns:
        out: A uint8 mask, or labels of the input's type

    Same result as: scipy.ndimage.binary_erosion(border_value=1).
    """

def fill_holes(image: Image, *, axis: Literal['x', 'y', 'z', '0', '1', '2'] | None = None, labels: Literal['auto', 'separate', 'joined'] = 'auto', device: str | int | None = None) -> Image:
    """Fill the background that a mask or a label encloses.

    A hole is background with no path through faces to the border. Axes of one voxel are
    ignored. Other labels in a label's hole stay, and fill their own holes first.

    Args:
        image: A mask or labels
        axis: Fill each slice across this axis of the image by itself
        labels: Take each label by itself, or all as one mask; auto separates what is marked as
            labels or looks like them
        device: Where it runs, if not where use_device says

    Returns:
        out: A uint8 mask, or labels of the input's type

    Same result as: scipy.ndimage.binary_fill_holes.
    """

@overload
def fit_points(table: TableLike, fixed: TableLike, *, model: Literal['rigid', 'similarity', 'affine'] = 'rigid', pairing: Literal['auto', 'rows'] = 'auto', max_residual: float | None = None, device: str | int | None = None, all_outputs: Literal[False] = False) -> Table:
    """Find the transform that moves points onto their partners.

    It leaves the least sum of squared distances. If every z is 0, the transform is 2D. Too few
    points, points on a line or in a plane that leave the model open, mirror images and plain
    mismatches are refused.

    Args:
        table: The points that move
        fixed: Where they belong
        model: `similarity` also scales, and `affine` also stretches and shears
        pairing: `auto` pairs by the column `name` or `label` if the tables share a value there,
            and else by row
        max_residual: A greater RMS residual in mm is an error; by default a quarter of the
            fixed points' RMS distance from their centre (from 0 to 1e+12)
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        out: The moved points
        transform: What moves them, and their image
        quality: One row: `points`, `rms_before_mm`, `rms_mm`, `median_mm`, `max_mm`
        residuals: For each pair: `point`, its row of `in` from 1, `residual_mm`, and any `name`

    Same result as: scipy's Rotation.align_vectors, and numpy.linalg.lstsq.
    """
@overload
def fit_points(table: TableLike, fixed: TableLike, *, model: Literal['rigid', 'similarity', 'affine'] = 'rigid', pairing: Literal['auto', 'rows'] = 'auto', max_residual: float | None = None, device: str | int | None = None, all_outputs: Literal[True]) -> tuple[Table, Transform, Table, Table]:
    """Find the transform that moves points onto their partners.

    It leaves the least sum of squared distances. If every z is 0, the transform is 2D. Too few
    points, points on a line or in a plane that leave the model open, mirror images and plain
    mismatches are refused.

    Args:
        table: The points that move
        fixed: Where they belong
        model: `similarity` also scales, and `affine` also stretches and shears
        pairing: `auto` pairs by the column `name` or `label` if the tables share a value there,
            and else by row
        max_residual: A greater RMS residual in mm is an error; by default a quarter of the
            fixed points' RMS distance from their centre (from 0 to 1e+12)
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        out: The moved points
        transform: What moves them, and their image
        quality: One row: `points`, `rms_before_mm`, `rms_mm`, `median_mm`, `max_mm`
        residuals: For each pair: `point`, its row of `in` from 1, `residual_mm`, and any `name`

    Same result as: scipy's Rotation.align_vectors, and numpy.linalg.lstsq.
    """

@overload
def fit_tensor(image: Image, *, device: str | int | None = None, all_outputs: Literal[False] = False) -> Image:
    """Fit a diffusion tensor to each voxel, for FA, MD and colour maps.

    The frames bring their b-values and gradients from DICOM, NRRD, or a .bval and a .bvec. The
    fit is by least squares on the log signal, weighted by the square of the signal that a plain
    fit predicts. Signals under 0.0001 count as that, and negative eigenvalues as 0 in the maps.
    Frames with a b-value over 50 but no gradient are left out. Directions are the patient's,
    however the voxels are stored.

    Args:
        image: The frames of a diffusion scan
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        fa: Fractional anisotropy, from 0 to 1
        md: Mean diffusivity in mm2/s
        colour: FA times the main direction as RGB: left-right, front-back and up-down
        tensor: Dxx, Dxy, Dxz, Dyy, Dyz and Dzz in LPS, in mm2/s

    Same result as: dipy.reconst.dti.TensorModel with fit_method="WLS".
    """
@overload
def fit_tensor(image: Image, *, device: str | int | None = None, all_outputs: Literal[True]) -> tuple[Image, Image, Image, Image]:
    """Fit a diffusion tensor to each voxel, for FA, MD and colour maps.

    The frames bring their b-values and gradients from DICOM, NRRD, or a .bval and a .bvec. The
    fit is by least squares on the log signal, weighted by the square of the signal that a plain
    fit predicts. Signals under 0.0001 count as that, and negative eigenvalues as 0 in the maps.
    Frames with a b-value over 50 but no gradient are left out. Directions are the patient's,
    however the voxels are stored.

    Args:
        image: The frames of a diffusion scan
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        fa: Fractional anisotropy, from 0 to 1
        md: Mean diffusivity in mm2/s
        colour: FA times the main direction as RGB: left-right, front-back and up-down
        tensor: Dxx, Dxy, Dxz, Dyy, Dyz and Dzz in LPS, in mm2/s

    Same result as: dipy.reconst.dti.TensorModel with fit_method="WLS".
    """

def flip(image: Image, *, axis: str, device: str | int | None = None) -> Image:
    """Reverse the order in which voxels are stored along axes.

    The direction and origin change with it, so every voxel keeps its place in the world and the
    patient is not mirrored.

    Args:
        image: Any image
        axis: One or more axes of the image, such as x or x,z
        device: Where it runs, if not where use_device says

    Returns:
        out: The same voxels in the new order

    Same result as: sitk.Flip.
    """

def frame(image: Image | TableLike | Mesh | Sequence[Mesh] | Transform | Sequence[Transform], *, index: int = 0, device: str | int | None = None) -> Image | Any:
    """Pick one frame of 4D data, or of its tables, meshes or transforms.

    The result has no fourth axis, so it combines with every frame of another input.

    Args:
        image: Frames
        index: The frame, from 0; -1 is the last
        device: Where it runs, if not where use_device says

    Returns:
        out: That frame

    Same result as: indexing the fourth axis.
    """

def from_field(field: Image, moving: Image | None = None, *, device: str | int | None = None) -> Transform:
    """Make a transform of a displacement field.

    As in ITK and ANTs, the field lies on the fixed grid, and holds the step in LPS mm from each
    fixed point to its moving point. It is interpolated linearly, and is zero beyond its border.

    Args:
        field: Displacements along L, P and S; in 2D, S may be absent
        moving: The moving image, whose grid the inverse leads to
        device: Where it runs, if not where use_device says

    Returns:
        out: The transform

    Same result as: sitk.DisplacementFieldTransform.
    """

@overload
def gamma(image: Image, reference: Image, *, percent: float = 3, distance: float = 3, local: bool = False, threshold: float = 10, normalization: float | None = None, limit: float = 2, device: str | int | None = None, all_outputs: Literal[False] = False) -> Image:
    """Compare two doses by the gamma index, in 2D or 3D.

    Each voxel of the reference gets the least gamma over all points of the other dose, which is
    interpolated linearly and may have another grid. The result is at most 0.002 above that
    least value. A voxel passes if its gamma is at most 1. The summary has the columns
    pass_percent, voxels, passed, outside, mean, max and normalization, and frame for 4D data.
    outside counts the voxels that lie beyond the other dose's grid.

    Args:
        image: The dose to evaluate, which is searched
        reference: The dose whose voxels are judged
        percent: The dose criterion, in percent of `normalization` (from 0.01 to 100)
        distance: The distance criterion in mm (from 0.001 to 1000)
        local: Take the dose criterion in percent of each voxel's own reference dose
        threshold: Leave out reference doses below this percentage of `normalization` (from 0 to
            100)
        normalization: The dose that is 100%, such as the prescription; else the reference's
            greatest (from 1e-30 to 1e+30)
        limit: Where the search ends: a greater gamma is given as this (from 1.01 to 1000)
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        out: Gamma on the reference's grid, and NaN below the threshold
        summary: One row, with the pass rate

    Same result as: pymedphys.gamma, as its interp_fraction grows.
    """
@overload
def gamma(image: Image, reference: Image, *, percent: float = 3, distance: float = 3, local: bool = False, threshold: float = 10, normalization: float | None = None, limit: float = 2, device: str | int | None = None, all_outputs: Literal[True]) -> tuple[Image, Table]:
    """Compare two doses by the gamma index, in 2D or 3D.

    Each voxel of the reference gets the least gamma over all points of the other dose, which is
    interpolated linearly and may have another grid. The result is at most 0.002 above that
    least value. A voxel passes if its gamma is at most 1. The summary has the columns
    pass_percent, voxels, passed, outside, mean, max and normalization, and frame for 4D data.
    outside counts the voxels that lie beyond the other dose's grid.

    Args:
        image: The dose to evaluate, which is searched
        reference: The dose whose voxels are judged
        percent: The dose criterion, in percent of `normalization` (from 0.01 to 100)
        distance: The distance criterion in mm (from 0.001 to 1000)
        local: Take the dose criterion in percent of each voxel's own reference dose
        threshold: Leave out reference doses below this percentage of `normalization` (from 0 to
            100)
        normalization: The dose that is 100%, such as the prescription; else the reference's
            greatest (from 1e-30 to 1e+30)
        limit: Where the search ends: a greater gamma is given as this (from 1.01 to 1000)
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        out: Gamma on the reference's grid, and NaN below the threshold
        summary: One row, with the pass rate

    Same result as: pymedphys.gamma, as its interp_fraction grows.
    """

def gaussian(image: Image, *, sigma: float | str | Iterable[float | str] = 1, radius: float | str | Iterable[float | str] | None = None, device: str | int | None = None) -> Image:
    """Blur with a Gaussian of a given physical width.

    Args:
        image: Any image
        sigma: Standard deviation of the blur (from 0 to 10000; mm, or voxels as "2vox"; one
            value, or one per axis with x first)
        radius: Where the bell is cut off, if not at four times sigma (from 0 to 10000; mm, or
            voxels as "2vox"; one value, or one per axis with x first)
        device: Where it runs, if not where use_device says

    Returns:
        out: The blurred image as float32

    Same result as: scipy.ndimage.gaussian_filter(mode="nearest", truncate=4).
    """

def gradient(image: Image, *, sigma: float | str | Iterable[float | str] = 0, units: Literal['mm', 'vox'] = 'mm', device: str | int | None = None) -> Image:
    """Compute the slope per mm along the patient's axes.

    It takes central differences, and the edge voxels repeat beyond the border. A 2D image gives
    three components too, since a slice may lie at any angle. Nothing changes along an axis of
    one voxel. Beside NaN every component is NaN. Unlike ITK's, the result is right on a sheared
    grid, where only a sigma in mm is refused.

    Args:
        image: A scalar image
        sigma: Standard deviation of the Gaussian blur that comes first; 0 for none (from 0 to
            10000; mm, or voxels as "2vox"; one value, or one per axis with x first)
        units: Per mm along L, P and S, or per voxel along the image's own axes
        device: Where it runs, if not where use_device says

    Returns:
        out: float32 vectors: towards left, posterior, superior

    Same result as: sitk.Gradient(useImageDirection=True), after gaussian.
    """

def gradient_magnitude(image: Image, *, sigma: float | str | Iterable[float | str] = 0, device: str | int | None = None) -> Image:
    """Compute the steepest slope per mm.

    This is the length of what gradient gives. Beside NaN it is NaN.

    Args:
        image: Any image
        sigma: Standard deviation of the Gaussian blur that comes first; 0 for none (from 0 to
            10000; mm, or voxels as "2vox"; one value, or one per axis with x first)
        device: Where it runs, if not where use_device says

    Returns:
        out: The slopes as float32

    Same result as: sitk.GradientMagnitude, after gaussian.
    """

def grey(image: Image, *, device: str | int | None = None) -> Image:
    """Turn colour into its luminance.

    Red, green and blue weigh 0.2125, 0.7154 and 0.0721. A grey image stays as it is, and alpha
    is dropped. The type and its scale are kept, where scikit-image gives floats from 0 to 1.

    Args:
        image: Grey or RGB, with or without alpha
        device: Where it runs, if not where use_device says

    Returns:
        out: One component of the same type

    Same result as: skimage.color.rgb2gray.
    """

def grey_close(image: Image, *, radius: float | str | Iterable[float | str] = '1vox', device: str | int | None = None) -> Image:
    """Fill the dark details that a ball does not fit into.

    The ball is that of `dilate`. What lies beyond the border does not count, and nor does NaN,
    which stays where it is.

    Args:
        image: Any image
        radius: The radius of the ball (from 0 to 1000000; mm, or voxels as "2vox"; one value,
            or one per axis with x first)
        device: Where it runs, if not where use_device says

    Returns:
        out: An image of the input's type

    Same result as: scipy.ndimage.grey_closing(footprint=ball, mode="nearest").
    """

def grey_dilate(image: Image, *, radius: float | str | Iterable[float | str] = '1vox', device: str | int | None = None) -> Image:
    """Replace each voxel by the greatest value in a ball.

    The ball is that of `dilate`. What lies beyond the border does not count, and nor does NaN,
    which stays where it is.

    Args:
        image: Any image
        radius: The radius of the ball (from 0 to 1000000; mm, or voxels as "2vox"; one value,
            or one per axis with x first)
        device: Where it runs, if not where use_device says

    Returns:
        out: An image of the input's type

    Same result as: scipy.ndimage.grey_dilation(footprint=ball, mode="nearest").
    """

def grey_erode(image: Image, *, radius: float | str | Iterable[float | str] = '1vox', device: str | int | None = None) -> Image:
    """Replace each voxel by the least value in a ball.

    The ball is that of `dilate`. What lies beyond the border does not count, and nor does NaN,
    which stays where it is.

    Args:
        image: Any image
        radius: The radius of the ball (from 0 to 1000000; mm, or voxels as "2vox"; one value,
            or one per axis with x first)
        device: Where it runs, if not where use_device says

    Returns:
        out: An image of the input's type

    Same result as: scipy.ndimage.grey_erosion(footprint=ball, mode="nearest").
    """

def grey_open(image: Image, *, radius: float | str | Iterable[float | str] = '1vox', device: str | int | None = None) -> Image:
    """Remove the bright details that a ball does not fit into.

    The ball is that of `dilate`. What lies beyond the border does not count, and nor does NaN,
    which stays where it is.

    Args:
        image: Any image
        radius: The radius of the ball (from 0 to 1000000; mm, or voxels as "2vox"; one value,
            or one per axis with x first)
        device: Where it runs, if not where use_device says

    Returns:
        out: An image of the input's type

    Same result as: scipy.ndimage.grey_opening(footprint=ball, mode="nearest").
    """

def histogram(image: Image, mask: Image | None = None, *, bins: int = 256, lower: float | None = None, upper: float | None = None, device: str | int | None = None) -> Table:
    """Count the values in bins of equal width.

    The columns are lower, upper and count, and frame for 4D data. A bin holds its lower edge,
    and the last its upper edge too. NaN and infinities are not counted. A range of one value is
    widened by 0.5 each way, and an empty mask has the range 0 to 1. What it measures, it
    measures in each frame of 4D data alone.

    Args:
        image: A scalar image
        mask: Where to count
        bins: Bins of equal width (from 1 to 1048576)
        lower: Where the first bin starts; by default at the least value
        upper: Where the last bin ends; by default at the greatest value
        device: Where it runs, if not where use_device says

    Returns:
        out: A row per bin

    Same result as: numpy.histogram.
    """

def histogram_matching(image: Image, reference: Image, *, bins: int = 256, points: int = 7, above_mean: bool = True, device: str | int | None = None) -> Image:
    """Map the values so that their quantiles become those of another image.

    The map is straight between the least value, the mean, the quantiles and the greatest value.
    Only finite values are measured; infinities become the reference's extremes and NaN stays
    NaN. A constant image becomes the reference's greatest value. ITK stretches the first bin
    down to the least value, so that a quantile within it can fall below the mean; here it
    cannot.

    Args:
        image: A scalar image
        reference: The image to resemble, on any grid
        bins: Bins of the histograms (from 1 to 65536)
        points: How many evenly spaced quantiles are matched (from 0 to 255)
        above_mean: Take the quantiles of the values from the mean up, which leaves out
            background
        device: Where it runs, if not where use_device says

    Returns:
        out: float32 values in the reference's range

    Same result as: sitk.HistogramMatching(image, reference, bins, points, above_mean).
    """

def hysteresis(image: Image, *, lower: float, upper: float, connectivity: int = 6, device: str | int | None = None) -> Image:
    """Mark the values from one level up that connect to a value at a higher level.

    Both levels are inclusive, as in `threshold`; scikit-image leaves out values that equal
    them. NaN is outside.

    Args:
        image: A scalar image
        lower: The least value that a part may hold
        upper: The value that a part must reach somewhere
        connectivity: Neighbours that join: 6, 18 or 26; in 2D, 4 or 8 (from 4 to 26)
        device: Where it runs, if not where use_device says

    Returns:
        out: A uint8 mask

    Same result as: scipy.ndimage.binary_propagation(a >= upper, mask=a >= lower).
    """

@overload
def icp(table: TableLike | Mesh | Sequence[Mesh], fixed: Mesh | Sequence[Mesh], initial: Transform | Sequence[Transform] | None = None, *, model: Literal['rigid', 'similarity', 'affine'] = 'rigid', max_residual: float | None = None, device: str | int | None = None, all_outputs: Literal[False] = False) -> Table | Any:
    """Move a mesh or points onto a surface, by iterative closest points.

    It needs no pairs, and finds its own start from any orientation. Distances go from up to
    5,000 points of the smaller surface to the triangles of the other, and far ones count
    little. Empty meshes, surfaces that slide on each other, mirror images, a part without a
    clear place, and plain mismatches are refused.

    Args:
        table: The mesh or the points that move
        fixed: The surface on which they belong
        initial: A matrix to start from, in place of a search
        model: `similarity` also scales, and `affine` also stretches and shears
        max_residual: A greater median distance in mm is an error; by default a tenth of the
            smaller surface's RMS distance from its centre (from 0 to 1e+12)
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        out: The same kind, moved
        transform: What moves it, `initial` included
        quality: One row: `points`, `rms_before_mm`, `rms_mm`, `median_mm`, `max_mm`

    Same result as: the minimum that vtkIterativeClosestPointTransform approaches from nearby.
    """
@overload
def icp(table: TableLike | Mesh | Sequence[Mesh], fixed: Mesh | Sequence[Mesh], initial: Transform | Sequence[Transform] | None = None, *, model: Literal['rigid', 'similarity', 'affine'] = 'rigid', max_residual: float | None = None, device: str | int | None = None, all_outputs: Literal[True]) -> tuple[Table | Any, Transform, Table]:
    """Move a mesh or points onto a surface, by iterative closest points.

    It needs no pairs, and finds its own start from any orientation. Distances go from up to
    5,000 points of the smaller surface to the triangles of the other, and far ones count
    little. Empty meshes, surfaces that slide on each other, mirror images, a part without a
    clear place, and plain mismatches are refused.

    Args:
        table: The mesh or the points that move
        fixed: The surface on which they belong
        initial: A matrix to start from, in place of a search
        model: `similarity` also scales, and `affine` also stretches and shears
        max_residual: A greater median distance in mm is an error; by default a tenth of the
            smaller surface's RMS distance from its centre (from 0 to 1e+12)
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        out: The same kind, moved
        transform: What moves it, `initial` included
        quality: One row: `points`, `rms_before_mm`, `rms_mm`, `median_mm`, `max_mm`

    Same result as: the minimum that vtkIterativeClosestPointTransform approaches from nearby.
    """

def infer(*inputs_: Image, model: str | PathLike[str], layout: str | None = None, output_layout: str | None = None, fit: Literal['exact', 'slide', 'resize', 'pad', 'width'] = 'exact', window: int | Iterable[int] | None = None, overlap: float = 0.5, multiple: int = 1, outside: float = 0, scale: float | Iterable[float] = 1, offset: float | Iterable[float] = 0, inputs: str | None = None, output: str | None = None, ignore: int | Iterable[int] | None = None, batch: int | None = None, provider: Literal['auto', 'cpu', 'gpu'] = 'auto', blend: Literal['gaussian', 'mean', 'nearest'] = 'gaussian', result: Literal['raw', 'softmax', 'sigmoid', 'argmax'] = 'raw', threshold: float | None = None, grid: Literal['input', 'model'] = 'input', device: str | int | None = None) -> Image:
    """Run an ONNX network on an image, whole or by sliding window.

    Voxels go in as they are stored, so `reorient` and `resample` the image as the model was
    trained. A 2D model runs on each slice of a volume. The result keeps its place in the world.

    Args:
        inputs_: An image for each input of the model; components are channels
        model: An ONNX file
        layout: The axes of the model's input, such as nczyx, nyxc or ncxyz; by default x is the
            last in space, and the model shows where the channels are
        output_layout: The axes of its output, if they are in another order
        fit: For a model of a fixed size: refuse another, slide a window of that size, stretch
            to it, pad to it, or scale evenly to its width and pad or cut the rest
        window: Slide a window of so many voxels, one value or x,y or x,y,z (from 1 to 65536)
        overlap: The share of a window that the next one covers too (from 0 to 0.9)
        multiple: Pad the sizes that the model leaves free to a multiple of this (from 1 to
            4096)
        outside: The value to pad with, before scale and offset
        scale: The model gets value * scale + offset; one value, or one per component
        offset: See scale
        inputs: The model's inputs that the images go to, by name; by default in its own order
        output: The model's output, by name or counted from 0; by default the first
        ignore: Output channels to leave out, from 0; the others are numbered anew (from 0 to
            65535)
        batch: Windows or slices in one call of the model; by default what suits the provider
            (from 1 to 4096)
        provider: Where the model runs; auto is a GPU if ONNX Runtime can use one
        blend: How windows that overlap are weighted; nearest takes only the closest one
        result: What to make of the blended scores; argmax gives labels
        threshold: Give labels: the channel of the highest result, or 1 if there is only one,
            where that is above this value, and elsewhere 0
        grid: Put the result on the input's grid, or keep the size that the model gives
        device: Where it runs, if not where use_device says

    Returns:
        out: float32 with a component per channel, or labels
    """

def interpolate_slices(image: Image, *, axis: Literal['x', 'y', 'z', '0', '1', '2'] | None = None, labels: Literal['auto', 'separate', 'joined'] = 'auto', device: str | int | None = None) -> Image:
    """Fill the empty slices between those on which a mask or a label was drawn.

    The signed distances to the two nearest outlines are blended. If each is one piece, they
    also move from one centroid to the other. Every gap of a label is bridged, so separate
    lesions need separate labels. What was drawn stays, and where two labels meet the deeper
    wins.

    Args:
        image: A mask or labels
        axis: The drawn slices lie across this axis; otherwise that with the most empty ones
        labels: Take each label by itself, or all as one mask; auto separates what is marked as
            labels or looks like them
        device: Where it runs, if not where use_device says

    Returns:
        out: A uint8 mask, or labels of the input's type

    Same result as: blending scipy.ndimage.distance_transform_edt of the slices.
    """

def invert(image: Image, *, max: float | None = None, device: str | int | None = None) -> Image:
    """Make dark values bright and bright ones dark.

    Without max, the least and the greatest finite value change places. A constant image stays
    as it is, unless it is an empty or a full mask: all 0 becomes 1, and all 1 or 255 becomes 0.
    An image that holds labels, as the masks from other filters do, gives the mask of its
    background. Integers saturate, and beyond 2^53 are rounded. NaN stays NaN. What it measures,
    it measures in each frame of 4D data alone.

    Args:
        image: Any image
        max: Subtract from this; by default from the sum of the image's extremes
        device: Where it runs, if not where use_device says

    Returns:
        out: The mirrored values in the same type, or a mask

    Same result as: sitk.InvertIntensity.
    """

def invert_transform(transform: Image | Transform | Sequence[Transform], *, device: str | int | None = None) -> Transform:
    """Give the transform that moves the fixed image back onto the moving one.

    A matrix is inverted exactly, and a field whose inverse is known gives that. Other fields
    and splines are solved for each point when they are applied, to within 0.005 mm. They are
    tried here on their whole grid, and refused if they fold.

    Args:
        transform: A transform, or a displacement field
        device: Where it runs, if not where use_device says

    Returns:
        out: Its inverse

    Same result as: sitk.Transform.GetInverse for a matrix.
    """

def jacobian(transform: Image | Transform | Sequence[Transform], like: Image | None = None, *, log: bool = False, device: str | int | None = None) -> Image:
    """Map how a transform changes volumes.

    Each voxel of the fixed grid gets the volume that it has in the moving image, divided by its
    own: above 1 the anatomy is larger in the moving image, and at or below 0 the transform
    folds or mirrors. The affine steps count too. Derivatives are central differences in the
    world, and one-sided at the border.

    Args:
        transform: A transform, or a displacement field
        like: An image on the wanted grid, if that is not the fixed one
        log: Give the natural logarithm, which is NaN where the transform folds or mirrors
        device: Where it runs, if not where use_device says

    Returns:
        out: The determinant, as float32

    Same result as: sitk.DisplacementFieldJacobianDeterminant, inside a grid along L, P and S.
    """

def laplacian_of_gaussian(image: Image, *, sigma: float | str | Iterable[float | str] = 1, device: str | int | None = None) -> Image:
    """Sum the second derivatives of the blurred image, per square mm.

    Bright blobs come out negative; multiply by sigma squared to compare scales. It takes
    differences of the blurred image, so a constant gives 0 however thick the slices, unlike
    scipy.ndimage.gaussian_laplace. A sheared grid is refused, the edge voxels repeat beyond the
    border, and NaN spreads one voxel further than the blur.

    Args:
        image: Any image
        sigma: Standard deviation of the Gaussian blur that comes first; 0 for none (from 0 to
            10000; mm, or voxels as "2vox"; one value, or one per axis with x first)
        device: Where it runs, if not where use_device says

    Returns:
        out: The Laplacian as float32

    Same result as: sitk.Laplacian, after gaussian.
    """

def largest(image: Image, *, count: int = 1, connectivity: int = 6, labels: Literal['auto', 'separate', 'joined'] = 'auto', device: str | int | None = None) -> Image:
    """Keep the largest connected parts of a mask, or of each label.

    Args:
        image: A mask or labels
        count: How many parts to keep, of each label (from 1)
        connectivity: Neighbours that join: 6, 18 or 26; in 2D, 4 or 8 (from 4 to 26)
        labels: Take each label by itself, or all as one mask; auto separates what is marked as
            labels or looks like them
        device: Where it runs, if not where use_device says

    Returns:
        out: A uint8 mask, or labels of the input's type

    Same result as: the first `count` labels of `components`.
    """

def level(image: Image, *, index: int = -1, spacing: float | None = None, device: str | int | None = None) -> Image:
    """Pick one level of a pyramid, such as a slide.

    Slides, tiled TIFF, OME-Zarr without frames and large results of `stitch` have coarser
    levels; any other image is its own only level. With `spacing`, a level within 10% of it is
    taken as it is, or else a finer one is shrunk along x and y by averaging. Labels are never
    averaged.

    Args:
        image: Any image
        index: The level: 0 is the finest, and -1 the coarsest (from -1 to 64)
        spacing: The wanted size of a pixel in mm, in place of an index (from 1e-09 to
            1000000000)
        device: Where it runs, if not where use_device says

    Returns:
        out: That level, in the same place
    """

def level_set(image: Image, from_: Image, *, lower: float, upper: float, curvature: float = 0.5, iterations: int = 1000, device: str | int | None = None) -> Image:
    """Grow and shrink a smooth surface until it holds a range of values.

    The surface moves outwards at a speed of 1 in the middle of the range, 0 at its bounds and
    down to -1 beyond them and in NaN, less `curvature` times the sum of its principal
    curvatures. So it does not leak through narrow gaps, and a first ball with a radius below
    twice `curvature` vanishes. A step moves it by a fraction of a voxel. ITK does not limit the
    speed of retreat and takes other steps, so the two agree only at rest, and to within a
    voxel.

    Args:
        image: A scalar image
        from_: The mask to start from
        lower: Below this value the surface retreats (from -1e+30 to 1e+30)
        upper: Above this value the surface retreats (from -1e+30 to 1e+30)
        curvature: Stiffness in mm; it enters no tube with a radius below twice this (from 0 to
            1000)
        iterations: The most steps to take; it stops early once at rest (from 0 to 100000000)
        device: Where it runs, if not where use_device says

    Returns:
        out: A uint8 mask

    Same result as: sitk.ThresholdSegmentationLevelSet with propagationScaling = 2 / (upper -
    lower) and curvatureScaling = curvature.
    """

def log_compress(image: Image, *, range: float = 60, reference: float | None = None, peak: Literal['frame', 'stream'] = 'frame', device: str | int | None = None) -> Image:
    """Turn ultrasound echoes, as IQ or an envelope, into decibels.

    The envelope is the magnitude of I and Q, or of a single component. The peak is the greatest
    finite one. `window lower=-60 upper=0 max=255 type=uint8` then gives a B-mode picture.

    Args:
        image: An envelope, or I and Q as two components
        range: The dynamic range in dB; weaker echoes become -range (from 0 to 1000)
        reference: The amplitude of 0 dB; by default the peak (from 1e-30 to 1e+30)
        peak: Whether the peak is that of each frame, or the highest of the stream so far
        device: Where it runs, if not where use_device says

    Returns:
        out: float32 dB, 0 at the reference

    Same result as: numpy.maximum(20 * log10(abs(a) / reference), -range).
    """

def make_transform(around: Image | None = None, *, translate: float | Iterable[float] | None = None, rotate: float | Iterable[float] | None = None, scale: float | Iterable[float] | None = None, centre: float | Iterable[float] | None = None, matrix: float | Iterable[float] | None = None, device: str | int | None = None) -> Transform:
    """Make a transform that scales, rotates and translates.

    The keys say what happens to the anatomy: it is scaled, then rotated, then translated, so
    translate=10,0,0 moves it 10 mm to the patient's left. ITK's parameters describe the
    inverse. Keys of two values, or an axial slice as input, make a 2D transform.

    Args:
        around: An image whose middle is the centre
        translate: How far the anatomy moves towards L, P and S, in mm
        rotate: Degrees about L, then P, then S, by the right-hand rule; one value is about S
        scale: How much larger it becomes: one factor, or one for each of L, P and S
        centre: The point in LPS mm that rotating and scaling leave in place
        matrix: In place of the other keys: the rows of a matrix that takes a point in LPS mm to
            where it moves; 12 or 16 numbers, or 6 in 2D
        device: Where it runs, if not where use_device says

    Returns:
        out: The transform

    Same result as: the inverse of sitk.AffineTransform.
    """

def margin(image: Image, *, by: float | str | Iterable[float | str], labels: Literal['auto', 'separate', 'joined'] = 'auto', device: str | int | None = None) -> Image:
    """Move the surface of a mask or of each label by true millimetres.

    `dilate` measures between voxel centres, and so loses up to a whole slice. Here the surface
    lies between the voxels: it is interpolated across the thickest axis, and a flat end lies
    half a slice beyond the last. A voxel is inside if its centre is. Labels grow only into the
    background, where the nearest wins. The image's border is no surface.

    Args:
        image: A mask or labels
        by: How far the surface moves outwards; below 0 it moves inwards (from -10000 to 10000;
            mm, or voxels as "2vox"; one value, or one per axis with x first)
        labels: Take each label by itself, or all as one mask; auto separates what is marked as
            labels or looks like them
        device: Where it runs, if not where use_device says

    Returns:
        out: A uint8 mask, or labels of the input's type

    Same result as: the same solid made larger or smaller, and then sampled.
    """

def mask(image: Image, mask: Image, *, outside: float = 0, device: str | int | None = None) -> Image:
    """Keep the values inside a mask.

    Args:
        image: Any image
        mask: Inside where it is neither 0 nor NaN
        outside: The value outside the mask
        device: Where it runs, if not where use_device says

    Returns:
        out: The masked image, of the input's type

    Same result as: sitk.Mask.
    """

def math(*inputs: Image, expr: str, type: Literal['uint8', 'int8', 'uint16', 'int16', 'uint32', 'int32', 'uint64', 'int64', 'float32', 'float64'] = 'float32', keep_type: bool = False, rounding: Literal['even', 'away', 'truncate'] = 'even', device: str | int | None = None, **constants: float) -> Image:
    """Compute an expression at each voxel.

    There are + - * / **, comparisons (true is 1), and, or, not, where(test, yes, no), min, max,
    abs, sqrt, exp, log, and the numbers pi, inf and nan. It computes in float32, or in float64
    if an input or the output is float64 or an integer of 32 bits or more. An input with one
    component serves for all of another's. NaN is false, unlike in NumPy. A warning counts the
    values that the output's type clips. If they come from labels, that is refused, and so is
    rounding labels that the floating type cannot hold. With keep-type, labels stay labels.

    Args:
        inputs: The images a, b, ...
        expr: An expression over the inputs a, b, ...
        type: The output's pixel type
        keep_type: Give the first input's pixel type instead
        rounding: For an integer type: halves go to even or away from zero, or fractions are
            dropped
        constants: Any other key names a number for the expression
        device: Where it runs, if not where use_device says

    Returns:
        out: The expression's value

    Same result as: NumPy in that floating-point type.
    """

def mean(image: Image, *, radius: float | str | Iterable[float | str] = '1vox', device: str | int | None = None) -> Image:
    """Replace each voxel by the mean of a box.

    The edge voxels repeat beyond the border. A box that holds NaN gives NaN.

    Args:
        image: Any image
        radius: How far the box reaches from its centre (from 0 to 10000; mm, or voxels as
            "2vox"; one value, or one per axis with x first)
        device: Where it runs, if not where use_device says

    Returns:
        out: The means as float32

    Same result as: sitk.Mean on a float64 copy.
    """

def median(image: Image, *, radius: float | str | Iterable[float | str] = '1vox', device: str | int | None = None) -> Image:
    """Replace each voxel by the median of a box.

    The edge voxels repeat beyond the border, and NaN sorts above all numbers. A box of up to
    125 voxels gets a kernel of its own, which is compiled on first use.

    Args:
        image: Any image
        radius: How far the box reaches from its centre (from 0 to 10000; mm, or voxels as
            "2vox"; one value, or one per axis with x first)
        device: Where it runs, if not where use_device says

    Returns:
        out: The medians, of the input's type

    Same result as: sitk.Median.
    """

def merge(*inputs: Image, device: str | int | None = None) -> Image:
    """Join images into one of several components.

    Inputs may have several components themselves. If their types differ, the result has the
    narrowest that holds them all, or else float64. Named labels become layers, if no two inputs
    name the same value.

    Args:
        inputs: The images, in order
        device: Where it runs, if not where use_device says

    Returns:
        out: All their components

    Same result as: sitk.Compose.
    """

def merge_labels(image: Image, *, names: str, to: str | None = None, device: str | int | None = None) -> Image:
    """Make one label of the listed ones.

    It has the value and the colour of the first. Names are found as by `pick-labels`. Labels of
    several layers are merged in a new one, and layers that are left empty go.

    Args:
        image: Labels
        names: Names or values, with commas between them; * stands for any text
        to: The name of the merged label
        device: Where it runs, if not where use_device says

    Returns:
        out: Labels of the input's type

    Same result as: numpy.isin.
    """

def mesh_stats(mesh: Mesh | Sequence[Mesh], *, device: str | int | None = None) -> Table:
    """Measure the area of a mesh and the volume that it encloses.

    The columns are vertices, triangles, area_mm2 and volume_ml, and frame for 4D data.
    Otherwise the surfaces of labels have a row each, which starts with the label and its name.
    An empty mesh gives zeros. Unlike VTK's, the volume is NaN, with a warning, if the mesh is
    not closed or neighbouring triangles face opposite sides.

    Args:
        mesh: Any mesh
        device: Where it runs, if not where use_device says

    Returns:
        out: One row, or one for each label

    Same result as: vtkMassProperties.
    """

def mesh_to_mask(mesh: Mesh | Sequence[Mesh], like: Image, *, device: str | int | None = None) -> Image:
    """Mark the voxels whose centres a closed mesh encloses.

    A centre is inside if the way to it passes an odd number of triangles, whichever side they
    face, so where two shells overlap is outside. One on the surface counts as lying just beyond
    it along the image's axes. This undoes `surface` exactly. Unlike VTK it does not bridge
    holes: an open mesh is refused, unless the image's rows and the lines along one other axis
    all miss its holes. So is a mesh that lies outside the image.

    Args:
        mesh: A closed mesh
        like: An image whose grid the mask takes
        device: Where it runs, if not where use_device says

    Returns:
        out: A uint8 mask

    Same result as: vtkPolyDataToImageStencil.
    """

@overload
def motion_correct(image: Image, reference: Image | None = None, *, interpolation: Literal['cubic', 'linear', 'nearest'] = 'cubic', outside: float | None = None, least_similarity: float = 0.85, device: str | int | None = None, all_outputs: Literal[False] = False) -> Image:
    """Align each frame rigidly to the first, or to a reference.

    Frames must have the reference's contrast, but their brightness may drift. Each is
    interpolated once, and a slice moves within its plane. NaN is left out. A frame that is
    blank or cannot be aligned is an error. `motion` says how the anatomy has moved since the
    reference, as `make-transform` takes it: mm along L, P and S, and degrees about the
    reference's middle. Framewise displacement is Power's, in mm.

    Args:
        image: Frames, or one image
        reference: What to align to, on any grid; else the first frame
        interpolation: How to read between voxels; linear blurs each frame by another amount
        outside: The value where a frame has moved out of view; by default air for a CT, the
            floor of decibels, else 0
        least_similarity: A frame whose edges agree less with the reference's is an error (from
            0 to 1)
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        out: The frames in their own type, on the reference's grid
        transform: What moves each frame onto the reference
        motion: trans_x, trans_y, trans_z, rot_x, rot_y, rot_z, framewise_displacement, and the
            similarity to the reference

    Same result as: known motions, applied with scipy.ndimage.affine_transform.
    """
@overload
def motion_correct(image: Image, reference: Image | None = None, *, interpolation: Literal['cubic', 'linear', 'nearest'] = 'cubic', outside: float | None = None, least_similarity: float = 0.85, device: str | int | None = None, all_outputs: Literal[True]) -> tuple[Image, Transform, Table]:
    """Align each frame rigidly to the first, or to a reference.

    Frames must have the reference's contrast, but their brightness may drift. Each is
    interpolated once, and a slice moves within its plane. NaN is left out. A frame that is
    blank or cannot be aligned is an error. `motion` says how the anatomy has moved since the
    reference, as `make-transform` takes it: mm along L, P and S, and degrees about the
    reference's middle. Framewise displacement is Power's, in mm.

    Args:
        image: Frames, or one image
        reference: What to align to, on any grid; else the first frame
        interpolation: How to read between voxels; linear blurs each frame by another amount
        outside: The value where a frame has moved out of view; by default air for a CT, the
            floor of decibels, else 0
        least_similarity: A frame whose edges agree less with the reference's is an error (from
            0 to 1)
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        out: The frames in their own type, on the reference's grid
        transform: What moves each frame onto the reference
        motion: trans_x, trans_y, trans_z, rot_x, rot_y, rot_z, framewise_displacement, and the
            similarity to the reference

    Same result as: known motions, applied with scipy.ndimage.affine_transform.
    """

@overload
def multi_otsu(image: Image, *, classes: int = 3, bins: int = 256, device: str | int | None = None, all_outputs: Literal[False] = False) -> Image:
    """Sort values into classes by Otsu's thresholds.

    Classes count from 0, the darkest; a value on a threshold is in the class below. The bins
    span the finite values. NaN, and all of a constant image, is class 0.

    Args:
        image: A scalar image
        classes: How many classes to tell apart (from 2 to 32)
        bins: Bins of the histogram (from 2 to 4096)
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        out: uint8 labels
        levels: One row with `threshold1`, `threshold2`, ...

    Same result as: sitk.OtsuMultipleThresholds(image, classes - 1, 0, bins) on a float64 copy.
    """
@overload
def multi_otsu(image: Image, *, classes: int = 3, bins: int = 256, device: str | int | None = None, all_outputs: Literal[True]) -> tuple[Image, Table]:
    """Sort values into classes by Otsu's thresholds.

    Classes count from 0, the darkest; a value on a threshold is in the class below. The bins
    span the finite values. NaN, and all of a constant image, is class 0.

    Args:
        image: A scalar image
        classes: How many classes to tell apart (from 2 to 32)
        bins: Bins of the histogram (from 2 to 4096)
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        out: uint8 labels
        levels: One row with `threshold1`, `threshold2`, ...

    Same result as: sitk.OtsuMultipleThresholds(image, classes - 1, 0, bins) on a float64 copy.
    """

@overload
def n4(image: Image, mask: Image | None = None, *, shrink: int | Iterable[int] | None = None, iterations: int | Iterable[int] = (50, 50, 50, 50), tolerance: float = 0.001, fwhm: float = 0.15, device: str | int | None = None, all_outputs: Literal[False] = False) -> Image:
    """Remove the smooth bias of an MR image's brightness, by N4.

    The field is fitted to the finite values above 0 in the mask, or without one to those that
    stand out from the background, and then divides every voxel. Blank, constant and largely
    negative images are refused. Each frame of 4D data gets its own field.

    Args:
        image: A scalar image of magnitudes
        mask: The voxels to fit the field to
        shrink: Fit to every so many voxels, for all axes or each; by default about 4 mm apart,
            or closer if that gives under 10,000 samples of tissue (from 1 to 1000000)
        iterations: The most for each level. The field has one span along each axis on the
            first, and twice as many on each next (from 0 to 1000000)
        tolerance: A level ends when the field's change has this coefficient of variation (from
            0 to 1)
        fwhm: How wide a blur is taken out of the histogram of logarithms in each iteration
            (from 0.01 to 10)
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        out: The corrected image, as float32
        field: The bias, as float32: the input is `out` times it

    Same result as: sitk.N4BiasFieldCorrectionImageFilter after sitk.Shrink, and its
    GetLogBiasFieldAsImage.
    """
@overload
def n4(image: Image, mask: Image | None = None, *, shrink: int | Iterable[int] | None = None, iterations: int | Iterable[int] = (50, 50, 50, 50), tolerance: float = 0.001, fwhm: float = 0.15, device: str | int | None = None, all_outputs: Literal[True]) -> tuple[Image, Image]:
    """Remove the smooth bias of an MR image's brightness, by N4.

    The field is fitted to the finite values above 0 in the mask, or without one to those that
    stand out from the background, and then divides every voxel. Blank, constant and largely
    negative images are refused. Each frame of 4D data gets its own field.

    Args:
        image: A scalar image of magnitudes
        mask: The voxels to fit the field to
        shrink: Fit to every so many voxels, for all axes or each; by default about 4 mm apart,
            or closer if that gives under 10,000 samples of tissue (from 1 to 1000000)
        iterations: The most for each level. The field has one span along each axis on the
            first, and twice as many on each next (from 0 to 1000000)
        tolerance: A level ends when the field's change has this coefficient of variation (from
            0 to 1)
        fwhm: How wide a blur is taken out of the histogram of logarithms in each iteration
            (from 0.01 to 10)
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        out: The corrected image, as float32
        field: The bias, as float32: the input is `out` times it

    Same result as: sitk.N4BiasFieldCorrectionImageFilter after sitk.Shrink, and its
    GetLogBiasFieldAsImage.
    """

def non_local_means(image: Image, *, strength: float, radius: float | str | Iterable[float | str] = '3vox', patch_radius: float | str | Iterable[float | str] = '1vox', noise: float = 0, step: int = 1, device: str | int | None = None) -> Image:
    """Average each voxel with those whose surroundings look alike.

    Each voxel of the search box has the weight exp(-max(d - 2 noise^2, 0) / strength^2), where
    d is the mean squared difference between the two patches.
    skimage.restoration.denoise_nl_means approximates this: its fast mode leaves out one side of
    each patch and uses a rough exponential. The edge voxels repeat beyond the border. A voxel
    whose patch holds NaN or an infinity keeps its value, and gives nothing to others.

    Args:
        image: Any image; components are filtered apart
        strength: The root-mean-square difference at which a patch's weight falls to 1/e; start
            from the deviation of the noise (from 1e-15 to 1e+15)
        radius: How far to search for similar patches (from 0 to 10000; mm, or voxels as "2vox";
            one value, or one per axis with x first)
        patch_radius: How far a patch reaches from its centre (from 0 to 10000; mm, or voxels as
            "2vox"; one value, or one per axis with x first)
        noise: The deviation of the noise, if known; differences that it explains are forgiven
            (from 0 to 1e+15)
        step: Search only every so many voxels, which reaches far at less cost (from 1 to 1024)
        device: Where it runs, if not where use_device says

    Returns:
        out: The denoised image as float32

    Same result as: that formula, with d from scipy.ndimage.uniform_filter.
    """

def normalize(image: Image, mask: Image | None = None, *, percentiles: float | Iterable[float] | None = None, device: str | int | None = None) -> Image:
    """Shift and scale to z-scores, or so that two percentiles become 0 and 1.

    Each component is measured by itself, inside the mask if there is one. All voxels are then
    mapped and none is clipped; add `mask` or `clamp` for that. The z-score uses the finite
    values and n - 1; percentiles are exact and leave out NaN, and infinities too if they would
    be one. A constant image becomes 0. Otherwise an empty mask, or measured values without
    spread, are refused. What it measures, it measures in each frame of 4D data alone.

    Args:
        image: Any image
        mask: Where to measure
        percentiles: The two percentiles that become 0 and 1; without them, the z-score (from 0
            to 100)
        device: Where it runs, if not where use_device says

    Returns:
        out: float32 values

    Same result as: sitk.Normalize; NumPy's mean, std and nanpercentile.
    """

def open(image: Image, *, radius: float | str | Iterable[float | str] = '1vox', labels: Literal['auto', 'separate', 'joined'] = 'auto', device: str | int | None = None) -> Image:
    """Remove the parts of a mask or of each label that a ball does not fit into.

    Args:
        image: A mask or labels
        radius: The radius of the ball (from 0 to 1000000; mm, or voxels as "2vox"; one value,
            or one per axis with x first)
        labels: Take each label by itself, or all as one mask; auto separates what is marked as
            labels or looks like them
        device: Where it runs, if not where use_device says

    Returns:
        out: A uint8 mask, or labels of the input's type

    Same result as: erode, then dilate.
    """

@overload
def otsu(image: Image, *, bins: int = 256, device: str | int | None = None, all_outputs: Literal[False] = False) -> Image:
    """Mark the bright side of Otsu's threshold.

    The bins span the finite values, for every pixel type; ITK does so only for types wider than
    8 bits. A constant image gives an empty mask.

    Args:
        image: A scalar image
        bins: Bins of the histogram (from 2 to 65536)
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        out: A uint8 mask of the values above the threshold
        level: One row with the column `threshold`

    Same result as: sitk.OtsuThreshold(image, 0, 1, bins) on a float64 copy.
    """
@overload
def otsu(image: Image, *, bins: int = 256, device: str | int | None = None, all_outputs: Literal[True]) -> tuple[Image, Table]:
    """Mark the bright side of Otsu's threshold.

    The bins span the finite values, for every pixel type; ITK does so only for types wider than
    8 bits. A constant image gives an empty mask.

    Args:
        image: A scalar image
        bins: Bins of the histogram (from 2 to 65536)
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        out: A uint8 mask of the values above the threshold
        level: One row with the column `threshold`

    Same result as: sitk.OtsuThreshold(image, 0, 1, bins) on a float64 copy.
    """

def pad(image: Image, *, margin: float | str | Iterable[float | str] | None = None, before: float | str | Iterable[float | str] | None = None, after: float | str | Iterable[float | str] | None = None, size: int | Iterable[int] | None = None, edge: Literal['constant', 'nearest', 'mirror'] = 'constant', outside: float | None = None, device: str | int | None = None) -> Image:
    """Add voxels around an image.

    Every voxel keeps its place in the world. Lengths round half up to voxels. What then lacks
    to `size` is shared between both sides, with the odd voxel after. An axis of one voxel grows
    only by a size of its own.

    Args:
        image: Any image
        margin: How much to add on both sides (from 0 to 1000000; mm, or voxels as "2vox"; one
            value, or one per axis with x first)
        before: How much to add before the first voxel, in place of the margin (from 0 to
            1000000; mm, or voxels as "2vox"; one value, or one per axis with x first)
        after: How much to add after the last voxel, in place of the margin (from 0 to 1000000;
            mm, or voxels as "2vox"; one value, or one per axis with x first)
        size: The least size in voxels, one value or one per axis (from 1 to 268435456)
        edge: What the new voxels hold; a mirror does not repeat the outermost voxel
        outside: The constant; by default air for a CT, and otherwise 0
        device: Where it runs, if not where use_device says

    Returns:
        out: The larger image

    Same result as: numpy.pad with the mode constant, edge or reflect.
    """

def patches(image: Image, mask: Image | None = None, *, size: int | Iterable[int] = 256, overlap: int | Iterable[int] = 0, coverage: float = 0, outside: float | None = None, device: str | int | None = None) -> Image:
    """Cut a slide or a volume into a stream of patches.

    Patches follow each other at `size` less `overlap`, with x running fastest, from half the
    overlap before the first voxel until the image is covered. All have the full size, and each
    lies in its true place in the world. The mask may be on any grid that meets the image. Its
    share is that of the patch's voxels inside the image whose centres it covers. The metadata
    `patch_number` counts all patches, skipped ones too.

    Args:
        image: Any image
        mask: Where patches are wanted
        size: A patch's size in voxels, one value or one per axis (from 1 to 65536)
        overlap: The voxels that neighbours share, one value or one per axis (from 0 to 65536)
        coverage: The least share of a patch that the mask must cover; with 0, any of it will do
            (from 0 to 1)
        outside: The value beyond the image; otherwise white for uint8 colour, air for a CT, and
            0 for the rest
        device: Where it runs, if not where use_device says

    Returns:
        out: A frame for each patch
    """

def permute(image: Image, *, order: str, device: str | int | None = None) -> Image:
    """Store the axes in another order.

    Spacing and direction follow their axes, so every voxel keeps its place in the world. With
    order=y,x the z axis stays. A 2D image whose z axis moves becomes 3D.

    Args:
        image: Any image
        order: The input's axes that become x, y and z, such as z,x,y or 2,0,1
        device: Where it runs, if not where use_device says

    Returns:
        out: The same voxels in the new order

    Same result as: sitk.PermuteAxes.
    """

def pick_labels(image: Image, *, names: str, device: str | int | None = None) -> Image:
    """Keep only the listed labels.

    They keep their values. In names, letter case does not count, and _ and - count as spaces. A
    name that no label has is an error. Layers that are left empty go.

    Args:
        image: Labels
        names: Names or values, with commas between them; * stands for any text
        device: Where it runs, if not where use_device says

    Returns:
        out: Labels of the input's type

    Same result as: numpy.isin.
    """

def place(image: Image, like: Image, *, keep_spacing: bool = False, device: str | int | None = None) -> Image:
    """Give an image the origin, direction and spacing of another.

    The voxels stay as they are stored, so the patient moves, and may be mirrored. It suits a
    mask that has lost its header. To keep the place, use `resample`.

    Args:
        image: Any image
        like: An image in the wanted place
        keep_spacing: Take only the origin and the direction
        device: Where it runs, if not where use_device says

    Returns:
        out: The same voxels in the new place
    """

def project(image: Image, *, axis: Literal['x', 'y', 'z', '0', '1', '2'] = 'z', method: Literal['max', 'min', 'mean', 'sum'] = 'max', device: str | int | None = None) -> Image:
    """Take the maximum, minimum, mean or sum along an axis.

    A volume gives a 2D image with the two other axes, which lies in the middle of the volume
    and is as thick. In a 2D image the axis shrinks to one pixel. A line that holds NaN gives
    NaN. To look along an axis of the patient, reorient first.

    Args:
        image: Any image
        axis: The axis of the image to look along
        method: What to take of each line
        device: Where it runs, if not where use_device says

    Returns:
        out: The input's type; a mean or sum is float32, or float64 if the input's type needs it

    Same result as: numpy.max, numpy.min, numpy.mean or numpy.sum along the axis.
    """

def read(path: str | PathLike[str], *, like: Image | None = None, moving: Image | None = None, labels: bool = False, names: str | PathLike[str] | None = None, segment: str | None = None, series: str | None = None, image: str | None = None, regrid: Literal['auto', 'always', 'never'] = 'auto', quantitative: bool = False, accept: str | None = None, level: int = 0, magnification: float | None = None, spacing: float | Iterable[float] | None = None, origin: float | Iterable[float] | None = None, direction: float | Iterable[float] | None = None, size: int | Iterable[int] | None = None, type: Literal['uint8', 'int8', 'uint16', 'int16', 'uint32', 'int32', 'uint64', 'int64', 'float32', 'float64'] | None = None, components: int | None = None, offset: int | None = None, endian: Literal['little', 'big'] | None = None, start: int | None = None, step: int | None = None, count: int | None = None, loop: bool = False, rate: float | None = None, keep: Literal['every', 'newest'] = 'every', reconnect: float | None = None, decimal: Literal['auto', 'point', 'comma'] = 'auto', columns: str | None = None, convention: Literal['auto', 'lps', 'ras', 'fsl', 'fsl-relative', 'fsl-absolute', 'spm'] | None = None, inverse: str | PathLike[str] | None = None) -> Image | Any:
    """Read an image, a mesh, a table or a transform from a file or a folder.

    Reads DICOM, NIfTI, Analyze, NRRD, MetaImage, OME-Zarr, PNG, JPEG, TIFF, slides, a folder of
    numbered pictures, and raw voxels. DICOM's SEG and RTSTRUCT give named labels. A fourth
    axis, numbered files, video and OpenIGTLink images flow as frames. STL and legacy VTK files
    give a mesh. CSV, TSV, JSON and Slicer's markups give a table. The files of ITK, ANTs,
    Slicer, FSL, FreeSurfer, SPM and NiftyReg give a transform.

    Args:
        like: The grid for a SEG or an RTSTRUCT, or a transform's fixed image
        moving: For a transform: its moving image
        path: A file, a folder, numbered files as in frame_%04d.png, a DICOMweb URL, or an
            OpenIGTLink address
        labels: The values name regions, even if the header does not say so
        names: Names for the labels: a table of ITK-SNAP, FreeSurfer, MRIcron, BIDS or Slicer,
            or a CSV
        segment: Keep only the label of this number or name
        series: Which DICOM series of a folder: its number, description, modality, size or UID
        image: Which image of a DICOM series or OME-TIFF: its number, or in DICOM its name or
            size
        regrid: Whether a tilted or uneven DICOM stack is resampled onto a regular grid
        quantitative: For Philips' MR in DICOM: values that compare between scans, not the
            displayed ones
        accept: Doubts that do not refuse the file: a list of gaps, geometry, order and values
        level: Which resolution of a pyramid: 0 is the finest, and `info` lists them (from 0 to
            63)
        magnification: In place of level: the one within 10% of this, or else a finer one shrunk
            to it (from 0.01 to 1000)
        spacing: Voxel size in mm, in place of the file's (from 1e-09 to 1000000000)
        origin: Centre of the first voxel in LPS mm, in place of the file's
        direction: 3 x 3 matrix by rows whose columns are the axes in LPS, in place of the
            file's
        size: For a file without a header: voxels along x, y and z, then frames (from 1 to
            268435456)
        type: For a file without a header: the type of its values
        components: For a file without a header: values in a voxel, if more than one (from 1 to
            65536)
        offset: For a file without a header: bytes before the first voxel (from 0 to
            7.036874418e+13)
        endian: For a file without a header: the byte order, if not little
        start: The first frame to take, from 0, or the number of the first file (from 0 to
            1e+15)
        step: From one frame or file number to the next, if not 1 (from 1 to 1000000000)
        count: The most frames to give (from 1 to 1e+15)
        loop: Start again after the last frame
        rate: Play as a live stream of so many frames a second (from 0.001 to 1000000)
        keep: Whether a live stream waits for a slow pipeline, or drops frames
        reconnect: For OpenIGTLink: seconds to wait for a lost peer; otherwise only a server
            waits (from 0 to 1000000000)
        decimal: For a table: the mark before decimals, if the file leaves that in doubt
        columns: Gives a table from any text file, with these headings: x,y,z for points in LPS
            mm
        convention: Gives a transform: what a bare matrix or a field means, or auto if the file
            says
        inverse: Gives a transform: the field that undoes this one, such as ANTs' InverseWarp

    Returns:
        out: An image has its voxels in the file's order
    """

def reduce_frames(image: Image, *, method: Literal['mean', 'max', 'std', 'min', 'sum', 'median'] = 'mean', first: int = 0, last: int = -1, device: str | int | None = None) -> Image:
    """Take the mean, median, sum, deviation or an extreme over frames.

    The result has no fourth axis, so it combines with every frame of another input. std uses n
    - 1. Only median holds all its frames in memory.

    Args:
        image: Frames
        method: What to compute at each voxel
        first: The first frame, from 0
        last: The last frame, inclusive; -1 is the end
        device: Where it runs, if not where use_device says

    Returns:
        out: float32, or for max and min the input's type

    Same result as: numpy.mean, max, std(ddof=1), min, sum or median along the fourth axis.
    """

def region_grow(image: Image, from_: Image | None = None, *, seeds: float | Iterable[float] | None = None, units: Literal['mm', 'vox'] = 'mm', lower: float | None = None, upper: float | None = None, connectivity: int = 6, device: str | int | None = None) -> Image:
    """Mark the values within a range that connect to a seed.

    Both bounds are inclusive, and either may be left out. NaN is outside. A seed whose value is
    out of range grows nothing, and one beyond the image is an error. In a 2D image a seed is
    x,y, but in mm it is x,y,z if the slice is not axial.

    Args:
        image: A scalar image
        from_: A mask of more seeds
        seeds: Points to grow from, one after another: x,y,z,x,y,z (from -1000000000 to
            1000000000)
        units: Seeds are LPS positions in mm, or voxel indices from 0
        lower: The least value inside
        upper: The greatest value inside
        connectivity: Neighbours that join: 6, 18 or 26; in 2D, 4 or 8 (from 4 to 26)
        device: Where it runs, if not where use_device says

    Returns:
        out: A uint8 mask

    Same result as: sitk.ConnectedThreshold.
    """

@overload
def register(image: Image, fixed: Image, fixed_mask: Image | None = None, moving_mask: Image | None = None, initial: Image | Transform | Sequence[Transform] | None = None, *, model: Literal['rigid', 'affine', 'deformable'] = 'rigid', metric: Literal['auto', 'correlation', 'information', 'descriptor'] = 'auto', interpolation: Literal['auto', 'linear', 'nearest', 'cubic', 'label'] = 'auto', outside: float | None = None, device: str | int | None = None, all_outputs: Literal[False] = False) -> Image:
    """Align an image with another: rigid, affine or deformable.

    It finds its own start from any orientation and offset, unless `initial` gives one.
    Contrasts may differ, and either image may show only a part of the other. Colour is compared
    by its luminance. NaN and the padding of a CT count as missing. Blank or unrelated images
    are an error. The same input gives the same bits on one device.

    Args:
        image: The image that moves
        fixed: The image that it is aligned with
        fixed_mask: Where the fixed image counts
        moving_mask: Where the moving image counts
        initial: A transform to start from; the result includes it
        model: How the image may move; each includes those before it
        metric: What is made alike: local correlation, mutual information or a descriptor of
            self-similarity
        interpolation: How to read between voxels; auto is label for an image that is marked as
            labels or whose voxels look like them, else linear
        outside: The value beyond the input; by default air for a CT, the floor of decibels,
            else 0
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        out: The moved image on the fixed grid, of the same type
        transform: What moved it, for `transform` and `write`
        quality: One row: similarity_before, similarity_after, overlap, least_jacobian

    Same result as: sitk.Resample with the transform, for `out`.
    """
@overload
def register(image: Image, fixed: Image, fixed_mask: Image | None = None, moving_mask: Image | None = None, initial: Image | Transform | Sequence[Transform] | None = None, *, model: Literal['rigid', 'affine', 'deformable'] = 'rigid', metric: Literal['auto', 'correlation', 'information', 'descriptor'] = 'auto', interpolation: Literal['auto', 'linear', 'nearest', 'cubic', 'label'] = 'auto', outside: float | None = None, device: str | int | None = None, all_outputs: Literal[True]) -> tuple[Image, Transform, Table]:
    """Align an image with another: rigid, affine or deformable.

    It finds its own start from any orientation and offset, unless `initial` gives one.
    Contrasts may differ, and either image may show only a part of the other. Colour is compared
    by its luminance. NaN and the padding of a CT count as missing. Blank or unrelated images
    are an error. The same input gives the same bits on one device.

    Args:
        image: The image that moves
        fixed: The image that it is aligned with
        fixed_mask: Where the fixed image counts
        moving_mask: Where the moving image counts
        initial: A transform to start from; the result includes it
        model: How the image may move; each includes those before it
        metric: What is made alike: local correlation, mutual information or a descriptor of
            self-similarity
        interpolation: How to read between voxels; auto is label for an image that is marked as
            labels or whose voxels look like them, else linear
        outside: The value beyond the input; by default air for a CT, the floor of decibels,
            else 0
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        out: The moved image on the fixed grid, of the same type
        transform: What moved it, for `transform` and `write`
        quality: One row: similarity_before, similarity_after, overlap, least_jacobian

    Same result as: sitk.Resample with the transform, for `out`.
    """

def relabel(image: Image, *, min_size: int = 0, from_: int | Iterable[int] | None = None, to: int | Iterable[int] | None = None, device: str | int | None = None) -> Image:
    """Number labels by falling size, or change the ones listed.

    Labels of equal size keep their order, and 0 stays 0. Listed labels all change at once, so
    from=1,2 to=2,1 swaps two. A label that is no whole number is an error. Labels that are
    merged lose their names.

    Args:
        image: Whole numbers that name regions
        min_size: Drop labels of fewer voxels (from 0)
        from_: Change only these labels, instead of numbering all by size
        to: A new label for each, or one for all
        device: Where it runs, if not where use_device says

    Returns:
        out: Labels of the input's type

    Same result as: sitk.RelabelComponent, and with from= sitk.ChangeLabel.
    """

def rename_labels(image: Image, *, names: str, to: str, device: str | int | None = None) -> Image:
    """Give new names to the listed labels.

    Their values, colours and codes stay; `relabel` changes values. Names are found as by `pick-
    labels`, and a value gets a name even if it had none.

    Args:
        image: Labels
        names: Names or values, with commas between them; * stands for any text
        to: A new name for each item of the list
        device: Where it runs, if not where use_device says

    Returns:
        out: Labels of the input's type
    """

def render(*layers: Image | Mesh | Sequence[Mesh], size: int | Iterable[int] = (1200, 900), layout: Literal['axial', 'coronal', 'sagittal', '3d', 'all'] = 'all', position: float | Iterable[float] | None = None, zoom: float = 1, window: float | Iterable[float] | None = None, colormap: Literal['grey', 'inverse', 'hot', 'viridis', 'rainbow', 'diverging'] | None = None, opacity: float | None = None, outline: bool = True, volume: Literal['window', 'bone', 'vessels', 'skin', 'glass', 'mip', 'none'] | None = None, turn: float | Iterable[float] = (25, 12), annotate: bool = True, device: str | int | None = None) -> Image:
    """Draw the viewer's slices and 3D view into a picture.

    It needs no display, but the viewer module and an EGL driver with OpenGL 4.3; Mesa's runs on
    any CPU. `snapshot` draws slices without either. All frames of a series get the window and
    position of the first. Named labels have their own colours, and each slice has a legend.

    Args:
        layers: What to draw, from the bottom up
        size: Width and height in pixels (from 64 to 8192)
        layout: One view, or all four
        position: Where the slices cross, in LPS mm; by default the middle of the first labels,
            or of the image (from -1000000000 to 1000000000)
        zoom: 1 fits the image into its view (from 0.1 to 10000)
        window: The first image's values shown as black and as white; by default from
            percentiles (from -1e+30 to 1e+30)
        colormap: Of the topmost image that holds no labels
        opacity: Of the layers above the first (from 0 to 1)
        outline: Draw the labels' borders
        volume: How the 3D view draws the image; by default glass around labels and meshes, else
            vessels for a CT, else window
        turn: Degrees that the 3D camera moves from the front to the patient's left, and up
            (from -360 to 360)
        annotate: Draw the crosshair, letters, captions and scale bar
        device: Where it runs, if not where use_device says

    Returns:
        out: An RGB picture
    """

def reorient(image: Image, *, to: str = 'RAS', device: str | int | None = None) -> Image:
    """Flip and permute the axes so that they run towards given sides of the patient.

    Every voxel keeps its value and its place in the world, so an oblique image stays oblique,
    with each axis as near to its side as can be. A 2D image stays 2D: the letter for its normal
    is taken last.

    Args:
        image: Any image
        to: The sides that x, y and z run towards: L or R, P or A, and S or I, in any order
        device: Where it runs, if not where use_device says

    Returns:
        out: The same voxels in the new order

    Same result as: sitk.DICOMOrient.
    """

def require(image: Image, *, value: float | None = None, min: float | None = None, max: float | None = None, otherwise: str = 'the result is not plausible', device: str | int | None = None) -> Image:
    """Pass an image on if a measure is plausible, and otherwise fail.

    Nothing that follows it runs after a failure, so no implausible result is written, and a
    batch lists the case as failed.

    Args:
        image: A scalar image
        value: The number to judge, such as @range.max; else the input's volume in ml as a mask
        min: The least that is plausible
        max: The most that is plausible
        otherwise: What the error says: the likely cause, and the remedy
        device: Where it runs, if not where use_device says

    Returns:
        out: The same image
    """

def resample(image: Image, like: Image | None = None, *, spacing: float | str | Iterable[float | str] | None = None, size: int | Iterable[int] | None = None, interpolation: Literal['auto', 'linear', 'nearest', 'cubic', 'label'] = 'auto', outside: float | None = None, align: Literal['corner', 'centre'] = 'corner', orthogonal: bool = False, device: str | int | None = None) -> Image:
    """Put an image on another grid, keeping its place in the world.

    The grid is that of a second input, or has a new spacing or size. Then the size is rounded
    half up, and the first voxel's outer corner stays. If the last centre lies exactly on the
    input's border, as when an odd size is halved, it takes the edge's value where ITK gives
    `outside`. Values are rounded to the input's type. Grids that do not meet are refused. NaN
    spreads only to the voxels that linear interpolation gives it a weight in; within two voxels
    of it, cubic is linear.

    Args:
        image: Any image
        like: An image on the wanted grid
        spacing: The new spacing (from 1e-09 to 1000000; mm, or voxels as "2vox"; one value, or
            one per axis with x first)
        size: The new size, one value or one per axis (from 1 to 268435456)
        interpolation: How to read between voxels; auto is label for an image that is marked as
            labels or whose voxels look like them, else linear
        outside: The value beyond the input; by default air for a CT, the floor of decibels,
            else 0
        align: What of the first voxel stays in place, with a new spacing or size
        orthogonal: Onto a grid with perpendicular axes that covers a sheared one
        device: Where it runs, if not where use_device says

    Returns:
        out: The image on the new grid

    Same result as: sitk.Resample with sitkLinear, sitkNearestNeighbor, sitkBSpline3 or
    sitkLabelLinear, exact ties aside.
    """

def rescale(image: Image, *, min: float = 0, max: float = 1, type: Literal['uint8', 'int8', 'uint16', 'int16', 'uint32', 'int32', 'uint64', 'int64', 'float32', 'float64'] = 'float32', device: str | int | None = None) -> Image:
    """Stretch the values from their own extremes to a given range.

    The extremes are those of the finite values of all components together. A constant image
    becomes min, infinities become min and max, and NaN stays NaN. An integer type is rounded
    to, where ITK truncates. What it measures, it measures in each frame of 4D data alone.

    Args:
        image: Any image
        min: What the lower end becomes
        max: What the upper end becomes
        type: The output's pixel type
        device: Where it runs, if not where use_device says

    Returns:
        out: Values from min to max

    Same result as: sitk.RescaleIntensity.
    """

def scan_convert(image: Image, *, angle: float | Iterable[float] | None = None, width: float | Iterable[float] | None = None, depth: float | Iterable[float] | None = None, radius: float = 0, steer: float = 0, spacing: float | Iterable[float] | None = None, size: int | Iterable[int] | None = None, outside: float | None = None, interpolation: Literal['auto', 'linear', 'nearest'] = 'auto', device: str | int | None = None) -> Image:
    """Lay ultrasound beams out as a sector or a rectangle, true to scale.

    Each column of the input is a beam, with depth along y; `permute` turns rows into columns.
    In the world, the middle of the probe's face is at the input's origin, and it looks along
    the input's y. Values are interpolated linearly, labels by the nearest, and rounded to the
    input's type. A volume is converted slice by slice.

    Args:
        image: Beams along x, and their samples along y
        angle: For a sector: the degrees of the first and the last beam, positive towards x, or
            the angle between them (from -360 to 360)
        width: For a linear array: the mm along x of the first and the last beam, or between
            them (from -1000000 to 1000000)
        depth: The mm from the probe of the first and the last sample, or only of the last; by
            default from 0 at the input's spacing (from 0 to 1000000)
        radius: Of a convex array, in mm: the beams meet so far behind its face (from 0 to
            10000)
        steer: The degrees by which a linear array's beams lean towards x (from -80 to 80)
        spacing: The result's, in mm, one value or x,y; by default the samples', up to 1024
            pixels (from 1e-06 to 1000000)
        size: The result's size instead, one value or x,y (from 2 to 65536)
        outside: The value where no beam goes; by default the floor of decibels, else 0
        interpolation: auto is nearest for labels, marked or not, and else linear
        device: Where it runs, if not where use_device says

    Returns:
        out: The image on a grid in mm

    Same result as: scipy.ndimage.map_coordinates(order=1, mode="nearest") at each pixel's beam
    and depth, up to half a step beyond the outer ones.
    """

def sharpen(image: Image, *, sigma: float | str | Iterable[float | str] = 1, amount: float = 1, device: str | int | None = None) -> Image:
    """Strengthen fine detail by unsharp masking.

    The result is not clipped, so it overshoots at edges. The edge voxels repeat beyond the
    border, and NaN spreads as far as the blur reaches.

    Args:
        image: Any image
        sigma: Standard deviation of the blur; finer detail is strengthened (from 0 to 10000;
            mm, or voxels as "2vox"; one value, or one per axis with x first)
        amount: How much of that detail to add (from 0 to 10000)
        device: Where it runs, if not where use_device says

    Returns:
        out: The sharpened image as float32

    Same result as: a + amount * (a - scipy.ndimage.gaussian_filter(a, mode="nearest")).
    """

def skeleton(image: Image, *, device: str | int | None = None) -> Image:
    """Thin a mask to its centre lines.

    Parts, loops and cavities are kept, with voxels joined through corners too; a cavity keeps a
    shell around it, so use `fill-holes` first if you want only lines. Thinning counts voxels,
    so resample an uneven grid first. Axes of one voxel are ignored. scikit-image erases some
    parts altogether; here their last voxel stays. The thinning is serial, and runs on the host.

    Args:
        image: A mask
        device: Where it runs, if not where use_device says

    Returns:
        out: A uint8 mask

    Same result as: skimage.morphology.skeletonize(method="lee").
    """

def slice(image: Image, *, axis: Literal['x', 'y', 'z', '0', '1', '2'] | None = None, index: int | None = None, position: float | Iterable[float] | None = None, normal: float | Iterable[float] | None = None, spacing: float | None = None, interpolation: Literal['auto', 'linear', 'nearest', 'cubic', 'label'] = 'auto', outside: float | None = None, device: str | int | None = None) -> Image:
    """Cut a 2D image out of a volume, across an axis or obliquely.

    The slice keeps its place in the world. Across an axis it is the stored slice at `index` or
    nearest to `position`, with the two other axes in their order. With a `normal` it is
    interpolated, has a pixel on `position`, and is as large as the volume looks along the
    normal. It is then turned like the nearest radiological view: x and y run towards L and P if
    axial, L and I if coronal, and P and I if sagittal.

    Args:
        image: Any image
        axis: The axis of the image to cut across; z unless there is a normal
        index: Which slice along that axis (from 0 to 268435456)
        position: A point on the slice, in LPS mm; by default the middle of the image (from
            -1000000000 to 1000000000)
        normal: A vector in LPS that stands upright on an oblique slice (from -1000000000 to
            1000000000)
        spacing: Of an oblique slice, in mm; by default the image's finest (from 1e-09 to
            1000000)
        interpolation: How to read between voxels; auto is label for an image that is marked as
            labels or whose voxels look like them, else linear
        outside: The value beyond the input; by default air for a CT, the floor of decibels,
            else 0
        device: Where it runs, if not where use_device says

    Returns:
        out: A 2D image of the same type

    Same result as: sitk.Extract, or sitk.Resample onto the oblique plane.
    """

def smooth_labels(image: Image, *, sigma: float | str | Iterable[float | str] = '1vox', labels: Literal['auto', 'separate', 'joined'] = 'auto', device: str | int | None = None) -> Image:
    """Smooth the outlines of a mask or of labels, without gaps or overlaps.

    Each label and the background are blurred, and each voxel goes to the strongest. So corners
    are rounded off, and what is thinner than about 1.3 sigma vanishes.

    Args:
        image: A mask or labels
        sigma: Standard deviation of the blur (from 0 to 10000; mm, or voxels as "2vox"; one
            value, or one per axis with x first)
        labels: Take each label by itself, or all as one mask; auto separates what is marked as
            labels or looks like them
        device: Where it runs, if not where use_device says

    Returns:
        out: A uint8 mask, or labels of the input's type

    Same result as: the argmax of scipy.ndimage.gaussian_filter(mode="nearest") of each label.
    """

def smooth_mesh(mesh: Mesh | Sequence[Mesh], *, iterations: int = 20, pass_band: float = 0.1, device: str | int | None = None) -> Mesh:
    """Smooth a mesh without shrinking it.

    Taubin's low-pass filter with a Nuttall window. Only the vertices move, and not those on an
    open edge. Parts that are only a few triangles across do shrink. Unlike VTK's, the weights
    add up to exactly 1, so the result does not depend on where the mesh lies.

    Args:
        mesh: A mesh with shared vertices
        iterations: How many edges away a vertex is felt; a narrow band needs more (from 3 to
            1000)
        pass_band: The finest detail kept, of 2 for all; less is smoother (from 1e-06 to 2)
        device: Where it runs, if not where use_device says

    Returns:
        out: The same triangles

    Same result as: vtkWindowedSincPolyDataFilter without boundary smoothing.
    """

def snapshot(image: Image, overlay: Image | None = None, compare: Image | None = None, *, position: float | Iterable[float] | None = None, window: float | Iterable[float] | None = None, opacity: float = 0.25, size: int = 400, style: Literal['edges', 'chequerboard'] = 'edges', device: str | int | None = None) -> Image:
    """Draw three orthogonal slices, with labels or another image over them.

    Axial, coronal and sagittal views are drawn in world space, in the radiological convention:
    the patient's left is on the right. A single slice is drawn as it is stored. It needs
    neither a display nor a device. Named labels have their own colours. `compare` shows whether
    two images are aligned.

    Args:
        image: A grey or colour image, or named labels
        overlay: A mask or labels, on any grid
        compare: An image that should be aligned with the first, on any grid
        position: Where the slices cross, in LPS mm; by default the middle of the overlay, of
            `compare`, or of the image (from -1000000000 to 1000000000)
        window: The values shown as black and as white; by default from percentiles (from
            -1e+300 to 1e+300)
        opacity: Of the overlay's fill (from 0 to 1)
        size: Pixels along the longest side of a view (from 16 to 4096)
        style: How `compare` is shown: its edges as lines, or itself in every other square
        device: Where it runs, if not where use_device says

    Returns:
        out: An RGB picture
    """

def split(image: Image, *, component: int | Iterable[int], device: str | int | None = None) -> Image:
    """Take components out of a colour or vector image, or layers out of labels.

    component=2,1,0 turns RGB into BGR. `merge` puts components together again.

    Args:
        image: Any image
        component: Which to take, from 0; several in the order wanted (from 0 to 65535)
        device: Where it runs, if not where use_device says

    Returns:
        out: Those components, in the same type

    Same result as: sitk.VectorIndexSelectionCast.
    """

def stats(image: Image, labels: Image | None = None, *, centroid: bool = False, box: bool = False, percentiles: float | Iterable[float] | None = None, device: str | int | None = None) -> Table:
    """Measure an image, as a whole or per label.

    The columns are label, count, volume_ml, mean, std, min, max and sum, then frame for 4D
    data, then those that the keys add. Named labels have name after label. std uses n - 1.
    Label 0 has no row; without labels the whole image is label 1. A frame whose uint8 mask is
    empty has a row for label 1, with 0 for count, volume_ml and sum, and NaN for the rest. The
    centroid is not weighted by the values. Percentiles are exact, and interpolate between the
    two nearest values. One NaN makes all that depends on a label's values NaN. A 2D image
    counts as 1 mm thick unless its header says otherwise.

    Args:
        image: The values to measure
        labels: Whole numbers that name regions
        centroid: Add centroid_x, centroid_y and centroid_z: the mean place in LPS mm
        box: Add box_start_x to box_start_z and box_size_x to box_size_z, in voxels
        percentiles: Add a column for each: p50 for 50, and p99_5 for 99.5 (from 0 to 100)
        device: Where it runs, if not where use_device says

    Returns:
        out: A row per label

    Same result as: NumPy in float64, with numpy.percentile;
    sitk.LabelShapeStatisticsImageFilter for the centroid and the box.
    """

def stitch(image: Image, *, outside: float = 0, device: str | int | None = None) -> Image:
    """Put the frames of `patches` together again.

    Half the overlap is cut from each side of a patch, so nothing is blended. Patches that were
    resized give a result with their spacing, and those reduced to one voxel give one voxel
    each; it always lies over the original. Past 64 MB the result is kept in a nameless file in
    TMPDIR, or else /var/tmp, and read by region.

    Args:
        image: Patches, or what filters made of them
        outside: The value where no patch lies
        device: Where it runs, if not where use_device says

    Returns:
        out: The whole image
    """

def surface(image: Image, *, level: float | None = None, labels: Literal['auto', 'separate', 'joined'] = 'auto', device: str | int | None = None) -> Mesh:
    """Make the closed surface of a mask, of each label, or of the values from a level up.

    Vertices are shared and in LPS mm, and triangles face outwards. A vertex lies where the line
    between two voxels reaches the level, or halfway for a mask and beside NaN or an infinity.
    NaN is below any level. Voxels are joined only through their faces. Unlike VTK's, the
    surface is closed along the image's outer faces, so a 2D image gives a slab, and vertices
    stay 0.001 voxel from voxel centres, so no triangle collapses. A cube's polygons may be cut
    into other triangles than VTK's. With no voxel inside the mesh is empty. Labels give one
    mesh of their separate surfaces, which keeps their names: `write` makes a file of each if
    the file's name holds {name} or {label}.

    Args:
        image: A mask or labels, or with a level any image
        level: The least value inside; without it the image is a mask or labels
        labels: Take each label by itself, or all as one mask; auto separates what is marked as
            labels or looks like them
        device: Where it runs, if not where use_device says

    Returns:
        out: A closed mesh

    Same result as: vtkFlyingEdges3D.
    """

def temporal(image: Image, *, method: Literal['mean', 'weighted-mean', 'max'] = 'mean', frames: int = 10, start: Literal['grow', 'repeat'] = 'grow', device: str | int | None = None) -> Image:
    """Take the mean, weighted mean or maximum of the latest frames.

    The average time per frame does not depend on `frames`. No error builds up, and NaN leaves
    the result when its frame leaves the window.

    Args:
        image: Frames
        method: What to compute at each voxel; weights fall evenly from the newest frame's,
            which is `frames`, to 1
        frames: How many frames count, this one included (from 1 to 4096)
        start: Until there are that many: use those that came, or let the first stand for the
            rest
        device: Where it runs, if not where use_device says

    Returns:
        out: float32 frames, or for a maximum the input's type

    Same result as: numpy.average or numpy.max over each window of frames.
    """

def threshold(image: Image, *, lower: float | None = None, upper: float | None = None, device: str | int | None = None) -> Image:
    """Mark the values within a range.

    Both bounds are inclusive, and either may be left out. NaN is outside.

    Args:
        image: Any image
        lower: The least value inside
        upper: The greatest value inside
        device: Where it runs, if not where use_device says

    Returns:
        out: A uint8 mask

    Same result as: (lower <= a) & (a <= upper).
    """

@overload
def tissue(image: Image, *, threshold: float = 60, size: int = 2048, black: bool = False, device: str | int | None = None, all_outputs: Literal[False] = False) -> Image:
    """Find the tissue on a bright-field slide, as a small mask.

    The slide is halved until it fits `size`, by averaging the coarsest level that is fine
    enough. The mask lies on that grid, over the slide. White is 65535 in uint16, 1 in floats
    that stay below 2, and otherwise 255; grey counts as equal red, green and blue. Follow it
    with `close` and `components` to join fragments and drop dust.

    Args:
        image: A slide, or any picture
        threshold: Tissue is farther from white than this, in RGB from 0 to 255 (from 0 to 442)
        size: The most pixels that the mask has along x or y (from 64 to 268435456)
        black: Whether pure black is tissue; scanners fill what they skipped with it
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        out: A uint8 mask on a grid of its own
        picture: The slide on that grid
    """
@overload
def tissue(image: Image, *, threshold: float = 60, size: int = 2048, black: bool = False, device: str | int | None = None, all_outputs: Literal[True]) -> tuple[Image, Image]:
    """Find the tissue on a bright-field slide, as a small mask.

    The slide is halved until it fits `size`, by averaging the coarsest level that is fine
    enough. The mask lies on that grid, over the slide. White is 65535 in uint16, 1 in floats
    that stay below 2, and otherwise 255; grey counts as equal red, green and blue. Follow it
    with `close` and `components` to join fragments and drop dust.

    Args:
        image: A slide, or any picture
        threshold: Tissue is farther from white than this, in RGB from 0 to 255 (from 0 to 442)
        size: The most pixels that the mask has along x or y (from 64 to 268435456)
        black: Whether pure black is tissue; scanners fill what they skipped with it
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        out: A uint8 mask on a grid of its own
        picture: The slide on that grid
    """

def to_field(transform: Transform | Sequence[Transform], like: Image | None = None, *, device: str | int | None = None) -> Image:
    """Make one displacement field of a whole transform.

    As in ITK and ANTs, each voxel of the fixed grid holds the step in LPS mm to its moving
    point. The affine steps are included.

    Args:
        transform: A transform
        like: An image on the wanted grid, if that is not the fixed one
        device: Where it runs, if not where use_device says

    Returns:
        out: float32, with a component for each axis

    Same result as: sitk.TransformToDisplacementField.
    """

def top_hat(image: Image, *, radius: float | str | Iterable[float | str] = '1vox', dark: bool = False, device: str | int | None = None) -> Image:
    """Keep only the bright details that a ball does not fit into.

    It is the image less its `grey-open`, or with dark=true its `grey-close` less the image. A
    difference too large for the type saturates. The ball is that of `dilate`. What lies beyond
    the border does not count, and nor does NaN, which stays where it is.

    Args:
        image: Any image
        radius: The radius of the ball (from 0 to 1000000; mm, or voxels as "2vox"; one value,
            or one per axis with x first)
        dark: Find the dark details instead, as positive values
        device: Where it runs, if not where use_device says

    Returns:
        out: The height of the details, in the input's type

    Same result as: scipy.ndimage.white_tophat and black_tophat(footprint=ball, mode="nearest").
    """

def transform(image: Image | TableLike | Mesh | Sequence[Mesh], like: Image | None = None, by: Image | Transform | Sequence[Transform] | None = None, *, path: str | PathLike[str] | None = None, invert: bool = False, interpolation: Literal['auto', 'linear', 'nearest', 'cubic', 'label'] = 'auto', outside: float | None = None, convention: Literal['auto', 'lps', 'ras', 'fsl', 'fsl-relative', 'fsl-absolute', 'spm'] = 'auto', device: str | int | None = None) -> Image | Any:
    """Move an image, a mesh or points by a transform.

    From a registration, give the moving image and then the fixed one. Without `like`, the
    output lies on the transform's fixed grid if that is known, else on the input's. Any chain
    takes one interpolation. Meshes and tables of points move as the image does. Frames take one
    transform, or one each. A transform is refused if its grids show that it is the wrong way
    round. Components are interpolated as they are, so vectors are not turned.

    Args:
        image: An image, a mesh or points
        like: An image on the wanted grid
        by: A transform, or a displacement field
        path: A transform's file, in place of `by`
        invert: Move back, from the fixed image to the moving one
        interpolation: How to read between voxels; auto is label for an image that is marked as
            labels or whose voxels look like them, else linear
        outside: The value beyond the input; by default air for a CT, the floor of decibels,
            else 0
        convention: What the numbers of a bare matrix or of a field in `path` mean
        device: Where it runs, if not where use_device says

    Returns:
        out: The same kind and type, moved

    Same result as: sitk.Resample with sitk.ReadTransform, exact ties aside.
    """

def vector_median(image: Image, *, radius: float | str | Iterable[float | str] = '1vox', device: str | int | None = None) -> Image:
    """Replace each vector by the one in a box that is nearest to all the others.

    Euclidean distances are summed. Of equal sums the centre's wins, and then the first. The
    edge voxels repeat beyond the border. A box that holds NaN keeps its centre.

    Args:
        image: Vectors or colours of up to 4 components
        radius: How far the box reaches from its centre (from 0 to 10000; mm, or voxels as
            "2vox"; one value, or one per axis with x first)
        device: Where it runs, if not where use_device says

    Returns:
        out: The chosen vectors as float32
    """

def vesselness(image: Image, *, sigmas: float | Iterable[float] = (1, 2, 4), alpha: float = 0.5, beta: float = 0.5, gamma: float = 5, dark: bool = False, device: str | int | None = None) -> Image:
    """Score how much each voxel looks like a tube, by Frangi's Hessian measure.

    The Hessian is per square mm and multiplied by sigma squared, so that scales compare;
    skimage.filters.frangi does neither. An image with an axis of one voxel gets the 2D measure.
    A sheared grid is refused. The score is 0 in a constant image, and as far as NaN spreads.

    Args:
        image: A scalar image
        sigmas: The scales in mm; each suits vessels of about 1.4 times that radius (from 1e-06
            to 10000)
        alpha: Raise it to reject plates more firmly; unused in 2D (from 1e-06 to 1000000)
        beta: Lower it to reject blobs more firmly (from 1e-06 to 1000000)
        gamma: Fainter structure counts as noise; try a quarter of the vessels' contrast (from
            1e-15 to 1e+15)
        dark: Find dark vessels on a bright ground
        device: Where it runs, if not where use_device says

    Returns:
        out: The best score of any scale, 0 to 1, as float32

    Same result as: the maximum over the scales of sitk.ObjectnessMeasure(sigma**2 * gaussian,
    scaleObjectnessMeasure=False).
    """

def warp(image: Image, field: Image, like: Image | None = None, *, interpolation: Literal['auto', 'linear', 'nearest', 'cubic', 'label'] = 'auto', outside: float | None = None, device: str | int | None = None) -> Image:
    """Resample an image through a displacement field.

    As in ITK and ANTs, a point of the output takes the input's value at that point plus its
    displacement, in LPS mm. The output lies on the field's grid or on that of a third input;
    then the field is interpolated linearly, and is zero beyond its border. A displacement that
    is not finite leads outside. Components are interpolated as they are, so vectors are not
    turned. A field that its file states in RAS is turned, and those of FSL, SPM and NiftyReg
    are refused. So is a field that lies beside the output, or leads nowhere into the input.

    Args:
        image: Any image
        field: Displacements along L, P and S; in 2D, S may be absent
        like: An image on the wanted grid, if that is not the field's
        interpolation: How to read between voxels; auto is label for an image that is marked as
            labels or whose voxels look like them, else linear
        outside: The value beyond the input; by default air for a CT, the floor of decibels,
            else 0
        device: Where it runs, if not where use_device says

    Returns:
        out: The moved image, of the same type

    Same result as: sitk.Resample with sitk.DisplacementFieldTransform, exact ties aside.
    """

def watershed(image: Image, markers: Image, mask: Image | None = None, *, connectivity: int = 6, device: str | int | None = None) -> Image:
    """Flood an image from labelled markers, the lowest values first.

    Each voxel gets the label that reaches it first, with no lines in between. NaN is the
    highest value. Markers outside the mask are dropped, and what no marker reaches is 0. To
    split touching objects, flood their signed `distance` within their mask. The flooding is
    serial, and runs on the host.

    Args:
        image: The heights, such as a gradient magnitude
        markers: Labels to spread, and 0 elsewhere
        mask: Where they may spread
        connectivity: Neighbours that join: 6, 18 or 26; in 2D, 4 or 8 (from 4 to 26)
        device: Where it runs, if not where use_device says

    Returns:
        out: Labels of the markers' type

    Same result as: sitk.MorphologicalWatershedFromMarkers(markWatershedLine=False), and with a
    mask skimage.segmentation.watershed, ties aside.
    """

def window(image: Image, *, level: float | None = None, width: float | None = None, lower: float | None = None, upper: float | None = None, min: float = 0, max: float = 1, type: Literal['uint8', 'int8', 'uint16', 'int16', 'uint32', 'int32', 'uint64', 'int64', 'float32', 'float64'] = 'float32', device: str | int | None = None) -> Image:
    """Stretch a range of values, and clip those beyond it.

    The window runs from level - width / 2 to level + width / 2. One of no width gives min up to
    its level and max above. NaN stays NaN. An integer type is rounded to, where ITK truncates.

    Args:
        image: Any image
        level: The middle of the window
        width: The distance between its ends (from 0 to inf)
        lower: Its lower end, instead of level and width
        upper: Its upper end, instead of level and width
        min: What the lower end becomes
        max: What the upper end becomes
        type: The output's pixel type
        device: Where it runs, if not where use_device says

    Returns:
        out: Values from min to max

    Same result as: sitk.IntensityWindowing.
    """

def write(data: Image | TableLike | Mesh | Sequence[Mesh] | Transform | Sequence[Transform], path: str | PathLike[str], *, like: Image | None = None, moving: Image | None = None, encoding: Literal['auto', 'raw', 'gzip', 'text', 'jpeg'] = 'auto', keep: Literal['every', 'newest'] = 'every', reconnect: float | None = None, pyramid: Literal['auto', 'true', 'false'] = 'auto', quality: int | None = None, force: bool = False, rescale: bool = False, gradients: bool = True, sidecar: bool = False, convention: Literal['auto', 'lps', 'ras', 'fsl'] = 'auto', units: str | None = None) -> None:
    """Write an image, a mesh, a table or a transform to a file.

    Writes images as NIfTI, NRRD, MetaImage, OME-Zarr, PNG, JPEG, TIFF or DICOM, meshes as STL,
    PLY, OBJ or legacy VTK, and tables as CSV, TSV, JSON or Slicer's markups. Frames go into one
    file, which appears whole or not at all, or into numbered files, as in frame_%04d.png, or to
    an OpenIGTLink address. A transform goes into a file of ITK, FSL or FreeSurfer, or as a
    displacement field into an image.

    Args:
        data: An image, a mesh, a table or a transform
        like: The scan that DICOM output belongs to, or a transform's fixed image
        moving: For a transform: its moving image
        path: The file or DICOMweb URL; its extension picks the format, and missing folders are
            made
        encoding: How NRRD, MetaImage, OME-Zarr and TIFF store the voxels, and whether a mesh is
            text
        keep: For OpenIGTLink: whether to wait for a slow or absent peer, or drop frames
        reconnect: For OpenIGTLink: seconds to wait for a lost peer; otherwise only a server
            waits (from 0 to 1000000000)
        pyramid: Whether TIFF is a tiled pyramid; auto for slides, and from 8192 pixels a side
        quality: For TIFF with encoding=jpeg, if not 90 (from 1 to 100)
        force: Replace a Zarr, a DICOM series or numbered files, even if that loses other data
        rescale: For DICOM: round values that it cannot hold exactly to 16 bits with a slope
        gradients: Keep the b-values and gradients of a diffusion scan, beside NIfTI or in NRRD
        sidecar: For NIfTI and NRRD: also write the JSON file of BIDS, with timing and phase
            encoding
        convention: For a transform as .txt or .mat: a bare matrix in these coordinates, and not
            ITK's file
        units: For .pmap.dcm: the values' unit as a UCUM code, such as um2/s
    """

@overload
def atlas_volumes(input: Image, template: Image | None = None, atlas: Image | None = None, *, coverage: float = 0.99, correlation: float = 0.15, device: str | int | None = None, all_outputs: Literal[False] = False) -> Image | Any:
    """The volumes of an atlas's named regions in a T1 head scan, and pictures to check them by.

    The defaults are ch2 and AAL (Tzourio-Mazoyer et al. 2002), of Debian's mricron-data.

    Args:
        input: A T1 head scan
        template: Another, on which the atlas was drawn
        atlas: Named labels
        coverage: The share of the atlas that the scan must show
        correlation: The least with the template, before that is deformed
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        regions: The atlas on the scan's grid
        volumes: A row for each region, with its name
        picture: The regions over the scan
        alignment: The edges of the moved template over the scan
        transform: What moves the template onto the scan
        quality: The similarity before and after, and the least Jacobian
    """
@overload
def atlas_volumes(input: Image, template: Image | None = None, atlas: Image | None = None, *, coverage: float = 0.99, correlation: float = 0.15, device: str | int | None = None, all_outputs: Literal[True]) -> tuple[Image | Any, Table, Image, Image, Transform, Table]:
    """The volumes of an atlas's named regions in a T1 head scan, and pictures to check them by.

    The defaults are ch2 and AAL (Tzourio-Mazoyer et al. 2002), of Debian's mricron-data.

    Args:
        input: A T1 head scan
        template: Another, on which the atlas was drawn
        atlas: Named labels
        coverage: The share of the atlas that the scan must show
        correlation: The least with the template, before that is deformed
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        regions: The atlas on the scan's grid
        volumes: A row for each region, with its name
        picture: The regions over the scan
        alignment: The edges of the moved template over the scan
        transform: What moves the template onto the scan
        quality: The similarity before and after, and the least Jacobian
    """

@overload
def bone_surface(input: Image, *, level: float = 140, smallest: int = 30, bare: float = 0, device: str | int | None = None, all_outputs: Literal[False] = False) -> Mesh:
    """The bones of a CT scan as a closed STL surface, its size, and a picture to check it by.

    Args:
        input: A CT in Hounsfield units
        level: HU: raise it if contrast agent in the vessels is taken for bone
        smallest: voxels: smaller specks are dropped (from 0)
        bare: 1 for a dry specimen: keep what lies outside flesh too
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        bones: The closed surface
        size: Its area and volume
        mask: The voxels that it encloses
        picture: The mask over the scan
    """
@overload
def bone_surface(input: Image, *, level: float = 140, smallest: int = 30, bare: float = 0, device: str | int | None = None, all_outputs: Literal[True]) -> tuple[Mesh, Table, Image, Image]:
    """The bones of a CT scan as a closed STL surface, its size, and a picture to check it by.

    Args:
        input: A CT in Hounsfield units
        level: HU: raise it if contrast agent in the vessels is taken for bone
        smallest: voxels: smaller specks are dropped (from 0)
        bare: 1 for a dry specimen: keep what lies outside flesh too
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        bones: The closed surface
        size: Its area and volume
        mask: The voxels that it encloses
        picture: The mask over the scan
    """

@overload
def brain_mask(input: Image, *, separation: float | str | Iterable[float | str] = 4, least: float = 250, most: float = 2500, device: str | int | None = None, all_outputs: Literal[False] = False) -> Image:
    """A brain mask from a T1 head scan with its skull, the brain's volume, and a picture to check it by.

    Args:
        input: A T1 head scan with its skull
        separation: mm: more cuts wider bridges to the scalp, and gives a smoother mask (from 0
            to 20; mm, or voxels as "2vox"; one value, or one per axis with x first)
        least: ml: less is taken for a failure. Lower it for a slab or an animal
        most: ml: more is taken for a failure
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        mask: The brain, with its sulci and ventricles
        volume: Its volume, and the intensities in it
        picture: The mask over the scan
    """
@overload
def brain_mask(input: Image, *, separation: float | str | Iterable[float | str] = 4, least: float = 250, most: float = 2500, device: str | int | None = None, all_outputs: Literal[True]) -> tuple[Image, Table, Image]:
    """A brain mask from a T1 head scan with its skull, the brain's volume, and a picture to check it by.

    Args:
        input: A T1 head scan with its skull
        separation: mm: more cuts wider bridges to the scalp, and gives a smoother mask (from 0
            to 20; mm, or voxels as "2vox"; one value, or one per axis with x first)
        least: ml: less is taken for a failure. Lower it for a slab or an animal
        most: ml: more is taken for a failure
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        mask: The brain, with its sulci and ventricles
        volume: Its volume, and the intensities in it
        picture: The mask over the scan
    """

@overload
def brain_tissue(input: Image, model: str | PathLike[str], *, least: float = 250, window: int | Iterable[int] = 256, overlap: float = 0.5, blend: Literal['gaussian', 'mean', 'nearest'] = 'gaussian', device: str | int | None = None, all_outputs: Literal[False] = False) -> Image:
    """White matter (1) and grey matter (2) in a T1 head scan, their volumes, and a picture.

    The model is brainchop's MeshNet, public/model.onnx of https://github.com/niivue/niivue-
    onnx.

    Args:
        input: A T1 head scan
        model: the ONNX file
        least: ml: less brain is taken for a failure
        window: voxels of 1 mm; a smaller one needs less memory (from 1 to 65536)
        overlap: The share of a window that the next one covers too (from 0 to 0.9)
        blend: How windows that overlap are weighted; nearest takes only the closest one
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        labels: White matter is 1, and grey matter 2
        volumes: Their volumes, and the intensities in them
        picture: The labels over the scan
    """
@overload
def brain_tissue(input: Image, model: str | PathLike[str], *, least: float = 250, window: int | Iterable[int] = 256, overlap: float = 0.5, blend: Literal['gaussian', 'mean', 'nearest'] = 'gaussian', device: str | int | None = None, all_outputs: Literal[True]) -> tuple[Image, Table, Image]:
    """White matter (1) and grey matter (2) in a T1 head scan, their volumes, and a picture.

    The model is brainchop's MeshNet, public/model.onnx of https://github.com/niivue/niivue-
    onnx.

    Args:
        input: A T1 head scan
        model: the ONNX file
        least: ml: less brain is taken for a failure
        window: voxels of 1 mm; a smaller one needs less memory (from 1 to 65536)
        overlap: The share of a window that the next one covers too (from 0 to 0.9)
        blend: How windows that overlap are weighted; nearest takes only the closest one
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        labels: White matter is 1, and grey matter 2
        volumes: Their volumes, and the intensities in them
        picture: The labels over the scan
    """

@overload
def compare_doses(input: Image, reference: Image, *, percent: float = 3, distance: float = 3, local: bool = False, threshold: float = 10, device: str | int | None = None, all_outputs: Literal[False] = False) -> Table:
    """The gamma index of a dose against a reference: the pass rate, the map, and a picture of what fails.

    Args:
        input: The dose to evaluate
        reference: The dose whose voxels are judged
        percent: The dose criterion (from 0.01 to 100)
        distance: The distance criterion, in mm (from 0.001 to 1000)
        local: Whether the percentage is of each voxel's dose, and not of the greatest
        threshold: Doses below this percentage of the greatest are not judged (from 0 to 100)
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        summary: One row, with the pass rate
        map: Gamma, and NaN below the threshold
        picture: The voxels that fail, over the reference
    """
@overload
def compare_doses(input: Image, reference: Image, *, percent: float = 3, distance: float = 3, local: bool = False, threshold: float = 10, device: str | int | None = None, all_outputs: Literal[True]) -> tuple[Table, Image, Image]:
    """The gamma index of a dose against a reference: the pass rate, the map, and a picture of what fails.

    Args:
        input: The dose to evaluate
        reference: The dose whose voxels are judged
        percent: The dose criterion (from 0.01 to 100)
        distance: The distance criterion, in mm (from 0.001 to 1000)
        local: Whether the percentage is of each voxel's dose, and not of the greatest
        threshold: Doses below this percentage of the greatest are not judged (from 0 to 100)
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        summary: One row, with the pass rate
        map: Gamma, and NaN below the threshold
        picture: The voxels that fail, over the reference
    """

@overload
def coregister(input: Image, fixed: Image, *, model: Literal['rigid', 'affine', 'deformable'] = 'rigid', device: str | int | None = None, all_outputs: Literal[False] = False) -> Image:
    """One scan aligned with another, of any contrast, with the transform and a picture to check it by.

    Args:
        input: The scan that moves
        fixed: The scan that it is aligned with
        model: Or affine or deformable, for another person or an organ that changes shape
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        moved: The input on the fixed scan's grid
        transform: What moved it, to move its labels or points too
        quality: The similarity before and after, and the overlap
        picture: The edges of the moved scan over the fixed one
    """
@overload
def coregister(input: Image, fixed: Image, *, model: Literal['rigid', 'affine', 'deformable'] = 'rigid', device: str | int | None = None, all_outputs: Literal[True]) -> tuple[Image, Transform, Table, Image]:
    """One scan aligned with another, of any contrast, with the transform and a picture to check it by.

    Args:
        input: The scan that moves
        fixed: The scan that it is aligned with
        model: Or affine or deformable, for another person or an organ that changes shape
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        moved: The input on the fixed scan's grid
        transform: What moved it, to move its labels or points too
        quality: The similarity before and after, and the overlap
        picture: The edges of the moved scan over the fixed one
    """

@overload
def fmri_motion(input: Image, *, reference: int = 0, device: str | int | None = None, all_outputs: Literal[False] = False) -> Image:
    """An fMRI run without the motion of the head, that motion in numbers, and a picture to check it by.

    Args:
        input: A run: volumes of one contrast
        reference: The frame that all are aligned to, from 0; -1 is the last
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        corrected: The run, interpolated once
        motion: For each frame: mm, degrees and framewise displacement
        transforms: What moves each frame onto the reference
        mean: The mean of the corrected frames
        picture: The edges of their maximum, over that mean
    """
@overload
def fmri_motion(input: Image, *, reference: int = 0, device: str | int | None = None, all_outputs: Literal[True]) -> tuple[Image, Table, Transform, Image, Image]:
    """An fMRI run without the motion of the head, that motion in numbers, and a picture to check it by.

    Args:
        input: A run: volumes of one contrast
        reference: The frame that all are aligned to, from 0; -1 is the last
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        corrected: The run, interpolated once
        motion: For each frame: mm, degrees and framewise displacement
        transforms: What moves each frame onto the reference
        mean: The mean of the corrected frames
        picture: The edges of their maximum, over that mean
    """

@overload
def lung_mask(input: Image, *, level: float = -400, least: float = 20, most: float = 12000, device: str | int | None = None, all_outputs: Literal[False] = False) -> Image:
    """A lung mask, airways included, from a chest CT in Hounsfield units, with its volume and a picture.

    Args:
        input: A chest CT in Hounsfield units
        level: HU: what is denser is tissue
        least: ml: less is taken for no lung
        most: ml: more is taken for a failure
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        mask: The lungs, with their airways and vessels
        volume: Their volume, and the intensities in them
        picture: The mask over the scan
    """
@overload
def lung_mask(input: Image, *, level: float = -400, least: float = 20, most: float = 12000, device: str | int | None = None, all_outputs: Literal[True]) -> tuple[Image, Table, Image]:
    """A lung mask, airways included, from a chest CT in Hounsfield units, with its volume and a picture.

    Args:
        input: A chest CT in Hounsfield units
        level: HU: what is denser is tissue
        least: ml: less is taken for no lung
        most: ml: more is taken for a failure
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        mask: The lungs, with their airways and vessels
        volume: Their volume, and the intensities in them
        picture: The mask over the scan
    """

@overload
def plan_dvh(input: Image, structures: Image, *, figures: str = 'D2cc', outside: Literal['unknown', 'zero', 'skip'] = 'unknown', device: str | int | None = None, all_outputs: Literal[False] = False) -> Table:
    """The dose-volume histograms of a treatment plan: their figures, their curves and a plot.

    Args:
        input: The dose
        structures: A DICOM structure set or segmentation
        figures: Further columns, such as D0.03cc,D90%,V20Gy
        outside: Or zero or skip, for structures that reach beyond the dose
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        table: A row for each structure
        curve: The volume of each that gets each dose
        plot: A picture of the curves
    """
@overload
def plan_dvh(input: Image, structures: Image, *, figures: str = 'D2cc', outside: Literal['unknown', 'zero', 'skip'] = 'unknown', device: str | int | None = None, all_outputs: Literal[True]) -> tuple[Table, Table, Image]:
    """The dose-volume histograms of a treatment plan: their figures, their curves and a plot.

    Args:
        input: The dose
        structures: A DICOM structure set or segmentation
        figures: Further columns, such as D0.03cc,D90%,V20Gy
        outside: Or zero or skip, for structures that reach beyond the dose
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        table: A row for each structure
        curve: The volume of each that gets each dose
        plot: A picture of the curves
    """

@overload
def preprocess(input: Image, *, spacing: float | str | Iterable[float | str] = 1.5, level: float = 40, width: float = 400, margin: float | str | Iterable[float | str] = 5, device: str | int | None = None, all_outputs: Literal[False] = False) -> Image:
    """A CT in Hounsfield units as a network's input: RAS, cubic voxels, values from 0 to 1, and no more than the body.

    Every voxel keeps its place, so `resample labels scan` takes a result back.

    Args:
        input: A CT in Hounsfield units
        spacing: mm: the side of a voxel (from 1e-09 to 1000000; mm, or voxels as "2vox"; one
            value, or one per axis with x first)
        level: HU: the middle of the window, here for soft tissue
        width: HU: the width of the window (from 0 to inf)
        margin: mm around the body (from 0 to 1000000; mm, or voxels as "2vox"; one value, or
            one per axis with x first)
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        ready: The network's input
        picture: Slices of it
    """
@overload
def preprocess(input: Image, *, spacing: float | str | Iterable[float | str] = 1.5, level: float = 40, width: float = 400, margin: float | str | Iterable[float | str] = 5, device: str | int | None = None, all_outputs: Literal[True]) -> tuple[Image, Image]:
    """A CT in Hounsfield units as a network's input: RAS, cubic voxels, values from 0 to 1, and no more than the body.

    Every voxel keeps its place, so `resample labels scan` takes a result back.

    Args:
        input: A CT in Hounsfield units
        spacing: mm: the side of a voxel (from 1e-09 to 1000000; mm, or voxels as "2vox"; one
            value, or one per axis with x first)
        level: HU: the middle of the window, here for soft tissue
        width: HU: the width of the window (from 0 to inf)
        margin: mm around the body (from 0 to 1000000; mm, or voxels as "2vox"; one value, or
            one per axis with x first)
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        ready: The network's input
        picture: Slices of it
    """

@overload
def slide_tissue(input: Image, *, threshold: float = 60, gap: float | str | Iterable[float | str] = 0.02, dust: int = 100, device: str | int | None = None, all_outputs: Literal[False] = False) -> Image:
    """The tissue on a bright-field slide, such as one stained with H&E: a mask, its pieces and a picture.

    The mask is small and lies over the slide, so `patches slide mask` takes it as it is.

    Args:
        input: A bright-field slide
        threshold: distance from white in RGB; lower it for pale stains (from 0 to 442)
        gap: mm: gaps up to twice this wide are closed (from 0 to 1000000; mm, or voxels as
            "2vox"; one value, or one per axis with x first)
        dust: pixels of the mask: smaller pieces are dropped (from 0)
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        mask: The tissue, at a low resolution
        sizes: A row for each piece
        picture: The mask over the slide
    """
@overload
def slide_tissue(input: Image, *, threshold: float = 60, gap: float | str | Iterable[float | str] = 0.02, dust: int = 100, device: str | int | None = None, all_outputs: Literal[True]) -> tuple[Image, Table, Image]:
    """The tissue on a bright-field slide, such as one stained with H&E: a mask, its pieces and a picture.

    The mask is small and lies over the slide, so `patches slide mask` takes it as it is.

    Args:
        input: A bright-field slide
        threshold: distance from white in RGB; lower it for pale stains (from 0 to 442)
        gap: mm: gaps up to twice this wide are closed (from 0 to 1000000; mm, or voxels as
            "2vox"; one value, or one per axis with x first)
        dust: pixels of the mask: smaller pieces are dropped (from 0)
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        mask: The tissue, at a low resolution
        sizes: A row for each piece
        picture: The mask over the slide
    """

@overload
def sum_doses(input: Image, other: Image, transform: Image | Transform | Sequence[Transform], *, weight: float = 1, device: str | int | None = None, all_outputs: Literal[False] = False) -> Image:
    """The sum of two doses that were planned on different scans, on the grid of the first.

    Args:
        input: A dose
        other: The dose on the other scan
        transform: What moves the other scan onto the first, as from coregister
        weight: The other dose counts so many times
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        total: The sum
        moved: The other dose alone, on this grid
        covered: Where the other dose is known; elsewhere it has counted as 0
        picture: The edges of the moved dose, over the first
    """
@overload
def sum_doses(input: Image, other: Image, transform: Image | Transform | Sequence[Transform], *, weight: float = 1, device: str | int | None = None, all_outputs: Literal[True]) -> tuple[Image, Image, Image, Image]:
    """The sum of two doses that were planned on different scans, on the grid of the first.

    Args:
        input: A dose
        other: The dose on the other scan
        transform: What moves the other scan onto the first, as from coregister
        weight: The other dose counts so many times
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        total: The sum
        moved: The other dose alone, on this grid
        covered: Where the other dose is known; elsewhere it has counted as 0
        picture: The edges of the moved dose, over the first
    """

@overload
def vessels(input: Image, *, sigmas: float | Iterable[float] = (1.2, 2, 3, 4.5), gamma: float = 100, device: str | int | None = None, all_outputs: Literal[False] = False) -> Image:
    """Vessels in a CT angiogram, enhanced, and their maximum projection as seen from the front.

    Ribs and wires are tubes too, and so they also show.

    Args:
        input: A CT angiogram in Hounsfield units
        sigmas: mm: suits vessels from about 3 to 13 mm across (from 1e-06 to 10000)
        gamma: HU: fainter structure counts as noise (from 1e-15 to 1e+15)
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        vessels: How much each voxel looks like a tube, from 0 to 1
        front: Its maximum projection
        picture: That projection as a picture
    """
@overload
def vessels(input: Image, *, sigmas: float | Iterable[float] = (1.2, 2, 3, 4.5), gamma: float = 100, device: str | int | None = None, all_outputs: Literal[True]) -> tuple[Image, Image, Image]:
    """Vessels in a CT angiogram, enhanced, and their maximum projection as seen from the front.

    Ribs and wires are tubes too, and so they also show.

    Args:
        input: A CT angiogram in Hounsfield units
        sigmas: mm: suits vessels from about 3 to 13 mm across (from 1e-06 to 10000)
        gamma: HU: fainter structure counts as noise (from 1e-15 to 1e+15)
        device: Where it runs, if not where use_device says
        all_outputs: Return a tuple of all outputs, and not only the first

    Returns:
        vessels: How much each voxel looks like a tube, from 0 to 1
        front: Its maximum projection
        picture: That projection as a picture
    """
