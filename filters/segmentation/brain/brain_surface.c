/* The work is small and mostly serial, and does not grow with the scan, so the host does it. */
#include "filters/segmentation/brain/outline.h"
#include "filters/segmentation/brain/plausibility.h"
#include "filters/segmentation/brain/starts.h"

static const double stiffness_per_mm = 0.275;

struct brain_surface {
    vf_lengths separation;
};

static const vf_param params[] = {
    { VF_PARAM(LENGTHS, struct brain_surface, separation), .def = "4", .min = 0, .max = 20,
      .slider_max = 10,
      .help = "More cuts wider bridges to the scalp, and gives a smoother surface" },
    { 0 },
};

static vf_status plan(vf_plan *plan, const void *args)
{
    const vf_grid *grid = &vf_plan_input(plan, 0)->grid;
    double voxels[3];
    VF_TRY(vf_coarse_scan_check(grid, vf_plan_error(plan)));
    VF_TRY(vf_plan_voxels(plan, "separation", &((const struct brain_surface *)args)->separation,
                          voxels));
    float *stiffness = vf_plan_new_state(plan, sizeof *stiffness);
    for (int axis = 0; axis < 3; axis++)
        *stiffness += (float)(stiffness_per_mm * voxels[axis] * grid->spacing[axis] / 3);
    return VF_OK;
}

/*
 * A blurred skull lets the outline leak, so the likeliest start gets a second, cautious attempt. It
 * may also lie in a shoulder, so the others follow.
 */
static vf_status find_brain(vf_job *job, const vf_coarse_scan *scan, vf_brain_search *search)
{
    double starts[VF_BRAIN_STARTS][3];
    int count = 0;
    VF_TRY(vf_brain_starts(scan, starts, &count, vf_job_error(job)));
    const char *first_doubt = NULL;
    for (int attempt = 0; count > 0 && attempt <= count; attempt++) {
        search->caution = attempt == 1 ? 2 : 1;
        VF_TRY(vf_find_outline(job, scan, starts[MAX(attempt - 1, 0)], search));
        const char *doubt = vf_doubt_about_brain(search);
        if (!doubt)
            return VF_OK;
        first_doubt = first_doubt ? first_doubt : doubt;
    }
    return vf_fail(vf_job_error(job), VF_EDATA,
                   "no brain was found: the likeliest tissue %s; is this a T1-weighted MR scan of "
                   "a head?",
                   first_doubt ? first_doubt : "is too little");
}

static vf_status run(vf_job *job, const void *args G_GNUC_UNUSED)
{
    vf_error **err = vf_job_error(job);
    vf_coarse_scan scan;
    VF_TRY(vf_coarse_scan_read(vf_job_input(job, 0), &scan, err));
    VF_AUTO(vf_volume) voxels = scan.voxels;
    g_autofree vf_brain_search *search = g_try_new0(vf_brain_search, 1);
    if (!search)
        return vf_fail(err, VF_ENOMEM, "there is no memory for the search");
    vf_rays_init(&search->rays);
    search->stiffness = *(const float *)vf_plan_state(vf_job_plan(job));
    VF_TRY(find_brain(job, &scan, search));
    vf_take_in_fluid(search);

    VF_AUTO(vf_mesh) mesh = NULL;
    VF_TRY(vf_rays_mesh(&search->rays, search->centre, search->radii, &mesh, err));
    vf_job_set_output_mesh(job, 0, mesh);
    return VF_OK;
}

const vf_filter vf_filter_brain_surface = {
    VF_FILTER_ABI,
    .name = "brain-surface",
    .summary = "Find the surface of the brain in a T1 scan of a head",
    .details = "The surface takes in the ventricles, the sulci and the fluid next to the cortex. "
               "It needs no template or model, and no correction of bias, and the head may lie in "
               "any orientation. It fails if what it finds lacks the border, the fluid or the "
               "shape of a brain. It works at 2 mm, on the host, and ends near where the scan "
               "does. The ready pipeline `brain_mask` makes a mask of it.",
    .example = "brain-surface head",
    .inputs =
        VF_PORTS({ "in", VF_IMAGE, "A T1-weighted MR volume", .scalar = true, .by_region = true }),
    .outputs = VF_PORTS({ "out", VF_MESH, "A closed surface" }),
    .params = params,
    .args_size = sizeof(struct brain_surface),
    .flags = VF_ON_HOST,
    .plan = plan,
    .run = run,
};
