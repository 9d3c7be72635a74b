#include "io/formats/transform/matrix_text.h"

#include "core/base/affine.h"
#include "core/base/file_limits.h"
#include "io/formats/transform/coordinates.h"
#include "io/formats/transform/numbers.h"

#include <math.h>
#include <string.h>

enum { FLAT_WIDTH = 3, FULL_WIDTH = 4, ONE_LINE_WIDTH = 12 };

#define POINTS_ADVICE "; for points or other tables, name the columns, as in columns=x,y,z"

/* Programs that compute in float32 leave such errors in the last row. */
static const double last_row_slack = 1e-4;

vf_status vf_matrix_from_rows(const double *rows, size_t width, vf_affine *affine, vf_error **err)
{
    size_t last = width - 1;
    *affine = VF_IDENTITY;
    for (size_t column = 0; column < width; column++) {
        if (!(fabs(rows[last * width + column] - (column == last)) <= last_row_slack))
            return vf_fail(err, VF_EFORMAT, "the last row of its matrix is not %s",
                           width == FULL_WIDTH ? "0 0 0 1" : "0 0 1" POINTS_ADVICE);
        for (size_t row = 0; row < last; row++)
            affine->m[row][column == last ? 3 : column] = rows[row * width + column];
    }
    return VF_OK;
}

static vf_status add_matrix(const double *numbers, size_t width, vf_convention convention,
                            GPtrArray *transforms, vf_error **err)
{
    /* FSL's matrices take moving points to fixed ones. */
    vf_transform_step step = { .inverted = convention == VF_CONVENTION_FSL };
    if (width == ONE_LINE_WIDTH)
        memcpy(step.affine.m, numbers, sizeof step.affine.m);
    else
        VF_TRY(vf_matrix_from_rows(numbers, width, &step.affine, err));
    if (convention == VF_CONVENTION_RAS)
        step.affine = vf_affine_swap_ras_and_lps(&step.affine);
    if (transforms->len >= VF_MOST_TRANSFORMS)
        return vf_fail(err, VF_EFORMAT, "it is past the limit of %d transforms",
                       VF_MOST_TRANSFORMS);
    vf_transform *transform = NULL;
    VF_TRY(vf_transform_new(width == FLAT_WIDTH ? 2 : 3, &step, 1, &transform, err));
    g_ptr_array_add(transforms, transform);
    return VF_OK;
}

static vf_status no_matrix(vf_error **err)
{
    return vf_fail(err, VF_EFORMAT,
                   "its numbers do not form 4 x 4 matrices, with a row on a line" POINTS_ADVICE);
}

vf_status vf_matrix_text_parse(char *text, vf_convention convention, GPtrArray *transforms,
                               vf_error **err)
{
    if (convention > VF_CONVENTION_FSL)
        return vf_fail(err, VF_EFORMAT, "it is a matrix, so convention= is fsl, ras or lps");
    g_auto(vf_number_list) numbers = { 0 };
    size_t width = 0;
    for (char *line; (line = vf_take_line(&text));) {
        size_t before = numbers.count;
        VF_TRY(vf_number_list_parse(&numbers, line, err));
        width = width ? width : numbers.count;
        bool is_flat = width == FLAT_WIDTH && convention != VF_CONVENTION_FSL;
        if (numbers.count - before != width ||
            (!is_flat && width != FULL_WIDTH && width != ONE_LINE_WIDTH))
            return no_matrix(err);
        if (width == ONE_LINE_WIDTH || numbers.count == width * width) {
            VF_TRY(vf_number_list_check_finite(&numbers, err));
            VF_TRY(add_matrix(numbers.values, width, convention, transforms, err));
            numbers.count = 0;
        }
    }
    return numbers.count || !transforms->len ? no_matrix(err) : VF_OK;
}

void vf_matrix_print(GString *text, const vf_affine *affine, int dims)
{
    for (int row = 0; row < dims; row++) {
        const double *m = affine->m[row];
        vf_print_numbers(text, dims == 2 ? (double[]){ m[0], m[1], m[3] } : m, (size_t)dims + 1);
    }
    g_string_append(text, dims == 2 ? "0 0 1\n" : "0 0 0 1\n");
}
