#include "filters/measure/label_places.h"

#include "filters/measure/tally.h"
#include "label_places.cl.h"
#include "pack.cl.h"

/* A slot's entries. Starts are kept as their distance from the far side, so all extremes rise. */
enum { COUNT = 0, INDEX_SUMS = 1, ENDS = 4, STARTS = 7, FIELDS = 10 };

static vf_label_place read_place(const uint64_t *entries, const int64_t size[3])
{
    vf_label_place place = { .count = (int64_t)entries[COUNT] };
    for (int axis = 0; axis < 3; axis++) {
        place.centroid[axis] = (double)entries[INDEX_SUMS + axis] / (double)MAX(place.count, 1);
        place.start[axis] = size[axis] - (int64_t)entries[STARTS + axis];
        place.size[axis] = (int64_t)entries[ENDS + axis] - place.start[axis];
    }
    return place;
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

vf_status vf_locate_labels(vf_job *job, const vf_label_index *index, const int64_t size[3],
                           const vf_label_place **out)
{
    vf_label_place *places = NULL;
    VF_TRY(vf_job_write(job, vf_job_scratch(job, index->slots * sizeof *places), (void **)&places));
    *out = places;
    if (!index->image) {
        places[0] = whole_image(size);
        return VF_OK;
    }

    const vf_shape *shape = vf_image_shape(index->image);
    int64_t count = vf_shape_values(shape);
    vf_program *program = vf_tally_program(job, shape->type);
    vf_program_define(program, "COUNT", COUNT);
    vf_program_define(program, "INDEX_SUMS", INDEX_SUMS);
    vf_program_define(program, "ENDS", ENDS);
    vf_program_define(program, "STARTS", STARTS);
    vf_program_define(program, "FIELDS", FIELDS);
    if (!vf_job_is_gpu(job))
        vf_program_add(program, pack_cl);
    vf_program_add(program, label_places_cl);
    vf_tally tally = vf_tally_new(job, program, index->slots * FIELDS, count);
    const uint64_t *table = NULL;
    VF_TRY(VF_LAUNCH(program, "locate_labels", tally.range, VF_IMAGE_IN(index->image),
                     VF_INT3(size), VF_LONG(count / size[0] / size[1]), VF_INT(index->first),
                     VF_TALLY(tally)));
    VF_TRY(vf_tally_read(job, &tally, FIELDS, ENDS, &table));
    for (int64_t slot = 0; slot < index->slots; slot++)
        places[slot] = read_place(table + slot * FIELDS, size);
    vf_job_discard(job, tally.buffer);
    return VF_OK;
}
