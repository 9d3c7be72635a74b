#include "filters/skeletons/host_runs.h"

#include <string.h>

int64_t vf_run_length(const uint8_t *first, size_t value_bytes, int64_t stride, int64_t count)
{
    int64_t length = 1;
    if (stride == 1) {
        /* Each value is compared with the next, eight bytes at a time. */
        size_t same = 0, bytes = (count - 1) * value_bytes;
        for (uint64_t own, next; same + sizeof own <= bytes; same += sizeof own) {
            memcpy(&own, first + same, sizeof own);
            memcpy(&next, first + same + value_bytes, sizeof next);
            if (own != next) {
                same += (size_t)__builtin_ctzll(GUINT64_FROM_LE(own ^ next)) / 8;
                return 1 + (int64_t)(same >> __builtin_ctzll(value_bytes));
            }
        }
        length += (int64_t)(same >> __builtin_ctzll(value_bytes));
    }
    while (length < count && first[0] == first[length * stride * value_bytes] &&
           (value_bytes == 1 ||
            memcmp(first, first + length * stride * value_bytes, value_bytes) == 0))
        length++;
    return length;
}

/* It gets each run's value, unless that is 0 or NaN. A failure ends the sweep. */
struct visitor {
    vf_status (*visit)(void *user, double value, vf_error **err);
    void *user;
};

static vf_status visit_part(void *user, const vf_region *region G_GNUC_UNUSED, vf_image *part,
                            vf_error **err)
{
    const struct visitor *visitor = user;
    const vf_shape *shape = vf_image_shape(part);
    const uint8_t *voxels = NULL;
    VF_TRY(vf_image_read(part, (const void **)&voxels, err));
    size_t bytes = vf_type_size(shape->type);
    for (int64_t at = 0, count = vf_shape_values(shape); at < count;
         at += vf_run_length(voxels + at * bytes, bytes, 1, count - at)) {
        double value = vf_type_load(shape->type, voxels, at);
        if (vf_is_in_mask(value))
            VF_TRY(visitor->visit(visitor->user, value, err));
    }
    return VF_OK;
}

static vf_status note_value(void *user, double value, vf_error **err)
{
    vf_inside_values *found = user;
    found->are_several = found->only != 0 && found->only != value;
    found->only = value;
    return found->are_several ? vf_fail(err, VF_EENDED, "the answer is known") : VF_OK;
}

vf_status vf_sweep_inside_values(vf_image *image, vf_inside_values *out, vf_error **err)
{
    if (vf_image_recall_values(image, out))
        return VF_OK;
    VF_AUTO(vf_error) failure = NULL;
    *out = (vf_inside_values){ 0 };
    vf_status status =
        vf_image_sweep(image, NULL, visit_part, &(struct visitor){ note_value, out }, &failure);
    if (status != VF_OK && !out->are_several)
        return vf_fail(err, status, "%s", failure ? vf_error_message(failure) : "a tile failed");
    vf_image_remember_values(image, *out);
    return VF_OK;
}

static vf_status check_label(void *user G_GNUC_UNUSED, double value, vf_error **err)
{
    if (value == trunc(value) && fabs(value) <= INT32_MAX)
        return VF_OK;
    return vf_fail(err, VF_EDATA,
                   "%.10g is no label, which must be a whole number below 2^31; labels=joined "
                   "takes all values as one mask",
                   value);
}

vf_status vf_check_whole_labels(vf_image *image, vf_error **err)
{
    return vf_image_sweep(image, NULL, visit_part, &(struct visitor){ check_label }, err);
}
