/* Matches images to a model's inputs. */
#include "filters/networks/onnx/planning.h"

/* Voxels in a batch: what stays in a CPU's cache, or fills a GPU. */
enum { CPU_BATCH_VOXELS = 1 << 16, GPU_BATCH_VOXELS = 1 << 22, MAX_BATCH = 256 };
#define MAX_WINDOW_VALUES 0x1p31

static void clear_inference(void *data)
{
    vf_inference *inference = data;
    vf_session_unref(inference->declaring);
    vf_session_unref(inference->running);
}

void vf_inference_unref(vf_inference *inference)
{
    g_atomic_rc_box_release_full(inference, clear_inference);
}

static vf_status pick_inputs(vf_inference *inference, const char *names, vf_error **err)
{
    const GArray *all = inference->declaring->inputs;
    g_auto(GStrv) wanted = names ? g_strsplit(names, ",", -1) : NULL;
    guint count = (guint)inference->input_count;
    if (all->len != count)
        return vf_fail(err, VF_EDATA, "the model has %u input%s, but was given %u%s", all->len,
                       all->len == 1 ? "" : "s", count,
                       all->len == 1 ? "; `merge` makes channels of several images" : "");
    if (wanted && g_strv_length(wanted) != count)
        return vf_fail(err, VF_EUSAGE, "inputs= must have a name for each of the %u images", count);
    for (guint i = 0; i < count; i++) {
        g_autofree char *number = g_strdup_printf("%u", i);
        vf_tensor *input = &inference->inputs[i];
        VF_TRY(vf_find_tensor(all, "input", wanted ? g_strstrip(wanted[i]) : number, input, err));
        for (guint before = 0; before < i; before++) {
            if (inference->inputs[before].name == input->name)
                return vf_fail(err, VF_EUSAGE, "inputs= names '%s' twice", input->name);
        }
    }
    return VF_OK;
}

static vf_status choose_layout(vf_inference *inference, const char *given, int components,
                               vf_error **err)
{
    vf_layout *layout = &inference->layout;
    if (given)
        VF_TRY(vf_layout_parse("layout", given, layout, err));
    else if (!vf_layout_guess(inference->inputs, components, layout))
        return vf_fail(err, VF_EDATA,
                       "the model takes %s, which is no batch of 2D or 3D images with channels; "
                       "name its axes, as in layout=nyx",
                       vf_describe_tensor(inference->inputs).text);
    int rank = (int)strlen(layout->letters);
    for (int i = 0; i < inference->input_count; i++) {
        vf_tensor *input = &inference->inputs[i];
        for (bool unknown = input->rank == 0; unknown && input->rank < rank;)
            input->size[input->rank++] = VF_FREE;
        if (input->rank != rank)
            return vf_fail(err, VF_EDATA, "the model takes %s as '%s', but the layout is %s",
                           vf_describe_tensor(input).text, input->name, layout->letters);
    }
    return VF_OK;
}

static vf_status place_windows(vf_inference *inference, const vf_grid *grid, vf_error **err)
{
    const vf_network_args *args = &inference->args;
    const vf_numbers *window = &args->window;
    int spatial = 0;
    for (int axis = 0; axis < 3; axis++)
        spatial += vf_layout_axis(&inference->layout, axis) >= 0;
    if (window->count > 1 && window->count != spatial)
        return vf_fail(err, VF_EUSAGE, "window has %d values, but the model takes %s as %s",
                       window->count, vf_describe_tensor(inference->inputs).text,
                       inference->layout.letters);
    bool slides = false;
    for (int axis = 0, given = 0; axis < 3; axis++) {
        int64_t size = grid->size[axis], extent = size;
        int64_t fixed = vf_layout_size(&inference->layout, inference->inputs, axis);
        if (vf_layout_axis(&inference->layout, axis) < 0) {
            extent = 1;
        } else if (window->count) {
            extent = (int64_t)window->value[window->count > 1 ? given++ : 0];
        } else if (args->fit == VF_FIT_SLIDE && fixed > 0) {
            extent = fixed;
            slides = true;
        }
        inference->windows[axis] = vf_windows_make(size, extent, args->overlap);
    }
    if (args->fit == VF_FIT_SLIDE && !slides)
        return vf_fail(err, VF_EUSAGE, "the model takes any size, %s, so give one with window=",
                       vf_describe_tensor(inference->inputs).text);
    return VF_OK;
}

/* Where the window cannot be fitted, the tensor gets a size that the model will not match. */
static void fit_windows(vf_inference *inference)
{
    enum vf_fit fit = inference->args.fit;
    int64_t width = vf_layout_size(&inference->layout, inference->inputs, 0);
    double zoom = fit == VF_FIT_WIDTH && width > 0 && vf_layout_axis(&inference->layout, 0) >= 0
                      ? (double)width / (double)inference->windows[0].extent
                      : 1;
    for (int axis = 0; axis < 3; axis++) {
        int64_t fixed = vf_layout_size(&inference->layout, inference->inputs, axis);
        int64_t content = inference->windows[axis].extent, multiple = inference->args.multiple;
        if (fit == VF_FIT_RESIZE && fixed > 0)
            content = fixed;
        else if (vf_layout_axis(&inference->layout, axis) >= 0)
            content = MAX(llround((double)content * zoom), 1);
        bool adapts = fit == VF_FIT_WIDTH || (fit == VF_FIT_PAD && content < fixed);
        inference->content[axis] = content;
        inference->fed[axis] = fixed <= 0 ? vf_divide_up(content, multiple) * multiple
                               : adapts   ? fixed
                                          : content;
    }
}

static vf_status choose_batch(vf_inference *inference, vf_error **err)
{
    int64_t fixed = vf_layout_size(&inference->layout, inference->inputs, VF_BATCH);
    int64_t wanted = inference->args.batch, windows = 1;
    if (fixed > 0 && wanted > 0 && wanted != fixed)
        return vf_fail(err, VF_EDATA, "batch is %d, but the model takes only %d at a time: %s",
                       (int)wanted, (int)fixed, vf_describe_tensor(inference->inputs).text);
    double voxels = inference->declaring->on_gpu ? GPU_BATCH_VOXELS : CPU_BATCH_VOXELS;
    for (int axis = 0; axis < 3; axis++) {
        voxels /= (double)inference->fed[axis];
        windows *= inference->windows[axis].count;
    }
    if (wanted < 1)
        wanted = (int64_t)CLAMP(voxels, 1, MAX_BATCH);
    inference->batch_is_fixed = fixed > 0;
    inference->batch = fixed > 0 ? fixed : MIN(wanted, windows);
    return VF_OK;
}

static vf_status check_values(const char *key, const vf_numbers *numbers, int components,
                              vf_error **err)
{
    if (numbers->count > 1 && numbers->count != components)
        return vf_fail(err, VF_EDATA, "%s has %d values, but the image has %d component%s", key,
                       numbers->count, components, components == 1 ? "" : "s");
    return VF_OK;
}

/* Turns a declared input into the one that is fed. Notes if that breaks the declared sizes. */
static vf_status shape_input(vf_plan *plan, vf_inference *inference, int index, bool *resized)
{
    vf_error **err = vf_plan_error(plan);
    const vf_layout *layout = &inference->layout;
    const vf_shape *shape = vf_plan_input(plan, index);
    vf_tensor *input = &inference->inputs[index], declared = *input;
    const int64_t *fed = inference->fed;
    int64_t sizes[VF_ROLES] = { fed[0], fed[1], fed[2], shape->components, inference->batch };
    bool space_differs = false, rest_differs = false;
    double values = 1, window_values = shape->components;
    for (int role = 0; role < VF_ROLES; role++) {
        int64_t fixed = vf_layout_size(layout, &declared, role);
        *(role < 3 ? &space_differs : &rest_differs) |= fixed >= 0 && fixed != sizes[role];
        if (vf_layout_axis(layout, role) >= 0)
            input->size[vf_layout_axis(layout, role)] = sizes[role];
        values *= (double)sizes[role];
        window_values *= role < 3 ? (double)vf_window_length(&inference->windows[role]) : 1;
    }
    vf_tensor_text takes = vf_describe_tensor(&declared), gives = vf_describe_tensor(input);
    bool may_resize = inference->args.window.count && inference->args.fit == VF_FIT_EXACT;
    if (rest_differs || (space_differs && !may_resize))
        return vf_fail(err, VF_EDATA,
                       "the model takes %s as '%s', but the image, with %d component%s, gives %s "
                       "in the order %s%s",
                       takes.text, input->name, shape->components,
                       shape->components == 1 ? "" : "s", gives.text, layout->letters,
                       rest_differs ? ""
                                    : "; choose fit=slide, resize, pad or width, or a window=");
    if (MAX(values, window_values) > MAX_WINDOW_VALUES)
        return vf_fail(err, VF_ENOMEM,
                       "that is over 2^31 values for one call of the model, on %s; give a smaller "
                       "window= or batch=",
                       gives.text);
    if (space_differs)
        vf_plan_warn(plan, "the model declares %s, and is run on %s", takes.text, gives.text);
    *resized |= space_differs;
    VF_TRY(check_values("scale", &inference->args.scale, shape->components, err));
    return check_values("offset", &inference->args.offset, shape->components, err);
}

vf_status vf_inference_plan(vf_plan *plan, const vf_network_args *args, vf_inference **out)
{
    vf_error **err = vf_plan_error(plan);
    vf_inference *inference = g_atomic_rc_box_new0(vf_inference);
    vf_status opened =
        vf_session_open(args->model, args->provider, false, &inference->declaring, err);
    /* Only now, since the former state may be all that keeps the session loaded. */
    vf_plan_set_state(plan, inference, (vf_release_fn *)vf_inference_unref);
    VF_TRY(opened);
    if (inference->declaring->gpu_failure)
        vf_plan_warn(plan, "the model runs on the CPU, because the GPU provider failed: %s",
                     vf_error_message(inference->declaring->gpu_failure));

    inference->args = *args;
    inference->input_count = vf_plan_input_count(plan);
    VF_TRY(pick_inputs(inference, args->inputs, err));
    VF_TRY(choose_layout(inference, args->layout, vf_plan_input(plan, 0)->components, err));
    VF_TRY(place_windows(inference, &vf_plan_input(plan, 0)->grid, err));
    fit_windows(inference);
    VF_TRY(choose_batch(inference, err));
    vf_tensor declared = inference->inputs[0];
    bool resized = false;
    for (int input = 0; input < inference->input_count; input++)
        VF_TRY(shape_input(plan, inference, input, &resized));
    VF_TRY(vf_session_open(args->model, args->provider, resized, &inference->running, err));
    *out = inference;
    return vf_inference_plan_output(inference, args, &declared, err);
}

GPtrArray *vf_inference_weight_paths(const vf_plan *plan, const vf_network_args *args)
{
    const vf_inference *inference = vf_plan_state(plan);
    return vf_session_weight_paths(inference->declaring, args->model);
}
