#include "filters/skeletons/common.h"
#include "log_compress.cl.h"

enum peak { OF_FRAME, SO_FAR };

struct log_compress {
    double range, reference;
    enum peak peak;
};

static const vf_param params[] = {
    { VF_PARAM(REAL, struct log_compress, range), .def = "60", .min = 0, .max = 1000,
      .slider_max = 100, .help = "The dynamic range in dB; weaker echoes become -range" },
    { VF_PARAM(REAL, struct log_compress, reference), .min = 1e-30, .max = 1e30,
      .help = "The amplitude of 0 dB; by default the peak" },
    { VF_PARAM(CHOICE, struct log_compress, peak), .def = "frame",
      .choices = VF_WORDS("frame", "stream"),
      .help = "Whether the peak is that of each frame, or the highest of the stream so far" },
    { 0 },
};

static vf_status check(vf_plan *plan, const void *args)
{
    const struct log_compress *l = args;
    if (l->peak == SO_FAR && !isnan(l->reference))
        return vf_fail(vf_plan_error(plan), VF_EUSAGE, "give either reference= or peak=stream");
    if (l->peak != SO_FAR)
        vf_plan_history(plan, 0);
    return VF_OK;
}

static vf_status plan(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    const vf_shape *in = vf_plan_input(plan, 0);
    if (in->components > 2)
        return vf_fail(vf_plan_error(plan), VF_EDATA,
                       "the input must be an envelope, or I and Q as two components, but it has %d",
                       in->components);
    return vf_plan_output(plan, 0, &(vf_shape){ in->grid, VF_F32, 1 });
}

/* One float on the device, so that the host never waits for it. */
static vf_status peak_buffer(vf_job *job, const struct log_compress *l, vf_buffer **out)
{
    if (l->peak != SO_FAR) {
        float start = isnan(l->reference) ? 0 : (float)l->reference;
        *out = vf_job_copy(job, &start, sizeof start);
        return VF_OK;
    }
    vf_image *peak = vf_plan_state(vf_job_plan(job));
    if (vf_job_is_first_frame(job) || !peak) {
        vf_shape shape = { vf_grid_make(2, 1, 1, 1), VF_F32, 1 };
        VF_TRY(vf_image_new(&shape, &peak, vf_job_error(job)));
        vf_plan_set_state(vf_job_plan(job), peak, (vf_release_fn *)vf_image_unref);
        float *value = NULL;
        VF_TRY(vf_image_write(peak, (void **)&value, vf_job_error(job)));
        *value = 0;
    }
    *out = vf_image_buffer(peak);
    return VF_OK;
}

static vf_status run(vf_job *job, const void *args)
{
    const struct log_compress *l = args;
    vf_image *in = vf_job_input(job, 0), *out = vf_job_output(job, 0);
    vf_buffer *peak = NULL;
    VF_TRY(peak_buffer(job, l, &peak));
    vf_program *program = vf_job_program(job, vf_job_is_gpu(job) ? 4 : 16);
    vf_program_define_type(program, "IN", vf_image_shape(in)->type);
    vf_program_define(program, "IS_IQ", vf_image_shape(in)->components == 2);
    vf_program_add(program, log_compress_cl);
    int64_t count = vf_shape_values(vf_image_shape(out));
    vf_range range = vf_program_spans(program, count);
    if (isnan(l->reference))
        VF_TRY(VF_LAUNCH(program, "raise_peak", vf_program_spans(program, count / 8 + 1),
                         VF_IMAGE_IN(in), VF_INOUT(peak), VF_LONG(count)));
    return VF_LAUNCH(program, "compress", range, VF_IMAGE_IN(in), VF_IN(peak), VF_IMAGE_OUT(out),
                     VF_LONG(count), VF_FLOAT(-l->range));
}

const vf_filter vf_filter_log_compress = {
    VF_FILTER_ABI,
    .name = "log-compress",
    .summary = "Turn ultrasound echoes, as IQ or an envelope, into decibels",
    .details = "The envelope is the magnitude of I and Q, or of a single component. The peak is "
               "the greatest finite one. `window lower=-60 upper=0 max=255 type=uint8` then gives "
               "a B-mode picture.",
    .reference = "numpy.maximum(20 * log10(abs(a) / reference), -range)",
    .example = "log-compress scan range=50",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "An envelope, or I and Q as two components" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "float32 dB, 0 at the reference" }),
    .params = params,
    .args_size = sizeof(struct log_compress),
    .flags = VF_REMEMBERS_FRAMES,
    .check = check,
    .plan = plan,
    .run = run,
};
