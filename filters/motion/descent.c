#include "filters/motion/descent.h"

#include "core/base/affine.h"

enum {
    MOST_STEPS = 30,
    TAPS = 64,
    GPU_GROUP_SIZE = 256,
    UNKNOWNS = 8,             /* the pose, and the offset and gain of the brightness */
    UNKNOWNS_WITH_SLOPE = 11, /* which far from the answer would pass for a shift */
};

/* As shares of a level's blur. */
#define ROUGH_TOLERANCE 0.02
#define FINAL_TOLERANCE 0.002

/* As `level` of motion_points.cl. */
struct level_settings {
    float to_index[3][4], margin[3];
    float unit, mean, radius, weight, scale, tolerance;
    int32_t point_count, most_steps, unknowns;
};

static struct level_settings settings_of(const vf_motion_frame *frame, int number)
{
    const vf_motion_reference *r = frame->reference;
    const vf_motion_level *level = &frame->pyramid.levels[number];
    struct level_settings s = {
        .unit = (float)r->unit,
        .mean = (float)r->mean,
        .radius = (float)r->radius,
        .weight = (float)r->weights[number],
        .scale = (float)level->scale,
        .tolerance = (float)((number ? ROUGH_TOLERANCE : FINAL_TOLERANCE) * level->scale),
        .point_count = (int32_t)vf_image_shape(r->points[number])->grid.size[0],
        .most_steps = MOST_STEPS,
        .unknowns = number < frame->pyramid.count - 1 ? UNKNOWNS_WITH_SLOPE : UNKNOWNS,
    };
    vf_affine to_index = vf_grid_world_to_index(&vf_image_shape(level->image)->grid);
    to_index = vf_affine_then(&frame->body_to_world, &to_index);
    for (int row = 0; row < 3; row++) {
        s.margin[row] = (float)level->margin[row];
        for (int column = 0; column < 4; column++)
            s.to_index[row][column] = (float)to_index.m[row][column];
    }
    return s;
}

static vf_status launch(vf_job *job, vf_program *program, const char *kernel,
                        const vf_motion_frame *frame, int number, vf_buffer *fits, int count)
{
    vf_image *image = frame->pyramid.levels[number].image;
    struct level_settings settings = settings_of(frame, number);
    vf_range range = { { (size_t)count }, { vf_job_is_gpu(job) ? GPU_GROUP_SIZE : 1 } };
    vf_program_expect_steps(program, (double)count * settings.point_count * TAPS * MOST_STEPS);
    return VF_LAUNCH(program, kernel, range, VF_IMAGE_IN(image),
                     VF_INT3(vf_image_shape(image)->grid.size),
                     VF_IMAGE_IN(frame->reference->points[number]),
                     VF_BYTES(&settings, sizeof settings), VF_INOUT(fits));
}

vf_status vf_motion_descend(vf_job *job, const vf_motion_frame *frame, int last_level,
                            vf_motion_fit *fits, int count)
{
    vf_program *program = vf_motion_program(job);
    size_t bytes = (size_t)count * sizeof *fits;
    vf_buffer *state = vf_job_scratch(job, bytes);
    void *starts = NULL;
    VF_TRY(vf_job_write(job, state, &starts));
    memcpy(starts, fits, bytes);
    for (int number = frame->pyramid.count - 1; number >= last_level; number--)
        VF_TRY(launch(job, program, "descend", frame, number, state, count));
    /* Sharper levels may have too much noise to tell a good match. */
    int judged = MAX(frame->pyramid.count - 2, MAX(last_level, 1));
    VF_TRY(launch(job, program, "judge", frame, judged, state, count));
    const void *results = NULL;
    VF_TRY(vf_job_read(job, state, &results));
    memcpy(fits, results, bytes);
    return VF_OK;
}
