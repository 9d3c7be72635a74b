/*
 * The two label images are stacked into one, so that they share their slots, and so that the
 * distances of both directions are pooled by measuring that one image per label.
 */
#include "filters/measure/label_scores.h"

#include "compare.cl.h"
#include "filters/measure/label_places.h"
#include "filters/measure/sparse_distances.h"
#include "filters/measure/surface_measures.h"
#include "filters/skeletons/distance_map.h"
#include "filters/skeletons/labelling.h"
#include "filters/skeletons/lanes.h"
#include "stack.cl.h"

/* A distance map costs some launches and its whole box. It pays for large, solid labels. */
enum { LEAST_MAPPED_VOXELS = 8192, MOST_BOX_PER_VOXEL = 32 };

/* It also pays for a few of any kind, on a CPU only if their boxes add up to so many images. */
enum { FEW_LABELS = 256, MOST_MAPPED_IMAGES = 8 };

struct comparison {
    vf_job *job;
    const vf_grid *grid;
    vf_program *program;
    vf_label_index labels;   /* the stack */
    vf_label_index surfaces; /* the stack, with 0 inside each label */
    vf_label_index overlap;  /* one volume, with 0 where the two differ */
    vf_image *distances;     /* from each surface voxel to its label's surface in the other image */
};

double vf_scoring_scratch(const vf_scoring *scoring, vf_type a, vf_type b)
{
    double label_bytes = (double)vf_type_size(vf_common_type(a, b));
    double for_distances =
        3 * label_bytes + 12 + MAX(VF_DISTANCE_MAP_SCRATCH, VF_SPARSE_DISTANCES_SCRATCH);
    return 2 * label_bytes + MAX(for_distances, scoring->lesions ? VF_LESIONS_SCRATCH : 0);
}

/* Copies the first volume of `from` into volume `side` of `to`. */
static vf_status copy_volume(const struct comparison *c, vf_image *from, vf_image *to, int side)
{
    int64_t count = vf_grid_voxels(c->grid);
    vf_program *program = vf_job_program(c->job, vf_job_is_gpu(c->job) ? 4 : 16);
    vf_program_define_type(program, "IN", vf_image_shape(from)->type);
    vf_program_define_type(program, "OUT", vf_image_shape(to)->type);
    vf_program_add(program, stack_cl);
    return VF_LAUNCH(program, "stack", vf_program_spans(program, count), VF_IMAGE_IN(from),
                     VF_INOUT(vf_image_buffer(to)), VF_LONG(side * count), VF_LONG(count));
}

static vf_status stack_inputs(struct comparison *c, vf_image *const inputs[2])
{
    vf_image *stack = NULL;
    const int64_t *size = c->grid->size;
    vf_type types[2] = { vf_image_shape(inputs[0])->type, vf_image_shape(inputs[1])->type };
    vf_shape shape = { vf_grid_make(3, size[0], size[1], 2 * size[2]),
                       vf_common_type(types[0], types[1]), 1 };
    VF_TRY(vf_job_image(c->job, &shape, &stack));
    for (int side = 0; side < 2; side++)
        VF_TRY(copy_volume(c, inputs[side], stack, side));
    VF_TRY(vf_index_labels(c->job, stack, &c->labels));
    if (c->labels.image != stack)
        vf_job_discard_image(c->job, stack);
    return VF_OK;
}

static vf_status locate_in_first(const struct comparison *c, const vf_label_place **out)
{
    vf_label_index first = c->labels;
    vf_shape shape = { *c->grid, vf_image_shape(c->labels.image)->type, 1 };
    VF_TRY(vf_job_image(c->job, &shape, &first.image));
    VF_TRY(copy_volume(c, c->labels.image, first.image, 0));
    VF_TRY(vf_locate_labels(c->job, &first, c->grid->size, out));
    vf_job_discard_image(c->job, first.image);
    return VF_OK;
}

static vf_status find_surfaces_and_overlap(struct comparison *c)
{
    vf_shape shape = *vf_image_shape(c->labels.image);
    c->surfaces = c->overlap = c->labels;
    VF_TRY(vf_job_image(c->job, &shape, &c->surfaces.image));
    VF_TRY(vf_job_image(c->job, &(vf_shape){ shape.grid, VF_F32, 1 }, &c->distances));
    VF_TRY(vf_job_image(c->job, &(vf_shape){ *c->grid, shape.type, 1 }, &c->overlap.image));

    c->program = vf_lanes_program(c->job, 16);
    vf_program_define_type(c->program, "IN", shape.type);
    vf_program_add(c->program, compare_cl);
    return VF_LAUNCH(c->program, "find_surfaces",
                     vf_program_spans(c->program, vf_shape_values(&shape)),
                     VF_IMAGE_IN(c->labels.image), VF_INT3(c->grid->size),
                     VF_IMAGE_OUT(c->surfaces.image), VF_IMAGE_OUT(c->overlap.image));
}

/* Works within the box around the label in both images. */
static vf_status map_distances(const struct comparison *c, int64_t slot, const vf_label_place *box)
{
    vf_job *job = c->job;
    vf_grid grid = vf_grid_make(3, box->size[0], box->size[1], box->size[2]);
    vf_bits bits[2];
    VF_TRY(vf_bits_new(job, &grid, &bits[0]));
    bits[1] = vf_bits_like(job, &bits[0]);
    vf_range range = vf_program_spans(c->program, bits->word_count * 16);
    vf_image *map = NULL;
    VF_TRY(vf_job_image(job, &(vf_shape){ grid, VF_F32, 1 }, &map));

    int64_t corners[2];
    for (int side = 0; side < 2; side++) {
        corners[side] =
            ((side * c->grid->size[2] + box->start[2]) * c->grid->size[1] + box->start[1]) *
                c->grid->size[0] +
            box->start[0];
        VF_TRY(VF_LAUNCH(c->program, "pack_label", range, VF_IMAGE_IN(c->surfaces.image),
                         VF_INT3(c->grid->size), VF_LONG(corners[side]),
                         VF_INT(c->labels.first + slot), VF_OUT(bits[side].words),
                         VF_BITS_LAYOUT(bits)));
    }
    for (int side = 0; side < 2; side++) {
        VF_TRY(vf_distance_map(job, &bits[!side], c->grid->spacing, INFINITY, map));
        VF_TRY(VF_LAUNCH(c->program, "pick_distances", range, VF_IMAGE_IN(map),
                         VF_IN(bits[side].words), VF_BITS_LAYOUT(bits), VF_INT3(c->grid->size),
                         VF_LONG(corners[side]), VF_INOUT(vf_image_buffer(c->distances))));
    }
    vf_job_discard(job, bits[0].words);
    vf_job_discard(job, bits[1].words);
    vf_job_discard_image(job, map);
    return VF_OK;
}

static bool suits_map(const struct comparison *c, const vf_label_place *place, int64_t label_count)
{
    int64_t voxels = vf_grid_voxels(c->grid);
    bool is_gpu = vf_job_device_info(c->job)->type == VF_DEVICE_GPU;
    int64_t box = place->size[0] * place->size[1] * place->size[2];
    bool is_solid = place->count >= LEAST_MAPPED_VOXELS && box <= MOST_BOX_PER_VOXEL * place->count;
    bool is_cheap =
        label_count <= FEW_LABELS && (is_gpu || box * label_count <= MOST_MAPPED_IMAGES * voxels);
    return is_solid || is_cheap || voxels > UINT32_MAX;
}

/* The host goes first, since the distances then need no download. */
static vf_status measure_distances(const struct comparison *c, const vf_label_place *places)
{
    int64_t label_count = 0;
    for (int64_t slot = 0; slot < c->labels.slots; slot++)
        label_count += places[slot].count > 0;
    bool *is_sparse = NULL, has_sparse = false;
    VF_TRY(vf_job_write(c->job, vf_job_scratch(c->job, c->labels.slots), (void **)&is_sparse));
    for (int64_t slot = 0; slot < c->labels.slots; slot++) {
        is_sparse[slot] = places[slot].count > 0 && !suits_map(c, &places[slot], label_count);
        has_sparse |= is_sparse[slot];
    }
    if (has_sparse)
        VF_TRY(vf_sparse_distances(c->job, c->grid, &c->surfaces, is_sparse, c->distances));
    for (int64_t slot = 0; slot < c->labels.slots; slot++) {
        if (places[slot].count > 0 && !is_sparse[slot])
            VF_TRY(map_distances(c, slot, &places[slot]));
    }
    return VF_OK;
}

vf_status vf_score_labels(vf_job *job, const vf_scoring *scoring, vf_image *const inputs[2],
                          GArray *scores)
{
    struct comparison c = { job, &vf_image_shape(vf_job_input(job, 0))->grid };
    const vf_label_place *first = NULL, *either = NULL, *both = NULL;
    const vf_lesion_counts *lesions = NULL;
    VF_TRY(stack_inputs(&c, inputs));
    if (scoring->lesions)
        VF_TRY(vf_count_lesions(job, &c.labels, c.grid->size,
                                vf_neighbours_of(scoring->connectivity).most_steps, &lesions));
    VF_TRY(locate_in_first(&c, &first));
    VF_TRY(find_surfaces_and_overlap(&c));
    VF_TRY(vf_locate_labels(job, &c.labels, c.grid->size, &either));
    VF_TRY(vf_locate_labels(job, &c.overlap, c.grid->size, &both));
    vf_job_discard_image(job, c.labels.image);
    vf_job_discard_image(job, c.overlap.image);
    VF_TRY(measure_distances(&c, either));
    const vf_surface_measures *surfaces = NULL;
    VF_TRY(vf_measure_surfaces(job, c.program, &c.surfaces, c.distances, scoring->tolerance,
                               &surfaces));

    for (int64_t slot = 0; slot < c.labels.slots; slot++) {
        if (either[slot].count == 0)
            continue;
        vf_label_score score = {
            .label = vf_label_of_slot(&c.labels, slot),
            .voxels = { (double)first[slot].count,
                        (double)(either[slot].count - first[slot].count) },
            .shared_voxels = (double)both[slot].count,
            .surfaces = surfaces[slot],
            .lesions = lesions ? lesions[slot] : (vf_lesion_counts){ 0 },
        };
        g_array_append_val(scores, score);
    }
    return VF_OK;
}
