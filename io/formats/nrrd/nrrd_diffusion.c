/*
 * The header has one b-value, that of its longest gradient. Each frame's is less by the square of
 * its gradient's length.
 */
#include "io/formats/nrrd/nrrd_diffusion.h"

#include "io/mr/gradient_files.h"

#include <math.h>

#define B_VALUE_KEY "DWMRI_b-value"
#define GRADIENT_KEY "DWMRI_gradient_"
#define MATRIX_KEY "DWMRI_B-matrix_"
#define REPEATS_KEY "DWMRI_NEX_"

/* The b-value of a frame without a gradient, such as a trace, which those keys cannot state. */
#define UNDIRECTED_KEY "voxflow_b_value_"

typedef struct numbered_key {
    char text[48];
} numbered_key;

static numbered_key key_for(const char *start, size_t frame)
{
    numbered_key key;
    g_snprintf(key.text, sizeof key.text, "%s%04zu", start, frame);
    return key;
}

bool vf_nrrd_is_diffusion_key(const char *key)
{
    return g_str_has_prefix(key, "DWMRI_") || g_str_has_prefix(key, UNDIRECTED_KEY);
}

bool vf_nrrd_has_gradients(const vf_text_header *header)
{
    return vf_text_header_get(header, GRADIENT_KEY "0000") ||
           vf_text_header_get(header, MATRIX_KEY "0000");
}

static double square_of(const double vector[3])
{
    return vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2];
}

/* A b-matrix (XX, XY, XZ, YY, YZ, ZZ) is the gradient times itself, so each row lies along it. */
static vf_status get_gradient(const vf_text_header *header, size_t frame, double gradient[3],
                              vf_error **err)
{
    if (vf_text_header_get(header, key_for(GRADIENT_KEY, frame).text))
        return vf_text_header_numbers(header, key_for(GRADIENT_KEY, frame).text, 3, gradient, err);
    if (!vf_text_header_get(header, key_for(MATRIX_KEY, frame).text))
        return vf_text_header_refuse(header, key_for(GRADIENT_KEY, frame).text, "3 numbers", err);
    double m[6] = { 0 };
    VF_TRY(vf_text_header_numbers(header, key_for(MATRIX_KEY, frame).text, 6, m, err));
    const double rows[3][3] = { { m[0], m[1], m[2] }, { m[1], m[3], m[4] }, { m[2], m[4], m[5] } };
    const double *row = rows[m[0] >= fmax(m[3], m[5]) ? 0 : m[3] >= m[5] ? 1 : 2];
    for (int i = 0; i < 3; i++)
        gradient[i] = square_of(row) > 0 ? row[i] * sqrt((m[0] + m[3] + m[5]) / square_of(row)) : 0;
    return VF_OK;
}

/* Gradients have few digits, which would make 999.9994 of 1000. */
static double tidied(double b_value)
{
    return fabs(b_value - round(b_value)) < 2e-5 * b_value ? round(b_value) : b_value;
}

static vf_status get_weightings(const vf_text_header *header, size_t frames, vf_weighting *all,
                                vf_error **err)
{
    double stated = NAN, longest = 0;
    VF_TRY(vf_text_header_numbers(header, B_VALUE_KEY, 1, &stated, err));
    if (!(stated >= 0 && isfinite(stated)))
        return vf_text_header_refuse(header, B_VALUE_KEY, "a b-value", err);
    for (size_t frame = 0; frame < frames;) {
        vf_weighting one = { 0 };
        int64_t repeats = 1;
        VF_TRY(get_gradient(header, frame, one.gradient, err));
        VF_TRY(vf_text_header_numbers(header, key_for(UNDIRECTED_KEY, frame).text, 1, &one.b_value,
                                      err));
        VF_TRY(vf_text_header_integers(header, key_for(REPEATS_KEY, frame).text, 1, 1,
                                       (int64_t)(frames - frame), &repeats, err));
        if (!isfinite(square_of(one.gradient) + one.b_value) || one.b_value < 0)
            return vf_text_header_refuse(header, key_for(GRADIENT_KEY, frame).text, "finite", err);
        longest = fmax(longest, square_of(one.gradient));
        for (; repeats > 0; repeats--)
            all[frame++] = one;
    }
    if (vf_text_header_get(header, key_for(GRADIENT_KEY, frames).text))
        return vf_fail(err, VF_EFORMAT, "%s has more gradients than its %zu frames",
                       vf_text_header_path(header), frames);
    for (size_t frame = 0; frame < frames; frame++)
        if (square_of(all[frame].gradient) > 0)
            all[frame].b_value = tidied(stated * (square_of(all[frame].gradient) / longest));
    return VF_OK;
}

vf_status vf_nrrd_take_gradients(const vf_text_header *header, const vf_read_request *request,
                                 const vf_affine *to_patient, vf_source *source, vf_error **err)
{
    const size_t frames = (size_t)MAX(source->frames.count, 1);
    if (frames > VF_MOST_GRADIENTS)
        return VF_DOUBT(request, VALUES, err, "%s: at most %d frames may have gradients",
                        request->path, VF_MOST_GRADIENTS);
    g_autofree vf_weighting *all = g_new0(vf_weighting, frames);
    VF_AUTO(vf_error) problem = NULL;
    if (get_weightings(header, frames, all, &problem) != VF_OK)
        return VF_DOUBT(request, VALUES, err, "%s, so the gradients are unknown",
                        vf_error_message(problem));
    for (size_t frame = 0; frame < frames; frame++) {
        vf_weighting in_patient = { all[frame].b_value };
        vf_affine_apply(to_patient, all[frame].gradient, in_patient.gradient);
        vf_source_set_weighting(source, frame, in_patient);
    }
    return VF_OK;
}

static void append_key(GString *text, const char *key, const double *values, int count)
{
    g_string_append_printf(text, "%s:=", key);
    vf_append_numbers(text, values, count, ' ');
    g_string_append_c(text, '\n');
}

void vf_nrrd_append_gradients(GString *text, const vf_write_request *request)
{
    const vf_weighting *all = (const vf_weighting *)request->weightings->data;
    const size_t frames = request->weightings->len;
    double most = 0;
    bool has_trace = false;
    for (size_t frame = 0; frame < frames; frame++)
        if (square_of(all[frame].gradient) > 0)
            most = fmax(most, all[frame].b_value);
    g_string_append(text, "modality:=DWMRI\n");
    append_key(text, B_VALUE_KEY, &most, 1);
    for (size_t frame = 0; frame < frames; frame++) {
        const double b_value = all[frame].b_value;
        double scaled[3] = { 0 };
        for (int i = 0; i < 3 && most > 0; i++)
            scaled[i] = all[frame].gradient[i] * sqrt(b_value / most);
        append_key(text, key_for(GRADIENT_KEY, frame).text, scaled, 3);
        if (b_value > 0 && square_of(scaled) == 0)
            append_key(text, key_for(UNDIRECTED_KEY, frame).text, &b_value, 1);
        has_trace |= b_value > VF_MOST_UNWEIGHTED_B && square_of(scaled) == 0;
    }
    if (has_trace)
        vf_warn(request->warnings,
                "%s: other programs will take the frames without a gradient for unweighted ones; "
                "NIfTI can tell them the b-values",
                request->path);
}
