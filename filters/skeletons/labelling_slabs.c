/*
 * Slabs share a layer, which has the same runs in both, so joining the pieces of those runs joins
 * all that belongs together. Painting labels each slab again rather than keep its runs.
 */
#include "filters/skeletons/labelling_slabs.h"

static const vf_cut sharing_a_layer = { .axis = -1, .overlap = 1 };

/* A parent is never above its piece, so a root is the piece with its component's first voxel. */
struct piece {
    uint64_t size;
    uint32_t parent : 31, touches : 1;
    uint32_t label;
};

static uint32_t find_root(struct piece *pieces, uint32_t piece)
{
    while (pieces[piece].parent != piece)
        piece = pieces[piece].parent = pieces[pieces[piece].parent].parent;
    return piece;
}

static void join(struct piece *pieces, uint32_t a, uint32_t b)
{
    a = find_root(pieces, a);
    b = find_root(pieces, b);
    pieces[MAX(a, b)].parent = MIN(a, b);
}

static vf_status add_pieces(vf_job *part, const vf_labelling *slab, vf_slab_ends ends,
                            GArray *pieces)
{
    if (slab->count > INT32_MAX / (int64_t)sizeof(struct piece) - pieces->len)
        return vf_fail(vf_job_error(part), VF_EDATA,
                       "in slabs, an image may have at most 2^27 separate pieces");
    const uint64_t *sizes = NULL;
    const uint32_t *touches = NULL, *labels = NULL;
    vf_buffer *marked = NULL;
    vf_bits seeds = { 0 };
    if (vf_job_input(part, 1))
        VF_TRY(vf_bits_pack(part, vf_job_input(part, 1), false, &seeds));
    VF_TRY(vf_labelling_mark(part, slab, ends, seeds.words, &marked));
    VF_TRY(vf_labelling_sizes(part, slab, ends, &sizes));
    VF_TRY(vf_job_read(part, marked, (const void **)&touches));
    if (slab->splits_labels)
        VF_TRY(vf_whole_component_labels(part, slab, &labels));
    for (int64_t i = 0; i < slab->count; i++) {
        struct piece piece = { sizes[i], pieces->len, touches[i], labels ? labels[i] : 0 };
        g_array_append_val(pieces, piece);
    }
    return VF_OK;
}

/* `last_layer` holds the piece of each run there: of the slab before, and then of this one. */
static vf_status add_slab(vf_job *part, const vf_labelling *slab, const vf_grid *whole,
                          GArray *pieces, GArray *last_layer)
{
    int axis = vf_slowest_axis(whole);
    int64_t start = vf_job_offset(part)[axis], layers = slab->bits.size[axis];
    int64_t layer_words = slab->bits.word_count / layers;
    uint32_t first = pieces->len;
    VF_TRY(add_pieces(part, slab, (vf_slab_ends){ axis, start ? layer_words : 0 }, pieces));

    const uint32_t *first_run = NULL, *component = NULL;
    VF_TRY(vf_job_read(part, slab->first_run, (const void **)&first_run));
    VF_TRY(vf_job_read(part, slab->component, (const void **)&component));
    struct piece *all = (void *)pieces->data;
    for (guint run = 0; run < last_layer->len; run++)
        join(all, g_array_index(last_layer, uint32_t, run), first + component[run]);
    g_array_set_size(last_layer, 0);
    for (int64_t run = first_run[slab->bits.word_count - layer_words]; run < slab->runs; run++)
        g_array_append_val(last_layer, (uint32_t){ first + component[run] });

    if (vf_job_input(part, 1) || layers == 1 || axis == slab->neighbours.flat_axis)
        return VF_OK;
    for (uint32_t run = 0; start == 0 && run < first_run[layer_words]; run++)
        all[first + component[run]].touches = 1;
    for (guint run = 0; start + layers == whole->size[axis] && run < last_layer->len; run++)
        all[g_array_index(last_layer, uint32_t, run)].touches = 1;
    return VF_OK;
}

static vf_status number_components(vf_job *job, const GArray *pieces, struct vf_slab_labels *labels,
                                   int64_t *count)
{
    struct piece *all = (void *)pieces->data;
    *count = 0;
    for (guint i = 0; i < pieces->len; i++)
        *count += all[i].parent == i;
    uint32_t *component = NULL, *touches = NULL, *label = NULL, next = 0;
    uint64_t *sizes = NULL;
    labels->touches = vf_job_zeros(job, *count * sizeof *touches);
    VF_TRY(vf_job_write(job, labels->touches, (void **)&touches));
    VF_TRY(vf_job_write(job, vf_job_zeros(job, *count * sizeof *sizes), (void **)&sizes));
    VF_TRY(vf_job_write(job, vf_job_scratch(job, pieces->len * sizeof *component),
                        (void **)&component));
    VF_TRY(vf_job_write(job, vf_job_scratch(job, *count * sizeof *label), (void **)&label));
    for (guint i = 0; i < pieces->len; i++) {
        component[i] = all[i].parent == i ? next++ : component[all[i].parent];
        sizes[component[i]] += all[i].size;
        touches[component[i]] |= all[i].touches;
        label[component[i]] = all[i].label;
    }
    labels->component = component;
    labels->sizes = sizes;
    labels->labels = label;
    return VF_OK;
}

vf_status vf_label_slabs(vf_job *job, vf_image *mask, bool invert, vf_image *seeds,
                         vf_labelling *out)
{
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(struct piece));
    g_autoptr(GArray) last_layer = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    VF_FOR_EACH_CUT(part, job, VF_IMAGES(mask, seeds), sharing_a_layer) {
        vf_labelling slab = { .neighbours = out->neighbours, .splits_labels = out->splits_labels };
        VF_TRY(vf_label_whole(part, vf_job_input(part, 0), invert, &slab));
        VF_TRY(add_slab(part, &slab, &vf_image_shape(mask)->grid, pieces, last_layer));
    }
    struct vf_slab_labels *labels = NULL;
    VF_TRY(vf_job_write(job, vf_job_scratch(job, sizeof *labels), (void **)&labels));
    *labels = (struct vf_slab_labels){ mask, invert };
    out->slabs = labels;
    return number_components(job, pieces, labels, &out->count);
}

vf_status vf_paint_slabs(vf_job *job, const vf_labelling *labelling, vf_buffer *values,
                         uint32_t flip, vf_image *out)
{
    const struct vf_slab_labels *labels = labelling->slabs;
    const uint32_t *value = NULL, *component = labels->component;
    VF_TRY(vf_job_read(job, values, (const void **)&value));
    VF_FOR_EACH_CUT(part, job, VF_IMAGES(labels->mask), sharing_a_layer) {
        vf_labelling slab = { .neighbours = labelling->neighbours,
                              .splits_labels = labelling->splits_labels };
        vf_image *painted = NULL;
        uint32_t *own = NULL;
        VF_TRY(vf_label_whole(part, vf_job_input(part, 0), labels->invert, &slab));
        vf_buffer *own_values = vf_job_scratch(part, slab.count * sizeof *own);
        VF_TRY(vf_job_write(part, own_values, (void **)&own));
        for (int64_t i = 0; i < slab.count; i++)
            own[i] = value[*component++];
        VF_TRY(vf_part_of(job, part, out, &painted));
        VF_TRY(vf_paint_whole(part, &slab, own_values, flip, painted));
        VF_TRY(vf_job_paste(part, painted, out));
    }
    return VF_OK;
}
