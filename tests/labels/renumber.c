/* A plugin with a filter that keeps label names, one that remaps them, and one that says nothing.
 */
#include <stdlib.h>
#include <voxflow/kernel.h>
#include <voxflow/plugin.h>

static vf_status plan(vf_plan *plan, const void *args)
{
    (void)args;
    return vf_plan_output_like_input(plan, 0, VF_U8, true);
}

static void copy(vf_voxel *voxel, const void *args)
{
    (void)args;
    vf_voxel_code(voxel, "return a;");
}

static void add_one(vf_voxel *voxel, const void *args)
{
    (void)args;
    vf_voxel_code(voxel, "return a + SPLAT(A, 1);");
}

static vf_label_set *next_values(const vf_plan *plan, const void *args, vf_label_set *const *inputs)
{
    (void)plan, (void)args;
    size_t count = vf_label_set_count(inputs[0]);
    vf_label *labels = count ? calloc(count, sizeof *labels) : NULL;
    for (size_t i = 0; labels && i < count; i++) {
        labels[i] = *vf_label_set_at(inputs[0], i);
        labels[i].value++;
    }
    vf_label_set *set = NULL;
    if (labels)
        vf_label_set_new(labels, count, &set, NULL);
    free(labels);
    return set;
}

/* It changes a result that `cast` has given the input's names. */
static vf_status change_a_copy(vf_job *job, const void *args)
{
    (void)args;
    vf_image *image = NULL;
    uint8_t *voxels = NULL;
    VF_TRY(vf_job_call(job, "cast", VF_IMAGES(vf_job_input(job, 0)),
                       VF_SETTINGS({ "type", "uint8" }), &image));
    VF_TRY(vf_image_write(image, (void **)&voxels, vf_job_error(job)));
    voxels[0]++;
    vf_job_set_output(job, 0, image);
    return VF_OK;
}

#define ON_LABELS                                                                                  \
    VF_FILTER_ABI, .summary = "A test", .inputs = VF_PORTS({ "in", VF_IMAGE }),                    \
                   .outputs = VF_PORTS({ "out", VF_IMAGE }), .plan = plan

static const vf_filter same = { ON_LABELS, .name = "same", .voxel = copy,
                                .label_set = vf_keep_label_set };
static const vf_filter next = { ON_LABELS, .name = "next", .voxel = add_one,
                                .label_set = next_values };
static const vf_filter careless = { ON_LABELS, .name = "careless", .run = change_a_copy };

VF_PLUGIN(&same, &next, &careless);
