#include "filters/measure/label_index.h"
#include "filters/skeletons/labelling.h"
#include "filters/skeletons/reduction.h"
#include "relabel.cl.h"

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

static void change_listed(const struct relabel *r, const vf_label_index *index, vf_type type,
                          void *table)
{
    for (int64_t slot = 0; slot < index->slots; slot++) {
        double old = vf_label_of_slot(index, slot), label = old;
        for (int i = 0; i < r->from.count; i++) {
            if (r->from.value[i] == old)
                label = r->to.value[MIN(i, r->to.count - 1)];
        }
        vf_type_store(type, table, slot, label);
    }
}

static vf_status number_by_size(vf_job *job, const vf_label_index *index, int64_t min_size,
                                vf_type type, void *table)
{
    int64_t slots = index->slots;
    double *edges = NULL;
    uint64_t *sizes = NULL;
    VF_TRY(vf_job_write(job, vf_job_scratch(job, (slots + 1) * sizeof *edges), (void **)&edges));
    VF_TRY(vf_job_write(job, vf_job_scratch(job, slots * sizeof *sizes), (void **)&sizes));
    for (int64_t slot = 0; slot <= slots; slot++)
        edges[slot] = (double)(index->first + slot) - 0.5;
    VF_TRY(vf_histogram(job, index->image, NULL, edges, slots, sizes));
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

static vf_status run(vf_job *job, const void *args)
{
    const struct relabel *r = args;
    const vf_shape *shape = vf_image_shape(vf_job_input(job, 0));
    vf_label_index index;
    void *labels = NULL;
    VF_TRY(vf_index_labels(job, vf_job_input(job, 0), &index));
    vf_buffer *table = vf_job_scratch(job, index.slots * vf_type_size(shape->type));
    VF_TRY(vf_job_write(job, table, &labels));
    if (r->from.count)
        change_listed(r, &index, shape->type, labels);
    else
        VF_TRY(number_by_size(job, &index, r->min_size, shape->type, labels));

    int64_t count = vf_shape_values(shape);
    vf_program *program = vf_job_program(job, vf_job_is_gpu(job) ? 4 : 16);
    vf_program_define_type(program, "IN", vf_image_shape(index.image)->type);
    vf_program_define_type(program, "OUT", shape->type);
    vf_program_add(program, relabel_cl);
    return VF_LAUNCH(program, "look_up_labels", vf_program_spans(program, count),
                     VF_IMAGE_IN(index.image), VF_IMAGE_OUT(vf_job_output(job, 0)), VF_LONG(count),
                     VF_IN(table), VF_LONG(index.first));
}

const vf_filter vf_filter_relabel = {
    VF_FILTER_ABI,
    .name = "relabel",
    .summary = "Number labels by falling size, or change the ones listed",
    .details = "Labels of equal size keep their order, and 0 stays 0. Listed labels all change at "
               "once, so from=1,2 to=2,1 swaps two. A label that is no whole number is an error.",
    .reference = "sitk.RelabelComponent, and with from= sitk.ChangeLabel",
    .example = "relabel mask from=1 to=7",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Whole numbers that name regions", .scalar = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "Labels of the input's type" }),
    .params = params,
    .args_size = sizeof(struct relabel),
    .check = check,
    .plan = plan,
    .run = run,
};
