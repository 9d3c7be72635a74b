#include "filters/geometry/itk_transform.h"

#include <glib.h>
#include <math.h>

const vf_affine vf_identity_affine = { { { 1, 0, 0, 0 }, { 0, 1, 0, 0 }, { 0, 0, 1, 0 } } };

enum { ABSENT = -1 };

/* How the first parameters give the matrix. */
enum matrix_form { UNIT, ELEMENTS, DIAGONAL, ANGLE, EULER_ANGLES, VERSOR };

static const struct layout {
    const char *kind;
    int dims;
    enum matrix_form form;
    int count, matrix_at, shift_at, scale_at;
} layouts[] = {
    { "AffineTransform", 3, ELEMENTS, 12, 0, 9, ABSENT },
    { "AffineTransform", 2, ELEMENTS, 6, 0, 4, ABSENT },
    { "MatrixOffsetTransformBase", 3, ELEMENTS, 12, 0, 9, ABSENT },
    { "MatrixOffsetTransformBase", 2, ELEMENTS, 6, 0, 4, ABSENT },
    { "Rigid3DTransform", 3, ELEMENTS, 12, 0, 9, ABSENT },
    { "Euler3DTransform", 3, EULER_ANGLES, 6, 0, 3, ABSENT },
    { "VersorTransform", 3, VERSOR, 3, 0, ABSENT, ABSENT },
    { "VersorRigid3DTransform", 3, VERSOR, 6, 0, 3, ABSENT },
    { "Similarity3DTransform", 3, VERSOR, 7, 0, 3, 6 },
    { "Rigid2DTransform", 2, ANGLE, 3, 0, 1, ABSENT },
    { "Euler2DTransform", 2, ANGLE, 3, 0, 1, ABSENT },
    { "Similarity2DTransform", 2, ANGLE, 4, 1, 2, 0 },
    { "ScaleTransform", 3, DIAGONAL, 3, 0, ABSENT, ABSENT },
    { "ScaleTransform", 2, DIAGONAL, 2, 0, ABSENT, ABSENT },
    { "TranslationTransform", 3, UNIT, 3, 0, 0, ABSENT },
    { "TranslationTransform", 2, UNIT, 2, 0, 0, ABSENT },
    { "IdentityTransform", 3, UNIT, 0, 0, ABSENT, ABSENT },
    { "IdentityTransform", 2, UNIT, 0, 0, ABSENT, ABSENT },
};

static vf_affine turn_about(int axis, double radians)
{
    vf_affine turn = vf_identity_affine;
    int i = (axis + 1) % 3, j = (axis + 2) % 3;
    turn.m[i][i] = turn.m[j][j] = cos(radians);
    turn.m[j][i] = sin(radians);
    turn.m[i][j] = -sin(radians);
    return turn;
}

static vf_affine euler_turn(const double angles[3], bool x_first)
{
    vf_affine x = turn_about(0, angles[0]), y = turn_about(1, angles[1]),
              z = turn_about(2, angles[2]);
    vf_affine both = x_first ? vf_affine_then(&x, &y) : vf_affine_then(&y, &x);
    return vf_affine_then(&both, &z);
}

/* `part` is the vector of a unit quaternion. That of a half turn may be a little too long. */
static vf_affine versor_turn(const double part[3])
{
    double length = hypot(hypot(part[0], part[1]), part[2]), excess = fmax(length, 1);
    double v[3] = { part[0] / excess, part[1] / excess, part[2] / excess };
    double w = sqrt(fmax(1 - length * length, 0));
    vf_affine turn = { 0 };
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        turn.m[i][i] = 1 - 2 * (v[j] * v[j] + v[k] * v[k]);
        turn.m[i][j] = 2 * (v[i] * v[j] - w * v[k]);
        turn.m[j][i] = 2 * (v[i] * v[j] + w * v[k]);
    }
    return turn;
}

static vf_affine matrix_of(const vf_itk_transform *transform, const struct layout *layout)
{
    const double *p = transform->parameters.value + layout->matrix_at;
    vf_affine matrix = vf_identity_affine;
    int dims = layout->dims;
    switch (layout->form) {
    case ANGLE:
        return turn_about(2, p[0]);
    case EULER_ANGLES:
        return euler_turn(p, transform->fixed.count > 3 && transform->fixed.value[3] != 0);
    case VERSOR:
        return versor_turn(p);
    case ELEMENTS:
        for (int i = 0; i < dims * dims; i++)
            matrix.m[i / dims][i % dims] = p[i];
        break;
    case DIAGONAL:
        for (int i = 0; i < dims; i++)
            matrix.m[i][i] = p[i];
        break;
    case UNIT:
        break;
    }
    return matrix;
}

/* The matrix acts about a centre, which is the first fixed parameters. */
static vf_affine affine_of(const vf_itk_transform *transform, const struct layout *layout)
{
    const double *p = transform->parameters.value, *centre = transform->fixed.value;
    vf_affine affine = matrix_of(transform, layout);
    for (int i = 0; i < layout->dims; i++) {
        affine.m[i][3] = layout->shift_at == ABSENT ? 0 : p[layout->shift_at + i];
        for (int j = 0; j < layout->dims; j++) {
            affine.m[i][j] *= layout->scale_at == ABSENT ? 1 : p[layout->scale_at];
            if (transform->fixed.count)
                affine.m[i][3] += ((i == j) - affine.m[i][j]) * centre[j];
        }
    }
    return affine;
}

vf_status vf_itk_affine(const vf_itk_transform *transform, const char *path, vf_affine *affine,
                        vf_error **err)
{
    const struct layout *layout = layouts, *end = layouts + G_N_ELEMENTS(layouts);
    while (layout < end &&
           !(g_str_equal(layout->kind, transform->kind) && layout->dims == transform->dims))
        layout++;
    if (layout == end)
        return vf_fail(err, VF_EFORMAT,
                       "%s: a %dD %s cannot be read; save it as an AffineTransform, or as a "
                       "displacement field for warp",
                       path, transform->dims, transform->kind);
    if (transform->parameters.count != layout->count)
        return vf_fail(err, VF_EFORMAT, "%s: its %s does not have %d parameters", path,
                       layout->kind, layout->count);
    int fixed = transform->fixed.count;
    bool has_centre = fixed == layout->dims || (layout->form == EULER_ANGLES && fixed == 4);
    bool needs_centre = layout->form != UNIT && layout->form != DIAGONAL;
    if (!has_centre && (fixed || needs_centre))
        return vf_fail(err, VF_EFORMAT, "%s: the fixed parameters of its %s are no centre", path,
                       layout->kind);
    *affine = affine_of(transform, layout);
    return VF_OK;
}
