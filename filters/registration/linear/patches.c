#include "filters/registration/linear/patches.h"

#include "filters/transforms/shifts.h"
#include "patch_information.cl.h"
#include "patch_sampling.cl.h"
#include "patches.cl.h"

enum { CPU_LANES = 16, QUANTITIES = 13, MOST_POINTS = 36, LONGEST_RUN = 128, MOST_BINS = 32 };

/* The share of an image's typical contrast below which a patch is nearly flat. */
#define FAINTEST 0.03

/* Every other point of a cube of 4, or a square of 6. Thin slabs get flatter patches. */
static int lay_out_points(const vf_subject *source, vf_similarity metric, double spacing,
                          float (*offsets)[4])
{
    const vf_grid *grid = vf_subject_grid(source);
    bool is_slice = vf_subject_axes(source) == 2;
    int side = is_slice ? 6 : 4, count = 0;
    if (metric == VF_SIMILARITY_INFORMATION)
        side = 3;
    double step[3];
    for (int axis = 0; axis < 3; axis++)
        step[axis] = fmin(fmax(spacing, 0.6 * grid->spacing[axis]),
                          (double)(grid->size[axis] - 1) * grid->spacing[axis] / (side + 1));
    for (int i = 0; i < side * side * (is_slice ? 1 : side); i++) {
        int place[3] = { i % side, i / side % side, i / side / side };
        if (!is_slice && (place[0] + place[1] + place[2]) % 2)
            continue;
        /* The neighbour lies inward, along each diagonal or axis in turn. */
        int left_out = count % 3;
        for (int axis = 0; axis < 3; axis++) {
            double along = place[axis] - (side - 1) / 2.0;
            offsets[count][axis] = (float)(along * step[axis]);
            offsets[MOST_POINTS + count][axis] =
                (float)((along - (axis != left_out) * copysign(1, along)) * step[axis]);
        }
        count++;
    }
    return count;
}

static vf_buffer *place_centres(vf_job *job, const vf_subject *source, int count)
{
    g_autofree double(*points)[3] = g_malloc_n((size_t)count, sizeof *points);
    g_autofree float *planes = g_new(float, 3 * (size_t)count);
    vf_scatter_points(source, count, points);
    for (int axis = 0; axis < 3; axis++)
        for (int i = 0; i < count; i++)
            planes[axis * count + i] = (float)points[i][axis];
    return vf_job_copy(job, planes, 3 * (size_t)count * sizeof(float));
}

/* From LPS mm to indices. All of space falls onto a slice. */
static vf_affine onto_voxels(const vf_grid *grid)
{
    vf_affine map = vf_grid_world_to_index(grid);
    if (grid->size[2] == 1)
        memset(map.m[2], 0, sizeof map.m[2]);
    return map;
}

static const int64_t *size_of_mask(const vf_subject *subject)
{
    static const int64_t none[3];
    return subject->mask ? vf_image_shape(subject->mask)->grid.size : none;
}

static vf_affine to_mask(const vf_subject *subject, const vf_affine *to_world)
{
    const vf_shape *mask = subject->mask ? vf_image_shape(subject->mask) : NULL;
    vf_affine from_world = onto_voxels(mask ? &mask->grid : vf_subject_grid(subject));
    return vf_affine_then(to_world, &from_world);
}

/* For FOR_EACH_TASK over `count` patches that take about `steps` each. */
static vf_range range_for(const vf_patches *p, int64_t count, int64_t steps)
{
    vf_program_expect_steps(p->program, (double)(count * steps));
    return vf_program_spans(p->program, vf_job_is_gpu(p->job) ? count : count * steps);
}

static int bins_of(const vf_patches *p)
{
    return CLAMP((int)sqrt(p->count * p->points / 12.0), 8, MOST_BINS);
}

#define BIN_SCALE(p, subject)                                                                      \
    VF_VALUE(float, (float)(subject)->low,                                                         \
             (p)->metric == VF_SIMILARITY_INFORMATION                                              \
                 ? (float)((bins_of(p) - 1) / ((subject)->high - (subject)->low))                  \
                 : 0)

vf_status vf_cut_patches(vf_job *job, vf_subject *source, vf_subject *target, vf_look look,
                         vf_patches *out)
{
    float offsets[2 * MOST_POINTS][4] = { 0 };
    vf_patches p = { job,
                     source,
                     target,
                     look.metric,
                     look.spacing,
                     look.count,
                     lay_out_points(source, look.metric, look.spacing, offsets),
                     .same_sign = look.same_sign || look.metric == VF_SIMILARITY_DESCRIPTOR };
    vf_image *image = NULL;
    VF_TRY(vf_scale_at(job, &source->scales, look.spacing, look.at_detail, &image));
    VF_TRY(vf_scale_at(job, &target->scales, look.spacing, look.at_detail, &p.under));
    while (p.count > CPU_LANES && p.count > vf_grid_voxels(&vf_image_shape(image)->grid) / 4)
        p.count /= 2;
    int count = p.count;
    p.program = vf_job_program(job, vf_job_is_gpu(job) ? 1 : CPU_LANES);
    vf_program_add(p.program, patch_sampling_cl);
    vf_program_add(p.program, patches_cl);
    vf_program_define(p.program, "MOST_POINTS", MOST_POINTS);
    vf_program_define(p.program, "MOST_BINS", MOST_BINS);
    vf_program_define(p.program, "DESCRIBES", look.metric == VF_SIMILARITY_DESCRIPTOR);
    if (look.metric == VF_SIMILARITY_INFORMATION)
        vf_program_add(p.program, patch_information_cl);
    p.offsets = vf_job_copy(job, offsets, sizeof offsets);
    p.centres = place_centres(job, source, count);
    p.traits = vf_job_scratch(job, 2 * (size_t)count * sizeof(float));
    p.values = vf_job_scratch(job, (size_t)p.points * (size_t)count * sizeof(float));
    *out = p;

    const vf_grid *grid = &vf_image_shape(image)->grid;
    vf_affine from_world = onto_voxels(grid), onto_mask = to_mask(source, &source->frame);
    vf_affine to_image = vf_affine_then(&source->frame, &from_world);
    return VF_LAUNCH(p.program, "cut_patches", range_for(&p, count, 4 * (int64_t)p.points),
                     VF_IMAGE_IN(image), VF_INT3(grid->size), VF_COLUMNS(to_image),
                     VF_FLOAT(1 / (FAINTEST * source->contrast)), BIN_SCALE(&p, source),
                     VF_IMAGE_IN(source->mask), VF_INT3(size_of_mask(source)),
                     VF_COLUMNS(onto_mask), VF_IN(p.offsets), VF_INT(p.points), VF_IN(p.centres),
                     VF_INT(count), VF_OUT(p.traits), VF_OUT(p.values));
}

static vf_status upload_poses(const vf_patches *p, const vf_affine *poses, int count,
                              vf_buffer **out)
{
    vf_affine from_world = onto_voxels(&vf_image_shape(p->under)->grid);
    void *memory = NULL;
    *out = vf_job_scratch(p->job, (size_t)count * sizeof(float[16]));
    VF_TRY(vf_job_write(p->job, *out, &memory));
    float(*columns)[4][4] = memory;
    for (int i = 0; i < count; i++) {
        vf_affine map = vf_affine_then(&poses[i], &from_world);
        for (int k = 0; k < 4; k++)
            memcpy(columns[i][k], (float[]){ VF_COLUMN_OF(map, k) }, sizeof columns[i][k]);
    }
    return VF_OK;
}

static vf_status total_up(const vf_patches *p, vf_buffer *results, int count, vf_match *matches)
{
    enum { TOTALS = sizeof(vf_match) / sizeof(float) };
    int run = MIN(p->count, LONGEST_RUN), runs = p->count / run;
    vf_buffer *totals = vf_job_scratch(p->job, (size_t)count * (size_t)runs * sizeof(vf_match));
    VF_TRY(VF_LAUNCH(p->program, "total_patches",
                     range_for(p, (int64_t)count * runs * QUANTITIES, run), VF_IN(results),
                     VF_IN(p->centres), VF_INT(p->count), VF_INT(run), VF_INT(count),
                     VF_OUT(totals)));
    const void *memory = NULL;
    VF_TRY(vf_job_read(p->job, totals, &memory));
    const float(*parts)[TOTALS] = memory;
    for (int i = 0; i < count; i++) {
        float sums[TOTALS];
        memcpy(sums, *parts++, sizeof sums);
        for (int r = 1; r < runs; r++, parts++)
            for (int k = 0; k < TOTALS; k++)
                sums[k] += (*parts)[k];
        memcpy(&matches[i], sums, sizeof sums);
    }
    vf_job_discard(p->job, totals);
    return VF_OK;
}

/* The arguments that the kernels which read the target share, after the image and its scale. */
#define PATCHES_AT_POSES(p, onto_mask, maps, poses)                                                \
    VF_IMAGE_IN((p)->target->mask), VF_INT3(size_of_mask((p)->target)), VF_COLUMNS(onto_mask),     \
        VF_IN((p)->offsets), VF_INT((p)->points), VF_IN((p)->centres), VF_INT((p)->count),         \
        VF_IN((p)->traits), VF_IN((p)->values), VF_IN(maps), VF_INT(poses)

static vf_status inform(const vf_patches *p, vf_affine onto_mask, vf_buffer *maps, int poses,
                        vf_buffer *results)
{
    /* With few poses, work-items would queue at one histogram. */
    int bins = bins_of(p), copies = MAX(8 / poses, 1);
    size_t bytes = (size_t)poses * (size_t)(bins * bins) * sizeof(float);
    const int64_t *size = vf_image_shape(p->under)->grid.size;
    vf_buffer *histograms = vf_job_zeros(p->job, (size_t)copies * bytes);
    vf_buffer *tables = vf_job_scratch(p->job, bytes);
    int64_t tasks = (int64_t)poses * p->count, steps = 4 * (int64_t)p->points;
    VF_TRY(VF_LAUNCH(p->program, "count_pairs", range_for(p, tasks, steps), VF_IMAGE_IN(p->under),
                     VF_INT3(size), BIN_SCALE(p, p->target),
                     PATCHES_AT_POSES(p, onto_mask, maps, poses), VF_INT(bins), VF_INT(copies),
                     VF_INOUT(histograms)));
    VF_TRY(VF_LAUNCH(p->program, "rate_pairs", range_for(p, poses, (int64_t)bins * bins * copies),
                     VF_IN(histograms), VF_INT(bins), VF_INT(copies), VF_INT(poses),
                     VF_OUT(tables)));
    VF_TRY(VF_LAUNCH(p->program, "inform_patches", range_for(p, tasks, steps),
                     VF_IMAGE_IN(p->under), VF_INT3(size), BIN_SCALE(p, p->target),
                     PATCHES_AT_POSES(p, onto_mask, maps, poses), VF_INT(bins), VF_IN(tables),
                     VF_OUT(results)));
    vf_job_discard(p->job, histograms);
    vf_job_discard(p->job, tables);
    return VF_OK;
}

static vf_status correlate(const vf_patches *p, vf_affine onto_mask, vf_buffer *maps, int poses,
                           vf_buffer *results)
{
    return VF_LAUNCH(p->program, "correlate_patches",
                     range_for(p, (int64_t)poses * p->count, 4 * (int64_t)p->points),
                     VF_IMAGE_IN(p->under), VF_INT3(vf_image_shape(p->under)->grid.size),
                     VF_FLOAT(1 / (FAINTEST * p->target->contrast)), VF_INT(p->same_sign),
                     PATCHES_AT_POSES(p, onto_mask, maps, poses), VF_OUT(results));
}

vf_status vf_match_patches(const vf_patches *p, const vf_affine *poses, int count,
                           vf_match *matches)
{
    vf_affine to_world = vf_grid_index_to_world(&vf_image_shape(p->under)->grid);
    vf_buffer *maps = NULL;
    vf_buffer *results =
        vf_job_scratch(p->job, (size_t)count * (size_t)p->count * QUANTITIES * sizeof(float));
    VF_TRY(upload_poses(p, poses, count, &maps));
    VF_TRY((p->metric == VF_SIMILARITY_INFORMATION ? inform : correlate)(
        p, to_mask(p->target, &to_world), maps, count, results));
    VF_TRY(total_up(p, results, count, matches));
    vf_job_discard(p->job, maps);
    vf_job_discard(p->job, results);
    return VF_OK;
}
