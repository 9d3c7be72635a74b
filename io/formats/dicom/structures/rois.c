#include "io/formats/dicom/structures/rois.h"

#include "core/base/parallel.h"
#include "io/formats/dicom/structures/fill.h"

#include <inttypes.h>

static const double FURTHEST_MM = 1e7;

static bool differs(dicom_item *item, dicom_tag tag, const char *uid)
{
    g_autofree char *stated = dicom_text(item, tag);
    return stated && !g_str_equal(stated, uid);
}

bool dicom_rois_lie_elsewhere(const dicom_contents *contents, const char *frame_of_reference)
{
    dicom_item *dataset = contents->dataset;
    bool lists_any = false, lists_it = false;
    FOR_EACH_ITEM(space, dataset, TAG_REFERENCED_FRAME_OF_REFERENCE_SEQUENCE) {
        lists_any = true;
        lists_it |= !differs(space, TAG_FRAME_OF_REFERENCE_UID, frame_of_reference);
    }
    FOR_EACH_ITEM(roi, dataset, TAG_ROI_SEQUENCE) {
        if (dicom_label_of(contents, dicom_number(roi, TAG_ROI_NUMBER, NAN)) &&
            differs(roi, TAG_ROI_FRAME_OF_REFERENCE_UID, frame_of_reference))
            return true;
    }
    return lists_any ? !lists_it : differs(dataset, TAG_FRAME_OF_REFERENCE_UID, frame_of_reference);
}

static int64_t label_of(const dicom_contents *contents, dicom_item *roi)
{
    return dicom_label_of(contents, dicom_number(roi, TAG_REFERENCED_ROI_NUMBER, NAN));
}

json_t *dicom_rois_points(const dicom_contents *contents)
{
    json_t *points = json_array();
    FOR_EACH_ITEM(roi, contents->dataset, TAG_ROI_CONTOUR_SEQUENCE) {
        const vf_label *label = vf_label_set_find(contents->labels, label_of(contents, roi));
        FOR_EACH_ITEM(contour, roi, TAG_CONTOUR_SEQUENCE) {
            double at[3];
            if (label && dicom_has_value(contour, TAG_CONTOUR_TYPE, "POINT") &&
                dicom_numbers(contour, TAG_CONTOUR_DATA, at, 3))
                json_array_append_new(points,
                                      json_pack("{sI ss s[fff]}", "label", (json_int_t)label->value,
                                                "name", label->name, "point", at[0], at[1], at[2]));
        }
    }
    return points;
}

/* Besides the standard's two, makers have words of their own, such as INTERPOLATED_PLANAR. */
static bool is_closed(dicom_item *contour)
{
    g_autofree char *type = dicom_text(contour, TAG_CONTOUR_TYPE);
    return !type || !(g_str_equal(type, "POINT") || g_str_has_prefix(type, "OPEN"));
}

typedef struct parsing {
    GPtrArray *texts;
    GArray *loops;
} parsing;

/* The count of points that the file states is often wrong, so the data decide. */
static vf_status parse_loop(void *user, size_t index, vf_error **err)
{
    const parsing *self = user;
    dicom_loop *loop = &g_array_index(self->loops, dicom_loop, index);
    char *text = self->texts->pdata[index];
    size_t values = 1;
    for (const char *c = text; *c; c++)
        values += *c == '\\' && c[1];
    double *numbers = g_try_new(double, values);
    loop->points = (vec3 *)numbers;
    if (!numbers)
        return vf_fail(err, VF_ENOMEM, "out of memory for its contours");
    bool sound = values % 3 == 0 && dicom_parse_numbers(text, numbers, values);
    for (size_t i = 0; sound && i < values; i++)
        sound = fabs(numbers[i]) <= FURTHEST_MM;
    if (!sound)
        return vf_fail(err, VF_EFORMAT,
                       "a contour of ROI %" PRId64 " is damaged: it is no list of x, y and z",
                       loop->label);
    loop->count = values / 3;
    return VF_OK;
}

static void clear_loop(void *loop)
{
    g_free(((dicom_loop *)loop)->points);
}

static vf_status read_loops(const dicom_contents *contents, GArray *loops, vf_error **err)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH_ITEM(roi, contents->dataset, TAG_ROI_CONTOUR_SEQUENCE) {
        const dicom_loop loop = { label_of(contents, roi) };
        FOR_EACH_ITEM(contour, loop.label ? roi : NULL, TAG_CONTOUR_SEQUENCE) {
            if (!is_closed(contour))
                continue;
            char *text = dicom_text(contour, TAG_CONTOUR_DATA);
            if (!text && dicom_number(contour, TAG_CONTOUR_POINT_COUNT, 0) > 0)
                return vf_fail(err, VF_EFORMAT,
                               "a contour of ROI %" PRId64 " lacks its points, or has more than "
                               "an attribute may hold",
                               loop.label);
            if (!text)
                continue;
            g_ptr_array_add(texts, text);
            g_array_append_val(loops, loop);
        }
    }
    VF_TRY(vf_parallel_try(texts->len, parse_loop, &(parsing){ texts, loops }, err));
    for (guint i = loops->len; i-- > 0;)
        if (g_array_index(loops, dicom_loop, i).count < 3)
            g_array_remove_index_fast(loops, i);
    return VF_OK;
}

typedef struct filling {
    const dicom_slabs *slabs;
    dicom_painting *painting;
} filling;

static void fill_slab(void *user, size_t index)
{
    const filling *self = user;
    vf_slab slab = self->slabs->contours->slabs[index];
    slab.below = self->slabs->drawn[index].below;
    slab.above = self->slabs->drawn[index].above;
    dicom_fill_slab(&slab, &self->painting->shape.grid, &self->painting->patches[index]);
}

vf_status dicom_rois_paint(const dicom_contents *contents, const dicom_slicing *slicing,
                           bool is_drawn_on, dicom_slabs *slabs, dicom_painting **out,
                           vf_error **err)
{
    g_autoptr(GArray) loops = g_array_new(FALSE, FALSE, sizeof(dicom_loop));
    g_array_set_clear_func(loops, clear_loop);
    VF_TRY(read_loops(contents, loops, err));
    VF_TRY(
        dicom_slabs_make((dicom_loop *)loops->data, loops->len, slicing, is_drawn_on, slabs, err));
    *out = dicom_painting_new(slicing->grid, slabs->contours->count);
    vf_parallel_for(slabs->contours->count, fill_slab, &(filling){ slabs, *out });
    return VF_OK;
}
