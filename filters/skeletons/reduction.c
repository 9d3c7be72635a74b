#include "filters/skeletons/reduction.h"

#include "core/private/callee.h"
#include "filters/skeletons/lanes.h"
#include "filters/skeletons/operands.h"
#include "helpers.cl.h"
#include "histogram.cl.h"
#include "value_range.cl.h"

#include <string.h>

enum { GPU_GROUPS_PER_UNIT = 8, MOST_LOCAL_BINS = 4096, SPARE_BINS = 16 };

vf_program *vf_reduction_program(vf_job *job, vf_type in)
{
    vf_program *program = vf_lanes_program(job, vf_job_is_gpu(job) ? 8 : 16);
    vf_program_define_type(program, "IN", in);
    vf_program_add(program, helpers_cl);
    return program;
}

vf_range vf_reduction_range(vf_job *job, const vf_program *program, int64_t count)
{
    vf_range range = vf_program_spans(program, count);
    if (vf_job_is_gpu(job))
        range.groups[0] = MIN(range.groups[0],
                              (size_t)GPU_GROUPS_PER_UNIT * vf_job_device_info(job)->compute_units);
    return range;
}

static vf_status widen_range(vf_job *job, double *least, double *greatest)
{
    vf_image *image = vf_job_input(job, 0);
    vf_type type = vf_image_shape(image)->type;
    int64_t count = vf_shape_values(vf_image_shape(image));
    vf_program *program = vf_reduction_program(job, type);
    vf_program_add(program, value_range_cl);
    vf_range range = vf_reduction_range(job, program, count);
    vf_buffer *partial = vf_job_scratch(job, 2 * range.groups[0] * vf_type_size(type));
    VF_TRY(VF_LAUNCH(program, "value_range", range, VF_IMAGE_IN(image), VF_LONG(count),
                     VF_OUT(partial)));

    const void *extremes = NULL;
    VF_TRY(vf_job_read(job, partial, &extremes));
    for (size_t group = 0; group < range.groups[0]; group++) {
        *least = fmin(*least, vf_type_load(type, extremes, 2 * group));
        *greatest = fmax(*greatest, vf_type_load(type, extremes, 2 * group + 1));
    }
    return VF_OK;
}

vf_status vf_value_range(vf_job *job, vf_image *image, double *least, double *greatest)
{
    *least = INFINITY;
    *greatest = -INFINITY;
    VF_FOR_EACH_PART(part, job, image)
        VF_TRY(widen_range(part, least, greatest));
    return VF_OK;
}

/* How near an edge, in bins, a float32 estimate of a value's place may put it on the wrong side. */
static double doubt_near_edges(const double *edges, int64_t bins, double scale)
{
    double uneven = 0;
    for (int64_t i = 0; i <= bins; i++)
        uneven = fmax(uneven, fabs((edges[i] - edges[0]) * scale - (double)i));
    double doubt =
        uneven + 0x1p-21 * (fmax(fabs(edges[0]), fabs(edges[bins])) * scale + (double)bins);
    return isnormal((float)scale) ? doubt : 1;
}

vf_status vf_value_range_or_zero(vf_job *job, vf_image *image, double *least, double *greatest)
{
    VF_TRY(vf_value_range(job, image, least, greatest));
    if (*least > *greatest)
        *least = *greatest = 0;
    return VF_OK;
}

vf_status vf_histogram(vf_job *job, vf_image *image, vf_image *mask, const double *edges,
                       int64_t bins, uint64_t *counts)
{
    if (bins < 1 || bins > INT32_MAX)
        return vf_fail(vf_job_error(job), VF_EUSAGE, "a histogram needs from 1 to 2^31 - 1 bins");
    if (mask && (!vf_have_one_size(image, mask) ||
                 vf_image_shape(image)->components + vf_image_shape(mask)->components > 2))
        return vf_fail(vf_job_error(job), VF_EDATA,
                       "a histogram's image and mask need one size, and one component each");

    /* Edges from extremes that float64 has rounded would leave those very voxels out. */
    vf_type type = vf_image_shape(image)->type;
    if ((type == VF_I64 || type == VF_U64) && fmax(-edges[0], edges[bins]) >= 0x1p53) {
        VF_TRY(vf_job_call_once(job, VF_BUILTIN(cast), VF_IMAGES(image),
                                VF_SETTINGS({ "type", "float64" }), &image));
        type = VF_F64;
    }

    /* Edges become values of the image's own type, so that the kernel compares exactly. */
    g_autofree double *firsts = g_new(double, bins);
    int64_t used = 0;
    for (; used < bins && vf_least_not_below(type, edges[used]) <= vf_type_max(type); used++)
        firsts[used] = vf_least_not_below(type, edges[used]);
    double last = -vf_least_not_below(type, -nextafter(edges[bins], -INFINITY));
    memset(counts, 0, bins * sizeof *counts);
    if (used == 0 || last < vf_type_min(type))
        return VF_OK;

    double scale = (double)bins / (edges[bins] - edges[0]);
    bool is_local = used <= MOST_LOCAL_BINS &&
                    (used + SPARE_BINS) * sizeof(uint32_t) <= vf_job_local_bytes(job);
    vf_program *program = vf_reduction_program(job, type);
    vf_program_define_type(program, "INSIDE", mask ? vf_image_shape(mask)->type : VF_U8);
    vf_program_define(program, "MASKED", mask != NULL);
    vf_program_define(program, "LOCAL_BINS", is_local);
    vf_program_add(program, histogram_cl);
    vf_buffer *totals = vf_job_zeros(job, used * sizeof *counts);
    vf_buffer *starts = vf_job_numbers(job, type, firsts, used);
    VF_FOR_EACH_PART(part, job, image, mask) {
        int64_t count = vf_input_values(part);
        VF_TRY(VF_LAUNCH(
            program, "count_values", vf_reduction_range(job, program, count),
            VF_IMAGE_IN(vf_job_input(part, 0)), VF_IMAGE_IN(vf_job_input(part, 1)), VF_LONG(count),
            VF_IN(starts), VF_INT(used), VF_TYPED(type, last), VF_FLOAT(edges[0]), VF_FLOAT(scale),
            VF_FLOAT(doubt_near_edges(edges, bins, scale)),
            VF_LOCAL(((is_local ? used : 0) + SPARE_BINS) * sizeof(uint32_t)), VF_INOUT(totals)));
    }
    const void *result = NULL;
    VF_TRY(vf_job_read(job, totals, &result));
    memcpy(counts, result, used * sizeof *counts);
    return VF_OK;
}

double vf_value_of_order_key(vf_type type, uint64_t key)
{
    uint64_t top_bit = UINT64_C(1) << (8 * vf_type_size(type) - 1);
    if (vf_type_is_float(type) && !(key & top_bit))
        key = ~key;
    else if (vf_type_min(type) < 0)
        key ^= top_bit;
    unsigned char bytes[sizeof key] __attribute__((aligned(8)));
    memcpy(bytes, &key, sizeof key);
    return vf_type_load(type, bytes, 0);
}
