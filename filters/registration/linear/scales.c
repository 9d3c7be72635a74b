#include "filters/registration/linear/scales.h"

#include "scales.cl.h"

/* Standard deviations, in voxels: of the blur of a scale, and of that which a scan comes with. */
static const double scale_blur = 0.6, own_blur = 0.35;

double vf_mean_spacing(const vf_grid *grid)
{
    const double *s = grid->spacing;
    return grid->size[2] == 1 ? sqrt(s[0] * s[1]) : cbrt(s[0] * s[1] * s[2]);
}

vf_grid vf_coarser_grid(const vf_grid *grid, double spacing)
{
    static const double worth_a_pass = 1.2;
    vf_grid coarser = *grid;
    for (int axis = 0; axis < 3; axis++) {
        if (grid->size[axis] <= 2 || spacing < worth_a_pass * grid->spacing[axis])
            continue;
        double extent = (double)(grid->size[axis] - 1) * grid->spacing[axis];
        coarser.size[axis] = MAX(llround(extent / spacing), 1) + 1;
        coarser.spacing[axis] = extent / (double)(coarser.size[axis] - 1);
    }
    return coarser;
}

static vf_program *program_for(vf_job *job, const vf_image *in)
{
    vf_program *program = vf_job_program(job, vf_job_is_gpu(job) ? 1 : 16);
    vf_program_define_type(program, "IN", vf_image_shape(in)->type);
    vf_program_add(program, scales_cl);
    return program;
}

static vf_status shrink_axis(vf_job *job, vf_image *in, const vf_grid *wanted, int axis,
                             double sigma, vf_image **out)
{
    vf_shape shape = { vf_image_shape(in)->grid, VF_F32, 1 };
    int before = (int)shape.grid.size[axis], after = (int)wanted->size[axis];
    shape.grid.size[axis] = after;
    shape.grid.spacing[axis] = wanted->spacing[axis];
    VF_TRY(vf_job_image(job, &shape, out));

    int taps = MIN((int)ceil(5 * sigma), before);
    g_autofree int32_t *firsts = g_new(int32_t, after);
    g_autofree float *weights = g_new(float, (size_t)after *(size_t)taps);
    for (int place = 0; place < after; place++) {
        double centre = (double)place * (before - 1) / (after - 1), total = 0;
        firsts[place] = CLAMP((int)lround(centre - (taps - 1) / 2.0), 0, before - taps);
        float *own = weights + (size_t)place * (size_t)taps;
        for (int tap = 0; tap < taps; tap++) {
            double away = (firsts[place] + tap - centre) / sigma;
            /* Lowered to end at 0, so that the taps that are left out shift nothing. */
            own[tap] = (float)fmax(exp(-0.5 * away * away) - exp(-0.5 * 2.5 * 2.5), 0);
            total += own[tap];
        }
        for (int tap = 0; tap < taps; tap++)
            own[tap] /= (float)total;
    }

    int64_t apart = 1, voxels = vf_grid_voxels(&shape.grid);
    for (int earlier = 0; earlier < axis; earlier++)
        apart *= shape.grid.size[earlier];
    vf_program *program = program_for(job, in);
    return VF_LAUNCH(
        program, "shrink_axis", vf_program_spans(program, voxels), VF_IMAGE_IN(in),
        VF_IMAGE_OUT(*out), VF_IN(vf_job_copy(job, firsts, (size_t)after * sizeof *firsts)),
        VF_IN(vf_job_copy(job, weights, (size_t)after * (size_t)taps * sizeof *weights)),
        VF_INT(taps), VF_INT(apart), VF_INT(before), VF_INT(after), VF_INT(voxels / apart));
}

static vf_status keep_detail(vf_job *job, vf_image *in, double spacing, vf_image **out)
{
    enum { REACH = 3, SIDE = 2 * REACH + 1, MOST_PAIRS = SIDE * SIDE * SIDE / 2 };
    const vf_grid *grid = &vf_image_shape(in)->grid;
    double radius = 2.6 * spacing;
    int32_t pairs[MOST_PAIRS][4] = { 0 };
    int count = 0;
    for (int i = 0; i < MOST_PAIRS; i++) {
        int32_t *pair = pairs[count];
        double squares = 0;
        for (int axis = 0, rest = i; axis < 3; axis++, rest /= SIDE) {
            pair[axis] = rest % SIDE - REACH;
            squares += abs(pair[axis]) < grid->size[axis]
                           ? pow(pair[axis] * grid->spacing[axis] / radius, 2)
                           : INFINITY;
        }
        if (squares < 1) {
            pair[3] = (int32_t)ceil(1000 * (1 - squares));
            count++;
        }
    }
    VF_TRY(vf_job_image(job, vf_image_shape(in), out));
    vf_program *program = program_for(job, in);
    int64_t voxels = vf_grid_voxels(grid);
    vf_program_expect_steps(program, 2.0 * count * (double)voxels);
    return VF_LAUNCH(program, "keep_detail", vf_program_spans(program, voxels), VF_IMAGE_IN(in),
                     VF_IMAGE_OUT(*out), VF_INT3(grid->size),
                     VF_IN(vf_job_copy(job, pairs, sizeof pairs)), VF_INT(count));
}

static vf_status make_scale(vf_job *job, const vf_scales *scales, double spacing, vf_image **out)
{
    /* From a finer scale than this the blur would be too narrow to interpolate with. */
    static const double least_ratio = 1.4;
    const struct vf_scale *from = &scales->made[0];
    for (int i = 1; i < scales->count; i++) {
        const struct vf_scale *made = &scales->made[i];
        if (made->spacing * least_ratio <= spacing && made->spacing > from->spacing)
            from = made;
    }
    const vf_grid *own = &vf_image_shape(scales->made[0].image)->grid;
    const vf_grid *start = &vf_image_shape(from->image)->grid;
    vf_grid wanted = vf_coarser_grid(own, spacing);
    *out = from->image;
    for (int axis = 2; axis >= 0; axis--) {
        if (wanted.size[axis] == start->size[axis])
            continue;
        double has = start->size[axis] < own->size[axis] ? scale_blur : own_blur;
        double needs = scale_blur * spacing / start->spacing[axis];
        vf_image *in = *out;
        VF_TRY(
            shrink_axis(job, in, &wanted, axis, sqrt(fmax(needs * needs - has * has, 0.36)), out));
        if (in != from->image)
            vf_job_discard_image(job, in);
    }
    return VF_OK;
}

vf_status vf_scale_at(vf_job *job, vf_scales *scales, double spacing, bool only_detail,
                      vf_image **out)
{
    struct vf_scale scale = { .spacing = spacing };
    int index = 1;
    while (index < scales->count && scales->made[index].spacing != spacing)
        index++;
    if (index < scales->count)
        scale = scales->made[index];
    else
        VF_TRY(make_scale(job, scales, spacing, &scale.image));
    if (only_detail && !scale.detail)
        VF_TRY(keep_detail(job, scale.image, spacing, &scale.detail));
    if (index < VF_MOST_SCALES) {
        scales->made[index] = scale;
        scales->count = MAX(scales->count, index + 1);
    }
    *out = only_detail ? scale.detail : scale.image;
    return VF_OK;
}
