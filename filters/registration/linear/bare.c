/*
 * The blank round a bare brain looks like the air round a head, and with its contrast reversed like
 * the scalp round a skull. Both draw the brain outward. So all but a thin rim of the blank is left
 * out, contrasts must agree, and the fit starts again from smaller sizes.
 */
#include "filters/registration/linear/bare.h"

#include "filters/registration/linear/ranking.h"
#include "filters/registration/linear/starts.h"

/* A brain gets about 3 mm, which is as thin as the dark layer round it. */
static const double rim_of_size = 0.02;

static vf_status trim_blank(vf_job *job, vf_subject *subject)
{
    int rim[3];
    for (int axis = 0; axis < 3; axis++) {
        double voxels = rim_of_size * subject->size / vf_subject_grid(subject)->spacing[axis];
        rim[axis] = (int)fmax(round(voxels), 1);
    }
    g_autofree char *radius = g_strdup_printf("%dvox,%dvox,%dvox", rim[0], rim[1], rim[2]);
    vf_image *image = subject->scales.made[0].image, *near = NULL, *trimmed = NULL;
    VF_TRY(vf_job_call(job, "dilate", VF_IMAGES(image), VF_SETTINGS({ "radius", radius }), &near));
    VF_TRY(vf_job_call(job, "mask", VF_IMAGES(image, near), VF_SETTINGS({ "outside", "nan" }),
                       &trimmed));
    vf_job_discard_image(job, near);
    subject->scales = (vf_scales){ 1, { { trimmed } } };
    return VF_OK;
}

static GArray *smaller_starts(const vf_subject *source, const vf_affine *pose)
{
    enum { SIZES = 4, HOPS = 7 };
    GArray *all = g_array_new(FALSE, FALSE, sizeof(vf_candidate));
    for (int i = 0; i < SIZES; i++) {
        vf_candidate start = { *pose };
        vf_enlarge_pose(source, &start.pose, pow(0.92, i));
        g_array_append_val(all, start);
        vf_add_hops(all, source, &start.pose, HOPS, 0.06);
    }
    return all;
}

static bool may_have_swollen(const vf_search *search, const vf_finding *finding)
{
    return search->freedom == VF_FREE_TO_STRETCH && finding->metric == VF_SIMILARITY_CORRELATION &&
           finding->best.merit < VF_STRONG_DETAIL &&
           search->target->size > 1.1 * search->source->size;
}

/* Patches that agree and patches that are opposed cancel in it. */
static double net_merit(const vf_candidate *candidate)
{
    return fmax(candidate->merit, 0) * fabs(candidate->agreement);
}

vf_status vf_refit_bare_source(vf_job *job, const vf_search *search, vf_finding *finding,
                               bool *is_bare)
{
    *is_bare = false;
    if (!may_have_swollen(search, finding))
        return VF_OK;
    vf_subject trimmed = *search->source;
    double surroundings = 0;
    VF_TRY(vf_image_surroundings(trimmed.scales.made[0].image, &surroundings, vf_job_error(job)));
    if (surroundings != 0)
        return VF_OK;

    VF_TRY(trim_blank(job, &trimmed));
    g_autoptr(GArray) all = smaller_starts(&trimmed, &finding->best.pose);
    vf_look look = { finding->spacing, 512, true, .same_sign = true };
    vf_patches patches;
    VF_TRY(vf_cut_patches(job, &trimmed, search->target, look, &patches));
    VF_TRY(vf_climb_all(&patches, (vf_climb){ VF_FREE_TO_STRETCH, 16, 0.03 }, vf_candidates_of(all),
                        (int)all->len));
    vf_keep_best_distinct(all, &trimmed, &finding->best.pose, 1, look.spacing);

    /* The first fit stays if the contrasts really are opposed, as of T2 and T1. */
    vf_candidate fits[] = { finding->best, *vf_candidates_of(all) };
    patches.same_sign = false;
    VF_TRY(vf_climb_all(&patches, (vf_climb){ 0 }, fits, 2));
    *is_bare = vf_contrasts_agree(&fits[1]) && net_merit(&fits[1]) > net_merit(&fits[0]);
    if (*is_bare) {
        *search->source = trimmed;
        finding->best = fits[1];
    }
    return VF_OK;
}
