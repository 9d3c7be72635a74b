#include "io/formats/dicom/structures/rows.h"

#include <math.h>

/* A row that moves less than this in a step keeps its coordinate. */
static const double LEAST_STEP = 1e-14;

/* NaN gives `low`. */
static int64_t within(double value, int64_t low, int64_t high)
{
    return value >= (double)high ? high : value > (double)low ? (int64_t)value : low;
}

void dicom_row_clip(dicom_row *row, int axis, double low, double high)
{
    const double at = row->at[axis], step = row->step[axis];
    if (fabs(step) < LEAST_STEP) {
        row->end = at >= low && at < high ? row->end : row->first;
        return;
    }
    const double from = (low - at) / step, to = (high - at) / step;
    row->first = within(step > 0 ? ceil(from) : floor(to) + 1, row->first, row->end);
    row->end = within(step > 0 ? ceil(to) : floor(from) + 1, row->first, row->end);
}

static dicom_box indices_of(const dicom_box *box, const vf_affine *to_box)
{
    const vf_affine to_index = vf_affine_invert(to_box);
    dicom_box around = { { INFINITY, INFINITY, INFINITY }, { -INFINITY, -INFINITY, -INFINITY } };
    for (int corner = 0; corner < 8; corner++) {
        double point[3], index[3];
        for (int axis = 0; axis < 3; axis++)
            point[axis] = (corner >> axis & 1 ? box->high[axis] : box->low[axis]) - DICOM_NUDGE;
        vf_affine_apply(&to_index, point, index);
        for (int axis = 0; axis < 3; axis++) {
            around.low[axis] = fmin(around.low[axis], ceil(index[axis] - DICOM_NUDGE));
            around.high[axis] = fmax(around.high[axis], floor(index[axis] + DICOM_NUDGE) + 1);
        }
    }
    return around;
}

void dicom_visit_rows(const vf_grid *grid, const vf_affine *to_box, const dicom_box *box,
                      dicom_row_fn *visit, void *user)
{
    const dicom_box around = indices_of(box, to_box);
    const int64_t *size = grid->size;
    const int64_t end_y = within(around.high[1], 0, size[1]);
    const int64_t end_z = within(around.high[2], 0, size[2]);
    for (int64_t z = within(around.low[2], 0, size[2]); z < end_z; z++) {
        for (int64_t y = within(around.low[1], 0, size[1]); y < end_y; y++) {
            dicom_row row = { (z * size[1] + y) * size[0], 0, size[0] };
            for (int axis = 2; axis >= 0 && row.first < row.end; axis--) {
                const double *m = to_box->m[axis];
                row.at[axis] = m[1] * (double)y + m[2] * (double)z + m[3] + DICOM_NUDGE;
                row.step[axis] = m[0];
                dicom_row_clip(&row, axis, box->low[axis], box->high[axis]);
            }
            if (row.first < row.end)
                visit(user, &row);
        }
    }
}

bool dicom_is_beyond(const vf_grid *grid, const double index[3], double slack)
{
    bool beyond = false;
    for (int axis = 0; axis < 3; axis++)
        beyond |= !(index[axis] >= -slack && index[axis] <= (double)grid->size[axis] - 1 + slack);
    return beyond;
}
