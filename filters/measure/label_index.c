#include "filters/measure/label_index.h"

#include "core/private/callee.h"
#include "filters/skeletons/reduction.h"
#include "label_index.cl.h"

/* Up to here a table with a slot for every number in the range costs less than renumbering. */
enum { MOST_PLAIN_SLOTS = 1 << 16, VOXELS_PER_PLAIN_SLOT = 16 };

static vf_status fail_fractional(vf_job *job)
{
    return vf_fail(
        vf_job_error(job), VF_EDATA,
        "labels must be whole numbers; make a mask with `threshold`, or round with `cast`");
}

static vf_status collect_labels(vf_job *part, GHashTable *seen, GArray *labels)
{
    const vf_shape *shape = vf_image_shape(vf_job_input(part, 0));
    const void *voxels = NULL;
    VF_TRY(vf_image_read(vf_job_input(part, 0), &voxels, vf_job_error(part)));
    double previous = 0;
    for (int64_t i = 0, count = vf_shape_values(shape); i < count; i++) {
        double label = vf_type_load(shape->type, voxels, i);
        if (label == previous || !vf_is_in_mask(label))
            continue;
        if (label != trunc(label))
            return fail_fractional(part);
        if (fabs(label) >= 0x1p53)
            return vf_fail(vf_job_error(part), VF_EDATA,
                           "label %.6g is too large; labels must lie between -2^53 and 2^53",
                           label);
        previous = label;
        int64_t key = (int64_t)label;
        if (!g_hash_table_contains(seen, &key)) {
            g_hash_table_add(seen, g_memdup2(&key, sizeof key));
            g_array_append_val(labels, label);
        }
    }
    return VF_OK;
}

static vf_status write_slots(vf_job *job, vf_job *part, const vf_label_index *index)
{
    const vf_shape *shape = vf_image_shape(vf_job_input(part, 0));
    const void *voxels = NULL;
    vf_image *image = NULL;
    uint32_t *slots = NULL;
    VF_TRY(vf_image_read(vf_job_input(part, 0), &voxels, vf_job_error(part)));
    VF_TRY(vf_part_of(job, part, index->image, &image));
    VF_TRY(vf_image_write(image, (void **)&slots, vf_job_error(part)));
    const double *slot = index->labels;
    for (int64_t i = 0, count = vf_shape_values(shape); i < count; i++) {
        double label = vf_type_load(shape->type, voxels, i);
        if (label != *slot)
            slot = !vf_is_in_mask(label) ? index->labels
                                         : bsearch(&label, index->labels + 1, index->slots - 1,
                                                   sizeof label, vf_compare_doubles);
        slots[i] = (uint32_t)(slot - index->labels);
    }
    return vf_job_paste(part, image, index->image);
}

/* Atlases with identifiers in the hundreds of millions are rare, so the host does this. */
static vf_status renumber(vf_job *job, vf_image *image, vf_label_index *out)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(double));
    VF_FOR_EACH_PART(part, job, image)
        VF_TRY(collect_labels(part, seen, found));
    g_array_sort(found, vf_compare_doubles);
    g_array_prepend_vals(found, (double[]){ 0 }, 1);

    *out = (vf_label_index){ .slots = found->len };
    VF_TRY(vf_job_read(job, vf_job_copy(job, found->data, found->len * sizeof(double)),
                       (const void **)&out->labels));
    VF_TRY(vf_job_image(job, &(vf_shape){ vf_image_shape(image)->grid, VF_U32, 1, true },
                        &out->image));
    VF_FOR_EACH_PART(part, job, image)
        VF_TRY(write_slots(job, part, out));
    return VF_OK;
}

static vf_status check_whole(vf_job *job, vf_image *labels, vf_image **whole)
{
    vf_image *differs = NULL;
    double least = 0, greatest = 0;
    VF_TRY(vf_job_call_once(job, VF_BUILTIN(cast), VF_IMAGES(labels),
                            VF_SETTINGS({ "type", "int32" }), whole));
    VF_TRY(vf_job_call_once(job, VF_BUILTIN(math), VF_IMAGES(labels, *whole),
                            VF_SETTINGS({ "expr", "a != b and a == a" }, { "type", "uint8" }),
                            &differs));
    VF_TRY(vf_value_range(job, differs, &least, &greatest));
    vf_job_discard_image(job, differs);
    return greatest > 0 ? fail_fractional(job) : VF_OK;
}

vf_status vf_index_labels(vf_job *job, vf_image *labels, vf_label_index *out)
{
    const vf_shape *shape = vf_image_shape(labels);
    double least = vf_type_min(shape->type), greatest = vf_type_max(shape->type);
    if (vf_type_size(shape->type) > 1)
        VF_TRY(vf_value_range(job, labels, &least, &greatest));
    /* NaN becomes label 0, which so needs a slot. */
    if (vf_type_is_float(shape->type)) {
        least = fmin(least, 0);
        greatest = fmax(greatest, 0);
    }
    double most_slots =
        fmax(MOST_PLAIN_SLOTS, (double)vf_shape_values(shape) / VOXELS_PER_PLAIN_SLOT);
    if (greatest - least >= most_slots || fmax(-least, greatest) > INT32_MAX)
        return renumber(job, labels, out);

    *out = (vf_label_index){ labels, (int64_t)least, (int64_t)(greatest - least) + 1 };
    return vf_type_is_float(shape->type) ? check_whole(job, labels, &out->image) : VF_OK;
}

vf_status vf_index_mask(vf_job *job, vf_image *mask, vf_label_index *out)
{
    *out = (vf_label_index){ .first = 1, .slots = 1 };
    if (!mask)
        return VF_OK;
    return vf_job_call_once(job, VF_BUILTIN(math), VF_IMAGES(mask),
                            VF_SETTINGS({ "expr", "a != 0 and a == a" }, { "type", "uint8" }),
                            &out->image);
}

vf_status vf_look_up_labels(vf_job *job, const vf_label_index *index, vf_buffer *table,
                            vf_image *out)
{
    int64_t count = vf_shape_values(vf_image_shape(out));
    vf_program *program = vf_job_program(job, vf_job_is_gpu(job) ? 4 : 16);
    vf_program_define_type(program, "IN", vf_image_shape(index->image)->type);
    vf_program_define_type(program, "OUT", vf_image_shape(out)->type);
    vf_program_add(program, label_index_cl);
    return VF_LAUNCH(program, "look_up_labels", vf_program_spans(program, count),
                     VF_IMAGE_IN(index->image), VF_IMAGE_OUT(out), VF_LONG(count), VF_IN(table),
                     VF_LONG(index->first));
}
