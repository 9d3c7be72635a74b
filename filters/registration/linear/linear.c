#include "filters/registration/linear/linear.h"

#include "core/base/affine.h"
#include "filters/registration/linear/bare.h"
#include "filters/registration/prepare.h"

enum { FINE_PATCHES = 4096 };

static void normal_of(const vf_grid *grid, double normal[3])
{
    const double *d = grid->direction;
    double v[3] = { d[3] * d[7] - d[6] * d[4], d[6] * d[1] - d[0] * d[7],
                    d[0] * d[4] - d[3] * d[1] };
    for (int i = 0; i < 3; i++)
        normal[i] = v[i] / sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
}

vf_affine vf_affine_of_headers(const vf_registration_problem *problem)
{
    const vf_grid *fixed = &vf_image_shape(problem->fixed)->grid;
    const vf_grid *moving = &vf_image_shape(problem->moving)->grid;
    if (fixed->size[2] > 1 || problem->dims == 2)
        return VF_IDENTITY;
    double a[3], b[3], start[3], height = 0;
    normal_of(fixed, a);
    normal_of(moving, b);
    double cosine = a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    vf_affine tilt =
        vf_quaternion_turn((double[]){ cosine + copysign(1, cosine), a[1] * b[2] - a[2] * b[1],
                                       a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0] });
    vf_affine_apply(&tilt, fixed->origin, start);
    for (int i = 0; i < 3; i++)
        height += (moving->origin[i] - start[i]) * b[i];
    for (int i = 0; i < 3; i++)
        tilt.m[i][3] = height * b[i];
    return tilt;
}

static vf_affine pose_of(const vf_linear *linear, const vf_registration_problem *problem)
{
    vf_affine affine = problem->affine;
    if (problem->dims == 2)
        affine.m[2][3] =
            linear->subjects[VF_MOVING].frame.m[2][3] - linear->subjects[VF_FIXED].frame.m[2][3];
    if (linear->source == VF_MOVING)
        affine = vf_affine_invert(&affine);
    return vf_affine_then(&linear->subjects[linear->source].frame, &affine);
}

static vf_affine affine_of(const vf_linear *linear, const vf_affine *pose, int dims)
{
    vf_affine to_frame = vf_affine_invert(&linear->subjects[linear->source].frame);
    vf_affine affine = vf_affine_then(&to_frame, pose);
    if (linear->source == VF_MOVING)
        affine = vf_affine_invert(&affine);
    for (int i = 0; dims == 2 && i < 4; i++) {
        affine.m[2][i] = i == 2;
        affine.m[i % 2][2] = 0;
    }
    return affine;
}

static vf_status refine(vf_job *job, const vf_search *search, vf_look look, double last,
                        vf_candidate *best)
{
    do {
        look.spacing = look.spacing < 2.5 * last ? last : look.spacing / 2;
        vf_patches patches;
        VF_TRY(vf_cut_patches(job, search->source, search->target, look, &patches));
        vf_climb rough = { search->freedom, 10, 0.01 }, exact = { search->freedom, 30, 0.002 };
        VF_TRY(vf_climb_all(&patches, look.spacing == last ? exact : rough, best, 1));
    } while (look.spacing > last);
    return VF_OK;
}

/* Whether no axis is stretched about 2.5 times as much as another, nor all of them 3 times. */
static bool is_plausible(const vf_search *search, const vf_affine *pose)
{
    vf_affine back = vf_affine_invert(&search->given), change = vf_affine_then(pose, &back);
    vf_affine inverse = vf_affine_invert(&change);
    int axes = vf_subject_axes(search->source);
    double grown = 0, shrunk = 0;
    for (int row = 0; row < axes; row++)
        for (int column = 0; column < axes; column++) {
            grown += change.m[row][column] * change.m[row][column] / axes;
            shrunk += inverse.m[row][column] * inverse.m[row][column] / axes;
        }
    return vf_affine_determinant(&change) > 0 && grown * shrunk < 2 && fmax(grown, shrunk) < 9;
}

static vf_status refuse_mismatch(vf_job *job, bool has_start)
{
    return vf_fail(vf_job_error(job), VF_EDATA,
                   "the registration failed: %s. The images may be unrelated, or share too "
                   "little anatomy; if they belong together, %s",
                   has_start ? "the best pose near `initial` matches no better than wrong ones"
                             : "no pose matches clearly better than others",
                   has_start ? "check `initial` or drop it"
                             : "give masks of what they share, or a rough transform as `initial`");
}

vf_status vf_register_linear(vf_job *job, vf_registration_problem *problem,
                             vf_linear_options options, vf_linear *out)
{
    vf_subject *fixed = &out->subjects[VF_FIXED], *moving = &out->subjects[VF_MOVING];
    VF_TRY(vf_survey_subject(job, problem->fixed, problem->fixed_mask, "fixed", fixed));
    VF_TRY(vf_survey_subject(job, problem->moving, problem->moving_mask, "moving", moving));
    out->source = moving->size < 0.95 * fixed->size ? VF_MOVING : VF_FIXED;
    vf_search search = {
        &out->subjects[out->source],
        &out->subjects[!out->source],
        pose_of(out, problem),
        options.trusts_start,
        options.is_rigid ? VF_FREE_TO_TURN : VF_FREE_TO_STRETCH,
        fmax(vf_mean_spacing(vf_subject_grid(fixed)), vf_mean_spacing(vf_subject_grid(moving))),
    };
    vf_finding finding;
    VF_TRY(vf_search_poses(job, &search, &finding));
    if (!finding.is_a_match)
        return refuse_mismatch(job, options.trusts_start);
    if (problem->metric == VF_SIMILARITY_AUTO && finding.metric == VF_SIMILARITY_INFORMATION)
        problem->metric = finding.metric;
    bool is_bare = false;
    VF_TRY(vf_refit_bare_source(job, &search, &finding, &is_bare));
    /* The blank would draw a field outward too. */
    if (is_bare)
        *(out->source == VF_FIXED ? &problem->fixed : &problem->moving) =
            search.source->scales.made[0].image;
    bool contrasts_agree = is_bare || vf_contrasts_agree(&finding.best);
    /* Where they do not, an outline that may stretch creeps to another unless detail holds it. */
    vf_look look = { finding.spacing, FINE_PATCHES, !contrasts_agree && !options.is_rigid,
                     problem->metric, is_bare };
    out->spacing = fmax(finding.spacing / 2, search.finest);
    VF_TRY(refine(job, &search, look,
                  options.is_rough || look.at_detail ? out->spacing : search.finest,
                  &finding.best));
    if (!is_plausible(&search, &finding.best.pose))
        return vf_fail(vf_job_error(job), VF_EDATA,
                       "the registration failed: the best fit squashes the image beyond belief. "
                       "Check both images' spacing, or use model=rigid");
    out->overlap = finding.best.overlap;
    problem->affine = affine_of(out, &finding.best.pose, problem->dims);
    /* So the patches of vf_similarity_through lie where both images are. */
    if (out->source == VF_MOVING) {
        vf_affine back = vf_affine_invert(&problem->affine);
        vf_borrow_structure(fixed, moving, &back);
    }
    return VF_OK;
}

vf_status vf_similarity_through(vf_job *job, vf_linear *linear, const vf_transform *transform,
                                double *similarity)
{
    vf_subject *fixed = &linear->subjects[VF_FIXED], *moving = &linear->subjects[VF_MOVING];
    vf_patches patches;
    VF_TRY(
        vf_cut_patches(job, fixed, moving, (vf_look){ linear->spacing, FINE_PATCHES }, &patches));
    vf_candidate in_place = { fixed->frame };
    vf_subject moved = *moving;
    if (vf_transform_affine(transform)) {
        in_place.pose = vf_affine_then(&fixed->frame, vf_transform_affine(transform));
    } else {
        vf_grid grid = vf_coarser_grid(vf_subject_grid(fixed), linear->spacing);
        patches.target = &moved;
        VF_TRY(vf_pull_prepared(job, transform, patches.under, &grid, &patches.under));
        if (moved.mask)
            VF_TRY(vf_pull_prepared(job, transform, moving->mask, &grid, &moved.mask));
    }
    VF_TRY(vf_climb_all(&patches, (vf_climb){ 0 }, &in_place, 1));
    /* A field leaves the images overlapping, but perhaps in a layer too thin for a patch. */
    bool is_unknown = !vf_transform_affine(transform) && in_place.overlap == 0;
    *similarity = is_unknown ? NAN : in_place.similarity;
    return VF_OK;
}
