/* Resampling and rearranging. */
#include "fast/object.h"

/* `nearest` lends its type. The factor keeps a whole number that float32 just misses. */
static void convert_like(fpl_object *o, const char *nearest, const char *linear, bool truncates)
{
    const vf_shape *shape = fpl_shape(o, nearest);
    if (shape && vf_type_is_float(shape->type))
        return;
    fpl_node(o, "math %s %s expr=%s keep-type=true rounding=%s", nearest, linear,
             truncates ? "b*1.0000004" : "b", truncates ? "truncate" : "away");
}

/* Unless the file asks for blending, `resample` spares labels. */
static const char *blending(fpl_object *o, const char *attribute)
{
    return fpl_is_set(o, attribute) ? "linear" : "auto";
}

static void resize(fpl_object *o)
{
    const char *image = o->out.node;
    vf_numbers size = fpl_integers(o, "size");
    if (size.count < 2 || size.count > 3)
        fpl_fail(o, "size", "size takes a width, a height and for a volume a depth");
    size.count -= size.count == 3 && size.value[2] <= 1 && !fpl_is_volume(o, image);
    const char *nearest = fpl_node(o, "resample %s interpolation=nearest", image);
    fpl_list_key(o, "size", &size);
    if (!fpl_bool(o, "interpolate"))
        return;
    fpl_node(o, "cast %s type=float32", image);
    fpl_node(o, "resample %s %s interpolation=%s", o->out.node, nearest,
             blending(o, "interpolate"));
    convert_like(o, nearest, o->out.node, true);
}

/* The first voxel stays in place. Beyond the last, a picture repeats it and a volume is empty. */
static void resample_to(fpl_object *o, const vf_numbers *spacing, bool blends)
{
    const char *image = o->out.node;
    bool is_volume = fpl_is_volume(o, image);
    const char *grid = fpl_node(o, "resample %s align=centre interpolation=nearest", image);
    fpl_list_key(o, "spacing", spacing);
    const char *padded =
        fpl_node(o, "pad %s after=1vox edge=%s", image, is_volume ? "constant" : "nearest");
    if (blends)
        padded = fpl_node(o, "cast %s type=float32", padded);
    fpl_node(o, "resample %s %s interpolation=%s", padded, grid,
             blends ? blending(o, "interpolation") : "nearest");
    if (blends)
        convert_like(o, grid, o->out.node, is_volume);
}

static void resample(fpl_object *o)
{
    const vf_shape *shape = fpl_shape(o, o->out.node);
    bool is_volume = shape ? shape->grid.size[2] > 1 : fpl_is_set(o, "spacing-z");
    vf_numbers spacing = { is_volume ? 3 : 2 };
    if (is_volume && !fpl_is_set(o, "spacing-z"))
        fpl_fail(o, NULL, "a volume needs `Attribute spacing-z`");
    for (int axis = 0; axis < spacing.count; axis++)
        spacing.value[axis] = fpl_real(o, fpl_format(o, "spacing-%c", "xyz"[axis]), 1e-9, 1e6);
    resample_to(o, &spacing, fpl_bool(o, "interpolation"));
}

void fpl_make_isotropic(fpl_object *o)
{
    const vf_shape *shape = fpl_shape(o, o->out.node);
    if (!shape)
        return;
    const double *spacing = shape->grid.spacing;
    double depth = shape->grid.size[2] > 1 ? spacing[2] : spacing[0];
    double least = fmin(fmin(spacing[0], spacing[1]), depth);
    /* A slide has square pixels, and the spacing of its levels is not known yet. */
    double slack = o->out.from_slide ? INFINITY : 1 + 1e-6;
    if (fmax(fmax(spacing[0], spacing[1]), depth) > least * slack)
        resample_to(o, &(vf_numbers){ 1, { least } }, !shape->labels);
}

static void flip(fpl_object *o)
{
    static const char *const names[] = { "horizontal", "vertical", "depth" };
    g_autoptr(GString) axes = g_string_new("");
    for (int axis = 0; axis < 3; axis++) {
        if (fpl_bool(o, names[axis]))
            g_string_append_printf(axes, "%s%c", axes->len ? "," : "", "xyz"[axis]);
    }
    if (!axes->len)
        fpl_fail(o, NULL, "one of horizontal, vertical and depth must be true");
    fpl_node(o, "place %s %s", fpl_node(o, "flip %s axis=%s", o->out.node, axes->str),
             o->in[0].node);
}

static void transpose(fpl_object *o)
{
    vf_numbers order = { 2, { 1, 0 } };
    if (fpl_is_set(o, "axes") && fpl_is_volume(o, o->out.node))
        order = fpl_integers(o, "axes");
    fpl_node(o, "permute %s", o->out.node);
    fpl_list_key(o, "order", &order);
    fpl_node(o, "place %s %s keep-spacing=true", o->out.node, o->in[0].node);
}

static void slice(fpl_object *o)
{
    const char *name = "orthogonal-slice-plane";
    g_autofree char *axis = g_ascii_strdown(fpl_text(o, name), -1);
    if (!g_strv_contains(VF_WORDS("x", "y", "z"), axis))
        fpl_fail(o, name, "%s must be x, y or z, not '%s'", name, axis);
    fpl_node(o, "slice %s axis=%s", o->out.node, axis);
}

const fpl_type fpl_geometry_types[] = {
    { "ImageResizer", resize, 1, 1, "size! interpolate=true", .nodes = "resample",
      .note = "the image keeps its extent in the world" },
    { "ImageResampler", resample, 1, 1, "spacing-x! spacing-y! spacing-z interpolation=true",
      .nodes = "resample", .note = "without the shift of half a voxel" },
    { "IsotropicResampler", fpl_make_isotropic, 1, 1, "spacing-x spacing-y spacing-z interpolation",
      .nodes = "resample", .note = "labels are not blended" },
    { "ImageFlipper", flip, 1, 1, "horizontal=false vertical=false depth=false",
      .nodes = "flip place", .note = "mirrors the patient" },
    { "ImageTransposer", transpose, 1, 1, "axes", .nodes = "permute place",
      .note = "turns or mirrors the patient" },
    { "ImageSlicer", slice, 1, 1, "orthogonal-slice-plane!", .nodes = "slice" },
    { 0 },
};
