#include "core/base/affine.h"
#include "core/base/axial.h"
#include "core/private/motion.h"
#include "filters/registration/deformable/deformable.h"
#include "filters/registration/initial.h"
#include "filters/registration/linear/linear.h"
#include "filters/registration/prepare.h"
#include "filters/transforms/input.h"

enum { IN, FIXED, FIXED_MASK, MOVING_MASK, INITIAL };
enum { OUT, TRANSFORM, QUALITY };
enum { BEFORE, AFTER, OVERLAP, LEAST_JACOBIAN, COLUMNS };
enum { RIGID, AFFINE, DEFORMABLE };

/* Kernels index with 32 bits, and a patch needs room. */
enum { MOST_VOXELS = 1 << 30, LEAST_SIDE = 4 };

/* Red, green, blue and alpha. */
enum { MOST_COMPONENTS = 4 };

struct register_keys {
    int model;
    vf_similarity metric;
    vf_interpolation interpolation;
    double outside;
};

static const vf_param params[] = {
    { VF_PARAM(CHOICE, struct register_keys, model), .def = "rigid",
      .choices = VF_WORDS("rigid", "affine", "deformable"),
      .help = "How the image may move; each includes those before it" },
    { VF_PARAM(CHOICE, struct register_keys, metric), .def = "auto",
      .choices = VF_WORDS("auto", "correlation", "information", "descriptor"),
      .help = "What is made alike: local correlation, mutual information or a descriptor of "
              "self-similarity" },
    VF_INTERPOLATION_PARAMS(struct register_keys),
    { 0 },
};

static vf_status check_image(vf_plan *plan, int image, int mask, const char *name)
{
    vf_error **err = vf_plan_error(plan);
    const vf_grid *grid = &vf_plan_input(plan, image)->grid;
    const vf_shape *mask_shape = vf_plan_input(plan, mask);
    if (vf_grid_voxels(grid) > MOST_VOXELS)
        return vf_fail(err, VF_EDATA, "the %s image has over %d voxels; `resample` it first", name,
                       MOST_VOXELS);
    if (vf_plan_input(plan, image)->components > MOST_COMPONENTS)
        return vf_fail(err, VF_EDATA,
                       "the %s image is neither grey nor colour; pick a component with `split`",
                       name);
    if (MIN(grid->size[0], grid->size[1]) < LEAST_SIDE)
        return vf_fail(err, VF_EDATA,
                       "the %s image needs at least %d voxels along x and y; if it is a slice "
                       "that stands on edge, `permute` its thin axis to z",
                       name, LEAST_SIDE);
    if (mask_shape && !vf_grid_matches(grid, &mask_shape->grid))
        return vf_fail(err, VF_EDATA,
                       "%s-mask must lie on the grid of the %s image; `resample` it like that",
                       name, name);
    return VF_OK;
}

static vf_table *new_quality(const vf_plan *plan G_GNUC_UNUSED, const void *args G_GNUC_UNUSED)
{
    return vf_table_new(
        VF_WORDS("similarity_before", "similarity_after", "overlap", "least_jacobian"));
}

static vf_status check(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    vf_plan_columns(plan, new_quality);
    return VF_OK;
}

static vf_status plan(vf_plan *plan, const void *args)
{
    const vf_grid *moving = &vf_plan_input(plan, IN)->grid;
    const vf_grid *fixed = &vf_plan_input(plan, FIXED)->grid;
    VF_TRY(check_image(plan, IN, MOVING_MASK, "moving"));
    VF_TRY(check_image(plan, FIXED, FIXED_MASK, "fixed"));
    if ((moving->size[2] == 1) != (fixed->size[2] == 1))
        return vf_fail(vf_plan_error(plan), VF_EDATA,
                       "one image is a slice and the other a volume; take a `slice` of the volume");
    double ratio = (double)vf_grid_voxels(fixed) / (double)vf_grid_voxels(moving);
    const struct register_keys *keys = args;
    double for_field = keys->model == DEFORMABLE ? vf_deformable_bytes(fixed) : 0;
    vf_plan_scratch(plan,
                    2 * sizeof(float) * (1 + ratio) + for_field / (double)vf_grid_voxels(moving));
    vf_plan_effort(plan, 50);
    return vf_plan_gather(plan, fixed, NULL, VF_SAMPLING_OF(keys));
}

static vf_status pose_problem(vf_job *job, vf_similarity metric, vf_registration_problem *out)
{
    const vf_grid *moving = &vf_image_shape(vf_job_input(job, IN))->grid;
    const vf_grid *fixed = &vf_image_shape(vf_job_input(job, FIXED))->grid;
    bool is_flat = fixed->size[2] == 1 && vf_is_axial(fixed) && vf_is_axial(moving);
    *out = (vf_registration_problem){ .metric = metric, .dims = is_flat ? 2 : 3 };
    VF_TRY(vf_prepare_scan(job, vf_job_input(job, FIXED), &out->fixed));
    VF_TRY(vf_prepare_scan(job, vf_job_input(job, IN), &out->moving));
    VF_TRY(vf_prepare_mask(job, vf_job_input(job, FIXED_MASK), &out->fixed_mask));
    VF_TRY(vf_prepare_mask(job, vf_job_input(job, MOVING_MASK), &out->moving_mask));
    out->affine = vf_affine_of_headers(out);
    return VF_OK;
}

/* The caller owns *out. */
static vf_status find_transform(vf_job *job, const struct register_keys *keys,
                                vf_registration_problem *problem, vf_transform **out,
                                double quality[COLUMNS])
{
    vf_error **err = vf_job_error(job);
    VF_AUTO(vf_transform) start = NULL;
    VF_TRY(vf_transform_new_affine(problem->dims, &problem->affine, &start, err));
    vf_linear linear;
    vf_linear_options options = {
        .is_rigid = keys->model == RIGID,
        .trusts_start = vf_job_input_value(job, INITIAL).object != NULL,
        .is_rough = keys->model == DEFORMABLE,
    };
    VF_TRY(vf_register_linear(job, problem, options, &linear));
    quality[OVERLAP] = linear.overlap;
    quality[LEAST_JACOBIAN] = fabs(vf_affine_determinant(&problem->affine));
    VF_TRY(keys->model == DEFORMABLE
               ? vf_register_deformable(job, problem, out, &quality[LEAST_JACOBIAN])
               : vf_transform_new_affine(problem->dims, &problem->affine, out, err));
    VF_TRY(vf_similarity_through(job, &linear, start, &quality[BEFORE]));
    return vf_similarity_through(job, &linear, *out, &quality[AFTER]);
}

static vf_status note_grid(vf_job *job, int input, vf_side side, vf_transform **transform)
{
    const vf_image *image = vf_job_input(job, input);
    vf_space space = vf_image_space(image);
    VF_AUTO(vf_transform) bare = VF_MOVE(*transform);
    return vf_transform_with_grid(bare, side, &vf_image_shape(image)->grid, &space, transform,
                                  vf_job_error(job));
}

static vf_status run(vf_job *job, const void *args)
{
    const struct register_keys *keys = args;
    vf_registration_problem problem;
    VF_AUTO(vf_transform) transform = NULL;
    VF_AUTO(vf_transform) applied = NULL;
    VF_TRY(pose_problem(job, keys->metric, &problem));
    if (vf_job_input_value(job, INITIAL).object)
        VF_TRY(vf_start_from_initial(job, INITIAL, vf_job_input(job, IN), &problem, &applied));
    double numbers[COLUMNS];
    VF_TRY(find_transform(job, keys, &problem, &transform, numbers));
    if (applied)
        VF_TRY(
            vf_include_initial(job, applied, problem.fixed, &transform, &numbers[LEAST_JACOBIAN]));
    VF_AUTO(vf_table) quality = new_quality(NULL, NULL);
    vf_table_add_row(quality, numbers);
    vf_job_set_output_table(job, QUALITY, quality);
    VF_TRY(note_grid(job, FIXED, VF_FIXED, &transform));
    VF_TRY(note_grid(job, IN, VF_MOVING, &transform));
    vf_job_set_output_value(job, TRANSFORM, (vf_value){ VF_TRANSFORM, .transform = transform });
    vf_image_follow_motion(vf_job_output(job, OUT), vf_transform_affine(transform));
    const vf_gather *gather = vf_plan_state(vf_job_plan(job));
    return vf_pull_through(job, transform, vf_job_input(job, IN), vf_job_output(job, OUT),
                           gather->used);
}

const vf_filter vf_filter_register = {
    VF_FILTER_ABI,
    .name = "register",
    .summary = "Align an image with another: rigid, affine or deformable",
    .details = "It finds its own start from any orientation and offset, unless `initial` gives "
               "one. Contrasts may differ, and either image may show only a part of the other. "
               "Colour is compared by its luminance. NaN and the padding of a CT count as missing. "
               "Blank or unrelated images are an "
               "error. The same input gives the same bits on one device.",
    .reference = "sitk.Resample with the transform, for `out`",
    .example = "register scan scan model=affine",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "The image that moves" },
                       { "fixed", VF_IMAGE, "The image that it is aligned with", .any_grid = true },
                       { "fixed-mask", VF_IMAGE, "Where the fixed image counts", .optional = true,
                         .any_grid = true, .scalar = true },
                       { "moving-mask", VF_IMAGE, "Where the moving image counts", .optional = true,
                         .any_grid = true, .scalar = true },
                       { "initial", VF_TRANSFORM_OR_FIELD,
                         "A transform to start from; the result includes it", .optional = true,
                         .any_grid = true }),
    .outputs =
        VF_PORTS({ "out", VF_IMAGE, "The moved image on the fixed grid, of the same type" },
                 { "transform", VF_TRANSFORM, "What moved it, for `transform` and `write`" },
                 { "quality", VF_TABLE,
                   "One row: similarity_before, similarity_after, overlap, least_jacobian" }),
    .params = params,
    .args_size = sizeof(struct register_keys),
    .flags = VF_ON_SECOND_GRID,
    .check = check,
    .plan = plan,
    .run = run,
    .label_set = vf_keep_label_set,
};
