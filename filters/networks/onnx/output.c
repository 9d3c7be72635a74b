/* Makes sense of a model's output, and refuses one that cannot be put back in its place. */
#include "core/base/text.h"
#include "filters/networks/onnx/inference.h"

vf_status vf_find_tensor(const GArray *tensors, const char *what, const char *name, vf_tensor *out,
                         vf_error **err)
{
    g_autofree const char **names = g_new0(const char *, tensors->len + 1);
    guint64 index = tensors->len;
    for (guint i = 0; i < tensors->len; i++) {
        names[i] = g_array_index(tensors, vf_tensor, i).name;
        if (name && g_str_equal(name, names[i]))
            index = i;
    }
    if (index == tensors->len)
        g_ascii_string_to_unsigned(name ? name : "0", 10, 0, G_MAXUINT, &index, NULL);
    if (index >= tensors->len) {
        g_autofree char *hint = vf_suggest(name ? name : "", names);
        return vf_fail(err, VF_EDATA, "the model has no %s '%s'%s", what, name ? name : "0", hint);
    }
    *out = g_array_index(tensors, vf_tensor, index);
    if (out->element == VF_OTHER_ELEMENT)
        return vf_fail(err, VF_EDATA, "the model's %s '%s' is no tensor of plain numbers", what,
                       out->name);
    return VF_OK;
}

static bool has_size_of_input(const vf_inference *inference, const vf_layout *layout,
                              const vf_tensor *input)
{
    for (int axis = 0; axis < 3; axis++) {
        if (vf_layout_size(layout, &inference->output, axis) !=
            vf_layout_size(&inference->layout, input, axis))
            return false;
    }
    return true;
}

static vf_status choose_layout(vf_inference *inference, const char *given, const vf_tensor *input,
                               vf_error **err)
{
    const vf_tensor *output = &inference->output;
    const vf_layout *in = &inference->layout;
    vf_layout *layout = &inference->output_layout, moved = vf_layout_with_channels_moved(in);
    bool has_batch = vf_layout_axis(in, VF_BATCH) >= 0;
    if (given) {
        VF_TRY(vf_layout_parse("output-layout", given, layout, err));
    } else if (output->rank <= 1 + has_batch) {
        bool is_batch = has_batch && output->rank == 1 &&
                        (output->size[0] < 0 || output->size[0] == inference->batch);
        *layout = vf_layout_without(&(vf_layout){ "nc" }, output->rank == 2 ? ""
                                                          : is_batch        ? "c"
                                                          : output->rank    ? "n"
                                                                            : "nc");
    } else if (output->rank < input->rank) {
        *layout = vf_layout_without(in, "c");
    } else {
        bool differs = output->rank > input->rank || (!has_size_of_input(inference, in, input) &&
                                                      has_size_of_input(inference, &moved, input));
        *layout = differs ? moved : *in;
    }
    if ((int)strlen(layout->letters) != output->rank)
        return vf_fail(err, VF_EDATA,
                       "the model gives %s for %s, which does not suit the order %s; name its axes "
                       "with output-layout=",
                       vf_describe_tensor(output).text, vf_describe_tensor(inference->inputs).text,
                       layout->letters);
    return VF_OK;
}

/* Strides and upsampling keep the field of view. A network that trims its borders does not. */
static bool covers_the_same(int64_t in, int64_t out)
{
    if (out < 1 || out >= in)
        return out >= 1 && out % in == 0;
    int64_t stride = llround((double)in / (double)out);
    return stride > 1 && llabs(in - stride * out) < stride;
}

vf_status vf_inference_check_result(const vf_inference *inference, const vf_tensor *result,
                                    int64_t batch, vf_error **err)
{
    const vf_layout *layout = &inference->output_layout;
    bool suits = result->rank == inference->output.rank &&
                 vf_layout_size(layout, result, VF_CHANNEL) == inference->channels &&
                 vf_layout_size(layout, result, VF_BATCH) == batch;
    for (int axis = 0; suits && axis < 3; axis++) {
        int64_t size = vf_layout_size(layout, result, axis);
        int64_t planned = vf_layout_size(layout, &inference->output, axis);
        suits = (planned < 0 || size == planned) && covers_the_same(inference->fed[axis], size);
    }
    if (suits)
        return VF_OK;
    return vf_fail(err, VF_EDATA,
                   "the model gives %s in the order %s for %s in the order %s, and that cannot be "
                   "put on the image: each size must be the input's, or a whole multiple or part",
                   vf_describe_tensor(result).text, layout->letters,
                   vf_describe_tensor(inference->inputs).text, inference->layout.letters);
}

/* At another size than the declared one, the output must change in step with the input. */
static void scale_to_input(vf_inference *inference, const vf_tensor *declared)
{
    for (int axis = 0; axis < 3; axis++) {
        int at = vf_layout_axis(&inference->output_layout, axis);
        int64_t fixed = vf_layout_size(&inference->layout, declared, axis);
        int64_t *size = at < 0 ? NULL : &inference->output.size[at];
        if (size && *size > 1 && fixed > 0)
            *size = *size * inference->fed[axis] % fixed ? VF_FREE
                                                         : *size * inference->fed[axis] / fixed;
    }
}

static bool lacks_a_size(const vf_inference *inference)
{
    bool lacks = false;
    for (int role = inference->args.grid == VF_GRID_OF_MODEL ? 0 : VF_CHANNEL; role < VF_BATCH;
         role++)
        lacks |= vf_layout_size(&inference->output_layout, &inference->output, role) < 0;
    return lacks;
}

vf_status vf_inference_plan_output(vf_inference *inference, const vf_network_args *args,
                                   const vf_tensor *declared, vf_error **err)
{
    vf_tensor *output = &inference->output;
    VF_TRY(vf_find_tensor(inference->declaring->outputs, "output", args->output, output, err));
    if (output->rank) {
        VF_TRY(choose_layout(inference, args->output_layout, declared, err));
        scale_to_input(inference, declared);
    }
    if (!output->rank || lacks_a_size(inference)) {
        VF_TRY(vf_session_probe(inference->running, inference->inputs, inference->input_count,
                                output, err));
        VF_TRY(choose_layout(inference, args->output_layout, inference->inputs, err));
    }
    int64_t channels = vf_layout_size(&inference->output_layout, output, VF_CHANNEL);
    if (channels < 1 || channels > VF_MAX_COMPONENTS)
        return vf_fail(err, VF_EDATA, "the model gives %s, but an image has 1 to %d components",
                       vf_describe_tensor(output).text, VF_MAX_COMPONENTS);
    inference->channels = (int)channels;
    for (int i = 0; i < args->ignore.count; i++) {
        if (args->ignore.value[i] >= inference->channels)
            return vf_fail(err, VF_EDATA, "ignore: there is no channel %d; the model gives %s",
                           (int)args->ignore.value[i], vf_describe_tensor(output).text);
    }
    if (!vf_kept_channels(inference))
        return vf_fail(err, VF_EDATA, "ignore leaves none of the channels");

    /* What is known already is checked now, with the rest taken to be right. */
    vf_tensor expected = *output;
    for (int role = 0; role < VF_ROLES; role++) {
        int at = vf_layout_axis(&inference->output_layout, role);
        if (at >= 0 && expected.size[at] < 0)
            expected.size[at] = role < 3 ? inference->fed[role] : inference->batch;
    }
    return vf_inference_check_result(inference, &expected, inference->batch, err);
}
