#include "core/base/axial.h"
#include "core/private/callee.h"
#include "filters/skeletons/labelling.h"

enum units { MM, VOXELS };

struct region_grow {
    vf_numbers seeds;
    int units;
    double lower, upper;
    int64_t connectivity;
};

struct seeds {
    int count;
    int64_t index[VF_MAX_NUMBERS / 2][3];
};

static const vf_param params[] = {
    { VF_PARAM(REALS, struct region_grow, seeds), .min = -1e9, .max = 1e9,
      .help = "Points to grow from, one after another: x,y,z,x,y,z" },
    { VF_PARAM(CHOICE, struct region_grow, units), .def = "mm", .choices = VF_WORDS("mm", "vox"),
      .help = "Seeds are LPS positions in mm, or voxel indices from 0" },
    { VF_PARAM(REAL, struct region_grow, lower), .min = -INFINITY, .max = INFINITY,
      .help = "The least value inside" },
    { VF_PARAM(REAL, struct region_grow, upper), .min = -INFINITY, .max = INFINITY,
      .help = "The greatest value inside" },
    VF_CONNECTIVITY_PARAM(struct region_grow),
    { 0 },
};

static vf_status check(vf_plan *plan, const void *args)
{
    const struct region_grow *r = args;
    if (!r->seeds.count && !vf_plan_input_kind(plan, 1))
        return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                       "give seeds=, or a mask of seeds as the second input");
    VF_TRY(vf_check_connectivity(plan, r->connectivity));
    return vf_check_bounds(plan, "lower", r->lower, "upper", r->upper);
}

static vf_status locate_seeds(vf_plan *plan, const struct region_grow *r, struct seeds *seeds)
{
    const vf_grid *grid = &vf_plan_input(plan, 0)->grid;
    int numbers = r->units == MM && !vf_is_axial(grid) ? 3 : grid->dims;
    if (r->seeds.count % numbers)
        return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                       "seeds has %d numbers, but each seed in this image takes %d", r->seeds.count,
                       numbers);

    vf_affine to_world = vf_grid_index_to_world(grid), to_index = vf_affine_invert(&to_world);
    seeds->count = r->seeds.count / numbers;
    for (int i = 0; i < seeds->count; i++) {
        const double *given = &r->seeds.value[(ptrdiff_t)i * numbers];
        double z = numbers == 3 ? given[2] : r->units == MM ? grid->origin[2] : 0;
        double at[3] = { given[0], given[1], z };
        if (r->units == MM)
            vf_affine_apply(&to_index, (double[]){ given[0], given[1], z }, at);
        for (int axis = 0; axis < 3; axis++) {
            double nearest = floor(at[axis] + 0.5);
            if (!(nearest >= 0 && nearest < (double)grid->size[axis]))
                return vf_fail(vf_plan_error(plan), VF_EDATA,
                               "seed %d is outside the image, at index %.0f of the %.0f along "
                               "%c%s",
                               i + 1, nearest, (double)grid->size[axis], "xyz"[axis],
                               r -> units == MM ? "; seeds are LPS mm unless units=vox" : "");
            seeds->index[i][axis] = (int64_t)nearest;
        }
    }
    return VF_OK;
}

static vf_status plan(vf_plan *plan, const void *args)
{
    const struct region_grow *r = args;
    VF_TRY(locate_seeds(plan, r, vf_plan_new_state(plan, sizeof(struct seeds))));
    VF_TRY(vf_plan_labelling(plan, r->connectivity));
    vf_plan_scratch(plan, 1.125);
    return vf_plan_mask(plan, args);
}

static vf_status seed_bits(vf_job *job, vf_bits *bits)
{
    const struct seeds *seeds = vf_plan_state(vf_job_plan(job));
    if (vf_job_input(job, 1))
        VF_TRY(vf_bits_pack(job, vf_job_input(job, 1), false, bits));
    else
        VF_TRY(vf_bits_zeros(job, &vf_image_shape(vf_job_input(job, 0))->grid, bits));
    uint32_t *words = NULL;
    if (seeds->count)
        VF_TRY(vf_job_write(job, bits->words, (void **)&words));
    for (int i = 0; i < seeds->count; i++) {
        const int64_t *at = seeds->index[i];
        words[(at[2] * bits->size[1] + at[1]) * bits->row_words + at[0] / 32] |= 1U << at[0] % 32;
    }
    return VF_OK;
}

static vf_status run(vf_job *job, const void *args)
{
    const struct region_grow *r = args;
    vf_image *in_range = NULL;
    vf_bits seeds;
    VF_TRY(seed_bits(job, &seeds));
    VF_TRY(
        vf_job_call_once(job, VF_BUILTIN(threshold), VF_IMAGES(vf_job_input(job, 0)),
                         VF_SETTINGS({ "lower", .number = isnan(r->lower) ? -INFINITY : r->lower },
                                     { "upper", .number = isnan(r->upper) ? INFINITY : r->upper }),
                         &in_range));
    return vf_keep_seeded(job, in_range, &seeds, vf_neighbours_of(r->connectivity),
                          vf_job_output(job, 0));
}

const vf_filter vf_filter_region_grow = {
    VF_FILTER_ABI,
    .name = "region-grow",
    .summary = "Mark the values within a range that connect to a seed",
    .details = "Both bounds are inclusive, and either may be left out. NaN is outside. A seed "
               "whose value is out of range grows nothing, and one beyond the image is an error. "
               "In a 2D image a seed is x,y, but in mm it is x,y,z if the slice is not axial.",
    .reference = "sitk.ConnectedThreshold",
    .example = "region-grow scan seeds=4,4,4 units=vox lower=40",
    .inputs =
        VF_PORTS({ "in", VF_IMAGE, "A scalar image", .scalar = true },
                 { "from", VF_IMAGE, "A mask of more seeds", .optional = true, .scalar = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "A uint8 mask" }),
    .params = params,
    .args_size = sizeof(struct region_grow),
    .check = check,
    .plan = plan,
    .run = run,
};
