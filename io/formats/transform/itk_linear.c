#include "io/formats/transform/itk_linear.h"

#include "core/base/affine.h"

#include <math.h>

enum { ABSENT = -1 };

/* How parameters give the matrix. After a versor come a shift, three scales and any skews. */
enum matrix_form {
    UNIT,
    ELEMENTS,
    DIAGONAL,
    LOG_DIAGONAL,
    ANGLE,
    EULER_ANGLES,
    QUATERNION,
    VERSOR,
    VERSOR_PLUS_SCALES,
    VERSOR_PLUS_SKEWS,
    VERSOR_TIMES_SKEWS,
};

/* Without `centre_at`, the centre is the first fixed parameters. */
static const struct layout {
    const char *class_name;
    int dims;
    enum matrix_form form;
    int count, matrix_at, shift_at, scale_at, centre_at;
} layouts[] = {
    { "AffineTransform", 3, ELEMENTS, 12, 0, 9, ABSENT, ABSENT },
    { "AffineTransform", 2, ELEMENTS, 6, 0, 4, ABSENT, ABSENT },
    { "MatrixOffsetTransformBase", 3, ELEMENTS, 12, 0, 9, ABSENT, ABSENT },
    { "MatrixOffsetTransformBase", 2, ELEMENTS, 6, 0, 4, ABSENT, ABSENT },
    { "ScalableAffineTransform", 3, ELEMENTS, 12, 0, 9, ABSENT, ABSENT },
    { "ScalableAffineTransform", 2, ELEMENTS, 6, 0, 4, ABSENT, ABSENT },
    { "FixedCenterOfRotationAffineTransform", 3, ELEMENTS, 15, 0, 9, ABSENT, ABSENT },
    { "FixedCenterOfRotationAffineTransform", 2, ELEMENTS, 8, 0, 4, ABSENT, ABSENT },
    { "CenteredAffineTransform", 3, ELEMENTS, 15, 0, 12, ABSENT, 9 },
    { "CenteredAffineTransform", 2, ELEMENTS, 8, 0, 6, ABSENT, 4 },
    { "Rigid3DTransform", 3, ELEMENTS, 12, 0, 9, ABSENT, ABSENT },
    { "Euler3DTransform", 3, EULER_ANGLES, 6, 0, 3, ABSENT, ABSENT },
    { "CenteredEuler3DTransform", 3, EULER_ANGLES, 9, 0, 6, ABSENT, 3 },
    { "QuaternionRigidTransform", 3, QUATERNION, 7, 0, 4, ABSENT, ABSENT },
    { "VersorTransform", 3, VERSOR, 3, 0, ABSENT, ABSENT, ABSENT },
    { "VersorRigid3DTransform", 3, VERSOR, 6, 0, 3, ABSENT, ABSENT },
    { "Similarity3DTransform", 3, VERSOR, 7, 0, 3, 6, ABSENT },
    { "ScaleVersor3DTransform", 3, VERSOR_PLUS_SCALES, 9, 0, 3, ABSENT, ABSENT },
    { "ScaleSkewVersor3DTransform", 3, VERSOR_PLUS_SKEWS, 15, 0, 3, ABSENT, ABSENT },
    { "ComposeScaleSkewVersor3DTransform", 3, VERSOR_TIMES_SKEWS, 12, 0, 3, ABSENT, ABSENT },
    { "Rigid2DTransform", 2, ANGLE, 3, 0, 1, ABSENT, ABSENT },
    { "Euler2DTransform", 2, ANGLE, 3, 0, 1, ABSENT, ABSENT },
    { "CenteredRigid2DTransform", 2, ANGLE, 5, 0, 3, ABSENT, 1 },
    { "Similarity2DTransform", 2, ANGLE, 4, 1, 2, 0, ABSENT },
    { "CenteredSimilarity2DTransform", 2, ANGLE, 6, 1, 4, 0, 2 },
    { "ScaleTransform", 3, DIAGONAL, 3, 0, ABSENT, ABSENT, ABSENT },
    { "ScaleTransform", 2, DIAGONAL, 2, 0, ABSENT, ABSENT, ABSENT },
    { "ScaleLogarithmicTransform", 3, LOG_DIAGONAL, 3, 0, ABSENT, ABSENT, ABSENT },
    { "ScaleLogarithmicTransform", 2, LOG_DIAGONAL, 2, 0, ABSENT, ABSENT, ABSENT },
    { "TranslationTransform", 3, UNIT, 3, 0, 0, ABSENT, ABSENT },
    { "TranslationTransform", 2, UNIT, 2, 0, 0, ABSENT, ABSENT },
    { "IdentityTransform", 3, UNIT, 0, 0, ABSENT, ABSENT, ABSENT },
    { "IdentityTransform", 2, UNIT, 0, 0, ABSENT, ABSENT, ABSENT },
};

static vf_affine turn_about(int axis, double radians)
{
    vf_affine turn = VF_IDENTITY;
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

/* As in ITK, a quaternion that is not of unit length also scales. */
static vf_affine quaternion_turn(const double v[3], double w)
{
    vf_affine turn = { 0 };
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        turn.m[i][i] = w * w + v[i] * v[i] - v[j] * v[j] - v[k] * v[k];
        turn.m[i][j] = 2 * (v[i] * v[j] - w * v[k]);
        turn.m[j][i] = 2 * (v[i] * v[j] + w * v[k]);
    }
    return turn;
}

/* `part` is the vector of a unit quaternion. That of a half turn may be a little too long. */
static vf_affine versor_turn(const double part[3])
{
    double length = hypot(hypot(part[0], part[1]), part[2]), excess = fmax(length, 1);
    double v[3] = { part[0] / excess, part[1] / excess, part[2] / excess };
    return quaternion_turn(v, sqrt(fmax(1 - length * length, 0)));
}

/* ITK adds these scales and skews to the rotation, rather than multiplying by them. */
static vf_affine versor_plus(const double *p, bool has_skews)
{
    vf_affine matrix = versor_turn(p);
    const double *scale = p + 6, *skew = p + 9;
    for (int i = 0; i < 9; i++) {
        if (i / 3 == i % 3)
            matrix.m[i / 3][i % 3] += *scale++ - 1;
        else if (has_skews)
            matrix.m[i / 3][i % 3] += *skew++;
    }
    return matrix;
}

static vf_affine versor_times(const double *p)
{
    const double *s = p + 6, *k = p + 9;
    vf_affine turn = versor_turn(p);
    vf_affine stretch = {
        { { s[0], s[0] * k[0], s[0] * k[1] }, { 0, s[1], s[1] * k[2] }, { 0, 0, s[2] } },
    };
    return vf_affine_then(&stretch, &turn);
}

static vf_affine matrix_of(const vf_itk_entry *entry, const struct layout *layout)
{
    vf_affine matrix = VF_IDENTITY;
    if (layout->form == UNIT)
        return matrix;
    const double *p = entry->parameters.values + layout->matrix_at;
    int dims = layout->dims;
    switch (layout->form) {
    case ANGLE:
        return turn_about(2, p[0]);
    case EULER_ANGLES:
        return euler_turn(p, entry->fixed.count > 3 && entry->fixed.values[3] != 0);
    case QUATERNION:
        return quaternion_turn(p, p[3]);
    case VERSOR:
        return versor_turn(p);
    case VERSOR_PLUS_SCALES:
    case VERSOR_PLUS_SKEWS:
        return versor_plus(p, layout->form == VERSOR_PLUS_SKEWS);
    case VERSOR_TIMES_SKEWS:
        return versor_times(p);
    case ELEMENTS:
        for (int i = 0; i < dims * dims; i++)
            matrix.m[i / dims][i % dims] = p[i];
        return matrix;
    default:
        for (int i = 0; i < dims; i++)
            matrix.m[i][i] = layout->form == LOG_DIAGONAL ? exp(p[i]) : p[i];
        return matrix;
    }
}

/* The matrix acts about the centre, and the shift follows. */
static vf_affine affine_of(const vf_itk_entry *entry, const struct layout *layout)
{
    const double *p = entry->parameters.values;
    const double *centre =
        layout->centre_at == ABSENT ? entry->fixed.values : p + layout->centre_at;
    vf_affine affine = matrix_of(entry, layout);
    for (int i = 0; i < layout->dims; i++) {
        affine.m[i][3] = layout->shift_at == ABSENT ? 0 : p[layout->shift_at + i];
        for (int j = 0; j < layout->dims; j++) {
            affine.m[i][j] *= layout->scale_at == ABSENT ? 1 : p[layout->scale_at];
            if (centre)
                affine.m[i][3] += ((i == j) - affine.m[i][j]) * centre[j];
        }
    }
    return affine;
}

vf_status vf_itk_linear_affine(const vf_itk_entry *entry, vf_affine *affine, vf_error **err)
{
    const struct layout *layout = layouts, *end = layouts + G_N_ELEMENTS(layouts);
    while (layout < end &&
           !(g_str_equal(layout->class_name, entry->class_name) && layout->dims == entry->dims))
        layout++;
    if (layout == end)
        return vf_fail(err, VF_EFORMAT, "a %dD %s cannot be read; save it as a displacement field",
                       entry->dims, entry->class_name);
    if (entry->parameters.count != (size_t)layout->count)
        return vf_fail(err, VF_EFORMAT, "its %s does not have %d parameters", layout->class_name,
                       layout->count);
    size_t fixed = entry->fixed.count;
    bool has_centre = fixed == (size_t)layout->dims || (layout->form == EULER_ANGLES && fixed == 4);
    bool needs_centre = layout->centre_at == ABSENT && layout->form != UNIT &&
                        layout->form != DIAGONAL && layout->form != LOG_DIAGONAL;
    if (!has_centre && (fixed || needs_centre))
        return vf_fail(err, VF_EFORMAT, "the fixed parameters of its %s are no centre",
                       layout->class_name);
    *affine = affine_of(entry, layout);
    return VF_OK;
}
