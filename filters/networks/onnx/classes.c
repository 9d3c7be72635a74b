/* A classifier's scores as a table, with a row for each window. */
#include "filters/networks/onnx/inference.h"
#include "filters/networks/onnx/planning.h"

enum { CLASS = 3, NAME, SCORE, FIRST_SCORE };

struct listing {
    const vf_inference *inference;
    vf_affine to_world;
    char **names;
    vf_table *table;
};

static char **class_names(const vf_inference *inference, const char *given)
{
    if (given) {
        char **names = g_strsplit(given, ",", -1);
        for (char **name = names; *name; name++)
            g_strstrip(*name);
        return names;
    }
    int classes = vf_kept_channels(inference);
    char **numbers = g_new0(char *, classes + 1);
    for (int i = 0; i < classes; i++)
        numbers[i] = g_strdup_printf("%d", i);
    return numbers;
}

static vf_status refuse_map(const vf_inference *inference, vf_error **err)
{
    return vf_fail(
        err, VF_EDATA,
        "the model gives %s for %s, which is an image and no list of scores; use `infer`",
        vf_describe_tensor(&inference->output).text, vf_describe_tensor(inference->inputs).text);
}

static vf_status plan_table(vf_plan *plan, const vf_network_args *args)
{
    vf_inference *inference = NULL;
    VF_TRY(vf_inference_plan(plan, args, &inference));
    for (int axis = 0; axis < 3; axis++) {
        if (vf_layout_size(&inference->output_layout, &inference->output, axis) > 1)
            return refuse_map(inference, vf_plan_error(plan));
    }
    g_auto(GStrv) names = class_names(inference, args->names);
    if ((int)g_strv_length(names) != vf_kept_channels(inference))
        return vf_fail(vf_plan_error(plan), VF_EDATA, "there are %u names for %d classes",
                       g_strv_length(names), vf_kept_channels(inference));
    return VF_OK;
}

static vf_status add_row(void *user, const int64_t index[3], vf_view view, const int64_t size[3],
                         vf_error **err)
{
    const struct listing *listing = user;
    const vf_inference *inference = listing->inference;
    if (size[0] * size[1] * size[2] > 1)
        return refuse_map(inference, err);
    int classes = vf_kept_channels(inference);
    g_autofree float *scores = g_new(float, inference->channels);
    g_autofree double *cells = g_new0(double, FIRST_SCORE + classes);
    vf_sampler sampler = { view, { { 1, 0, 1 }, { 1, 0, 1 }, { 1, 0, 1 } } };
    float room = 0, best = 0;
    vf_sample_row(&sampler, (int64_t[3]){ 0 }, 1, NULL, scores);
    vf_finish_scores(inference, scores, 1, &room);
    for (int i = 0; i < classes; i++)
        cells[FIRST_SCORE + i] = scores[i];
    vf_best_channels(scores, classes, 1, &best);
    cells[CLASS] = best;
    cells[SCORE] = scores[0];

    double centre[3];
    for (int axis = 0; axis < 3; axis++) {
        const vf_windows *windows = &inference->windows[axis];
        centre[axis] = (double)vf_window_start(windows, index[axis]) +
                       (double)(vf_window_length(windows) - 1) / 2;
    }
    vf_affine_apply(&listing->to_world, centre, cells);
    vf_table_set_text(listing->table, vf_table_add_row(listing->table, cells), NAME,
                      listing->names[(int)best]);
    return VF_OK;
}

static vf_table *new_table(const vf_plan *plan, const void *args)
{
    g_auto(GStrv) names = class_names(vf_plan_state(plan), ((const vf_network_args *)args)->names);
    g_autoptr(GPtrArray) columns = g_ptr_array_new_with_free_func(g_free);
    for (const char *const *name = VF_WORDS("x", "y", "z", "class", "name", "score"); *name; name++)
        g_ptr_array_add(columns, g_strdup(*name));
    for (char **name = names; *name; name++)
        g_ptr_array_add(columns, g_strconcat("score_", *name, NULL));
    g_ptr_array_add(columns, NULL);
    return vf_table_new((const char *const *)columns->pdata);
}

static vf_status give_table(vf_job *job, const vf_network_args *args)
{
    const vf_inference *inference = vf_plan_state(vf_job_plan(job));
    const vf_windows *windows = inference->windows;
    vf_image *images[VF_MAX_INPUTS] = { NULL };
    bool is_lazy = false;
    for (int input = 0; input < inference->input_count; input++) {
        images[input] = vf_job_input(job, input);
        is_lazy |= vf_image_is_lazy(images[input]);
    }
    g_auto(GStrv) names = class_names(inference, args->names);
    VF_AUTO(vf_table) table = new_table(vf_job_plan(job), args);
    struct listing listing = { inference, vf_grid_index_to_world(&vf_image_shape(images[0])->grid),
                               names, table };

    /* A lazy image is read one row of windows at a time. */
    vf_region box = { .size = { windows[0].count, is_lazy ? 1 : windows[1].count,
                                is_lazy ? 1 : windows[2].count } };
    for (box.start[2] = 0; box.start[2] < windows[2].count; box.start[2] += box.size[2]) {
        for (box.start[1] = 0; box.start[1] < windows[1].count; box.start[1] += box.size[1])
            VF_TRY(vf_run_windows(inference, images, &box, add_row, &listing, vf_job_error(job)));
    }
    vf_job_set_output_table(job, 0, table);
    return VF_OK;
}

VF_API const vf_network_work vf_onnx_classify = { plan_table, give_table, vf_inference_weight_paths,
                                                  new_table };
