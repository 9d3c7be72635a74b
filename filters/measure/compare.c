#include "filters/measure/label_names.h"
#include "filters/measure/label_pairing.h"
#include "filters/measure/label_scores.h"
#include "filters/skeletons/labelling.h"
#include "filters/skeletons/shear.h"

#include <string.h>

static const vf_param params[] = {
    { VF_PARAM(REAL, vf_scoring, tolerance), .def = "1", .min = 0, .max = 1e6, .slider_max = 10,
      .help = "For surface_dice: how many mm apart two surfaces still agree" },
    { VF_PARAM(BOOL, vf_scoring, lesions), .def = "false",
      .help = "Also count each label's connected parts that were found, missed or false" },
    { VF_PARAM(INTEGER, vf_scoring, connectivity), .def = "26", .min = 4, .max = 26,
      .help = "Neighbours that join in a lesion: 6, 18 or 26; in 2D, also 4 or 8" },
    { 0 },
};

static vf_status plan(vf_plan *plan, const void *args)
{
    const vf_scoring *scoring = args;
    vf_plan_scratch(plan, vf_scoring_scratch(scoring, vf_plan_input(plan, 0)->type,
                                             vf_plan_input(plan, 1)->type));
    VF_TRY(vf_plan_connectivity(plan, scoring->connectivity));
    return vf_check_right_angles(plan);
}

static vf_table *columns(const vf_plan *plan, const void *args)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_strv_builder_add_many(names, "label", "dice", "hausdorff_mm", "hausdorff95_mm",
                            "mean_surface_distance_mm",
                            vf_plan_frames(plan).count > 0 ? "frame" : NULL, NULL);
    g_strv_builder_add_many(names, "surface_dice", "hausdorff95_max_mm", "sensitivity", "precision",
                            "volume_ml", "reference_volume_ml", "volume_difference_ml", NULL);
    if (((const vf_scoring *)args)->lesions)
        g_strv_builder_add_many(names, "lesions_found", "lesions_missed", "lesions_false", NULL);
    g_auto(GStrv) headings = g_strv_builder_end(names);
    return vf_table_new((const char *const *)headings);
}

static double share(double part, double whole)
{
    return whole > 0 ? part / whole : NAN;
}

static void add_row(vf_job *job, vf_table *table, const vf_label_score *s)
{
    double voxel_ml = vf_grid_voxel_volume(&vf_image_shape(vf_job_input(job, 0))->grid) / 1000;
    double ours = s->voxels[0], theirs = s->voxels[1];
    const double before_frame[] = { s->label, 2 * s->shared_voxels / (ours + theirs),
                                    s->surfaces.max, s->surfaces.pooled95, s->surfaces.mean };
    const double after_frame[] = {
        s->surfaces.near_share,        s->surfaces.directed95,   share(s->shared_voxels, theirs),
        share(s->shared_voxels, ours), ours * voxel_ml,          theirs * voxel_ml,
        (ours - theirs) * voxel_ml,    (double)s->lesions.found, (double)s->lesions.missed,
        (double)s->lesions.spurious,
    };
    double cells[G_N_ELEMENTS(before_frame) + 1 + G_N_ELEMENTS(after_frame)];
    double *next = mempcpy(cells, before_frame, sizeof before_frame);
    if (vf_plan_frames(vf_job_plan(job)).count > 0)
        *next++ = (double)vf_job_frame(job);
    memcpy(next, after_frame, sizeof after_frame);
    vf_table_add_row(table, cells);
}

static vf_status check(vf_plan *plan, const void *args)
{
    vf_plan_columns(plan, columns);
    return vf_check_connectivity(plan, ((const vf_scoring *)args)->connectivity);
}

static GArray *new_scores(void)
{
    return g_array_new(FALSE, FALSE, sizeof(vf_label_score));
}

static bool shares_no_label(const GArray *scores)
{
    for (guint i = 0; i < scores->len; i++) {
        if (isfinite(g_array_index(scores, vf_label_score, i).surfaces.max))
            return false;
    }
    return true;
}

/* Programs write the inside of a mask as 1, or as white. */
static bool are_mask_values(double lesser, double greater)
{
    return lesser == 1 && (greater == UINT8_MAX || greater == UINT16_MAX);
}

static vf_status score_by_value(vf_job *job, const vf_scoring *scoring, GArray *scores)
{
    VF_TRY(vf_score_labels(job, scoring, VF_IMAGES(vf_job_input(job, 0), vf_job_input(job, 1)),
                           scores));
    if (scores->len != 2 || !shares_no_label(scores))
        return VF_OK;

    g_autoptr(GArray) of_masks = new_scores();
    vf_label_index masks[2];
    for (int side = 0; side < 2; side++)
        VF_TRY(vf_index_mask(job, vf_job_input(job, side), &masks[side]));
    VF_TRY(vf_score_labels(job, scoring, VF_IMAGES(masks[0].image, masks[1].image), of_masks));
    if (shares_no_label(of_masks)) /* one image is empty, and the other has both labels */
        return VF_OK;
    double lesser = g_array_index(scores, vf_label_score, 0).label,
           greater = g_array_index(scores, vf_label_score, 1).label;
    if (are_mask_values(lesser, greater)) {
        vf_plan_warn(vf_job_plan(job),
                     "one mask is 0/1 and the other 0/%g, so both are scored as label 1", greater);
        g_array_append_vals(g_array_set_size(scores, 0), of_masks->data, 1);
    } else {
        vf_plan_warn(vf_job_plan(job),
                     "one image has only the label %.17g and the other only %.17g, so they agree "
                     "nowhere; to score them as masks, give each `threshold lower=1`",
                     lesser, greater);
    }
    return VF_OK;
}

/* Tells apart the pairs of layers. An image that lacks the label lacks it in its first layer too.
 */
static size_t layers_of(const vf_label_layers sides[2], double label)
{
    return (size_t)MAX(vf_layer_of_label(&sides[0], label), 0) * VF_MAX_COMPONENTS +
           (size_t)MAX(vf_layer_of_label(&sides[1], label), 0);
}

/* Scores the labels that lie in this pair of layers. */
static vf_status score_two_layers(vf_job *job, const vf_scoring *scoring,
                                  const vf_label_layers sides[2], size_t pair, GArray *scores)
{
    g_autoptr(GArray) all = new_scores();
    VF_TRY(vf_score_labels(job, scoring,
                           VF_IMAGES(sides[0].images[pair / VF_MAX_COMPONENTS],
                                     sides[1].images[pair % VF_MAX_COMPONENTS]),
                           all));
    for (guint i = 0; i < all->len; i++) {
        if (layers_of(sides, g_array_index(all, vf_label_score, i).label) == pair)
            g_array_append_val(scores, g_array_index(all, vf_label_score, i));
    }
    return VF_OK;
}

/* A segment need not lie in the same layer of both images. */
static vf_status score_layers(vf_job *job, const vf_scoring *scoring,
                              const vf_label_layers sides[2], GArray *scores)
{
    g_autoptr(GHashTable) scored_pairs = g_hash_table_new(NULL, NULL);
    for (int side = 0; side < 2; side++) {
        for (guint i = 0; i < sides[side].found->len; i++) {
            size_t pair =
                layers_of(sides, g_array_index(sides[side].found, vf_found_label, i).value);
            if (g_hash_table_add(scored_pairs, GSIZE_TO_POINTER(pair)))
                VF_TRY(score_two_layers(job, scoring, sides, pair, scores));
        }
    }
    g_array_sort(scores, vf_compare_doubles);
    return VF_OK;
}

/* If labels are paired by name, *set becomes the names of the first input's new values. */
static vf_status score_segments(vf_job *job, const vf_scoring *scoring, const vf_label *renumbered,
                                vf_label_set **set, GArray *scores)
{
    g_auto(vf_label_layers) in = { 0 }, reference = { 0 };
    VF_TRY(vf_split_layers(job, vf_job_input(job, 0), &in));
    VF_TRY(vf_split_layers(job, vf_job_input(job, 1), &reference));
    if (renumbered) {
        vf_plan_warn(vf_job_plan(job),
                     "the images give '%s' different values, so labels are paired by name, and "
                     "the table has the reference's values",
                     renumbered->name);
        VF_AUTO(vf_label_set) given = VF_MOVE(*set);
        VF_TRY(vf_renumber_by_name(job, &in, given, &reference,
                                   vf_image_label_set(vf_job_input(job, 1)), set));
    }
    return score_layers(job, scoring, (vf_label_layers[]){ in, reference }, scores);
}

static void warn_of_other_names(vf_job *job, const GArray *scores, const vf_label_set *set,
                                const vf_label_set *reference)
{
    for (guint i = 0; set && reference && i < scores->len; i++) {
        double label = g_array_index(scores, vf_label_score, i).label;
        if (!vf_label_names_differ(set, reference, label))
            continue;
        vf_plan_warn(vf_job_plan(job),
                     "label %.17g is '%s', but '%s' in the reference; if those are different "
                     "structures, `relabel` one",
                     label, vf_label_name(set, label), vf_label_name(reference, label));
        return;
    }
}

static vf_status run(vf_job *job, const void *args)
{
    vf_image *in = vf_job_input(job, 0), *other = vf_job_input(job, 1);
    VF_AUTO(vf_label_set) set = vf_label_set_ref(vf_image_label_set(in));
    const vf_label_set *reference = vf_image_label_set(other);
    const vf_label *renumbered = vf_find_renumbered_label(set, reference);
    g_autoptr(GArray) scores = new_scores();
    VF_TRY(renumbered || vf_image_has_layers(in) || vf_image_has_layers(other)
               ? score_segments(job, args, renumbered, &set, scores)
               : score_by_value(job, args, scores));
    warn_of_other_names(job, scores, set, reference);

    VF_AUTO(vf_table) table = columns(vf_job_plan(job), args);
    for (guint i = 0; i < scores->len; i++)
        add_row(job, table, &g_array_index(scores, vf_label_score, i));
    VF_AUTO(vf_label_set) names = vf_label_set_union(reference, set);
    vf_job_set_table_of_labels(job, table, names);
    return VF_OK;
}

const vf_filter vf_filter_compare = {
    VF_FILTER_ABI,
    .name = "compare",
    .summary = "Score the agreement of two segmentations, per label",
    .details =
        "The columns are label, dice, hausdorff_mm, hausdorff95_mm, mean_surface_distance_mm, "
        "frame for 4D data, surface_dice, hausdorff95_max_mm, sensitivity, precision, volume_ml, "
        "reference_volume_ml and volume_difference_ml, which is the first volume less the second. "
        "A label's surface is its voxels that share a face with another "
        "label or with the image's border; axes of one voxel have no faces. Each surface voxel of "
        "either image is measured to the nearest one of the other, from centre to centre. The "
        "first three distances are the maximum, the 95th percentile and the mean of both "
        "directions pooled. hausdorff95_max_mm is the larger of the two directions' own 95th "
        "percentiles, and surface_dice the share of all surface voxels within the tolerance, both "
        "as in MONAI; DeepMind's surface-distance weights by area, and so differs. "
        "ITK's Hausdorff distance is between solids instead, so the two can differ for "
        "hollow shapes. With lesions=true, lesions_found and lesions_missed count the connected "
        "parts of the reference's label that share a voxel with the input's, or none, and "
        "lesions_false those of the input's that share none. "
        "A label that one image lacks has a Dice of 0, infinite distances, and NaN for the share "
        "of its absent voxels. Label "
        "0 has no row. A mask of 0 and 1 and one of 0 and 255 or 65535 are scored as one label. "
        "Named labels have name after label, and are paired by name if the images number them "
        "differently.",
    .reference = "sitk.LabelOverlapMeasuresImageFilter for Dice; "
                 "scipy.ndimage.distance_transform_edt between what binary_erosion removes; "
                 "MONAI's compute_surface_dice and compute_hausdorff_distance; scipy.ndimage.label",
    .example = "compare mask mask",
    .inputs = VF_PORTS(
        { "in", VF_IMAGE, "Whole numbers that name regions", .scalar = true, .layers = true },
        { "reference", VF_IMAGE, "The labels to compare with", .scalar = true, .layers = true }),
    .outputs = VF_PORTS({ "out", VF_TABLE, "A row per label of either image" }),
    .params = params,
    .args_size = sizeof(vf_scoring),
    .check = check,
    .plan = plan,
    .run = run,
};
