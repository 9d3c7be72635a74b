#include "filters/measure/label_names.h"
#include "filters/measure/label_pairing.h"
#include "filters/measure/label_scores.h"
#include "filters/skeletons/shear.h"

static vf_status plan(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    vf_plan_scratch(plan,
                    vf_scoring_scratch(vf_plan_input(plan, 0)->type, vf_plan_input(plan, 1)->type));
    return vf_check_right_angles(plan);
}

static vf_table *columns(const vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    bool has_frames = vf_plan_frames(plan).count > 0;
    return vf_table_new(VF_WORDS("label", "dice", "hausdorff_mm", "hausdorff95_mm",
                                 "mean_surface_distance_mm", has_frames ? "frame" : NULL));
}

static vf_status check(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    vf_plan_columns(plan, columns);
    return VF_OK;
}

static GArray *new_scores(void)
{
    return g_array_new(FALSE, FALSE, sizeof(vf_label_score));
}

static bool shares_no_label(const GArray *scores)
{
    for (guint i = 0; i < scores->len; i++) {
        if (isfinite(g_array_index(scores, vf_label_score, i).hausdorff))
            return false;
    }
    return true;
}

/* Programs write the inside of a mask as 1, or as white. */
static bool are_mask_values(double lesser, double greater)
{
    return lesser == 1 && (greater == UINT8_MAX || greater == UINT16_MAX);
}

static vf_status score_by_value(vf_job *job, GArray *scores)
{
    VF_TRY(vf_score_labels(job, VF_IMAGES(vf_job_input(job, 0), vf_job_input(job, 1)), scores));
    if (scores->len != 2 || !shares_no_label(scores))
        return VF_OK;

    g_autoptr(GArray) of_masks = new_scores();
    vf_label_index masks[2];
    for (int side = 0; side < 2; side++)
        VF_TRY(vf_index_mask(job, vf_job_input(job, side), &masks[side]));
    VF_TRY(vf_score_labels(job, VF_IMAGES(masks[0].image, masks[1].image), of_masks));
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

/* Scores the labels that lie in this layer of the one image, and in that layer of the other. */
static vf_status score_two_layers(vf_job *job, const vf_label_layers sides[2], int first,
                                  int second, GArray *scores)
{
    g_autoptr(GArray) all = new_scores();
    VF_TRY(vf_score_labels(job, VF_IMAGES(sides[0].images[first], sides[1].images[second]), all));
    for (guint i = 0; i < all->len; i++) {
        if (isfinite(g_array_index(all, vf_label_score, i).hausdorff))
            g_array_append_val(scores, g_array_index(all, vf_label_score, i));
    }
    return VF_OK;
}

/* A segment need not lie in the same layer of both images. */
static vf_status score_layers(vf_job *job, const vf_label_layers sides[2], GArray *scores)
{
    g_autoptr(GHashTable) scored_pairs = g_hash_table_new(NULL, NULL);
    for (int side = 0; side < 2; side++) {
        for (guint i = 0; i < sides[side].found->len; i++) {
            vf_found_label found = g_array_index(sides[side].found, vf_found_label, i);
            int other = vf_layer_of_label(&sides[!side], found.value);
            vf_label_score alone = { found.value, 0, INFINITY, INFINITY, INFINITY };
            void *pair = GSIZE_TO_POINTER((size_t)found.layer * VF_MAX_COMPONENTS + other);
            if (other < 0)
                g_array_append_val(scores, alone);
            else if (side == 0 && g_hash_table_add(scored_pairs, pair))
                VF_TRY(score_two_layers(job, sides, found.layer, other, scores));
        }
    }
    g_array_sort(scores, vf_compare_doubles);
    return VF_OK;
}

/* If labels are paired by name, *set becomes the names of the first input's new values. */
static vf_status score_segments(vf_job *job, const vf_label *renumbered, vf_label_set **set,
                                GArray *scores)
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
    return score_layers(job, (vf_label_layers[]){ in, reference }, scores);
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
               ? score_segments(job, renumbered, &set, scores)
               : score_by_value(job, scores));
    warn_of_other_names(job, scores, set, reference);

    VF_AUTO(vf_table) table = columns(vf_job_plan(job), args);
    for (guint i = 0; i < scores->len; i++) {
        vf_label_score s = g_array_index(scores, vf_label_score, i);
        vf_table_add_row(table, (double[]){ s.label, s.dice, s.hausdorff, s.hausdorff95,
                                            s.mean_distance, (double)vf_job_frame(job) });
    }
    VF_AUTO(vf_label_set) names = vf_label_set_union(reference, set);
    vf_job_set_table_of_labels(job, table, names);
    return VF_OK;
}

const vf_filter vf_filter_compare = {
    VF_FILTER_ABI,
    .name = "compare",
    .summary = "Score the agreement of two segmentations, per label",
    .details =
        "The columns are label, dice, hausdorff_mm, hausdorff95_mm and mean_surface_distance_mm, "
        "and frame for 4D data. A label's surface is its voxels that share a face with another "
        "label or with the image's border; axes of one voxel have no faces. Each surface voxel of "
        "either image is measured to the nearest one of the other, from centre to centre. The "
        "three distances are the maximum, the 95th percentile and the mean of both directions "
        "pooled. ITK's Hausdorff distance is between solids instead, so the two can differ for "
        "hollow shapes. A label that one image lacks has a Dice of 0 and infinite distances. Label "
        "0 has no row. A mask of 0 and 1 and one of 0 and 255 or 65535 are scored as one label. "
        "Named labels have name after label, and are paired by name if the images number them "
        "differently.",
    .reference = "sitk.LabelOverlapMeasuresImageFilter for Dice; "
                 "scipy.ndimage.distance_transform_edt between what binary_erosion removes",
    .example = "compare mask mask",
    .inputs = VF_PORTS(
        { "in", VF_IMAGE, "Whole numbers that name regions", .scalar = true, .layers = true },
        { "reference", VF_IMAGE, "The labels to compare with", .scalar = true, .layers = true }),
    .outputs = VF_PORTS({ "out", VF_TABLE, "A row per label of either image" }),
    .check = check,
    .plan = plan,
    .run = run,
};
