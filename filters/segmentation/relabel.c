#include "filters/measure/label_index.h"
#include "filters/measure/label_names.h"
#include "filters/skeletons/labelling.h"
#include "filters/skeletons/reduction.h"

struct relabel {
    int64_t min_size;
    vf_numbers from, to;
};

static const vf_param params[] = {
    { VF_PARAM(INTEGER, struct relabel, min_size), .def = "0", .min = 0, .max = INFINITY,
      .slider_max = 1000, .help = "Drop labels of fewer voxels" },
    { VF_PARAM(INTEGERS, struct relabel, from),
      .help = "Change only these labels, instead of numbering all by size" },
    { VF_PARAM(INTEGERS, struct relabel, to), .help = "A new label for each, or one for all" },
    { 0 },
};

static vf_status check(vf_plan *plan, const void *args)
{
    const struct relabel *r = args;
    if (r->to.count != r->from.count && !(r->to.count == 1 && r->from.count))
        return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                       "from= and to= go together, with a new label for each or one for all");
    if (r->from.count && r->min_size)
        return vf_fail(vf_plan_error(plan), VF_EUSAGE, "min-size= does not go with from=");
    for (int i = 0; i < r->from.count; i++) {
        for (int j = 0; j < i; j++) {
            if (r->from.value[i] == r->from.value[j])
                return vf_fail(vf_plan_error(plan), VF_EUSAGE, "from= has %.0f twice",
                               r->from.value[i]);
        }
    }
    return VF_OK;
}

static vf_status check_fits(vf_error **err, vf_type type, double label)
{
    if (vf_type_load(type, (uint64_t[]){ vf_typed_bits(type, label) }, 0) == label)
        return VF_OK;
    return vf_fail(err, VF_EDATA, "label %.0f does not fit %s; `cast` to a wider type first", label,
                   vf_type_names[type]);
}

static vf_status plan(vf_plan *plan, const void *args)
{
    const struct relabel *r = args;
    vf_type type = vf_plan_input(plan, 0)->type;
    for (int i = 0; i < r->to.count; i++)
        VF_TRY(check_fits(vf_plan_error(plan), type, r->to.value[i]));
    vf_plan_scratch(plan, vf_type_size(type) > 2 ? 5 : 0);
    return vf_plan_output_like_input(plan, 0, type, true);
}

static double listed_label(const struct relabel *r, double old)
{
    for (int i = 0; i < r->from.count; i++) {
        if (r->from.value[i] == old)
            return r->to.value[MIN(i, r->to.count - 1)];
    }
    return old;
}

/* The voxels in each slot. The job owns them. */
static vf_status count_voxels(vf_job *job, const vf_label_index *index, uint64_t **sizes)
{
    int64_t slots = index->slots;
    double *edges = NULL;
    VF_TRY(vf_job_write(job, vf_job_scratch(job, (slots + 1) * sizeof *edges), (void **)&edges));
    VF_TRY(vf_job_write(job, vf_job_scratch(job, slots * sizeof **sizes), (void **)sizes));
    for (int64_t slot = 0; slot <= slots; slot++)
        edges[slot] = (double)(index->first + slot) - 0.5;
    return vf_histogram(job, index->image, NULL, edges, slots, *sizes);
}

static vf_status number_by_size(vf_job *job, const vf_label_index *index, uint64_t *sizes,
                                int64_t min_size, vf_type type, void *table)
{
    int64_t slots = index->slots;
    if (index->first <= 0 && -index->first < slots)
        sizes[-index->first] = 0;

    vf_buffer *ranks = NULL;
    const uint32_t *rank = NULL;
    uint32_t last = 0;
    VF_TRY(vf_rank_sizes(job, sizes, slots, MAX(min_size, 1), &ranks));
    VF_TRY(vf_job_read(job, ranks, (const void **)&rank));
    for (int64_t slot = 0; slot < slots; slot++) {
        vf_type_store(type, table, slot, rank[slot]);
        last = MAX(last, rank[slot]);
    }
    /* Past 2^24, float32 skips every odd number. */
    return check_fits(vf_job_error(job), type, type == VF_F32 ? last | 1 : last);
}

/* A label that becomes another. */
struct change {
    double to, from;
    bool has_voxels;
};

/* Those with voxels come first among the changes to one label. */
static int by_target(const void *a, const void *b)
{
    const struct change *first = a, *second = b;
    int order = vf_compare_doubles(&first->to, &second->to);
    return order ? order : second->has_voxels - first->has_voxels;
}

/*
 * A name follows its label, unless that is merged with another. Labels without voxels merge with
 * none that has some, so an organ may move to the value of one that lies outside the scan.
 */
static vf_label_set *follow_changes(const vf_label_set *set, GArray *changes)
{
    g_array_sort(changes, by_target);
    g_autoptr(GArray) labels = vf_label_array_new();
    const struct change *all = (void *)changes->data;
    for (guint first = 0, end = 0; first < changes->len; first = end) {
        bool is_merged = false;
        for (end = first + 1; end < changes->len && all[end].to == all[first].to; end++)
            is_merged |= all[end].has_voxels == all[first].has_voxels;
        const vf_label *old = vf_label_set_find(set, (int64_t)all[first].from);
        if (!old || is_merged)
            continue;
        vf_label label = *old;
        label.value = (int64_t)all[first].to;
        g_array_append_val(labels, label);
    }
    return vf_label_set_of_array(labels);
}

static vf_status move_names(vf_job *job, const struct relabel *r, const vf_label_index *index,
                            const uint64_t *sizes, const void *table)
{
    const vf_label_set *set = vf_image_label_set(vf_job_input(job, 0));
    vf_image *out = vf_job_output(job, 0);
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(struct change));
    for (int64_t slot = 0; slot < index->slots; slot++) {
        struct change change = { vf_type_load(vf_image_shape(out)->type, table, slot),
                                 vf_label_of_slot(index, slot), true };
        if (sizes[slot] > 0)
            g_array_append_val(changes, change);
    }
    for (size_t i = 0; r->from.count && i < vf_label_set_count(set); i++) {
        double old = (double)vf_label_set_at(set, i)->value;
        g_array_append_val(changes, ((struct change){ listed_label(r, old), old, false }));
    }
    VF_AUTO(vf_label_set) moved = follow_changes(set, changes);
    return vf_image_set_label_set(out, moved, vf_job_error(job));
}

static vf_status run(vf_job *job, const void *args)
{
    const struct relabel *r = args;
    vf_image *in = vf_job_input(job, 0);
    vf_type type = vf_image_shape(in)->type;
    vf_label_index index;
    void *labels = NULL;
    uint64_t *sizes = NULL;
    VF_TRY(vf_index_labels(job, in, &index));
    vf_buffer *table = vf_job_scratch(job, index.slots * vf_type_size(type));
    VF_TRY(vf_job_write(job, table, &labels));
    bool is_listed = r->from.count > 0, is_named = vf_image_label_set(in) != NULL;
    if (!is_listed || is_named)
        VF_TRY(count_voxels(job, &index, &sizes));
    for (int64_t slot = 0; is_listed && slot < index.slots; slot++)
        vf_type_store(type, labels, slot, listed_label(r, vf_label_of_slot(&index, slot)));
    if (!is_listed)
        VF_TRY(number_by_size(job, &index, sizes, r->min_size, type, labels));
    if (is_named)
        VF_TRY(move_names(job, r, &index, sizes, labels));
    return vf_look_up_labels(job, &index, table, vf_job_output(job, 0));
}

const vf_filter vf_filter_relabel = {
    VF_FILTER_ABI,
    .name = "relabel",
    .summary = "Number labels by falling size, or change the ones listed",
    .details = "Labels of equal size keep their order, and 0 stays 0. Listed labels all change at "
               "once, so from=1,2 to=2,1 swaps two. A label that is no whole number is an error. "
               "Labels that are merged lose their names.",
    .reference = "sitk.RelabelComponent, and with from= sitk.ChangeLabel",
    .example = "relabel mask from=1 to=7",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Whole numbers that name regions", .scalar = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "Labels of the input's type" }),
    .params = params,
    .args_size = sizeof(struct relabel),
    .check = check,
    .plan = plan,
    .run = run,
    .label_set = vf_label_set_from_run,
};
