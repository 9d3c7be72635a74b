#include "io/formats/dicom/write/rt_dose.h"

#include "io/formats/dicom/dataset/dose_tags.h"
#include "io/formats/dicom/dataset/structure_tags.h"
#include "io/formats/dicom/objects/dose.h"
#include "io/formats/dicom/objects/origin.h"
#include "io/formats/dicom/write/grey_frames.h"

#include <math.h>

/* Some programs take the samples for signed whatever the header says, so the top bit stays free. */
static const double GREATEST_SAMPLE = INT32_MAX;

/* A decimal string rounds the scaling by less than this share. */
static const double ROUNDING = 1e-8;

struct voxels {
    const void *values;
    vf_type type;
    size_t count;
};

static vf_status find_peak(const dicom_object *object, const struct voxels *v, bool is_signed,
                           double *peak, vf_error **err)
{
    for (size_t i = 0; i < v->count; i++) {
        const double dose = vf_type_load(v->type, v->values, i);
        if (!isfinite(dose))
            return vf_fail(err, VF_EDATA,
                           "%s: an RT dose cannot hold NaN or infinity; replace them, as in `math "
                           "expr=\"where(abs(a) < inf, a, 0)\"`, or write .pmap.dcm",
                           object->path);
        if (dose < 0 && !is_signed)
            return vf_fail(err, VF_EDATA,
                           "%s: an RT dose cannot be negative, as %g is; put `clamp min=0` first, "
                           "or write a difference as .pmap.dcm",
                           object->path, dose);
        *peak = MAX(*peak, fabs(dose));
    }
    return VF_OK;
}

static bool gives_back(const struct voxels *v, double peak, double scaling)
{
    if (!(scaling > 0 && peak / scaling <= GREATEST_SAMPLE))
        return false;
    for (size_t i = 0; i < v->count; i++) {
        const double dose = vf_type_load(v->type, v->values, i);
        const double back = rint(dose / scaling) * scaling;
        if ((v->type == VF_F32 ? (float)back : back) != dose)
            return false;
    }
    return true;
}

static double choose_scaling(const vf_image *image, const struct voxels *v, double peak)
{
    const double own = dicom_decimal(dicom_dose_scaling(image));
    if (gives_back(v, peak, own))
        return own;
    return gives_back(v, peak, 1) ? 1 : dicom_decimal(peak / GREATEST_SAMPLE * (1 + ROUNDING));
}

static void describe_dose(const dicom_object *object, const vf_image *image)
{
    dicom_item *dataset = object->dataset;
    dicom_set_text(dataset, TAG_OPERATORS_NAME, NULL);
    dicom_set_text(dataset, TAG_DOSE_UNITS, "GY");
    dicom_set_text(dataset, TAG_DOSE_TYPE, "PHYSICAL");
    dicom_set_text(dataset, TAG_DOSE_SUMMATION_TYPE, "PLAN");
    dicom_set_text(dataset, TAG_DOSE_COMMENT,
                   "Derived by voxflow; may differ from the plan's dose");
    dicom_dose_restore(dicom_was_dose(image) ? image : object->scan, dataset);
    dicom_remove(dataset, TAG_REFERENCED_STRUCTURE_SET_SEQUENCE); /* of the source's own DVHs */
    dicom_remove(dataset, TAG_LATERALITY);
    if (dicom_has(dataset, TAG_REFERENCED_PLAN_SEQUENCE) ||
        dicom_has_value(dataset, TAG_DOSE_SUMMATION_TYPE, "RECORD"))
        return;
    vf_warn(object->warnings,
            "%s: a dose must name its plan, and none is known, so it names a new one; give "
            "a dose of the right plan as like=",
            object->path);
    g_autofree char *uid = dicom_new_uid();
    dicom_item *plan = dicom_add_item(dataset, TAG_REFERENCED_PLAN_SEQUENCE);
    dicom_set_text(plan, TAG_REFERENCED_SOP_CLASS_UID, DICOM_PLAN_CLASS);
    dicom_set_text(plan, TAG_REFERENCED_SOP_INSTANCE_UID, uid);
    dicom_set_text(dataset, TAG_DOSE_SUMMATION_TYPE, "PLAN");
}

static void describe_grid(const vf_grid *grid, dicom_item *dataset)
{
    dicom_set_position(grid, 0, dataset);
    dicom_set_orientation(grid, dataset);
    dicom_set_measures(grid, dataset);
    /* A list of offsets must have at least two. */
    if (grid->size[2] == 1)
        return;
    g_autofree double *offsets = g_new(double, grid->size[2]);
    for (int64_t frame = 0; frame < grid->size[2]; frame++)
        offsets[frame] = (double)frame * grid->spacing[2];
    dicom_set_number(dataset, TAG_NUMBER_OF_FRAMES, (double)grid->size[2]);
    dicom_set_pointer(dataset, TAG_FRAME_INCREMENT_POINTER, TAG_GRID_FRAME_OFFSET_VECTOR);
    dicom_set_numbers(dataset, TAG_GRID_FRAME_OFFSET_VECTOR, offsets, grid->size[2]);
}

static vf_status fill(const dicom_object *object, vf_image *image, vf_error **err)
{
    const vf_grid *grid = &vf_image_shape(image)->grid;
    dicom_item *dataset = object->dataset;
    struct voxels v = { NULL, vf_image_shape(image)->type, vf_grid_voxels(grid) };
    VF_TRY(vf_image_read(image, &v.values, err));
    describe_dose(object, image);
    describe_grid(grid, dataset);
    const bool is_signed = dicom_has_value(dataset, TAG_DOSE_TYPE, "ERROR");
    double peak = 0;
    VF_TRY(find_peak(object, &v, is_signed, &peak, err));
    const double scaling = choose_scaling(image, &v, peak);
    g_autofree char *scaling_text = dicom_decimal_text(scaling);
    dicom_set_text(dataset, TAG_DOSE_GRID_SCALING, scaling_text);

    const bool is_short = rint(peak / scaling) <= (is_signed ? INT16_MAX : UINT16_MAX);
    const vf_type type = !is_short ? VF_I32 : is_signed ? VF_I16 : VF_U16;
    const size_t bytes = vf_type_size(type), area = grid->size[0] * grid->size[1];
    dicom_grey_frames_describe(grid, bytes, dataset);
    dicom_set_number(dataset, TAG_BITS_STORED, 8 * (double)bytes);
    dicom_set_number(dataset, TAG_HIGH_BIT, 8 * (double)bytes - 1);
    dicom_set_number(dataset, TAG_PIXEL_REPRESENTATION, is_signed);
    void *samples = dicom_new_pixels(dataset, v.count * bytes / 2, 2);
    if (!samples)
        return vf_fail(err, VF_ENOMEM, "%s: out of memory for the dose", object->path);
    for (int64_t frame = 0; frame < grid->size[2]; frame++) {
        const size_t first = dicom_slice_of_frame(grid, frame) * area;
        for (size_t i = 0; i < area; i++)
            vf_type_store(type, samples, frame * area + i,
                          vf_type_load(v.type, v.values, first + i) / scaling);
    }
    return VF_OK;
}

vf_status dicom_check_dose(const vf_write_request *request, vf_error **err)
{
    return dicom_grey_frames_check(request, sizeof(int32_t), err);
}

vf_status dicom_create_dose(const vf_write_request *request, vf_sink *sink, vf_error **err)
{
    static const dicom_object_kind kind = { DICOM_DOSE_CLASS, "RTDOSE", true, fill };
    VF_TRY(dicom_check_dose(request, err));
    return dicom_object_create(&kind, request, sink, err);
}
