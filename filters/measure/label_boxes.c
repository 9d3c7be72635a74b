#include "filters/measure/label_boxes.h"

#include "filters/measure/label_places.h"

vf_status vf_find_label_boxes(vf_job *job, vf_image *labels, const int64_t margin[3],
                              vf_label_boxes *out)
{
    const int64_t *size = vf_image_shape(labels)->grid.size;
    vf_label_index index;
    const vf_label_place *places = NULL;
    vf_label_box *boxes = NULL;
    VF_TRY(vf_index_labels(job, labels, &index));
    VF_TRY(vf_locate_labels(job, &index, size, &places));
    VF_TRY(vf_job_write(job, vf_job_scratch(job, index.slots * sizeof *boxes), (void **)&boxes));
    *out = (vf_label_boxes){ boxes };
    for (int64_t slot = 0; slot < index.slots; slot++) {
        const vf_label_place *place = &places[slot];
        if (place->count == 0)
            continue;
        vf_label_box *box = &boxes[out->count++];
        box->value = vf_label_of_slot(&index, slot);
        for (int axis = 0; axis < 3; axis++) {
            int64_t end = MIN(place->start[axis] + place->size[axis] + margin[axis], size[axis]);
            box->region.start[axis] = MAX(place->start[axis] - margin[axis], 0);
            box->region.size[axis] = end - box->region.start[axis];
        }
    }
    return VF_OK;
}
