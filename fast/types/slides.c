/* Pyramids and patches. */
#include "fast/object.h"

enum { TILE_MULTIPLE = 16, MOST_LEVELS = 64 };

/* The pixel at 1x. */
static const double unmagnified_mm = 0.01;

static void pick_level(fpl_object *o, int level, double magnification)
{
    if (magnification > 0)
        fpl_node(o, "level %s spacing=%g", o->out.node, unmagnified_mm / magnification);
    else if (level != 0)
        fpl_node(o, "level %s index=%d", o->out.node, MAX(level, -1));
}

static void extract_level(fpl_object *o)
{
    int level = fpl_integer(o, "level", G_MININT, MOST_LEVELS);
    int magnification = fpl_integer(o, "magnification", G_MININT, G_MAXINT);
    if (o->in[0].is_pyramid)
        pick_level(o, level, magnification);
}

/* What neighbours share. FAST's share is a margin on each side, which it reckons in float32. */
static double overlap_for(fpl_object *o, double size)
{
    float share = (float)fpl_real(o, "patch-overlap", 0, 0.5);
    int margin = (int)roundf(share * (float)size), stride = (int)size - 2 * margin;
    if (size < 1 || size > 1 << 16)
        fpl_fail(o, "patch-size", "a patch's sides must be from 1 to %d", 1 << 16);
    if (o->in[0].is_pyramid && fmod(size, 2) != 0)
        fpl_fail(o, "patch-size", "a slide's patches must have even sides");
    if (o->in[0].is_pyramid && stride > TILE_MULTIPLE)
        margin += stride % TILE_MULTIPLE / 2;
    if (2 * margin >= size)
        fpl_fail(o, "patch-overlap", "the margins leave nothing of a patch");
    return 2 * margin;
}

static void cut_patches(fpl_object *o)
{
    vf_numbers size = fpl_integers(o, "patch-size"), overlap = { 0 };
    if (size.count < 2 || size.count > 3)
        fpl_fail(o, "patch-size", "patch-size takes two or three values");
    const vf_shape *shape = o->in[0].is_pyramid ? NULL : fpl_shape(o, o->out.node);
    bool is_volume = shape && shape->grid.size[2] > 1,
         has_channels = shape && shape->components > 1;
    size.value[2] = size.count == 2 ? 1 : size.value[2];
    size.count = overlap.count = is_volume || size.value[2] > 1 ? 3 : 2;
    for (int axis = 0; axis < size.count; axis++)
        overlap.value[axis] = size.value[axis] == 1 ? 0 : overlap_for(o, size.value[axis]);
    if (o->in[0].is_pyramid)
        pick_level(o, fpl_integer(o, "patch-level", 0, MOST_LEVELS),
                   fpl_real(o, "patch-magnification", -FLT_MAX, 1e6));

    fpl_node(o, "patches %s", o->out.node);
    double coverage = fpl_real(o, "mask-threshold", 0, 1);
    if (o->input_count > 1 && coverage > 0)
        fpl_words(o, "%s coverage=%g", o->in[1].node, coverage);
    fpl_list_key(o, "size", &size);
    fpl_list_key(o, "overlap", &overlap);
    int padding = fpl_integer(o, "padding-value", G_MININT, G_MAXINT);
    if (padding >= 0 || has_channels)
        fpl_words(o, "outside=%d", padding >= 0 ? padding : 255);
    o->out.has_frames = o->out.follows_stream = true;
}

/* `stitch` sees by itself whether patches were cropped. */
static void stitch(fpl_object *o)
{
    fpl_bool(o, "patches-are-cropped");
    fpl_node(o, "stitch %s", o->out.node);
    o->out.has_frames = false;
    o->out.is_pyramid = o->out.from_slide;
}

static bool has_kernel(fpl_object *o, const char *name)
{
    return fpl_integer(o, name, 0, G_MAXINT) > 0;
}

static void find_tissue(fpl_object *o)
{
    if (o->in[0].is_pyramid)
        pick_level(o, -1, 0);
    fpl_node(o, "tissue %s threshold=%d size=%d black=%s", o->out.node,
             fpl_integer(o, "threshold", 0, 442), VF_MAX_AXIS_SIZE,
             fpl_bool(o, "filter-zeros") ? "false" : "true");
    if (has_kernel(o, "dilate-kernel-size"))
        fpl_node(o, "dilate %s radius=%dvox", o->out.node, fpl_radius(o, "dilate-kernel-size"));
    if (has_kernel(o, "erode-kernel-size"))
        fpl_node(o, "erode %s radius=%dvox", o->out.node, fpl_radius(o, "erode-kernel-size"));
}

const fpl_type fpl_slide_types[] = {
    { "PatchGenerator", cut_patches, 1, 2,
      "patch-size! patch-level=0 patch-magnification=-1 patch-overlap=0 mask-threshold=0.5 "
      "padding-value=-1",
      .nodes = "level patches", .note = "a mask counts for any image, and at the border too" },
    { "PatchStitcher", stitch, 1, 1, "patches-are-cropped=false", .nodes = "stitch",
      .note = "gives only the finished image; margins are cut in 3D too" },
    { "ImageToBatchGenerator", fpl_pass, 1, 1, "max-batch-size!",
      .note = "frames go on one by one" },
    { "ImagePyramidLevelExtractor", extract_level, 1, 1, "level=-1 magnification=-1",
      .nodes = "level" },
    { "TissueSegmentation", find_tissue, 1, 1,
      "threshold=85 dilate-kernel-size=9 erode-kernel-size=9 filter-zeros=true color-thresholding",
      .nodes = "level tissue dilate erode" },
    { 0 },
};
