/*
 * The standard, Siemens and Philips give a gradient in the patient's axes. UIH gives it in the
 * image's, and GE and Canon's classic files along frequency, phase and slice.
 */
#include "io/formats/dicom/mr/diffusion.h"

#include "io/formats/dicom/mr/encoding.h"
#include "io/formats/dicom/mr/mr_tags.h"
#include "io/formats/dicom/mr/vendor.h"

#include <string.h>

enum { MATRIX_VALUES = 6 };

/* What GE's Vascular Collapse Flag says of a diffusion image. */
enum { GE_UNWEIGHTED = 14, GE_TRACE = 15 };

/* Some of GE's software adds this to the b-value. */
static const double GE_B_OFFSET = 1e9;

/* Siemens marks the lack of a direction with a vector that is longer than this. */
static const double LONGEST_GRADIENT = 1.5;

static vec3 as_vector(const double values[3])
{
    return (vec3){ values[0], values[1], values[2] };
}

/* The axis of a b-matrix (XX, XY, XZ, YY, YZ, ZZ), or zero if it weights several directions. */
static vec3 axis_of_matrix(const double m[MATRIX_VALUES])
{
    const vec3 rows[3] = { { m[0], m[1], m[2] }, { m[1], m[3], m[4] }, { m[2], m[4], m[5] } };
    const vec3 start = vec3_unit(rows[m[0] >= fmax(m[3], m[5]) ? 0 : m[3] >= m[5] ? 1 : 2]);
    const vec3 image = { vec3_dot(rows[0], start), vec3_dot(rows[1], start),
                         vec3_dot(rows[2], start) };
    return vec3_length(image) > 0.9 * (m[0] + m[3] + m[5]) ? vec3_unit(image) : (vec3){ 0 };
}

/* False if the frame has no orientation. */
static bool read_axes(const dicom_frame_scope *scope, vec3 axes[3])
{
    double cosines[6];
    if (!dicom_numbers(dicom_frame_item(scope, TAG_PLANE_ORIENTATION_SEQUENCE, TAG_ORIENTATION),
                       TAG_ORIENTATION, cosines, 6))
        return false;
    axes[0] = as_vector(cosines);
    axes[1] = as_vector(cosines + 3);
    axes[2] = vec3_cross(axes[0], axes[1]);
    return true;
}

static vec3 in_patient(const vec3 axes[3], vec3 along)
{
    const vec3 in_plane = vec3_move(vec3_move((vec3){ 0 }, axes[0], along.x), axes[1], along.y);
    return vec3_move(in_plane, axes[2], along.z);
}

/* Which way frequency, phase and slice run depends on the plane that the slice is nearest to. */
static vec3 from_logical_axes(const dicom_frame_scope *scope, vec3 logical)
{
    const int phase = dicom_phase_axis_read(scope);
    vec3 axes[3];
    if (!read_axes(scope, axes) || phase < 0)
        return (vec3){ 0 };
    const vec3 normal = { fabs(axes[2].x), fabs(axes[2].y), fabs(axes[2].z) };
    const bool sagittal = normal.x > fmax(normal.y, normal.z);
    const bool axial = !sagittal && normal.z >= normal.y;
    const vec3 along = { sagittal ? logical.x : -logical.x, axial ? -logical.y : logical.y,
                         sagittal ? -logical.z : logical.z };
    return in_patient(axes, phase == 1 ? along : (vec3){ along.y, -along.x, along.z });
}

static dicom_diffusion read_public(const dicom_frame_scope *scope)
{
    const dicom_tag group = TAG_MR_DIFFUSION_SEQUENCE;
    dicom_diffusion found = { .b_value = dicom_frame_number(scope, group, TAG_B_VALUE, NAN) };
    dicom_item *kind = dicom_frame_item(scope, group, MR_TAG_DIRECTIONALITY);
    found.is_derived = dicom_has_value(kind, MR_TAG_DIRECTIONALITY, "ISOTROPIC");
    if (isnan(found.b_value) && kind != scope->dataset &&
        dicom_has_value(kind, MR_TAG_DIRECTIONALITY, "NONE"))
        found.b_value = 0;

    dicom_item *nested = dicom_next_item(dicom_frame_item(scope, group, MR_TAG_GRADIENT_SEQUENCE),
                                         MR_TAG_GRADIENT_SEQUENCE, NULL);
    dicom_item *holder = nested ? nested : dicom_frame_item(scope, group, TAG_DIFFUSION_GRADIENT);
    dicom_item *matrix = dicom_next_item(dicom_frame_item(scope, group, MR_TAG_B_MATRIX_SEQUENCE),
                                         MR_TAG_B_MATRIX_SEQUENCE, NULL);
    double values[MATRIX_VALUES];
    if (dicom_numbers(holder, TAG_DIFFUSION_GRADIENT, values, 3)) {
        found.gradient = as_vector(values);
    } else if (matrix) {
        for (unsigned i = 0; i < MATRIX_VALUES; i++)
            values[i] = dicom_number(matrix, MR_TAG_B_MATRIX_XX + i, NAN);
        found.gradient = axis_of_matrix(values);
        if (isnan(found.b_value))
            found.b_value = values[0] + values[3] + values[5];
    }
    return found;
}

static bool lacks_gradient(const dicom_diffusion *found)
{
    return !(vec3_length(found->gradient) > 0);
}

static void read_siemens(dicom_item *dataset, dicom_diffusion *found)
{
    static const char creator[] = "SIEMENS MR HEADER";
    const dicom_private b_value = { 0x0019, creator, 0x0C, DICOM_AS_TEXT },
                        gradient = { 0x0019, creator, 0x0E, DICOM_AS_DOUBLE },
                        matrix = { 0x0019, creator, 0x27, DICOM_AS_DOUBLE };
    if (isnan(found->b_value))
        found->b_value = dicom_vendor_number(dataset, b_value);
    /* The CSA header has to be fetched from the disk, so other scans' headers are left there. */
    g_autofree char *sequence = dicom_text(dataset, MR_TAG_SEQUENCE_NAME);
    double values[MATRIX_VALUES];
    if (isnan(found->b_value) &&
        (dicom_has_value(dataset, TAG_IMAGE_TYPE, "DIFFUSION") ||
         (sequence && strstr(sequence, "_b"))) &&
        dicom_siemens_numbers(dataset, "B_value", values, 1))
        found->b_value = values[0];
    if (!(found->b_value > 0) || !lacks_gradient(found))
        return;

    g_autofree char *kind = dicom_private_text(dataset, 0x0019, creator, 0x0D);
    found->is_derived |= g_strcmp0(kind, "ISOTROPIC") == 0;
    if (dicom_vendor_numbers(dataset, gradient, values, 3) ||
        dicom_siemens_numbers(dataset, "DiffusionGradientDirection", values, 3))
        found->gradient = as_vector(values);
    else if (dicom_vendor_numbers(dataset, matrix, values, MATRIX_VALUES) ||
             dicom_siemens_numbers(dataset, "B_matrix", values, MATRIX_VALUES))
        found->gradient = axis_of_matrix(values);
}

static double ge_user_value(dicom_item *dataset, unsigned element)
{
    return dicom_vendor_number(dataset, (dicom_private){ 0x0019, "GEMS_ACQU_01", element });
}

static void read_ge(const dicom_frame_scope *scope, dicom_diffusion *found)
{
    dicom_item *dataset = scope->dataset;
    /* Other kinds of scan put other things into the same private attributes. */
    if (scope->own_groups ||
        (isnan(found->b_value) && !dicom_has_value(dataset, TAG_SCANNING_SEQUENCE, "EP")))
        return;
    const double stated = fmod(
        dicom_vendor_number(dataset, (dicom_private){ 0x0043, "GEMS_PARM_01", 0x39 }), GE_B_OFFSET);
    const double kind = dicom_vendor_number(
        dataset, (dicom_private){ 0x0043, "GEMS_PARM_01", 0x30, DICOM_AS_INT16 });
    found->b_value = kind == GE_UNWEIGHTED ? 0
                     : stated > 0          ? stated
                                           : fmod(found->b_value, GE_B_OFFSET);
    found->is_derived |= kind == GE_TRACE;
    if (!(found->b_value > 0) || found->is_derived)
        return;

    const vec3 logical = { ge_user_value(dataset, 0xBB), ge_user_value(dataset, 0xBC),
                           ge_user_value(dataset, 0xBD) };
    const double length = vec3_length(logical);
    if (length > 0)
        found->gradient = from_logical_axes(scope, logical);
    /* A tensor scan states its greatest b-value throughout, and shortens the weaker gradients. */
    if (length < 0.97 && (length > 0 || ge_user_value(dataset, 0xE0) > 0))
        found->b_value =
            length < 0.03 ? 0 : fmax(5, 5 * round(found->b_value * length * length / 5));
}

static void read_philips(dicom_item *dataset, dicom_diffusion *found)
{
    static const char imaging[] = "Philips Imaging DD 001", mr[] = "Philips MR Imaging DD 001";
    if (isnan(found->b_value))
        found->b_value =
            dicom_vendor_number(dataset, (dicom_private){ 0x2001, imaging, 0x03, DICOM_AS_FLOAT });
    if (!(found->b_value > 0) || !lacks_gradient(found))
        return;
    double values[3];
    for (unsigned i = 0; i < 3; i++)
        values[i] =
            dicom_vendor_number(dataset, (dicom_private){ 0x2005, mr, 0xB0 + i, DICOM_AS_FLOAT });
    found->gradient = as_vector(values);
    g_autofree char *kind = dicom_private_text(dataset, 0x2001, imaging, 0x04);
    found->is_derived |= lacks_gradient(found) && g_strcmp0(kind, "I") == 0;
}

/* Classic files have a comment such as b=1500(0.445,0.000,0.895): phase, frequency and slice. */
static void read_canon(const dicom_frame_scope *scope, dicom_diffusion *found)
{
    g_autofree char *comment = dicom_text(scope->dataset, MR_TAG_IMAGE_COMMENTS);
    char *at = comment && !scope->own_groups ? strstr(comment, "b=") : NULL;
    if (!at)
        return;
    at++;
    double values[4];
    size_t count = 0;
    for (char *end = NULL; count < 4 && *at == "=(,,"[count]; at = end, count++) {
        values[count] = g_ascii_strtod(at + 1, &end);
        if (end == at + 1)
            break;
    }
    if (count > 0 && isnan(found->b_value))
        found->b_value = values[0];
    if (count == 4 && lacks_gradient(found))
        found->gradient = from_logical_axes(scope, (vec3){ values[2], values[1], values[3] });
}

static void read_uih(const dicom_frame_scope *scope, dicom_diffusion *found)
{
    static const char creator[] = "Image Private Header";
    const dicom_private b_value = { 0x0065, creator, 0x09, DICOM_AS_DOUBLE },
                        gradient = { 0x0065, creator, 0x37, DICOM_AS_DOUBLE };
    double values[3];
    vec3 axes[3];
    if (scope->own_groups && !isnan(found->b_value))
        return;
    if (dicom_vendor_numbers(scope->dataset, b_value, values, 1))
        found->b_value = values[0];
    if (dicom_vendor_numbers(scope->dataset, gradient, values, 3) && read_axes(scope, axes))
        found->gradient = in_patient(axes, as_vector(values));
}

dicom_diffusion dicom_diffusion_read(const dicom_frame_scope *scope)
{
    dicom_diffusion found = read_public(scope);
    const bool is_mr = dicom_has_value(scope->dataset, TAG_MODALITY, "MR");
    switch (is_mr ? dicom_vendor_of(scope->dataset) : DICOM_OTHER_VENDOR) {
    case DICOM_SIEMENS:
        read_siemens(scope->dataset, &found);
        break;
    case DICOM_GE:
        read_ge(scope, &found);
        break;
    case DICOM_PHILIPS:
        if (!scope->own_groups)
            read_philips(scope->dataset, &found);
        break;
    case DICOM_CANON:
        read_canon(scope, &found);
        break;
    case DICOM_UIH:
        read_uih(scope, &found);
        break;
    case DICOM_OTHER_VENDOR:
        break;
    }
    if (!isfinite(found.b_value) || found.b_value < 0)
        found.b_value = NAN;
    found.is_derived &= found.b_value > 0;
    const double length = vec3_length(found.gradient);
    const bool directed =
        found.b_value != 0 && !found.is_derived && length > 0 && length < LONGEST_GRADIENT;
    found.gradient = directed ? vec3_unit(found.gradient) : (vec3){ 0 };
    return found;
}
