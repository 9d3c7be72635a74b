/* Few voxels lie on a surface, so they are listed once, and all passes go over that list. */
#include "filters/measure/surface_measures.h"

#include "filters/measure/label_percentiles.h"
#include "filters/measure/label_sums.h"
#include "filters/skeletons/scan.h"

/* A work-item lists a stretch of voxels. The list is an image, whose last row is filled with 0. */
enum { STRETCH = 512, LIST_WIDTH = 1024 };

/* With more slots, the device's percentiles take many passes of a few bits each. */
enum { MOST_DEVICE_SLOTS = 1024 };

/* Spacing comes from float32 headers, so a distance meant to equal the tolerance only nearly does.
 */
static const double tolerance_slack = 1 + 1e-6;

struct listing {
    vf_job *job;
    vf_program *program;
    const vf_label_index *surfaces;
    int64_t voxels;
    vf_range range;
    vf_buffer *starts; /* where each stretch begins in the list */
    vf_grid grid;      /* of the list */
};

static vf_status lay_out(struct listing *l)
{
    int64_t stretches = vf_divide_up(l->voxels, STRETCH), length = 0;
    l->range = vf_program_spans(l->program, stretches * 16);
    l->starts = vf_job_scratch(l->job, stretches * sizeof(uint32_t));
    VF_TRY(VF_LAUNCH(l->program, "count_surface", l->range, VF_IMAGE_IN(l->surfaces->image),
                     VF_LONG(l->voxels), VF_INT(STRETCH), VF_OUT(l->starts)));
    VF_TRY(vf_scan(l->job, l->starts, stretches, &length));
    l->grid = vf_grid_make(2, LIST_WIDTH, length / LIST_WIDTH + 1, 1);
    return VF_OK;
}

static vf_status list_distances(const struct listing *l, vf_image *distances, vf_image **out)
{
    VF_TRY(vf_job_image(l->job, &(vf_shape){ l->grid, VF_F32, 1 }, out));
    return VF_LAUNCH(l->program, "list_distances", l->range, VF_IMAGE_IN(l->surfaces->image),
                     VF_LONG(l->voxels), VF_INT(STRETCH), VF_IN(l->starts), VF_IMAGE_IN(distances),
                     VF_IMAGE_OUT(*out), VF_LONG(vf_grid_voxels(&l->grid)));
}

/* With two `directions`, each volume has a slot of its own for each label. */
static vf_status list_slots(const struct listing *l, int directions, vf_label_index *out)
{
    *out = (vf_label_index){ .first = 1, .slots = directions * l->surfaces->slots };
    VF_TRY(vf_job_image(l->job, &(vf_shape){ l->grid, VF_I32, 1 }, &out->image));
    return VF_LAUNCH(l->program, "list_slots", l->range, VF_IMAGE_IN(l->surfaces->image),
                     VF_LONG(l->voxels), VF_INT(STRETCH), VF_IN(l->starts),
                     VF_INT(l->surfaces->first), VF_INT(directions), VF_IMAGE_OUT(out->image),
                     VF_LONG(vf_grid_voxels(&l->grid)));
}

static void discard_surfaces(const struct listing *l)
{
    vf_job_discard_image(l->job, l->surfaces->image);
    vf_job_discard(l->job, l->starts);
}

static vf_status measure_on_device(const struct listing *l, vf_image *listed,
                                   const vf_label_index *directed, float tolerance,
                                   vf_surface_measures *out)
{
    static const vf_numbers percent = { 1, { VF_SURFACE_PERCENT } };
    vf_job *job = l->job;
    const double *directed95 = NULL, *pooled95 = NULL;
    const vf_label_sums *sums = NULL, *near = NULL;
    VF_TRY(vf_percentiles_by_label(job, listed, directed, &percent, &directed95));
    vf_job_discard_image(job, directed->image);

    vf_label_index pooled;
    VF_TRY(list_slots(l, 1, &pooled));
    discard_surfaces(l);
    VF_TRY(vf_percentiles_by_label(job, listed, &pooled, &percent, &pooled95));
    VF_TRY(vf_sum_by_label(job, listed, &pooled, &sums));

    int64_t length = vf_grid_voxels(&l->grid);
    VF_TRY(VF_LAUNCH(l->program, "mark_near", vf_program_spans(l->program, length * 16),
                     VF_INOUT(vf_image_buffer(listed)), VF_LONG(length), VF_FLOAT(tolerance)));
    VF_TRY(vf_sum_by_label(job, listed, &pooled, &near));
    vf_job_discard_image(job, pooled.image);
    vf_job_discard_image(job, listed);
    for (int64_t slot = 0; slot < pooled.slots; slot++)
        out[slot] = (vf_surface_measures){ sums[slot].max, sums[slot].mean, pooled95[slot],
                                           fmax(directed95[2 * slot], directed95[2 * slot + 1]),
                                           near[slot].mean };
    return VF_OK;
}

vf_status vf_measure_surfaces(vf_job *job, vf_program *program, const vf_label_index *surfaces,
                              vf_image *distances, double tolerance,
                              const vf_surface_measures **out)
{
    struct listing l = { job, program, surfaces, vf_shape_values(vf_image_shape(distances)) };
    vf_image *listed = NULL;
    vf_label_index directed;
    VF_TRY(lay_out(&l));
    VF_TRY(list_distances(&l, distances, &listed));
    vf_job_discard_image(job, distances);
    VF_TRY(list_slots(&l, 2, &directed));

    vf_surface_measures *measures = NULL;
    VF_TRY(vf_job_write(job, vf_job_zeros(job, surfaces->slots * sizeof *measures),
                        (void **)&measures));
    *out = measures;
    float reach = (float)(tolerance * tolerance_slack);
    if (surfaces->slots <= MOST_DEVICE_SLOTS)
        return measure_on_device(&l, listed, &directed, reach, measures);
    discard_surfaces(&l);
    return vf_measure_surface_lists(job, listed, &directed, reach, measures);
}
