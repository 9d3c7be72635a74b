#include "io/mr/gradient_files.h"

#include "core/base/affine.h"
#include "core/base/byte_order_mark.h"
#include "io/files/input_file.h"
#include "io/files/paths.h"

#include <math.h>
#include <string.h>

static const char SEPARATORS[] = " \t\r\n,";

char *vf_path_beside(const char *image_path, const char *extension)
{
    g_autofree char *stem = vf_path_without_slashes(image_path);
    if (vf_path_has_extension(stem, ".gz"))
        *strrchr(stem, '.') = '\0';
    char *dot = strrchr(stem, '.');
    if (dot && !strchr(dot, '/'))
        *dot = '\0';
    return g_strconcat(stem, extension, NULL);
}

vf_status vf_read_text_beside(const char *path, char **out, vf_error **err)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return VF_OK;
    VF_AUTO(vf_input_file) file = NULL;
    VF_TRY(vf_input_file_open(path, &file, err));
    if (file->size > VF_MOST_BYTES_BESIDE)
        return vf_fail(err, VF_EFORMAT, "%s is larger than %s", path,
                       vf_bytes_text(VF_MOST_BYTES_BESIDE).text);
    g_autofree char *text = g_malloc0(file->size + 1);
    VF_TRY(vf_input_file_read(file, 0, text, file->size, err));
    *out = g_strdup(vf_after_byte_order_mark(text));
    return VF_OK;
}

static double length_of(const double vector[3])
{
    return hypot(hypot(vector[0], vector[1]), vector[2]);
}

void vf_source_set_weighting(vf_source *source, size_t frame, vf_weighting weighting)
{
    if (!source->frame_metadata)
        source->frame_metadata = json_array();
    while (json_array_size(source->frame_metadata) <= frame)
        json_array_append_new(source->frame_metadata, json_object());
    json_t *metadata = json_array_get(source->frame_metadata, frame);
    const double length = length_of(weighting.gradient);
    for (int i = 0; i < 3; i++)
        weighting.gradient[i] = length > 0 && isfinite(length) ? weighting.gradient[i] / length : 0;
    vf_metadata_set_numbers(metadata, VF_B_VALUE_KEY, &weighting.b_value, 1);
    vf_metadata_set_numbers(metadata, VF_GRADIENT_KEY, weighting.gradient, 3);
}

/* FSL's vectors lie along the image's axes, with the first reversed if those are right-handed. */
static vf_affine fsl_to_patient(const vf_grid *grid)
{
    vf_affine axes = { 0 };
    for (int i = 0; i < 9; i++)
        axes.m[i / 3][i % 3] = grid->direction[i];
    if (vf_affine_determinant(&axes) > 0)
        for (int row = 0; row < 3; row++)
            axes.m[row][0] = -axes.m[row][0];
    return axes;
}

/* Some programs write NaN for what an unweighted frame lacks. */
static vf_status parse_numbers(const char *path, const char *text, size_t count, size_t frames,
                               double *values, size_t *first_row, vf_error **err)
{
    size_t found = 0;
    *first_row = 0;
    for (text += strspn(text, SEPARATORS); *text; found++) {
        char *end = NULL;
        const double value = g_ascii_strtod(text, &end);
        if (end == text || isinf(value) || !strchr(SEPARATORS, *end))
            return vf_fail(err, VF_EFORMAT, "%s: entry %zu is no number", path, found + 1);
        if (found < count)
            values[found] = isnan(value) ? 0 : value;
        const size_t gap = strspn(end, SEPARATORS);
        if (!*first_row && (memchr(end, '\n', gap) || memchr(end, '\r', gap)))
            *first_row = found + 1;
        text = end + gap;
    }
    if (found == count)
        return VF_OK;
    return vf_fail(err, VF_EFORMAT, "%s has %zu numbers, but the image's %zu frames need %zu", path,
                   found, frames, count);
}

static vf_status take_files(const char *const paths[2], vf_source *source, vf_error **err)
{
    g_autofree char *b_text = NULL, *vector_text = NULL;
    VF_TRY(vf_read_text_beside(paths[0], &b_text, err));
    VF_TRY(vf_read_text_beside(paths[1], &vector_text, err));
    if (!b_text)
        return vector_text ? vf_fail(err, VF_EFORMAT, "%s is there, but not %s", paths[1], paths[0])
                           : VF_OK;
    const size_t frames = (size_t)source->frames.count;
    if (frames > VF_MOST_GRADIENTS)
        return vf_fail(err, VF_EFORMAT, "%s: at most %d frames may have gradients", paths[0],
                       VF_MOST_GRADIENTS);
    g_autofree double *b_values = g_new0(double, frames), *vectors = g_new0(double, 3 * frames);
    size_t first_row = 0;
    VF_TRY(parse_numbers(paths[0], b_text, frames, frames, b_values, &first_row, err));
    for (size_t frame = 0; frame < frames; frame++)
        if (b_values[frame] < 0)
            return vf_fail(err, VF_EFORMAT, "%s: entry %zu is negative", paths[0], frame + 1);
    if (vector_text)
        VF_TRY(parse_numbers(paths[1], vector_text, 3 * frames, frames, vectors, &first_row, err));

    const bool row_for_each_frame = first_row == 3 && frames != 3;
    const vf_affine to_patient = fsl_to_patient(&source->shape.grid);
    for (size_t frame = 0; frame < frames; frame++) {
        double vector[3];
        for (size_t i = 0; i < 3; i++)
            vector[i] = vectors[row_for_each_frame ? 3 * frame + i : i * frames + frame];
        vf_weighting weighting = { b_values[frame] };
        vf_affine_apply(&to_patient, vector, weighting.gradient);
        vf_source_set_weighting(source, frame, weighting);
    }
    vf_source_add_file(source, paths[0]);
    if (vector_text)
        vf_source_add_file(source, paths[1]);
    return VF_OK;
}

vf_status vf_read_gradient_files(const vf_read_request *request, vf_source *source, vf_error **err)
{
    if (source->frames.count == 0)
        return VF_OK;
    g_autofree char *b_path = vf_path_beside(request->path, ".bval");
    g_autofree char *vector_path = vf_path_beside(request->path, ".bvec");
    VF_AUTO(vf_error) problem = NULL;
    if (take_files((const char *[]){ b_path, vector_path }, source, &problem) == VF_OK)
        return VF_OK;
    return VF_DOUBT(request, VALUES, err, "%s, so the gradients are unknown; correct or remove it",
                    vf_error_message(problem));
}

vf_status vf_output_add_text(vf_output *output, const char *path, const char *text, vf_error **err)
{
    vf_output_file *file = NULL;
    VF_TRY(vf_output_add(output, path, &file, err));
    return vf_output_file_append(file, text, strlen(text), err);
}

/* The rounding hides traces such as 3e-17 that rotations leave. */
static void append_entry(GString *text, double value, bool is_last)
{
    g_autofree char *entry =
        vf_format("%.8g%c", round(value * 1e8) / 1e8 + 0.0, is_last ? '\n' : ' ');
    g_string_append(text, entry);
}

vf_status vf_add_gradient_files(vf_output *output, const char *image_path, const vf_grid *grid,
                                const GArray *weightings, vf_error **err)
{
    const vf_affine to_patient = fsl_to_patient(grid), to_fsl = vf_affine_invert(&to_patient);
    g_autoptr(GString) b_values = g_string_new(NULL), vectors = g_string_new(NULL);
    for (int axis = 0; axis < 3; axis++) {
        for (guint frame = 0; frame < weightings->len; frame++) {
            const vf_weighting *weighting = &g_array_index(weightings, vf_weighting, frame);
            const bool is_last = frame + 1 == weightings->len;
            double vector[3];
            vf_affine_apply(&to_fsl, weighting->gradient, vector);
            const double length = length_of(vector);
            append_entry(vectors, length > 0 ? vector[axis] / length : 0, is_last);
            if (axis == 0)
                append_entry(b_values, weighting->b_value, is_last);
        }
    }
    g_autofree char *b_path = vf_path_beside(image_path, ".bval");
    g_autofree char *vector_path = vf_path_beside(image_path, ".bvec");
    VF_TRY(vf_output_add_text(output, b_path, b_values->str, err));
    return vf_output_add_text(output, vector_path, vectors->str, err);
}
