/* Smoothing, and arithmetic on values. */
#include "fast/object.h"

#include <string.h>

enum { WIDEST_BLUR_RADIUS = 9 };

const char *fpl_first_channel(fpl_object *o)
{
    return fpl_node(o, "split %s component=0", o->out.node);
}

void fpl_mix_channels(fpl_object *o, const char *expr, const char *rounding)
{
    const char *colour = o->out.node, *channels[3];
    for (int i = 0; i < 3; i++)
        channels[i] = fpl_node(o, "split %s component=%d", colour, i);
    fpl_node(o, "math %s %s %s expr=%s keep-type=true rounding=%s", channels[0], channels[1],
             channels[2], expr, rounding);
}

void fpl_make_grey(fpl_object *o)
{
    fpl_node(o, "colour %s", o->out.node);
    fpl_mix_channels(o, "a+(b-a+c-a)/3", "away");
}

/* Along one axis of a volume, or with -1 along all. */
static const char *blur(fpl_object *o, const char *image, int axis)
{
    double sigma = fpl_real(o, "stdev", FLT_MIN, 1e4);
    fpl_node(o, "gaussian %s radius=%gvox", image, fmin(ceil(2 * sigma), WIDEST_BLUR_RADIUS));
    if (axis < 0)
        fpl_words(o, "sigma=%gvox", sigma);
    else
        fpl_words(o, "sigma=%gvox,%gvox,%gvox", sigma * (axis == 0), sigma * (axis == 1),
                  sigma * (axis == 2));
    return o->out.node;
}

/* A volume of integers is rounded after each axis. */
static void smooth(fpl_object *o)
{
    const vf_shape *shape = fpl_shape(o, o->out.node);
    bool by_axis = shape && shape->grid.size[2] > 1 && !vf_type_is_float(shape->type);
    for (int axis = 0; axis < (by_axis ? 3 : 1); axis++) {
        const char *image = o->out.node, *blurred = blur(o, image, by_axis ? axis : -1);
        fpl_node(o, "math %s %s expr=b keep-type=true rounding=away", image, blurred);
    }
}

static void sharpen(fpl_object *o)
{
    const char *image = o->out.node, *blurred = blur(o, image, -1);
    fpl_node(o, "math %s %s expr=a+gain*(a-b) gain=%g keep-type=true rounding=away", image, blurred,
             fpl_real(o, "gain", -FLT_MAX, FLT_MAX));
}

/* FAST reads 0 beyond the border in these two, so the image is padded, and cut again. */
static void laplacian_of_gaussian(fpl_object *o)
{
    vf_numbers weights = { 25 };
    double sum = 0, bell = 0;
    for (int i = 0; i < weights.count; i++) {
        int x = i % 5 - 2, y = i / 5 - 2;
        double half_square = (x * x + y * y) / 2.0;
        sum += weights.value[i] = (half_square - 1) * exp(-half_square) / G_PI;
        bell += exp(-half_square);
    }
    for (int i = 0; i < weights.count; i++)
        weights.value[i] = (weights.value[i] - sum / weights.count) / bell;
    const char *image = fpl_first_channel(o);
    fpl_node(o, "convolve %s size=5,5", fpl_node(o, "pad %s margin=2vox outside=0", image));
    fpl_list_key(o, "weights", &weights);
    fpl_node(o, "resample %s %s interpolation=nearest", o->out.node, image);
}

static void gradient(fpl_object *o)
{
    const char *image = fpl_first_channel(o);
    fpl_node(o, "gradient %s units=vox", fpl_node(o, "pad %s margin=1vox outside=0", image));
    if (!fpl_is_volume(o, image))
        fpl_node(o, "split %s component=0,1", o->out.node);
    fpl_node(o, "resample %s %s interpolation=nearest", o->out.node, image);
}

static void denoise(fpl_object *o)
{
    const char *original = fpl_first_channel(o);
    if (fpl_bool(o, "preprocess"))
        fpl_node(o, "math %s %s expr=a-max(b-a-150,0) keep-type=true", original,
                 fpl_node(o, "median %s radius=2vox", original));
    int patch = fpl_radius(o, "filter-size"), search = 2 * fpl_radius(o, "search-size") + 1;
    /* FAST's h is for the sum over a patch of values from 0 to 1, and ours for their mean. */
    double strength = 255 * G_SQRT2 * fpl_real(o, "smoothing", 1e-9, 1e9) / (2 * patch + 1);
    for (int pass = 0, passes = fpl_integer(o, "iterations", 1, 16); pass < passes; pass++) {
        fpl_node(o, "non-local-means %s strength=%g radius=%dvox step=%d patch-radius=%dvox",
                 o->out.node, ldexp(strength, -pass), search * (pass + 1), pass + 1, patch);
        fpl_node(o, "math %s %s expr=b keep-type=true rounding=away", original, o->out.node);
    }
    double weight = fpl_real(o, "input-multiplication-weight", 0, 1);
    if (weight > 0)
        fpl_node(o, "math %s %s expr=sqrt((w*a+(1-w)*b)*b) w=%g keep-type=true rounding=away",
                 original, o->out.node, weight);
}

static void vector_median(fpl_object *o)
{
    fpl_node(o, "vector-median %s radius=%dvox", o->out.node, fpl_radius(o, "window-size"));
}

static void clip(fpl_object *o)
{
    double least = fpl_real(o, "min", -FLT_MAX, FLT_MAX);
    fpl_node(o, "math %s expr=min(max(a,low),high) low=%g high=%g keep-type=true rounding=truncate",
             o->out.node, least, fpl_real(o, "max", least, FLT_MAX));
}

static void stretch(fpl_object *o)
{
    fpl_node(o, "rescale %s", o->out.node);
}

/* FAST divides by n, where `stats` and `normalize` divide by n - 1. */
static void standardize(fpl_object *o)
{
    const char *image = o->out.node, *stats = fpl_node(o, "stats %s", fpl_first_channel(o));
    fpl_node(o, "math %s expr=(a-mean)/(std*sqrt((n-1)/n)) mean=@%s.mean std=@%s.std n=@%s.count",
             image, stats, stats, stats);
}

/* `invert` would treat labels as a mask. With `max` it lends their type without their mark. */
static void invert(fpl_object *o)
{
    const char *image = o->out.node, *unmarked = fpl_node(o, "invert %s max=0", image);
    fpl_node(o, "invert %s", fpl_node(o, "math %s %s expr=b keep-type=true", unmarked, image));
}

/* FAST asks only for equal sizes. */
static void combine(fpl_object *o, const char *expr)
{
    const char *first = o->in[0].node, *second = o->in[1].node;
    const vf_shape *a = fpl_shape(o, first), *b = fpl_shape(o, second);
    if (a && b && !vf_grid_matches(&a->grid, &b->grid) &&
        memcmp(a->grid.size, b->grid.size, sizeof a->grid.size) == 0)
        second = fpl_node(o, "place %s %s", second, first);
    fpl_node(o, "math %s %s expr=%s keep-type=true rounding=%s", first, second, expr,
             fpl_is_volume(o, first) ? "truncate" : "away");
}

static void add(fpl_object *o)
{
    combine(o, "a+b");
}

static void multiply(fpl_object *o)
{
    combine(o, "a*b");
}

static void to_hounsfield(fpl_object *o)
{
    const vf_shape *shape = fpl_shape(o, o->out.node);
    if (shape && shape->type == VF_U16)
        fpl_node(o, "math %s expr=a-1024 type=int16", o->out.node);
    else if (shape && shape->type != VF_I16)
        fpl_fail(o, NULL, "the image must be uint16 or int16, not %s", vf_type_names[shape->type]);
}

static void to_colour(fpl_object *o)
{
    const vf_shape *shape = fpl_shape(o, o->out.node);
    if (!shape || shape->components == 1)
        fpl_node(o, "colour %s", o->out.node);
}

const fpl_type fpl_intensity_types[] = {
    { "GaussianSmoothing", smooth, 1, 1, "stdev=0.5", .nodes = "gaussian", .note = "all channels" },
    { "ImageSharpening", sharpen, 1, 1, "gain=1 stdev=0.5", .nodes = "gaussian math",
      .note = "integers saturate" },
    { "LaplacianOfGaussian", laplacian_of_gaussian, 1, 1, .nodes = "convolve" },
    { "ImageGradient", gradient, 1, 1, .nodes = "gradient" },
    { "NonLocalMeans", denoise, 1, 1,
      "smoothing=0.15 search-size=11 filter-size=3 iterations=3 preprocess=true "
      "input-multiplication-weight=0.5",
      .nodes = "median non-local-means", .note = "every pass counts" },
    { "VectorMedianFilter", vector_median, 1, 1, "window-size=7", .nodes = "vector-median" },
    { "IntensityClipping", clip, 1, 1, "min=0 max=1", .nodes = "math" },
    { "IntensityNormalization", stretch, 1, 1, .nodes = "rescale" },
    { "ZeroMeanUnitVariance", standardize, 1, 1, .nodes = "stats math" },
    { "ImageInverter", invert, 1, 1, .nodes = "invert", .note = "max + min - v" },
    { "ImageAdd", add, 2, 2, .nodes = "math", .note = "integers saturate" },
    { "ImageMultiply", multiply, 2, 2, .nodes = "math", .note = "integers saturate" },
    { "HounsefieldConverter", to_hounsfield, 1, 1, .nodes = "math" },
    { "ColorToGrayscale", fpl_make_grey, 1, 1, .nodes = "split math" },
    { "GrayscaleToColor", to_colour, 1, 1, .nodes = "colour" },
    { "ImageChannelConverter", fpl_pass, 1, 1 },
    { 0 },
};
