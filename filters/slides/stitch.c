#include "core/private/builtin.h"
#include "filters/measure/label_names.h"
#include "filters/skeletons/gather.h"
#include "filters/slides/patch_layout.h"
#include "filters/slides/tile_store.h"

#include <string.h>

/* A flat result longer than this gets coarser levels, down to that length. */
enum { COARSEST_SIZE = 2048, MOST_SHRINKING = 4096 };

static const double slack_voxels = 0.01;

struct stitch {
    double outside;
};

static const vf_param params[] = {
    { VF_PARAM(REAL, struct stitch, outside), .def = "0", .help = "The value where no patch lies" },
    { 0 },
};

struct stitching {
    char *layout_text;
    vf_patch_layout layout;
    vf_shape shape;
    int64_t tile[3];   /* the voxels of the result that a core makes */
    int64_t *picks[3]; /* for each of those along an axis, the patch's voxel */
    vf_image *scratch; /* one tile; it has the first patch's metadata */
    vf_tile_store *store;
};

static void release_stitching(void *data)
{
    struct stitching *s = data;
    g_free(s->layout_text);
    for (int axis = 0; axis < 3; axis++)
        g_free(s->picks[axis]);
    vf_image_unref(s->scratch);
    g_clear_pointer(&s->store, vf_tile_store_unref);
    g_free(s);
}

static vf_status refuse_unmarked(vf_job *job)
{
    return vf_fail(vf_job_error(job), VF_EDATA,
                   "the frames do not come from 'patches'; a filter between the two must take the "
                   "patch as its first input, whose metadata say where it belongs");
}

static vf_status start(vf_job *job, const void *args)
{
    vf_image *patch = vf_job_input(job, 0);
    struct stitching *s = g_new0(struct stitching, 1);
    vf_plan_set_state(vf_job_plan(job), s, release_stitching);
    s->layout_text = g_strdup(vf_patch_marked_layout(patch));
    if (!vf_patch_layout_parse(s->layout_text, &s->layout))
        return refuse_unmarked(job);

    vf_shape tile = s->shape = *vf_image_shape(patch);
    double factor[3];
    for (int axis = 0; axis < 3; axis++) {
        double stride = (double)s->layout.stride[axis];
        double voxels = stride * s->layout.whole.spacing[axis] / tile.grid.spacing[axis];
        voxels = tile.grid.size[axis] == 1 ? 1 : CLAMP(round(voxels), 1, VF_MAX_AXIS_SIZE);
        tile.grid.size[axis] = s->tile[axis] = (int64_t)voxels;
        factor[axis] = stride / voxels;
    }
    s->shape.grid = vf_grid_coarsened(&s->layout.whole, factor);
    VF_TRY(vf_shape_validate(&s->shape, vf_job_error(job)));
    VF_TRY(vf_image_new(&tile, &s->scratch, vf_job_error(job)));
    vf_image_inherit_meta(s->scratch, patch);
    for (int axis = 0; axis < 3; axis++)
        s->picks[axis] = g_new(int64_t, s->tile[axis]);
    s->store = vf_tile_store_new(&s->shape, s->tile, ((const struct stitch *)args)->outside);
    return VF_OK;
}

static vf_status check(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    vf_plan_without_frames(plan, start);
    return VF_OK;
}

/* Each voxel of the tile takes the patch's voxel that lies at its centre in the world. */
static vf_status pick_along(vf_job *job, struct stitching *s, const vf_grid *patch,
                            const vf_affine *map, const vf_region *core, int axis)
{
    const double *row = map->m[axis];
    double offset = row[3], drift = 0, worst = 0;
    int64_t first = 0;
    for (int other = 0; other < 3; other++) {
        int64_t start = core->start[other] / core->size[other] * s->tile[other];
        if (other == axis) {
            first = start;
        } else {
            offset += row[other] * (double)start;
            drift += fabs(row[other]) * (double)s->tile[other];
        }
    }
    for (int64_t i = 0; i < s->tile[axis]; i++) {
        double at = patch->size[axis] == 1 ? 0 : row[axis] * (double)(first + i) + offset;
        double nearest = floor(at + 0.5 + slack_voxels);
        if (drift > slack_voxels || !(nearest >= 0 && nearest < (double)patch->size[axis]))
            return vf_fail(vf_job_error(job), VF_EDATA,
                           "a patch no longer covers its part of the image along %c: it was moved, "
                           "turned, or cropped by more than the overlap= of 'patches'",
                           "xyz"[axis]);
        s->picks[axis][i] = (int64_t)nearest;
        worst = fmax(worst, fabs(at - nearest));
    }
    if (worst > slack_voxels && s->tile[axis] > 1)
        vf_plan_warn(vf_job_plan(job),
                     "the patches' voxels do not line up, so the nearest are taken; make size= and "
                     "half of overlap= multiples of the factor by which they were shrunk");
    return VF_OK;
}

static void copy_core(const struct stitching *s, const vf_grid *patch, const char *from, char *to)
{
    size_t bytes = vf_voxel_bytes(&s->shape), width = (size_t)s->tile[0];
    const int64_t *columns = s->picks[0];
    bool in_a_row = true;
    for (size_t x = 1; x < width; x++)
        in_a_row &= columns[x] == columns[x - 1] + 1;
    size_t run = in_a_row ? width : 1;
    for (int64_t z = 0; z < s->tile[2]; z++) {
        for (int64_t y = 0; y < s->tile[1]; y++, to += width * bytes) {
            int64_t row = (s->picks[2][z] * patch->size[1] + s->picks[1][y]) * patch->size[0];
            for (size_t x = 0; x < width; x += run)
                memcpy(to + x * bytes, from + (size_t)(row + columns[x]) * bytes, run * bytes);
        }
    }
}

static vf_status run(vf_job *job, const void *args)
{
    vf_error **err = vf_job_error(job);
    vf_image *patch = vf_job_input(job, 0);
    if (vf_job_is_first_frame(job))
        VF_TRY(start(job, args));
    struct stitching *s = vf_plan_state(vf_job_plan(job));
    int64_t number = 0;
    if (g_strcmp0(vf_patch_marked_layout(patch), s->layout_text) != 0 ||
        !vf_patch_marked_number(patch, &s->layout, &number))
        return refuse_unmarked(job);
    if (!vf_label_set_equals(vf_image_label_set(patch), vf_image_label_set(s->scratch)))
        vf_forget_label_names(s->scratch);

    const vf_grid *grid = &vf_image_shape(patch)->grid;
    vf_affine map = vf_index_map(&s->shape.grid, grid);
    vf_region core = vf_patch_core(&s->layout, number);
    for (int axis = 0; axis < 3; axis++)
        VF_TRY(pick_along(job, s, grid, &map, &core, axis));
    const void *from = NULL;
    void *tile = NULL;
    VF_TRY(vf_image_read(patch, &from, err));
    VF_TRY(vf_image_write(s->scratch, &tile, err));
    copy_core(s, grid, from, tile);
    return vf_tile_store_put(s->store, number, tile, err);
}

static vf_status add_levels(const struct stitching *s, vf_image *image, vf_error **err)
{
    VF_AUTO(vf_image) finest = NULL;
    VF_TRY(vf_tile_store_image(s->store, &finest, err));
    for (int factor = 2; factor <= MOST_SHRINKING; factor *= 2) {
        const int64_t *size = vf_image_shape(image)->grid.size;
        if (size[2] > 1 || MAX(size[0], size[1]) <= COARSEST_SIZE)
            break;
        VF_AUTO(vf_image) level = NULL;
        VF_TRY(vf_image_shrunk(finest, factor, &level, err));
        vf_image_set_coarser(image, level);
        image = level;
    }
    return VF_OK;
}

static vf_status finish(vf_job *job, const void *args G_GNUC_UNUSED)
{
    const struct stitching *s = vf_plan_state(vf_job_plan(job));
    VF_AUTO(vf_image) image = NULL;
    VF_TRY(vf_tile_store_image(s->store, &image, vf_job_error(job)));
    VF_TRY(add_levels(s, image, vf_job_error(job)));
    vf_image_inherit_meta(image, s->scratch);
    vf_patch_unmark(image);
    vf_job_set_output(job, 0, image);
    vf_plan_set_state(vf_job_plan(job), NULL, NULL);
    return VF_OK;
}

const vf_filter vf_filter_stitch = {
    VF_FILTER_ABI,
    .name = "stitch",
    .summary = "Put the frames of `patches` together again",
    .details = "Half the overlap is cut from each side of a patch, so nothing is blended. Patches "
               "that were resized give a result with their spacing, and those reduced to one voxel "
               "give one voxel each; it always lies over the original. Past 64 MB the result is "
               "kept in a nameless file in TMPDIR, or else /var/tmp, and read by region.",
    .example = "stitch pieces",
    .inputs =
        VF_PORTS({ "in", VF_IMAGE, "Patches, or what filters made of them", .any_grid = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The whole image" }),
    .params = params,
    .args_size = sizeof(struct stitch),
    .flags = VF_ON_HOST | VF_GATHERS_FRAMES,
    .check = check,
    .run = run,
    .finish = finish,
    .label_set = vf_keep_label_set,
};
