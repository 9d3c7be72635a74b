/*
 * The two label images are stacked into one, so that they share their slots, and so that the
 * distances of both directions are pooled by measuring that one image per label.
 */
#include "compare.cl.h"
#include "filters/measure/label_percentiles.h"
#include "filters/measure/label_places.h"
#include "filters/measure/label_sums.h"
#include "filters/measure/sparse_distances.h"
#include "filters/skeletons/distance_map.h"
#include "filters/skeletons/lanes.h"
#include "filters/skeletons/shear.h"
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

static vf_status plan(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    vf_type type = vf_common_type(vf_plan_input(plan, 0)->type, vf_plan_input(plan, 1)->type);
    vf_plan_scratch(plan, 5.0 * (double)vf_type_size(type) + 12 +
                              MAX(VF_DISTANCE_MAP_SCRATCH, VF_SPARSE_DISTANCES_SCRATCH));
    return vf_check_right_angles(plan);
}

static vf_status stack_inputs(struct comparison *c, vf_image *const inputs[2])
{
    vf_image *stack = NULL;
    const int64_t *size = c->grid->size, count = vf_grid_voxels(c->grid);
    vf_type types[2] = { vf_image_shape(inputs[0])->type, vf_image_shape(inputs[1])->type };
    vf_shape shape = { vf_grid_make(3, size[0], size[1], 2 * size[2]),
                       vf_common_type(types[0], types[1]), 1 };
    VF_TRY(vf_job_image(c->job, &shape, &stack));
    for (int side = 0; side < 2; side++) {
        vf_program *program = vf_job_program(c->job, vf_job_is_gpu(c->job) ? 4 : 16);
        vf_program_define_type(program, "IN", types[side]);
        vf_program_define_type(program, "OUT", shape.type);
        vf_program_add(program, stack_cl);
        VF_TRY(VF_LAUNCH(program, "stack", vf_program_spans(program, count),
                         VF_IMAGE_IN(inputs[side]), VF_INOUT(vf_image_buffer(stack)),
                         VF_LONG(side * count), VF_LONG(count)));
    }
    VF_TRY(vf_index_labels(c->job, stack, &c->labels));
    if (c->labels.image != stack)
        vf_job_discard_image(c->job, stack);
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

static vf_table *columns(const vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    bool has_frames = vf_plan_frames(plan).count > 0;
    return vf_table_new(VF_WORDS("label", "dice", "hausdorff_mm", "hausdorff95_mm",
                                 "mean_surface_distance_mm", has_frames ? "frame" : NULL));
}

static vf_status check(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    vf_plan_columns(plan, columns);
    return VF_OK;
}

static vf_status score(vf_job *job, const void *args, vf_image *const inputs[2], vf_table **out)
{
    struct comparison c = { job, &vf_image_shape(vf_job_input(job, 0))->grid };
    const vf_label_place *either = NULL, *both = NULL;
    VF_TRY(stack_inputs(&c, inputs));
    VF_TRY(find_surfaces_and_overlap(&c));
    VF_TRY(vf_locate_labels(job, &c.labels, c.grid->size, &either));
    VF_TRY(vf_locate_labels(job, &c.overlap, c.grid->size, &both));
    vf_job_discard_image(job, c.labels.image);
    vf_job_discard_image(job, c.overlap.image);
    VF_TRY(measure_distances(&c, either));
    const vf_label_sums *sums = NULL;
    const double *percentiles = NULL;
    VF_TRY(vf_sum_by_label(job, c.distances, &c.surfaces, &sums));
    VF_TRY(vf_percentiles_by_label(job, c.distances, &c.surfaces, &(vf_numbers){ 1, { 95 } },
                                   &percentiles));
    vf_job_discard_image(job, c.surfaces.image);
    vf_job_discard_image(job, c.distances);

    *out = columns(vf_job_plan(job), args);
    for (int64_t slot = 0; slot < c.labels.slots; slot++) {
        if (either[slot].count > 0)
            vf_table_add_row(*out,
                             (double[]){ vf_label_of_slot(&c.labels, slot),
                                         2 * (double)both[slot].count / (double)either[slot].count,
                                         sums[slot].max, percentiles[slot], sums[slot].mean,
                                         (double)vf_job_frame(job) });
    }
    return VF_OK;
}

/* A label that one image lacks has an infinite distance. */
static bool shares_no_label(const vf_table *scores)
{
    enum { HAUSDORFF_COLUMN = 2 };
    for (size_t row = 0; row < vf_table_row_count(scores); row++) {
        if (isfinite(vf_table_number(scores, row, HAUSDORFF_COLUMN)))
            return false;
    }
    return true;
}

/* Programs write the inside of a mask as 1, or as white. */
static bool are_mask_values(double lesser, double greater)
{
    return lesser == 1 && (greater == UINT8_MAX || greater == UINT16_MAX);
}

static vf_status score_as_masks(vf_job *job, const void *args, vf_table **out)
{
    vf_label_index masks[2];
    for (int side = 0; side < 2; side++)
        VF_TRY(vf_index_mask(job, vf_job_input(job, side), &masks[side]));
    return score(job, args, VF_IMAGES(masks[0].image, masks[1].image), out);
}

static vf_status run(vf_job *job, const void *args)
{
    VF_AUTO(vf_table) scores = NULL;
    VF_AUTO(vf_table) of_masks = NULL;
    VF_TRY(score(job, args, VF_IMAGES(vf_job_input(job, 0), vf_job_input(job, 1)), &scores));
    vf_job_set_output_table(job, 0, scores);
    if (vf_table_row_count(scores) != 2 || !shares_no_label(scores))
        return VF_OK;

    VF_TRY(score_as_masks(job, args, &of_masks));
    if (shares_no_label(of_masks)) /* one image is empty, and the other has both labels */
        return VF_OK;
    double lesser = vf_table_number(scores, 0, 0), greater = vf_table_number(scores, 1, 0);
    if (are_mask_values(lesser, greater)) {
        vf_plan_warn(vf_job_plan(job),
                     "one mask is 0/1 and the other 0/%g, so both are scored as label 1", greater);
        vf_job_set_output_table(job, 0, of_masks);
    } else {
        vf_plan_warn(vf_job_plan(job),
                     "one image has only the label %.17g and the other only %.17g, so they agree "
                     "nowhere; to score them as masks, give each `threshold lower=1`",
                     lesser, greater);
    }
    return VF_OK;
}

const vf_filter vf_filter_compare = {
    VF_FILTER_ABI,
    .name = "compare",
    .summary = "Score the agreement of two segmentations, per label",
    .details =
        "The columns are label, dice, hausdorff_mm, hausdorff95_mm and mean_surface_distance_mm, "
        "and frame for 4D data. A label's surface is its voxels that share a face with another "
        "label or with the image's border; axes of one voxel have no faces. Each surface voxel of "
        "either image is measured to the nearest one of the other, from centre to centre. The "
        "three distances are the maximum, the 95th percentile and the mean of both directions "
        "pooled. ITK's Hausdorff distance is between solids instead, so the two can differ for "
        "hollow shapes. A label that one image lacks has a Dice of 0 and infinite distances. Label "
        "0 has no row. A mask of 0 and 1 and one of 0 and 255 or 65535 are scored as one label.",
    .reference = "sitk.LabelOverlapMeasuresImageFilter for Dice; "
                 "scipy.ndimage.distance_transform_edt between what binary_erosion removes",
    .example = "compare mask mask",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Whole numbers that name regions", .scalar = true },
                       { "reference", VF_IMAGE, "The labels to compare with", .scalar = true }),
    .outputs = VF_PORTS({ "out", VF_TABLE, "A row per label of either image" }),
    .check = check,
    .plan = plan,
    .run = run,
};
