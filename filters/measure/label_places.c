#include "filters/measure/label_places.h"

#include "filters/measure/tally.h"
#include "label_places.cl.h"

/* A slot's entries. Starts are kept as their distance from the far side, so all extremes rise. */
enum { COUNT = 0, INDEX_SUMS = 1, ENDS = 4, STARTS = 7, FIELDS = 10 };

/* Until the last slab, `centroid` holds sums and `size` the ends. */
static void add_slab(vf_label_place *place, const uint64_t *entries, const int64_t size[3],
                     const int64_t offset[3])
{
    int64_t count = (int64_t)entries[COUNT];
    for (int axis = 0; count > 0 && axis < 3; axis++) {
        int64_t start = offset[axis] + size[axis] - (int64_t)entries[STARTS + axis];
        place->centroid[axis] +=
            (double)(entries[INDEX_SUMS + axis] + (uint64_t)(count * offset[axis]));
        place->start[axis] = place->count ? MIN(place->start[axis], start) : start;
        place->size[axis] = MAX(place->size[axis], offset[axis] + (int64_t)entries[ENDS + axis]);
    }
    place->count += count;
}

static vf_label_place whole_image(const int64_t size[3])
{
    vf_label_place place = { .count = size[0] * size[1] * size[2] };
    for (int axis = 0; axis < 3; axis++) {
        place.centroid[axis] = (double)(size[axis] - 1) / 2;
        place.size[axis] = size[axis];
    }
    return place;
}

static vf_status locate_in_slab(vf_job *job, const vf_label_index *index, const int64_t size[3],
                                vf_label_place *places)
{
    vf_image *labels = vf_job_input(job, 0);
    const vf_shape *shape = vf_image_shape(labels);
    int64_t count = vf_shape_values(shape);
    vf_program *program = vf_tally_program(job, shape->type);
    vf_program_define(program, "COUNT", COUNT);
    vf_program_define(program, "INDEX_SUMS", INDEX_SUMS);
    vf_program_define(program, "ENDS", ENDS);
    vf_program_define(program, "STARTS", STARTS);
    vf_program_define(program, "FIELDS", FIELDS);
    vf_program_add(program, label_places_cl);
    vf_tally tally = vf_tally_new(job, program, index->slots * FIELDS, count);
    const uint64_t *table = NULL;
    VF_TRY(VF_LAUNCH(program, "locate_labels", tally.range, VF_IMAGE_IN(labels), VF_INT3(size),
                     VF_LONG(count / size[0] / size[1]), VF_INT(index->first), VF_TALLY(tally)));
    VF_TRY(vf_tally_read(job, &tally, FIELDS, ENDS, &table));
    for (int64_t slot = 0; slot < index->slots; slot++)
        add_slab(&places[slot], table + slot * FIELDS, size, vf_job_offset(job));
    vf_job_discard(job, tally.buffer);
    return VF_OK;
}

vf_status vf_locate_labels(vf_job *job, const vf_label_index *index, const int64_t size[3],
                           const vf_label_place **out)
{
    vf_label_place *places = NULL;
    VF_TRY(vf_job_write(job, vf_job_zeros(job, index->slots * sizeof *places), (void **)&places));
    *out = places;
    if (!index->image) {
        places[0] = whole_image(size);
        return VF_OK;
    }
    VF_FOR_EACH_PART(part, job, index->image) {
        const int64_t *slab = vf_image_shape(vf_job_input(part, 0))->grid.size;
        VF_TRY(locate_in_slab(part, index, vf_job_is_in_parts(job) ? slab : size, places));
    }
    for (vf_label_place *place = places; place < places + index->slots; place++) {
        for (int axis = 0; axis < 3; axis++) {
            place->centroid[axis] /= (double)MAX(place->count, 1);
            place->size[axis] -= place->start[axis];
        }
    }
    return VF_OK;
}
