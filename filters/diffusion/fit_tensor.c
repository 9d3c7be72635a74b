#include "filters/diffusion/design.h"
#include "fit_tensor.cl.h"

#include <inttypes.h>
#include <voxflow/kernel.h>

enum { FA, MD, COLOUR, TENSOR, OUTPUTS };

/* The frames are kept in batches of voxels, since devices limit the size of one buffer. */
enum { BATCH_BYTES = 128 << 20, BATCH_ALIGNMENT = 64 };

struct scan {
    GArray *weightings; /* of the frames that count */
    GPtrArray *batches; /* images with a row for each frame, of the logs of `batch_voxels` voxels */
    int64_t voxels, batch_voxels;
    int64_t traces;
};

static void free_scan(void *state)
{
    struct scan *scan = state;
    g_array_unref(scan->weightings);
    g_ptr_array_unref(scan->batches);
    g_free(scan);
}

static vf_status plan(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    const int64_t frames = vf_plan_frames(plan).count;
    if (frames < VF_TENSOR_UNKNOWNS || frames == VF_OPEN_ENDED)
        return vf_fail(vf_plan_error(plan), VF_EDATA,
                       "a tensor takes a diffusion scan with a known number of frames, at least %d",
                       VF_TENSOR_UNKNOWNS);
    const vf_grid *grid = &vf_plan_input(plan, 0)->grid;
    vf_plan_scratch(plan, (double)frames * sizeof(float));
    VF_TRY(vf_plan_output(plan, FA, &(vf_shape){ *grid, VF_F32, 1 }));
    VF_TRY(vf_plan_output(plan, MD, &(vf_shape){ *grid, VF_F32, 1 }));
    VF_TRY(vf_plan_output(plan, COLOUR, &(vf_shape){ *grid, VF_U8, 3 }));
    return vf_plan_output(plan, TENSOR, &(vf_shape){ *grid, VF_F32, 6 });
}

static vf_status start_scan(vf_job *job)
{
    const int64_t frames = vf_plan_frames(vf_job_plan(job)).count;
    struct scan *scan = g_new(struct scan, 1);
    *scan = (struct scan){
        .weightings = g_array_new(FALSE, FALSE, sizeof(vf_weighting)),
        .batches = g_ptr_array_new_with_free_func((GDestroyNotify)vf_image_unref),
        .voxels = vf_grid_voxels(&vf_image_shape(vf_job_input(job, 0))->grid),
    };
    vf_plan_set_state(vf_job_plan(job), scan, free_scan);
    const int64_t count = scan->voxels * frames / (BATCH_BYTES / (int64_t)sizeof(float)) + 1;
    scan->batch_voxels = (scan->voxels / count / BATCH_ALIGNMENT + 1) * BATCH_ALIGNMENT;
    const vf_shape shape = {
        vf_grid_make(3, BATCH_ALIGNMENT, scan->batch_voxels / BATCH_ALIGNMENT, frames), VF_F32, 1
    };
    for (int64_t first = 0; first < scan->voxels; first += scan->batch_voxels) {
        vf_image *batch = NULL;
        VF_TRY(vf_image_new(&shape, &batch, vf_job_error(job)));
        g_ptr_array_add(scan->batches, batch);
    }
    for (int output = 0; output < OUTPUTS; output++) {
        vf_image *map = vf_job_output(job, output);
        if (map)
            vf_image_set_meta(map, VF_GRADIENT_KEY, NULL);
    }
    return VF_OK;
}

static vf_program *make_program(vf_job *job)
{
    vf_program *program = vf_job_program(job, vf_job_is_gpu(job) ? 1 : 16);
    vf_program_define_type(program, "IN", vf_plan_input(vf_job_plan(job), 0)->type);
    vf_program_add(program, fit_tensor_cl);
    return program;
}

static vf_status run(vf_job *job, const void *args G_GNUC_UNUSED)
{
    vf_image *in = vf_job_input(job, 0);
    vf_weighting weighting;
    const vf_weighting_state state = vf_image_weighting(in, &weighting);
    if (state != VF_KNOWN_WEIGHTING)
        return vf_fail(vf_job_error(job), VF_EDATA, "frame %" PRId64 " %s", vf_job_frame(job),
                       state == VF_NO_WEIGHTING
                           ? "has no b-value and gradient; a NIfTI file needs a .bval and a .bvec "
                             "of its own name"
                           : "has lost its gradient, as in a warp or a blend of frames; fit the "
                             "tensor before that step");
    if (vf_job_is_first_frame(job))
        VF_TRY(start_scan(job));
    struct scan *scan = vf_plan_state(vf_job_plan(job));
    const double *gradient = weighting.gradient;
    if (weighting.b_value > VF_MOST_UNWEIGHTED_B && !gradient[0] && !gradient[1] && !gradient[2]) {
        scan->traces++;
        return VF_OK;
    }
    vf_program *program = make_program(job);
    for (guint batch = 0; batch < scan->batches->len; batch++) {
        const int64_t first = batch * scan->batch_voxels;
        const int64_t count = MIN(scan->batch_voxels, scan->voxels - first);
        VF_TRY(VF_LAUNCH(program, "keep_logs", vf_program_spans(program, count),
                         VF_IN(vf_image_buffer(in)), VF_LONG(first), VF_LONG(count),
                         VF_INOUT(vf_image_buffer(scan->batches->pdata[batch])),
                         VF_LONG(scan->weightings->len * scan->batch_voxels)));
    }
    g_array_append_val(scan->weightings, weighting);
    return VF_OK;
}

static vf_arg map_of(vf_job *job, int output)
{
    return VF_INOUT(vf_image_buffer(vf_job_output(job, output)));
}

static vf_status finish(vf_job *job, const void *args G_GNUC_UNUSED)
{
    const struct scan *scan = vf_plan_state(vf_job_plan(job));
    const guint frames = scan->weightings->len;
    g_autofree vf_design_row *rows = g_new(vf_design_row, frames);
    double greatest_b = 0;
    if (scan->traces > 0)
        vf_plan_warn(
            vf_job_plan(job),
            "frames with a b-value but no gradient, such as a trace, are left out: %" PRId64,
            scan->traces);
    VF_TRY(vf_tensor_design((const vf_weighting *)scan->weightings->data, frames, rows, &greatest_b,
                            vf_job_error(job)));
    vf_buffer *design = vf_job_copy(job, rows, frames * sizeof *rows);
    vf_program *program = make_program(job);
    for (guint batch = 0; batch < scan->batches->len; batch++) {
        const int64_t first = batch * scan->batch_voxels;
        const int64_t count = MIN(scan->batch_voxels, scan->voxels - first);
        VF_TRY(VF_LAUNCH(program, "fit_tensors", vf_program_spans(program, count),
                         VF_IN(vf_image_buffer(scan->batches->pdata[batch])),
                         VF_LONG(scan->batch_voxels), VF_IN(design), VF_INT(frames),
                         VF_FLOAT(1 / greatest_b), VF_LONG(first), VF_LONG(count), map_of(job, FA),
                         map_of(job, MD), map_of(job, COLOUR), map_of(job, TENSOR)));
    }
    vf_plan_set_state(vf_job_plan(job), NULL, NULL);
    return VF_OK;
}

const vf_filter vf_filter_fit_tensor = {
    VF_FILTER_ABI,
    .name = "fit-tensor",
    .summary = "Fit a diffusion tensor to each voxel, for FA, MD and colour maps",
    .details =
        "The frames bring their b-values and gradients from DICOM, NRRD, or a .bval and a "
        ".bvec. The fit is by least squares on the log signal, weighted by the square of the "
        "signal that a plain fit predicts. Signals under 0.0001 count as that, and "
        "negative eigenvalues as 0 in the maps. Frames with a b-value over 50 but no "
        "gradient are left out. Directions are the patient's, however the voxels are stored.",
    .reference = "dipy.reconst.dti.TensorModel with fit_method=\"WLS\"",
    .example = "fit-tensor dwi",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "The frames of a diffusion scan", .scalar = true }),
    .outputs =
        VF_PORTS({ "fa", VF_IMAGE, "Fractional anisotropy, from 0 to 1" },
                 { "md", VF_IMAGE, "Mean diffusivity in mm2/s" },
                 { "colour", VF_IMAGE,
                   "FA times the main direction as RGB: left-right, front-back and up-down" },
                 { "tensor", VF_IMAGE, "Dxx, Dxy, Dxz, Dyy, Dyz and Dzz in LPS, in mm2/s" }),
    .flags = VF_GATHERS_FRAMES,
    .plan = plan,
    .run = run,
    .finish = finish,
};
