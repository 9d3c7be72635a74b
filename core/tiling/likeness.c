/*
 * A label fills a region, and touches a few others whose numbers mean nothing. A scan's value is
 * scattered, and touches many others, above all the next ones. The thresholds lie between what
 * atlases and scans give, in all the forms that tests/python/test_label_likeness.py tries.
 */
#include "core/tiling/likeness.h"

#include "core/tiling/lazy.h"
#include "core/tiling/texture.h"

enum { PROBES = 32, TELLING_PAIRS = 2000, TELLING_BORDER_PAIRS = 500 };
enum { HANDFUL = 8, FEW = 12, SEVERAL = 32 };

/* Larger images are judged by their probes alone. */
static const double most_searched_voxels = 0x1p33, most_loaded_bytes = 32 << 20;

static double share(int64_t part, int64_t rest)
{
    return part ? (double)part / (double)(part + rest) : 0;
}

static double flatness(vf_pairs pairs)
{
    return 1 - share(pairs.unequal + pairs.at_background, pairs.equal);
}

/* Without the axes along which nothing changes, or a ramp would be mostly flat. */
static vf_pairs telling_pairs(const vf_texture *t)
{
    vf_pairs sum = { 0 };
    for (int axis = 0; axis < 3; axis++) {
        const vf_pairs *pairs = &t->along[axis];
        sum.equal += pairs->unequal || pairs->at_background ? pairs->equal : 0;
        sum.unequal += pairs->unequal;
        sum.at_background += pairs->at_background;
    }
    return sum;
}

/* Most scans show this in their first probe. Slices may be far apart, so z does not count. */
static bool is_plainly_a_scan(const vf_texture *t)
{
    int64_t equal = t->along[0].equal + t->along[1].equal;
    int64_t unequal = t->along[0].unequal + t->along[1].unequal;
    return t->has_measurement ||
           (equal + unequal >= TELLING_PAIRS && share(equal, unequal) < 0.1) ||
           (g_hash_table_size(t->values) > SEVERAL && unequal >= TELLING_PAIRS &&
            share(equal, unequal) < 0.3);
}

static bool take_probe(void *user, const vf_probe *probe)
{
    vf_texture_add_pairs(user, probe);
    if (is_plainly_a_scan(user))
        return false;
    vf_texture_add_regions(user, probe);
    return !is_plainly_a_scan(user);
}

/* It stops only for what decides in any order. */
static bool take_any_probe(void *user, const vf_probe *probe)
{
    vf_texture *texture = user;
    vf_texture_add_pairs(texture, probe);
    if (!texture->has_measurement)
        vf_texture_add_regions(texture, probe);
    return !texture->has_measurement;
}

static double pieces_per_value(const vf_texture *t)
{
    return (double)t->pieces / (double)t->sightings;
}

static double mean_step(const vf_texture *t)
{
    return t->steps / (double)MAX(t->thinned.unequal, 1);
}

/* A slide's glass: in place of a background, one grey with small steps up and down from it. */
static bool has_ripples(const vf_texture *t, const vf_value_summary *v)
{
    const vf_pairs *pairs = &t->thinned;
    if (10 * pairs->at_background >= pairs->unequal || v->commonest_share < 0.25)
        return false;
    bool is_rough = flatness(*pairs) < 0.7 && mean_step(t) < 12 && v->commonest > HANDFUL;
    return is_rough || 10 * mean_step(t) < v->commonest;
}

/* A rounded map rises from the background step by step, through many levels or to small peaks. */
static bool has_levels(const vf_texture *t, const vf_value_summary *v)
{
    bool is_stepwise = v->touching[0] * v->count > 0.8 * (v->count - 1) &&
                       mean_step(t) < 1.75 * v->least_gap && v->rise < 1.5 * v->least_gap;
    double flat = flatness(t->thinned);
    bool has_peaks = v->count >= 4 && (flat < 0.4 || (flat < 0.7 && v->greatest_share < 0.05));
    return is_stepwise && pieces_per_value(t) > 1.3 && (v->count >= HANDFUL || has_peaks);
}

/* Skeletons are as thin as sparse counts, but voxels that touch agree far more than by chance. */
static bool has_lines(const vf_texture *t, const vf_value_summary *v)
{
    double by_chance = v->chance * (double)(t->around.equal + t->around.unequal);
    return 10 * t->thinned.unequal < t->thinned.at_background && flatness(t->thinned) < 0.3 &&
           by_chance > 15 && (double)t->around.unequal < 0.3 * by_chance;
}

/* Anatomy, cells or lesions. */
static bool has_regions(const vf_texture *t, const vf_value_summary *v)
{
    const vf_pairs *pairs = &t->thinned;
    bool is_speckle = flatness(*pairs) < 0.3;
    bool is_chart = v->count > FEW && flatness(*pairs) < 0.6 && flatness(telling_pairs(t)) > 0.9;
    double flat = share(pairs->equal, pairs->unequal);
    bool is_shaded = v->count > SEVERAL && flat < 0.7 && 12 * mean_step(t) < v->range;
    if ((is_speckle || is_chart || is_shaded) && pieces_per_value(t) > 2.2)
        return false;
    bool lie_apart = 10 * pairs->unequal < pairs->at_background && v->contacts < 1;
    if (lie_apart)
        return true;
    bool is_graded = v->touching[0] > 0.8 || v->touching[0] + v->touching[1] > 1.2;
    bool is_stack = v->count <= SEVERAL && flat > 0.7 && v->touching[1] < 0.5; /* as vertebrae */
    return flat > 0.35 && v->contacts < 6.5 && (v->count <= FEW || is_stack || !is_graded);
}

/* Boxes, which thinning makes as rough as a scan, and regions that all touch one another. */
static bool has_blocks(const vf_texture *t, const vf_value_summary *v)
{
    double flat = flatness(telling_pairs(t));
    bool is_unordered = t->steps > 0.3 * v->range * (double)t->thinned.unequal;
    bool is_each_once = pieces_per_value(t) < 1.01 && v->contacts > 1.3;
    return (flat > 0.4 && (is_unordered || is_each_once)) ||
           (flat > 0.6 && v->count <= SEVERAL && pieces_per_value(t) < 1.5);
}

/* However they are mixed, a handful of values with uneven gaps between them measure nothing. */
static bool has_codes(const vf_texture *t, const vf_value_summary *v)
{
    return v->count <= HANDFUL && v->range >= 2 * v->count * v->least_gap &&
           pieces_per_value(t) > 4;
}

static bool is_like_labels(const vf_texture *t)
{
    guint backgrounds = t->has_zero + (t->no_data != 0);
    guint values = g_hash_table_size(t->values) + backgrounds;
    if (is_plainly_a_scan(t) || values < 2)
        return false;
    if (values == backgrounds)
        return true;
    vf_value_summary summary = vf_texture_summary(t);
    if (has_ripples(t, &summary))
        return false;
    if (values == 2 || has_lines(t, &summary))
        return true;
    vf_pairs pairs = telling_pairs(t);
    bool is_too_small_to_tell = pairs.equal + pairs.unequal < TELLING_BORDER_PAIRS;
    if (is_too_small_to_tell && !backgrounds && flatness(pairs) < 0.7)
        return false;
    return !has_levels(t, &summary) &&
           (has_regions(t, &summary) || has_blocks(t, &summary) || has_codes(t, &summary));
}

static bool can_be_searched(vf_image *image)
{
    bool is_loaded_whole = vf_image_is_lazy(image) && !image->lazy->tiling;
    return (double)vf_grid_voxels(&image->shape.grid) <= most_searched_voxels &&
           (!is_loaded_whole || (double)vf_shape_bytes(&image->shape) <= most_loaded_bytes);
}

static vf_status judge(vf_image *image, vf_error **err)
{
    g_auto(vf_texture) sample = vf_texture_new(), all = vf_texture_new();
    VF_TRY(vf_image_probe(image, PROBES, take_probe, &sample, err));
    /* The probes may have missed a small lesion, or a small scan in much padding. */
    vf_pairs pairs = telling_pairs(&sample);
    bool searches = pairs.unequal + pairs.at_background < TELLING_BORDER_PAIRS &&
                    !is_plainly_a_scan(&sample) && can_be_searched(image);
    if (searches)
        VF_TRY(vf_image_probe_all(image, take_any_probe, &all, err));
    const vf_texture *texture = searches ? &all : &sample;
    pairs = telling_pairs(texture);
    image->is_like_labels = is_like_labels(texture);
    image->is_like_regions = image->is_like_labels && 2 * pairs.equal >= 3 * pairs.unequal;
    return VF_OK;
}

vf_status vf_image_holds_labels(vf_image *image, bool *labels, vf_error **err)
{
    *labels = image->shape.labels;
    if (image->shape.labels || image->shape.components > 1)
        return VF_OK;
    if (!image->knows_likeness) {
        VF_TRY(judge(image, err));
        image->knows_likeness = true;
    }
    *labels = image->is_like_labels;
    return VF_OK;
}

vf_status vf_image_holds_regions(vf_image *image, bool *regions, vf_error **err)
{
    VF_TRY(vf_image_holds_labels(image, regions, err));
    *regions = *regions && (image->shape.labels || image->is_like_regions);
    return VF_OK;
}
